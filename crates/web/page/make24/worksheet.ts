// A worksheet to print, and its answer key.

import { type Place, type View, address } from "../router";
import { button, h, save } from "../ui/dom";
import { enquiry } from "../ui/enquiry";
import { folded, number, row } from "../ui/form";
import { freshSeed } from "../ui/seed";
import { DECK, deckFields, gameField, levelField, operationsField, targetField } from "./fields";

export const SHEET = { game: "whole", level: "easy", ...DECK, count: "12", seed: "1" };
/** The names that a sheet's link may hold. */
export const SHEET_NAMES = [...Object.keys(SHEET), "target", "size", "operations"];

/** The sheet is the solvers' own page, which holds only numbers and fixed words. A shadow root keeps its styles apart. */
function paperOf(html: string): HTMLElement {
  const page = new DOMParser().parseFromString(html, "text/html");
  const paper = h("div", { class: "paper" });
  for (const section of page.querySelectorAll("section")) section.part.add(section.className);
  paper.attachShadow({ mode: "open" }).append(...page.querySelectorAll("style"), page.body);
  return paper;
}

export function worksheetView(place: Place): View {
  const [deck, target] = [deckFields(), targetField()];
  // The key is a print job of its own, so that a class's copies of the sheet never carry it.
  const printer = (label: string, part: string, kind = ""): HTMLElement =>
    button({ class: kind }, label, () => {
      state.act(({ paper }) => {
        paper.dataset.print = part;
        addEventListener("afterprint", () => delete paper.dataset.print, { once: true });
        print();
      });
    });
  const actions = [
    printer("Print", "puzzles", "primary"),
    printer("Print the key", "key"),
    button({}, "Save the sheet", () => state.act(({ html, name }) => save(name, "text/html", html))),
    button({}, "Another sheet", () => state.change({ seed: freshSeed() }, "push")),
  ];

  const state = enquiry(place, {
    defaults: SHEET,
    layout: [
      row(gameField(), levelField(), target, number("count", "Puzzles"), number("seed", "Sheet number")),
      folded("Deck and operations", row(...deck.fields, operationsField())),
      h("div", { class: "actions" }, actions),
    ],
    hidden: deck.hidden,
    async answer({ params }, work) {
      target.control.setAttribute("placeholder", params.game === "countdown" ? "101 to 999" : "24");
      const sheet = await work.run("Dealing", "make24-worksheet", params);
      if (!sheet) return undefined;
      const [paper, seed] = [paperOf(sheet.html), params.seed ?? ""];
      const grade = h("a", { href: address("24/grade", { sheet: address("24/worksheet", params) }) }, "Grade a class’s answers to this sheet");
      return { headline: h("h2", {}, `Sheet ${seed}`), rest: [h("div", { class: "actions" }, grade), paper], paper, html: sheet.html, name: `worksheet-${seed}.html` };
    },
  });
  state.element.classList.add("worksheet");
  return state;
}
