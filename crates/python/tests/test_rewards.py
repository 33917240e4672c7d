"""The rewards, called as verl, TRL and reasoning-gym call them."""

import json
import pickle
from fractions import Fraction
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
        reward_router_address="router:1",
        reward_model_tokenizer=object(),
    )
    assert [score(solution_str=text) for text in (RIGHT, WRONG, None, "")] == [1, 0, 0, 0]
    assert type(score(solution_str=RIGHT)) is float


def test_verl_may_send_the_function_to_a_process_and_call_it_by_position():
    score = pickle.loads(pickle.dumps(partial(rewards.compute_score, format_score=0.1)))
    assert score("countdown", RIGHT, PUZZLE, None) == {"score": 1.0, "acc": 1.0}
    assert score("countdown", WRONG, PUZZLE, None) == {"score": 0.1, "acc": 0.0}


def test_verl_calls_in_batches():
    scores = rewards.compute_score_batch(
        data_sources=np.array(["countdown"] * 2, dtype=object),
        solution_strs=[RIGHT, WRONG],
        ground_truths=[PUZZLE] * 2,
        extra_infos=[{}, {}],
    )
    assert scores == [1.0, 0.0]


@pytest.mark.parametrize("strict", [False, True])
def test_the_example_in_an_echoed_prompt_earns_nothing(strict):
    prompt = "User: Use <think> </think> tags. Reply like <answer> 79 - 44 + 15 </answer>.\n"
    prompt += "Assistant: Let me solve this step by step.\n"
    score = partial(rewards.compute_score, None, ground_truth=PUZZLE, strict=strict)
    assert [score(prompt + reply) for reply in ("", "<think>", RIGHT, WRONG)] == [0, 0, 1, 0]


def test_keywords_choose_the_rule():
    score = partial(rewards.score_answer, entry=PUZZLE, format_score=0.25)
    assert score("Answer: 79-44+15") == 1
    assert score("Answer: 79-44+15", strict=True) == 0
    assert score("79-44-15") == 0.25
    assert {score(text) for text in ("79+44", "<answer>15</answer>", "79**44", "79-", "Hm")} == {0}
    assert score("15-44+79") == 1
    assert score("15-44+79", whole_steps=True) == 0.25
    spare = {"numbers": [44, 15, 79, 3], "target": 50}
    assert score("79-44+15", entry=spare) == 0
    assert score("79-44+15", entry=spare, rules="countdown") == 1
    assert score("79-44+15", entry={**spare, "rules": "countdown"}) == 1


def test_the_answer_must_end_the_reply():
    draft = "So I would write <answer>79-44+15</answer>. But wait, should it"
    assert rewards.compute_score(None, draft, PUZZLE) == 0
    assert rewards.compute_score(None, RIGHT + "\nDone!", PUZZLE, strict=True) == 0
    assert rewards.compute_score(None, RIGHT + "\nDone!", PUZZLE, final=False) == 1
    assert not make24.check(RIGHT + "\nDone!", [44, 15, 79], 50, final=True)


def test_thinking_that_the_prompt_opened_must_be_closed():
    draft, user = "I could say <answer>79-44+15</answer>", {"role": "user", "content": "Go"}
    closed = f"Hm.</think>{draft}"
    score = partial(rewards.countdown_reward, nums=[[44, 15, 79]] * 2, target=50)
    for prompt in (
        "User: Go\nAssistant: <think>",
        [user, {"role": "assistant", "content": "<think>"}],
    ):
        assert score([prompt] * 2, [draft, closed]) == [0, 1]
    assert score(["Work in <think> tags.", [user]], [draft] * 2) == [1, 1]
    parsed = [{"role": "assistant", "reasoning_content": "Hm.", "content": draft}]
    assert score([[user]] * 2, [draft, parsed], thinking=True) == [0, 1]
    assert rewards.compute_score(None, draft, PUZZLE, thinking=True) == 0


@pytest.mark.parametrize(
    "option", [{"strcit": True}, {"Strict": True}, {"format_reward": 0.1}, {"rule": "countdown"}]
)
def test_a_misspelt_option_raises(option):
    for call in (
        partial(rewards.compute_score, None, RIGHT, PUZZLE),
        partial(rewards.compute_score_batch, None, [RIGHT], [PUZZLE]),
        partial(rewards.countdown_reward, None, [RIGHT], metadata=[PUZZLE]),
        partial(rewards.score_answer, RIGHT, PUZZLE),
    ):
        with pytest.raises(TypeError, match=next(iter(option))):
            call(**option)


def test_no_target_is_assumed():
    hand, trl = [1, 2, 3, 4], partial(rewards.countdown_reward, None, ["1+2+3+4"])
    assert rewards.compute_score(None, "1+2+3+4", {"numbers": hand, "target_number": 10}) == 1
    assert trl(metadata=[{"numbers": hand}], target=[10]) == [1]
    assert trl(nums=[hand], default_target=10) == [1]
    for columns in {}, {"ground_truth": [10]}, {"ground_truth": [10], "default_target": 24}:
        with pytest.raises(ValueError, match="target"):
            trl(nums=[hand], **columns)
    rows = [
        {"source_dataset": "countdown", "numbers": hand, "target": 10},
        {"source_dataset": "puzzle24", "numbers": hand, "target": None},
    ]
    assert rewards.countdown_reward(None, ["1+2+3+4", "1*2*3*4"], metadata=rows) == [1, 1]


@pytest.mark.parametrize("target", ["7.5", 7.5, "15/2", Fraction(15, 2), np.float32(7.5)])
def test_a_target_may_be_a_fraction(target):
    assert rewards.score_answer("7/2+4", {"numbers": [7, 2, 4], "target": target}) == 1
    assert make24.check("7/2+4", [7, 2, 4], target)


def test_a_true_claim_of_no_solution_is_paid():
    claims, hands = ["<answer>No solution</answer>"] * 2, [[1, 1, 1, 2], [3, 3, 8, 8]]
    assert rewards.countdown_reward(None, claims, nums=hands, target="24.0") == [1, 0]


def test_trl_passes_strings_or_messages_and_every_column():
    def reply(content):
        return {"role": "assistant", "content": content}

    cases = [
        (RIGHT, 1),
        (WRONG, 0),
        (None, 0),
        ([], 0),
        (type("NAType", (), {})(), 0),
        ([reply(RIGHT)], 1),
        ([{"from": "human", "value": WRONG}, {"from": "gpt", "value": RIGHT}], 1),
        ([{"role": "model", "content": [{"type": "output_text", "text": RIGHT}]}], 1),
        (["44-15=29", "79-29=50"], 1),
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
    assert rewards.countdown_reward(completions=["4*6"], cards=["4 6"], goal=[24]) == [1]
    assert rewards.countdown_reward(completions=["4+6"], numbers=[[4, 6]], target=10) == [1]
    assert rewards.countdown_reward(completions=[RIGHT] * 2, metadata=[PUZZLE, None]) == [1, None]
    assert rewards.countdown_reward(completions=[RIGHT], nums=[None], target=[None]) == [None]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rewards.compute_score(None, RIGHT, {"target": 50}), "numbers"),
        (lambda: rewards.compute_score(None, RIGHT, "fifty"), "fifty"),
        (lambda: rewards.compute_score(RIGHT, PUZZLE), "a puzzle is"),
        (lambda: rewards.score_answer(RIGHT, {**PUZZLE, "target": None}), "default_target"),
        (lambda: rewards.score_answer(RIGHT, {**PUZZLE, "target": "5o"}), "5o"),
        (lambda: rewards.score_answer(RIGHT, {"numbers": [], "target": 1}), "hand"),
        (lambda: rewards.countdown_reward([], [RIGHT], question=["?"]), "question"),
        (lambda: rewards.countdown_reward([], [RIGHT], nums=[[1], [2]]), "2 rows"),
    ],
)
def test_a_puzzle_that_cannot_be_read_is_an_error(call, cause):
    with pytest.raises(ValueError, match=cause):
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
