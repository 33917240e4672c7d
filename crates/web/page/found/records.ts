// Recorded results, built in from the project's fixtures. No solver reads them.

import n1 from "../../../../fixtures/slap/longest/1.txt";
import n2 from "../../../../fixtures/slap/longest/2.txt";
import n3 from "../../../../fixtures/slap/longest/3.txt";
import n4 from "../../../../fixtures/slap/longest/4.txt";
import n5 from "../../../../fixtures/slap/longest/5.txt";
import n6 from "../../../../fixtures/slap/longest/6.txt";
import n7 from "../../../../fixtures/slap/longest/7.txt";
import n8 from "../../../../fixtures/slap/longest/8.txt";
import n9 from "../../../../fixtures/slap/longest/9.txt";
import n10 from "../../../../fixtures/slap/longest/10.txt";
import n11 from "../../../../fixtures/slap/longest/11.txt";
import open from "../../../../fixtures/slap/records.txt";

const linesOf = (text: string): string[] => text.split("\n").filter((line) => /^\d/.test(line));
const numbersOf = (line = ""): number[] => line.match(/\d+/g)?.map(Number) ?? [];

/** For each N that is settled: how many sequences are the longest, and the first of them. */
export const PROVED = [n1, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11].map(linesOf).map((lines, place) => ({
  n: place + 1,
  count: lines.length,
  cards: numbersOf(lines[0]),
}));

/** The longest sequence that is known for each later N. */
export const OPEN = linesOf(open).map(numbersOf).map(([n = 0, , ...cards]) => ({ n, cards }));

/** The greatest recorded length under the plain rule, with the cards 1 to `n`. */
export function recordedLength(n: number): { longest: number; proved: boolean } | undefined {
  const record = [...PROVED, ...OPEN].find((it) => it.n === n);
  return record && { longest: record.cards.length, proved: "count" in record };
}
