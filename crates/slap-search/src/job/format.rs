//! The checkpoint format, which `docs/checkpoint-format.md` describes. It stores no internal type, so
//! that the rest of the crate can change without changing it.

use serde::{Deserialize, Serialize};

use super::pass::PassState;
use super::plan::{Goal, Plan};
use super::results::Effort;
use super::state::State;
use crate::chain::Chain;
use crate::limits::MAX_LENGTH;
use crate::tally::{Keep, Tally};
use crate::units::{Anchor, Family, Pivot, Scheme, Unit, Walk};
use crate::{Rules, Shard};

pub(crate) const MAGIC: &str = "cardsharp-slap-checkpoint";
const VERSION: u32 = 3;
/// The stop, then each symbol.
const MOVES: &[u8; 65] = b".123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-*";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredJob {
    rule: Rules,
    goal: StoredGoal,
    bound: usize,
    shard: Shard,
    effort: Vec<Effort>,
    runs: Vec<StoredPass>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum StoredGoal {
    Search { keep: Option<usize> },
    Count { max_length: usize },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPass {
    scheme: StoredScheme,
    deal_depths: Vec<usize>,
    nodes: u64,
    counts: Vec<u64>,
    bar: usize,
    count: u64,
    sequences: Vec<String>,
    witness: String,
    /// Family, path, resume and weight.
    pending: Vec<(u8, String, String, f64)>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum StoredScheme {
    Prefix,
    MiddleOut,
    Anchored(StoredAnchor),
    Thinned {
        #[serde(flatten)]
        anchor: StoredAnchor,
        span: u16,
        mean: u16,
    },
    Orbits {
        head: u8,
    },
    Pivoted {
        window: u8,
        margin: u32,
        salt: u32,
    },
}

#[derive(Serialize, Deserialize)]
struct StoredAnchor {
    window: u8,
    margin: u32,
    multiplier: u32,
}

pub(crate) fn encode(state: &State) -> Vec<u8> {
    let body = serde_json::to_string(&store(state)).expect("the stored types have no maps") + "\n";
    let checksum = crc32fast::hash(body.as_bytes());
    format!("{MAGIC} {VERSION} {} {checksum:08x}\n{body}", body.len()).into_bytes()
}

/// The job, or why the bytes are not one.
pub(crate) fn decode(bytes: &[u8]) -> Result<State, String> {
    if bytes.is_empty() {
        return Err("it is empty".to_owned());
    }
    let rest = bytes
        .strip_prefix(MAGIC.as_bytes())
        .ok_or("it is not a cardsharp checkpoint")?;
    let (header, body) = rest.split_at(
        rest.iter()
            .position(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1),
    );
    let header = String::from_utf8_lossy(header);
    let fields: Vec<&str> = header.trim_end_matches('\n').split(' ').collect();
    if let Some(version) = fields
        .get(1)
        .and_then(|word| word.parse::<u32>().ok())
        .filter(|&version| version > VERSION)
    {
        return Err(format!(
            "it has format version {version}, and this release reads up to {VERSION}"
        ));
    }
    let ["", "1" | "2" | "3", length, checksum] = fields[..] else {
        return Err("it is damaged: its first line is not a header".to_owned());
    };
    if length != body.len().to_string() {
        return Err(format!(
            "it is damaged: it holds {} of {length} bytes",
            body.len()
        ));
    }
    if checksum != format!("{:08x}", crc32fast::hash(body)) {
        return Err("it is damaged: its checksum does not match".to_owned());
    }
    let stored = serde_json::from_slice(body).map_err(|error| error.to_string());
    let state = stored.and_then(|stored| restore(stored).map_err(str::to_owned));
    state.map_err(|cause| format!("its contents are invalid: {cause}"))
}

fn text(moves: &[u8]) -> String {
    moves
        .iter()
        .map(|&symbol| char::from(MOVES[usize::from(symbol)]))
        .collect()
}

fn moves(text: &str) -> Result<Vec<u8>, &'static str> {
    let symbol = |byte| {
        MOVES
            .iter()
            .position(|&known| known == byte)
            .map(|symbol| symbol as u8)
    };
    text.bytes()
        .map(symbol)
        .collect::<Option<_>>()
        .ok_or("a move is not a symbol")
}

fn store(state: &State) -> StoredJob {
    StoredJob {
        rule: state.plan.rules.clone(),
        goal: match (state.plan.goal, state.passes[0].tally.keep) {
            (Goal::Count { max_length }, _) => StoredGoal::Count { max_length },
            (Goal::Search, Keep::First(keep)) => StoredGoal::Search { keep: Some(keep) },
            (Goal::Search, _) => StoredGoal::Search { keep: None },
        },
        bound: state.plan.bound,
        shard: state.plan.shard,
        effort: state.effort.clone(),
        runs: state.passes.iter().map(store_pass).collect(),
    }
}

fn store_pass(pass: &PassState) -> StoredPass {
    let tally = &pass.tally;
    let store_anchor = |anchor: Anchor| StoredAnchor {
        window: anchor.window as u8,
        margin: anchor.margin as u32,
        multiplier: anchor.multiplier as u32,
    };
    let unit = |unit: &Unit| {
        let (path, resume) = (text(&unit.path), text(&unit.resume));
        (unit.family as u8, path, resume, unit.weight)
    };
    StoredPass {
        scheme: match pass.scheme {
            Scheme::Prefix => StoredScheme::Prefix,
            Scheme::MiddleOut => StoredScheme::MiddleOut,
            Scheme::Orbits { head } => StoredScheme::Orbits { head: head as u8 },
            Scheme::Pivoted(pivot) => StoredScheme::Pivoted {
                window: pivot.window as u8,
                margin: pivot.margin as u32,
                salt: pivot.salt,
            },
            Scheme::Anchored(anchor) => StoredScheme::Anchored(store_anchor(anchor)),
            Scheme::Thinned { anchor, span, walk } => StoredScheme::Thinned {
                anchor: store_anchor(anchor),
                span: span as u16,
                mean: walk.mean as u16,
            },
        },
        deal_depths: pass.deal_depths.clone(),
        nodes: tally.nodes,
        counts: tally.counts.clone(),
        bar: tally.bar,
        count: tally.count,
        sequences: tally
            .sequences
            .iter()
            .map(|symbols| text(symbols))
            .collect(),
        witness: text(&tally.witness),
        pending: pass.pending.iter().map(unit).collect(),
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    holds.then_some(()).ok_or(otherwise)
}

fn restore(stored: StoredJob) -> Result<State, &'static str> {
    let (goal, keep, cut) = match stored.goal {
        StoredGoal::Search { keep } => (
            Goal::Search,
            keep.map_or(Keep::All, Keep::First),
            MAX_LENGTH,
        ),
        StoredGoal::Count { max_length } => (Goal::Count { max_length }, Keep::Counts, max_length),
    };
    require(stored.rule.cards().is_some(), "the rule has no cards")?;
    require(
        (1..=cut).contains(&stored.bound) && cut <= MAX_LENGTH,
        "a length is out of range",
    )?;
    require(
        (1..=2).contains(&stored.runs.len()),
        "there must be one run or two",
    )?;
    let plan = Plan {
        rules: stored.rule,
        goal,
        bound: stored.bound,
        shard: stored.shard,
    };
    let passes = stored
        .runs
        .into_iter()
        .map(|pass| restore_pass(pass, &plan, keep));
    Ok(State {
        passes: passes.collect::<Result<_, _>>()?,
        effort: stored.effort,
        plan,
    })
}

fn restore_pass(stored: StoredPass, plan: &Plan, keep: Keep) -> Result<PassState, &'static str> {
    let restore_anchor = |stored: StoredAnchor| Anchor {
        window: stored.window.into(),
        margin: stored.margin as i32,
        multiplier: stored.multiplier as i32,
    };
    let scheme = match stored.scheme {
        StoredScheme::Prefix => Scheme::Prefix,
        StoredScheme::MiddleOut => Scheme::MiddleOut,
        StoredScheme::Orbits { head } => Scheme::Orbits { head: head.into() },
        StoredScheme::Pivoted {
            window,
            margin,
            salt,
        } => Scheme::Pivoted(Pivot {
            window: window.into(),
            margin: margin as usize,
            salt,
        }),
        StoredScheme::Anchored(anchor) => Scheme::Anchored(restore_anchor(anchor)),
        StoredScheme::Thinned { anchor, span, mean } => {
            require(mean <= 1024, "the mean is out of range")?;
            Scheme::Thinned {
                anchor: restore_anchor(anchor),
                span: span.into(),
                walk: Walk::new(plan.bound, span.into(), mean.into()),
            }
        }
    };
    let space = plan.space(scheme);
    let fits_goal = match scheme {
        Scheme::Orbits { .. } => keep == Keep::Counts,
        Scheme::Pivoted(pivot) => {
            matches!(keep, Keep::First(_))
                && pivot.is_sound(plan.rules.alphabet().len(), plan.bound)
        }
        _ => scheme.anchor().is_some() == (keep == Keep::All),
    };
    require(
        fits_goal && scheme.is_sound(space.steps.as_ref(), plan.bound),
        "the scheme does not cover the search",
    )?;
    require(
        stored.deal_depths.len() == scheme.families().len(),
        "a family has no depth",
    )?;
    require(
        (plan.bound..=MAX_LENGTH).contains(&stored.bar),
        "the bar is out of range",
    )?;

    let sequence = |text: &String| {
        let symbols = moves(text)?;
        let cards = 1..=plan.rules.alphabet().len() as u8;
        let fits =
            symbols.len() <= stored.bar && symbols.iter().all(|symbol| cards.contains(symbol));
        require(fits, "a sequence does not fit the rule").map(|()| symbols)
    };
    let mut chain = Chain::new(&plan.rules);
    let unit = |(family, path, resume, weight): &(u8, String, String, f64)| {
        let family = *[Family::Main, Family::Dense]
            .get(usize::from(*family))
            .ok_or("a family is unknown")?;
        let unit = Unit {
            family,
            path: moves(path)?,
            resume: moves(resume)?,
            weight: *weight,
        };
        require(
            space.holds(&unit, &mut chain),
            "a unit is not in the scheme",
        )
        .map(|()| unit)
    };
    Ok(PassState {
        scheme,
        pending: stored.pending.iter().map(unit).collect::<Result<_, _>>()?,
        tally: Tally {
            keep,
            nodes: stored.nodes,
            bar: stored.bar,
            count: stored.count,
            sequences: stored
                .sequences
                .iter()
                .map(sequence)
                .collect::<Result<_, _>>()?,
            witness: sequence(&stored.witness)?,
            counts: stored.counts,
        },
        deal_depths: stored.deal_depths,
    })
}
