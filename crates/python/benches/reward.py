"""The CPU time of a reward, beside a scorer that calls `eval` and reasoning-gym's.

Run it with a release build of the package and reasoning-gym installed.
"""

import re
import statistics
import time
from collections.abc import Callable
from typing import Any

import reasoning_gym
from reasoning_gym.utils import extract_answer

from cardsharp import make24, rewards

Scorer = Callable[[str, dict[str, Any]], object]
TAG = re.compile(r"<answer>(.*?)</answer>", re.DOTALL)
NUMBER = re.compile(r"\d+")
ARITHMETIC = re.compile(r"[\d+\-*/().\s]+")


def with_eval(text: str, puzzle: dict[str, Any]) -> float:
    """The usual kind of scorer: the last tag, its numbers, and its value as a float."""
    tags = TAG.findall(text)
    if not tags or not ARITHMETIC.fullmatch(answer := tags[-1].strip()):
        return 0.0
    if sorted(map(int, NUMBER.findall(answer))) != sorted(puzzle["numbers"]):
        return 0.0
    try:
        return float(abs(eval(answer, {"__builtins__": None}) - puzzle["target"]) < 1e-5)
    except ZeroDivisionError:
        return 0.0


def outputs() -> list[tuple[str, dict[str, Any]]]:
    """Texts of about 800 characters. Every second one is right, and all use the right numbers."""
    rows = []
    for at, puzzle in enumerate(make24.deal(200, seed=1, deck="1..25", targets="10..99")):
        answer = f"-({puzzle.solution})" if at % 2 else puzzle.solution
        attempt = f"Let me try {', then '.join(puzzle.steps)}. I should check that once more.\n"
        text = f"<think>\n{attempt * 9}</think>\n<answer> {answer} </answer>"
        rows.append((text, {"numbers": puzzle.cards, "target": puzzle.target}))
    return rows


def main() -> None:
    rows = outputs()
    gym = reasoning_gym.get_score_answer_fn("countdown")
    scorers: dict[str, Scorer] = {
        "cardsharp": lambda text, puzzle: rewards.compute_score("countdown", text, puzzle),
        "cardsharp, strict": lambda text, it: rewards.compute_score(None, text, it, strict=True),
        "regular expressions and eval": with_eval,
        "reasoning-gym": lambda text, puzzle: gym(extract_answer(text), {"metadata": puzzle}),
    }
    times: dict[str, list[float]] = {name: [] for name in scorers}
    for _ in range(15):
        for name, score in scorers.items():
            start = time.process_time()
            right = sum(score(text, puzzle) == 1 for text, puzzle in rows)
            times[name].append((time.process_time() - start) / len(rows))
            assert right == len(rows) // 2, name
    ours = statistics.median(times["cardsharp"])
    for name, samples in times.items():
        median = statistics.median(samples)
        print(f"{name:30} {median * 1e6:6.1f} µs {median / ours:6.1f} times")

    columns = zip(*((text, it["numbers"], it["target"]) for text, it in rows * 250))
    texts, hands, targets = map(list, columns)
    for threads in 1, None:
        start = time.perf_counter()
        make24.check_many(texts, hands, targets, threads=threads)
        each = (time.perf_counter() - start) / len(texts)
        print(f"check_many, threads={threads!s:10} {each * 1e6:6.1f} µs of wall time")


if __name__ == "__main__":
    main()
