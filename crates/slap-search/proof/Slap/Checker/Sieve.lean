/-! Counting the free cells around a skeleton. A sieve sets byte `2 * x` if the cell `x` is barred. -/

namespace Slap

/-- Marks what the point `x` bars with each point that `cards` lead to from `y`. -/
def siftPoint (x y : Nat) (sieve : ByteArray) : (cards : List Nat) → ByteArray
  | [] => sieve
  | c :: cards =>
    let y := y + c
    let sieve := (sieve.set! (x + y) 1).set! (4 * y - 2 * x) 1
    siftPoint x y (if y ≤ 2 * x then sieve.set! (4 * x - 2 * y) 1 else sieve) cards

/-- Marks what is barred by `cards`, played from the cell `x`. -/
def sift (x : Nat) (sieve : ByteArray) : (cards : List Nat) → ByteArray
  | [] => sieve
  | c :: cards => sift (x + c) (siftPoint x x sieve (c :: cards)) cards

/-- A cell beyond the end of this is never marked, and so counts as free. -/
def blank : ByteArray := ⟨.replicate 4096 0⟩

def countFree (sieve : ByteArray) (start total : Nat) : (cells : Nat) → Nat
  | 0 => total
  | cells + 1 => countFree sieve (start + 1) (total + (1 - (sieve.get! (2 * start)).toNat)) cells

/-- The most points in a sequence that holds those of `cards`, and passes them by at most so much. -/
def capacity (before : Nat) (cards : List Nat) (after : Nat) : Nat :=
  let span := cards.sum
  countFree (sift (span + before) blank cards) span 0 (before + span + after + 1)

end Slap
