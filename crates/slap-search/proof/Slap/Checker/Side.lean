/-!
One end of a growing sequence, in 64-bit masks.

A set bit states a fact, and a clear bit states nothing. So a bit that is shifted out of its mask is
only forgotten, and the checker is right for cards and sums of any size.
-/

namespace Slap

@[inline] def bit (x : UInt64) (i : Nat) : Bool := i < 64 && (x >>> i.toUInt64) &&& 1 != 0

@[inline] def single (i : Nat) : UInt64 := if i < 64 then 1 <<< i.toUInt64 else 0

/-- The low word of two, after a shift down by 1 to 63 places. -/
@[inline] def down (low high : UInt64) (c : Nat) : UInt64 :=
  if 0 < c ∧ c < 64 then low >>> c.toUInt64 ||| high <<< (64 - c).toUInt64 else 0

/-- The high word of two, after a shift up by 1 to 63 places. -/
@[inline] def up (low high : UInt64) (c : Nat) : UInt64 := down low high (64 - c)

/-- The number of set bits. Nothing is proved about it: it gives hints, which are checked. -/
@[inline] def ones (x : UInt64) : Nat :=
  let x := x - (x >>> (1 : UInt64) &&& 0x5555555555555555)
  let x := (x &&& 0x3333333333333333) + (x >>> (2 : UInt64) &&& 0x3333333333333333)
  let x := (x + x >>> (4 : UInt64)) &&& 0x0f0f0f0f0f0f0f0f
  ((x * 0x0101010101010101) >>> (56 : UInt64)).toUInt8.toNat

/-- The place of the lowest set bit, as a hint. -/
@[inline] def lowest (x : UInt64) : Nat := ones (~~~x &&& (x - 1))

/-- Distances are from the *front*, which is the last point at this end. -/
structure Side where
  /-- The cards behind the front, nearest first. For a skeleton they end with its anchor. -/
  cards : List Nat := []
  /-- The distance to the other front. -/
  span : Nat := 0
  /-- The least distance that this end of a skeleton has still to grow. -/
  need : Nat := 0
  /-- The greatest such distance. -/
  room : Nat := 0
  /-- Bit `d - 1`: there is a point `d` cells behind. -/
  (behind₀ behind₁ : UInt64 := 0)
  /-- Bit `d - 1`: the cell `d` ahead is barred. -/
  (barred₀ barred₁ : UInt64 := 0)
  /-- Bit `d + 63`: some point reflects the other front onto the cell `d` ahead. -/
  (mirror₀ mirror₁ mirror₂ : UInt64 := 0)

namespace Side

/-- This side, after a card is played at it. -/
@[inline] def play (a : Side) (c : Nat) : Side :=
  let span := a.span + c
  let behind₀ := up 0 a.behind₀ c ||| single (c - 1)
  let behind₁ := up a.behind₀ a.behind₁ c
  { a with
    cards := c :: a.cards, span, behind₀, behind₁
    barred₀ := down a.barred₀ a.barred₁ c ||| behind₀
    barred₁ := down a.barred₁ 0 c ||| behind₁
    mirror₀ := down a.mirror₀ a.mirror₁ c
    mirror₁ := down a.mirror₁ a.mirror₂ c ||| single (span - 1)
    mirror₂ := down a.mirror₂ 0 c ||| if 65 ≤ span then single (span - 65) else 0 }

/-- This side, after a card is played at the other. -/
@[inline] def watch (a : Side) (c : Nat) : Side :=
  let span := a.span + c
  let mirror₁ := up a.mirror₀ a.mirror₁ c
  let mirror₂ := up a.mirror₁ a.mirror₂ c
  { a with
    span, mirror₁, mirror₂
    mirror₀ := up 0 a.mirror₀ c ||| if span ≤ 63 then single (63 - span) else 0
    barred₀ := a.barred₀ ||| mirror₁
    barred₁ := a.barred₁ ||| mirror₂ }

/-- The side with these cards behind it. -/
def of : List Nat → Side
  | [] => { mirror₀ := single 63 }
  | c :: cards => (of cards).play c

@[inline] def bars (a : Side) (c : Nat) : Bool := bit a.barred₀ (c - 1)

end Side

/--
Lowers `room` to the last cell before a wall, which is `n` barred cells in a row. The masks have a
bit where `run` barred cells start.
-/
def wall (n room : Nat) (run : Nat) (low high : UInt64) : Nat :=
  if 0 < run ∧ run < n then
    let step := min run (n - run)
    wall n room (run + step) (low &&& down low high step) (high &&& down high 0 step)
  else if run = 0 then room
  else if low != 0 then (if bit low (lowest low) then min room (lowest low) else room)
  else if bit high (lowest high) then min room (64 + lowest high)
  else room
termination_by n - run

/-- Whether there are fewer free cells before a wall than `cards`. It hops from each to the next. -/
def cramped (n : Nat) (low high : UInt64) : (cards : Nat) → Bool
  | 0 => false
  | cards + 1 =>
    let skip := min (lowest (~~~low)) n
    down 0 (~~~low) skip == 0 && skip < 64 &&
      (skip == n || cramped n (down low high (skip + 1)) (down high 0 (skip + 1)) cards)

end Slap
