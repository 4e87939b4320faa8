"""What the programs say about inputs and calls that could be misunderstood."""

import gzip
import json
import subprocess
from pathlib import Path

import pytest

GLIDER = "bo$2bo$3o!"
GUN = (
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
    "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
)


def call(line, stdin=""):
    return subprocess.run(line.split(), input=stdin, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("text", "flags", "warnings"),
    [
        (".*.\n..*\n***\n", "-n 9", 1),
        ("***\n...\n", "-n 2", 1),
        ("...\n***\n...\n", "-n 9", 0),
        ("!A glider\n.*.\n..*\n***\n", "-n 9", 0),
        (".*\n..*\n***\n", "-n 9", 0),
        (".*.\n..*\n***\n", "-n 9 --edges infinite", 0),
    ],
)
def test_leaving_a_bare_rectangle_is_told_once(text, flags, warnings):
    done = call(f"life-fast - {flags}", text)
    assert (done.returncode, done.stderr.count("--edges dead")) == (0, warnings)


def test_find_period_says_what_it_found():
    done = call("life-fast - --find-period", GLIDER)
    assert done.stderr == "period 4 from generation 0, moving by (1, 1)\n"
    assert "3o!" in done.stdout
    diehard = "6bo$2o$bo3b3o!"
    assert call("life-fast - --find-period", diehard).stderr == "period 1 from generation 130\n"
    assert "no repeat up to generation 9" in call("life-fast - --find-period -n 9", diehard).stderr


def test_verify_period_says_whether_the_start_is_back():
    said = call("life-fast - --verify-period 4e9", GLIDER).stderr
    assert said == "period 4000000000 from generation 0, moving by (1000000000, 1000000000)\n"
    assert call("life-fast - --verify-period 6", GLIDER).stderr.startswith("not period 6")
    for other in ["-n 4", "--find-period"]:
        assert call(f"life-fast - --verify-period 4 {other}", GLIDER).returncode == 2


def test_a_checkpoint_that_needs_more_memory_to_resume_is_told_at_the_start():
    start = "life-fast --random 4096 -n 1 --summary --max-memory 6M --checkpoint"
    assert "a .pbm checkpoint needs" in call(f"{start} a.mc").stderr
    assert call(f"{start} a.pbm").stderr == ""
    assert call("life-fast a.pbm -n 1 --summary --max-memory 6M").returncode == 0


def test_a_run_that_only_hashlife_could_finish_is_refused_in_its_name():
    done = call("life-fast - -n 1e18 --max-memory 256K --summary", GUN)
    assert (done.returncode, done.stderr.split()[:2]) == (1, ["HashLife", "needs"])


def test_bytes_after_a_gzip_are_skipped_with_a_warning():
    Path("a.gz").write_bytes(gzip.compress(GLIDER.encode()) + b"\n</html>")
    done = call("life-fast a.gz --summary")
    assert json.loads(done.stdout)["population"] == 5
    assert done.stderr == "warning: a.gz: what follows the end of the gzip is skipped\n"


@pytest.mark.parametrize("line", ["life-fast --random 4", "goban planes -"])
def test_npz_is_refused(line):
    done = call(f"{line} -o t.npz", "(;B[aa])")
    assert done.returncode == 2
    assert "name it .npy" in done.stderr
    assert not Path("t.npz").exists()


def test_one_byte():
    assert "the limit is 1 byte\n" in call("life-fast --random 64 --max-memory 1").stderr


def test_a_folder_of_gzipped_games_with_a_damaged_one():
    Path("games").mkdir()
    text = "(;SZ[3];B[aa])(;SZ[3];B[?])(;SZ[3];B[bb];W[bb])"
    Path("games/a.SGF.gz").write_bytes(gzip.compress(text.encode()))
    done = call("goban check games")
    assert (done.returncode, done.stdout) == (1, "games/a.SGF.gz: game 3, move 2: occupied\n")
    assert "expected a point" in done.stderr
    assert "o4" in call("goban show - --board 2", text).stdout
    done = call("goban groups - --summary", text)
    assert done.returncode == 1
    assert "expected a point" in done.stderr
