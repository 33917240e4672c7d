// The cards and operations on the table, and the taps that choose a move from them.

import type { Round, Tile } from "../solvers/results";
import { playingCard } from "../ui/cards";
import { button, classes, fill, h } from "../ui/dom";
import { OPERATIONS, exact, typeset } from "./notation";

type Operation = (typeof OPERATIONS)[keyof typeof OPERATIONS];

export class Board {
  private readonly hand = h("div", { class: "hand", role: "group", "aria-label": "Your hand" });
  private readonly signs = h("div", { class: "signs", role: "group", "aria-label": "Operations" });
  readonly element = h("div", {}, this.hand, this.signs);
  private tiles: (Tile | null)[] = [];
  private allowed = Object.values(OPERATIONS);
  private asTiles = false;
  private over = false;
  /** The places of the chosen cards, first operand first. */
  private chosen: number[] = [];
  private operation: Operation | undefined;
  private hinted: number[] = [];

  /** `inTurn` queues a tap behind the move being made, and `move` adds one such as `1d2` to a round. */
  constructor(
    private readonly inTurn: (action: (round: Round) => void) => void,
    private readonly move: (move: string, round: Round) => void,
  ) {
    this.draw();
  }

  /** Lays out a round, or none, with nothing chosen and the cards at the `hinted` places ringed. */
  lay(round: Round | undefined, asTiles: boolean, hinted: number[]): void {
    this.tiles = round?.tiles ?? [];
    this.allowed = Object.values(OPERATIONS).filter(({ keys }) => round?.operations.includes(keys.charAt(0)) ?? true);
    this.asTiles = asTiles;
    this.over = round?.verdict !== null;
    this.chosen = [];
    this.hinted = hinted;
    this.operation = undefined;
    this.draw();
  }

  /** Takes a key as a tap on its operation, and says whether it has one. */
  press(key: string): boolean {
    const operation = this.allowed.find(({ keys }) => Array.from(keys).includes(key));
    if (operation) this.tapOperation(operation);
    return operation !== undefined;
  }

  private tapCard(place: number): void {
    this.tap(() => {
      const others = this.chosen.filter((other) => other !== place);
      this.chosen = this.chosen.includes(place) ? others : [...others.slice(-1), place];
    });
  }

  private tapOperation(operation: Operation): void {
    this.tap(() => (this.operation = operation === this.operation ? undefined : operation));
  }

  /** Two cards and an operation make a move, in whichever order they are tapped. */
  private tap(choose: () => void): void {
    this.inTurn((round) => {
      if (this.over) return;
      choose();
      this.draw();
      const [from, onto] = this.chosen;
      if (from === undefined || onto === undefined || !this.operation) return;
      this.move(`${from + 1}${this.operation.letter}${onto + 1}`, round);
    });
  }

  private draw(): void {
    this.hand.dataset.size = String(this.tiles.length);
    this.hand.classList.toggle("tiles", this.asTiles);
    fill(this.hand, this.tiles.map((tile, place) => (tile ? this.card(tile, place) : h("span", { class: "gap" }))));
    const sign = (operation: Operation): HTMLElement => {
      const { name, sign } = operation;
      const state = { "aria-pressed": operation === this.operation, "aria-disabled": this.over };
      return button({ "aria-label": name, "data-key": name, ...state }, sign, () => this.tapOperation(operation));
    };
    fill(this.signs, this.allowed.map(sign));
  }

  private card({ value, expression, dealt }: Tile, place: number): HTMLElement {
    const digits = Math.max(...value.split("/").map((part) => part.length));
    const written = h("span", { class: "value", style: `--digits: ${digits}` }, exact(value));
    const face = !dealt
      ? [written, h("span", { class: "origin" }, typeset(expression).replaceAll(" ", "\u200b"))]
      : this.asTiles ? written : playingCard(value, place);
    const attributes = {
      class: classes({ card: true, made: !dealt, hinted: this.hinted.includes(place) }),
      "aria-pressed": this.chosen.includes(place),
      "aria-disabled": this.over,
      "data-key": place + 1,
    };
    const name = h("span", { class: "unseen" }, dealt ? value : `${value}, from ${typeset(expression)}`);
    return button(attributes, [name, h("span", { class: "face", "aria-hidden": true }, face)], () => this.tapCard(place));
  }
}
