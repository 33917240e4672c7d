// The player orders the high cards. The solver inserts the rest to win, or proves that it cannot.

import { type Place, type View, address } from "../router";
import { ask } from "../solvers/engine";
import type { Completion, Params, Results } from "../solvers/results";
import { button, fill, h } from "../ui/dom";
import { panel, row, stepper, submit, text } from "../ui/form";
import { freshSeed } from "../ui/seed";
import { type Changes, State, type Turn, empty, without } from "../ui/state";
import { Status } from "../ui/status";
import { Work } from "../ui/work";
import { allStarts } from "./outcome";
import { RULES, ruleFields, ruleText } from "./rules";
import { Spread, faces, swapped } from "./spread";

/** `played` asks the page to insert the rest, and `find` to look for an order that beats it. */
const ASKED = ["played", "find"];

async function deal(params: Params): Promise<Changes> {
  return { order: (await ask("deck-shuffle", params, { seed: Number(freshSeed()) })).cards.join(" "), dealt: "yes" };
}

/** An order that was typed is always kept. One that the page dealt gives way to other cards. */
function follows(name: string, { dealt }: Params): Changes {
  if (name === "order") return without(...ASKED, "dealt");
  return without(...ASKED, ...(dealt && ["ranks", "copies", "d"].includes(name) ? ["order"] : []));
}

export function opponentView(place: Place): View {
  const [status, work] = [new Status(), new Work()];
  const change = (changes: Changes, how?: keyof Place): void => state.change({ ...without(...ASKED), ...changes }, how);
  const spread = new Spread("Your order", (first, second) => state.act(({ cards }) => change({ order: swapped(cards, first, second).join(" ") })));
  const reply = h("div", { class: "reply" });
  const described = h("p", { class: "hint" });
  const drawn = h("div", { class: "answer" });

  async function draw({ params, current, later }: Turn): Promise<Results["deck-order"]> {
    work.cancel();
    // The lowest rank is checked now, although only the next shuffle or search needs it.
    await current(ask("deck-shuffle", params));
    const order = await current(ask("deck-order", params));
    clear();
    spread.lay(faces(order.cards));
    fill(described, ruleText(order.rule));
    status.say("plain", "Tap two cards to swap them. Can you find an order that beats the page?");
    if (params.played) later(current(work.run("Inserting", "deck-complete", params)).then((it) => it && judge(it, params)));
    else if (params.find) later(current(work.run("Trying your orders", "deck-decide", params)).then((it) => it && offer(it.counterexample, params)));
    return order;
  }

  function judge({ stacked, inserted }: Completion, { ranks = "", copies = "", starts = "", goal = "" }: Params): void {
    table.classList.toggle("won", !stacked);
    if (!stacked) {
      status.say("good", h("strong", {}, "You win! "), "No way of inserting the other cards wins from every start. That is proved.");
      return;
    }
    status.say("plain", h("strong", {}, "The page wins. "), "With the gold cards inserted, every start ends on an ace.");
    const whole = new Spread("The winning deck");
    whole.lay(faces(stacked.deck));
    whole.mark("inserted", inserted);
    const href = address("deck/arrange", { ranks, copies, starts, goal, cards: stacked.deck.join(" ") });
    const spoken = h("p", { class: "unseen" }, `The inserted cards are at positions ${inserted.join(", ")}.`);
    fill(reply, whole.element, spoken, h("p", {}, h("a", { href }, "Watch the count on this deck")));
    fill(drawn, allStarts(stacked));
  }

  function offer(winner: number[] | null, { d = "" }: Params): void {
    if (winner) change({ order: winner.join(" "), dealt: "yes", played: "yes" }, "push");
    else status.say("plain", h("strong", {}, "There is none. "), `The page beats every order of the cards from ${d} up. That is proved.`);
  }

  function clear(): void {
    empty(reply, described, drawn);
    table.classList.remove("won");
  }

  const actions = h(
    "div",
    { class: "actions" },
    button({ class: "primary" }, "Insert the rest", () => change({ played: "yes" })),
    button({}, "Shuffle", () => change({ order: undefined }, "push")),
    button({}, "Find me a winning order", () => change({ find: "yes" })),
  );
  const prompt = h("h2", { class: "prompt" }, "You order the high cards, and the page inserts the rest");
  const table = h("section", { class: "table", "aria-label": "The table" }, prompt, spread.element, actions, work.element, status.element, reply);
  const typed = h("form", {}, row(text("order", "Or type any cards in order"), submit("Play this order", "")));
  typed.addEventListener("submit", () => change({ played: "yes" }));
  const fields = panel(described, typed, h("form", {}, row(stepper("d", "Your lowest rank")), ruleFields()));

  const state: State<Results["deck-order"]> = new State(place, {
    element: h("div", { class: "stack" }, table, fields, h("section", { class: "result" }, drawn)),
    defaults: { ...RULES, d: "3" },
    marks: [...ASKED, "dealt"],
    works: [work],
    follows,
    dealer: ["order", deal],
    draw,
    blank(why) {
      clear();
      spread.lay([]);
      status.complain(why, "shuffle");
    },
  });
  return state;
}
