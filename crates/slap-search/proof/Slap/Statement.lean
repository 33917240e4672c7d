import Slap.Checker

/-!
What is proved. This is the one file that a sceptic must read: whatever the checker's own definitions
say, Lean's kernel has checked `theorem sound : Sound`, in `Slap.lean`.
-/

namespace Slap

/-- Two blocks of cards, side by side, have the same sum. -/
def Slapped (s : List Nat) : Prop :=
  ∃ before left right after : List Nat,
    s = before ++ left ++ right ++ after ∧ left ≠ [] ∧ right ≠ [] ∧ left.sum = right.sum

/-- The list holds the unslapped sequences on 1..`n` of at least `length` cards, and nothing else. -/
def Exact (n length : Nat) (list : List (List Nat)) : Prop :=
  ∀ s, s ∈ list ↔ (∀ c ∈ s, 1 ≤ c ∧ c ≤ n) ∧ ¬ Slapped s ∧ length ≤ s.length

/--
A list that the checker accepts is exact, for any `n`, `length` and scheme in the job.

A resumed run skips its first `done` parts, and takes it on trust that they found nothing. In any other
run `done` is 0, and that condition is empty.
-/
def Sound : Prop :=
  ∀ (job : Job) (done : Nat),
    (∀ part ∈ (parts job).take done, searchPart job part = none) →
    accepts job (launch job done) = true →
    Exact job.n job.length job.list

end Slap
