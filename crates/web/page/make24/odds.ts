// The chance that a deal makes each target.

import type { Place, View } from "../router";
import type { Odds, TargetOdds, Whole } from "../solvers/results";
import { type Child, h } from "../ui/dom";
import { type Answer, enquiry } from "../ui/enquiry";
import { folded, number, row, submit } from "../ui/form";
import { numberTable } from "../ui/pages";
import { isNarrow, picture } from "../ui/picture";
import { counted, grouped, percent } from "../ui/words";
import { DECK, deckFields, gameField, operationsField } from "./fields";

function answer({ targets, chances, easiest, hardest, picture: drawing }: Odds): Answer {
  const chance = (place: number): string => percent(chances[place] ?? 0);
  const figure = (name: string, target: Whole = ""): Child => {
    const place = targets.findIndex((it) => it.target === target);
    return place >= 0 && h("div", {}, h("dt", {}, name, grouped(target)), h("dd", {}, chance(place)));
  };
  const line = ([place, it]: [number, TargetOdds]): Child[] => [
    grouped(it.target),
    grouped(it.solvable_hands),
    grouped(it.solvable_deals),
    chance(place),
  ];
  const { deals = 0, hands = 0 } = targets[0] ?? {};
  const usual = targets.find((it) => it.target === 24);
  const description = `A plot of the chance that a deal makes each target. The easiest is ${easiest[0] ?? ""}, and the hardest ${hardest[0] ?? ""}.`;
  return {
    headline: [
      h("h2", {}, "The chance that a deal makes the target"),
      h("dl", { class: "figures" }, figure("Making ", 24), figure("Easiest: ", easiest[0]), figure("Hardest: ", hardest[0])),
    ],
    rest: [
      picture(drawing, description, "odds.svg"),
      h("p", { class: "hint" }, usual && `${grouped(usual.solvable_deals)} of ${grouped(deals)} deals make 24. `, `These are exact counts over all ${counted(deals, "deal")}, which give ${counted(hands, "different hand")}.`),
      folded("The figures as a table", numberTable(["Target", "Hands", "Deals", "Chance"], [...targets.entries()].map(line))),
    ],
  };
}

export function oddsView(place: Place): View {
  const deck = deckFields();
  const ends = [number("from", "From target", { signed: true }), number("to", "To target", { signed: true })];
  return enquiry(place, {
    defaults: { game: "classic", ...DECK },
    layout: row(gameField(), ...deck.fields, operationsField(), ...ends, submit("Plot")),
    hidden: deck.hidden,
    async answer({ params }, work) {
      const [from, to] = params.game === "countdown" ? ["101", "999"] : ["0", "100"];
      ends.forEach((end, side) => end.control.setAttribute("placeholder", side ? to : from));
      const odds = await work.run("Solving every hand", "make24-odds", { from, to, ...params }, { more: { narrow: isNarrow() } });
      return odds && answer(odds);
    },
  });
}
