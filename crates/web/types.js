// `node types.js` writes generated/types.d.ts, against which tsc checks the page. The fields of each request
// come from the Rust ones. The type of each job's result comes from what the job gives for the examples below.
//
// So whatever may be null, missing or too large for JavaScript needs an example in which it is. ESLint
// objects if the page allows for a case that no example shows.

import { readFileSync, writeFileSync } from "node:fs";

const generated = (name) => new URL(`generated/${name}`, import.meta.url);
const [solvers, grader, requests] = await Promise.all(["solvers", "grader", "requests"].map(async (name) => {
  const module = await import(generated(`${name}.js`));
  module.initSync({ module: readFileSync(generated(`${name}_bg.wasm`)) });
  return module;
}));

/** The keys that choose among a few words. */
const CHOICES = ["kind", "op"];
const HUGE = "9007199254740993";
const results = {};
const extras = [];

function example(job, fields, more = {}, file = undefined) {
  let reply;
  globalThis.postMessage = (json) => (reply = JSON.parse(json));
  const order = JSON.stringify({ job, fields, more });
  const search = file ? grader.grade(order, Buffer.from(file)) : solvers.begin(order);
  while (search?.advance(false));
  if (!("result" in reply)) throw new Error(`${order} gave ${JSON.stringify(reply)}`);
  extras.push(more);
  (results[job] ??= []).push(reply.result);
  return reply.result;
}

/** The objects of one variant of a Rust enum share a shape, and so do all others. */
const variantOf = (object) => object.kind ?? (Object.keys(object).length === 1 ? Object.keys(object)[0] : "");

function shapeOf(objects) {
  const member = (name) => {
    const given = objects.filter((it) => name in it).map((it) => it[name]);
    return `${JSON.stringify(name)}${given.length < objects.length ? "?" : ""}: ${typeOf(given, name)};`;
  };
  return `{ ${[...new Set(objects.flatMap(Object.keys))].map(member).join(" ")} }`;
}

/** The narrowest type that has all these values of a key. */
function typeOf(values, key) {
  const [lists, objects] = [values.filter(Array.isArray), values.filter((it) => it?.constructor === Object)];
  const plain = values.filter((it) => !(it instanceof Object));
  const kinds = plain.map((it) => (it === null || CHOICES.includes(key) ? JSON.stringify(it) : typeof it));
  if (lists.length > 0) kinds.push(`(${typeOf(lists.flat())})[]`);
  for (const variant of new Set(objects.map(variantOf))) kinds.push(shapeOf(objects.filter((it) => variantOf(it) === variant)));
  return [...new Set(kinds)].join(" | ") || "never";
}

const [hand, tiles] = [{ cards: "1 2 3 4" }, { cards: "1 2 3", rules: "countdown" }];
for (const moves of ["", "1p2.2m3", "1x2.2x3.3x4", "1d2.2p3.3p4", "1p1"]) {
  for (const answer of ["", "1+2+5", "no"]) example("make24-round", hand, { moves, answer });
  example("make24-hint", hand, { moves });
}
example("make24-round", { ...tiles, target: HUGE });
example("make24-round", { ...tiles, target: "7" });
example("make24-hint", { cards: "1 1" });
for (const fields of [hand, { ...tiles, target: "4" }, { ...tiles, target: HUGE }]) example("make24-solve", { ...fields, all: true });
for (const large of [null, 1]) example("make24-deal", { rules: "countdown" }, { large, seed: 1 });
example("make24-worksheet", { count: "1" });
for (const targets of ["1..2", `${HUGE}..${HUGE}`]) example("make24-odds", { targets, hand_size: 2 }, { narrow: true });
example("make24-grade", {}, {}, "cards,answer\n4 6,4*6\n4 6,4+5\n4 6,\nx,4\n");
example("make24-grade", { key: [{ cards: [4, 6], target: 24 }, { cards: [3, 8], target: 24 }] }, {}, "name,Q1,Q2\nPupil,4*6,3+8\n");

for (const rule of [{ n: 2 }, { cards: `1 ${HUGE}`, mod: HUGE }, { n: 2, mod: 3 }, { n: 2, equal_mean: true }, { n: 2, abelian: true, min_block: 2 }]) {
  for (const job of ["slap-pile", "slap-check"]) example(job, { ...rule, sequence: rule.cards ?? "1 1" });
  for (const kind of ["search", "count"]) {
    const fields = { ...rule, max_length: 5 };
    const { shards } = example(`slap-plan-${kind}`, fields, { shards: 1 });
    const { checkpoint } = example("slap-shard", fields, { checkpoints: shards });
    for (const checkpoints of [shards, [checkpoint]]) example(`slap-${kind}`, fields, { checkpoints });
  }
}
for (const kind of ["search", "count"]) example(`slap-forecast-${kind}`, { n: 2, count: kind === "count" });
example("slap-check", { sequence: "1 1" });
example("slap-best", { n: 2 });

example("deck-check", { ranks: 2, cards: "2 2 1 1" });
example("deck-shuffle", {});
example("deck-order", { cards: "2" });
for (const cards of ["2", "1 1 2"]) example("deck-complete", { ranks: 2, cards });
for (const d of [2, 3]) example("deck-decide", { ranks: 3, d });
for (const job of ["deck-perform", "deck-kruskal"]) example(job, { trials: 10 });

const jobs = Object.entries(results).map(([job, all]) => `  "${job}": ${typeOf(all)};\n`);
writeFileSync(generated("types.d.ts"), `${requests.typescript()}export type More = ${shapeOf(extras)};\nexport interface Results {\n${jobs.join("")}}\n`);
