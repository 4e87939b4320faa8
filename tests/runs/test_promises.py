"""What every later release must keep. tests/stored/ and the lists of names only ever grow."""

import re
import shutil
from pathlib import Path

TESTS = Path(__file__).parents[1]


def test_stored_files_open_whole(run):
    parts = re.split(r"^== (.*)\n", (TESTS / "stored/expected.txt").read_text(), flags=re.MULTILINE)
    assert len(parts) > 1
    for name, expected in zip(parts[1::2], parts[2::2], strict=True):
        shutil.copy(TESTS / "stored" / name, name)
        is_go = expected.startswith("board,")
        command = f"goban groups {name}" if is_go else f"life-fast {name} -n 0 --format rle"
        assert run(command) == expected, name


def test_no_flag_has_gone(run):
    for line in (TESTS / "runs/flags.txt").read_text().splitlines():
        program, *flags = line.split()
        if shutil.which(program):
            assert set(flags) <= set(re.findall(r"--[a-z-]+", run(f"{program} --help"))), program
