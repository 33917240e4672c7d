/-! What the checker is asked, and the few things that all its searches share. -/

namespace Slap

/-- The numbers that shape a search. `docs/pruning.md` calls them S, k, m and 16μ. -/
structure Scheme where
  span : Nat
  window : Nat
  margin : Nat
  mean : Nat

/-- The claim that `list` holds the unslapped sequences on 1..`n` of at least `length` cards. -/
structure Job extends Scheme where
  n : Nat
  length : Nat
  list : List (List Nat)

/-- Sixteen times D. -/
@[inline] def Job.deficit (job : Job) : Int := job.mean * job.length - 16 * (job.span - 1 : Int)

def Job.Valid (job : Job) : Prop :=
  0 < job.n ∧ 0 < job.window ∧ 2 * job.margin + (job.window + 1) * job.n ≤ job.span ∧ 0 ≤ job.deficit
deriving Decidable

/-- Every card is one of 1..`n`. -/
def Cards (n : Nat) (s : List Nat) : Prop := ∀ c ∈ s, 1 ≤ c ∧ c ≤ n
deriving Decidable

/-- The running sums, with 0. -/
def points : List Nat → List Int
  | [] => [0]
  | c :: s => 0 :: (points s).map (· + (c : Int))

/-- No three points are in arithmetic progression. -/
def Free (s : List Nat) : Prop :=
  let all := points s
  ∀ x ∈ all, ∀ y ∈ all, x < y → 2 * y - x ∉ all
deriving Decidable

/-- What a search returns: a sequence that the list lacks, or `none` if there is none. -/
abbrev Missing := Option (List Nat)

def judge (job : Job) (s : List Nat) : Missing :=
  if s ∉ job.list ∧ Free s then some s else none

/-- The first thing that `search` finds for a card from `n` down to 1. -/
@[specialize] def eachCard (search : Nat → Missing) : (n : Nat) → Missing
  | 0 => none
  | n + 1 => match search (n + 1) with
    | none => eachCard search n
    | found => found

end Slap
