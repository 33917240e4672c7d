// A sequence as a row of cards, with the blocks of its slap marked.

import type { Block, Pile, Whole } from "../solvers/results";
import { smallCard } from "../ui/cards";
import { type Child, h } from "../ui/dom";
import { counted, grouped } from "../ui/words";

/** The most cards that are drawn. A longer sequence is shown up to its slap, or its end. */
const DRAWN = 1000;
/** The most cards whose sum is written out. */
const ADDED = 12;

/** Each value keeps one suit, so that patterns show. */
export function slapCard(card: Whole): HTMLElement {
  return smallCard(card, Math.abs(Number(card)) % 4);
}

const blockName = (place: number): string => (place < 26 ? String.fromCharCode(65 + place) : String(place + 1));

export function pileOf({ cards, blocks }: Pile): Child {
  const end = cards.length <= DRAWN ? cards.length : Math.min(cards.length, (blocks.at(-1)?.end ?? Infinity) + 10);
  const first = Math.max(0, end - DRAWN);
  const laid = cards.slice(first, end).map((card, offset) => {
    const place = first + offset;
    const within = blocks.findIndex((block) => block.start <= place && place < block.end);
    if (within < 0) return h("li", {}, slapCard(card));
    return h("li", { class: `block block-${within % 2}` }, slapCard(card), h("b", {}, h("span", { class: "unseen" }, " in run "), blockName(within)));
  });
  return [
    end - first < cards.length && h("p", {}, `Cards ${grouped(first + 1)} to ${grouped(end)} of ${grouped(cards.length)}:`),
    h("ol", { class: "pile", "aria-label": "The pile" }, laid),
  ];
}

/** Why the pile is slapped: each block with its sum. */
export function slapText({ cards, blocks, rule }: Pile): Child {
  const sum = ({ start, end, sum }: Block, place: number): Child => {
    const terms = end - start > ADDED ? counted(end - start, "card") : cards.slice(start, end).map(grouped).join(rule.abelian ? " " : " + ");
    const total = rule.equal_mean ? `(${terms}) ÷ ${end - start}` : `${terms} = ${grouped(sum)}`;
    const words = end - start > 1 && !rule.abelian ? total : terms;
    return [" ", h("span", { class: `block-sum block-${place % 2}` }, `${blockName(place)}: ${words}`)];
  };
  const remainder = rule.mod !== null && ` leave the same remainder when divided by ${grouped(rule.mod)}.`;
  return [blocks.map(sum), rule.abelian ? " hold the same cards." : rule.equal_mean ? " are equal." : remainder];
}
