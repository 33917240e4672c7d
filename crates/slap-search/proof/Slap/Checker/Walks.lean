import Slap.Checker.Job
import Slap.Checker.Side

/-! The search for sequences of sum below S. It grows a walk, and then the cards before it. -/

namespace Slap

/-- Plays the `left` cards that are not in the walk. -/
def extend (job : Job) : (left : Nat) → Side → Missing
  | 0, a => judge job a.cards
  | left + 1, a =>
    if job.span ≤ a.span + left + 1 || cramped job.n a.barred₀ a.barred₁ (left + 1) then none
    else eachCard (n := job.n) fun c => if a.bars c then none else extend job left (a.play c)

/--
Grows a walk that starts as `guide` does, in a sequence with `left` more cards. Heights are in
sixteenths, and the next may not pass `ceiling`.
-/
def walk (job : Job) (deficit : Int) (left : Nat) (guide : List Nat) (height ceiling : Int)
    (a : Side) : Missing :=
  if job.span ≤ a.span || cramped job.n a.barred₀ a.barred₁ (left - job.length / 2) then none
  else
    (if left ≤ job.length / 2 ∧ height + deficit ≤ 0 then extend job left (.of a.cards.reverse)
      else none)
    <|> match left with
      | 0 => none
      | left + 1 => eachCard (n := job.n) fun c =>
        if a.bars c || guide.headD c != c then none
        else
          let height := height + (16 * c : Nat) - job.mean
          if ceiling < height then none
          else walk job deficit left guide.tail height (max ceiling (-height - deficit)) (a.play c)

/-- Searches the sequences that have a walk with this start. -/
def walks (job : Job) (start : List Nat) : Missing :=
  walk job job.deficit job.length start 0 0 (.of [])

end Slap
