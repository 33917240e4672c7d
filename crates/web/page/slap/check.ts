// Checking a sequence that was pasted in.

import type { Place, View } from "../router";
import { h } from "../ui/dom";
import { type Answer, enquiry } from "../ui/enquiry";
import { lines, number, row, submit, tick } from "../ui/form";
import type { State } from "../ui/state";
import { counted, grouped } from "../ui/words";
import { pileOf, slapText } from "./pile";
import { otherRules, ruleText } from "./rules";

export function checkView(place: Place): View {
  const cards = lines("cards", "Sequence", { hint: "Put spaces, commas or new lines between the cards." });
  const n = number("n", "Highest card", { placeholder: "no limit" });
  const state: State<Answer> = enquiry<Answer>(place, {
    defaults: { cards: "3 2 3 4 1" },
    layout: [
      row(cards, tick("digits", "Each digit is a card, as in 0102010"), submit("Check")),
      otherRules((preset) => state.change(preset, "push"), "any", n),
    ],
    hidden: ({ set }) => (set ? [n] : []),
    async answer({ params }, work) {
      const pile = await work.run("Checking", "slap-check", params);
      if (!pile) return undefined;
      const slapped = pile.blocks.length > 0;
      const headline = slapped ? `Slapped at card ${grouped(pile.unslapped + 1)}` : `No slap in ${counted(pile.cards.length, "card")}`;
      return {
        headline: [h("h2", {}, headline), slapped && h("p", {}, slapText(pile))],
        rest: [h("div", { class: "table" }, pileOf(pile)), h("p", { class: "hint" }, ruleText(pile.rule))],
      };
    },
  });
  return state;
}
