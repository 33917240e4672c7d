import type { Puzzle } from "../router";
import { gradeView } from "./grade";
import { oddsView } from "./odds";
import { playView } from "./play";
import { solveView } from "./solve";
import { worksheetView } from "./worksheet";

export const make24: Puzzle = {
  path: "24",
  tab: "Make 24",
  title: "The 24 game and Countdown",
  credit:
    "The 24 game is traditional, and the questions about its odds come from the blog post “Making 24” (January 2017). Countdown is the numbers round of the television programme.",
  views: [
    {
      path: "play",
      tab: "Play",
      rule: "Join the cards with + − × ÷ to make the target, using each card once. In Countdown you may leave tiles out.",
      build: playView,
    },
    {
      path: "solve",
      tab: "Solve",
      rule: "Type some cards, and see every way of joining them with + − × ÷ that makes the target.",
      build: solveView,
    },
    {
      path: "odds",
      tab: "Odds",
      rule: "Deal a hand from a shuffled deck. What is the chance that its cards can be joined with + − × ÷ to make a target?",
      build: oddsView,
    },
    {
      path: "worksheet",
      tab: "Worksheet",
      rule: "Print a sheet of hands to join into a target, from easy to hard. The same choices always give the same sheet.",
      build: worksheetView,
    },
    {
      path: "grade",
      tab: "Grade",
      rule: "Mark a class’s answers. An answer is right if it keeps the game’s rules and makes the target, whichever way it goes.",
      build: gradeView,
    },
  ],
};
