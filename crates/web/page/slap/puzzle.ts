import type { Puzzle } from "../router";
import { checkView } from "./check";
import { playView } from "./play";
import { searchView } from "./search";

export const slap: Puzzle = {
  path: "slap",
  tab: "Slap",
  title: "Slap sequences",
  credit: "The puzzle is “Can You Sum Some Cards?” from Fiddler on the Proof (February 2024), with a write-up by Rohan Lewis.",
  views: [
    {
      path: "play",
      tab: "Play",
      rule: "Lay cards one at a time. You are slapped when two runs of cards, side by side, add up to the same total, as 2 3 and 4 1 do. How long can you last?",
      build: playView,
    },
    {
      path: "check",
      tab: "Check",
      rule: "Type a row of cards to see whether it is slapped: whether two runs of its cards, side by side, add up to the same total.",
      build: checkView,
    },
    {
      path: "search",
      tab: "Search",
      rule: "How long can a row of cards be if no two runs of cards (or “blocks”), side by side, add up to the same total? The search tries every row.",
      build: searchView,
    },
  ],
};
