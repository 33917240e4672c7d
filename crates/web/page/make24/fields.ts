// The fields that the views of the 24 game share.

import type { Params } from "../solvers/results";
import { type Field, choice, number } from "../ui/form";

export const gameField = (): Field =>
  choice("game", "Game", ["classic", "24 game"], ["whole", "No fractions or negatives"], ["countdown", "Countdown"]);

export const targetField = (): Field => number("target", "Target", { signed: true, placeholder: "24" });

export const levelField = (): Field =>
  choice("level", "Level", ["easy", "Easy"], ["medium", "Medium"], ["hard", "Hard"], ["any", "Mixed"]);

export const operationsField = (): Field =>
  choice("operations", "Operations", ["", "+ − × ÷"], ["+-*", "+ − ×"], ["+-", "+ −"], ["+*", "+ ×"], ["+*/", "+ × ÷"], ["*/", "× ÷"], ["+", "+"], ["*", "×"]);

/** The fields that say what a hand is dealt from, and those of them that play no part in an address. */
export function deckFields(): { fields: Field[]; hidden: (params: Params) => Field[] } {
  const deck = choice("deck", "Deck", ["pips", "1 to 10"], ["standard", "1 to 13 (J Q K)"], ["tens", "J Q K worth 10"], ["range", "Another range"]);
  const ends = [number("low", "Lowest card"), number("high", "Highest card")];
  const fields = [deck, ...ends, number("size", "Cards in a hand", { placeholder: "4" })];
  // Countdown has its own tiles.
  return { fields, hidden: ({ game, deck }) => (game === "countdown" ? fields : deck === "range" ? [] : ends) };
}

/** What those fields open with. */
export const DECK = { deck: "pips", low: "1", high: "9" };
