"""Reward functions for verl, TRL and reasoning-gym.

A reward is 1.0 for a correct answer and 0.0 otherwise. No text makes one raise, hang or print. A
puzzle that cannot be read does raise, for a silent 0.0 would spoil a whole run.

Every function takes these keywords:

strict
    Take only the last closed `<answer>` tag outside the thinking, which must hold one expression.
final
    Take only an answer that ends the reply. This is the default.
thinking
    The prompt opened the thinking, so the reply must close it.
format_score
    The reward for a wrong attempt at this hand: arithmetic with + - * / on the right cards.
step_score
    An unfinished or wrong chain earns this times its `progress`, as `make24.steps` gives it, if
    that is more than `format_score`. It is from 0 to 1, for hands of up to 8 numbers.
default_target
    The target of a puzzle that has none. Without it, such a puzzle raises.
rules
    "classic" uses every number once and allows fractions, as the Countdown data sets for language
    models do. "countdown" is the television show's game, in which numbers may be left out. The
    default is what the puzzle says, or else "classic".
whole_steps
    Allow no fraction or negative number on the way.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any

from ._native import is_puzzle_field as _is_puzzle_field
from ._native import reward as _reward
from ._types import Game, Target, Text

__all__ = ["compute_score", "compute_score_batch", "countdown_reward", "score_answer"]

# What verl's reward managers pass of their own, besides objects.
_VERL = ("reward_router_address", "sandbox_fusion_url", "memory_limit_mb")
_NO_HAND = "the puzzle's hand is None"


def compute_score(
    data_source: object = None,
    solution_str: Text = None,
    ground_truth: Mapping[str, Any] | str | None = None,
    extra_info: object = None,
    *,
    strict: bool = False,
    final: bool = True,
    thinking: bool = False,
    format_score: float = 0.0,
    step_score: float = 0.0,
    default_target: Target | None = None,
    rules: Game | None = None,
    whole_steps: bool | None = None,
    **kwargs: object,
) -> float | dict[str, float]:
    """The reward for verl. `ground_truth` is a dict, or its JSON, with `numbers` and `target`.

    verl logs a bare number as the accuracy, so with a partial score the result is a dict.

    >>> puzzle = {"numbers": [44, 15, 79], "target": 50}
    >>> compute_score("countdown", "<answer>79 - (44 - 15)</answer>", puzzle)
    1.0
    >>> compute_score("countdown", "<answer>79 - 44 - 15</answer>", puzzle, format_score=0.1)
    {'score': 0.1, 'acc': 0.0}
    """
    if kwargs:
        _refuse_options({name: it for name, it in kwargs.items() if name not in _VERL})
    if isinstance(data_source, str) and data_source == "puzzle24":
        default_target = 24
    options = strict, final, thinking, format_score, step_score, default_target, rules, whole_steps
    scored = _reward(solution_str, ground_truth, None, options)
    if scored is None:
        raise ValueError(_NO_HAND)
    is_partial = format_score or step_score
    return {"score": scored[0], "acc": float(scored[1])} if is_partial else scored[0]


def compute_score_batch(
    data_sources: Sequence[object] | None,
    solution_strs: Sequence[Text],
    ground_truths: Sequence[Mapping[str, Any] | str],
    extra_infos: object = None,
    **kwargs: Any,
) -> list[float | dict[str, float]]:
    """`compute_score` for a reward manager that passes whole batches.

    >>> compute_score_batch(None, ["4*6", "4+6"], [{"numbers": [4, 6], "target": 24}] * 2)
    [1.0, 0.0]
    """
    count = len(solution_strs)
    sources = _column("data_sources", data_sources, count)
    rows = zip(sources, solution_strs, _column("ground_truths", ground_truths, count))
    return [compute_score(*row, **kwargs) for row in rows]


def countdown_reward(
    prompts: Sequence[Text] | None = None,
    completions: Sequence[Text] | None = None,
    *,
    strict: bool = False,
    final: bool = True,
    thinking: bool = False,
    format_score: float = 0.0,
    step_score: float = 0.0,
    default_target: Target | None = None,
    rules: Game | Sequence[Game | None] | None = None,
    whole_steps: bool | Sequence[bool | None] | None = None,
    **columns: Any,
) -> list[float | None]:
    """The rewards for TRL's `GRPOTrainer`. A completion is a string or a list of chat messages.

    The data set has columns such as `nums` and `target`. A row whose hand is `None` belongs to
    another task and gets `None`, which TRL leaves out.

    >>> chat = [{"role": "assistant", "content": "I got (1+2)*3."}]
    >>> countdown_reward(completions=[chat, "1+2+3"], nums=[[1, 2, 3]] * 2, target=[9, 9])
    [1.0, 0.0]
    """
    if completions is None:
        raise TypeError("countdown_reward needs completions")
    count = len(completions)
    needed = {
        name: _column(name, it, count) for name, it in columns.items() if _is_puzzle_field(name)
    }
    _refuse_options({name: it for name, it in columns.items() if name not in needed})
    if not needed:
        raise ValueError(f"no column such as nums holds the hand: there are only {list(columns)}")
    # TRL passes a data set's `rules` and `whole_steps` as it does any column.
    games, steps = _column("rules", rules, count), _column("whole_steps", whole_steps, count)
    prompts = _column("prompts", prompts if prompts is None or len(prompts) else None, count)
    scores = []
    shared = (strict, final, thinking, format_score, step_score, default_target)
    for at, answer in enumerate(completions):
        row = {name: column[at] for name, column in needed.items()}
        if "operations" in row and not isinstance(rules, str):
            # A row's operations count only beside its own rules.
            row["rules"] = games[at]
        scored = _reward(answer, row, prompts[at], (*shared, games[at], steps[at]))
        scores.append(None if scored is None else scored[0])
    return scores


def score_answer(
    answer: Text,
    entry: Mapping[str, Any],
    *,
    strict: bool = False,
    final: bool = True,
    thinking: bool = False,
    format_score: float = 0.0,
    step_score: float = 0.0,
    default_target: Target | None = None,
    rules: Game | None = None,
    whole_steps: bool | None = None,
) -> float:
    """The score for an entry of reasoning-gym's `countdown` or `puzzle24`.

    `answer` is an expression, or the model's whole text. With `strict` it must be the whole text.

    >>> entry = {"metadata": {"source_dataset": "puzzle24", "numbers": [3, 3, 8, 8]}}
    >>> score_answer("8/(3-8/3)", entry)
    1.0
    """
    options = strict, final, thinking, format_score, step_score, default_target, rules, whole_steps
    scored = _reward(answer, entry, None, options)
    if scored is None:
        raise ValueError(_NO_HAND)
    return scored[0]


def _refuse_options(unread: Mapping[str, object]) -> None:
    """A trainer adds columns and objects. A lone number, flag or text was meant as an option."""
    for name, value in unread.items():
        if isinstance(value, (Number, str)):
            raise TypeError(
                f"there is no option {name!r}: the options are strict, final, thinking,"
                " format_score, step_score, default_target, rules and whole_steps"
            )


def _column(name: str, values: Any, count: int) -> list[Any]:
    """One value for each answer, from a column or from one value for all."""
    if isinstance(values, (str, Mapping)) or not hasattr(values, "__len__"):
        return [values] * count
    if len(values) != count:
        raise ValueError(f"there are {count} answers, but {name} has {len(values)} rows")
    return list(values)
