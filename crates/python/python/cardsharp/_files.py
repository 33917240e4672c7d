"""Files of answers and puzzles, of any kind that `cardsharp make24 grade` reads."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _native
from ._result import Result
from ._types import Path


def _grouped(lines: list[str], options: dict[str, Any]) -> Any:
    results = [Result(line) for line in lines]
    return results if options.get("group_by") is not None else results[0]


def summary(files: Path | Iterable[Path], *, pass_at: Iterable[int] = (1,), **options: Any) -> Any:
    """The totals of `grade --summary`, with the `interval` of pass@1, or with `group_by` a list.

    The `options` are that command's flags, such as `final=True` or `answer_column="text"`. Rows
    that cannot be read are counted in `errors`.

    >>> summary("answers.jsonl", pass_at=[1, 8]).interval  # doctest: +SKIP
    [0.41, 0.47]
    """
    return _grouped(_native.summary({**options, "files": files, "pass_at": pass_at}), options)


def compare(a: Path, b: Path, **options: Any) -> Any:
    """Test two files of answers, paired by puzzle. The `options` are those of `summary`.

    The result has the `difference` of b's pass@1 less a's, with its `interval` and `p`.

    >>> compare("before.jsonl", "after.jsonl", final=True).p < 0.05  # doctest: +SKIP
    True
    """
    return _grouped(_native.compare({**options, "a": a, "b": b}), options)


def overlap(a: Path, b: Path, **options: Any) -> Result:
    """Count the `puzzles` of file b, and its `hands` with any target, that are also in file a.

    The `options` say how to read the files, such as `hand_column="nums"`.

    >>> overlap("train.parquet", "test.parquet").hands  # doctest: +SKIP
    0
    """
    return Result(_native.overlap({**options, "a": a, "b": b}))
