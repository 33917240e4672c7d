import Slap.Checker.Job

/-! The finisher, which puts points back into a whole skeleton. -/

namespace Slap

/-- Whether a marked cell makes a progression with two others. -/
@[inline] def clash (marked : Array Bool) (x y : Nat) : Bool :=
  x != y && (y ≤ 2 * x && marked.getD (2 * x - y) false
    || x ≤ 2 * y && marked.getD (2 * y - x) false
    || (x + y) % 2 == 0 && marked.getD ((x + y) / 2) false)

/--
Plays `left` more cards after `played`, which end at the cell `last`. Their points are among `cells`,
and take in every marked cell.
-/
def fill (job : Job) (marked : Array Bool) (played : List Nat) (last left : Nat)
    (cells : List Nat) : Missing :=
  match left, cells with
  | 0, _ => judge job played
  | _ + 1, [] => none
  | left + 1, x :: cells =>
    if cells.length < left then none
    else if marked.getD x false then fill job marked ((x - last) :: played) x left cells
    else
      fill job (marked.setIfInBounds x true) ((x - last) :: played) x left
        (cells.filter (!clash marked x ·))
      <|> fill job marked played last (left + 1) cells
termination_by (left, cells.length)

/-- Searches the sequences that have this skeleton. -/
def finish (job : Job) (skeleton : List Nat) : Missing :=
  let known := (points skeleton).map Int.toNat
  let marked := known.foldl (·.setIfInBounds · true) (Array.replicate (skeleton.sum + 1) false)
  let isFree y := marked.getD y false || !known.any (clash marked · y)
  fill job marked [] 0 job.length ((List.range' 1 skeleton.sum).filter isFree)

end Slap
