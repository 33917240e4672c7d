from collections.abc import Sequence
from typing import Final

from typing_extensions import TypeAlias

__all__ = [
    "VERSION",
    "check_many",
    "compare",
    "is_puzzle_field",
    "main",
    "overlap",
    "requests",
    "reward",
    "run",
    "summary",
]

# The keywords of `rewards.score_answer`, in their order.
_Options: TypeAlias = tuple[bool, bool, bool, float, float, object, str | None, bool | None]

VERSION: Final[str]

def check_many(arguments: dict[str, object]) -> list[str]: ...
def compare(arguments: dict[str, object]) -> list[str]: ...
def is_puzzle_field(name: str) -> bool: ...
def main(words: Sequence[str]) -> int: ...
def overlap(arguments: dict[str, object]) -> str: ...
def requests() -> list[tuple[str, list[tuple[str, str | None]]]]: ...
def reward(
    answer: object, row: object, prompt: object, options: _Options
) -> tuple[float, bool] | None: ...
def run(command: str, arguments: dict[str, object]) -> tuple[str, str | None]: ...
def summary(arguments: dict[str, object]) -> list[str]: ...
