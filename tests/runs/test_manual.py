"""--help, the man page and completion agree with what each program parses."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

COMPLETION = Path(__file__).parents[2] / "tools/manual/completion.sh"


@pytest.fixture(params=["life-fast", "life-census", "life-mpi", "goban", "life-serve", "lifebench"])
def program(request):
    if not shutil.which(request.param):
        pytest.skip(f"this build has no {request.param}")
    return request.param


def complete(*words):
    """What bash offers for the last word."""
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _life_fast "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    return subprocess.check_output(["bash", "-c", script, COMPLETION, *words], text=True).split()


def flags_in(text):
    return re.findall(r"^(?:  -., | {6})(--[a-z-]+)", text, re.MULTILINE)


def test_completion_offers_the_flags_of_help(run, program):
    flags = flags_in(run(f"{program} --help"))
    assert "--threads" in flags
    assert len(set(flags)) == len(flags)
    assert complete(program, "-") == flags


def test_each_flag_is_parsed_and_completes_to_the_choices_that_it_takes(run, program):
    for flag in set(complete(program, "-")) - {"--help", "--version"}:
        complaint = run(f"{program} {flag}=? --last", status=2)
        assert flag in complaint or "unknown flag '--last'" in complaint
        listed = re.search(r"must be ([A-Za-z][\w, +-]* or [\w-]+), not", complaint)
        offered = complete(program, flag, "")
        if offered or (listed and "such as" not in complaint):
            assert offered == re.split(", | or ", listed[1]), flag


def test_the_man_page_has_every_word_of_help(run, program):
    environment = {**os.environ, "LIFE_FAST_HELP": "man"}
    page = subprocess.check_output([program, "--help"], env=environment, text=True)
    words = iter(re.findall(r"[\w-]+", re.sub(r"\\(&|f.)?", "", page).lower()))
    for word in re.findall(r"[\w-]+", run(f"{program} --help").removeprefix("Usage:").lower()):
        assert word in words  # This moves the iterator on, so the order counts too.


def test_goban_completes_its_commands_first(run):
    *commands, last = complete("goban", "")
    assert f"{', '.join(commands)} or {last};" in run("goban", status=2)
    assert complete("goban", "check", "s") == []


def test_a_value_completes_after_an_equals_sign():
    assert complete("life-fast", "--edges", "=") == ["dead", "wrap", "infinite"]
    assert complete("life-fast", "--edges", "=", "w") == ["wrap"]
