"""The rewards, called as verl, TRL and reasoning-gym call them."""

import json
import pickle
from functools import partial

import numpy as np
import pytest
import reasoning_gym

from cardsharp import make24, rewards

PUZZLE = {"numbers": [44, 15, 79], "target": 50}
RIGHT = "<think>44-15=29</think>\n<answer> 79 - (44 - 15) </answer>"
WRONG = "<think>79 - (44 - 15)</think>\n<answer> 79 - 44 - 15 </answer>"


@pytest.mark.parametrize(
    "puzzle",
    [
        PUZZLE,
        {"numbers": np.array([44, 15, 79]), "target": np.int64(50)},
        {"numbers": np.array([44, 15, 79], dtype=np.float32), "target": 50.0},
        {"nums": ("44", "15", "79"), "target": "50"},
        {"numbers": "44, 15, 79", "target": np.array(50)},
        {"style": "rule", "ground_truth": PUZZLE},
        json.dumps(PUZZLE),
    ],
)
def test_verl_calls_by_keyword_with_whatever_parquet_gave(puzzle):
    score = partial(
        rewards.compute_score,
        data_source="countdown",
        ground_truth=puzzle,
        extra_info={"num_turns": None},
        reward_router_address=None,
    )
    assert [score(solution_str=text) for text in (RIGHT, WRONG, None, "")] == [1, 0, 0, 0]
    assert type(score(solution_str=RIGHT)) is float


def test_verl_may_send_the_function_to_a_process_and_call_it_by_position():
    score = pickle.loads(pickle.dumps(partial(rewards.compute_score, format_score=0.1)))
    assert [score("countdown", text, PUZZLE, None) for text in (RIGHT, WRONG)] == [1.0, 0.1]


def test_verl_calls_in_batches():
    scores = rewards.compute_score_batch(
        data_sources=np.array(["countdown"] * 2, dtype=object),
        solution_strs=[RIGHT, WRONG],
        ground_truths=[PUZZLE] * 2,
        extra_infos=[{}, {}],
        format_score=0.1,
    )
    assert scores == [1.0, 0.1]


@pytest.mark.parametrize("strict", [False, True])
def test_the_example_in_an_echoed_prompt_earns_nothing(strict):
    prompt = "User: Use <think> </think> tags. Reply like <answer> 79 - 44 + 15 </answer>.\n"
    prompt += "Assistant: Let me solve this step by step.\n"
    score = partial(rewards.compute_score, None, ground_truth=PUZZLE, strict=strict)
    assert [score(prompt + reply) for reply in ("", "<think>", RIGHT, WRONG)] == [0, 0, 1, 0]


def test_keywords_choose_the_rule():
    score = partial(rewards.compute_score, None, ground_truth=PUZZLE, format_score=0.25)
    assert score("Answer: 79-44+15") == 1
    assert score("Answer: 79-44+15", strict=True) == 0
    assert [score(text) for text in ("79+44", "79-44-15", "79**44", "79-", "Hm")] == [
        *[0.25] * 2,
        *[0] * 3,
    ]
    assert score("15-44+79") == 1
    assert score("15-44+79", whole_steps=True) == 0.25
    spare = {"numbers": [44, 15, 79, 3], "target": 50}
    assert score("79-44+15", ground_truth=spare) == 0.25
    assert score("79-44+15", ground_truth=spare, rules="countdown") == 1


def test_trl_passes_strings_or_messages_and_every_column():
    def reply(content):
        return {"role": "assistant", "content": content}

    cases = [
        (RIGHT, 1),
        (WRONG, 0),
        (None, 0),
        ([], 0),
        ([reply(RIGHT)], 1),
        ([reply(None)], 0),
        ([reply(RIGHT), {"role": "tool", "content": WRONG}], 1),
        ([reply(RIGHT), {"role": "user", "content": "Sure?"}, reply(WRONG)], 0),
        ([{"role": "user", "content": RIGHT}], 0),
        ([{**reply(""), "reasoning_content": "79-44+15"}], 0),
        ([reply([{"type": "text", "text": RIGHT}, {"type": "thinking", "text": WRONG}])], 1),
    ]
    rows = len(cases)
    scores = rewards.countdown_reward(
        prompts=[RIGHT] * rows,
        completions=[completion for completion, _ in cases],
        completion_ids=[[1, 2]] * rows,
        nums=np.array([[44, 15, 79]] * rows),
        target=np.full(rows, 50),
        solution=["79-44+15"] * rows,
        trainer_state=object(),
        log_metric=print,
    )
    assert scores == [score for _, score in cases]


def test_trl_finds_the_puzzle_in_other_columns():
    assert rewards.countdown_reward(completions=["4*6"], cards=["4 6"]) == [1]
    assert rewards.countdown_reward(completions=["4+6"], numbers=[[4, 6]], target=10) == [1]
    assert rewards.countdown_reward(completions=[RIGHT] * 2, metadata=[PUZZLE, None]) == [1, None]
    assert rewards.countdown_reward(completions=[RIGHT], nums=[None], target=[None]) == [None]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (
            lambda: rewards.compute_score(None, RIGHT, {"target": 50}),
            ValueError,
            "none of the keys",
        ),
        (lambda: rewards.compute_score(None, RIGHT, "fifty"), ValueError, "fifty"),
        (lambda: rewards.compute_score(RIGHT, PUZZLE), TypeError, "not NoneType"),
        (lambda: rewards.score_answer(RIGHT, {**PUZZLE, "target": None}), TypeError, "target"),
        (lambda: rewards.score_answer(RIGHT, {**PUZZLE, "target": "5o"}), ValueError, "5o"),
        (lambda: rewards.score_answer(RIGHT, {"numbers": []}), ValueError, "card"),
        (lambda: rewards.countdown_reward([], [RIGHT], question=["?"]), ValueError, "question"),
        (lambda: rewards.countdown_reward([], [RIGHT], nums=[[1], [2]]), ValueError, "2 hands"),
    ],
)
def test_a_puzzle_that_cannot_be_read_is_an_error(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("name", ["countdown", "puzzle24"])
def test_reasoning_gym_agrees_on_its_own_entries(name):
    data = reasoning_gym.create_dataset(name, size=60, seed=24)
    for entry in data:
        right = entry["answer"]
        for answer in (right, f"({right})+1", f"-({right})", None, "", "no idea"):
            theirs = data.score_answer(answer, entry) == 1
            assert rewards.score_answer(answer, entry) == theirs == (answer == right), entry


@pytest.mark.parametrize(
    ("name", "answer", "numbers", "target", "reason"),
    [
        ("puzzle24", "6*3+6*1", [3, 1, 1, 6], 24, "wrong-cards"),
        ("puzzle24", "7*7/2*1", [7, 7, 2, 1], 24, "wrong-value"),
        ("countdown", "2**3*3*1", [1, 2, 3, 3], 24, "operator-not-allowed"),
        ("countdown", "7//2*8*1", [7, 2, 8, 1], 24, "operator-not-allowed"),
        ("countdown", "30*40+1/100", [30, 40, 1, 100], 1200, "wrong-value"),
        ("puzzle24", "1×2×3×4", [1, 2, 3, 4], 24, "correct"),
        ("countdown", "1*2*3*4 = 24", [1, 2, 3, 4], 24, "correct"),
    ],
)
def test_reasoning_gym_differs_as_the_manual_says(name, answer, numbers, target, reason):
    entry = {"metadata": {"numbers": numbers, "target": target}}
    assert make24.check(answer, numbers, target).reason == reason
    assert rewards.score_answer(answer, entry) == (reason == "correct")
    assert (reasoning_gym.get_score_answer_fn(name)(answer, entry) == 1) != (reason == "correct")
