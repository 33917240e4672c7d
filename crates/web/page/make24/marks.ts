// A graded file on the screen: a line for each answer or, for a class, a grid of pupils and questions.

import type { Graded, GradedRow, Mark } from "../solvers/results";
import type { Part } from "../solvers/problem";
import { type Child, download, h } from "../ui/dom";
import type { Answer } from "../ui/enquiry";
import { folded } from "../ui/form";
import { inPages } from "../ui/pages";
import { counted, grouped, sentence } from "../ui/words";

/** By this Excel knows that a file is UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

type Explain = (parts: Part[]) => Child;

function signOf({ verdict }: Mark): [tone: string, sign: string, word: string] {
  if (!verdict) return ["unread", "?", "Not read."];
  return verdict.correct ? ["good", "✓", "Correct."] : ["bad", "✗", "Wrong."];
}

function reason({ verdict, error }: Mark, explain: Explain): Child {
  return error ? explain(error) : verdict && !verdict.correct && sentence(verdict.message);
}

function line({ cells, marks }: GradedRow, { columns }: Graded, explain: Explain): Element {
  const verdicts = marks.map((mark) => {
    const [tone, sign, word] = signOf(mark);
    return h("p", {}, h("strong", { class: tone }, `${sign} ${word}`), " ", reason(mark, explain));
  });
  return h("tr", {}, columns.map((column, place) => h("td", { "data-column": column }, cells[place])), h("td", { class: "verdict" }, verdicts));
}

/** Each mark unfolds to show the answer, and what is wrong with it. */
function pupil({ cells, marks, score, out_of }: GradedRow, { questions }: Graded, explain: Explain): Element {
  const cell = (mark: Mark): Element => {
    const [tone, sign, word] = signOf(mark);
    const answer = folded([sign, h("span", { class: "unseen" }, ` ${word}`)], h("p", {}, mark.answer), h("p", {}, reason(mark, explain)));
    return h("td", { class: tone, colspan: marks.length < questions.length ? questions.length : undefined }, answer);
  };
  return h("tr", {}, cells.map((text) => h("td", {}, text)), h("td", {}, h("strong", {}, `${score} of ${out_of}`)), marks.map(cell));
}

export function marksOf(graded: Graded, name: string, explain: Explain): Answer {
  const { columns, questions, rows, summary } = graded;
  const isClass = questions.length > 0;
  const body = h("tbody");
  const more = inPages(body, rows, 200, (it) => (isClass ? pupil : line)(it, graded, explain));
  const asked = questions.map(({ number, cards }) => [`Q${number}`, h("small", {}, cards.join(" "))]);
  const heads = [...columns.map((head, place) => head || `Column ${place + 1}`), isClass ? "Score" : "Verdict", ...asked];
  const table = h("table", { class: isClass ? "marks" : "graded" }, h("thead", {}, h("tr", {}, heads.map((head) => h("th", { scope: "col" }, head)))), body);
  const saved = `${name.replace(/\.[^.]*$/, "")}-graded.csv`;
  return {
    headline: [
      h("h2", {}, `${grouped(summary.correct)} of ${counted(summary.answers, "answer")} correct`),
      summary.errors > 0 && h("p", { class: "problem" }, `${counted(summary.errors, "row")} could not be read.`),
    ],
    rest: [
      h("p", { class: "hint" }, `${name}: `, sentence(graded.description), isClass && " Tap a mark to see the answer."),
      h("div", { class: "actions" }, download("Save the graded CSV", saved, "text/csv", () => BYTE_ORDER_MARK + graded.csv)),
      h("div", { class: "frame", tabindex: 0, role: "group", "aria-label": "Graded answers" }, table),
      more,
    ],
  };
}
