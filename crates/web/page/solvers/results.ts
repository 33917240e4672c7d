// The jobs that src/lib.rs answers, and the parts of their results that the page reads.

import type { Part } from "./problem";

/** Fields by name, as they were typed or as the address has them. */
export type Params = Record<string, string>;
/** A whole number. One that JavaScript would round comes as text. */
export type Whole = number | string;
/** An exact value, such as `24` or `-8/3`. */
export type Value = string;

export interface Progress {
  /** From 0 to 1, and 0 while it is unknown. */
  done: number;
  longest?: number | null;
  pauses?: boolean;
}

export interface Step {
  left: Value;
  op: "add" | "subtract" | "multiply" | "divide";
  right: Value;
  result: Value;
}

export interface Verdict {
  correct: boolean;
  reason: string;
  value: Value | null;
  extracted: string;
  message: string;
  span: { start: number; end: number } | null;
}

export interface Tile {
  value: Value;
  expression: string;
  dealt: boolean;
}

export interface Round {
  cards: number[];
  target: Whole;
  /** The signs that may be used. */
  operations: string;
  instructions: string;
  tiles: (Tile | null)[];
  steps: Step[];
  /** The moves that were made, as the address writes them. */
  moves: string[];
  /** Why the next one was not. */
  refused: string | null;
  /** The verdicts on the moves, once they are over, and on the answer that was typed. */
  verdict: Verdict | null;
  typed: Verdict | null;
  won: boolean;
  away: Whole | null;
  points: number;
  most_points: number;
  scoring: string;
}

export type Hint =
  | { kind: "step"; step: Step; from: number; onto: number }
  | { kind: "undo"; moves: number }
  | { kind: "made" }
  | { kind: "unsolvable" };

export interface Solved {
  cards: number[];
  target: Whole;
  solvable: boolean;
  solutions: string[];
  closest?: Value;
  closest_expression?: string;
  /** In Countdown, the steps of each solution, or of the nearest. */
  steps: Step[][];
  playable: boolean;
}

export interface TargetOdds {
  target: Whole;
  solvable_hands: number;
  hands: number;
  solvable_deals: Whole;
  deals: Whole;
}

export interface Odds {
  targets: TargetOdds[];
  /** The chance of each of those, from 0 to 1. */
  chances: number[];
  easiest: Whole[];
  hardest: Whole[];
  picture: string;
}

export interface Mark {
  answer: string;
  verdict: Verdict | null;
  /** Why there is no verdict. */
  error: Part[] | null;
}

export interface GradedRow {
  cells: string[];
  marks: Mark[];
  score: number;
  out_of: number;
}

export interface Graded {
  /** Which columns were taken for what. */
  description: string;
  columns: string[];
  /** There are none unless each row is a pupil's. */
  questions: { number: number; cards: number[] }[];
  rows: GradedRow[];
  summary: { answers: number; correct: number; errors: number };
  csv: string;
}

export interface Block {
  /** The places of its cards, from 0 and not including `end`. */
  start: number;
  end: number;
  sum: Whole;
}

export interface SlapRule {
  cards: Whole[] | null;
  blocks: number;
  equal_length: boolean;
  mod: Whole | null;
  equal_mean?: boolean;
  abelian?: boolean;
  min_block?: number;
}

export interface Pile {
  rule: SlapRule;
  /** N, if that is the plain rule on the cards 1 to N. */
  plain: number | null;
  cards: Whole[];
  /** How many cards come before the one that is slapped: all of them, if none is. */
  unslapped: number;
  /** The blocks of the first slap. */
  blocks: Block[];
  /** The rule's cards, and whether each would be slapped if it came next. */
  next: { card: Whole; barred: boolean }[];
}

export interface Forecast {
  /** On one core. */
  seconds: number;
  at_least: boolean;
}

interface SlapWork {
  proved: boolean;
  unproved: string | null;
  done: number;
}

export interface Search extends SlapWork {
  rule: SlapRule;
  /** Whether Play can hold a sequence this long. */
  playable: boolean;
  longest: number;
  count: Whole;
  sequences: Whole[][];
}

export interface Count extends SlapWork {
  counts: Whole[];
  total: Whole;
  cut_off: boolean;
  picture: string;
}

export interface Path {
  start: number;
  positions: number[];
  wins: boolean;
}

export interface DeckRule {
  ranks: number;
  copies: number;
  starts: number;
  goal: string;
}

export interface Stacked {
  rule: DeckRule;
  deck: number[];
  wins: boolean;
  paths: Path[];
  picture: string;
}

export interface Completion {
  inserted: number[];
  /** The winning deck, played, unless there is none. */
  stacked: Stacked | null;
}

export interface Counting {
  start: number;
  positions: number[];
  works: boolean;
}

export interface Performance {
  cards: { rank: number; suit: number; value: number }[];
  /** The positions that the count lands on from each secret start. The magician's is the first. */
  paths: Counting[];
}

export interface Dealt {
  cards: number[];
  target: Whole;
}

export interface Results {
  "make24-deal": Dealt[];
  "make24-round": Round;
  "make24-hint": Hint;
  "make24-solve": Solved;
  "make24-odds": Odds;
  "make24-worksheet": { html: string; puzzles: Dealt[] };
  "make24-grade": Graded;
  "slap-pile": Pile;
  "slap-check": Pile & { warnings: Part[][] };
  "slap-best": Search;
  "slap-forecast-search": Forecast;
  "slap-forecast-count": Forecast;
  "slap-plan-search": { shards: number[][] };
  "slap-plan-count": { shards: number[][] };
  /** With `enough`, it has reached the length to stop at. */
  "slap-shard": { checkpoint: number[]; enough: boolean };
  "slap-search": Search;
  "slap-count": Count;
  "deck-check": Stacked;
  "deck-shuffle": { cards: number[] };
  "deck-order": { cards: number[]; rule: DeckRule };
  "deck-complete": Completion;
  "deck-decide": { counterexample: number[] | null };
  "deck-perform": Performance;
  "deck-kruskal": { probability: number; interval: [number, number]; trials: number };
}

export type Job = keyof Results;
