import Slap.Statement

/-! Sequences as sets of points: slaps are progressions, and the facts F1 to F3. -/

namespace Slap

variable {n c : Nat} {s t : List Nat} {x y z : Int}

@[simp] theorem cards_nil : Cards n [] := by simp [Cards]

@[simp] theorem cards_cons : Cards n (c :: s) ↔ (1 ≤ c ∧ c ≤ n) ∧ Cards n s := by simp [Cards]

@[simp] theorem cards_append : Cards n (s ++ t) ↔ Cards n s ∧ Cards n t := by
  simp only [Cards, List.forall_mem_append]

@[simp] theorem cards_reverse : Cards n s.reverse ↔ Cards n s := by simp [Cards]

theorem Cards.sum_bounds (h : Cards n s) : s.length ≤ s.sum ∧ s.sum ≤ n * s.length := by
  induction s with
  | nil => simp
  | cons c s ih =>
    rw [cards_cons] at h
    have := ih h.2
    rw [List.length_cons, List.sum_cons, Nat.mul_succ]; omega

theorem Cards.eq_nil (h : Cards n s) (zero : s.sum = 0) : s = [] :=
  List.eq_nil_of_length_eq_zero (by have := h.sum_bounds; omega)

@[simp] theorem mem_points_nil : x ∈ points [] ↔ x = 0 := by simp [points]

theorem mem_points_cons : x ∈ points (c :: s) ↔ x = 0 ∨ x - c ∈ points s := by
  simp only [points, List.mem_cons, List.mem_map]
  exact or_congr_right ⟨by rintro ⟨y, h, rfl⟩; simpa using h, fun h => ⟨_, h, by omega⟩⟩

@[simp] theorem zero_mem_points : 0 ∈ points s := by cases s <;> simp [points]

/-- Changes a point to an equal one. -/
theorem point (h : x ∈ points s) (e : x = y := by omega) : y ∈ points s := e ▸ h

theorem point_bounds (h : x ∈ points s) : 0 ≤ x ∧ x ≤ s.sum := by
  induction s generalizing x with
  | nil => simp_all
  | cons c s ih =>
    rw [List.sum_cons]
    rcases mem_points_cons.1 h with h | h
    · omega
    · have := ih h; omega

theorem mem_points_append : x ∈ points (s ++ t) ↔ x ∈ points s ∨ x - s.sum ∈ points t := by
  induction s generalizing x with
  | nil => simp +contextual
  | cons c s ih =>
    simp only [List.cons_append, mem_points_cons, ih, List.sum_cons, Int.natCast_add, Int.sub_sub,
      or_assoc]

theorem point_left (h : x ∈ points s) : x ∈ points (s ++ t) := mem_points_append.2 (.inl h)

theorem point_right (h : x ∈ points t) : s.sum + x ∈ points (s ++ t) :=
  mem_points_append.2 (.inr (point h))

theorem point_beyond (h : x ∈ points (s ++ t)) (far : s.sum < x) : x - s.sum ∈ points t :=
  (mem_points_append.1 h).resolve_left fun h => by have := point_bounds h; omega

theorem sum_mem_points : (s.sum : Int) ∈ points s := by
  simpa using point_right (s := s) (zero_mem_points (s := []))

theorem split_at_point (h : x ∈ points s) : ∃ a b, s = a ++ b ∧ a.sum = x := by
  induction s generalizing x with
  | nil => exact ⟨[], [], by simp_all⟩
  | cons c s ih =>
    rcases mem_points_cons.1 h with rfl | h
    · exact ⟨[], _, rfl, rfl⟩
    · obtain ⟨a, b, rfl, _⟩ := ih h
      exact ⟨c :: a, b, rfl, by rw [List.sum_cons]; omega⟩

theorem point_reverse (h : x ∈ points s) : s.sum - x ∈ points s.reverse := by
  obtain ⟨a, b, rfl, rfl⟩ := split_at_point h
  rw [List.reverse_append]
  exact point_left (point sum_mem_points (by rw [List.sum_reverse, List.sum_append]; omega))

theorem point_of_reverse (h : x ∈ points s.reverse) : s.sum - x ∈ points s := by
  simpa using point_reverse h

theorem Free.no_progression (h : Free s) (hx : x ∈ points s) (hy : y ∈ points s)
    (hz : z ∈ points s) (e : x ≠ y ∧ x + z = 2 * y := by omega) : False := by
  by_cases x < y
  · exact h x hx y hy ‹_› (point hz)
  · exact h z hz y hy (by omega) (point hx)

/-- A slap is three points in arithmetic progression. -/
theorem free_iff_unslapped (cards : Cards n s) : Free s ↔ ¬ Slapped s := by
  constructor
  · rintro free ⟨a, l, r, b, rfl, hl, _, e⟩
    have : l.sum ≠ 0 := fun h => hl (Cards.eq_nil (n := n) (by simp_all) h)
    exact free.no_progression (point_left (point_left (point_left sum_mem_points)))
      (point_left (point_left sum_mem_points)) (point_left sum_mem_points)
      (by simp only [List.sum_append]; omega)
  · intro unslapped x hx y hy less hz
    obtain ⟨a, s, rfl, rfl⟩ := split_at_point hx
    obtain ⟨l, s, rfl, _⟩ := split_at_point (point_beyond hy less)
    obtain ⟨r, b, rfl, _⟩ := split_at_point (point_beyond (point_beyond hz (by omega)) (by omega))
    refine unslapped ⟨a, l, r, b, by simp, ?_, ?_, by omega⟩ <;> rintro rfl <;>
      simp only [List.sum_nil] at * <;> omega

/-- F1. -/
theorem Free.reverse (h : Free s) : Free s.reverse := fun _ hx _ hy _ hz =>
  h.no_progression (point_of_reverse hx) (point_of_reverse hy) (point_of_reverse hz)

/-- F2. -/
theorem Free.subset (h : Free s) (shift : Int) (sub : ∀ x ∈ points t, shift + x ∈ points s) :
    Free t := fun _ hx _ hy _ hz => h.no_progression (sub _ hx) (sub _ hy) (sub _ hz)

theorem Free.left (h : Free (s ++ t)) : Free s := h.subset 0 fun _ hx => point (point_left hx)

theorem Free.right (h : Free (s ++ t)) : Free t := h.subset _ fun _ => point_right

/-- F3. -/
theorem Cards.point_in_stretch (h : Cards n s) (x : Int) (low : 0 ≤ x) (high : x < s.sum) :
    ∃ y ∈ points s, x < y ∧ y ≤ x + n := by
  induction s generalizing x with
  | nil => simp at high; omega
  | cons c s ih =>
    rw [cards_cons] at h
    rw [List.sum_cons] at high
    by_cases x < c
    · exact ⟨c, by simp [mem_points_cons], by omega⟩
    · obtain ⟨y, hy, _⟩ := ih h.2 (x - c) (by omega) (by omega)
      exact ⟨y + c, mem_points_cons.2 (.inr (point hy)), by omega⟩

/-- A sequence has more points than cards. -/
theorem Cards.length_lt (h : Cards n s) (start : Nat) (cells : List Nat)
    (holds : ∀ x : Nat, (x - start : Int) ∈ points s → x ∈ cells) : s.length < cells.length := by
  have first : start ∈ cells := holds start (by simp)
  have := List.length_pos_of_mem first
  induction s generalizing start cells with
  | nil => exact this
  | cons c s ih =>
    rw [cards_cons] at h
    have rest (x : Nat) (hx : (x - (start + c : Nat) : Int) ∈ points s) : x ∈ cells.erase start :=
      (List.mem_erase_of_ne (by have := point_bounds hx; omega)).2
        (holds x (mem_points_cons.2 (.inr (point hx))))
    have next := rest (start + c) (by simp)
    have := ih h.2 _ _ rest next (List.length_pos_of_mem next)
    rw [List.length_erase_of_mem first] at this
    rw [List.length_cons]; omega

/-- A counterexample. Each search is shown to find something if one is in its share of the work. -/
structure Unlisted (job : Job) (s : List Nat) : Prop where
  cards : Cards job.n s
  free : Free s
  length : s.length = job.length
  absent : s ∉ job.list ∧ s.reverse ∉ job.list

variable {job : Job}

theorem Unlisted.reverse (h : Unlisted job s) : Unlisted job s.reverse :=
  ⟨cards_reverse.2 h.cards, h.free.reverse, by simpa using h.length, by simpa using h.absent.symm⟩

theorem judge_eq_none : judge job s = none ↔ (Free s → s ∈ job.list) := by grind [judge]

theorem Unlisted.judged (h : Unlisted job s) : judge job s ≠ none :=
  fun e => h.absent.1 (judge_eq_none.1 e h.free)

theorem orElse_eq_none {a b : Missing} : (a <|> b) = none ↔ a = none ∧ b = none := by
  cases a <;> simp

theorem eachCard_eq_none {search : Nat → Missing} (h : eachCard search n = none)
    (card : 1 ≤ c ∧ c ≤ n) : search c = none := by
  fun_induction eachCard search n <;> grind

end Slap
