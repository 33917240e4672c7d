// The Kruskal count: the same count as a card trick. It is tried first, and its secret is told on request.

import type { Place, View } from "../router";
import { ask } from "../solvers/engine";
import type { Counting, Performance, Results } from "../solvers/results";
import { smallCard } from "../ui/cards";
import { type Child, button, fill, h } from "../ui/dom";
import { number, panel, row, stepper } from "../ui/form";
import { freshSeed } from "../ui/seed";
import { State, type Turn, empty, without } from "../ui/state";
import { Status } from "../ui/status";
import { counted, percent } from "../ui/words";
import { Work } from "../ui/work";
import { Spread } from "./spread";

/** One performance: the magician has named a card, and the player has shown their number. */
const TRIED = ["guessed", "secret"];

function secretOf({ probability, interval, trials }: Results["deck-kruskal"]): Child {
  return [
    h("h2", {}, `It works about ${percent(probability)} of the time`),
    h("p", {}, "The magician counts too, from the first card. Two counts that ever land on the same card stay together from then on, and in 52 cards they usually do."),
    h("p", { class: "hint" }, `An estimate from ${counted(trials, "shuffle")}, with a 95% interval of ${interval.map(percent).join(" to ")}.`),
  ];
}

export function kruskalView(place: Place): View {
  const [status, work] = [new Status(), new Work()];
  const spread = new Spread("The shuffled deck");
  spread.element.classList.add("whole-pack");
  const starts = h("div", { class: "starts", role: "group", "aria-label": "Secret numbers" });
  const chance = h("div", { class: "headline", role: "status" });
  const key = h("p", { class: "key" }, h("span", { class: "yours" }, "Your count"), h("span", { class: "theirs" }, "The magician’s"));
  const guess = button({ class: "primary" }, "Guess my card", () => state.change({ guessed: "yes" }));
  const tell = button({}, "How is it done?", () => state.change({ told: "yes" }));

  async function draw({ params, current, later }: Turn): Promise<Performance> {
    const { secret, told, guessed = secret ?? told } = params;
    const shown = await current(ask("deck-perform", params));
    const theirs = shown.paths[0]?.positions ?? [];
    const yours = shown.paths.find(({ start }) => String(start) === secret);
    spread.lay(shown.cards.map(({ rank, suit, value }) => ({ card: smallCard(value, suit, rank), name: String(value) })));
    spread.mark("magician", told ? theirs : guessed ? theirs.slice(-1) : []);
    fill(starts, guessed && shown.paths.map(({ start }) => {
      const attributes = { "aria-label": `Secret number ${start}`, "aria-pressed": start === yours?.start, "data-key": start };
      return button(attributes, start, () => state.change({ secret: String(start) }));
    }));
    guess.hidden = Boolean(guessed);
    key.hidden = !guessed;
    tell.hidden = !guessed || Boolean(told);
    fill(chance);
    if (yours) later(watch(yours, theirs));
    else if (secret) status.say("bad", `The link’s secret number, “${secret.slice(0, 20)}”, is not one of these. Choose one.`);
    else if (guessed) status.say("plain", h("strong", {}, `You ended on card ${theirs.at(-1) ?? ""}, says the magician. `), "Tap your number to check.");
    else status.say("plain", "Count in silence, by the large number on each card, and remember the last card that you land on.");
    if (told) later(current(work.run("Shuffling", "deck-kruskal", { faces: params.faces ?? "" })).then((found) => fill(chance, found && secretOf(found))));
    else work.cancel();
    return shown;
  }

  async function watch({ start, positions, works }: Counting, theirs: number[]): Promise<void> {
    status.say("plain", `Counting from card ${start}…`);
    if (!(await spread.hop(positions, false))) return;
    const [last = "", guessed = ""] = [positions.at(-1), theirs.at(-1)];
    if (works) status.say("good", h("strong", {}, "The trick works. "), `You end on card ${last}, as the magician said.`);
    else status.say("bad", h("strong", {}, "The trick fails. "), `You end on card ${last}, and the magician said card ${guessed}.`);
  }

  const again = button({}, "Shuffle", () => state.change({ ...without(...TRIED), seed: freshSeed() }, "push"));
  const actions = h("div", { class: "actions" }, guess, tell, again);
  const table = h("section", { class: "table", "aria-label": "The table" }, status.element, starts, actions, spread.element, key);
  const fields = h("form", {}, row(stepper("faces", "J, Q and K count as"), number("seed", "Shuffle number")));

  const state: State<Performance> = new State(place, {
    element: h("div", { class: "with-side" }, table, h("div", { class: "side" }, panel(chance, work.element, fields))),
    defaults: { faces: "5", seed: "1" },
    marks: [...TRIED, "told"],
    works: [work],
    follows: () => without(...TRIED),
    draw,
    blank(why) {
      spread.lay([]);
      empty(starts, chance);
      status.complain(why, "shuffle");
    },
  });
  return state;
}
