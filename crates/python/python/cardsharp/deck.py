"""Stacking a deck so that counting through it ends on an ace, wherever the opponent starts.

The deck has `copies` of each of the `ranks`. The opponent starts on one of the first `starts`
cards, by default as many as there are ranks. Under the `rule` "any-ace", the ace need not be the
last card. `memory_limit` is bytes, or a size such as "500MB".
"""

from __future__ import annotations

from typing import Literal

from ._result import Answer, Result
from ._result import run as _run
from ._types import Cards, Listener, Path

Rule = Literal["final-ace", "any-ace"]


class Check(Result):
    """Whether a deck wins, and the path from each start. It is true if the deck wins."""

    __slots__ = ()
    wins: bool
    paths: list[Result]

    def __bool__(self) -> bool:
        return self.wins


class Completion(Answer):
    """A winning deck, and the places from 1 of the cards put in. It is true if there is one."""

    __slots__ = ()
    winnable: bool | None
    deck: list[int] | None
    inserted: list[int] | None

    def __bool__(self) -> bool:
        return bool(self.winnable)


class Count(Answer):
    """How many arrangements win. As in JSON, these large numbers are strings."""

    __slots__ = ()
    winning: str | None
    total: str


class Upstart(Answer):
    """`min_d` and its `bounds` or, for one `d`, `always_wins`, which is then its truth."""

    __slots__ = ()
    counterexample: list[int] | None

    def __bool__(self) -> bool:
        return bool(self.get("always_wins", True))


class Witnesses(Result):
    """A winning deck for each order."""

    __slots__ = ()
    decks: list[list[int]]
    stopped: str | None


class Kruskal(Result):
    """The chance that the trick works, with its 95% interval."""

    __slots__ = ()
    probability: float
    interval: list[float]
    trials: int
    stopped: str | None


def check(
    cards: Cards,
    *,
    ranks: int = 8,
    copies: int = 2,
    rule: Rule = "final-ace",
    starts: int | None = None,
    plot: Path | None = None,
) -> Check:
    """Follow every start through a whole deck.

    >>> check([2, 2, 1, 1], ranks=2).wins
    True
    """
    return _run(Check, "deck check", locals())


def complete(
    cards: Cards = (),
    *,
    ranks: int = 8,
    copies: int = 2,
    rule: Rule = "final-ace",
    starts: int | None = None,
    plot: Path | None = None,
    memory_limit: int | str | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Completion:
    """Put the other cards among the opponent's `cards`, so that the deck wins.

    >>> check(complete([5, 2, 2, 3, 3, 4, 4, 1]).deck).wins
    True
    """
    return _run(Completion, "deck complete", locals())


def count(
    cards: Cards = (),
    *,
    ranks: int = 8,
    copies: int = 2,
    rule: Rule = "final-ace",
    starts: int | None = None,
    memory_limit: int | str | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Count:
    """Count the winning decks that hold the opponent's `cards` in order.

    >>> count(ranks=3).winning
    '9'
    """
    return _run(Count, "deck count", locals())


def upstart(
    d: int | None = None,
    *,
    count: bool = False,
    ranks: int = 8,
    copies: int = 2,
    rule: Rule = "final-ace",
    starts: int | None = None,
    memory_limit: int | str | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Upstart:
    """Find the least d that always wins when the opponent orders the ranks from d up.

    Given `d`, settle that one, and with `count` count its unwinnable orders.

    >>> upstart(ranks=3).min_d, upstart(d=2, ranks=3).always_wins
    (3, False)
    """
    return _run(Upstart, "deck upstart", locals())


def witnesses(
    d: int,
    *,
    ranks: int = 8,
    copies: int = 2,
    rule: Rule = "final-ace",
    starts: int | None = None,
    memory_limit: int | str | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Witnesses:
    """List a winning deck for each order of the ranks from `d` up.

    >>> len(witnesses(3, ranks=3).decks)
    1
    """
    return _run(Witnesses, "deck witnesses", locals())


def kruskal(
    *,
    faces: int = 5,
    trials: int = 1_000_000,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Kruskal:
    """Estimate how often the Kruskal count works, with each face card worth `faces`.

    >>> kruskal(trials=100).successes
    86
    """
    return _run(Kruskal, "deck kruskal", locals())
