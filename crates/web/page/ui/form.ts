// Fields that hold their part of the address as text, and show a problem that is theirs.
// Only the solvers judge what is typed.

import { Problem } from "../solvers/problem";
import { type Child, button, fill, h } from "./dom";
import { sentence } from "./words";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const fields = new WeakMap<Element, Field>();
let made = 0;

export class Field {
  readonly element: HTMLElement;
  /** It stands below the field's row, so that nothing moves under the cursor when it appears. */
  readonly message: HTMLElement;

  constructor(
    readonly name: string,
    readonly label: string,
    readonly control: Control,
    { hint = "", kind = "", row = control }: { hint?: string | undefined; kind?: string; row?: HTMLElement } = {},
  ) {
    const id = (control.id = `field-${++made}`);
    control.setAttribute("aria-describedby", `${id}-hint ${id}-problem`);
    this.message = h("div", { id: `${id}-problem`, class: "problem", role: "alert" });
    const hinted = h("div", { id: `${id}-hint`, class: "hint" }, hint || null);
    this.element = h("div", { class: `field ${kind}` }, h("label", { for: id }, label), row, hinted);
    fields.set(control, this);
  }

  get isTyped(): boolean {
    return this.control.type.startsWith("text");
  }

  get value(): string {
    const { control } = this;
    if (isCheckbox(control)) return control.checked ? "yes" : "";
    return control.type === "file" ? "" : control.value;
  }

  set value(value: string) {
    const { control } = this;
    if (isCheckbox(control)) control.checked = value === "yes";
    else if (control.type !== "file" && control.value !== value) control.value = value;
  }

  /** A link's value, spelled as the field would hold it. */
  tidy(value: string): string {
    if (this.isTyped) return value.replace(/\r\n?|\n/g, this.control.type === "text" ? " " : "\n");
    const word = value.toLowerCase();
    return isCheckbox(this.control) && word === "no" ? "" : word;
  }

  /** Marks the field as the one at fault or, with no message, as in order. */
  blame(message?: Child): void {
    fill(this.message, message);
    this.control.setAttribute("aria-invalid", String(message !== undefined));
    if (message) this.element.closest("details")?.setAttribute("open", "");
  }
}

function isCheckbox(control: Control): control is HTMLInputElement {
  return control.type === "checkbox";
}

export function fieldsIn(area: Element): Field[] {
  return [...area.querySelectorAll("input, select, textarea")].flatMap((control) => fields.get(control) ?? []);
}

const PLAIN = { autocomplete: "off", autocapitalize: "off", spellcheck: false };

interface TextOptions {
  hint?: string;
  placeholder?: string;
}

export function text(name: string, label: string, { hint, placeholder }: TextOptions = {}): Field {
  return new Field(name, label, h("input", { type: "text", placeholder, ...PLAIN }), { hint, kind: "wide" });
}

/** A short field. Phones offer digits alone unless it may be negative. */
export function number(name: string, label: string, options: TextOptions & { signed?: boolean } = {}): Field {
  const { hint, placeholder, signed } = options;
  const input = h("input", { type: "text", inputmode: signed ? undefined : "numeric", placeholder, ...PLAIN });
  return new Field(name, label, input, { hint });
}

export function lines(name: string, label: string, { hint }: TextOptions = {}): Field {
  return new Field(name, label, h("textarea", { rows: 3, ...PLAIN }), { hint, kind: "wide" });
}

export function choice(name: string, label: string, ...options: [value: string, words: string][]): Field {
  const listed = options.map(([value, words]) => h("option", { value }, words));
  return new Field(name, label, h("select", { autocomplete: "off" }, listed), { kind: "choice" });
}

export function tick(name: string, label: string): Field {
  return new Field(name, label, h("input", { type: "checkbox", autocomplete: "off" }), { kind: "tick wide" });
}

/** A number with a button at each side that moves it by one. */
export function stepper(name: string, label: string): Field {
  const input = h("input", { type: "text", inputmode: "numeric", ...PLAIN });
  const step = (by: number, sign: string, words: string): HTMLElement =>
    button({ "aria-label": `${label}: ${words}` }, sign, () => {
      input.value = String(Math.max(1, (Number.parseInt(input.value) || 0) + by));
      input.dispatchEvent(new Event("input"));
    });
  const row = h("div", { class: "stepper" }, step(-1, "−", "one less"), input, step(1, "+", "one more"));
  return new Field(name, label, input, { row });
}

export function row(...items: (Field | HTMLElement)[]): HTMLElement {
  const messages = items.map((item) => item instanceof Field && item.message);
  return h("div", { class: "row" }, h("div", { class: "fields" }, items.map((item) => (item instanceof Field ? item.element : item))), messages);
}

export function submit(label: string, kind = "primary"): HTMLElement {
  return h("button", { type: "submit", class: kind }, label);
}

export function folded(summary: Child, ...contents: Child[]): HTMLDetailsElement {
  return h("details", {}, h("summary", {}, summary), contents);
}

export function panel(...contents: Child[]): HTMLElement {
  return h("section", { class: "panel" }, contents);
}

/** A problem in words, with the command that would do the work if it is too much for a browser. */
export function explain(error: unknown, among: Field[]): Child {
  if (!(error instanceof Problem)) return sentence(String(error));
  const message = error.spell((name, place) => {
    const label = among.find((field) => field.name === name)?.label ?? name;
    return place === 0 ? label : `“${label}”`;
  });
  return [sentence(message), error.command && h("code", { class: "command" }, error.command)];
}
