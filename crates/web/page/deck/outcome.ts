// How a deck fares from every start, in words and in a picture.

import type { Stacked } from "../solvers/results";
import { type Child, h } from "../ui/dom";
import { picture } from "../ui/picture";

export function verdict({ paths }: Stacked): string {
  const losing = paths.filter((path) => !path.wins).map((path) => String(path.start));
  if (losing.length === 0) return "The deck wins from every start.";
  if (losing.length === paths.length) return "The deck loses from every start.";
  return `The deck loses if the count starts on card ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(losing)}.`;
}

export function allStarts(stacked: Stacked): Child {
  return [h("h2", {}, "All the starts at once"), picture(stacked.picture, `The count from every start. ${verdict(stacked)}`, "deck.svg")];
}
