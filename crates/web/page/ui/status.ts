import { type Child, fill, h } from "./dom";

type Tone = "plain" | "good" | "bad";

/** A line that says what has just happened, which screen readers announce. */
export class Status {
  readonly element = h("div", { class: "status", role: "status" });

  say(tone: Tone, ...words: Child[]): void {
    this.element.dataset.tone = tone;
    fill(this.element, words.length > 0 && h("div", {}, words));
  }

  /** Says why the table is bare, or points to the field that does. */
  complain(why: Child, otherwise: string): void {
    this.say("bad", why ?? `That cannot be played. Mend the marked field, or ${otherwise}.`);
  }
}
