import Slap.Proof.Fill

/-! Every sequence has a skeleton, and one of sum S or more has an anchor. -/

namespace Slap

variable {job : Job} {n k : Nat} {least : UInt64} {s t window skeleton : List Nat}

/-- Every two neighbouring cards add up to more than `n`. -/
def Thin (n : Nat) (s : List Nat) : Prop := ∀ x c d y, s = x ++ c :: d :: y → n < c + d

theorem thin_iff : thin n s ↔ Thin n s := by
  fun_induction thin n s with
  | case1 c d s ih =>
    rw [Bool.and_eq_true, decide_eq_true_eq, ih]
    refine ⟨?_, fun h => ⟨h [] _ _ _ rfl, fun x _ _ y e => h (c :: x) _ _ y (by rw [e]; rfl)⟩⟩
    rintro ⟨first, rest⟩ (_ | ⟨_, x⟩) _ _ y e
    · cases e; exact first
    · exact rest x _ _ y (List.cons.inj e).2
  | case2 s short =>
    refine iff_of_true rfl ?_
    rintro (_ | ⟨_, _ | _⟩) _ _ _ e <;> exact (short _ _ _ e).elim

theorem Thin.reverse (h : Thin n s) : Thin n s.reverse := fun x c d y e =>
  Nat.add_comm .. ▸ h y.reverse d c x.reverse (by simpa using congrArg List.reverse e)

theorem Thins.reverse (h : Thins skeleton s) : Thins skeleton.reverse s.reverse :=
  ⟨by simpa using h.sum, fun _ hx =>
    point (point_reverse (h.points _ (point_of_reverse hx))) (by have := h.sum; omega)⟩

theorem exists_skeleton (cards : Cards n s) :
    ∃ skeleton, Cards n skeleton ∧ thin n skeleton ∧ Thins skeleton s := by
  induction s with
  | nil => exact ⟨[], cards, rfl, rfl, fun _ h => h⟩
  | cons c s ih =>
    rw [cards_cons] at cards
    obtain ⟨t, ct, tt, sum, sub⟩ := ih cards.2
    have keep : Thins (c :: t) (c :: s) :=
      ⟨by simp [sum], fun x hx => mem_points_cons.2 ((mem_points_cons.1 hx).imp_right (sub _))⟩
    obtain _ | ⟨d, t⟩ := t
    · exact ⟨_, cards_cons.2 ⟨cards.1, ct⟩, rfl, keep⟩
    by_cases h : n < c + d
    · exact ⟨_, cards_cons.2 ⟨cards.1, ct⟩, by simp [thin, h, tt], keep⟩
    refine ⟨(c + d) :: t, cards_cons.2 ⟨by omega, (cards_cons.1 ct).2⟩, ?_, ?_, fun x hx => ?_⟩
    · cases t <;> simp_all [thin]; omega
    · simp only [List.sum_cons] at *; omega
    · exact keep.points x (mem_points_cons.2 ((mem_points_cons.1 hx).imp_right
        fun hx => mem_points_cons.2 (.inr (point hx))))

theorem forward_eq {code : UInt64} :
    forward code k s = (s.take k).foldl (fun code c => 16 * code + c.toUInt64) code := by
  induction s generalizing code k <;> cases k <;> simp_all [forward]

theorem backward_eq : backward k s = (s.take k).foldr (fun c code => 16 * code + c.toUInt64) 0 := by
  induction s generalizing k <;> cases k <;> simp_all [backward]

theorem rank_take : rank k (s.take k) = rank k s := by
  simp only [rank, forward_eq, backward_eq, List.take_take, Nat.min_self]

theorem rank_reverse (h : window.length = k) : rank k window.reverse = rank k window := by
  simp only [rank, forward_eq, backward_eq, List.take_of_length_le (Nat.le_of_eq h),
    List.take_of_length_le (l := window.reverse) (i := k) (by simp [h]), List.foldl_reverse,
    List.foldr_reverse]
  congr 2
  · exact UInt64.add_comm ..
  · exact UInt64.mul_comm ..

/-- The window has its margin of cells on each side. -/
def Eligible (job : Job) (skeleton window : List Nat) : Prop :=
  ∃ x y, skeleton = x ++ window ++ y ∧ window.length = job.window ∧
    job.margin ≤ x.sum ∧ job.margin ≤ y.sum

theorem Eligible.reverse (h : Eligible job skeleton window) :
    Eligible job skeleton.reverse window.reverse := by
  obtain ⟨x, y, rfl, h⟩ := h
  exact ⟨y.reverse, x.reverse, by simp [h]⟩

theorem Eligible.length (h : Eligible job skeleton window) : window.length = job.window :=
  let ⟨_, _, _, h, _⟩ := h; h

theorem exists_eligible (valid : job.Valid) (cards : Cards job.n skeleton)
    (long : job.span ≤ skeleton.sum) : ∃ window, Eligible job skeleton window := by
  obtain ⟨_, _, roomy, _⟩ := valid
  rw [Nat.succ_mul job.window, Nat.mul_comm job.window] at roomy
  have ⟨p, hp, _⟩ : ∃ p ∈ points skeleton, job.margin ≤ p ∧ p < job.margin + job.n := by
    by_cases job.margin = 0
    · exact ⟨0, zero_mem_points, by omega⟩
    · obtain ⟨p, hp, _⟩ := cards.point_in_stretch (job.margin - 1) (by omega) (by omega)
      exact ⟨p, hp, by omega⟩
  obtain ⟨x, rest, rfl, rfl⟩ := split_at_point hp
  have halves := List.take_append_drop job.window rest
  have sum := congrArg List.sum halves
  have := (cards_append.1 (halves.symm ▸ (cards_append.1 cards).2)).1.sum_bounds
  have := Nat.mul_le_mul_left job.n (List.length_take_le job.window rest)
  rw [List.sum_append] at sum long
  refine ⟨rest.take job.window, x, rest.drop job.window, by simp, ?_, by omega, by omega⟩
  refine List.length_take_of_le (Nat.le_of_not_lt fun short => ?_)
  rw [List.drop_of_length_le (by omega), List.sum_nil] at sum
  omega

/-- A skeleton of a counterexample, none of whose eligible windows has a rank below `least`. -/
structure Target (job : Job) (least : UInt64) (skeleton : List Nat) : Prop where
  cards : Cards job.n skeleton
  thin : Thin job.n skeleton
  long : job.span ≤ skeleton.sum
  least : ∀ window, Eligible job skeleton window → least ≤ rank job.window window
  thins : ∃ s, Unlisted job s ∧ Thins skeleton s

theorem Target.free (h : Target job least skeleton) : Free skeleton :=
  let ⟨_, target, thins⟩ := h.thins
  target.free.subset 0 fun x hx => point (thins.points x hx)

theorem Target.reverse (h : Target job least skeleton) : Target job least skeleton.reverse where
  cards := cards_reverse.2 h.cards
  thin := h.thin.reverse
  long := by simpa using h.long
  least _ e := rank_reverse e.length ▸ h.least _ (by simpa using e.reverse)
  thins := let ⟨_, target, thins⟩ := h.thins; ⟨_, target.reverse, thins.reverse⟩

theorem exists_least {α} (f : α → Nat) {p : α → Prop} (a : α) (h : p a) :
    ∃ a, p a ∧ ∀ b, p b → f a ≤ f b := by
  by_cases lower : ∃ b, p b ∧ f b < f a
  · obtain ⟨b, hb, _⟩ := lower
    exact exists_least f b hb
  · exact ⟨a, h, fun b hb => Nat.le_of_not_lt fun less => lower ⟨b, hb, less⟩⟩
termination_by f a

/-- A counterexample of sum S or more, or its reverse, has a skeleton whose anchor faces forward. -/
theorem exists_anchor (valid : job.Valid) (target : Unlisted job s) (long : job.span ≤ s.sum) :
    ∃ skeleton anchor, Target job (rank job.window anchor) skeleton ∧ Eligible job skeleton anchor ∧
      forward 0 job.window anchor ≤ forward 0 job.window anchor.reverse := by
  obtain ⟨skeleton, cards, thin, thins⟩ := exists_skeleton target.cards
  rw [← thins.sum] at long
  obtain ⟨window, eligible⟩ := exists_eligible valid cards long
  obtain ⟨anchor, eligible, least⟩ := exists_least (rank job.window · |>.toNat) window eligible
  have target : Target job (rank job.window anchor) skeleton :=
    ⟨cards, thin_iff.1 thin, long, fun w h => UInt64.le_iff_toNat_le.2 (least w h), s, target, thins⟩
  obtain h | h := UInt64.le_total (forward 0 job.window anchor) (forward 0 job.window anchor.reverse)
  · exact ⟨_, _, target, eligible, h⟩
  · rw [← rank_reverse eligible.length] at target
    exact ⟨_, _, target.reverse, eligible.reverse, by simpa using h⟩

end Slap
