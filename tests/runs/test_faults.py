"""Fails each allocation, read and write of the programs in turn."""

import os
import shutil
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
INPUTS = {
    "in.rle": "#N glider\nx = 3, y = 3\nbo$2bo$3o!",
    "list": "in.sgf",
    "in.sgf": "(;SZ[5];B[ba];W[aa];B[ab](;W[cc])(;W[dd]))",
}


@pytest.mark.parametrize("kind", "mf")
@pytest.mark.parametrize(
    "line",
    [
        "life-fast in.rle -n 40 --every 9 --trace trace.csv -o out.mc.gz",
        "life-fast in.rle --size 20x9 -n 30 --find-period -o out.json",
        "life-fast in.rle -n 1e5 --checkpoint out.rle --summary",
        "life-fast in.rle -n 3 -o out.gif",
        "life-fast in.rle -n 3 -o out.png",
        "life-census in.rle -o out.csv",
        "life-census --root a --soups 1 -o out.csv",
        "goban show in.sgf -o out.svg",
        "goban show in.sgf -o out.png",
        "goban groups in.sgf -o out.csv",
        "goban score in.sgf -o out.txt",
        "goban info --files-from list -o out.csv",
        "goban planes . --history 2 --outcome -o out.npy",
        "goban playouts in.sgf --count 9 -o out.sgf --ownership owners.npy",
        "goban planes . -o out.npy",
        "goban check . --superko --variations --summary -o out.json",
    ],
)
def test_a_program_fails_cleanly_or_not_at_all(run, runs_with_a_fault, line, kind):
    if line.endswith(("png", "gif")) and not os.environ.get("HAS_PICTURES"):
        pytest.skip("this build has no PNG or GIF")
    for name, text in INPUTS.items():
        Path(name).write_text(text)
    output = Path(next(word for word in line.split() if word.startswith("out.")))
    run(line)
    whole = output.read_bytes()
    output.write_bytes(b"")
    for done in runs_with_a_fault(f"faulty-{line}".split(), kind):
        assert (done.returncode, done.stderr) == (0, b"") or done.returncode == 1, done.stderr
        if done.returncode == 0:
            assert output.read_bytes() == whole
        else:
            assert b"memory" in done.stderr or b"Input/output error" in done.stderr, done.stderr
            # These save what they can by design.
            is_partial = {"check", "info", "planes", "--checkpoint"} & set(line.split())
            assert is_partial or output.read_bytes() in (b"", whole)
        assert not list(Path().glob(".*"))
        output.write_bytes(b"")


@pytest.mark.parametrize("name", sorted(os.listdir(TESTS / "fuzz/corpus/messages")))
def test_the_server_outlives_any_allocation(runs_with_a_fault, name):
    if not shutil.which("faulty-conversation"):
        pytest.skip("this build has no server")
    command = ["faulty-conversation", TESTS / "fuzz/corpus/messages" / name]
    for done in runs_with_a_fault(command, "m"):
        assert done.returncode == 0, done.stderr
