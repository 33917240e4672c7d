// The clock that a hand may be played against.

import { fill, h } from "../ui/dom";

export class Clock {
  private readonly left = h("dd", { role: "timer" });
  readonly element = h("div", { hidden: "" }, h("dt", {}, "Time"), this.left);
  private ticker: number | undefined;
  /** The hand that is being timed, and the moment at which its time is up. */
  private timed: { hand: string; end: number } | undefined;

  /** Starts the clock, unless it was started for this hand. With no `ring` it stands still. */
  run(hand: string, seconds: number, ring?: () => void): void {
    this.hide();
    if (this.timed?.hand !== hand) this.timed = { hand, end: performance.now() + 1000 * seconds };
    const { end } = this.timed;
    const tick = (): void => {
      const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
      fill(this.left, left);
      if (left > 0 && ring) this.ticker = setTimeout(tick, 200);
      else ring?.();
    };
    this.element.hidden = seconds === 0;
    if (seconds > 0) tick();
  }

  hide(): void {
    clearTimeout(this.ticker);
    this.element.hidden = true;
  }
}
