// Arranging a deck, and watching the count from each start.

import type { Place, View } from "../router";
import { ask } from "../solvers/engine";
import type { Params, Path, Stacked } from "../solvers/results";
import { button, fill, h } from "../ui/dom";
import { panel, row, text } from "../ui/form";
import { freshSeed } from "../ui/seed";
import { type Changes, State, type Turn, empty, without } from "../ui/state";
import { Status } from "../ui/status";
import { Work } from "../ui/work";
import { allStarts, verdict } from "./outcome";
import { RULES, ruleFields, ruleText } from "./rules";
import { Spread, faces, swapped } from "./spread";

/** One swap away from a winning deck. */
const OPENING = "3 4 5 6 7 8 7 6 5 8 3 2 1 2 4 1";
/** `dealt` marks a deck that the page chose, and `stack` asks for a winning one in its place. */
const MARKS = ["dealt", "start", "stack"];

async function deal(params: Params): Promise<Changes> {
  const usual = params.ranks === RULES.ranks && params.copies === RULES.copies && !params.dealt;
  const cards = usual ? OPENING : (await ask("deck-shuffle", { ...params, d: "1" }, { seed: Number(freshSeed()) })).cards.join(" ");
  return { cards, dealt: "yes" };
}

/** A deck that was typed is always kept. One that the page dealt gives way to a deck of another size. */
function follows(name: string, { dealt }: Params): Changes {
  if (name === "cards") return without(...MARKS);
  return without("start", "stack", ...(dealt && ["ranks", "copies"].includes(name) ? ["cards"] : []));
}

export function arrangeView(place: Place): View {
  const [status, work] = [new Status(), new Work()];
  const lay = (deck: number[] | undefined, how: keyof Place, dealt?: Changes): void =>
    state.change({ ...without("start", "stack"), cards: deck?.join(" "), ...dealt }, how);
  const spread = new Spread("The deck", (first, second) => state.act(({ deck }) => lay(swapped(deck, first, second), "replace")));
  const starts = h("div", { class: "starts", role: "group", "aria-label": "Choose a start" });
  const described = h("p", { class: "hint" });
  const drawn = h("div", { class: "answer" });

  async function draw({ params, current, later }: Turn): Promise<Stacked> {
    work.cancel();
    const stacked = await current(ask("deck-check", params));
    const watched = stacked.paths.find(({ start }) => String(start) === params.start);
    spread.lay(faces(stacked.deck));
    fill(starts, stacked.paths.map((path) => startButton(path, path === watched)));
    fill(described, ruleText(stacked.rule));
    fill(drawn, allStarts(stacked));
    table.classList.toggle("won", stacked.wins);
    if (watched) later(current(watch(watched)));
    else if (params.start) status.say("bad", `The link’s start, “${params.start.slice(0, 20)}”, is not one of this deck’s. Choose one.`);
    else if (stacked.wins) status.say("good", h("strong", {}, verdict(stacked)));
    else status.say("plain", verdict(stacked), " Tap two cards to swap them.");
    if (params.stack) later(current(work.run("Stacking", "deck-complete", params)).then((completion) => {
      if (completion?.stacked) lay(completion.stacked.deck, "push", { dealt: "yes" });
      else if (completion) status.say("bad", "No arrangement of this deck wins. That is proved.");
    }));
    return stacked;
  }

  function startButton({ start, wins }: Path, isWatched: boolean): HTMLElement {
    const outcome = wins ? "wins" : "loses";
    const attributes = { class: outcome, "aria-label": `Start ${start}, ${outcome}`, "aria-pressed": isWatched, "data-key": start };
    return button(attributes, [start, h("small", {}, wins ? "✓" : "✗")], () => state.change({ start: String(start), stack: undefined }));
  }

  async function watch({ start, positions, wins }: Path): Promise<void> {
    status.say("plain", `Counting from card ${start}…`);
    if (!(await spread.hop(positions, !wins))) return;
    const route = `It lands on ${positions.length > 1 ? "positions" : "position"} ${positions.join(", ")}`;
    if (wins) status.say("good", h("strong", {}, `Start ${start} wins. `), `${route}.`);
    else status.say("bad", h("strong", {}, `Start ${start} loses. `), `${route}, and then runs off the end.`);
  }

  const actions = h(
    "div",
    { class: "actions" },
    button({}, "Shuffle", () => lay(undefined, "push", { dealt: "yes" })),
    button({}, "Stack it for me", () => state.change({ stack: "yes", start: undefined })),
  );
  const prompt = h("h2", { class: "prompt" }, "Choose a start, and watch the count");
  const table = h("section", { class: "table", "aria-label": "The table" }, spread.element, prompt, starts, status.element, actions, work.element);
  const fields = panel(described, h("form", {}, row(text("cards", "The deck, from the top")), ruleFields()));

  const state: State<Stacked> = new State(place, {
    element: h("div", { class: "stack" }, table, fields, h("section", { class: "result" }, drawn)),
    defaults: RULES,
    marks: MARKS,
    works: [work],
    follows,
    dealer: ["cards", deal],
    draw,
    blank(why) {
      spread.lay([]);
      empty(starts, described, drawn);
      table.classList.remove("won");
      status.complain(why, "shuffle");
    },
  });
  return state;
}
