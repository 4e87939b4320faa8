"""Times what is past a limit, and ten times the input for each reader. Prints JSON.

Usage: hostile.py BYTES, in an empty folder. BYTES is the size of the smaller inputs.
"""

import gzip
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

LIFE = ["life-fast", "--max-memory", "2G", "-n", "0", "--summary"]
GO = ["goban", "--max-memory", "2G", "groups", "--summary"]

# Each input's program, its bytes, and what the refusal says. tests/runs/test_limits.py checks that.
PAST_A_LIMIT = {
    "a header of 10^18 cells": (LIFE, b"P4\n1000000000 1000000000\n", "the limit is 2 GiB"),
    "a torus of 10^18 cells": (
        LIFE,
        b"x = 1, y = 1, rule = B3/S23:T1000000000,1000000000\n!",
        "the limit is 2 GiB",
    ),
    "a run of 10^18 cells": (LIFE, b"x = 1, y = 1\n1000000000000000000o!", "the limit is 2 GiB"),
    "a run count that overflows": (LIFE, b"x = 1, y = 1\n99999999999999999999o!", "over 2^63"),
    "coordinates at the ends of 64 bits": (
        LIFE,
        b"#Life 1.06\n-9223372036854775808 0\n",
        "-2^62 to 2^62",
    ),
    "a step past the end of the plane": (
        [*LIFE, "-n", "1"],
        b"#CXRLE Pos=4611686018427387904,0\nx=1,y=3\no$o$o!",
        "-2^62 to 2^62",
    ),
    "a macrocell that refers to itself": (
        LIFE,
        b"[M2]\n4 1 1 1 1\n",
        "node 1 is not defined before",
    ),
    "a million open brackets in JSON": (LIFE, b"[" * 10**6, "input:1:3: expected 0, 1"),
    "a million open brackets in SGF": (GO, b"(;" * 10**6, "')'"),
    "a cut gzip": (LIFE, gzip.compress(b"0 1\n" * 10**5)[:-20], "cut short"),
}

# Each gzip's program, the start of its text, and what then repeats.
BOMBS = {
    "endless empty lines": (LIFE, b"0 1\n", b"\n"),
    "one endless line": (LIFE, b"", b"0 "),
    "endless rows": (LIFE, b"", b"0 0\n"),
    "endless wide rows": (LIFE, b"", b"0" * 4095 + b"\n"),
    "endless JSON": (LIFE, b"[", b"[0,1],"),
    "endless live cells": (LIFE, b"x = 1, y = 1\n", b"o" * 69 + b"\n"),
    "endless dead cells": (LIFE, b"x = 1, y = 1\n", b"b" * 69 + b"\n"),
    "an endless diagram": (GO, b"", b"#.o" * 1000 + b"\n"),
    "endless diagrams": (GO, b"", b"#\n\n"),
    "endless games": (GO, b"", b"(;)"),
    "endless passes": (GO, b"(;", b";B[]"),
    "an endless SGF comment": (GO, b"(;C[", b"x"),
}


def endless(start: bytes, repeated: bytes) -> bytes:
    """Members that unpack to 4 GiB."""
    member = gzip.compress(repeated * (2**22 // len(repeated)))
    return gzip.compress(start) + member * 1024


def measure(command: list[str], status: int) -> dict[str, float]:
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "--format", "%M", *command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    assert done.returncode == status, (command, done.stderr)
    return {"seconds": time.perf_counter() - start, "kib": int(done.stderr.split()[-1])}


def seconds_to_refuse(command: list[str], content: bytes) -> float:
    Path("input").write_bytes(content)
    return measure([*command, "--max-unpacked", "1M", "input"], 1)["seconds"]


def refusals() -> dict[str, float]:
    seconds = {}
    for name, (command, content, _) in PAST_A_LIMIT.items():
        seconds[name] = seconds_to_refuse(command, content)
    for name, (command, start, again) in BOMBS.items():
        seconds[f"a gzip of {name}"] = seconds_to_refuse(command, endless(start, again))
    return seconds


def soup(kind: str, bytes_a_cell: float) -> Callable[[int], None]:
    def write(size: int) -> None:
        height = int(size / bytes_a_cell / 1000) + 1
        subprocess.run(
            [*LIFE, "--random", f"1000x{height}", "--format", kind, "-o", "input"],
            stdout=subprocess.DEVNULL,
            check=True,
        )

    return write


def repeated(start: bytes, middle: bytes, end: bytes = b"") -> Callable[[int], object]:
    return lambda size: Path("input").write_bytes(start + middle * (size // len(middle)) + end)


def growth(size: int) -> dict[str, dict[str, float]]:
    readers: dict[str, tuple[list[str], Callable[[int], object]]] = {
        "matrix": (LIFE, soup("matrix", 2)),
        "matrix of one row": (LIFE, repeated(b"", b"1.0, 0,")),
        "ascii": (LIFE, soup("ascii", 1)),
        "json": (LIFE, soup("json", 3)),
        "pbm": (LIFE, soup("pbm", 0.125)),
        "rle": (LIFE, soup("rle", 0.76)),
        "rle of lone cells": (LIFE, repeated(b"x = 1, y = 1\n", b"o99b" + b" " * 99 + b"\n")),
        "cells": (LIFE, soup("cells", 1)),
        "life106": (LIFE, soup("life106", 4.5)),
        "mc": (LIFE, soup("mc", 1.1)),
        "diagram": (GO, repeated(b"", b"#o..#" * 99 + b"\n")),
        "sgf collection": (GO, repeated(b"", b"(;B[dd];W[pp]C[a remark];B[dp])\n")),
        "sgf of one game": (GO, repeated(b"(;", b";B[aa];AE[aa]", b")")),
    }
    ratios = {}
    for name, (command, write) in readers.items():
        costs = []
        for times in (1, 10):
            write(size * times)
            runs = [measure([*command, "--threads", "1", "input"], 0) for _ in range(3)]
            costs.append({key: min(run[key] for run in runs) for key in runs[0]})
        ratios[name] = {key: costs[1][key] / costs[0][key] for key in costs[0]}
    os.remove("input")
    return ratios


if __name__ == "__main__":
    print(json.dumps({"refusals": refusals(), "growth": growth(int(sys.argv[1]))}))
