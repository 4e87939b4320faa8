"""Fails each allocation, read and write under the extension in turn."""

import os
import sys
from pathlib import Path

import pytest
from lifefast import _core

TOUR = f"{sys.executable} -B {Path(__file__).with_name('tour.py')}"


@pytest.fixture
def answers(run):
    return run(f"{TOUR} {_core.__file__}")


@pytest.mark.parametrize("kind", "mf")
def test_a_failure_in_the_library_loses_nothing(answers, runs_with_a_fault, kind):
    for done in runs_with_a_fault([*TOUR.split(), os.environ["FAULTY_EXTENSION"]], kind):
        assert (done.returncode, done.stdout.decode()) == (0, answers), done.stderr


def test_a_failure_in_the_interpreter_loses_nothing(answers, run):
    pytest.importorskip("_testcapi")
    assert run(TOUR) == answers
