import type { Puzzle } from "../router";
import { arrangeView } from "./arrange";
import { kruskalView } from "./kruskal";
import { opponentView } from "./opponent";

export const deck: Puzzle = {
  path: "deck",
  tab: "Stack the deck",
  title: "Stacking the deck",
  credit:
    "The puzzle is Dennis Shasha’s “Stacking the Deck”, from Communications of the ACM. The Kruskal count is Martin Kruskal’s card trick.",
  views: [
    {
      path: "arrange",
      tab: "Arrange",
      rule: "Your opponent starts on one of the first few cards, and each card says how many cards to count on. Arrange the deck so that every start ends on an ace.",
      build: arrangeView,
    },
    {
      path: "opponent",
      tab: "Be the opponent",
      rule: "You put the high cards in order, and the page slips the low ones in. It wins if every start ends on an ace, when each card says how many cards to count on.",
      build: opponentView,
    },
    {
      path: "kruskal",
      tab: "Kruskal count",
      rule: "Think of a number from 1 to 10, and count that many cards. The card that you land on says how many to count next. Go on until the deck has too few cards left.",
      build: kruskalView,
    },
  ],
};
