import Slap.Proof.Heights
import Slap.Proof.Masks

/-! The search of walks meets every sequence that has one. -/

namespace Slap

variable {job : Job} {a : Side} {guide run rest : List Nat}

theorem extend_finds (target : Unlisted job (rest.reverse ++ a.cards)) (knows : Knows a a.cards)
    (dense : rest.sum + a.cards.sum < job.span) : extend job rest.length a ≠ none := by
  induction rest generalizing a with
  | nil => exact target.judged
  | cons c rest ih =>
    have cards := cards_reverse.1 (cards_append.1 target.cards).1
    have card := (cards_cons.1 cards).1
    have spares := knows.spares target.free
    have roomy := spares.not_cramped cards (Nat.le_refl _)
    have := cards.sum_bounds.1
    have := knows.span
    rw [List.length_cons] at *
    rw [extend, if_neg (by rw [roomy, Bool.or_false, decide_eq_true_eq]; omega)]
    intro e
    have := eachCard_eq_none e card
    rw [Side.bars, if_neg (Bool.eq_false_iff.1 (spares.next card.1))] at this
    refine ih (a := a.play c) (by simpa [Side.play] using target) (knows.play card.1) ?_ this
    simp only [Side.play, List.sum_cons] at dense ⊢; omega

/-- The two agree for as long as both last. -/
def Follows : (guide run : List Nat) → Prop
  | _, [] => True
  | guide, c :: run => guide.headD c = c ∧ Follows guide.tail run

theorem walk_finds {a : Side} {guide run : List Nat} {start ceiling : Int}
    (target : Unlisted job (run.reverse ++ a.cards ++ rest))
    (knows : Knows a a.cards) (dense : run.sum + a.cards.sum + rest.sum < job.span)
    (long : 2 * rest.length ≤ job.length) (follows : Follows guide run)
    (isWalk : Walk job start ceiling run) (dipped : -start - job.deficit ≤ ceiling) :
    walk job job.deficit (rest.length + run.length) guide start ceiling a ≠ none := by
  have cards := target.cards
  simp only [cards_append, cards_reverse] at cards
  have spares := knows.spares target.free.left
  have roomy := spares.not_cramped (count := rest.length + run.length - job.length / 2) cards.1.1
    (by omega)
  have := knows.span
  rw [walk.eq_def, if_neg (by rw [roomy, Bool.or_false, decide_eq_true_eq]; omega)]
  intro e
  obtain ⟨stop, more⟩ := orElse_eq_none.1 e
  match run with
  | [] =>
    rw [if_pos ⟨by rw [List.length_nil]; omega, by simpa using isWalk.ends⟩] at stop
    exact extend_finds (rest := rest) (by simpa using target.reverse)
      (by simpa using Knows.of (cards_reverse.2 cards.1.2))
      (by rw [Side.cards_of, List.sum_reverse]; omega) stop
  | c :: run =>
    have card := (cards_cons.1 cards.1.1).1
    obtain ⟨low, isWalk⟩ := isWalk.step dipped rfl
    have := eachCard_eq_none more card
    rw [if_neg (by rw [Side.bars, spares.next card.1, follows.1]; simp), if_neg (by omega)] at this
    exact walk_finds (run := run) (a := a.play c) (by simpa [Side.play] using target)
      (knows.play card.1) (by simp only [Side.play, List.sum_cons] at dense ⊢; omega) long follows.2
      isWalk (by omega) this
termination_by run.length

theorem walks_finds {s : List Nat} {start : Nat} (positive : 0 ≤ job.deficit)
    (target : Unlisted job s) (dense : s.sum < job.span) (long : 2 * start ≤ s.length)
    (isWalk : Walk job 0 0 (s.drop start)) (follows : Follows guide (s.drop start)) :
    walks job guide ≠ none := by
  have halves := List.take_append_drop start s
  have sum := congrArg List.sum halves
  have length := congrArg List.length halves
  rw [List.sum_append] at sum
  rw [List.length_append, ← List.length_reverse, target.length] at length
  have := target.length
  rw [walks, ← length]
  exact walk_finds (by simpa [← List.reverse_append] using target.reverse)
    (.of (cards_nil (n := 0))) (by simp; omega) (by simp; omega) follows isWalk (by omega)

end Slap
