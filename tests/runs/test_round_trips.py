"""Whatever life-fast writes, it reads back as the same cells, by name and from a pipe."""

import functools
import gzip
import operator
import random
import re
import subprocess
from pathlib import Path

import pytest

KEEP_EVERYTHING = ["pbm", "rle", "mc"]
KEEP_THE_SIZE = ["npy", "matrix", "ascii", "json"]
FORMATS = [*KEEP_EVERYTHING, *KEEP_THE_SIZE, "cells", "life106"]


def life_fast(line, stdin=b""):
    command = ["life-fast", *line.split()]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, b""), line
    return done.stdout


def read_both_ways(name):
    """The file's world as a PBM."""
    by_name = life_fast(f"{name} -n 0 --format pbm")
    assert_same(life_fast("- -n 0 --format pbm", Path(name).read_bytes()), by_name, name)
    return by_name


def assert_same(found, expected, name):
    """Spares pytest from listing the differences between megabytes."""
    if found != expected:
        pytest.fail(f"{name} came back as another world")


# Here a grid is its width and its rows. A row is a number whose highest bit is the leftmost cell.


def as_pbm(width, rows):
    raster = b"".join((row << -width % 8).to_bytes((width + 7) // 8, "big") for row in rows)
    return b"P4\n%d %d\n%s" % (width, len(rows), raster)


def grid_of(pbm):
    header = re.match(rb"P4\n(?:#.*\n)*(\d+) \d+\n", pbm)
    width = int(header[1])
    size = (width + 7) // 8
    starts = range(header.end(), len(pbm), size)
    return width, [int.from_bytes(pbm[at : at + size], "big") >> -width % 8 for at in starts]


def cropped(rows):
    """Without the dead rows and columns around the pattern."""
    live = [y for y, row in enumerate(rows) if row]
    if not live:
        return []
    columns = functools.reduce(operator.or_, rows)
    return [row // (columns & -columns) for row in rows[live[0] : live[-1] + 1]]


def dense(numbers):
    width = numbers.randint(1, 300)
    return width, [numbers.getrandbits(width) for _ in range(numbers.randint(1, 300))]


def empty(numbers):
    return numbers.randint(2000, 2500), [0] * numbers.randint(2000, 2500)


def sparse(numbers):
    width, rows = empty(numbers)
    for _ in range(20):
        rows[numbers.randrange(len(rows))] |= 1 << numbers.randrange(width)
    return width, rows


def striped_down(numbers):
    width = numbers.randint(500, 700)
    return width, [2**width // 3] * numbers.randint(500, 700)


def striped_across(numbers):
    width = numbers.randint(500, 700)
    return width, [2**width - 1, 0] * numbers.randint(250, 350)


@pytest.mark.parametrize("edges", ["dead", "wrap", "infinite"])
@pytest.mark.parametrize("make", [dense, empty, sparse, striped_down, striped_across])
@pytest.mark.parametrize("suffix", ["", ".gz"], ids=["plain", "gzip"])
def test_every_format_reads_back(make, edges, suffix):
    width, rows = make(random.Random(make.__name__ + edges + suffix))
    Path("start").write_bytes(as_pbm(width, rows))
    start = f"start -n 0 --edges {edges} --rule HighLife"
    whole = life_fast(f"{start} --format pbm")

    for kind in FORMATS:
        # No extension names the format, so the content must.
        name = f"as-{kind}{suffix}"
        life_fast(f"{start} --format {kind} -o {name}")
        assert Path(name).read_bytes().startswith(b"\x1f\x8b") == bool(suffix)
        found = read_both_ways(name)
        assert_same(cropped(grid_of(found)[1]), cropped(rows), name)
        if kind in KEEP_EVERYTHING:
            assert_same(found, whole, name)
        if kind in KEEP_EVERYTHING + KEEP_THE_SIZE and edges != "infinite":
            assert_same(grid_of(found), (width, rows), name)

    for kind in KEEP_EVERYTHING:
        name = f"checkpoint.{kind}{suffix}"
        life_fast(f"{start} --checkpoint {name} --summary")
        assert_same(read_both_ways(name), whole, name)


@pytest.mark.parametrize("density", [0, 1])
def test_a_grid_that_gzip_packs_a_thousandfold(density):
    expected = life_fast(f"--random 24000 --density {density} -n 0 --format pbm")
    packed = gzip.compress(expected)
    assert len(expected) > 1000 * len(packed)
    Path("packed").write_bytes(packed)
    assert_same(read_both_ways("packed"), expected, "packed")


def test_an_acorn_whose_gliders_have_flown_far():
    Path("acorn.rle").write_text("bo$3bo$2o2b3o!")
    life_fast("acorn.rle -n 15000 -o i.cells.gz")
    expected = life_fast("acorn.rle -n 15000 --format pbm")
    assert_same(grid_of(read_both_ways("i.cells.gz")), grid_of(expected), "i.cells.gz")


def test_a_large_sparse_matrix():
    start = "--random 6000x6000 --density 0.0001 -n 0"
    life_fast(f"{start} -o sparse.txt.gz")
    expected = life_fast(f"{start} --format pbm")
    assert_same(read_both_ways("sparse.txt.gz"), expected, "sparse.txt.gz")


def test_a_checkpoint_of_a_large_striped_torus():
    side = 18000
    Path("start").write_bytes(as_pbm(side, [2**side // 3] * side))
    expected = life_fast("start --edges wrap -n 2 --checkpoint run.rle.gz --format pbm")
    assert_same(read_both_ways("run.rle.gz"), expected, "run.rle.gz")
