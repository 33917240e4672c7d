// Every distinct solution of a hand, or the nearest value.

import { type Place, type View, address } from "../router";
import type { Params, Solved } from "../solvers/results";
import { smallCard } from "../ui/cards";
import { type Child, download, h } from "../ui/dom";
import { type Answer, enquiry } from "../ui/enquiry";
import { row, submit, text } from "../ui/form";
import { inPages } from "../ui/pages";
import { counted } from "../ui/words";
import { gameField, operationsField, targetField } from "./fields";
import { exact, stepText, typeset } from "./notation";

function answer(solved: Solved, params: Params): Answer {
  const { cards, target, solutions, closest, closest_expression: nearest, steps } = solved;
  const hand = h("div", { class: "row-of-cards" }, cards.map((card, place) => smallCard(card, place)));
  const working = (place: number): Child => steps[place] && h("ol", { class: "working-out" }, steps[place].map((step) => h("li", {}, stepText(step))));
  if (!solved.solvable) {
    const near = closest && nearest && ["The nearest is ", h("span", { class: "sum" }, typeset(nearest), " = ", exact(closest))];
    return {
      headline: [hand, h("h2", {}, "These cards cannot make ", exact(target))],
      rest: [h("p", {}, "Every way has been tried, with no rounding."), near && [h("p", {}, near), working(0)]],
    };
  }
  const list = h("ol", { class: "solutions" });
  const more = inPages(list, [...solutions.entries()], 60, ([place, it]) => h("li", { class: "sum" }, typeset(it), " = ", exact(target), working(place)));
  const all = (): string => solutions.map((it) => `${it} = ${target}\n`).join("");
  const play = solved.playable && h("a", { href: address("24/play", params) }, "Play this hand");
  return {
    headline: [hand, h("h2", {}, counted(solutions.length, "distinct solution"), " for ", exact(target))],
    rest: [
      list,
      more,
      h("p", { class: "hint" }, "The simplest comes first. Solutions that only reorder the steps, or move a ×1 or a +0, count as one."),
      h("div", { class: "actions" }, download("Save the list", "solutions.txt", "text/plain", all), play),
    ],
  };
}

export function solveView(place: Place): View {
  return enquiry(place, {
    defaults: { game: "classic", cards: "2 4 8 10" },
    layout: row(text("cards", "Cards"), targetField(), gameField(), operationsField(), submit("Solve")),
    async answer({ params }, work) {
      const solved = await work.run("Solving", "make24-solve", params);
      return solved && answer(solved, params);
    },
  });
}
