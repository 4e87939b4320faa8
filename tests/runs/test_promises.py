"""What every later release must keep. tests/stored/ and the lists of names only ever grow."""

import re
import shutil
from pathlib import Path

import pytest
from flag_uses import RELEASED, check_use, flags_of

TESTS = Path(__file__).parents[1]


def test_stored_files_open_whole(run):
    parts = re.split(r"^== (.*)\n", (TESTS / "stored/expected.txt").read_text(), flags=re.MULTILINE)
    assert len(parts) > 1
    for name, expected in zip(parts[1::2], parts[2::2], strict=True):
        shutil.copy(TESTS / "stored" / name, name)
        is_go = expected.startswith("board,")
        command = f"goban groups {name}" if is_go else f"life-fast {name} -n 0 --format rle"
        assert run(command) == expected, name


@pytest.mark.parametrize("program", RELEASED)
def test_help_lists_every_released_flag(run, program):
    if not shutil.which(program):
        pytest.skip(f"this build has no {program}")
    assert set(RELEASED[program]) <= set(re.findall(r"--[a-z-]+", run(f"{program} --help")))


@pytest.mark.parametrize(
    ("program", "flag"),
    [
        (program, flag)
        for program in RELEASED
        # tests/mpi and tests/serve have this test for their programs.
        if program not in ("life-mpi", "life-serve")
        for flag in flags_of(program)
    ],
)
def test_each_flag_has_its_effect(program, flag):
    check_use(program, flag)
