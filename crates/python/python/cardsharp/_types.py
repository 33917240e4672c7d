"""The kinds of argument that several functions take."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from os import PathLike
from typing import Any, Callable, Literal, SupportsIndex, Union

from ._result import Progress

Cards = Union[str, Iterable[Union[SupportsIndex, str]]]
Game = Literal["classic", "countdown"]
Listener = Callable[[Progress], object]
Path = Union[str, PathLike[str]]
Span = Union[range, str, tuple[int, int]]
Target = Union[SupportsIndex, float, Fraction, str]
Text = Union[str, bytes, float, Mapping[str, Any], Sequence[Mapping[str, Any]], None]
