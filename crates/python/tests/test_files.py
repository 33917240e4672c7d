"""Summaries, comparisons and overlaps, against the commands of the same names."""

import json

import pytest
from test_solvers import command

from cardsharp import make24


@pytest.fixture
def runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    puzzles = make24.deal(20, seed=1, unique=True)
    for name, right in ("a", 5), ("b", 15):
        rows = [
            {"nums": it.cards, "target": 24, "response": it.solution if i < right else "1+1"}
            for i, it in enumerate(puzzles)
        ]
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return puzzles


def test_each_result_is_that_of_its_command(runs, tmp_path):
    found = make24.compare("a", tmp_path / "b", final=True)
    assert (found.puzzles, found.difference) == (20, 0.5)
    assert [found.to_dict()] == command("make24 compare a b --final")
    assert [make24.overlap("a", "b").to_dict()] == command("make24 overlap a b")
    groups = make24.summary(["a", "b"], pass_at=[1, 2], group_by="level")
    printed = command("make24 grade a b --summary --pass-at 1,2 --group-by level")
    assert [it.to_dict() for it in groups] == [
        {key: it[key] for key in it if key != "rule"} for it in printed
    ]
    assert make24.summary("a").pass_at == {"1": 0.25}


def test_a_file_is_excluded_like_its_puzzles(runs, tmp_path):
    rest = make24.deal(5, seed=1, exclude=runs)
    assert not any(it in runs for it in rest)
    for exclude in "a", tmp_path / "a", [runs[0], "b"]:
        assert make24.deal(5, seed=1, exclude=exclude) == rest


def test_a_bad_call_names_its_cause(runs):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        make24.overlap("a", "nowhere")
    with pytest.raises(ValueError, match="strcit"):
        make24.compare("a", "b", strcit=True)
    with pytest.raises(ValueError, match="answer_column"):
        make24.summary("a", answer_column="text")
