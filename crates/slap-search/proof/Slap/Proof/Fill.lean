import Slap.Proof.Points

/-! The finisher meets every sequence that has the given skeleton. -/

namespace Slap

variable {job : Job} {s skeleton : List Nat} {marked : Array Bool} {x y : Nat}

/-- Every marked cell is a point of `s`. -/
def Marks (s : List Nat) (marked : Array Bool) : Prop :=
  ∀ x : Nat, marked.getD x false → (x : Int) ∈ points s

theorem Marks.set (h : Marks s marked) (hx : (x : Int) ∈ points s) :
    Marks s (marked.setIfInBounds x true) := by
  intro y
  have := h y
  simp only [Array.getD_eq_getD_getElem?] at *
  grind

theorem Marks.no_clash (h : Marks s marked) (free : Free s) (hx : (x : Int) ∈ points s)
    (hy : (y : Int) ∈ points s) : clash marked x y = false := by
  rw [Bool.eq_false_iff]
  simp only [clash, ne_eq, Bool.and_eq_true, Bool.or_eq_true, bne_iff_ne, beq_iff_eq,
    decide_eq_true_eq]
  rintro ⟨_, (⟨_, hz⟩ | ⟨_, hz⟩) | ⟨_, hz⟩⟩
  · exact free.no_progression (h _ hz) hx hy
  · exact free.no_progression hx hy (h _ hz)
  · exact free.no_progression hx (h _ hz) hy

theorem fill_finds (target : Unlisted job s) {cells played rest : List Nat}
    (split : s = played.reverse ++ rest) (marks : Marks s marked)
    (sorted : (played.sum :: cells).Pairwise (· < ·))
    (holds : ∀ x : Nat, played.sum < x → (x : Int) ∈ points s → x ∈ cells) :
    fill job marked played played.sum rest.length cells ≠ none := by
  induction rest generalizing marked played cells with
  | nil => simpa [fill, split] using target.reverse.judged
  | cons c rest ih =>
    have cards : (1 ≤ c ∧ c ≤ job.n) ∧ Cards job.n rest :=
      cards_cons.1 (cards_append.1 (split ▸ target.cards)).2
    have split' : s = (c :: played).reverse ++ rest := by simp [split]
    have sum : (c :: played).sum = c + played.sum := List.sum_cons
    have later (x : Nat) (h : (x - (c :: played).sum : Int) ∈ points rest) : (x : Int) ∈ points s :=
      split' ▸ point (point_right h) (by rw [List.sum_reverse]; omega)
    have next := later (c :: played).sum (by rw [Int.sub_self]; exact zero_mem_points)
    induction cells with
    | nil => exact nomatch holds _ (by omega) next
    | cons x cells skip =>
      have roomy := cards.2.length_lt (c :: played).sum (x :: cells) fun y hy =>
        holds y (by have := point_bounds hy; omega) (later y hy)
      obtain ⟨beyond, tail⟩ := List.pairwise_cons.1 sorted
      have := beyond x List.mem_cons_self
      rw [List.length_cons, fill, if_neg (by rw [List.length_cons] at roomy; omega)]
      by_cases hit : x = (c :: played).sum
      · subst hit
        have holds' y (_ : (c :: played).sum < y) (hy : (y : Int) ∈ points s) : y ∈ cells :=
          (List.mem_cons.1 (holds y (by omega) hy)).resolve_left (by omega)
        rw [show (c :: played).sum - played.sum = c by omega]
        split
        · exact ih split' marks tail holds'
        · refine fun e => ih split' (marks.set next) (tail.sublist (.cons_cons _ List.filter_sublist))
            (fun y far hy => ?_) (orElse_eq_none.1 e).1
          exact List.mem_filter.2 ⟨holds' y far hy, by rw [marks.no_clash target.free next hy]; rfl⟩
      · have := (List.pairwise_cons.1 tail).1 _
          ((List.mem_cons.1 (holds _ (by omega) next)).resolve_left (Ne.symm hit))
        have absent : (x : Int) ∉ points s := fun h => by
          have h := point_beyond (split ▸ h) (by rw [List.sum_reverse]; omega)
          rw [List.sum_reverse] at h
          rcases mem_points_cons.1 h with h | h
          · omega
          · have := point_bounds h; omega
        rw [if_neg (mt (marks x) absent)]
        exact fun e => skip (sorted.sublist (.cons_cons _ (List.sublist_cons_self ..)))
          (fun y far hy => (List.mem_cons.1 (holds y far hy)).resolve_left fun e => absent (e ▸ hy))
          (orElse_eq_none.1 e).2

/-- `skeleton` is `s` with some of its inner points removed. -/
structure Thins (skeleton s : List Nat) : Prop where
  sum : skeleton.sum = s.sum
  points : ∀ x ∈ points skeleton, x ∈ points s

theorem finish_finds (target : Unlisted job s) (thins : Thins skeleton s) :
    finish job skeleton ≠ none := by
  have known : ∀ x ∈ (points skeleton).map Int.toNat, (x : Int) ∈ points s := by
    simp only [List.forall_mem_map]
    exact fun x hx => point (thins.points x hx) (by have := point_bounds hx; omega)
  have marks : Marks s (((points skeleton).map Int.toNat).foldl (·.setIfInBounds · true)
      (.replicate (skeleton.sum + 1) false)) :=
    List.foldlRecOn _ _ (fun x => by rw [Array.getD_eq_getD_getElem?]; grind)
      fun _ h x hx => h.set (known x hx)
  rw [finish, ← target.length]
  refine fill_finds (played := []) target rfl marks ?_ fun y far hy => List.mem_filter.2 ⟨?_, ?_⟩
  · exact (List.pairwise_lt_range' (s := 0) (n := skeleton.sum + 1)).sublist
      (.cons_cons _ List.filter_sublist)
  · have := point_bounds hy
    have := thins.sum
    exact List.mem_range'_1.2 (by omega)
  · refine Bool.or_eq_true_iff.2 (.inr ?_)
    rw [Bool.not_eq_true', List.any_eq_false]
    exact fun x hx => Bool.eq_false_iff.1 (marks.no_clash target.free (known x hx) hy)

end Slap
