"""Hostile text, threads, forks and Ctrl-C."""

import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Thread

import pytest

from cardsharp import deck, make24, rewards, slap

PUZZLE = {"numbers": [1, 2, 3, 4], "target": 24}
PIECES = [
    *"(){[<\\9*=!:\r\0\ud800é",
    *["1+", "1\n", "1=1\n", "1=1 so\n\n", "9**", "9/", "- 1\n", "no ", "a-", '{"a":', '{"":1}'],
    *["\\boxed{", "\\boxed{1}", "\\frac{1}", "Answer: 1\n", "answer ", "Assistant:", "1</think>"],
    *["<think>", "<answer>", "<answer>1</answer> no ", "</answer>", "1<think></think>", "<s>"],
    *["| 1+1 | 2 |\n", "1+1→2 ", "a <think> ", "User: 1+1\n", "assistant", "\\color{", "1+1 or "],
]


@pytest.mark.parametrize("piece", PIECES, ids=ascii)
def test_no_text_raises_or_prints(piece, capfd):
    for size in (2_000, 100_000):
        text = piece * (size // len(piece))
        for form in ("{}", "Answer: {}", "\\boxed{{{}}}", "<answer>{}</answer>"):
            for strict in (False, True):
                assert rewards.score_answer(form.format(text), PUZZLE, strict=strict) == 0
    assert capfd.readouterr() == ("", "")


def test_bad_encoding_and_great_length_are_verdicts():
    assert make24.check("\udcff<answer>1*2*3*4</answer>", [1, 2, 3, 4]).correct
    assert make24.check(b"\xff<answer>1*2*3*4</answer>", [1, 2, 3, 4]).correct
    assert make24.check("1*2*3*\ud8004", [1, 2, 3, 4]).reason == "unreadable"
    assert make24.check("1*2*3*4" + " " * 5_000_000, [1, 2, 3, 4]).reason == "over-limit"


def a_bit_of_everything(_=None):
    verdicts = make24.check_many(["1*2*3*4", "1+2+3+4"] * 100, [[1, 2, 3, 4]] * 200)
    return (
        sum(map(bool, verdicts)),
        rewards.score_answer("1*2*3*4", PUZZLE),
        slap.search(n=5).longest,
        deck.count(ranks=3).winning,
        make24.odds("standard").targets[0].solvable_hands,
    )


EXPECTED = (100, 1.0, 15, "9", 1362)


def test_many_threads():
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(a_bit_of_everything, range(16))) == [EXPECTED] * 16


@pytest.mark.skipif(sys.platform == "win32", reason="no fork")
def test_a_child_forked_after_use():
    assert a_bit_of_everything() == EXPECTED
    with multiprocessing.get_context("fork").Pool(2) as children:
        assert children.map_async(a_bit_of_everything, range(2)).get(120) == [EXPECTED] * 2


def test_long_work_lets_other_threads_run_and_ends_with_its_listener():
    started, finished, raised = Event(), Event(), []

    def listen(progress):
        started.set()
        if finished.is_set():
            raise InterruptedError(progress.stage)

    def search():
        with pytest.raises(InterruptedError) as error:
            slap.search(n=13, progress=listen, time_limit=120)
        raised.append(error)

    thread = Thread(target=search)
    thread.start()
    assert started.wait(60)
    assert a_bit_of_everything() == EXPECTED
    finished.set()
    thread.join()
    assert raised


@pytest.mark.skipif(sys.platform == "win32", reason="no SIGINT for a child")
@pytest.mark.parametrize(
    "call",
    [
        "slap.search(n=13",
        "slap.hunt(n=30, time_limit=1e6",
        "deck.upstart(ranks=40, copies=4",
        "deck.kruskal(trials=10**12",
        "make24.solve([2, 3, 5, 7, 11, 13, 17, 19, 23], 10**17",
    ],
)
def test_ctrl_c_stops_work_that_would_not_end(call):
    script = f"""
import signal
from cardsharp import *
signal.signal(signal.SIGINT, signal.default_int_handler)
{call}, progress=lambda _: print(flush=True))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as child:
        try:
            child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[1].endswith("KeyboardInterrupt\n")
        finally:
            child.kill()
