// Names for the parts of the jobs' results, whose types types.js generates.

import type { Results } from "../../generated/types";

export type { Results };
export type Job = keyof Results;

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

export type Round = Results["make24-round"];
export type Step = Round["steps"][number];
export type Tile = NonNullable<Round["tiles"][number]>;
export type Verdict = NonNullable<Round["typed"]>;
export type Hint = Results["make24-hint"];
export type Solved = Results["make24-solve"];
export type Odds = Results["make24-odds"];
export type TargetOdds = Odds["targets"][number];
export type Graded = Results["make24-grade"];
export type GradedRow = Graded["rows"][number];
export type Mark = GradedRow["marks"][number];

export type Pile = Results["slap-pile" | "slap-check"];
export type Block = Pile["blocks"][number];
export type SlapRule = Pile["rule"];
export type Forecast = Results["slap-forecast-search"];
export type Search = Results["slap-search"];
export type Count = Results["slap-count"];

export type Completion = Results["deck-complete"];
export type Stacked = NonNullable<Completion["stacked"]>;
export type Path = Stacked["paths"][number];
export type DeckRule = Stacked["rule"];
export type Performance = Results["deck-perform"];
export type Counting = Performance["paths"][number];
