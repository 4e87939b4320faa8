"""What every later release must keep. tests/stored/ and the lists of names only ever grow."""

import re
import shutil
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
FLAGS = (TESTS / "runs/flags.txt").read_text().splitlines()


def test_stored_files_open_whole(run):
    parts = re.split(r"^== (.*)\n", (TESTS / "stored/expected.txt").read_text(), flags=re.MULTILINE)
    assert len(parts) > 1
    for name, expected in zip(parts[1::2], parts[2::2], strict=True):
        shutil.copy(TESTS / "stored" / name, name)
        is_go = expected.startswith("board,")
        command = f"goban groups {name}" if is_go else f"life-fast {name} -n 0 --format rle"
        assert run(command) == expected, name


@pytest.mark.parametrize("line", FLAGS, ids=lambda line: line.split()[0])
def test_no_flag_has_gone(run, line):
    program, *flags = line.split()
    if not shutil.which(program):
        pytest.skip(f"this build has no {program}")
    assert set(flags) <= set(re.findall(r"--[a-z-]+", run(f"{program} --help")))
