"""A use for each flag in runs/flags.txt, with an effect that is absent without the flag.

A use is (the other arguments, the flag's value, a pattern). The program is run twice. The pattern
must be found in what it prints or writes with the flag, and must not be found without it.
"""

import gzip
import os
import platform
import re
import subprocess
import tempfile
from pathlib import Path

import pytest

LINES = (Path(__file__).parent / "runs/flags.txt").read_text().splitlines()
RELEASED = {program: flags for program, *flags in map(str.split, LINES)}

FOREIGN_KERNEL = "neon" if platform.machine() == "x86_64" else "avx2"
NO_SUCH_KERNEL = f"cannot run the {FOREIGN_KERNEL} kernel"
VERSION = r"^[a-z-]+ \d+\.\d+\.\d+\n"
PAST_1K = "unpacks to more than the limit of 1 KiB"
# OpenMP then reports each team of threads that it starts.
SHOW_TEAMS = {"OMP_DISPLAY_AFFINITY": "true", "OMP_AFFINITY_FORMAT": "team of %N"}

INPUTS = {
    "blinker": b"0 1 0\n0 1 0\n0 1 0\n",
    "boards": b"#\n\no\n",
    "blinker.gz": gzip.compress(b"0 1 0\n" * 3 + b"\n" * 2000),
    "one.sgf.gz": gzip.compress(b"(;B[aa])" + b"\n" * 2000),
    "wide": (b"#o." * 1000 + b"\n") * 3000,
    "one.sgf": b"(;SZ[3];B[aa])",
    "list": b"one.sgf\n",
    "sizes.sgf": b"(;SZ[3];B[aa])(;SZ[5];B[aa])",
    "branches.sgf": b"(;B[aa](;W[bb])(;W[aa]))",
    "repeats.sgf": b"(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[];B[];W[bb])",
}

LIFE = {
    "--checkpoint": ("blinker", "run.rle", r"== run.rle\n.*checkpoint: generation=10 "),
    # shown.rle is a link to standard output, so every save is seen.
    "--checkpoint-every": (
        "blinker -n 9000 --checkpoint shown.rle --summary",
        "0",
        "checkpoint: .*checkpoint: ",
    ),
    "--delay": ("blinker -o out.gif", "0.77", r"\x21\xf9\x04.\x4d\x00"),
    "--density": ("--random 9 -n 0 --summary", "1", '"population":81,'),
    "--edges": ("blinker -n 1", "wrap", "^(1 1 1\n){3}"),
    "--engine": ("blinker --summary", "tiles", '"engine":"tiles"'),
    "--every": ("blinker --trace - -o out", "5", "\n0,3\n5,3\n10,3\n"),
    "--find-period": ("blinker --summary", "", '"period":2,'),
    "--verify-period": ("blinker --summary", "6", '"period":6,'),
    "--format": ("blinker", "ascii", r"^(\.#\.\n){3}"),
    "--help": ("blinker", "", "^Usage: "),
    "--input": ("-n 0", "blinker", "^(0 1 0\n){3}"),
    "--input-format": ("blinker", "json", r"expected '\['"),
    "--kernel": ("blinker", FOREIGN_KERNEL, NO_SUCH_KERNEL),
    "--max-memory": ("--random 9000 -n 0 --summary", "1M", "the limit is 1 MiB"),
    "--max-unpacked": ("blinker.gz", "1K", PAST_1K),
    "--num-steps": ("blinker --summary", "7", '"generation":7,'),
    "--output-file": ("blinker", "out", "^== out\n(0 1 0\n){3}"),
    "--random": ("--summary", "7x5", '"width":7,"height":5,'),
    "--rule": ("blinker -n 1", "B/S2", "^0 0 0\n0 1 0\n0 0 0\n"),
    "--scale": ("blinker -o out.png", "7", r"IHDR(\x00\x00\x00\x15){2}"),
    "--seed": ("--random 99 -n 0 --summary", "7", '"population":4979,'),
    "--size": ("blinker", "5x3", "^(0 0 1 0 0\n){3}"),
    "--summary": ("blinker", "", '^{"generation":10,"population":3,'),
    "--threads": ("--random 4096 -n 64 --summary --threads 1", "3", "team of 3\n"),
    "--trace": ("blinker", "out.csv", "== out.csv\ngeneration,population\n0,3\n1,3\n"),
    "--until-generation": ("blinker --summary", "7", '"generation":7,'),
    "--verbose": ("blinker", "", "generation 1\n0 0 0\n1 1 1\n"),
    "--version": ("blinker", "", VERSION),
    "--watch": ("blinker -n 1", "", r"generation 1\b.*###"),
}

# Each rank's 2048 rows fit in the limit, and three halos of 1024 rows do not.
HALO = ("--random 32768x4096 -n 1 --summary --threads 1 --max-memory 11M", "1024", "limit is 11")

GOBAN = {
    "--board": ("status boards 0 0", "1", "^white"),
    "--count": ("playouts --size 2", "7", '"playouts":7,'),
    "--files-from": ("check --summary", "list one.sgf", '"files":2,'),
    "--history": ("planes one.sgf -o out.npy", "2", r"\(10, 3, 3\)"),
    "--komi": ("score one.sgf", "0.5", r"^B\+8.5"),
    "--outcome": ("planes one.sgf -o out.npy", "", "'outcome'"),
    "--ownership": ("playouts --size 2", "out.npy", r"== out.npy\n.*\(2, 2\)"),
    "--seed": ("playouts --size 9 --count 1 -o out.sgf", "7", r";B\[dd\];W\[df\]"),
    "--skip-illegal": ("planes branches.sgf --variations -o out.npy", "", "found no moves"),
    "--symmetries": ("planes one.sgf -o out.npy", "", r"\(8,\)"),
    "--help": ("groups boards", "", "^Usage: "),
    "--kernel": ("groups boards", FOREIGN_KERNEL, NO_SUCH_KERNEL),
    "--max-memory": ("groups wide --summary", "1M", "the limit is 1 MiB"),
    "--max-unpacked": ("groups one.sgf.gz", "1K", PAST_1K),
    "--move": ("status one.sgf 0 0", "0", "^empty"),
    "--output-file": ("groups boards", "out", "^== out\nboard,colour"),
    "--packed": ("planes one.sgf -o out.npy", "", r"\(6, 2\)"),
    "--scale": ("show one.sgf -o out.svg", "10", '<svg [^>]*width="74"'),
    "--size": ("planes sizes.sgf -o out.npy", "5", r"\(6, 5, 5\)"),
    "--summary": ("groups boards", "", '^{"boards":2,'),
    "--superko": ("check repeats.sgf", "", "move 4: superko"),
    "--threads": ("groups wide --summary --threads 1", "3", "team of 3\n"),
    "--variations": ("check branches.sgf", "", "move 2: occupied"),
    "--version": ("groups boards", "", VERSION),
}

SMALL = "--size 64 --steps 1 --no-ceiling"
LIFEBENCH = {
    "--count": ("--workload go-replay --count 1", "3", "\nmoves +600\n"),
    "--edges": (SMALL, "wrap", "wrap edges.*population +1102\n"),
    "--help": (SMALL, "", "^Usage: "),
    "--json": (SMALL, "", '^{"seconds":'),
    "--kernel": (SMALL, "reference", "kernel +reference"),
    "--max-memory": ("--size 4096 --steps 1 --no-ceiling", "1M", "the limit is 1 MiB"),
    "--no-ceiling": ("--size 64 --steps 1 --threads 1", "", r"threads +1\n\Z"),
    "--rule": (SMALL, "B/S", "population +0\n"),
    "--seed": ("--size 99 --steps 0 --no-ceiling", "7", "population +4979\n"),
    "--shape": ("--workload go-groups --size 10", "checkerboard", "groups +100\n"),
    "--size": ("--steps 0 --no-ceiling", "7x5", "^7x5, "),
    "--steps": ("--size 64 --no-ceiling", "7", " 7 generations.*population +775\n"),
    "--threads": (f"{SMALL} --threads 1", "3", "threads +3\n"),
    "--version": (SMALL, "", VERSION),
    "--workload": (SMALL, "go-groups", "points a second"),
}

SOUPS = "--root a --soups 3"
CENSUS = {
    "--first": (SOUPS, "70", ",block,70\n"),
    "--help": (SOUPS, "", "^Usage: "),
    "--kernel": (SOUPS, FOREIGN_KERNEL, NO_SUCH_KERNEL),
    "--max-memory": (SOUPS, "1K", "needs .* of memory"),
    "--max-steps": (SOUPS, "1", "soup 0 has not settled"),
    "--max-unpacked": ("blinker.gz", "1K", PAST_1K),
    "--output-file": (SOUPS, "out", "^== out\napgcode,"),
    "--root": ("--soups 1", "a", "^apgcode,"),
    "--rule": (SOUPS, "B/S0", "xs1_1,"),
    "--show": ("--root a", "0", "x = 16, y = 16"),
    "--soups": ("--root a --summary", "2", '"soups":2,'),
    "--summary": (SOUPS, "", '^{"objects":'),
    "--symmetry": ("--root a --show 0", "D8_1", "x = 31, y = 31"),
    "--threads": ("--root a --soups 64 --threads 1", "3", "team of 3\n"),
    "--version": (SOUPS, "", VERSION),
}

USES = {
    "life-fast": {**LIFE, "--apgcode": ("-n 0", "xp2_7", r"o\$o\$o!")},
    "life-census": CENSUS,
    "life-mpi": {**LIFE, "--halo": HALO},
    "goban": GOBAN,
    "lifebench": LIFEBENCH,
}


def flags_of(program):
    """A released flag that has no use is among them, so that its test fails."""
    return sorted({*RELEASED[program], *USES[program]})


def outcome(line):
    """What the command prints, and then each file that it makes, under a line "== NAME"."""
    with tempfile.TemporaryDirectory(dir=".") as name:
        folder = Path(name)
        words = line.split()
        for given in INPUTS.keys() & words:
            (folder / given).write_bytes(INPUTS[given])
        (folder / "shown.rle").symlink_to("/dev/stdout")
        before = set(folder.iterdir())
        done = subprocess.run(
            words,
            cwd=folder,
            env={**os.environ, **SHOW_TEAMS} if "--threads" in words else None,
            input=b"",
            capture_output=True,
            timeout=120,
        )
        assert done.returncode in (0, 1, 2), done.stderr
        made = sorted(set(folder.iterdir()) - before)
        files = b"".join(b"== %s\n%s" % (path.name.encode(), path.read_bytes()) for path in made)
        return (done.stdout + done.stderr + files).decode("latin-1")


def check_effect(pattern, with_flag, without_flag):
    assert re.search(pattern, with_flag, re.DOTALL), f"no effect: {with_flag[:500]!r}"
    assert not re.search(pattern, without_flag, re.DOTALL), "this happens without the flag too"


def check_use(program, flag, launcher=None):
    assert flag in USES[program], f"{program} {flag} needs a use"
    others, value, pattern = USES[program][flag]
    if others.endswith((".png", ".gif")) and not os.environ.get("HAS_PICTURES"):
        pytest.skip("this build draws no pictures")
    line = f"{launcher or program} {others}"
    check_effect(pattern, outcome(f"{line} {flag} {value}"), outcome(line))
