// Playing a hand: by tapping, or by typing an answer.

import { type Place, type View, address } from "../router";
import { ask } from "../solvers/engine";
import type { Hint, Params, Round } from "../solvers/results";
import { type Child, button, enable, fill, h, onKeys } from "../ui/dom";
import { choice, folded, panel, row, submit, text } from "../ui/form";
import { type Changes, State, type Turn, empty, without } from "../ui/state";
import { Status } from "../ui/status";
import { counted, grouped, sentence } from "../ui/words";
import { Board } from "./board";
import { Clock } from "./clock";
import { deal, today } from "./dealer";
import { DECK, deckFields, gameField, levelField, operationsField, targetField } from "./fields";
import { exact, marked, stepText } from "./notation";

/** What a player has done with a hand. `earned` holds its points, once a hint or the clock has settled them. */
const ATTEMPT = ["moves", "answer", "draft", "hint", "earned"];
const HAND = [...ATTEMPT, "cards", "dealt", "day"];

/** A hand, with the score and the streak as they stand with it. */
interface Played extends Round {
  score: number;
  streak: number;
}

function hintText(hint: Hint): Child {
  switch (hint.kind) {
    case "step":
      return ["Hint: try ", h("strong", {}, stepText(hint.step))];
    case "undo":
      return `The target cannot be made from here. Undo ${counted(hint.moves, "step")}.`;
    case "made":
      return "You have made the target already.";
    case "unsolvable":
      return "These cards cannot make the target: every way has been tried.";
  }
}

/** A hand that the page dealt is dealt again to suit a new setting. One that was typed is kept where it can be. */
function follows(name: string, { dealt, game }: Params): Changes {
  const fresh = without(...(dealt ? HAND : ATTEMPT));
  switch (name) {
    case "answer":
      return { draft: "yes" };
    case "clock":
      return {};
    case "cards":
      return without(...HAND);
    case "target":
      return game === "countdown" ? without(...ATTEMPT, "day") : fresh;
    case "game":
      return { ...fresh, ...(dealt && { target: undefined, clock: game === "countdown" ? "30" : undefined }) };
    case "operations":
      return fresh;
    default:
      return without(...HAND);
  }
}

const tally = (text = ""): number => (/^\d{1,9}$/.test(text) ? Number(text) : 0);
const figure = (name: string, value: HTMLElement): HTMLElement => h("div", {}, h("dt", {}, name), value);

export function playView(place: Place): View {
  const [status, verdict, clock] = [new Status(), new Status(), new Clock()];
  const replay = (moves: string[]): void => state.change({ moves: moves.join("."), hint: undefined });
  const board = new Board((tap) => state.act(tap), (move, { moves }) => replay([...moves, move]));
  const goal = h("h2", { class: "goal" }, "Dealing…");
  const [score, streak] = [h("dd", {}, 0), h("dd", {}, 0)];
  const instructions = h("p", { class: "hint" });
  const steps = h("ol", { class: "steps", "aria-label": "Your steps" });
  const solutions = h("a", {}, "See every solution");
  /** The hand on the table, unless it cannot be played. */
  let onTable: Played | undefined;

  const takeBack = (): void => state.act(({ moves }) => replay(moves.slice(0, -1)));
  const settle = (changes: Changes): void => state.act(({ points }) => state.change({ earned: String(points), ...changes }));
  const banked = (): Changes | undefined => onTable && { score: String(onTable.score), streak: onTable.won ? String(onTable.streak) : undefined };
  const moveOn = (changes: Changes = {}): void => state.change({ ...without(...HAND), ...banked(), ...changes }, "push");
  const project = (on: boolean): void => {
    state.change({ projector: on ? "yes" : undefined });
    // A phone may have no full screen to give, and the table then fills its window.
    if (document.fullscreenEnabled) (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => undefined);
  };
  const undo = button({}, "Undo", takeBack);
  const next = button({}, "New cards", () => moveOn());
  const leave = button({ class: "leave" }, "Leave the projector", () => project(false));
  const actions = h("div", { class: "actions" }, undo, button({}, "Hint", () => settle({ hint: "yes" })), next, leave);
  const figures = h("dl", { class: "figures" }, figure("Score", score), figure("Streak", streak), clock.element);
  const table = h("section", { class: "table play24", "aria-label": "The table" }, h("div", { class: "head" }, goal, figures), board.element, status.element, actions, steps);
  onKeys(table, (key) => {
    if (key === "Escape" && table.classList.contains("projector")) project(false);
    if (key === "Backspace") takeBack();
    return key === "Backspace" || board.press(key);
  });

  async function draw({ params, current }: Turn): Promise<Played> {
    const { earned, draft, answer = "", moves = "", game = "", day } = params;
    const more = { moves, answer: draft ? "" : answer };
    table.classList.toggle("projector", params.projector === "yes");
    const round = await current(ask("make24-round", params, more));
    const hint = params.hint ? await current(ask("make24-hint", params, more)) : undefined;
    const points = earned === undefined ? round.points : Math.min(tally(earned), round.most_points);
    const won = points === round.most_points;
    const played = (onTable = { ...round, points, won, score: tally(params.score) + points, streak: tally(params.streak) + Number(won) });

    board.lay(round, game === "countdown" || params.projector === "yes", hint?.kind === "step" ? [hint.from, hint.onto] : []);
    fill(goal, day && h("small", {}, `Puzzle of ${day.slice(0, 10)}`), "Make ", h("strong", {}, exact(round.target)));
    fill(score, grouped(played.score));
    fill(streak, grouped(played.streak));
    fill(instructions, round.instructions, " ", round.scoring, " After a hint, or when time is up, a hand earns no more.");
    fill(steps, round.steps.map((step) => h("li", {}, stepText(step))));
    enable(undo, round.moves.length > 0);
    const hand = { game, cards: round.cards.join(" "), target: String(round.target), operations: params.operations ?? "" };
    solutions.href = address("24/solve", hand);
    celebrate(round.won);
    tell(round, hint, earned !== undefined && !round.won && Number(params.clock) > 0);
    clock.run(JSON.stringify([hand, params.clock]), tally(params.clock), round.won || earned ? undefined : () => settle({}));
    return played;
  }

  function tell({ refused, won, verdict: last, typed, steps: made, target, away }: Round, hint: Hint | undefined, isSettled: boolean): void {
    const near = away !== null && made.length > 0 && ` Your nearest is ${grouped(away)} away.`;
    const step = made.at(-1);
    if (hint) status.say("plain", hintText(hint));
    else if (refused) status.say("bad", sentence(refused));
    else if (typed?.correct && typed.value === null) status.say("good", h("strong", {}, "You are right: these cards cannot make ", exact(target), "."));
    else if (won) status.say("good", h("strong", {}, "You made ", exact(target), "!"), typed?.correct && [" ", typed.extracted]);
    else if (last) status.say("bad", sentence(last.message), near, " Undo and try another way.");
    else if (isSettled) status.say("plain", "The clock has stopped.", near, " You can play on, for no more points.");
    else if (step) status.say("plain", h("span", { class: "unseen" }, stepText(step), ". "), "Now join two more.", near);
    else status.say("plain", "Tap a card, an operation and another card.");

    const quoted = typed?.span && h("code", { class: "quoted" }, marked(typed));
    if (typed?.correct) verdict.say("good", h("strong", {}, "Correct! "), sentence(typed.message));
    else if (typed) verdict.say("bad", h("strong", {}, "Not yet. "), sentence(typed.message), quoted);
    else verdict.say("plain");
  }

  function celebrate(won: boolean): void {
    next.classList.toggle("primary", won);
    table.classList.toggle("won", won);
  }

  const typed = h("form", {}, row(text("answer", "Or type your answer", { placeholder: "(7 − 1) × (3 + 1)" }), submit("Check")), verdict.element);
  typed.addEventListener("submit", () => state.change(without("draft", "hint")));
  const [deck, level] = [deckFields(), levelField()];
  const large = choice("large", "Large numbers", ["", "Any"], ...["0", "1", "2", "3", "4"].map((it): [string, string] => [it, it]));
  const timer = choice("clock", "Clock", ["", "No clock"], ["30", "30 seconds"], ["60", "1 minute"], ["120", "2 minutes"]);
  const extras = [button({}, "Puzzle of the day", () => moveOn({ day: today() })), button({}, "Projector", () => project(true))];
  const settings = h(
    "form",
    {},
    row(gameField(), level, large, timer, targetField(), text("cards", "Cards")),
    folded("Deck and operations", row(...deck.fields, operationsField())),
    h("div", { class: "actions" }, extras, solutions),
  );

  const state: State<Played> = new State(place, {
    element: h("div", { class: "with-side" }, table, h("div", { class: "side" }, panel(typed, instructions), panel(settings))),
    defaults: { game: "classic", level: "easy", ...DECK },
    marks: [...HAND, "score", "streak", "projector"],
    follows(name, params) {
      const changes = follows(name, params);
      return "moves" in changes && onTable?.points ? { ...changes, ...banked() } : changes;
    },
    hidden: (params) => [...deck.hidden(params), ...(params.game !== "countdown" ? [large] : params.large ? [level] : [])],
    dealer: ["cards", deal],
    draw,
    blank(why) {
      onTable = undefined;
      board.lay(undefined, false, []);
      empty(steps, instructions, verdict.element);
      fill(goal, "Make the target");
      solutions.removeAttribute("href");
      enable(undo, false);
      celebrate(false);
      table.classList.remove("projector");
      clock.hide();
      status.complain(why, "ask for new cards");
    },
  });
  return state;
}
