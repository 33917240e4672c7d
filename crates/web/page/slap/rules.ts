// The fields that say which cards there are and what counts as a slap.

import type { Params, SlapRule } from "../solvers/results";
import { button, h } from "../ui/dom";
import { type Field, folded, number, row, text, tick } from "../ui/form";
import { type Changes, without } from "../ui/state";
import { grouped } from "../ui/words";

const NAMES = ["set", "blocks", "mod", "equal", "mean", "abelian", "least"];

/** Rules that have been studied, as questions. Their answers come from the search. */
const PRESETS: Record<string, Params> = {
  "The plain rule": {},
  "Three runs": { set: "1 2", blocks: "3" },
  "Additive squares": { set: "0 1 2 3", equal: "yes" },
  "Squares modulo 4": { set: "0 1 2 3", equal: "yes", mod: "4" },
  "Additive cubes": { set: "0 1 3 4", blocks: "3", equal: "yes", max: "200" },
  "Abelian squares": { set: "0 1 2", abelian: "yes" },
  "Fibonacci cards": { set: "1 2 3 5 8" },
};

/** The folded part of a form, with any `more` fields. `choose` is given a preset. */
export function otherRules(choose: (changes: Changes) => void, anyCards: string, ...more: Field[]): HTMLElement {
  const fields = [
    text("set", "Set of cards", { placeholder: anyCards }),
    number("blocks", "Runs in a slap", { placeholder: "2" }),
    number("mod", "Totals modulo", { placeholder: "none" }),
    number("least", "Shortest run", { placeholder: "1" }),
    ...more,
    tick("equal", "The runs must be of equal length"),
    tick("mean", "Compare the runs’ averages, not their totals"),
    tick("abelian", "The runs must hold the same cards, in any order"),
  ];
  const names = fields.map((field) => field.name);
  const presets = Object.entries(PRESETS).map(([name, preset]) =>
    button({}, name, () => choose({ ...without(...names), ...only(preset, names) })),
  );
  return folded("Other rules", h("div", { class: "actions presets" }, presets), row(...fields));
}

function only(params: Params, names: string[]): Params {
  return Object.fromEntries(Object.entries(params).filter(([name]) => names.includes(name)));
}

/** The fields of an address that make up the rule. */
export function ruleOf(params: Params): Params {
  return only(params, ["n", ...NAMES]);
}

/** A rule in a pupil's words. */
export function ruleText({ cards, blocks, equal_length: equal, mod, equal_mean: mean, abelian, min_block: least = 1 }: SlapRule): string {
  const listed = cards?.every((card, place) => card === place + 1) ? `from 1 to ${cards.length}` : cards?.map(grouped).join(", ");
  const runs = `${blocks === 2 ? "two" : blocks} ${equal && !abelian ? "equally long " : ""}runs of ${least > 1 ? `${least} or more ` : ""}cards`;
  const totals = mod ? `add up to totals that leave the same remainder when divided by ${grouped(mod)}` : "add up to the same total";
  const alike = abelian ? "hold the same cards, in any order" : mean ? "have the same average" : totals;
  return `Lay ${listed ? `cards ${listed}` : "any whole numbers"}. You are slapped when ${runs}, side by side, ${alike}.`;
}
