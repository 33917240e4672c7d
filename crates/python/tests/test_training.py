"""Data sets as a trainer loads them, and rewards for steps."""

from fractions import Fraction

import datasets
import pyarrow.parquet
import pytest

from cardsharp import make24, rewards

PUZZLE = {"numbers": [2, 5, 8, 11], "target": 24}


def reply(solution):
    return f"<answer>{solution or 'No solution'}</answer>"


@pytest.mark.parametrize("rules", [{}, {"rules": "countdown"}, {"operations": "+-*"}])
@pytest.mark.parametrize("layout", ["verl", "trl"])
def test_every_row_loads_and_its_own_solution_earns_the_reward(tmp_path, layout, rules):
    flags = dict(seed=1, deck="1..30", targets="10..40", hand_size=(3, 4), unsolvable=0.1, **rules)
    sizes, loaded = {"train": 300 if rules else 2100, "test": 60}, []
    for kind, builder in [("parquet", "parquet"), ("jsonl", "json")]:
        made = make24.dataset(tmp_path, sizes, layout=layout, format=kind, shuffle=True, **flags)
        files = {split.name: split.file for split in made.splits}
        splits = datasets.load_dataset(builder, data_files=files, cache_dir=tmp_path / "cache")
        loaded.append({name: split.to_list() for name, split in splits.items()})
    assert loaded[0] == loaded[1]
    assert loaded[0]["test"] == pyarrow.parquet.read_table(tmp_path / "test.parquet").to_pylist()

    hands = []
    for name, rows in loaded[0].items():
        if layout == "verl":
            puzzles = [row["reward_model"]["ground_truth"] for row in rows]
            numbers, extras = [it["numbers"] for it in puzzles], [it["extra_info"] for it in rows]
            replies = [reply(it["solution"]) for it in extras]
            scores = rewards.compute_score_batch(None, replies, puzzles, extras, strict=True)
        else:
            columns = {key: [row[key] for row in rows] for key in rows[0]}
            numbers, extras = columns["nums"], rows
            replies = [reply(it) for it in columns["solution"]]
            scores = rewards.countdown_reward(columns.pop("prompt"), replies, **columns)
        assert scores == [1.0] * sizes[name]
        assert sum(it["solution"] is None for it in extras) == sizes[name] // 10
        assert all((it["level"] is None) == (it["solution"] is None) for it in extras)
        assert all(str(hand) in row["prompt"][0]["content"] for hand, row in zip(numbers, rows))
        hands.append({tuple(sorted(hand)) for hand in numbers})
    assert not hands[0] & hands[1]


def test_a_data_set_that_cannot_be_dealt_raises(tmp_path):
    with pytest.raises(ValueError, match="566"):
        make24.dataset(tmp_path / "data", "train=567")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("11-5=6", 0.2),
        ("11-5=6\n" * 50, 0.2),
        ("<answer>(11-5)*8+2</answer>", 0.4),
        ("<answer>11*5+8+2</answer>", 0.1),
        ("11*5=55", 0.0),
        ("<think>11-5=6, 8/2=4", 0.0),
        ("<answer>11-5=6</answer> or perhaps not", 0.0),
        ("11-5=6, 8/2=4, 6*4=24", 1.0),
    ],
)
def test_steps_earn_their_share(text, score):
    scored = rewards.compute_score("", text, PUZZLE, step_score=0.6, format_score=0.1)
    assert scored == {"score": pytest.approx(score), "acc": score == 1}


def test_no_step_score_reaches_a_right_answer():
    assert rewards.score_answer("11-5=6, 8/2=4, 6*4=24=25", PUZZLE, step_score=1) < 1
    with pytest.raises(ValueError, match="step_score"):
        rewards.score_answer("", PUZZLE, step_score=1.5)


def test_what_a_step_leaves_can_be_solved():
    chat = [{"role": "assistant", "content": "8/3 = 8/3"}]
    (step,) = make24.steps(chat, [3, 3, 8, 8]).steps
    assert (step.left, step.status) == (["8/3", "3", "8"], "on-track")
    assert make24.solve(step.left).solutions == make24.solve([Fraction(8, 3), 3, 8]).solutions != []
