// A deck spread out face up. Two cards can be swapped, and a count can hop along it.

import { smallCard, withSuits } from "../ui/cards";
import { button, fill, h } from "../ui/dom";

/** The pause on each card that is counted past, and on each that is landed on. */
const COUNT_MS = 130;
const LAND_MS = 450;

interface Face {
  card: HTMLElement;
  name: string;
}

export function faces(cards: number[]): Face[] {
  return withSuits(cards).map(([card, suit]) => ({ card: smallCard(card, suit, card === 1 ? 1 : undefined), name: String(card) }));
}

export class Spread {
  readonly element: HTMLElement;
  private places: HTMLElement[] = [];
  private chosen: number | undefined;
  /** Raised to end the hop that is under way. */
  private hops = 0;

  /** With `swap`, tapping two cards calls it with their places, from 0. */
  constructor(
    label: string,
    private readonly swap?: (first: number, second: number) => void,
  ) {
    this.element = h("ol", { class: "spread", "aria-label": label });
  }

  lay(cards: Face[]): void {
    this.hops++;
    this.chosen = undefined;
    this.places = cards.map(({ card, name }, place) => {
      const attributes = { "aria-label": `${name} at position ${place + 1}`, "aria-pressed": false, "data-key": place + 1 };
      const face = this.swap ? button(attributes, card, () => this.tap(place)) : card;
      return h("li", {}, face, h("span", { class: "position", "aria-hidden": true }, place + 1));
    });
    fill(this.element, this.places);
  }

  /** Gives the cards at these positions, from 1, a class, and takes it from the others. */
  mark(name: string, positions: number[]): void {
    this.places.forEach((place, at) => place.classList.toggle(name, positions.includes(at + 1)));
  }

  /** Counts along a path, to the end of the deck if it `runsOff`. Says whether it was left to finish. */
  async hop(positions: number[], runsOff: boolean): Promise<boolean> {
    const hop = ++this.hops;
    const last = runsOff ? this.places.length : (positions.at(-1) ?? 0);
    const watched = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (let at = positions[0] ?? 1; watched && at <= last; at++) {
      const landed = positions.filter((position) => position <= at);
      this.mark("landed", landed);
      this.mark("counting", [at]);
      const before = positions.filter((position) => position < at).at(-1);
      this.places[at - 1]?.setAttribute("data-count", before ? String(at - before) : "start");
      await new Promise((resolve) => setTimeout(resolve, landed.includes(at) ? LAND_MS : COUNT_MS));
      if (hop !== this.hops) return false;
    }
    this.mark("counting", []);
    this.mark("landed", positions);
    return true;
  }

  private tap(place: number): void {
    const first = this.chosen;
    this.chosen = first === undefined ? place : undefined;
    this.places.forEach((it, at) => it.firstElementChild?.setAttribute("aria-pressed", String(at === this.chosen)));
    if (first !== undefined && first !== place) this.swap?.(first, place);
  }
}

export function swapped(cards: number[], first: number, second: number): number[] {
  return cards.map((card, place) => cards[place === first ? second : place === second ? first : place] ?? card);
}
