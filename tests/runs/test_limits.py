"""Input that is past a limit, or means harm."""

import gzip
import random
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

LIFE = "life-fast input -n 1 --max-memory 2G"
GO = "goban groups input --max-memory 2G"


def endless(start, repeated):
    return gzip.compress(start) + gzip.compress(repeated * (2**22 // len(repeated))) * 4096


@pytest.mark.parametrize(
    ("command", "make", "named"),
    [
        (LIFE, lambda: b"P4\n1000000000 1000000000\n", "the limit is 2 GiB"),
        (
            LIFE,
            lambda: b"x = 1, y = 1, rule = B3/S23:T1000000000,1000000000\n!",
            "the limit is 2 GiB",
        ),
        (LIFE, lambda: b"x = 1, y = 1\n1000000000000000000o!", "the limit is 2 GiB"),
        (LIFE, lambda: b"x = 1, y = 1\n99999999999999999999o!", "over 2^63"),
        (LIFE, lambda: b"#Life 1.06\n-9223372036854775808 0\n", "-2^62 to 2^62"),
        (LIFE, lambda: b"#CXRLE Pos=4611686018427387904,0\nx=1,y=3\no$o$o!", "-2^62 to 2^62"),
        (LIFE, lambda: b"[M2]\n4 1 1 1 1\n", "node 1 is not defined before"),
        (LIFE, lambda: b"[" * 10**6, "input:1:3: expected 0, 1"),
        (GO, lambda: b"(;" * 10**6, "')'"),
        (LIFE, lambda: gzip.compress(b"0 1\n" * 10**5)[:-20], "cut short"),
        (LIFE, lambda: endless(b"0 1\n", b"\n"), "100 times, to more than 2^22 lines"),
        (LIFE, lambda: endless(b"", b"0 "), "100 times, to little effect"),
        (
            LIFE,
            lambda: endless(b"", b"0" * 4095 + b"\n") * 2,
            "100 times, at a rate that would fill",
        ),
        (LIFE, lambda: endless(b"[", b"[0,1],"), "100 times"),
        (LIFE, lambda: endless(b"x = 1, y = 1\n", b"o" * 69 + b"\n"), "100 times"),
        (GO, lambda: endless(b"(;C[", b"x"), "100 times"),
    ],
)
def test_the_refusal_names_the_limit(run, command, make, named):
    Path("input").write_bytes(make())
    message = run(command, status=1)
    assert named in message
    assert message.count("\n") == 1


@pytest.mark.parametrize("name", ["empty.txt.gz", "empty.pbm.gz"])
def test_a_large_empty_grid_is_no_bomb(run, name):
    side = 20000 if "pbm" in name else 5000
    run(f"life-fast --random {side} --density 0 -n 0 -o {name}")
    assert f'"height":{side}' in run(f"life-fast {name} -n 0 --summary")


@pytest.mark.parametrize(
    ("start", "repeated", "named"),
    [(b"", b"(;)", "2^15 boards"), (b"", b"#\n\n", "2^15 boards"), (b"(;", b";B[]", "64 moves")],
)
def test_endless_go_is_refused_from_a_pipe_too(start, repeated, named):
    command = GO.replace("input", "-").split()
    done = subprocess.run(command, input=endless(start, repeated), capture_output=True)
    assert named in done.stderr.decode()


def test_go_that_compresses_well_is_no_bomb(run):
    copies = b"(;B[aa]C[%s])" % (b"x" * 1000) * 10000
    remark = random.Random(1).randbytes(10**6).hex().encode()
    for games, text in [
        (10001, copies + b"(;C[%s])" % remark),
        (2, (b"." * 5000 + b"\n") * 5000 + b"\n#\n"),
    ]:
        Path("input").write_bytes(gzip.compress(text))
        assert f'"boards":{games}' in run(f"{GO} --summary")


def test_names_and_comments_stay_text(run):
    name = "=1+\x1b]0;x\x07\u009b<script>"
    Path(name + ".rle").write_text(f"#N {name}\nx = 1, y = 1\no!")
    Path(name + ".sgf").write_text(
        f"(;C[{name}]PB[{name}];B[aa];W[aa])".replace("\x1b]", "\x1b\\]")
    )
    Path(name + ".txt").write_text(f"0 1\n0 {name}\n")
    shown = [
        run(f"life-fast {name}.rle -n 0"),
        run(f"life-fast {name}.rle -n 0 --format cells"),
        run(f"life-fast {name}.txt", status=1),
        run(f"life-fast --rule {name} --random 1", status=2),
    ]
    run(f"goban check {name}.sgf -o report", status=1)
    for text in [*shown, Path("report").read_text()]:
        assert text.replace("\n", "").isprintable(), text
    assert "<script>" in shown[0]

    run(f"goban show {name}.sgf -o board.svg")
    tags = {element.tag.split("}")[1] for element in ElementTree.parse("board.svg").iter()}
    assert tags == {"svg", "rect", "circle", "text"}
    assert "=" not in run(f"goban groups {name}.sgf") + run(
        f"life-fast {name}.rle --trace - -o out"
    )
