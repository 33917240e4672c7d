"""The solvers, against the command that the package provides."""

import copy
import itertools
import json
import pickle
import subprocess
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cardsharp import Progress, deck, make24, slap
from cardsharp._result import Answer, Result

COMMAND = Path(sysconfig.get_path("scripts"), "cardsharp")
TIMED = {"cpu_seconds", "versions", "nodes", "seconds"}


def command(words):
    done = subprocess.run([COMMAND, *words.split(), "--json"], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def untimed(fields):
    return {key: key in TIMED or value for key, value in fields.items()}


CALLS = {
    "slap check 4 10 2 12 5": lambda: slap.check([4, 10, 2, 12, 5]),
    "slap check --digits --mod 3 0102": lambda: slap.check("0102", digits=True, mod=3),
    "slap search --n 5 --limit 2": lambda: slap.search(n=5, limit=2),
    "slap search --cards 0..2 --equal-length": lambda: slap.search(
        cards=range(3), equal_length=True
    ),
    "slap count --n 2 --blocks 3 --max-length 6": lambda: slap.count(2, blocks=3, max_length=6),
    "slap estimate --n 4 --count": lambda: slap.estimate(n=4, count=True),
    "deck check --ranks 2 --rule any-ace 2 A A 2": lambda: deck.check(
        "2 A A 2", ranks=2, rule="any-ace"
    ),
    "deck complete 5 2 2 3 3 4 4 1": lambda: deck.complete([5, 2, 2, 3, 3, 4, 4, 1]),
    "deck count --ranks 3 --starts 2 3": lambda: deck.count(
        [3], ranks=3, starts=2, memory_limit="1GiB"
    ),
    "deck upstart --ranks 4": lambda: deck.upstart(ranks=4),
    "deck upstart --ranks 4 --d 2 --count": lambda: deck.upstart(ranks=4, d=2, count=True),
    "deck kruskal --trials 999 --faces 10 --seed 3": lambda: deck.kruskal(
        trials=999, faces=10, seed=3
    ),
    "make24 solve 1 1 1 1": lambda: make24.solve([1, 1, 1, 1]),
    "make24 solve 2 4 6 Q --all --target 9": lambda: make24.solve([2, 4, 6, "Q"], 9, all=True),
    "make24 check 4*(6+1) --hand 1 4 6": lambda: make24.check("4*(6+1)", [1, 4, 6]),
    "make24 check 4*7 --hand 4 6": lambda: make24.check_many(["4*7"], ["4 6"], [24])[0],
    "make24 hands --unsolvable --whole-steps": lambda: make24.hands(
        unsolvable=True, whole_steps=True
    ),
    "make24 odds --targets 1..9 --hand-size 3": lambda: make24.odds(
        targets=range(1, 10), hand_size=3
    ),
    "make24 safe-deck --deck 1,2,3,4,6 --rules countdown": lambda: make24.safe_deck(
        [1, 2, 3, 4, 6], rules="countdown"
    ),
}


@pytest.mark.parametrize("words", CALLS)
def test_a_result_is_the_json_of_its_command(words):
    result = CALLS[words]()
    assert untimed(result.to_dict()) == untimed(command(words)[0])
    assert all(getattr(result, key) == value for key, value in result.to_dict().items())
    assert set(type(result).__annotations__) <= set(result) <= set(dir(result))
    assert repr(result).startswith(f"{type(result).__name__}({next(iter(result))}=")
    assert len(repr(result)) < 2000
    for twin in pickle.loads(pickle.dumps(result)), copy.deepcopy(result):
        assert (type(twin), twin, twin.svg) == (type(result), result, result.svg)


def test_a_seed_deals_what_the_command_deals():
    puzzles = make24.deal(5, seed=7, targets="10..30", difficulty="hard", shuffle=True)
    words = "make24 deal --count 5 --seed 7 --targets 10..30 --difficulty hard --shuffle"
    assert [puzzle.to_dict() for puzzle in puzzles] == command(words)
    twin = pickle.loads(pickle.dumps(puzzles))
    assert (twin, twin.seed) == (puzzles, 7)
    assert puzzles._repr_html_().startswith("<iframe")
    unseeded = make24.deal(3)
    assert make24.deal(3, seed=unseeded.seed) == unseeded


def test_excluded_puzzles_are_not_dealt():
    pairs = {"deck": [2, 3, 8, 12], "hand_size": 2}
    for exclude in [([8, 3], 24)], [{"nums": [3, 8], "target": 24}]:
        assert {tuple(it.cards) for it in make24.deal(9, exclude=exclude, **pairs)} == {(2, 12)}


def test_pictures(tmp_path):
    for draw in deck.complete, make24.odds, lambda plot: slap.count(n=4, plot=plot):
        picture = draw(plot=tmp_path / "plot.svg")._repr_svg_()
        assert ElementTree.fromstring(picture).tag.endswith("svg")
        assert (tmp_path / "plot.svg").read_text(encoding="utf-8") == picture
    assert slap.search(n=2)._repr_svg_() is None


def test_a_picture_never_replaces_a_checkpoint(tmp_path):
    file = tmp_path / "count"
    with pytest.raises(OSError, match="also uses it"):
        slap.count(n=4, checkpoint=file, plot=file)
    assert slap.count(n=4, checkpoint=file).proved
    with pytest.raises(OSError, match="it is a checkpoint"):
        slap.merge(file, plot=file)
    assert slap.merge(file).proved


def test_an_answer_of_no_is_false():
    for yes, no in [
        (make24.solve([4, 6]), make24.solve([1, 1, 1, 1])),
        (make24.safe_deck([1, 2, 3, 4]), make24.safe_deck([1, 1, 1, 1])),
        (deck.check([2, 2, 1, 1], ranks=2), deck.check([1, 1, 2, 2], ranks=2)),
        (deck.complete(), deck.complete("3 3 4 4 5 5 7 6 6 7 8 8")),
        (deck.upstart(3, ranks=3), deck.upstart(2, ranks=3)),
        (slap.check([1, 2]), slap.check([1, 1])),
    ]:
        assert (bool(yes), bool(no)) == (True, False)


def test_numbers_in_a_list_are_never_read_as_digits():
    assert slap.check([10, 1], digits=True).length == 2
    assert slap.check([12]).length == 1
    assert make24.solve(range(4, 7, 2), "24.0").solutions == ["4*6"]


def test_a_time_limit_gives_what_is_known():
    for result in slap.search(n=13, time_limit=0.1), make24.hands("countdown", time_limit=0):
        assert (result.proved, result.stopped) == (False, "time-limit")
    assert make24.deal(10**6, time_limit=0).stopped == "time-limit"


def test_even_short_work_reports_progress():
    reports = []
    deck.kruskal(trials=1000, progress=reports.append, threads=1)
    assert isinstance(reports[-1], Progress)
    assert reports[-1].done == reports[-1].total > 0


def test_checkpoints_are_resumed_merged_and_checked(tmp_path):
    files = [tmp_path / "1.ckpt", str(tmp_path / "2.ckpt")]
    for part, file in enumerate(files, 1):
        assert not slap.search(n=6, shard=f"{part}/2", checkpoint=file).proved
    assert [it.done for it in slap.status(files).checkpoints] == [1, 1]
    assert slap.search(n=6, shard="1/2", checkpoint=files[0]).done == 1
    merged = slap.merge(files)
    assert (merged.longest, merged.count, merged.proved) == (21, 5, True)
    assert slap.spot_check(files, share=1).confirmed == 5
    with pytest.raises(ValueError, match=r"1\.ckpt"):
        slap.search(n=5, checkpoint=files[0])
    with pytest.raises(FileNotFoundError, match="missing"):
        slap.status(tmp_path / "missing")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: slap.search(), ValueError, "n or cards"),
        (lambda: slap.search(n=-1), ValueError, "n: N must be from 1 to 64"),
        (lambda: slap.search(n=3, limit=-1), ValueError, "limit: `-1` is out of range"),
        (lambda: slap.search(n=range(1, 5, 2)), ValueError, "n: .* step 1"),
        (lambda: slap.hunt(n=3, from_="1 x"), ValueError, "from_: `x` is not a card"),
        (lambda: slap.search(n=range(1, 10**12)), ValueError, "64"),
        (lambda: slap.search(n="1..3", bound=3), ValueError, "bound: .* range"),
        (lambda: slap.search(n=3, time_limit=-1), ValueError, "time_limit"),
        (lambda: slap.search(n=3, threads=0), ValueError, "threads"),
        (lambda: slap.search(n=3, progress=True), TypeError, "progress"),
        (lambda: slap.check("0101"), ValueError, "digits"),
        (lambda: deck.check([1, 2]), ValueError, "card|deck"),
        (lambda: deck.complete(rule="ace"), ValueError, "any-ace"),
        (lambda: make24.solve([8 / 3, 2]), ValueError, "looks rounded"),
        (lambda: make24.solve([10**30]), ValueError, "too large"),
        (lambda: make24.solve([True, 2]), ValueError, "`true` is not a card"),
        (lambda: make24.solve(24), ValueError, "cards: `24` is not a list"),
        (lambda: make24.solve(itertools.repeat(1)), ValueError, "more than"),
        (lambda: make24.odds(target=1, targets=(1, 2)), ValueError, "not both"),
        (lambda: make24.check("1", [1], strict="maybe"), ValueError, "strict"),
        (lambda: make24.check(object(), [1]), TypeError, "not object"),
        (lambda: make24.check_many(["1"], [[1], [2]]), ValueError, "differ in length"),
        (lambda: make24.check_many(["1"], [[]]), ValueError, "card"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_the_command_has_its_own_name_and_status():
    done = subprocess.run([COMMAND, "make24", "solve"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Usage: cardsharp make24 solve" in done.stderr


@pytest.mark.parametrize("kind", [*Result.__subclasses__(), *Answer.__subclasses__()])
def test_no_result_can_be_assigned_to(kind):
    with pytest.raises(AttributeError):
        kind({"proved": False}).proved = True


def test_an_iterable_is_opened_once():
    opened = []

    class Hand:
        def __iter__(self):
            opened.append(self)
            return iter([4, 6])

    assert make24.solve(Hand()).solvable
    assert len(opened) == 1
