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


def endless(start: bytes, repeated: bytes) -> bytes:
    """Members that expand to 32 GiB."""
    member = gzip.compress(repeated * (2**24 // len(repeated)))
    return gzip.compress(start) + member * 2048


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


def refusals() -> dict[str, float]:
    cases = {
        "a header of 10^18 cells": (LIFE, b"P4\n1000000000 1000000000\n"),
        "a run of 10^18 cells": (LIFE, b"x = 1, y = 1\n1000000000000000000o!"),
        "a run count that overflows": (LIFE, b"x = 1, y = 1\n99999999999999999999o!"),
        "coordinates at the ends of 64 bits": (LIFE, b"#Life 1.06\n-9223372036854775808 0\n"),
        "a macrocell that refers to itself": (LIFE, b"[M2]\n4 1 1 1 1\n"),
        "a million open brackets in JSON": (LIFE, b"[" * 10**6),
        "a million open brackets in SGF": (GO, b"(;" * 10**6),
        "a cut gzip": (LIFE, gzip.compress(b"0 1\n" * 10**5)[:-20]),
        "a gzip of endless empty lines": (LIFE, endless(b"0 1\n", b"\n")),
        "a gzip of one endless line": (LIFE, endless(b"", b"0 ")),
        "a gzip of endless rows": (LIFE, endless(b"", b"0 0\n")),
        "a gzip of endless wide rows": (LIFE, endless(b"", b"0" * 4095 + b"\n")),
        "a gzip of endless JSON": (LIFE, endless(b"[", b"[0,1],")),
        "a gzip of endless live cells": (LIFE, endless(b"x = 1, y = 1\n", b"o" * 69 + b"\n")),
        "a gzip of an endless diagram": (GO, endless(b"", b"#.o" * 1000 + b"\n")),
        "a gzip of endless dead cells": (LIFE, endless(b"x = 1, y = 1\n", b"b" * 69 + b"\n")),
        "a gzip of endless games": (GO, endless(b"", b"(;)")),
        "a gzip of endless diagrams": (GO, endless(b"", b"#\n\n")),
        "a gzip of an endless SGF comment": (GO, endless(b"(;C[", b"x")),
    }
    seconds = {}
    for name, (command, content) in cases.items():
        Path("input").write_bytes(content)
        seconds[name] = measure([*command, "input"], 1)["seconds"]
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
