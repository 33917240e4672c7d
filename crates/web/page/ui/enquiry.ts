// The shape of a view that asks one question with a form and shows the answer below it.

import type { Place } from "../router";
import { type Child, button, fill, h } from "./dom";
import { panel } from "./form";
import { type Plan, State, type Turn, empty } from "./state";
import { Work } from "./work";

export interface Answer {
  /** What screen readers announce. */
  headline: Child;
  rest?: Child;
}

interface Enquiry<A> extends Pick<Plan<A>, "defaults" | "follows" | "hidden"> {
  layout: Child;
  /** It gives nothing if the work was stopped. */
  answer: (turn: Turn, work: Work) => Promise<A | undefined>;
}

/** A button at the foot of the screen, for as long as `headline` has something to say from below it. */
export function signpost(headline: HTMLElement): HTMLElement {
  const sign = button({ class: "signpost primary", hidden: "" }, "↓ See the result", () => headline.scrollIntoView());
  const watch = new IntersectionObserver(
    (entries) => (sign.hidden = entries.at(-1)?.isIntersecting ?? true),
    { rootMargin: "100000px 0px -48px" },
  );
  watch.observe(headline);
  return sign;
}

export function enquiry<A extends Answer>(place: Place, { layout, answer, ...plan }: Enquiry<A>): State<A> {
  const work = new Work();
  const problem = h("div", { class: "problem", role: "alert" });
  const headline = h("div", { class: "headline", role: "status" });
  const rest = h("div", { class: "answer" });
  const result = h("section", { class: "result" }, headline, rest, signpost(headline));
  return new State(place, {
    ...plan,
    element: h("div", { class: "stack" }, panel(h("form", {}, layout, problem), work.element), result),
    works: [work],
    outdated: () => empty(headline, rest, problem),
    blank(why) {
      empty(headline, rest);
      fill(problem, why);
    },
    async draw(turn) {
      const answered = await turn.current(answer(turn, work));
      fill(headline, answered?.headline);
      fill(rest, answered?.rest);
      if (turn.asked) headline.scrollIntoView({ block: "nearest" });
      return answered;
    },
  });
}
