// The exhaustive search for the longest sequences, and then the count of all sequences by length.

import { type Place, type View, address } from "../router";
import { commandOf } from "../solvers/requests";
import type { Count, Forecast, Params, Search, Whole } from "../solvers/results";
import { Team, onEveryCore } from "../solvers/team";
import { type Child, button, download, fill, h } from "../ui/dom";
import { signpost } from "../ui/enquiry";
import { folded, number, panel, row, stepper, submit } from "../ui/form";
import { inPages, numberTable } from "../ui/pages";
import { isNarrow, picture } from "../ui/picture";
import { State, type Turn, empty } from "../ui/state";
import { counted, duration, grouped, percent } from "../ui/words";
import { Work } from "../ui/work";
import { slapCard } from "./pile";
import { otherRules, ruleOf, ruleText } from "./rules";

/** Work that nobody pressed a button for starts by itself only if it takes fewer seconds than this. */
const UNASKED = 20;
/** Beyond this many seconds, even Search gives the forecast first, with the command for a larger machine. */
const LONG = 30 * 60;

function standing({ proved, unproved, done }: Search | Count, proof: string): Child {
  if (proved) return h("p", {}, h("strong", { class: "good" }, "Proved. "), proof);
  const cause = unproved === "max-length" ? "The search ended on reaching this length." : `It was stopped with ${percent(done)} done.`;
  return h("p", {}, h("strong", { class: "bad" }, "Not proved. "), cause);
}

function searchHeadline(found: Search): Child {
  const reached = `${counted(found.count, "sequence")} ${found.count === 1 ? "is" : "are"} that long, and none is longer.`;
  return [
    h("h2", {}, `The longest is ${found.proved ? "" : "at least "}${counted(found.longest, "card")}`),
    standing(found, reached),
  ];
}

function sequences(found: Search, rule: Params): Child {
  const draw = (cards: Whole[]): Element => {
    const href = address(found.playable ? "slap/play" : "slap/check", { ...rule, cards: cards.join(" ") });
    return h("li", {}, h("a", { href, class: "row-of-cards" }, h("span", { class: "unseen" }, "Lay out"), cards.map(slapCard)));
  };
  const list = h("ol", { class: "sequences" });
  const more = inPages(list, found.sequences, 6, draw);
  const all = (): string => found.sequences.map((cards) => `${cards.join(" ")}\n`).join("");
  const trimmed = found.sequences.length < found.count && ` The first ${grouped(found.sequences.length)} are listed.`;
  return [
    h("p", { class: "hint" }, ruleText(found.rule), trimmed),
    found.sequences.length > 0 && [
      h("div", { class: "table" }, list),
      h("div", { class: "actions" }, download("Save the list", "longest.txt", "text/plain", all), more),
    ],
  ];
}

function counts(found: Count): Child {
  const rows = found.counts.map((count, place) => [place + 1, grouped(count)]);
  const total = `${counted(found.total, "sequence")} ${found.cut_off ? `of up to ${found.counts.length} cards` : "in all"}`;
  return [
    standing(found, `There ${Number(found.total) === 1 ? "is" : "are"} ${total} with no slap.`),
    picture(found.picture, `A plot of the sequences with no slap, by length: ${total}.`, "counts.svg"),
    folded(found.proved ? "The counts as a table" : "The counts so far", numberTable(["Length", "Sequences"], rows)),
  ];
}

/** Waits for a button, unless the work is expected to end within `patience` seconds. */
function consent(where: HTMLElement, label: string, forecast: Forecast, patience: number, command: string): Promise<void> {
  const seconds = onEveryCore(forecast.seconds);
  if (!forecast.at_least && seconds <= patience) return Promise.resolve();
  const time = forecast.at_least ? `It takes at least ${duration(seconds)} here, and may never end.` : `It takes about ${duration(seconds)} here.`;
  const elsewhere = (forecast.at_least || seconds > LONG) && ["The command line is faster, and can save its work:", h("code", { class: "command" }, command)];
  return new Promise((resolve) => {
    const start = button({ class: "primary" }, elsewhere ? `${label} anyway` : label, () => {
      fill(where);
      resolve();
    });
    fill(where, h("p", {}, `${time} You can stop it at any time. `, elsewhere), h("div", { class: "actions" }, start));
  });
}

export function searchView(place: Place): View {
  const works = [new Work(), new Work(), new Work(), new Work()] as const;
  const [sizingSearch, searching, sizingCount, counting] = works;
  const problem = h("div", { class: "problem", role: "alert" });
  const headline = h("div", { class: "headline", role: "status" });
  const [listed, plotted] = [h("div", { class: "answer" }), h("div", { class: "answer" })];
  const byLength = h("section", { class: "result" }, h("h2", {}, "Sequences of each length"), sizingCount.element, counting.element, plotted);

  async function search({ params, asked, current }: Turn): Promise<void> {
    const forecast = await current(sizingSearch.run("Sizing up the search", "slap-forecast-search", params));
    if (!forecast) return;
    await current(consent(headline, "Start the search", forecast, asked ? LONG : UNASKED, commandOf("slap-search", params)));
    const found = await current(searching.run("Searching", "slap-search", params, {}, new Team(forecast.seconds)));
    if (!found) return;
    fill(headline, searchHeadline(found));
    fill(listed, sequences(found, ruleOf(params)));
    if (asked) headline.scrollIntoView({ block: "nearest" });
    if (!found.proved) return;

    byLength.hidden = false;
    const size = await current(sizingCount.run("Sizing up the count", "slap-forecast-count", params));
    if (!size) return;
    await current(consent(plotted, "Count them all", size, UNASKED, commandOf("slap-count", params)));
    const all = await current(counting.run("Counting", "slap-count", params, { more: { narrow: isNarrow() } }, new Team(size.seconds)));
    fill(plotted, all && counts(all));
  }

  function clear(why?: Child): void {
    searching.cancel();
    sizingCount.cancel();
    counting.cancel();
    empty(headline, listed, plotted);
    fill(problem, why);
    byLength.hidden = true;
  }

  const n = stepper("n", "Highest card");
  const other = otherRules((preset) => state.change(preset, "push"), "1 to N", number("max", "Stop at length", { placeholder: "no limit" }));
  const question = panel(h("form", {}, row(n, submit("Search")), other, problem), sizingSearch.element, searching.element);
  const state: State<true> = new State(place, {
    element: h("div", { class: "stack" }, question, h("section", { class: "result" }, headline, listed, signpost(headline)), byLength),
    defaults: { n: "6" },
    works: [...works],
    hidden: ({ set }) => (set ? [n] : []),
    outdated: clear,
    blank: clear,
    draw(turn) {
      turn.later(search(turn));
      return Promise.resolve(true);
    },
  });
  return state;
}
