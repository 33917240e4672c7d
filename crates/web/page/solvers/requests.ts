// How an address fills the request of each job.
//
// A table names every field of its request, and the list of those is generated from the Rust one. So tsc
// fails if the page fills a field that is gone, or lacks a new one without saying why.

import type { Fields } from "../../generated/types";
import { type Part, Problem } from "./problem";
import type { Job, Params } from "./results";

type Source =
  /** The name in the address, whose text is sent as it is. */
  | string
  /** A value that is worked out from the address. A problem with it belongs to the name `from`. */
  | { from: string; value: (params: Params) => unknown }
  | { always: boolean }
  /** A bound that suits a browser, and that the command line does not need. */
  | { limit: string }
  | { lacking: string };

/** A table that has exactly these fields. */
type Exact<Table, Field extends string> = Table & Record<Field, Source> & Record<Exclude<keyof Table, Field>, never>;

interface Command {
  words: string;
  table: Record<string, Source>;
  /** The field that the command line takes with no flag. */
  bare?: string | undefined;
}

function command<Words extends keyof Fields, Table extends Command["table"]>(words: Words, table: Exact<Table, Fields[Words]>, bare?: Fields[Words]): Command {
  return { words, table, bare };
}

/** Fields that the address names as the command line does. */
const same = <Name extends string>(...names: Name[]): Record<Name, Source> =>
  Object.fromEntries(names.map((name) => [name, name.replaceAll("_", "-")])) as Record<Name, string>;

/** Fields that the page does not offer, and why. */
const lacking = <Name extends string>(why: string, ...names: Name[]): Record<Name, Source> =>
  Object.fromEntries(names.map((name) => [name, { lacking: why }])) as Record<Name, { lacking: string }>;

const MACHINE = "the browser chooses how the work is done";
const EXPERT = "it is for searches that take days";
const ALWAYS = { always: true };
const TIME = { time_limit: { limit: "120" } };
const MEMORY = { memory_limit: { limit: "512MiB" } };

const isCountdown = ({ game }: Params): boolean => game === "countdown";

/** Two fields as one range. They are looked at here, since the solvers could not say which is at fault. */
function range(params: Params, ...names: [string, string]): string {
  const end = (name: string): string => {
    const text = params[name]?.trim() ?? "";
    if (/^[-−+]?\d+$/.test(text)) return text;
    throw Problem.of(name, `\`${text.slice(0, 40)}\` is not a whole number`);
  };
  return names.map(end).join("..");
}

const GAME = {
  rules: { from: "game", value: ({ game }: Params) => (game === "whole" || game === "classic" ? undefined : game) },
  whole_steps: { from: "game", value: ({ game }: Params) => game === "whole" || undefined },
  ...same("target", "operations"),
};

const DECK = {
  deck: {
    from: "high",
    value: (params: Params) => (isCountdown(params) ? "countdown" : params.deck === "range" ? range(params, "low", "high") : params.deck),
  },
  hand_size: { from: "size", value: (params: Params) => (isCountdown(params) ? undefined : params.size) },
};

const DEAL = {
  ...GAME,
  ...DECK,
  ...TIME,
  ...same("count", "seed"),
  difficulty: { from: "level", value: ({ level }: Params) => (level === "any" ? undefined : level) },
  targets: { from: "target", value: (params: Params) => (isCountdown(params) && !params.target ? "101..999" : undefined) },
  shuffle: { lacking: "cards in order are easier for a pupil to read" },
};

const solve = command("make24 solve", { ...GAME, ...TIME, cards: "cards", all: ALWAYS }, "cards");
const odds = command("make24 odds", {
  ...GAME,
  ...DECK,
  ...TIME,
  target: { lacking: "the plot takes a range of targets" },
  targets: { from: "to", value: (params: Params) => range(params, "from", "to") },
});

const grade = command("make24 grade", {
  ...GAME,
  sheet: "tab",
  separator: { from: "separator", value: ({ separator }: Params) => (separator === "tab" ? "\t" : separator) },
  ...same("encoding", "no_header", "hand_column", "answer_column", "target_column", "target_last"),
  input_format: { lacking: "a class's file shows its kind" },
  marks: { lacking: "a class always gets its grid of marks" },
  ...lacking("it is for the replies of language models", "rows_key", "strict", "final", "thinking", "group_by"),
});
/** The puzzles themselves, where the command line names a file of them. */
const KEY = { from: "sheet", value: ({ key }: Params) => key && (JSON.parse(key) as unknown) };

const SLAP_RULE = {
  ...same("n", "blocks", "mod", "abelian"),
  cards: "set",
  equal_length: "equal",
  equal_mean: "mean",
  min_block: "least",
  digits: { lacking: "the page draws each card by itself" },
};

const SLAP_WORK = { ...SLAP_RULE, max_length: "max", ...lacking(MACHINE, "shard", "simd"), ...lacking(EXPERT, "double_check") };
const COUNT = { ...SLAP_WORK, time_limit: { lacking: "the button Stop does this" }, ...lacking("the page keeps no files", "checkpoint", "like") };
const ESTIMATE = { ...SLAP_WORK, ...lacking(EXPERT, "bound", "from"), time_limit: { limit: "30" } };

const count = command("slap count", COUNT);
const search = command("slap search", { ...COUNT, ...lacking(EXPERT, "bound", "from"), limit: { limit: "1000" }, ...lacking(MACHINE, "backend", "adapter") });
const slapCheck = command("slap check", { ...SLAP_RULE, sequence: "cards", digits: "digits" }, "sequence");

const DECK_RULE = { ...same("ranks", "copies", "starts"), rule: "goal" };
const upstart = command("deck upstart", { ...DECK_RULE, ...TIME, ...MEMORY, d: "d", count: { lacking: "the game needs one order, not their number" } });
const kruskal = command("deck kruskal", { ...TIME, ...same("faces", "seed"), trials: { limit: "200000" } });

const COMMANDS: Record<Job, Command> = {
  "make24-deal": command("make24 deal", { ...DEAL, ...lacking("a game takes its hands as they fall", "unique", "sort") }),
  "make24-worksheet": { ...command("make24 deal", { ...DEAL, unique: ALWAYS, sort: ALWAYS }), words: "make24 deal --format html" },
  "make24-round": solve,
  "make24-hint": solve,
  "make24-solve": solve,
  "make24-odds": { ...odds, words: "make24 odds --plot odds.svg" },
  "make24-grade": { words: "make24 grade FILE", table: { ...grade.table, key: KEY } },
  "slap-pile": slapCheck,
  "slap-check": slapCheck,
  "slap-best": search,
  "slap-forecast-search": command("slap estimate", { ...ESTIMATE, count: { lacking: "the count has its own forecast" } }),
  "slap-forecast-count": command("slap estimate", { ...ESTIMATE, count: ALWAYS }),
  "slap-plan-search": search,
  "slap-plan-count": count,
  "slap-shard": search,
  "slap-search": search,
  "slap-count": count,
  "deck-check": command("deck check", { ...DECK_RULE, cards: "cards" }, "cards"),
  "deck-order": command("deck check", { ...DECK_RULE, cards: "order" }, "cards"),
  "deck-complete": command("deck complete", { ...DECK_RULE, ...TIME, ...MEMORY, cards: "order" }, "cards"),
  "deck-shuffle": upstart,
  "deck-decide": upstart,
  "deck-perform": kruskal,
  "deck-kruskal": kruskal,
};

function valueOf(source: Source, params: Params): unknown {
  if (typeof source === "string") return params[source]?.trim() || undefined;
  if ("value" in source) return source.value(params);
  return "always" in source ? source.always : "limit" in source ? source.limit : undefined;
}

export function requestOf(job: Job, params: Params): Record<string, unknown> {
  return Object.fromEntries(Object.entries(COMMANDS[job].table).map(([field, source]) => [field, valueOf(source, params)]));
}

/** A solver's message, with each field of the request under its name in the address. */
export function problemOf(job: Job, parts: Part[], command?: string): Problem {
  const rename = (part: Part): Part => {
    const source = "field" in part ? COMMANDS[job].table[part.field] : undefined;
    const field = typeof source === "string" ? source : source && "from" in source && source.from;
    return field ? { field } : part;
  };
  return new Problem(parts.map(rename), command);
}

/** A word that a shell takes as plain text. */
const quoted = (word: string): string => (/^[\w.,/+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The command line that does a job's work, with none of a browser's limits. */
export function commandOf(job: Job, params: Params): string {
  const { words, table, bare } = COMMANDS[job];
  const flags = Object.entries(table).flatMap(([field, source]) => {
    const [value, flag] = [valueOf(source, params), `--${field.replaceAll("_", "-")}`];
    if (typeof source === "object" && "limit" in source) return [];
    if (value === true || value === "yes") return flag;
    if (typeof value !== "string") return [];
    return field === bare ? value.split(/\s+/).map(quoted) : `${flag}${value.startsWith("-") ? "=" : " "}${quoted(value)}`;
  });
  return ["cardsharp", words, ...flags].join(" ");
}
