import Slap.Proof.Skeletons
import Slap.Proof.Walks

/-! The parts cover every sequence, and so a list that the checker accepts is exact. -/

namespace Slap

variable {job : Job} {n : Nat} {s : List Nat}

theorem mem_words (cards : Cards n s) : s ∈ words n s.length := by
  induction s with
  | nil => simp [words]
  | cons c s ih =>
    rw [cards_cons] at cards
    exact List.mem_flatMap.2 ⟨s, ih cards.2, List.mem_map_of_mem (List.mem_range'_1.2 (by omega))⟩

theorem exists_guide (positive : 0 < n) (cards : Cards n s) (k : Nat) :
    ∃ guide, guide.length = k ∧ Cards n guide ∧ Follows guide s := by
  induction s generalizing k with
  | nil => exact ⟨.replicate k 1, by simp, by grind [Cards], trivial⟩
  | cons c s ih =>
    rw [cards_cons] at cards
    obtain ⟨guide, length, within, follows⟩ := ih cards.2 (k - 1)
    cases k with
    | zero =>
      obtain rfl := List.eq_nil_of_length_eq_zero length
      exact ⟨[], rfl, cards_nil, rfl, follows⟩
    | succ k => exact ⟨c :: guide, by simpa, cards_cons.2 ⟨cards.1, within⟩, rfl, follows⟩

/-- The cases: some part finds something if there is a counterexample. -/
theorem exists_part (valid : job.Valid) (target : Unlisted job s) :
    ∃ part ∈ parts job, searchPart job part ≠ none := by
  have ⟨n, window, _, deficit⟩ := valid
  by_cases long : job.span ≤ s.sum
  · obtain ⟨skeleton, anchor, target, eligible, faces⟩ := exists_anchor valid target long
    have cards : Cards job.n (anchor.take 4 ++ anchor.drop 4) := by
      obtain ⟨x, y, rfl, _⟩ := eligible
      simpa using (cards_append.1 (cards_append.1 target.cards).1).2
    have first := mem_words (cards_append.1 cards).1
    have rest := mem_words (cards_append.1 cards).2
    have length := eligible.length
    rw [List.length_take, Nat.min_comm, length] at first
    rw [show (anchor.drop 4).length = job.window - (anchor.take 4).length by simp; omega] at rest
    refine ⟨_, first, fun e => skeletons_finds window target eligible faces ?_⟩
    simpa using List.findSome?_eq_none_iff.1 (orElse_eq_none.1 e).1 _ rest
  · have ⟨s, start, target, dense, long, isWalk⟩ : ∃ s start, Unlisted job s ∧ s.sum < job.span ∧
        2 * start ≤ s.length ∧ Walk job 0 0 (s.drop start) := by
      obtain ⟨start, half, h | h⟩ := exists_walk (Nat.le_of_eq target.length.symm) (by omega)
      · exact ⟨s, start, target, by omega, half, h⟩
      · exact ⟨_, start, target.reverse, by simpa using long, by simpa, h⟩
    obtain ⟨guide, length, cards, follows⟩ := exists_guide (s := s.drop start) n
      (fun c h => target.cards c (List.mem_of_mem_drop h)) (min job.window 4)
    exact ⟨guide, by simpa [parts, length] using mem_words cards,
      fun e => walks_finds deficit target dense long isWalk follows (orElse_eq_none.1 e).2⟩

/-- A longer sequence is a shorter one with a card more. -/
theorem mem_list {s : List Nat} (nearby : searchNearby job = none)
    (none_unlisted : ∀ s, ¬ Unlisted job s) (cards : Cards job.n s) (free : Free s)
    (long : job.length ≤ s.length) : s ∈ job.list := by
  have nearby t (h : t ∈ job.list) := orElse_eq_none.1 (List.findSome?_eq_none_iff.1 nearby t h)
  by_cases exact : s.length = job.length
  · refine Decidable.byContradiction fun absent => none_unlisted s ⟨cards, free, exact, absent, ?_⟩
    exact fun h => absent (judge_eq_none.1 (by simpa using (nearby _ h).1) free)
  match s with
  | [] => simp_all
  | c :: s =>
    rw [cards_cons] at cards
    have := mem_list ‹_› none_unlisted cards.2 (Free.right (s := [c]) free)
      (by rw [List.length_cons] at long exact; omega)
    exact judge_eq_none.1 (eachCard_eq_none (nearby s this).2 cards.1) free
termination_by s.length

theorem sound : Sound := by
  intro job done recorded accepted s
  obtain ⟨valid, listed, nearby, searched⟩ := of_decide_eq_true accepted
  have finished part (h : part ∈ parts job) : searchPart job part = none := by
    rw [← List.take_append_drop done (parts job), List.mem_append] at h
    exact h.elim (recorded part) fun h =>
      of_decide_eq_true (List.all_eq_true.1 searched _ (List.mem_map_of_mem h))
  constructor
  · intro h
    obtain ⟨cards, long, free⟩ := of_decide_eq_true (List.all_eq_true.1 listed s h)
    exact ⟨cards, (free_iff_unslapped cards).1 free, long⟩
  · intro ⟨cards, unslapped, long⟩
    refine mem_list nearby (fun s target => ?_) cards ((free_iff_unslapped cards).2 unslapped) long
    obtain ⟨part, h, finds⟩ := exists_part valid target
    exact finds (finished part h)

end Slap
