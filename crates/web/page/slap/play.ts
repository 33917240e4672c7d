// Laying cards one at a time, against the best that is possible.

import { recordedLength } from "../found/records";
import { type Place, type View, address } from "../router";
import { ask } from "../solvers/engine";
import type { Params, Pile, Whole } from "../solvers/results";
import { button, classes, enable, fill, h, onKeys } from "../ui/dom";
import { panel, row, stepper, text, tick } from "../ui/form";
import { State, type Turn, empty } from "../ui/state";
import { Status } from "../ui/status";
import { counted } from "../ui/words";
import { Work } from "../ui/work";
import { pileOf, slapCard, slapText } from "./pile";
import { otherRules, ruleOf, ruleText } from "./rules";

/** Under the plain rule, the best length is searched for up to this N, and then taken from the records. */
const SEARCHED = 8;

interface Best {
  longest: number;
  proved: boolean;
  recorded?: boolean;
}

export function playView(place: Place): View {
  const [status, work] = [new Status(), new Work()];
  const [yours, possible] = [h("dd"), h("dd")];
  const best = h("div", {}, h("dt", {}, "Best possible"), possible);
  const meter = h("progress", { max: 1, value: 0, "aria-label": "Your length, of the best possible" });
  const laid = h("div", { class: "laid" });
  const keys = h("div", { class: "keys", role: "group", "aria-label": "Cards to lay" });
  const described = h("p", { class: "hint" });
  const longest = h("a", {}, "See the longest sequences");

  const lay = (cards: Whole[]): void => state.change({ cards: cards.join(" ") });
  const takeBack = (): void => state.act(({ cards }) => lay(cards.slice(0, -1)));
  const add = (key: string): void =>
    state.act(({ blocks, cards, next }) => {
      if (blocks.length === 0 && next.some(({ card }) => String(card) === key)) lay([...cards, key]);
    });
  const undo = button({}, "Undo", takeBack);

  async function draw({ params, current }: Turn): Promise<Pile> {
    const pile = await current(ask("slap-pile", params));
    const slapped = pile.blocks.length > 0;
    fill(yours, pile.unslapped);
    fill(laid, pile.cards.length > 0 ? pileOf(pile) : h("p", { class: "empty" }, "Your pile goes here."));
    fill(keys, pile.next.map(({ card, barred }) => {
      const crossed = barred && !slapped && !params["hide-barred"];
      const attributes = { class: classes({ barred: crossed }), "aria-label": `Lay ${card}${crossed ? ", barred" : ""}`, "aria-disabled": slapped, "data-key": card };
      return button(attributes, slapCard(card), () => add(String(card)));
    }));
    fill(described, ruleText(pile.rule));
    longest.href = address("slap/search", ruleOf(params));
    enable(undo, pile.cards.length > 0);
    best.hidden = meter.hidden = params["hide-best"] === "yes";

    const recorded = pile.plain !== null && pile.plain > SEARCHED ? recordedLength(pile.plain) : undefined;
    compare(pile, params, recorded && { ...recorded, recorded: true });
    if (recorded) work.cancel();
    else current(work.run("Searching", "slap-best", params)).then((found) => compare(pile, params, found), () => fill(possible, "unknown"));
    return pile;
  }

  function compare(pile: Pile, params: Params, found: Best | undefined): void {
    const { unslapped, next } = pile;
    const slapped = pile.blocks.length > 0;
    const most = Math.max(found?.longest ?? 0, unslapped);
    const recorded = found?.recorded && h("small", {}, " (recorded)");
    fill(possible, found ? [!found.proved && h("small", {}, "at least "), most, recorded] : h("small", {}, "searching…"));
    meter.value = found && most > 0 ? unslapped / most : 0;

    const won = !slapped && found?.proved === true && unslapped === most;
    const barred = next.filter((it) => it.barred).map((it) => it.card);
    table.classList.toggle("won", won);
    if (slapped) status.say("bad", h("strong", {}, "Slap!"), slapText(pile));
    else if (won) status.say("good", h("strong", {}, `${counted(most, "card")}: nobody can do better!`));
    else if (params["hide-barred"]) status.say("plain", `${counted(unslapped, "card")} laid. Tap a card to lay it.`);
    else if (barred.length === next.length) status.say("plain", `Every card is barred after ${unslapped}. Undo, and try another way.`);
    else if (barred.length > 0) status.say("plain", `${counted(unslapped, "card")} laid. Barred now: ${barred.join(", ")}.`);
    else status.say("plain", "Tap a card to lay it. A card that would be slapped is barred, and crossed out.");
  }

  const score = h("dl", { class: "figures" }, h("div", {}, h("dt", {}, "Your length"), yours), best);
  const actions = h("div", { class: "actions" }, undo, button({}, "Start again", () => state.change({ cards: undefined }, "push")));
  const table = h("section", { class: "table", "aria-label": "The table" }, score, meter, laid, keys, status.element, actions);
  onKeys(table, (key) => {
    if (key === "Backspace") takeBack();
    else if (/^\d$/.test(key)) add(key);
    return /^(\d|Backspace)$/.test(key);
  });
  const n = stepper("n", "Highest card");
  const hiding = row(tick("hide-best", "Hide the best length"), tick("hide-barred", "Hide the barred cards"));
  const rules = h("form", {}, row(n), described, hiding, otherRules((preset) => state.change({ ...preset, cards: undefined }, "push"), "1 to N"));
  const side = h("div", { class: "side" }, panel(rules), panel(h("form", {}, row(text("cards", "Your pile"))), h("p", {}, longest)));

  const state: State<Pile> = new State(place, {
    element: h("div", { class: "with-side" }, table, side),
    defaults: { n: "4" },
    works: [work],
    hidden: ({ set }) => (set ? [n] : []),
    draw,
    blank(why) {
      empty(yours, possible, laid, keys, described);
      meter.value = 0;
      longest.removeAttribute("href");
      enable(undo, false);
      table.classList.remove("won");
      status.complain(why, "start again");
    },
  });
  return state;
}
