// New hands for play.

import { ask } from "../solvers/engine";
import type { Params, Results } from "../solvers/results";
import { requestOf } from "../solvers/requests";
import { freshSeed } from "../ui/seed";
import type { Changes } from "../ui/state";

/** A hand of one level may take a while to find, so this many hands are dealt at once. */
const AHEAD = "30";

/** The hands that wait, for each choice of settings. */
const stock = new Map<string, Results["make24-deal"]>();

/** Today's date, such as 2027-03-14, wherever the player is. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** A hand at random or, with a `day` in the address, the one that everybody gets on that day. */
export async function deal({ target = "", ...params }: Params): Promise<Changes> {
  const { day, game, large } = params;
  // Countdown draws a target for each hand, and the other games keep theirs.
  const settings = game === "countdown" ? params : { ...params, target };
  const key = JSON.stringify([requestOf("make24-deal", settings), day, large]);
  if (!stock.get(key)?.length) {
    const seed = day?.replace(/\D/g, "").slice(0, 8) ?? freshSeed();
    const more = { large: large ? Number(large) : null, seed: Number(seed) };
    stock.set(key, await ask("make24-deal", { ...settings, seed, count: day || large ? "1" : AHEAD }, more));
  }
  const puzzle = stock.get(key)?.shift();
  return { cards: puzzle?.cards.join(" "), dealt: "yes", ...(game === "countdown" && { target: String(puzzle?.target) }) };
}
