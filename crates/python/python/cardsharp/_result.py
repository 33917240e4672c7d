"""Results: a command's JSON, read through attributes."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from . import _native


class Result(Mapping[str, Any]):
    """What a solver found. Its attributes, and its keys, are those of the command's JSON.

    >>> from cardsharp import slap
    >>> found = slap.search(n=4)
    >>> found.longest, found["count"], found.rule.cards
    (9, 1, [1, 2, 3, 4])
    """

    __slots__ = ("_source", "_svg")

    def __init__(self, source: str | dict[str, Any], svg: str | None = None) -> None:
        self._source = source
        self._svg = svg

    def _fields(self) -> dict[str, Any]:
        # JSON is read on first use, for this is the one step that cannot use every core.
        source = self._source
        if isinstance(source, str):
            self._source = source = _DECODER.decode(source)._fields()
        assert isinstance(source, dict)
        return source

    def __getitem__(self, key: str) -> Any:
        return self._fields()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields())

    def __len__(self) -> int:
        return len(self._fields())

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name in (fields := self._fields()):
            return fields[name]
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._source, self._svg)

    def __repr__(self) -> str:
        fields = (f"{key}={_SHORT.repr(value)}" for key, value in self.items())
        return f"{type(self).__name__}({', '.join(fields)})"

    def to_dict(self) -> dict[str, Any]:
        """A copy made of plain dicts and lists, equal to the command's JSON."""
        return {key: _plain(value) for key, value in self.items()}

    @property
    def svg(self) -> str | None:
        """The picture that the command's `--plot` draws, if it has one."""
        return self._svg

    def _repr_svg_(self) -> str | None:
        return self._svg


class Answer(Result):
    """The result of work that can be stopped: whether it is `proved`, and what `stopped` it."""

    __slots__ = ()
    proved: bool
    stopped: str | None


class Progress(Result):
    """How far a stage of the work has come. `total` is 0 when it is not known."""

    __slots__ = ()
    stage: str
    done: int
    total: int


def _plain(value: Any) -> Any:
    if isinstance(value, Result):
        return value.to_dict()
    return [_plain(item) for item in value] if isinstance(value, list) else value


class _Short(reprlib.Repr):
    """Cuts long lists short, but leaves a deck or a sequence of usual length whole."""

    def repr_list(self, x: list[Any], level: int) -> str:
        most = 64 if x and isinstance(x[0], int) else 6
        shown = [self.repr1(item, level) for item in x[:most]]
        return f"[{', '.join(shown)}{f', ... {len(x) - most} more' if len(x) > most else ''}]"

    def repr_Result(self, x: Result, level: int) -> str:
        fields = (f"{key!r}: {self.repr1(value, level)}" for key, value in x.items())
        return f"{{{', '.join(fields)}}}"


_SHORT = _Short()
_SHORT.maxstring = 120
_DECODER = json.JSONDecoder(object_hook=Result)
_R = TypeVar("_R", bound=Result)


def run(kind: type[_R], command: str, arguments: dict[str, Any]) -> _R:
    """Run a command with a function's own arguments, which are the fields of its request."""
    listener = arguments.get("progress")
    if callable(listener):
        arguments = {**arguments, "progress": lambda report: listener(Progress(report))}
    return kind(*_native.run(command, arguments))
