// Cards that look like cards. Suits are for show: no puzzle here gives them a part.

import type { Whole } from "../solvers/results";
import { h, svg } from "./dom";

const SUITS = ["spade", "heart", "club", "diamond"];
const LETTERS: Record<string, string> = { 1: "A", 11: "J", 12: "Q", 13: "K" };

type Spot = [x: number, y: number];
const sides = (...rows: number[]): Spot[] => rows.flatMap((y): Spot[] => [[36, y], [64, y]]);
const middle = (...rows: number[]): Spot[] => rows.map((y) => [50, y]);
/** Where the pips of a 2 to a 10 lie, on a card of 100 by 140. */
const PIPS: Record<string, Spot[]> = {
  2: middle(42, 98),
  3: middle(42, 70, 98),
  4: sides(42, 98),
  5: [...sides(42, 98), ...middle(70)],
  6: sides(42, 70, 98),
  7: [...sides(42, 70, 98), ...middle(56)],
  8: [...sides(42, 70, 98), ...middle(56, 84)],
  9: [...sides(40, 60, 80, 100), ...middle(70)],
  10: [...sides(40, 60, 80, 100), ...middle(50, 90)],
};

function pip(suit: number, [x, y]: Spot, size: number): SVGElement {
  const transform = y > 70 ? `rotate(180 ${x} ${y})` : undefined;
  const href = `#${SUITS[suit % 4] ?? ""}`;
  return svg("use", { href, x: x - size / 2, y: y - size / 2, width: size, height: size, transform });
}

const colour = (suit: number): string => (suit % 2 ? "red" : "black");

/** A full playing card with its pips. A value with no pips is written large. */
export function playingCard(value: string, suit: number): Element {
  const index = LETTERS[value] ?? (value.length <= 2 ? value : "");
  const corner = (transform?: string): SVGElement => {
    const written = svg("text", { x: 16, y: 26, "font-size": index.length > 1 ? 19 : 24 }, index);
    return svg("g", { transform }, written, pip(suit, [16, index ? 38 : 16], 12));
  };
  const size = Math.min(46, 130 / value.length);
  const face = PIPS[value]?.map((spot) => pip(suit, spot, 18)) ?? [
    svg("text", { x: 50, y: 70 + size * 0.35, "font-size": size }, value),
  ];
  const attributes = { viewBox: "0 0 100 140", class: `playing ${colour(suit)}`, "aria-hidden": true };
  return svg("svg", attributes, corner(), corner("rotate(180 50 70)"), face);
}

/** A small card for long rows, with its value written large. `rank` is the letter in its corner. */
export function smallCard(value: Whole, suit: number, rank?: Whole): HTMLElement {
  const mark = svg("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, pip(suit, [10, 10], 20));
  const letter = rank !== undefined && h("small", { "aria-hidden": true, "data-letter": LETTERS[rank] });
  return h("span", { class: `small-card ${colour(suit)}` }, mark, letter, String(value).replace("-", "−"));
}

/** Each card with a suit: the first of a value is a spade, the next a heart, and so on. */
export function withSuits<T extends Whole>(cards: T[]): [card: T, suit: number][] {
  const seen = new Map<T, number>();
  return cards.map((card) => {
    const suit = seen.get(card) ?? 0;
    seen.set(card, suit + 1);
    return [card, suit];
  });
}
