"""Input that is past a limit, or means harm."""

import gzip
import random
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hostile import BOMBS, GO, LIFE, PAST_A_LIMIT, endless, measure

MIB = 2**20
PAST_1M = "{}: this gzip unpacks to more than the limit of 1 MiB; --max-unpacked raises it\n"


def attempt(command, flags, content, name="input"):
    """The status and the message, with the content in the file "input" or, for "-", in a pipe."""
    Path("input").write_bytes(content)
    done = subprocess.run(
        [*command, *flags.split(), name],
        input=content if name == "-" else b"",
        capture_output=True,
        timeout=120,
    )
    return done.returncode, done.stderr.decode()


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_the_refusal_names_the_limit(case):
    command, content, named = PAST_A_LIMIT[case]
    status, message = attempt(command, "", content)
    assert status == 1
    assert named in message
    assert message.count("\n") == 1


@pytest.mark.parametrize("case", BOMBS)
def test_a_bomb_is_refused_by_name_and_from_a_pipe(case):
    command, start, repeated = BOMBS[case]
    bomb = endless(start, repeated)
    assert attempt(command, "--max-unpacked 1M", bomb) == (1, PAST_1M.format("input"))
    assert attempt(command, "--max-unpacked 1M", bomb, "-") == (1, PAST_1M.format("<stdin>"))


# Millions of boards would take half a minute, and goban holds only one at a time.
@pytest.mark.parametrize("case", sorted(BOMBS.keys() - {"endless games", "endless diagrams"}))
def test_a_bomb_stays_within_the_memory(case, monkeypatch):
    """It unpacks to eight times the memory, unless that runs out first."""
    # ASan would hold on to what is freed.
    monkeypatch.setenv("ASAN_OPTIONS", "abort_on_error=1:quarantine_size_mb=0")
    command, start, repeated = BOMBS[case]
    Path("input").write_bytes(endless(start, repeated))
    # What the program needs for itself, since it finds no file to read.
    idle = measure([*command, "missing"], 1)["kib"]
    flags = ["--threads", "1", "--max-memory", "4M", "--max-unpacked", "32M"]
    # Twice the limit leaves room for the code that reading brings in, and for zlib.
    assert measure([*command, *flags, "input"], 1)["kib"] - idle < 2 * 4096


@pytest.mark.parametrize(
    ("command", "start"), [(LIFE, b"0 1\n"), (GO, b"(;B[aa])")], ids=["life", "go"]
)
@pytest.mark.parametrize(("name", "shown"), [("input", "input"), ("-", "<stdin>")])
def test_a_gzip_may_unpack_to_exactly_the_limit(command, start, name, shown):
    text = start.ljust(MIB, b"\n")
    flags = "--max-unpacked 1M"
    assert attempt(command, flags, gzip.compress(text), name) == (0, "")
    for longer in (gzip.compress(text + b"\n"), gzip.compress(text) + gzip.compress(b"\n")):
        assert attempt(command, flags, longer, name) == (1, PAST_1M.format(shown))
        assert attempt(command, f"--max-unpacked {MIB + 1}", longer, name) == (0, "")
    assert attempt(command, flags, text + b"\n", name) == (0, "")


def test_each_gzip_has_the_whole_limit(run):
    for name in ("a.sgf", "b.sgf"):
        Path(name).write_bytes(gzip.compress(b"(;B[aa])".ljust(MIB)))
    assert '"games":2,' in run("goban check a.sgf b.sgf --summary --threads 1 --max-unpacked 1M")


def test_a_checkpoint_past_the_limit_is_not_called_damaged(run):
    run("life-fast --random 4000 --density 0 -n 0 --checkpoint run.pbm.gz --summary")
    message = run("life-fast run.pbm.gz --summary --max-unpacked 1M", status=1)
    assert message == PAST_1M.format("run.pbm.gz")


def test_go_that_compresses_well_is_no_bomb(run):
    copies = b"(;B[aa]C[%s])" % (b"x" * 1000) * 10000
    remark = random.Random(1).randbytes(10**6).hex().encode()
    for games, text in [
        (10001, copies + b"(;C[%s])" % remark),
        (2, (b"." * 5000 + b"\n") * 5000 + b"\n#\n"),
    ]:
        Path("input").write_bytes(gzip.compress(text))
        assert f'"boards":{games}' in run("goban groups input --summary")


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
