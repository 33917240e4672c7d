// What the project has found, from its records.

import deck from "../../../../fixtures/deck/answers.json";
import upstarts from "../../../../fixtures/deck/upstarts.json";
import make24 from "../../../../fixtures/make24/known.json";
import { type Puzzle, type View, address } from "../router";
import { slapCard } from "../slap/pile";
import { type Child, h } from "../ui/dom";
import { panel } from "../ui/form";
import { numberTable } from "../ui/pages";
import { counted, grouped, percent } from "../ui/words";
import { OPEN, PROVED } from "./records";

const link = (href: string, words: string): HTMLElement => h("a", { href }, words);
const manual = (page: string, words: string): HTMLElement => link(`manual/docs/${page}.html`, words);
const paragraph = (...words: Child[]): HTMLElement => h("p", {}, words);
const credit = (...words: Child[]): HTMLElement => h("p", { class: "hint" }, words);

/** The ways of choosing four of this many cards. */
const dealsOf = (cards: number): number => (cards * (cards - 1) * (cards - 2) * (cards - 3)) / 24;

function longestSequences(): Child {
  const sequences = PROVED.map(({ n, count, cards }) => {
    const href = address("slap/play", { n: String(n), cards: cards.join(" ") });
    const laid = h("a", { href, class: "row-of-cards" }, h("span", { class: "unseen" }, "Lay out"), cards.map(slapCard));
    return h("li", {}, paragraph(h("strong", {}, `H(${n}) = ${cards.length}`), `, reached by ${counted(count, "sequence")}`), laid);
  });
  return [h("h2", {}, "A longest sequence for each N"), h("div", { class: "table" }, h("ol", { class: "sequences" }, sequences))];
}

function slapResults(): Child {
  const heads = PROVED.map(({ n }) => h("th", { scope: "col" }, n));
  const lengths = PROVED.map(({ cards }) => h("td", {}, cards.length));
  const table = h("table", { class: "numbers" }, h("tr", {}, h("th", {}, "N"), heads), h("tr", {}, h("th", { scope: "row" }, "H(N)"), lengths));
  return [
    h("h2", {}, "The longest sequences with no slap"),
    paragraph("Lay cards from 1 to N so that no two runs of cards, side by side, add up to the same total. H(N) is the most cards that you can lay. Each value is proved, and a sequence that reaches it is at the foot of this page."),
    h("div", { class: "frame", tabindex: 0, role: "group", "aria-label": "H(N)" }, table),
    paragraph("Beyond these, nobody knows H(N). ", OPEN.slice(0, 3).map(({ n, cards }) => `H(${n}) is at least ${cards.length}. `)),
    credit("The puzzle is from Fiddler on the Proof (February 2024). Rohan Lewis found H(1) to H(7), and earlier public searches found H(8) and H(9). We know of no earlier proof of H(10) or H(11). ", manual("results", "How each was checked")),
  ];
}

function deckResults(): Child {
  const [usual] = deck.counts;
  const rows = upstarts.least_d.map((it) => [`${it.ranks * it.copies}: ${it.copies} each of 1 to ${it.ranks}`, it["final-ace"], it["any-ace"]]);
  return [
    h("h2", {}, "Stacking the deck: the upstarts"),
    paragraph("The upstarts are the puzzle’s harder questions. Your opponent puts all the cards from some rank d up in order, and you slip the lower cards in anywhere. Each card says how many cards to count on, and every start must end on an ace. How low can d be if you are always to win? Each answer is proved."),
    numberTable(["Cards in the deck", "Least d, ending on the last card", "Least d, ending on any ace"], rows),
    usual?.total && paragraph(`With no opponent, ${grouped(usual.winning)} of the ${grouped(usual.total)} orders of the 16 cards end on the last card, an ace, from every start.`),
    credit("The puzzle and its upstarts are Dennis Shasha’s, from Communications of the ACM. ", manual("deck-upstarts", "The whole table, and its proof")),
  ];
}

function oddsResults(): Child {
  const decks: Record<string, [name: string, size: number]> = { pips: ["With the 40 cards from 1 to 10", 40], tens: ["With J, Q and K in the deck too, worth 10", 52] };
  const odds = make24.odds.map(({ deck: name, targets: [target], deals }) => {
    const [words, size = 0] = decks[name] ?? [];
    return target === 24 && deals && words && paragraph(`${words}, `, h("strong", {}, `${grouped(deals)} of ${grouped(dealsOf(size))}`), ` deals can, which is ${percent(deals / dealsOf(size))}.`);
  });
  return [
    h("h2", {}, "The odds of making 24"),
    paragraph("Deal four cards. Can they be joined with + − × ÷ to make 24, using each once?"),
    odds,
    credit("The question is from the blog post “Making 24” (January 2017). ", link("#24/odds", "Work out the odds of any target")),
  ];
}

function resultsView(): View {
  const element = h("div", { class: "stack found" }, [slapResults(), oddsResults(), deckResults(), longestSequences()].map((part) => panel(part)));
  return { element, names: [], show: () => undefined };
}

export const found: Puzzle = {
  path: "results",
  tab: "Results",
  title: "What we found",
  credit: "",
  views: [
    {
      path: "all",
      tab: "Results",
      rule: "These are recorded results, which come with the page. They took hours to prove, and are not worked out again here.",
      build: resultsView,
    },
  ],
};
