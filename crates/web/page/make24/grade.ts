// Grading a class's answers from a file, which never leaves the device and is not in the address.

import { type Place, type View, readAddress } from "../router";
import { ask } from "../solvers/engine";
import { Problem } from "../solvers/problem";
import { problemOf } from "../solvers/requests";
import type { Params } from "../solvers/results";
import { button, h } from "../ui/dom";
import { type Answer, enquiry } from "../ui/enquiry";
import { Field, choice, folded, number, row, submit, text, tick } from "../ui/form";
import type { State } from "../ui/state";
import { gameField, operationsField, targetField } from "./fields";
import { marksOf } from "./marks";
import { SHEET, SHEET_NAMES } from "./worksheet";

/** The most that is read into memory to be graded. */
const MOST_BYTES = 20_000_000;
const SAMPLE = `Pupil,Cards,Answer
Pupil 1,3 3 8 8,8÷(3−8÷3)
Pupil 2,4 7 2 6,7*2*2-4
Pupil 3,1 2 3 4,"1+3=4, 2+4=6, 4x6=24"
Pupil 4,1 2 3 4,1+2+3+4
Pupil 5,5 5 5 1,(5-1/5)*5
Pupil 6,2 3 5 8,
`;

/** A file is read as soon as it is chosen, since a browser will not read one that has changed since. */
async function read([file, ...others]: File[]): Promise<{ name: string; bytes: Uint8Array }> {
  if (!file || others.length > 0) throw Problem.of("file", "drop one file at a time");
  if (file.size > MOST_BYTES) {
    const cause = `over ${MOST_BYTES / 1e6} MB is too much for a browser. The command line reads any size:`;
    throw Problem.of("file", cause, "cardsharp make24 grade FILE --format csv");
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw Problem.of("file", "it could not be read. It may be a folder, or have been moved or changed: choose it again");
  });
  return { name: file.name, bytes: new Uint8Array(bytes) };
}

/** The rules and the puzzles of the worksheet that a link leads to. */
async function keyOf(link: string): Promise<Params> {
  const { path, params } = readAddress(link.trim());
  if (path !== "24/worksheet") throw Problem.of("sheet", "this is not a worksheet’s link. Open the sheet, and press “Copy link”");
  const stray = Object.keys(params).find((name) => !SHEET_NAMES.includes(name));
  if (stray) throw Problem.of("sheet", `it is damaged at \`${stray.slice(0, 40)}\``);
  const sheet: Params = { ...SHEET, ...params };
  const { puzzles } = await ask("make24-worksheet", sheet).catch((error: unknown) => {
    throw Problem.of("sheet", `it gives no sheet (${(error as Error).message})`);
  });
  return { game: sheet.game ?? "", operations: sheet.operations ?? "", key: JSON.stringify(puzzles.map(({ cards, target }) => ({ cards, target }))) };
}

export function gradeView(place: Place): View {
  let file: ReturnType<typeof read> | undefined;
  const input = h("input", { type: "file" });
  const hint = "Drop it here, or choose it: a CSV or Excel file with columns of cards and answers, or a form’s export with a row for each pupil.";
  const chooser = new Field("file", "The file of answers", input, { kind: "drop wide", hint });
  const take = (files: File[]): void => {
    file = read(files);
    // Its failure is told by the view, if the fields let that get so far.
    file.catch(() => undefined);
    state.again();
  };
  const sample = button({}, "Try a sample class", () => {
    input.value = "";
    take([new File([SAMPLE], "sample.csv")]);
  });
  const sheet = text("sheet", "The worksheet’s link", { placeholder: "if the file does not hold the cards" });
  const rules = [gameField(), targetField(), operationsField()];
  const columns = Object.entries({ hand: "Cards", answer: "Answer", target: "Target" }).map(([name, label]) =>
    number(`${name}-column`, `${label} column`, { signed: true, placeholder: "automatic" }),
  );
  const reading = [
    number("tab", "Workbook’s sheet", { signed: true, placeholder: "automatic" }),
    choice("separator", "Separator", ["", "Automatic"], [",", "Comma"], [";", "Semicolon"], ["tab", "Tab"]),
    number("encoding", "Encoding", { signed: true, placeholder: "automatic" }),
    tick("no-header", "There is no header"),
    tick("target-last", "The last number of each hand is its target"),
  ];

  const state: State<Answer> = enquiry(place, {
    defaults: { game: "classic" },
    layout: [
      row(chooser),
      row(sheet, ...rules, submit("Grade"), sample),
      folded("Say how to read the file", h("p", { class: "hint" }, "Give a column’s heading, or its number from 1."), row(...columns, ...reading)),
    ],
    hidden: (params) => (params.sheet ? rules : []),
    async answer({ params, current }, work) {
      const key = params.sheet ? await current(keyOf(params.sheet)) : {};
      if (!file) return { headline: null, rest: h("p", { class: "hint" }, "Choose a file, and its marks will appear here.") };
      const { name, bytes } = await current(file);
      const graded = await work.run("Grading", "make24-grade", { ...params, ...key }, { file: bytes });
      return graded && marksOf(graded, name, (parts) => state.explain(problemOf("make24-grade", parts)));
    },
  });

  input.addEventListener("change", () => input.files?.length && take([...input.files]));
  // Choosing the same file again, after mending it, must count as a change.
  input.addEventListener("click", () => (input.value = ""));
  // A file dropped anywhere counts, for the browser would otherwise leave the page to show it.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!state.element.isConnected || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      chooser.element.classList.toggle("over", type === "dragover");
      if (type === "drop") take([...(input.files = event.dataTransfer.files)]);
    });
  }
  return state;
}
