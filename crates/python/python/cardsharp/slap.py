"""Sequences of cards in which no two adjacent blocks have equal sums.

The cards are 1 to `n`, or the set `cards`. A slap is `blocks` adjacent blocks of equal sum, which
may have to be of `equal_length`, with sums taken modulo `mod`. Blocks may instead be of
`equal_mean`, or `abelian`: rearrangements of each other. Those of one length slap only from
`min_block` cards. With `digits`, each digit of a string is one card.
"""

from __future__ import annotations

from collections.abc import Iterable

from ._result import Answer, Result
from ._result import run as _run
from ._types import Cards, Listener, Path, Span


class Check(Result):
    """Whether a sequence is slapped, after how many cards, and by which blocks.

    It is true if the sequence passes the check, and so is not slapped.
    """

    __slots__ = ()
    slapped: bool
    length: int
    at: int | None
    blocks: list[list[int]] | None

    def __bool__(self) -> bool:
        return not self.slapped


class Search(Answer):
    """The longest sequences. For a range of `n`, `results` has one such for each."""

    __slots__ = ()
    longest: int
    count: int
    sequences: list[list[int]]


class Count(Answer):
    """How many unslapped sequences there are of each length from 1."""

    __slots__ = ()
    counts: list[int]
    cut_off: bool


class Hunt(Result):
    """The longest sequence that was found."""

    __slots__ = ()
    longest: int
    sequences: list[list[int]]
    proved: bool


class Estimate(Result):
    """What a search or a count would cost."""

    __slots__ = ()
    nodes: float
    seconds: float
    cpu_seconds: float
    at_least: bool


def check(
    sequence: Cards,
    *,
    n: int | None = None,
    cards: Cards | None = None,
    blocks: int = 2,
    equal_length: bool = False,
    mod: int | None = None,
    equal_mean: bool = False,
    abelian: bool = False,
    min_block: int = 1,
    digits: bool = False,
) -> Check:
    """Find the first slap in a sequence.

    >>> check([4, 10, 2, 12, 5]).blocks
    [[10, 2], [12]]
    """
    return _run(Check, "slap check", locals())


def search(
    n: int | Span | None = None,
    *,
    cards: Cards | None = None,
    blocks: int = 2,
    equal_length: bool = False,
    mod: int | None = None,
    equal_mean: bool = False,
    abelian: bool = False,
    min_block: int = 1,
    digits: bool = False,
    bound: int | None = None,
    from_: Cards | None = None,
    max_length: int | None = None,
    shard: str | None = None,
    double_check: bool = False,
    checkpoint: Path | None = None,
    like: Path | None = None,
    limit: int | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Search:
    """Prove the greatest length, and list up to `limit` sequences that have it.

    The work is saved in `checkpoint` every few seconds and when it is stopped, and is resumed from
    there. `bound` or `from_` gives a length to start from. `shard` is a part such as "2/8".

    >>> search(n=6).longest
    21
    >>> [found.longest for found in search(n=range(1, 6)).results]
    [1, 3, 7, 9, 15]
    """
    return _run(Search, "slap search", locals())


def count(
    n: int | None = None,
    *,
    cards: Cards | None = None,
    blocks: int = 2,
    equal_length: bool = False,
    mod: int | None = None,
    equal_mean: bool = False,
    abelian: bool = False,
    min_block: int = 1,
    digits: bool = False,
    max_length: int | None = None,
    shard: str | None = None,
    double_check: bool = False,
    checkpoint: Path | None = None,
    like: Path | None = None,
    plot: Path | None = None,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Count:
    """Count the unslapped sequences of each length.

    >>> count(n=2).counts
    [2, 2, 2]
    >>> count(n=3, abelian=True, min_block=2, max_length=5).counts
    [3, 9, 27, 66, 162]
    """
    return _run(Count, "slap count", locals())


def hunt(
    n: int | None = None,
    *,
    cards: Cards | None = None,
    blocks: int = 2,
    equal_length: bool = False,
    mod: int | None = None,
    equal_mean: bool = False,
    abelian: bool = False,
    min_block: int = 1,
    digits: bool = False,
    from_: Cards | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Hunt:
    """Look for a long sequence for 30 seconds or `time_limit`, where a proof would take too long.

    >>> check(hunt(n=12, time_limit=0.2).sequences[0]).slapped
    False
    """
    return _run(Hunt, "slap hunt", locals())


def estimate(
    n: int | None = None,
    *,
    cards: Cards | None = None,
    blocks: int = 2,
    equal_length: bool = False,
    mod: int | None = None,
    equal_mean: bool = False,
    abelian: bool = False,
    min_block: int = 1,
    digits: bool = False,
    count: bool = False,
    bound: int | None = None,
    from_: Cards | None = None,
    max_length: int | None = None,
    shard: str | None = None,
    double_check: bool = False,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Estimate:
    """Estimate the cost of a search or, with `count`, of a count.

    >>> estimate(n=5).seconds < 60
    True
    """
    return _run(Estimate, "slap estimate", locals())


def merge(
    files: Path | Iterable[Path],
    *,
    limit: int | None = None,
    plot: Path | None = None,
) -> Result:
    """Join the checkpoints of all the shards of a search or a count.

    >>> merge(["1.ckpt", "2.ckpt"]).longest  # doctest: +SKIP
    21
    """
    return _run(Result, "slap merge", locals())


def status(
    files: Path | Iterable[Path],
) -> Result:
    """Say what checkpoints hold, even while they are in use.

    >>> status("h11.ckpt").checkpoints[0].done  # doctest: +SKIP
    0.25
    """
    return _run(Result, "slap status", locals())


def spot_check(
    files: Path | Iterable[Path],
    *,
    share: float | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Listener | None = None,
    threads: int | None = None,
) -> Result:
    """Search a random `share` of a checkpoint's finished work again, by a plainer method.

    A contradiction raises `RuntimeError`.

    >>> spot_check("h10.ckpt", share=0.01).stopped  # doctest: +SKIP
    """
    return _run(Result, "slap spot-check", locals())
