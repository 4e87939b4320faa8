"""Runs that are killed, interrupted or out of disk, and then resumed."""

import random
import resource
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest

# Seeds never settles, so no engine can skip ahead.
ENDLESS = "life-fast --random 700x500 --rule B2/S -n 1e15"


def generation_of(run, name):
    return int(run(f"life-fast {name} -n 0 --trace - --summary").split()[1].split(",")[0])


def saved_at(name):
    return Path(name).exists() and Path(name).stat().st_mtime_ns


@pytest.mark.parametrize(
    ("edges", "engine", "name"),
    [
        ("dead", "auto", "run.pbm"),
        ("dead", "tiles", "run.mc.gz"),
        ("wrap", "dense", "run.rle"),
        ("wrap", "tiles", "run.pbm.gz"),
        ("infinite", "auto", "run.rle.gz"),
        ("infinite", "dense", "run.pbm"),
        ("infinite", "tiles", "run.rle"),
        ("infinite", "hashlife", "run.mc"),
    ],
)
def test_killed_runs_resume_to_the_same_bytes(run, spawn, wait_until, edges, engine, name):
    moments = random.Random(name + edges + engine)
    start = f"--random 600x500 --edges {edges} --rule HighLife"
    rest = f"--until-generation 1e15 --engine {engine} --checkpoint {name} --checkpoint-every 0.002"
    if edges == "infinite":
        rest = rest.replace("1e15", "20000")
    endings = []
    for attempt in range(4):
        before = saved_at(name)
        process = spawn(f"life-fast {name if attempt else start} {rest} --summary".split())
        wait_until(lambda p=process, old=before: p.poll() is not None or saved_at(name) != old)
        time.sleep(moments.uniform(0, 0.03) if attempt else 0)
        process.kill()
        endings.append(process.wait())
    # A run may reach its goal before the kill, but none may fail.
    assert endings[0] == -signal.SIGKILL
    assert set(endings) <= {0, -signal.SIGKILL}
    reached = generation_of(run, name)
    assert reached > 0
    finish = f"--until-generation {reached + 100} --format rle"
    assert run(f"life-fast {name} {finish}") == run(f"life-fast {start} {finish}")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_and_says_how_to_go_on(run, spawn, number):
    process = spawn(
        [
            *ENDLESS.split(),
            "--checkpoint",
            "it's.rle",
            "-o",
            "out.txt",
            "--trace",
            "/dev/stdout",
            "--every",
            "1",
        ],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    process.stdout.readline()
    process.send_signal(number)
    advice = process.communicate()[1].splitlines()
    assert process.returncode == 128 + number
    assert not Path("out.txt").exists()
    reached = generation_of(run, "it's.rle")
    assert advice[-2] == f"generation {reached} is saved; to go on:"
    last = str(reached + 9)
    subprocess.run(shlex.split(advice[-1].replace(str(10**15), last)), check=True)
    assert Path("out.txt").read_text() == run(ENDLESS.replace("1e15", last))
    assert generation_of(run, "it's.rle") == reached + 9


def test_a_fresh_start_warns_and_ctrl_c_spares_the_earlier_checkpoint(run, spawn):
    run(f"{ENDLESS.replace('1e15', '50')} --checkpoint run.pbm --summary")
    before = Path("run.pbm").read_bytes()
    process = spawn(
        f"{ENDLESS} --checkpoint run.pbm -o out.txt".split(), stderr=subprocess.PIPE, text=True
    )
    warning, advice = process.stderr.readline(), process.stderr.readline()
    process.send_signal(signal.SIGINT)
    assert "left as it was" in process.communicate()[1]
    assert "will replace run.pbm" in warning
    assert Path("run.pbm").read_bytes() == before

    resumed = subprocess.run(shlex.split(advice.replace(str(10**15), "59")), capture_output=True)
    assert (resumed.returncode, resumed.stderr) == (0, b"")
    assert Path("out.txt").read_text() == run(ENDLESS.replace("1e15", "59"))

    run("life-fast --random 9 -n 3 --checkpoint run.pbm")
    assert generation_of(run, "run.pbm") == 3


def test_a_full_disk_leaves_the_last_checkpoint(run):
    run("life-fast --random 700x500 --rule B2/S -n 5 --checkpoint run.pbm --summary")
    before = Path("run.pbm").read_bytes()
    done = subprocess.run(
        [
            "life-fast",
            "run.pbm",
            "-n",
            "1e15",
            "--checkpoint",
            "run.pbm",
            "--checkpoint-every",
            "0",
            "--summary",
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (1, "run.pbm: cannot write: File too large\n")
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_damage_is_refused_by_name(run):
    run("life-fast --random 90x50 --checkpoint run.rle --summary")
    text = Path("run.rle").read_text()
    for damaged in (text[:-40], text.replace("Gen=10", "Gen=11"), text.replace("2o", "bo", 1)):
        Path("run.rle").write_text(damaged)
        assert "run.rle: this checkpoint is cut short or damaged" in run(
            "life-fast run.rle", status=1
        )


def test_wrong_calls(run):
    assert ".pbm, .rle or .mc" in run(f"{ENDLESS} --checkpoint run.txt", status=2)
    assert "goes with" in run(f"{ENDLESS} --checkpoint-every 9", status=2)
    assert "both" in run(f"{ENDLESS} --checkpoint a.rle -o a.rle", status=2)
    assert "No such file" in run(f"{ENDLESS} --checkpoint missing/run.rle", status=1)


def test_a_checkpoint_that_fails_costs_no_result(run):
    gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
    flags = "- -n 1e12 --checkpoint run.rle -o out.mc"
    assert "too many cells" in run(f"life-fast {flags}", gun + "11bo3bo$12b2o!", status=1)
    assert generation_of(run, "out.mc") == 10**12


@pytest.mark.parametrize("engine", ["tiles", "hashlife"])
def test_a_run_that_outgrows_its_memory_is_saved(run, engine):
    flags = f"--edges infinite --engine {engine} --max-memory 1M --checkpoint run.mc"
    assert "is saved" in run(f"{ENDLESS} {flags}".replace("700x500", "70x50"), status=1)
    assert generation_of(run, "run.mc") > 0
