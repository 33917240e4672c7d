// Numbers, times and the solvers' messages, as people read them.

import type { Whole } from "../solvers/results";
import { type Child, h } from "./dom";

export function grouped(number: Whole): string {
  return BigInt(number).toLocaleString("en").replace("-", "−");
}

export function counted(number: Whole, noun: string): string {
  return `${grouped(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;
}

/** Never rounded to none or to all. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share >= 0.9995) return ">99.9%";
  return `${(share * 100).toFixed(1)}%`;
}

export function duration(seconds: number): string {
  if (seconds < 90) return counted(Math.max(1, Math.round(seconds)), "second");
  if (seconds < 90 * 60) return counted(Math.round(seconds / 60), "minute");
  return counted(Math.round(seconds / 3600), "hour");
}

/** A solver's message as a sentence, with what it quotes in `backticks` set as code. */
export function sentence(message: string): Child {
  const whole = message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!:]$/.test(message) ? "" : ".");
  return whole.split(/`([^`]*)`/).map((part, place) => (place % 2 ? h("code", {}, part) : part));
}
