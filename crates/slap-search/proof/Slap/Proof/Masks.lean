import Slap.Proof.Points

/-! Every set bit of a `Side` states a fact, and so do the walls that are read from them. -/

namespace Slap

variable {x y low high : UInt64} {i c n : Nat} {o o' : Int} {P Q : Int → Prop} {v w : List Nat}

theorem bit_eq : bit x i = x.toBitVec.getLsbD i := by
  by_cases h : i < 64
  · have : (x >>> i.toUInt64 &&& 1).toNat = x.toNat >>> i % 2 := by
      simp [Nat.mod_eq_of_lt h]
    rw [Bool.eq_iff_iff]
    simp only [bit, h, decide_true, Bool.true_and, bne_iff_ne, ne_eq, ← UInt64.toNat_inj, this]
    simp [BitVec.getLsbD, Nat.testBit]
  · simp [bit, h, BitVec.getLsbD_of_ge _ _ (Nat.le_of_not_lt h)]

theorem bit_lt (h : bit x i) : i < 64 := by simp_all [bit]

theorem bit_single (h : bit (single c) i) : i = c := by
  unfold single at h
  split at h <;> simp [bit_eq] at h
  omega

theorem bit_down : bit (down low high c) i ↔
    0 < c ∧ c < 64 ∧ i < 64 ∧ (bit low (c + i) ∨ 64 - c ≤ i ∧ bit high (i - (64 - c))) := by
  unfold down
  split
  · have : c % 64 = c ∧ (64 - c) % 64 = 64 - c := by omega
    have := @BitVec.getLsbD_of_ge _ low.toBitVec (c + i)
    simp [bit_eq, *]
    grind
  · simp [bit_eq]; omega

/-- Bit `i` is set only if `P (o + i)`. -/
def States (x : UInt64) (o : Int) (P : Int → Prop) : Prop := ∀ i, bit x i → P (o + i)

namespace States

theorem zero : States 0 o P := by simp [States, bit_eq]

theorem mono (h : States x o P) (imp : ∀ d, o ≤ d → P d → Q d) : States x o Q :=
  fun i hi => imp _ (by omega) (h i hi)

theorem or (hx : States x o P) (hy : States y o P) : States (x ||| y) o P := by
  simp_all [States, bit_eq, or_imp]

theorem and (hx : States x o P) (hy : States y o Q) : States (x &&& y) o fun d => P d ∧ Q d := by
  simp_all [States, bit_eq]

theorem single {d : Int} (h : P d) (e : o + c = d := by omega) : States (single c) o P :=
  fun _ hi => by rwa [bit_single hi, e]

theorem ite {p : Prop} [Decidable p] (h : p → States x o P) : States (if p then x else 0) o P := by
  split
  · exact h ‹_›
  · exact zero

theorem down (hl : States low o P) (hh : States high (o + 64) P) (imp : ∀ d, P (d + c) → Q d) :
    States (down low high c) o Q := by
  intro i hi
  apply imp
  obtain ⟨_, _, _, h | ⟨_, h⟩⟩ := bit_down.1 hi
  · exact cast (congrArg P (by omega)) (hl _ h)
  · exact cast (congrArg P (by omega)) (hh _ h)

theorem up (hl : States low (o - 64) P) (hh : States high o P) (imp : ∀ d, P (d - c) → Q d) :
    States (up low high c) o Q := by
  intro i hi
  apply imp
  obtain ⟨_, _, _, h | ⟨_, h⟩⟩ := bit_down.1 hi
  · exact cast (congrArg P (by omega)) (hl _ h)
  · exact cast (congrArg P (by omega)) (hh _ h)

end States

/-- The cell `d` ahead of `w`, whose cards are nearest first, is in line with two of its points. -/
def Barred (w : List Nat) (d : Int) : Prop := ∃ x ∈ points w, 2 * x + d ∈ points w

/-- The farther of those points is the other front. -/
def Mirrored (w : List Nat) (d : Int) : Prop := ∃ x ∈ points w, 2 * x + d = w.sum

/-- The masks of `a` are true of the cards `w` behind it. -/
structure Knows (a : Side) (w : List Nat) : Prop where
  span : a.span = w.sum
  behind₀ : States a.behind₀ 1 (· ∈ points w)
  behind₁ : States a.behind₁ 65 (· ∈ points w)
  barred₀ : States a.barred₀ 1 (Barred w)
  barred₁ : States a.barred₁ 65 (Barred w)
  mirror₀ : States a.mirror₀ (-63) (Mirrored w)
  mirror₁ : States a.mirror₁ 1 (Mirrored w)
  mirror₂ : States a.mirror₂ 65 (Mirrored w)

variable {a : Side}

theorem Knows.play (h : Knows a w) (positive : 1 ≤ c) : Knows (a.play c) (c :: w) := by
  have moved (d : Int) (h : d - c ∈ points w) : d ∈ points (c :: w) := mem_points_cons.2 (.inr h)
  have barred d : Barred w (d + c) → Barred (c :: w) d :=
    fun ⟨x, hx, hy⟩ => ⟨x + c, moved _ (point hx), moved _ (point hy)⟩
  have mirrored d : Mirrored w (d + c) → Mirrored (c :: w) d :=
    fun ⟨x, hx, _⟩ => ⟨x + c, moved _ (point hx), by rw [List.sum_cons]; omega⟩
  have reflected d (h : d ∈ points (c :: w)) : Barred (c :: w) d := ⟨0, zero_mem_points, point h⟩
  have span : a.span + c = (c :: w).sum := by rw [List.sum_cons, h.span]; omega
  have far : Mirrored (c :: w) (a.span + c) := ⟨0, zero_mem_points, by omega⟩
  have behind₀ : States (a.play c).behind₀ 1 (· ∈ points (c :: w)) :=
    .or (.up .zero h.behind₀ moved) (.single (d := c) (moved _ (by simp)))
  have behind₁ : States (a.play c).behind₁ 65 (· ∈ points (c :: w)) :=
    .up h.behind₀ h.behind₁ moved
  exact {
    span, behind₀, behind₁
    barred₀ := .or (.down h.barred₀ h.barred₁ barred) (behind₀.mono fun d _ => reflected d)
    barred₁ := .or (.down h.barred₁ .zero barred) (behind₁.mono fun d _ => reflected d)
    mirror₀ := .down h.mirror₀ h.mirror₁ mirrored
    mirror₁ := .or (.down h.mirror₁ h.mirror₂ mirrored) (.single far)
    mirror₂ := .or (.down h.mirror₂ .zero mirrored) (.ite fun _ => .single far) }

theorem Knows.watch (h : Knows a w) (c : Nat) : Knows (a.watch c) (w ++ [c]) := by
  have span : a.span + c = (w ++ [c]).sum := by simp [h.span]
  have := h.span
  have barred d : Barred w d → Barred (w ++ [c]) d :=
    fun ⟨x, hx, hy⟩ => ⟨x, point_left hx, point_left hy⟩
  have mirrored d : Mirrored w (d - c) → Mirrored (w ++ [c]) d :=
    fun ⟨x, hx, _⟩ => ⟨x, point_left hx, by omega⟩
  have reflected d : Mirrored (w ++ [c]) d → Barred (w ++ [c]) d :=
    fun ⟨x, hx, _⟩ => ⟨x, hx, point sum_mem_points⟩
  have far : Mirrored (w ++ [c]) (-(a.span + c)) := ⟨_, sum_mem_points, by omega⟩
  have mirror₁ : States (a.watch c).mirror₁ 1 _ := .up h.mirror₀ h.mirror₁ mirrored
  have mirror₂ : States (a.watch c).mirror₂ 65 _ := .up h.mirror₁ h.mirror₂ mirrored
  exact {
    span, mirror₁, mirror₂
    behind₀ := h.behind₀.mono fun _ _ => point_left
    behind₁ := h.behind₁.mono fun _ _ => point_left
    barred₀ := .or (h.barred₀.mono fun d _ => barred d) (mirror₁.mono fun d _ => reflected d)
    barred₁ := .or (h.barred₁.mono fun d _ => barred d) (mirror₂.mono fun d _ => reflected d)
    mirror₀ := .or (.up .zero h.mirror₀ mirrored) (.ite fun _ => .single far) }

theorem Knows.limits (h : Knows a w) {need room : Nat} : Knows { a with need, room } w := { h with }

@[simp] theorem Side.cards_of : (Side.of w).cards = w := by
  induction w <;> simp_all [Side.of, Side.play]

theorem Knows.of (cards : Cards n w) : Knows (.of w) w := by
  induction w with
  | nil =>
    exact ⟨rfl, .zero, .zero, .zero, .zero, .single (d := 0) ⟨0, by simp⟩, .zero, .zero⟩
  | cons c w ih => exact (ih (cards_cons.1 cards).2).play (cards_cons.1 cards).1.1

/-- The masks rule out no point of the cards `v` that are still to come. -/
def Spares (low high : UInt64) (v : List Nat) : Prop :=
  States low 1 (· ∉ points v) ∧ States high 65 (· ∉ points v)

/-- The rule "clash". -/
theorem Knows.spares (h : Knows a w) (free : Free (v.reverse ++ w)) :
    Spares a.barred₀ a.barred₁ v := by
  have (d : Int) (_ : 1 ≤ d) : Barred w d → d ∉ points v := fun ⟨x, hx, hy⟩ hd =>
    free.no_progression (point_left (point_reverse hd)) (point_right hx) (point_right hy)
      (by have := point_bounds hx; rw [List.sum_reverse]; omega)
  exact ⟨h.barred₀.mono this, h.barred₁.mono fun d _ => this d (by omega)⟩

theorem Spares.next (h : Spares low high (c :: v)) (positive : 1 ≤ c) : bit low (c - 1) = false :=
  Bool.eq_false_iff.2 fun set => h.1 _ set (mem_points_cons.2 (.inr (point zero_mem_points)))

theorem le_wall_of_runs {room run : Nat} (cards : Cards n v) (fits : v.sum ≤ room)
    (hl : States low 1 fun d => ∀ x ∈ points v, x < d ∨ d + run ≤ x)
    (hh : States high 65 fun d => ∀ x ∈ points v, x < d ∨ d + run ≤ x) :
    v.sum ≤ wall n room run low high := by
  have stretch (d : Nat) (h : ∀ x ∈ points v, x < 1 + d ∨ 1 + d + n ≤ x) : v.sum ≤ min room d := by
    refine Nat.le_min.2 ⟨fits, Nat.le_of_not_lt fun _ => ?_⟩
    obtain ⟨y, hy, _⟩ := cards.point_in_stretch d (by omega) (by omega)
    have := h y hy; omega
  fun_induction wall n room run low high with
  | case1 run low high _ step ih =>
    apply ih
    · exact (hl.and (hl.down hh fun _ h => h)).mono fun d _ h x hx => by
        have := h.1 x hx; have := h.2 x hx; omega
    · exact (hh.and (hh.down .zero fun _ h => h)).mono fun d _ h x hx => by
        have := h.1 x hx; have := h.2 x hx; omega
  | case3 _ _ _ _ _ _ set => exact stretch _ fun x hx => by have := hl _ set x hx; omega
  | case5 _ _ _ _ _ _ set => exact stretch _ fun x hx => by have := hh _ set x hx; omega
  | _ => exact fits

/-- The rule "wall". -/
theorem Spares.le_wall {room : Nat} (h : Spares low high v) (cards : Cards n v)
    (fits : v.sum ≤ room) : v.sum ≤ wall n room 1 low high :=
  le_wall_of_runs cards fits (h.1.mono (by grind)) (h.2.mono (by grind))

/-- A wall allows no more cards than there are free cells before it. -/
theorem Spares.not_cramped {count : Nat} (h : Spares low high v) (cards : Cards n v)
    (enough : count ≤ v.length) : cramped n low high count = false := by
  induction count generalizing low high v with
  | zero => rfl
  | succ count ih =>
    obtain _ | ⟨c, v⟩ := v
    · simp at enough
    rw [cards_cons] at cards
    rw [List.length_cons] at enough
    simp only [cramped]
    generalize min (lowest (~~~low)) n = skip
    rw [Bool.eq_false_iff]
    simp only [ne_eq, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq, Bool.or_eq_true]
    rintro ⟨⟨skipped, _⟩, rest⟩
    have : skip < c := Nat.lt_of_not_le fun _ => by
      have clear := h.next cards.1.1
      have : bit (down 0 (~~~low) skip) (c - 1 + (64 - skip)) :=
        bit_down.2 ⟨by omega, by omega, by omega, .inr ⟨by omega, by
          rw [bit_eq] at clear ⊢; simp [clear]; omega⟩⟩
      simp [skipped, bit_eq] at this
    have hop (u : List Nat) (sub : ∀ d ∈ points u, d + (skip + 1 : Nat) ∈ points (c :: v) ∨ d = 0) :
        Spares (down low high (skip + 1)) (down high 0 (skip + 1)) u :=
      ⟨(h.1.down h.2 fun _ h => h).mono (by grind), (h.2.down .zero fun _ h => h).mono (by grind)⟩
    have rest := rest.resolve_left (by omega)
    by_cases c = skip + 1
    · have := ih (hop v fun d hd => .inl (mem_points_cons.2 (.inr (point hd)))) cards.2 (by omega)
      simp [this] at rest
    · have := ih (hop ((c - (skip + 1)) :: v) fun d hd => (mem_points_cons.1 hd).symm.imp_left
        fun hd => mem_points_cons.2 (.inr (point hd)))
        (cards_cons.2 ⟨by omega, cards.2⟩) (by rw [List.length_cons]; omega)
      simp [this] at rest

end Slap
