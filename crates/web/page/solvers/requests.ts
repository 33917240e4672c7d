// How an address fills the request of each job.
//
// A table has a line for every field of its request, whose type is generated from the Rust one. So tsc
// fails if the page fills a field that is gone, or lacks a new one without saying why.

import type * as Rust from "../../generated/requests";
import { type Part, Problem } from "./problem";
import type { Job, Params } from "./results";

type Source =
  /** The name in the address, whose text is sent as it is. */
  | string
  /** A value that is worked out from the address. A problem with it belongs to the name `from`. */
  | { from: string; value: (params: Params) => unknown }
  | { always: string | true }
  /** A bound that suits a browser, and that the command line does not need. */
  | { limit: string }
  | { lacking: string };

type Table<Request> = Record<keyof Request, Source>;

interface Command {
  words: string;
  table: Record<string, Source>;
  /** The field that the command line takes with no flag. */
  bare?: string | undefined;
}

const command = <Request>(words: string, table: Table<Request>, bare?: keyof Request & string): Command => ({ words, table, bare });

const FILES = { lacking: "the page keeps no files" };
const MACHINE = { lacking: "the browser chooses how the work is done" };
const EXPERT = { lacking: "it is for searches that take days" };
const STOP = { lacking: "the button Stop does this" };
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
  rules: { from: "game", value: ({ game }) => (game === "whole" || game === "classic" ? undefined : game) },
  whole_steps: { from: "game", value: ({ game }) => game === "whole" || undefined },
  target: "target",
  operations: "operations",
} satisfies Partial<Table<Rust.SolveRequest>>;

const DECK = {
  deck: {
    from: "high",
    value: (params) => (isCountdown(params) ? "countdown" : params.deck === "range" ? range(params, "low", "high") : params.deck),
  },
  hand_size: { from: "size", value: (params) => (isCountdown(params) ? undefined : params.size) },
} satisfies Partial<Table<Rust.DealRequest>>;

const HAND: Table<Rust.SolveRequest> = { ...GAME, ...TIME, cards: "cards", all: { always: true } };

const DEAL: Table<Rust.DealRequest> = {
  ...GAME,
  ...DECK,
  ...TIME,
  count: "count",
  seed: "seed",
  difficulty: { from: "level", value: ({ level }) => (level === "any" ? undefined : level) },
  targets: { from: "target", value: (params) => (isCountdown(params) && !params.target ? "101..999" : undefined) },
  unique: { always: true },
  sort: { always: true },
  shuffle: { lacking: "cards in order are easier for a pupil to read" },
};
const AS_THEY_FALL = { lacking: "a game takes its hands as they fall" };

const MODELS = { lacking: "it is for the replies of language models" };
const GRADE: Table<Rust.Options> = {
  ...GAME,
  key: { from: "sheet", value: ({ key }) => key && (JSON.parse(key) as unknown) },
  sheet: "tab",
  separator: { from: "separator", value: ({ separator }) => (separator === "tab" ? "\t" : separator) },
  encoding: "encoding",
  no_header: "no-header",
  hand_column: "hand-column",
  answer_column: "answer-column",
  target_column: "target-column",
  target_last: "target-last",
  input_format: { lacking: "a class's file shows its kind" },
  marks: { lacking: "a class always gets its grid of marks" },
  keep: { lacking: "every column is kept" },
  rows_key: MODELS,
  strict: MODELS,
  final: MODELS,
  thinking: MODELS,
  group_by: MODELS,
};

const SLAP_RULE = {
  n: "n",
  cards: "set",
  blocks: "blocks",
  mod: "mod",
  equal_length: "equal",
  equal_mean: "mean",
  abelian: "abelian",
  min_block: "least",
  digits: { lacking: "the page draws each card by itself" },
} satisfies Partial<Table<Rust.SlapCheckRequest>>;

const SLAP_WORK = { ...SLAP_RULE, max_length: "max", time_limit: STOP, shard: MACHINE, simd: MACHINE, double_check: EXPERT };
const SLAP_START = { bound: EXPERT, from: EXPERT };
const COUNT: Table<Rust.SlapCountRequest> = { ...SLAP_WORK, checkpoint: FILES, like: FILES };
const ESTIMATE: Table<Rust.EstimateRequest> = { ...SLAP_WORK, ...SLAP_START, time_limit: { limit: "30" }, count: { always: true } };

const count = command("slap count", COUNT);
const search = command<Rust.SearchRequest>("slap search", { ...COUNT, ...SLAP_START, limit: { limit: "1000" }, backend: MACHINE, adapter: MACHINE });
const slapCheck = command<Rust.SlapCheckRequest>("slap check", { ...SLAP_RULE, sequence: "cards", digits: "digits" }, "sequence");
const solve = command("make24 solve", HAND, "cards");

const DECK_RULE = { ranks: "ranks", copies: "copies", starts: "starts", rule: "goal" } satisfies Partial<Table<Rust.DeckCheckRequest>>;
const upstart = command<Rust.UpstartRequest>("deck upstart", { ...DECK_RULE, ...TIME, ...MEMORY, d: "d", count: { lacking: "the game needs one order, not their number" } });
const kruskal = command<Rust.KruskalRequest>("deck kruskal", { ...TIME, faces: "faces", seed: "seed", trials: { limit: "200000" } });

export const COMMANDS: Record<Job, Command> = {
  "make24-deal": command("make24 deal", { ...DEAL, unique: AS_THEY_FALL, sort: AS_THEY_FALL }),
  "make24-worksheet": command("make24 deal --format html", DEAL),
  "make24-round": solve,
  "make24-hint": solve,
  "make24-solve": solve,
  "make24-odds": command<Rust.OddsRequest>("make24 odds --plot odds.svg", {
    ...GAME,
    ...DECK,
    ...TIME,
    target: { lacking: "the plot takes a range of targets" },
    targets: { from: "to", value: (params) => range(params, "from", "to") },
  }),
  "make24-grade": command("make24 grade FILE", GRADE),
  "slap-pile": slapCheck,
  "slap-check": slapCheck,
  "slap-best": search,
  "slap-forecast-search": command("slap estimate", { ...ESTIMATE, count: { lacking: "the count has its own forecast" } }),
  "slap-forecast-count": command("slap estimate", ESTIMATE),
  "slap-plan-search": search,
  "slap-plan-count": count,
  "slap-shard": search,
  "slap-search": search,
  "slap-count": count,
  "deck-check": command<Rust.DeckCheckRequest>("deck check", { ...DECK_RULE, cards: "cards" }, "cards"),
  "deck-order": command<Rust.DeckCheckRequest>("deck check", { ...DECK_RULE, cards: "order" }, "cards"),
  "deck-complete": command<Rust.CompleteRequest>("deck complete", { ...DECK_RULE, ...TIME, ...MEMORY, cards: "order" }, "cards"),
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
