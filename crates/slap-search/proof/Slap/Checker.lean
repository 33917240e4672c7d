import Slap.Checker.Skeletons
import Slap.Checker.Walks

/-! The checker: what it asks of the list, and how its search is cut into parts. -/

namespace Slap

/-- Every sequence of `k` cards from 1..`n`. -/
def words (n : Nat) : (k : Nat) → List (List Nat)
  | 0 => [[]]
  | k + 1 => (words n k).flatMap fun word => (List.range' 1 n).map (· :: word)

/-- A part is a few cards. It stands for the anchors and the walks that start with them. -/
def parts (job : Job) : List (List Nat) := words job.n (min job.window 4)

def searchPart (job : Job) (part : List Nat) : Missing :=
  (words job.n (job.window - part.length)).findSome? (fun rest => skeletons job (part ++ rest))
  <|> walks job part

/-- Starts a search, on Lean's pool of threads, of each part but the first `done`. -/
def launch (job : Job) (done : Nat) : List (Task Missing) :=
  ((parts job).drop done).map fun part => Task.spawn fun _ => searchPart job part

/-- Whether a sequence belongs in the list. -/
def belongs (job : Job) (s : List Nat) : Bool := Cards job.n s ∧ job.length ≤ s.length ∧ Free s

/--
Looks for the reverse of a listed sequence, or for one with a card more. If the list lacks none of
these, the parts need only look for sequences of exactly `job.length` cards.
-/
def searchNearby (job : Job) : Missing :=
  job.list.findSome? fun s => judge job s.reverse <|> eachCard (fun c => judge job (c :: s)) job.n

def accepts (job : Job) (searches : List (Task Missing)) : Bool :=
  job.Valid ∧ job.list.all (belongs job) ∧ searchNearby job = none ∧ searches.all (·.get = none)

/-- A valid scheme, in proportions that are quick for the longest sequences. -/
def Scheme.tuned (n length : Nat) : Scheme :=
  let window := max 1 (min (n - 3) 7)
  let span := max (length * (55 + 47 * n) / 100) ((window + 1) * n)
  { span, window
    margin := min (span / 3) ((span - (window + 1) * n) / 2)
    mean := (32 * (span - 1) / length + 7) / 2 }

end Slap
