"""The 24 game and Countdown.

The `target` is 24 unless one is given. Under the `rules` "classic" every card is used once. Under
"countdown" cards may be left out, and every step is a positive whole number. `whole_steps` allows
no fraction or negative number on the way, and `operations` such as "+-" allows only those.

A `deck` is "pips", "tens", "standard", "countdown", a range such as "1..100", or a list of cards.
`targets` is a `range`, or text such as "101..999", which includes both ends.
"""

from __future__ import annotations

import html
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from . import _native
from ._files import compare as compare
from ._files import overlap as overlap
from ._files import summary as summary
from ._result import Answer, Result
from ._result import run as _run
from ._types import Cards, Game, Listener, Path, Span, Target, Text


class Verdict(Result):
    """The judgement of one answer. It is true if the answer is correct."""

    __slots__ = ()
    correct: bool
    reason: str
    value: str | None
    extracted: str
    message: str
    span: Result | None
    source: str | None

    def __bool__(self) -> bool:
        return self.correct


class Solved(Answer):
    """The solutions of a hand, simplest first. With none it is false, and has the `closest`."""

    __slots__ = ()
    solvable: bool | None
    solutions: list[str] | None

    def __bool__(self) -> bool:
        return bool(self.solvable)


class Hands(Answer):
    """Each hand's `cards`, whether it is `solvable`, and its number of `solutions`."""

    __slots__ = ()
    hands: list[Result] | None


class Odds(Answer):
    """For each target, how many hands and deals make it."""

    __slots__ = ()
    targets: list[Result] | None


class SafeDecks(Answer):
    """The largest decks whose every hand makes the target. It is false if there are none."""

    __slots__ = ()
    size: int | None
    decks: list[list[int]] | None

    def __bool__(self) -> bool:
        return bool(self.size)


class Puzzle(Result):
    """A solvable hand."""

    __slots__ = ()
    cards: list[int]
    target: int
    solution: str
    steps: list[str]
    difficulty: float


class Puzzles(list[Puzzle]):
    """Dealt puzzles. `worksheet` is a page of them with an answer key, for up to 10,000."""

    seed: int
    stopped: str | None
    worksheet: str | None

    def _repr_html_(self) -> str | None:
        # A frame keeps the page's style from the notebook around it.
        frame = '<iframe sandbox width="100%" height="480" style="background:white" srcdoc="{}">'
        return self.worksheet and frame.format(html.escape(self.worksheet)) + "</iframe>"


class Trail(Result):
    """Each of the `steps` has its `step`, the numbers `left`, a `status`, and any `message`."""

    __slots__ = ()
    steps: list[Result]
    progress: float


class Dataset(Result):
    """Each of the `splits` has its `name`, `file`, `rows`, and how many are `unsolvable`."""

    __slots__ = ()
    splits: list[Result]
    seed: int
    stopped: str | None


def check(
    answer: Text,
    hand: Cards,
    target: Target = 24,
    *,
    strict: bool = False,
    final: bool = False,
    thinking: bool = False,
    rules: Game = "classic",
    whole_steps: bool = False,
    operations: str | None = None,
) -> Verdict:
    """Judge an expression, a chain of steps, a model's whole text, or its chat messages.

    With `strict`, only one expression in the last closed `<answer>` tag counts. With `final`, only
    an answer that ends the reply does. `thinking` says that the prompt opened the thinking.

    >>> check("The answer is 8/(3-8/3).", [3, 3, 8, 8]).correct
    True
    >>> check("7*2*2-4", [4, 7, 2, 6]).message
    '`2` at character 5 is used up'
    """
    return _run(Verdict, "make24 check", locals())


def check_many(
    answers: Iterable[Text],
    hands: Iterable[Cards],
    targets: Iterable[Target] | Target = 24,
    *,
    strict: bool = False,
    final: bool = False,
    thinking: bool = False,
    rules: Game = "classic",
    whole_steps: bool = False,
    operations: str | None = None,
    threads: int | None = None,
) -> list[Verdict]:
    """Judge each answer against its hand and its target, or one target for all, on every core.

    >>> [verdict.reason for verdict in check_many(["4*6", "4+6"], [[4, 6], [4, 6]])]
    ['correct', 'wrong-value']
    """
    if isinstance(answers, (str, bytes)):
        raise TypeError("answers: expected a list, not one answer")
    return list(map(Verdict, _native.check_many(locals())))


def steps(
    answer: Text,
    hand: Cards,
    target: Target | None = None,
    *,
    strict: bool = False,
    final: bool = False,
    thinking: bool = False,
    rules: Game = "classic",
    whole_steps: bool = False,
    operations: str | None = None,
) -> Trail:
    """Say of each operation in a chain, which may be unfinished, whether the target is in reach.

    >>> [(it.left, it.status) for it in steps("11-5=6, 6+2=8", [2, 5, 8, 11]).steps]
    [(['2', '6', '8'], 'on-track'), (['8', '8'], 'dead-end')]
    """
    return _run(Trail, "make24 steps", locals())


def solve(
    cards: Cards | Iterable[Target],
    target: Target | None = None,
    *,
    all: bool = False,
    rules: Game = "classic",
    whole_steps: bool = False,
    operations: str | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Solved:
    """Find the simplest solution or, with `all`, every distinct one.

    >>> solve([1, 5, 5, 5]).solutions
    ['(5-1/5)*5']

    Without `all`, the cards may be fractions or negative, as they are part way through a puzzle.

    >>> solve(["1/3", 8]).solutions
    ['8/(1/3)']
    """
    return _run(Solved, "make24 solve", locals())


def hands(
    deck: Cards = "pips",
    *,
    target: int | None = None,
    hand_size: int | None = None,
    solvable: bool = False,
    unsolvable: bool = False,
    rules: Game = "classic",
    whole_steps: bool = False,
    operations: str | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Hands:
    """List the hands of a deck, or only the `solvable` or `unsolvable` ones.

    >>> len(hands("standard", solvable=True).hands)
    1362
    """
    return _run(Hands, "make24 hands", locals())


def odds(
    deck: Cards = "pips",
    *,
    target: int | None = None,
    targets: Span | None = None,
    hand_size: int | None = None,
    rules: Game = "classic",
    whole_steps: bool = False,
    operations: str | None = None,
    plot: Path | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Odds:
    """Count the hands and deals that make each target. Up to 10,000 targets are drawn.

    >>> odds("standard").targets[0].solvable_hands
    1362
    """
    return _run(Odds, "make24 odds", locals())


def safe_deck(
    deck: Cards = "pips",
    *,
    target: int | None = None,
    hand_size: int | None = None,
    rules: Game = "classic",
    whole_steps: bool = False,
    operations: str | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> SafeDecks:
    """Find the largest parts of a deck whose every hand makes the target.

    >>> safe_deck([1, 2, 3, 4]).size
    4
    """
    return _run(SafeDecks, "make24 safe-deck", locals())


def deal(
    count: int = 1,
    *,
    seed: int | None = None,
    deck: Cards = "pips",
    target: int | None = None,
    targets: Span | None = None,
    hand_size: int | None = None,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    unique: bool = False,
    shuffle: bool = False,
    sort: bool = False,
    exclude: Path | Iterable[Path | Mapping[str, Any] | tuple[Cards, int]] = (),
    rules: Game = "classic",
    whole_steps: bool = False,
    operations: str | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Puzzles:
    """Deal solvable puzzles. A `seed` gives the same ones on any machine.

    `exclude` holds puzzles not to deal: earlier ones, a data set's rows, (hand, target), or files.

    >>> test = deal(10, seed=1, unique=True)
    >>> train = deal(100, seed=2, exclude=test)
    >>> all(check(puzzle.solution, puzzle.cards) for puzzle in train)
    True
    """
    dealt = _run(Result, "make24 deal", locals())
    puzzles = Puzzles(Puzzle({**puzzle, **dealt.played}) for puzzle in dealt.puzzles)
    puzzles.seed, puzzles.stopped, puzzles.worksheet = dealt.seed, dealt.stopped, dealt.svg
    return puzzles


def dataset(
    out: Path,
    split: Mapping[str, int] | str,
    *,
    layout: Literal["verl", "trl"] = "verl",
    format: Literal["parquet", "jsonl"] = "parquet",
    prompt: Path | None = None,
    unsolvable: float = 0.0,
    seed: int | None = None,
    deck: Cards = "pips",
    target: int | None = None,
    targets: Span | None = None,
    hand_size: int | Span | None = None,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    unique: Literal[True] = True,
    shuffle: bool = False,
    sort: bool = False,
    exclude: Path | Iterable[Path | Mapping[str, Any] | tuple[Cards, int]] = (),
    rules: Game = "classic",
    whole_steps: bool = False,
    operations: str | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Dataset:
    """Write a file for each split in the folder `out`, with no hand in two of them.

    `split` is such as {"train": 10000, "test": 1000}. `prompt` is the file of a template, with
    {numbers} and {target}. No hand in `exclude` is dealt, with any target.
    """
    if isinstance(split, Mapping):
        split = ",".join(f"{name}={rows}" for name, rows in split.items())
    return _run(Dataset, "make24 dataset", locals())
