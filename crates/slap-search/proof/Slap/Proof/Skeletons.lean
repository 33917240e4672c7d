import Slap.Proof.Anchors
import Slap.Proof.Masks
import Slap.Proof.Sieve

/-! A node that fits a target has a child that fits, or hands the whole target to the finisher. -/

namespace Slap

variable {job : Job} {least : UInt64} {a b : Side} {skeleton anchor : List Nat}

/-- The side `a` has played `own` beyond the anchor, and the target has `ahead` beyond that. -/
structure Half (job : Job) (a : Side) (ahead own anchor other : List Nat) : Prop where
  cards : a.cards = own ++ anchor
  knows : Knows a (own ++ anchor ++ other.reverse)
  margin : job.margin ≤ own.sum + ahead.sum
  need : a.need ≤ ahead.sum
  room : ahead.sum ≤ a.room

def Fits (job : Job) (least : UInt64) (a b : Side) : Prop :=
  ∃ v own anchor other u, anchor.length = job.window ∧
    Half job a v own anchor other ∧ Half job b u other anchor.reverse own ∧
    Target job least (v.reverse ++ (own ++ anchor ++ other.reverse) ++ u)

theorem Fits.symm : Fits job least a b → Fits job least b a
  | ⟨v, own, anchor, other, u, length, ha, hb, target⟩ =>
    ⟨u, other, anchor.reverse, own, v, by simpa, hb, by simpa, by simpa using target.reverse⟩

theorem Fits.walled : Fits job least a b → Fits job least (a.walled job.n) b
  | ⟨v, own, anchor, other, u, length, ha, hb, target⟩ =>
    have cards := cards_reverse.1 (cards_append.1 (cards_append.1 target.cards).1).1
    have room := (ha.knows.spares target.free.left).le_wall cards ha.room
    ⟨v, own, anchor, other, u, length, { ha with knows := ha.knows.limits, room }, hb, target⟩

/-- The rule "lesser window". -/
theorem Target.lesser_window {x cards y : List Nat} (h : Target job least (x ++ cards ++ y))
    (long : job.window ≤ cards.length) (margin : job.margin ≤ y.sum)
    (lesser : rank job.window cards < least) : x.sum < job.margin :=
  Nat.lt_of_not_le fun far => UInt64.not_le.2 lesser <| rank_take (s := cards) ▸
    h.least (cards.take job.window) ⟨x, cards.drop job.window ++ y,
      by simp [← List.append_assoc (cards.take _)], by simpa using Nat.min_eq_left long, far,
      by rw [List.sum_append]; omega⟩

/-- The rules "branch" and "skeleton". -/
theorem Fits.move (h : Fits job least a b) (window : 0 < job.window) :
    (a.need = 0 ∧ Fits job least { a with room := 0 } b) ∨
    ∃ c, (1 ≤ c ∧ c ≤ min job.n a.room) ∧ a.bars c = false ∧ job.n < c + a.cards.headD 0 ∧
      Fits job least (a.advance job least c) (b.watch c) := by
  obtain ⟨_ | ⟨c, v⟩, own, anchor, other, u, length, ha, hb, target⟩ := h
  · exact .inl ⟨Nat.le_zero.1 ha.need, [], own, anchor, other, u, length,
      { ha with knows := ha.knows.limits, room := Nat.le_refl 0 }, hb, target⟩
  have card := target.cards c (by simp)
  have ⟨cards, knows, margin, need, room⟩ := ha
  rw [List.sum_cons] at margin need room
  refine .inr ⟨c, by omega, (knows.spares target.free.left).next card.1, ?_, ?_⟩
  · obtain ⟨d, rest, e⟩ := List.exists_cons_of_length_pos (l := own ++ anchor) (by simp; omega)
    rw [cards, e]
    exact target.thin v.reverse c d (rest ++ other.reverse ++ u) (by simp [e])
  have lesser := Target.lesser_window (job := job) (least := least) (x := v.reverse)
    (cards := c :: a.cards) (y := other.reverse ++ u) (by simpa [cards] using target)
    (by simp [cards]; omega) (by simpa using hb.margin)
  refine ⟨v, c :: own, anchor, other, u, length, ?_, ?_, by simpa using target⟩
  · refine ⟨congrArg (c :: ·) cards, (knows.play card.1).limits, by rw [List.sum_cons]; omega,
      show a.need - c ≤ _ by omega, ?_⟩
    show _ ≤ if rank job.window (c :: a.cards) < least then min (a.room - c) _ else a.room - c
    split
    · have := lesser ‹_›; rw [List.sum_reverse] at this; omega
    · omega
  · exact { hb with knows := by simpa using hb.knows.watch c }

theorem branch_finds {search : Side → Side → Missing} (h : Fits job least a b)
    (window : 0 < job.window) (finds : ∀ a b, Fits job least a b → search a b ≠ none) :
    branch job least search a b ≠ none := by
  intro e
  obtain ⟨cards, stop⟩ := orElse_eq_none.1 e
  obtain ⟨need, fits⟩ | ⟨c, card, free, thin, fits⟩ := h.move window
  · exact finds _ _ fits (by rwa [if_pos need] at stop)
  · have := eachCard_eq_none cards card
    rw [if_neg (by rw [free, Bool.false_or, decide_eq_true_eq]; omega)] at this
    exact finds _ _ fits.walled.symm.walled.symm this

/-- The rules "goal" and "capacity", and the hand-over to the finisher. -/
theorem Fits.survives (h : Fits job least a b) :
    ¬ (a.room < a.need ∨ b.room < b.need ∨ a.span + a.room + b.room < job.span) ∧
    job.length < capacity a.room (between job a b) b.room ∧
    (a.room = 0 ∧ b.room = 0 → finish job (between job a b) ≠ none) := by
  obtain ⟨v, own, anchor, other, u, length, ⟨ca, knows, _, _, _⟩, ⟨cb, _, _, _, _⟩, target⟩ := h
  have : between job a b = own ++ anchor ++ other.reverse := by simp [between, ca, cb, ← length]
  rw [this]
  generalize own ++ anchor ++ other.reverse = w at *
  obtain ⟨cards, _, long, _, s, unlisted, thins⟩ := target
  have span := knows.span
  have sum := thins.sum
  simp only [List.sum_append, List.sum_reverse, cards_append, cards_reverse] at long sum cards
  refine ⟨by omega, ?_, fun _ => ?_⟩
  · exact unlisted.length ▸ length_lt_capacity (start := v.sum) unlisted.cards unlisted.free cards.1.2
      (fun p hp => by simpa using thins.points _ (point_left (point_right hp))) ‹_› (by omega)
  · obtain rfl := cards.1.1.eq_nil (by omega)
    obtain rfl := cards.2.eq_nil (by omega)
    exact finish_finds unlisted (by simpa using thins)

theorem grow_finds {fuel : Nat} (h : Fits job least a b) (window : 0 < job.window) :
    grow job least fuel a b ≠ none := by
  induction fuel generalizing a b with
  | zero => simp [grow]
  | succ fuel ih =>
    obtain ⟨goal, capacity, whole⟩ := h.survives
    rw [grow, if_neg goal, if_neg (by omega)]
    split
    · exact whole ‹_›
    split
    · exact branch_finds h window fun _ _ => ih
    · exact branch_finds h.symm window fun _ _ => ih

theorem skeletons_finds (window : 0 < job.window)
    (target : Target job (rank job.window anchor) skeleton) (eligible : Eligible job skeleton anchor)
    (faces : forward 0 job.window anchor ≤ forward 0 job.window anchor.reverse) :
    skeletons job anchor ≠ none := by
  obtain ⟨x, y, rfl, length, _, _⟩ := eligible
  have cards := (cards_append.1 (cards_append.1 target.cards).1).2
  have thin : Thin job.n anchor := fun p c d q e => target.thin (x ++ p) c d (q ++ y) (by simp [e])
  have : x.sum + anchor.sum + y.sum ≤ job.n * job.length := by
    obtain ⟨s, unlisted, sum, _⟩ := target.thins
    simpa only [← sum, unlisted.length, List.sum_append] using unlisted.cards.sum_bounds.2
  have half (ahead anchor : List Nat) (cards : Cards job.n anchor) (need : job.margin ≤ ahead.sum)
      (room : ahead.sum ≤ job.n * job.length) :
      Half job { Side.of anchor with need := job.margin, room := job.n * job.length }
        ahead [] anchor [] :=
    ⟨Side.cards_of, by simpa using (Knows.of cards).limits, by simpa, need, room⟩
  simp only [skeletons]
  rw [if_pos ⟨thin_iff.2 thin, target.free.left.right, faces⟩]
  exact grow_finds ⟨x.reverse, [], anchor, [], y, length,
    half _ _ cards (by simpa) (by rw [List.sum_reverse]; omega),
    half _ _ (cards_reverse.2 cards) ‹_› (by omega), by simpa using target⟩ window

end Slap
