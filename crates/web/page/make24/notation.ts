// Values, steps and answers as a schoolbook prints them.

import type { Step, Value, Verdict, Whole } from "../solvers/results";
import { type Child, h } from "../ui/dom";

/** For each operation: its sign, its name, its letter in the address, and the keys that choose it. */
export const OPERATIONS = {
  add: { sign: "+", name: "plus", letter: "p", keys: "+" },
  subtract: { sign: "−", name: "minus", letter: "m", keys: "-" },
  multiply: { sign: "×", name: "times", letter: "x", keys: "*x" },
  divide: { sign: "÷", name: "divided by", letter: "d", keys: "/" },
} satisfies Record<Step["op"], unknown>;

const SIGNS: Record<string, string> = { "+": " + ", "-": " − ", "*": " × ", "/": " ÷ " };

export function typeset(expression: string): string {
  return expression.replace(/[-+*/]/g, (sign) => SIGNS[sign] ?? sign);
}

/** A value, with a fraction stacked. */
export function exact(value: Value | Whole): Child {
  const [, minus, above, below] = /^(-?)(\d+)(?:\/(\d+))?$/.exec(String(value)) ?? [];
  const stacked = below && [h("span", {}, above), h("span", { class: "unseen" }, "/"), h("span", {}, below)];
  return [minus && "−", stacked ? h("span", { class: "fraction" }, stacked) : above];
}

export function stepText({ left, op, right, result }: Step): Child {
  const second = right.startsWith("-") ? ["(", exact(right), ")"] : exact(right);
  return [exact(left), ` ${OPERATIONS[op].sign} `, second, " = ", exact(result)];
}

/** The answer that was judged, with the characters at fault marked. */
export function marked({ extracted, span }: Verdict): Child {
  if (!span) return extracted;
  const part = (start: number, end?: number): string => Array.from(extracted).slice(start, end).join("");
  return [part(0, span.start), h("mark", {}, part(span.start, span.end)), part(span.end)];
}
