// The address is a view's only state.
//
//   a field or a button  ->  the address  ->  the fields, and a request  ->  the result on show
//
// Each change of the address begins a turn, and a result that arrives after its turn is dropped. A button
// waits for the turn to be drawn, and does nothing if it could not be. So what is played, printed or
// saved is always what the fields say.

import type { Place, View } from "../router";
import { Problem } from "../solvers/problem";
import type { Params } from "../solvers/results";
import { type Child, fill } from "./dom";
import { type Field, explain, fieldsIn } from "./form";
import type { Work } from "./work";

/** The pause in typing after which a view is drawn. */
const TYPING_MS = 250;

/** New values for some names of the address. `undefined` takes a name out. */
export type Changes = Record<string, string | undefined>;

export interface Turn {
  /** The address, less the fields that are hidden. */
  params: Params;
  /** Whether a button asked for this turn, as opposed to a link or a field. */
  asked: boolean;
  /** Passes on the outcome of `work` only while this is still the view's turn. */
  current: <T>(work: Promise<T>) => Promise<T>;
  /** Reports the failure of work that goes on after the view is drawn. */
  later: (work: Promise<void>) => void;
}

export interface Plan<Shown> {
  element: HTMLElement;
  /** What the view opens with. Their fields may not be left empty. */
  defaults: Params;
  /** The names in the address that buttons set, and that have no field. */
  marks?: string[];
  /** The long work to drop when a field cannot be read. */
  works?: Work[];
  /** What else changes when the field of this name does. */
  follows?: (name: string, params: Params) => Changes;
  /** The fields that play no part in this address. */
  hidden?: (params: Params) => Field[];
  /** Fills in the name that an address may leave to chance. */
  dealer?: [name: string, deal: (params: Params) => Promise<Changes> | Changes];
  /** Called as soon as what is on show is out of date. */
  outdated?: () => void;
  draw: (turn: Turn) => Promise<Shown | undefined>;
  /** Takes everything off show. `why` is the problem, unless it stands beside a field. */
  blank: (why?: Child) => void;
}

export class State<Shown> implements View {
  readonly element: HTMLElement;
  readonly names: string[];
  private readonly fields: Field[];
  private params: Params = {};
  private turn = 0;
  private timer: number | undefined;
  /** What this turn drew. It is null until the turn has ended, and undefined if it drew nothing. */
  private shown: Shown | undefined | null = null;
  private readonly waiting: ((shown: Shown) => void)[] = [];
  /** The field that made the last change. Typing in it is one step for Back. */
  private typedIn: Field | undefined;

  constructor(
    private readonly place: Place,
    private readonly plan: Plan<Shown>,
  ) {
    this.element = plan.element;
    this.fields = fieldsIn(plan.element);
    const inAddress = this.fields.filter((field) => field.control.type !== "file");
    this.names = [...inAddress.map((field) => field.name), ...(plan.marks ?? [])];
    for (const field of inAddress) field.control.addEventListener("input", () => this.edit(field));
    plan.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.again();
    });
  }

  show(given: Params): void {
    this.params = { ...this.plan.defaults };
    this.merge(given);
    this.typedIn = undefined;
    this.begin();
    this.unfold();
  }

  /** Changes the address. With `push`, Back undoes the change. */
  change(changes: Changes, how: keyof Place = "replace"): void {
    this.typedIn = undefined;
    this.record(changes, how);
    this.begin();
  }

  /** Draws the same address afresh. */
  again(): void {
    for (const work of this.plan.works ?? []) work.forget();
    this.begin({ asked: true });
  }

  /** Does something with what the address shows, once it does. */
  act(action: (shown: Shown) => void): void {
    this.waiting.push(action);
    this.serve();
  }

  /** A message, with each field in it called by its label. */
  explain(error: unknown): Child {
    return explain(error, this.fields);
  }

  private edit(field: Field): void {
    const changes = { ...this.plan.follows?.(field.name, { ...this.params, [field.name]: field.value }), [field.name]: field.value };
    this.record(changes, field === this.typedIn ? "replace" : "push");
    this.typedIn = field.isTyped ? field : undefined;
    this.begin({ after: field.isTyped ? TYPING_MS : 0 });
  }

  private record(changes: Changes, how: keyof Place): void {
    this.merge(changes);
    const idle = this.fields.filter(({ name, element }) => element.hidden && this.params[name] === this.plan.defaults[name]);
    this.place[how](this.lacking(idle));
  }

  /** An emptied field stays in the address if something else would take its place. */
  private merge(changes: Changes): void {
    const { defaults, dealer } = this.plan;
    const merged = Object.entries({ ...this.params, ...changes }).flatMap(([name, given]): [string, string][] => {
      const field = this.fields.find((it) => it.name === name);
      const value = given === "" && !field?.isTyped ? defaults[name] : given && (field?.tidy(given) ?? given);
      return value || (value === "" && (name in defaults || name === dealer?.[0])) ? [[name, value]] : [];
    });
    this.params = Object.fromEntries(merged);
    const hidden = this.plan.hidden?.(this.params) ?? [];
    for (const field of this.fields) {
      field.value = this.params[field.name] ?? "";
      field.element.hidden = hidden.includes(field);
    }
  }

  /** Unfolds the fields that are in use, so that a link hides nothing. */
  private unfold(): void {
    for (const { name, element } of this.fields) {
      if (this.params[name] !== this.plan.defaults[name]) element.closest("details")?.setAttribute("open", "");
    }
  }

  private begin({ after = 0, asked = false } = {}): void {
    const turn = ++this.turn;
    this.shown = null;
    this.element.setAttribute("aria-busy", "true");
    this.plan.outdated?.();
    const current = <T>(work: Promise<T>): Promise<T> =>
      new Promise((resolve) => {
        const pass = (): void => {
          if (turn === this.turn) resolve(work);
        };
        work.then(pass, pass);
      });
    const later = (work: Promise<void>): void => void current(work).catch((error: unknown) => this.fail(error));
    const draw = (): void => later(current(this.draw({ asked, current, later })).then((shown) => this.end(shown)));
    clearTimeout(this.timer);
    if (after > 0) this.timer = setTimeout(draw, after);
    else draw();
  }

  private async draw(turn: Omit<Turn, "params">): Promise<Shown | undefined> {
    for (const field of this.fields) field.blame();
    const [dealt, deal] = this.plan.dealer ?? [];
    if (dealt && deal && !(dealt in this.params)) this.record(await turn.current(Promise.resolve(deal(this.read()))), "replace");
    return this.plan.draw({ ...turn, params: this.read() });
  }

  /** The address as the fields on show hold it. */
  private read(): Params {
    for (const { name, value } of this.fields.filter((field) => !field.element.hidden)) {
      const wanted = this.params[name] ?? "";
      if (value !== wanted) throw Problem.of(name, `\`${wanted.slice(0, 40)}\` is not one of the choices`);
      if (value.trim() === "" && this.plan.defaults[name]) throw Problem.of(name, "this cannot be empty");
    }
    return this.lacking(this.fields.filter((field) => field.element.hidden));
  }

  private lacking(fields: Field[]): Params {
    return Object.fromEntries(Object.entries(this.params).filter(([name]) => !fields.some((field) => field.name === name)));
  }

  private fail(error: unknown): void {
    for (const work of this.plan.works ?? []) work.cancel();
    const named = error instanceof Problem ? error.fields.flatMap((name) => this.fields.filter((it) => it.name === name)) : [];
    const field = named.find((it) => !it.element.hidden);
    field?.blame(this.explain(error));
    this.plan.blank(field ? undefined : this.explain(error));
    this.end(undefined);
  }

  private end(shown: Shown | undefined): void {
    this.shown = shown;
    this.element.removeAttribute("aria-busy");
    this.serve();
  }

  private serve(): void {
    while (this.shown !== null && this.waiting.length > 0) {
      const action = this.waiting.shift();
      if (this.shown !== undefined) action?.(this.shown);
    }
  }
}

/** Takes these names out of the address. */
export function without(...names: string[]): Changes {
  return Object.fromEntries(names.map((name) => [name, undefined]));
}

/** Empties each of these elements. */
export function empty(...elements: Element[]): void {
  for (const element of elements) fill(element);
}
