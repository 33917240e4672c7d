import Slap.Checker.Fill
import Slap.Checker.Side
import Slap.Checker.Sieve

/-! The search for sequences of sum S or more. It grows their skeletons from an anchor, both ways. -/

namespace Slap

/-- The first `k` cards as digits, the first highest. -/
def forward (code : UInt64) : (k : Nat) → List Nat → UInt64
  | k + 1, c :: cards => forward (16 * code + c.toUInt64) k cards
  | _, _ => code

/-- The first `k` cards as digits, the first lowest. -/
def backward : (k : Nat) → List Nat → UInt64
  | k + 1, c :: cards => 16 * backward k cards + c.toUInt64
  | _, _ => 0

/-- A scrambled order of the windows `cards.take k`, in which a window ties with its reverse. -/
@[inline] def rank (k : Nat) (cards : List Nat) : UInt64 :=
  let (x, y) := (forward 0 k cards, backward k cards)
  (x + y) * 0x9e3779b97f4a7c15 + x * y * 0xc2b2ae3d27d4eb4f

namespace Side

@[inline] def walled (a : Side) (n : Nat) : Side :=
  { a with room := wall n a.room 1 a.barred₀ a.barred₁ }

/-- Plays a card of a skeleton whose anchor has the rank `least`. -/
@[inline] def advance (a : Side) (job : Job) (least : UInt64) (c : Nat) : Side :=
  let a := a.play c
  let room := a.room - c
  { a with
    need := a.need - c
    room := if rank job.window a.cards < least then min room (job.margin - 1) else room }

/-- The side of lower cost is grown first. No answer depends on it. -/
@[inline] def cost (a : Side) (n : Nat) : Nat :=
  let below (d : Nat) : UInt64 := single d - 1
  let free := ~~~(a.barred₀ ||| below (n - a.cards.headD 0))
  4 * ones (free &&& below n ||| (free &&& below (2 * n)) <<< (32 : UInt64))
    + if a.need = 0 then 1000 else 0

end Side

/-- Tries every move at the side `a`: a card, or a stop. -/
@[inline] def branch (job : Job) (least : UInt64) (search : Side → Side → Missing) (a b : Side) :
    Missing :=
  let last := a.cards.headD 0
  eachCard (n := min job.n a.room) (fun c =>
    if a.bars c || c + last ≤ job.n then none
    else search ((a.advance job least c).walled job.n) ((b.watch c).walled job.n))
  <|> if a.need = 0 then search { a with room := 0 } b else none

/-- The cards between the fronts, from that of `a`. -/
def between (job : Job) (a b : Side) : List Nat :=
  a.cards ++ b.cards.reverse.drop job.window

/-- Few cells are free only when a skeleton is nearly whole. No answer depends on this. -/
@[inline] def isLate (job : Job) (a b : Side) : Bool :=
  job.span ≤ a.span + 5 * job.n && a.room < 128 && b.room < 128

/-- Grows a skeleton until both ends stop. To run out of `fuel` is to reject the list. -/
def grow (job : Job) (least : UInt64) : (fuel : Nat) → (a b : Side) → Missing
  | 0, _, _ => some []
  | fuel + 1, a, b =>
    if a.room < a.need ∨ b.room < b.need ∨ a.span + a.room + b.room < job.span then none
    else if isLate job a b ∧ capacity a.room (between job a b) b.room ≤ job.length then none
    else if a.room = 0 ∧ b.room = 0 then finish job (between job a b)
    else if b.room = 0 ∨ a.room ≠ 0 ∧ a.cost job.n + b.need ≤ b.cost job.n + a.need then
      branch job least (grow job least fuel) a b
    else branch job least (grow job least fuel) b a

/-- Every two neighbouring cards add up to more than `n`. -/
def thin (n : Nat) : List Nat → Bool
  | c :: d :: cards => n < c + d && thin n (d :: cards)
  | _ => true

/-- Searches the sequences that have a skeleton with this anchor. -/
def skeletons (job : Job) (anchor : List Nat) : Missing :=
  let room := job.n * job.length
  let side cards := { Side.of cards with need := job.margin, room }
  if thin job.n anchor ∧ Free anchor
      ∧ forward 0 job.window anchor ≤ forward 0 job.window anchor.reverse then
    grow job (rank job.window anchor) (2 * room + 1) (side anchor) (side anchor.reverse)
  else none

end Slap
