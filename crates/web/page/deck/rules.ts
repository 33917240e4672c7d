// The fields that say what is in the deck and how it is won.

import type { DeckRule } from "../solvers/results";
import { choice, folded, number, row } from "../ui/form";
import { counted } from "../ui/words";

export const RULES = { ranks: "8", copies: "2", goal: "final-ace" };

export function ruleFields(): HTMLElement {
  const goal = choice("goal", "Win on", ["final-ace", "The last card, an ace"], ["any-ace", "Any ace"]);
  const starts = number("starts", "Starts", { placeholder: "one a rank" });
  return folded("Change the deck or the rule", row(number("ranks", "Ranks"), number("copies", "Copies of each"), starts, goal));
}

/** The rules in a pupil's words. */
export function ruleText({ ranks, copies, starts, goal }: DeckRule): string {
  const first = starts === 1 ? "the first card" : `any of the first ${counted(starts, "card")}`;
  const end = goal === "any-ace" ? "lands on any ace" : "lands on the last card, which must be an ace";
  return `The deck has ${copies} of each card from 1 (the ace) to ${ranks}. A count may start on ${first}, and wins if it ${end}.`;
}
