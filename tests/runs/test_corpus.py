"""goban's commands over many games: info, planes, lists, archives and threads."""

import csv
import gzip
import io
import json
import os
import random
import subprocess
import tarfile
import zipfile
from pathlib import Path

import numpy as np
import pytest

needs_archives = pytest.mark.skipif(not os.environ.get("HAS_ARCHIVES"), reason="needs libarchive")


def goban(line, stdin=b""):
    done = subprocess.run(["goban", *line.split()], input=stdin, capture_output=True, timeout=120)
    return done.returncode, done.stdout, done.stderr.decode()


def rows_of(line):
    return list(csv.DictReader(io.StringIO(goban(line)[1].decode())))


@pytest.fixture
def corpus(run):
    """Mostly plain games, and some of every kind that a thread must hand back."""
    run("goban playouts --size 5 --count 1500 -o plain.sgf")
    plain = ["(" + game for game in Path("plain.sgf").read_text().split("(")[1:]]
    odd = [
        "(;SZ[5];B[aa];W[aa])",
        "(;SZ[5];B[a])",
        "(;SZ[5]KM[x]AB[ss];B[aa])",
        "(;SZ[7];B[aa])",
        "(;SZ[5]" + ";B[]" * 600 + ")",
        "(;SZ[5]" + ";B[]" * 600 + ";B[a])",
        ";B[aa]",
        "",
    ]
    draw = random.Random(1)
    games = [draw.choice(odd) if draw.random() < 0.05 else game for game in plain]
    for i, game in enumerate(games[:700]):
        Path(f"games/{i % 3}").mkdir(parents=True, exist_ok=True)
        Path(f"games/{i % 3}/{i:03}.sgf").write_text(game)
    Path("games/1/few.sgf.gz").write_bytes(gzip.compress("".join(plain[:9]).encode()))
    Path("games/1/many.sgf").write_text("".join(games[700:]))
    return "games"


@pytest.mark.parametrize(
    "command",
    ["check", "check --summary", "info", "planes --size 5 --outcome --history 1 --packed -o -"],
)
def test_threads_change_no_byte(corpus, command):
    alone = goban(f"{command} {corpus} missing.sgf --threads 1")
    assert alone[0] == 1
    assert alone[1]
    assert alone[2].count("\n") > 20
    for threads in (2, 5):
        assert goban(f"{command} {corpus} missing.sgf --threads {threads}") == alone


def test_info_keeps_text_as_text():
    Path("-a,b.sgf").write_text(
        '(;SZ[9:7]KM[-1]HA[2]PB[=1+1]PW[@a "b"]BR[+1]WR[\'-]RE[Jigo];B[aa])'
    )
    Path("list").write_text("-a,b.sgf\r\n\r\n")
    header, row = goban("info --files-from list")[1].decode().splitlines()
    assert header.startswith("file,game,size,komi,handicap,result,black,white,black_rank,")
    assert row[:-17] == """"'-a,b.sgf",1,9x7,-1,2,0,'=1+1,"'@a ""b\"\"",'+1,''-,,1,true"""
    assert goban("info --files-from -", row.encode())[1].decode().splitlines() == [header, row]


def test_planes_have_the_outcome_and_number_their_games_as_info_does(corpus):
    rows = rows_of(f"info {corpus}")
    goban(f"planes {corpus} --size 5 --outcome --skip-illegal -o all.npy")
    data = np.load("all.npy")
    kept = [i for i, row in enumerate(rows) if row["legal"] == "true" and row["size"] == "5"]
    assert np.unique(data["game"]).tolist() == kept
    for i in kept[::50]:
        game = data[data["game"] == i]
        black = {"B": 1, "W": -1}.get(rows[i]["result"][:1], 0)
        assert game["number"].tolist() == list(range(1, int(rows[i]["moves"]) + 1))
        assert (game["outcome"] == np.where(game["colour"] == 1, black, -black)).all()


def test_symmetries_turn_the_planes_and_the_move_alike(run):
    Path("a.sgf").write_text("(;SZ[4];B[ba];W[ca];B[db])")
    run("goban planes a.sgf --symmetries --history 1 -o all.npy")
    last = np.load("all.npy")[-8:]
    boards = last["planes"].copy()
    for board, move in zip(boards, last["move"], strict=True):
        board[5, move // 4, move % 4] = 1
    turns = [np.rot90(boards[0], k, (1, 2)) for k in range(4)]
    assert {b.tobytes() for b in boards} == {b.tobytes() for t in turns for b in (t, t[:, ::-1])}


def pack(corpus, name):
    if name.endswith("zip"):
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(Path(corpus).rglob("*")):
                archive.write(path)
    else:
        with tarfile.open(name, "w:gz") as archive:
            archive.add(corpus)


@needs_archives
@pytest.mark.parametrize("name", ["all.zip", "all.tar.gz"])
def test_an_archive_reads_as_its_folder(corpus, name):
    Path("games/本因坊.sgf").write_text("(;B[aa]" + "C[" + "x" * 100_000 + "])")
    Path("games/._a.sgf").write_bytes(b"\0")
    pack(corpus, name)
    code, printed, complaints = goban(f"info {name}")
    prefix = f"{name}/"
    inside = code, printed.replace(prefix.encode(), b""), complaints.replace(prefix, "")
    assert inside == goban(f"info {corpus}")
    assert "more than the limit of 10 KiB" in goban(f"check {name} --max-unpacked 10K")[2]
    Path(name).write_bytes(Path(name).read_bytes()[:5000])
    assert f"{name}: cannot " in goban(f"check {name}")[2]


@needs_archives
@pytest.mark.parametrize("name", ["one.zip", "one.tar.gz"])
def test_a_wrong_sum_in_an_archive_is_noticed(name):
    Path("a.sgf").write_text("(;B[aa])")
    if name.endswith("zip"):
        with zipfile.ZipFile(name, "w") as archive:
            archive.write("a.sgf")
    else:
        with tarfile.open(name, "w:gz", compresslevel=0) as archive:
            archive.add("a.sgf")
    Path(name).write_bytes(Path(name).read_bytes().replace(b"B[aa]", b"B[bb]"))
    code, _, complaints = goban(f"check {name}")
    assert code != 0
    assert f"{name}: cannot " in complaints


@needs_archives
def test_no_member_of_an_archive_is_left_out_in_silence():
    Path("a.sgf").write_text("(;B[aa])")
    os.link("a.sgf", "b.sgf")
    with tarfile.open("two.tar", "w") as archive:
        archive.add("a.sgf", "../a.sgf")
        archive.add("b.sgf")
    _, printed, complaints = goban("info two.tar")
    assert b"two.tar/../a.sgf,1" in printed
    assert "two.tar/b.sgf: cannot read a link" in complaints


@pytest.mark.parametrize("source", ["games", pytest.param("all.tar.gz", marks=needs_archives)])
def test_a_filtered_info_chooses_the_games(corpus, source):
    pack(corpus, "all.tar.gz")
    chosen = [row for row in rows_of(f"info {source}") if row["result"].startswith("B+1")]
    with open("chosen.csv", "w") as file:
        writer = csv.DictWriter(file, ["", "game", "file"], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(chosen)
    assert len(chosen) > 50
    assert rows_of("info --files-from chosen.csv") == chosen
    code, summary, _ = goban("check --files-from chosen.csv --summary")
    assert (code, json.loads(summary)["games"]) == (0, len(chosen))
    for row, cause in [(f"{chosen[0]['file']},99", "no game 99"), (f"{source}/x.sgf,1", "x.sgf: ")]:
        code, _, complaint = goban("check --files-from -", f"file,game\n{row}\n".encode())
        assert code == 1
        assert cause in complaint


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t"])
def test_a_list_may_come_from_any_spreadsheet(separator):
    Path("a b.sgf").write_text("(;PB[x];B[aa])(;PB[y];B[aa])")
    Path("list").write_text("File ,Game\n,\na b.sgf ,2\n".replace(",", separator))
    assert [row["black"] for row in rows_of("info --files-from list")] == ["y"]


def test_score_takes_the_records_komi(run):
    Path("a.sgf").write_text("(;SZ[3]KM[5.5];B[bb])")
    Path("board").write_text("#.o\n#.o\n")
    assert run("goban score a.sgf") == "B+3.5\n"
    assert run("goban score a.sgf --komi 9.5") == "W+0.5\n"
    assert run("goban score board") == "0\n"


def test_playouts_keep_the_games_that_they_count(run):
    line = "goban playouts --size 6 --count 4100 --komi 0.5 --seed 3"
    summary = json.loads(run(f"{line} -o all.sgf --ownership owners.npy"))
    rows = rows_of("info all.sgf")
    assert len({row["hash"] for row in rows}) == summary["playouts"] == 4100
    assert sum(int(row["moves"]) for row in rows) == summary["moves"]
    assert {row["legal"] for row in rows} == {"true"}
    unfinished = sum(not row["result"] for row in rows)
    wins = sum(row["result"].startswith("B+") for row in rows)
    assert wins <= summary["black_wins"] <= wins + unfinished < wins + 100
    assert np.load("owners.npy").sum() - 0.5 == pytest.approx(summary["mean_score"], abs=1e-5)
    assert json.loads(run(f"{line} --threads 1"))["moves"] == summary["moves"]
