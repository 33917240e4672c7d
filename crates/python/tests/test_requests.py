"""The functions' signatures, against the requests that they fill."""

import inspect
import re
import subprocess

import pytest
from test_solvers import COMMAND

import cardsharp
from cardsharp import _native

REQUESTS = dict(_native.requests())
# Keywords that the package reads itself.
OWN = {"exclude", "plot", "progress", "threads"}
# Why Python lacks a flag or a command.
LEFT_OUT = {
    "it chooses how text is printed": "all bom format json quiet help",
    "it is for tuning or for a GPU, which the wheel is built without": "adapter backend simd",
    "files of rows are the command's: Python has its own readers": (
        "input input_format separator encoding no_header sheet rows_key hand_column target_column"
        " target_last keep"
    ),
    "`deck.witnesses` lists them": "witnesses",
    "a certificate is a folder for the command `deck verify`": "certificate",
}
NOT_FOR = {
    "deck check": {"d": "input", "memory_limit": "input", "time_limit": "input"},
    "slap merge": {"digits": "format"},
}


def keywords(command):
    module, name = command.replace("-", "_").split()
    found = inspect.signature(getattr(getattr(cardsharp, module), name)).parameters
    return {name.rstrip("_"): parameter.default for name, parameter in found.items()}


def excuses(command):
    general = {name for names in LEFT_OUT.values() for name in names.split()}
    return general | {name for name, like in NOT_FOR.get(command, {}).items() if like in general}


@pytest.mark.parametrize("command", REQUESTS)
def test_a_function_has_the_fields_of_its_request_with_their_defaults(command):
    offered, fields = keywords(command), dict(REQUESTS[command])
    assert set(offered) - OWN <= set(fields)
    assert set(fields) - set(offered) <= excuses(command)
    for name in set(offered) & set(fields):
        if fields[name] is not None:
            assert str(offered[name]) == fields[name], name


@pytest.mark.parametrize("command", sorted(set(REQUESTS) - {"deck witnesses"}))
def test_a_function_has_the_flags_of_its_command(command):
    words = [COMMAND, *command.split(), "--help"]
    text = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    flags = {it.replace("-", "_") for it in re.findall(r"^ +(?:-\w, )?--([\w-]+)", text, re.M)}
    assert flags - set(keywords(command)) <= excuses(command) | {"threads"}
    assert set(keywords(command)) & OWN <= flags | {"progress"}
