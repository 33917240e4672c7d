// The two-ended kernel on a GPU: engine/two_ended/node.rs, with a thread for each lane. The reasons
// for each step are given there.
//
// Nodes wait on two stacks, one column for each word. `plan` takes a batch off one stack, `expand`
// pushes its children on the other, and then the stacks change places.
//
// shader.rs puts the constants in front, and unrolls each line `each A B: TEXT` into a TEXT for every
// `$` from A up to B, so that the masks stay in registers.

struct State {
    lengths: array<atomic<u32>, 2>,
    ripe: atomic<u32>,
    nodes: atomic<u32>,
    // Threads that have tried every move of their node, and how many should have.
    finished: atomic<u32>,
    taken: u32,
    // Where the batch starts.
    base: u32,
    turns: u32,
    faults: u32,
    goal: i32,
}

@group(0) @binding(0) var<storage, read_write> state: State;
@group(0) @binding(1) var<storage, read_write> parents: array<u32>;
@group(0) @binding(2) var<storage, read_write> children: array<u32>;
@group(0) @binding(3) var<storage, read_write> stubs: array<u32>;

struct Side {
    behind: array<u32, B>,
    barred: array<u32, W>,
    far: array<u32, W>,
    room: i32,
    surplus: i32,
    code: i32,
}

// `near` is the active end.
struct Node {
    span: i32,
    near: Side,
    other: Side,
    mark: i32,
}

// Shifts that give 0 for a count outside 0 to 31.
fn shl(word: u32, by: i32) -> u32 { return select(0u, word << u32(by), u32(by) < 32u); }
fn shr(word: u32, by: i32) -> u32 { return select(0u, word >> u32(by), u32(by) < 32u); }
fn shl_from(word: u32, below: u32, by: i32) -> u32 { return shl(word, by) | shr(below, 32 - by); }
fn shr_from(word: u32, above: u32, by: i32) -> u32 { return shr(word, by) | shl(above, 32 - by); }
fn low_bits(count: i32) -> u32 { return shl(1u, max(count, 0)) - 1u; }
fn below_lowest(word: u32) -> u32 { return (word - 1u) & ~word; }
fn ones(word: u32) -> i32 { return i32(countOneBits(word)); }

fn rank(code: u32) -> i32 {
    var flipped = reverseBits(code);
    flipped = ((flipped & 0x55555555u) << 1u) | ((flipped >> 1u) & 0x55555555u);
    flipped = ((flipped & 0x33333333u) << 2u) | ((flipped >> 2u) & 0x33333333u);
    return bitcast<i32>(min(code, shr(flipped, 32 - 4 * WINDOW)) * MULTIPLIER);
}

fn play(parent: Node, step: i32) -> Node {
    var n = parent;
    n.span += step;
    each 1 W: n.other.far[$] = shl_from(parent.other.far[$], parent.other.far[$ - 1], step);
    n.other.far[0] = shl(parent.other.far[0], step) | shr(reverseBits(parent.near.far[0]), 33 - step);
    each 1 W: n.near.far[$ - 1] = shr_from(parent.near.far[$ - 1], parent.near.far[$], step);
    n.near.far[W - 1] = shr(parent.near.far[W - 1], step);
    each 1 W: n.near.barred[$ - 1] = shr_from(parent.near.barred[$ - 1], parent.near.barred[$], step);
    n.near.barred[W - 1] = shr(parent.near.barred[W - 1], step);
    each 1 B: n.near.behind[$] = shl_from(parent.near.behind[$], parent.near.behind[$ - 1], step);
    n.near.behind[0] = shl(parent.near.behind[0], step) | shl(1u, step - 1);
    each 0 B: n.other.behind[$] |= shl(1u, n.span - 32 * $ - 1);
    each 0 W: n.near.far[$] |= shl(1u, n.span - 32 * $ - 1);
    each 0 W: n.near.barred[$] |= n.near.behind[$];
    each 0 W: n.other.barred[$] |= n.other.far[$];

    let growth = select(min(step, 1), step, SKELETON);
    n.near.surplus += growth;
    n.near.room -= growth;
    if SKELETON {
        n.near.barred[0] |= low_bits(REACH - step);
    }
    if DENSE {
        n.near.code += select(16 * step - MEAN, 0, step == 0);
        if n.near.code > -ENDLESS / 2 {
            n.mark = max(n.mark, -DEFICIT - n.near.code);
        }
    } else {
        let code = ((u32(n.near.code) << 4u) | u32(step & 15)) & low_bits(4 * WINDOW);
        n.near.code = i32(code);
        if rank(code) < n.mark {
            n.near.room = min(n.near.room, MARGIN - 1);
        }
    }
    n.near.room = select(n.near.room, 0, step == 0);
    return n;
}

fn widen(walls: vec2u, run: i32) -> vec2u {
    let by = clamp(REACH - run, 0, run);
    return walls & vec2u(shr_from(walls.x, walls.y, by), shr(walls.y, by));
}

struct Survey {
    room: i32,
    legal: u32,
}

fn survey(side: Side, mark: i32) -> Survey {
    var walls = vec2u(side.barred[0], side.barred[1]);
    each 0 5: walls = widen(walls, 1i << $u);
    var before = vec2u(below_lowest(walls.x), select(0u, below_lowest(walls.y), walls.x == 0u));
    if !SKELETON {
        before &= ~vec2u(side.barred[0], side.barred[1]);
    }
    let room = min(side.room, select(ones(before.x) + ones(before.y), ENDLESS, (walls.x | walls.y) == 0u));
    var longest = room;
    if !SKELETON && room != 0 {
        longest = select(31, (mark - side.code + MEAN) >> 4u, DENSE);
    }
    let legal = low_bits(longest) & STEPS & ~side.barred[0];
    return Survey(select(room, min(room, 0), legal == 0u), legal);
}

struct Options {
    moves: u32,
    cost: i32,
}

fn options(side: Side, legal: u32, slack: i32) -> Options {
    let later = STEPS & ~shr(side.barred[0], REACH);
    let cost = ones(legal | (legal << 11u) | (later << 22u)) * select(2, 8, SKELETON) + side.surplus;
    if min(side.surplus, slack) < 0 || (DENSE && side.code > -DEFICIT) {
        return Options(legal, cost);
    }
    return Options(legal | 0x80000000u, select(cost + 1000, ENDLESS, legal == 0u));
}

// The order of the words is that of `Node::append`.
const REST = 3 + 2 * B;
const SIDE_WORDS = 2 * W + 2;

fn get_word(word: i32, at: u32) -> u32 { return parents[u32(word) * CAPACITY + at]; }
fn put_word(word: i32, at: u32, value: u32) { children[u32(word) * CAPACITY + at] = value; }

fn get_side(which: i32, at: u32) -> Side {
    var side: Side;
    let rest = REST + which * SIDE_WORDS;
    side.room = bitcast<i32>(get_word(1 + which, at));
    each 0 B: side.behind[$] = get_word(3 + which * B + $, at);
    each 0 W: side.barred[$] = get_word(rest + $, at);
    each 0 W: side.far[$] = get_word(rest + W + $, at);
    side.surplus = bitcast<i32>(get_word(rest + 2 * W, at));
    side.code = bitcast<i32>(get_word(rest + 2 * W + 1, at));
    return side;
}

fn put_side(which: i32, at: u32, side: Side) {
    let rest = REST + which * SIDE_WORDS;
    put_word(1 + which, at, bitcast<u32>(side.room));
    each 0 B: put_word(3 + which * B + $, at, side.behind[$]);
    each 0 W: put_word(rest + $, at, side.barred[$]);
    each 0 W: put_word(rest + W + $, at, side.far[$]);
    put_word(rest + 2 * W, at, bitcast<u32>(side.surplus));
    put_word(rest + 2 * W + 1, at, bitcast<u32>(side.code));
}

fn put_stub(which: i32, at: u32, side: Side) {
    stubs[at + u32(1 + which)] = u32(side.room);
    each 0 B: stubs[at + u32(3 + which * B + $)] = side.behind[$];
}

// Prunes a node, hands it to the CPU, or pushes it on stack `onto`.
fn judge(child: Node, onto: u32) {
    var n = child;
    let near = survey(n.near, n.mark);
    let other = survey(n.other, n.mark);
    n.near.room = near.room;
    n.other.room = other.room;
    let excess = select(n.near.surplus + n.other.surplus, n.span, SKELETON) - state.goal;
    let ends = min(near.room + min(n.near.surplus, 0), other.room + min(n.other.surplus, 0));
    if min(ends, excess + near.room + other.room) < 0 || (DENSE && n.span >= SPAN) {
        return;
    }
    let near_options = options(n.near, near.legal, excess + other.room);
    let other_options = options(n.other, other.legal, excess + near.room);
    let swap = other_options.cost < near_options.cost;
    if n.span > 64 * B - REACH || min(excess, min(n.near.surplus, n.other.surplus)) >= 0 {
        let at = atomicAdd(&state.ripe, 1u) * u32(REST);
        stubs[at] = u32(n.span);
        put_stub(i32(swap), at, n.near);
        put_stub(i32(!swap), at, n.other);
        return;
    }
    let moves = select(near_options.moves, other_options.moves, swap);
    if moves != 0u {
        let at = atomicAdd(&state.lengths[onto], 1u);
        put_word(0, at, u32(n.span));
        put_side(i32(swap), at, n.near);
        put_side(i32(!swap), at, n.other);
        put_word(REST + 2 * SIDE_WORDS, at, bitcast<u32>(n.mark));
        put_word(REST + 2 * SIDE_WORDS + 1, at, moves);
    }
}

// A batch is never larger than the room for all the children that it could have.
@compute @workgroup_size(1)
fn plan() {
    state.faults += u32(atomicExchange(&state.finished, 0u) != state.taken);
    let source = state.turns % 2u;
    let waiting = atomicLoad(&state.lengths[source]);
    let used = max(atomicLoad(&state.lengths[1u - source]), atomicLoad(&state.ripe));
    state.taken = min(min(waiting, BATCH), (CAPACITY - used) / u32(REACH + 1));
    state.base = waiting - state.taken;
    atomicStore(&state.lengths[source], state.base);
    state.turns += 1u;
}

var<workgroup> group_nodes: atomic<u32>;
var<workgroup> group_finished: atomic<u32>;

@compute @workgroup_size(GROUP)
fn expand(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    if id.x < state.taken {
        let at = state.base + id.x;
        let mark = bitcast<i32>(get_word(REST + 2 * SIDE_WORDS, at));
        let parent = Node(i32(get_word(0, at)), get_side(0, at), get_side(1, at), mark);
        var untried = get_word(REST + 2 * SIDE_WORDS + 1, at);
        atomicAdd(&group_nodes, countOneBits(untried));
        for (; untried != 0u; untried &= untried - 1u) {
            judge(play(parent, i32(firstTrailingBit(untried) + 1u) & 31), state.turns % 2u);
        }
        // Some drivers leave a long loop early and say nothing.
        atomicAdd(&group_finished, u32(untried == 0u));
    }
    workgroupBarrier();
    if lane == 0u && id.x < state.taken {
        atomicAdd(&state.nodes, atomicLoad(&group_nodes));
        atomicAdd(&state.finished, atomicLoad(&group_finished));
    }
}
