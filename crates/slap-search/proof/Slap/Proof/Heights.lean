import Slap.Proof.Points

/-! Every sequence of sum below S has a walk, or its reverse has. -/

namespace Slap

variable {job : Job} {s t : List Nat}

/-- Of the heights `w 0` to `w n`, those from place `a` are a walk's. -/
def WalksFrom (deficit : Int) (w : Nat → Int) (n a : Nat) : Prop :=
  2 * a ≤ n ∧ w n - w a ≤ -deficit ∧
    ∀ t, a < t → t ≤ n → w t ≤ w a ∨ ∃ dip, a ≤ dip ∧ dip < t ∧ w t - w a ≤ w a - w dip - deficit

theorem exists_peak (w : Nat → Int) (n : Nat) : ∃ a ≤ n, ∀ t ≤ n, w t ≤ w a := by
  induction n with
  | zero => exact ⟨0, by simp⟩
  | succ n ih =>
    obtain ⟨a, _, _⟩ := ih
    by_cases w (n + 1) ≤ w a
    · exact ⟨a, by grind⟩
    · exact ⟨n + 1, by grind⟩

/-- The claim under "Walks", where `back` gives the heights of the reverse. -/
theorem exists_walksFrom {deficit : Int} {w back : Nat → Int} {n : Nat}
    (falls : w n - w 0 ≤ -deficit) (mirror : ∀ t u, t + u = n → back t = w n - w u) :
    ∃ a, WalksFrom deficit w n a ∨ WalksFrom deficit back n a := by
  have := mirror 0 n
  have := mirror n 0
  -- `w` is greatest at `a` and least at `n - b`.
  obtain ⟨a, _, top⟩ := exists_peak w n
  obtain ⟨b, _, bottom⟩ := exists_peak back n
  by_cases early : 2 * a ≤ n
  · exact ⟨a, .inl ⟨early, by have := top 0; omega, fun t _ h => .inl (top t h)⟩⟩
  by_cases late : 2 * b ≤ n
  · exact ⟨b, .inr ⟨late, by have := bottom 0; omega, fun t _ h => .inl (bottom t h)⟩⟩
  obtain ⟨a', _, top'⟩ := exists_peak w (n - b)
  obtain ⟨b', _, bottom'⟩ := exists_peak back (n - a)
  have := top' 0
  have := bottom' 0
  have := mirror b (n - b)
  have := mirror (n - a) a
  by_cases w a - w a' ≤ w a' - w (n - b) - deficit
  · refine ⟨a', .inl ⟨by omega, by omega, fun t _ h => ?_⟩⟩
    by_cases near : t ≤ n - b
    · exact .inl (top' t near)
    · exact .inr ⟨n - b, by have := top t h; omega⟩
  · refine ⟨b', .inr ⟨by omega, by omega, fun t _ h => ?_⟩⟩
    by_cases near : t ≤ n - a
    · exact .inl (bottom' t near)
    · exact .inr ⟨n - a, by have := bottom t h; omega⟩

/-- In sixteenths. -/
def height (job : Job) (s : List Nat) : Int := 16 * s.sum - job.mean * s.length

@[simp] theorem height_nil : height job [] = 0 := by simp [height]

theorem height_append : height job (s ++ t) = height job s + height job t := by
  simp only [height, List.sum_append, List.length_append, Int.natCast_add, Int.mul_add]; omega

theorem height_cons {c : Nat} : height job (c :: s) = 16 * c - job.mean + height job s := by
  rw [← List.singleton_append, height_append]; simp [height]

/-- From `start`, the run ends at -D or lower, and never passes both `ceiling` and its dip less D. -/
structure Walk (job : Job) (start ceiling : Int) (run : List Nat) : Prop where
  ends : start + height job run + job.deficit ≤ 0
  stays : ∀ t, 0 < t → t ≤ run.length → start + height job (run.take t) ≤ ceiling ∨
    ∃ dip < t, start + height job (run.take t) ≤ -(start + height job (run.take dip)) - job.deficit

theorem WalksFrom.walk {a : Nat}
    (h : WalksFrom job.deficit (fun t => height job (s.take t)) s.length a) :
    Walk job 0 0 (s.drop a) := by
  obtain ⟨_, ends, stays⟩ := h
  have step t : height job (s.take (a + t)) =
      height job (s.take a) + height job ((s.drop a).take t) := by
    rw [List.take_add, height_append]
  constructor
  · have := height_append (job := job) (s := s.take a) (t := s.drop a)
    simp only [List.take_length, List.take_append_drop] at ends this
    omega
  · intro t _ within
    rw [List.length_drop] at within
    obtain h | ⟨dip, _, _, h⟩ := stays (a + t) (by omega) (by omega)
    · simp only [step] at h; omega
    · obtain ⟨dip, rfl⟩ := Nat.exists_eq_add_of_le ‹a ≤ dip›
      simp only [step] at h
      exact .inr ⟨dip, by omega⟩

theorem exists_walk (long : job.length ≤ s.length) (dense : s.sum < job.span) :
    ∃ a, 2 * a ≤ s.length ∧ (Walk job 0 0 (s.drop a) ∨ Walk job 0 0 (s.reverse.drop a)) := by
  have falls : height job s ≤ -job.deficit := by
    have := Nat.mul_le_mul_left job.mean long
    simp only [height, Job.deficit, ← Int.natCast_mul]; omega
  have mirror t u (e : t + u = s.length) :
      height job (s.reverse.take t) = height job (s.take s.length) - height job (s.take u) := by
    have := height_append (job := job) (s := s.take u) (t := s.drop u)
    rw [List.take_append_drop] at this
    rw [List.take_reverse, List.take_length, show s.length - t = u by omega,
      show height job (s.drop u).reverse = height job (s.drop u) by simp [height]]
    omega
  obtain ⟨a, h | h⟩ := exists_walksFrom (w := fun t => height job (s.take t))
    (by simpa using falls) mirror
  · exact ⟨a, h.1, .inl h.walk⟩
  · exact ⟨a, h.1, .inr (WalksFrom.walk (by simpa using h))⟩

/-- The rule "height". -/
theorem Walk.step {start ceiling next : Int} {c : Nat} (h : Walk job start ceiling (c :: s))
    (dipped : -start - job.deficit ≤ ceiling) (e : next = start + (16 * c : Nat) - job.mean) :
    next ≤ ceiling ∧ Walk job next (max ceiling (-next - job.deficit)) s := by
  obtain ⟨ends, stays⟩ := h
  rw [height_cons] at ends
  refine ⟨?_, by omega, fun t _ _ => ?_⟩
  · have := stays 1 (by omega) (by simp)
    simp [height_cons] at this
    omega
  · obtain h | ⟨_ | dip, _, h⟩ := stays (t + 1) (by omega) (by simpa) <;>
      simp only [List.take_succ_cons, List.take_zero, height_cons, height_nil] at h
    · omega
    · omega
    · exact .inr ⟨dip, by omega⟩

end Slap
