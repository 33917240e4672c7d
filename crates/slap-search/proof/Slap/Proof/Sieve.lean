import Slap.Proof.Points

/-! The rule "capacity": a sequence has no more points than the sieve has free cells. -/

namespace Slap

variable {n o i x y : Nat} {s w : List Nat} {sieve : ByteArray}

/-- No marked cell is a point of `s`, which starts at the cell `o`. -/
def Sifted (s : List Nat) (o : Nat) (sieve : ByteArray) : Prop :=
  ∀ z : Nat, (z - o : Int) ∈ points s → sieve.get! (2 * z) = 0

theorem sifted_blank : Sifted s o blank := by
  have (size i : Nat) : (ByteArray.mk (.replicate size 0)).get! i = 0 := by
    simp only [ByteArray.get!, Array.getElem!_eq_getD, Array.getD_eq_getD_getElem?,
      Array.getElem?_replicate]
    split <;> rfl
  exact fun _ _ => this _ _

theorem Sifted.set (h : Sifted s o sieve)
    (barred : ∀ z : Nat, (z - o : Int) ∈ points s → i ≠ 2 * z) : Sifted s o (sieve.set! i 1) := by
  intro z hz
  have := h z hz
  have := barred z hz
  simp only [ByteArray.get!, ByteArray.set!] at *
  grind

theorem Sifted.siftPoint (h : Sifted s o sieve) (free : Free s) (cards : Cards n w) (order : x ≤ y)
    (hx : (x - o : Int) ∈ points s) (hw : ∀ p ∈ points w, y + p - o ∈ points s) :
    Sifted s o (siftPoint x y sieve w) := by
  induction w generalizing y sieve with
  | nil => exact h
  | cons c w ih =>
    rw [cards_cons] at cards
    have rest p (hp : p ∈ points w) : (y + c : Nat) + p - o ∈ points s :=
      point (hw (p + c) (mem_points_cons.2 (.inr (point hp))))
    have hy := rest 0 zero_mem_points
    have two := (h.set (i := x + (y + c)) fun z hz _ => free.no_progression hx hz hy).set
      (i := 4 * (y + c) - 2 * x) fun z hz _ => free.no_progression hx hy hz
    refine ih ?_ cards.2 (by omega) rest
    split
    · exact two.set fun z hz _ => free.no_progression hz hx hy
    · exact two

theorem Sifted.sift (h : Sifted s o sieve) (free : Free s) (cards : Cards n w)
    (hw : ∀ p ∈ points w, x + p - o ∈ points s) : Sifted s o (sift x sieve w) := by
  induction w generalizing x sieve with
  | nil => exact h
  | cons c w ih =>
    exact ih (h.siftPoint free cards (Nat.le_refl x) (point (hw 0 zero_mem_points)) hw)
      (cards_cons.1 cards).2 fun p hp => point (hw (p + c) (mem_points_cons.2 (.inr (point hp))))

theorem countFree_eq {start total cells : Nat} : countFree sieve start total cells =
    total + ((List.range' start cells).filter fun z => sieve.get! (2 * z) = 0).length := by
  induction cells generalizing start total with
  | zero => rfl
  | succ cells ih =>
    rw [countFree, ih, List.range'_succ, List.filter_cons]
    split <;> rename_i h <;> simp only [decide_eq_true_eq, ← UInt8.toNat_inj] at h <;>
      simp only [List.length_cons, UInt8.toNat_zero] at * <;> omega

theorem length_lt_capacity {start before after : Nat} (cards : Cards n s) (free : Free s)
    (cardsW : Cards n w) (holds : ∀ p ∈ points w, start + p ∈ points s) (first : start ≤ before)
    (last : s.sum ≤ start + w.sum + after) : s.length < capacity before w after := by
  have sifted : Sifted s (w.sum + before - start) (sift (w.sum + before) blank w) :=
    sifted_blank.sift free cardsW fun p hp => point (holds p hp)
  rw [capacity, countFree_eq, Nat.zero_add]
  refine cards.length_lt (w.sum + before - start) _ fun z hz => ?_
  have := point_bounds hz
  exact List.mem_filter.2 ⟨List.mem_range'_1.2 (by omega), by simp [sifted z hz]⟩

end Slap
