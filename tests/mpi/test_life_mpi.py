"""life-mpi beside life-fast. It is run by tools/mpi/loopback.sh."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from flag_uses import check_use, flags_of

TRANSPORTS = {"memory": "self,vader", "tcp": "self,tcp --mca btl_tcp_if_include lo"}
ENDLESS = "--random 900x700 --rule B2/S --edges wrap -n 1e15"


def launcher(ranks, transport="memory"):
    return (
        f"mpirun -n {ranks} --oversubscribe --bind-to none --quiet --mca pml ob1 "
        f"--mca odls_base_sigkill_timeout 0 --mca btl {TRANSPORTS[transport]} life-mpi"
    )


@pytest.fixture
def same(run):
    """Runs both programs, and compares what they print and the files named out.*."""

    def results(command, stdin):
        printed = re.sub(r',"engine":"\w+","seconds":[\d.]+', "", run(command, stdin))
        files = {path.name: path.read_bytes() for path in Path().glob("out.*")}
        for name in files:
            os.remove(name)
        return printed, files

    def compare(flags, ranks=3, transport="memory", own="", stdin=None):
        expected = results(f"life-fast {flags}", stdin)
        assert expected != ("", {})
        assert results(f"{launcher(ranks, transport)} {flags} {own}", stdin) == expected
        assert not list(Path().glob(".*"))

    return compare


@pytest.mark.parametrize("transport", TRANSPORTS)
@pytest.mark.parametrize("ranks", [1, 2, 3, 5])
def test_any_ranks_give_the_same_bytes(same, ranks, transport):
    for flags, own in [
        ("--random 9001x703 -n 150 -o out.pbm", "--halo 64 --threads 2"),
        ("--random 130x101 --density 0.3 --seed 9 --edges wrap -n 77 -o out.txt", ""),
        ("--random 70x13 --rule B0124/S0258 -n 9 -o out.rle", "--halo 40"),
        ("--random 200x4 --edges wrap --rule HighLife -n 5 -o out.json", ""),
    ]:
        same(f"{flags} --summary", ranks, transport, own)


def test_a_part_that_a_crash_left_is_replaced(same):
    Path(".out.pbm.part").write_text("left by a crash")
    same("--random 900x70 -n 1 -o out.pbm")


def test_other_families(same, run):
    run("life-fast --random 90x70 --rule 345/2/30:T90,70 -n 40 --checkpoint in.mc -o in.rle")
    run("life-fast in.rle -n 0 -o in.npy")
    run("life-fast in.rle -n 0 --format matrix -o in.txt")
    for flags in [
        "--random 700x130 --rule B2-a/S12 --edges wrap -n 77 -o out.pbm",
        "--random 700x130 --rule /2/3 -n 77 -o out.txt",
        "in.rle -n 30 -o out.mc --checkpoint out.rle",
        "in.mc -n 30 -o out.png",
        "in.npy --rule 345/2/30 -o out.json",
        "in.txt --rule 345/2/30 -o out.npy",
    ]:
        same(f"{flags} --summary")
    for rule in ["Life:S9", "2,3,3,3,4"]:
        assert "cannot share" in run(f"{launcher(2)} --random 9 --rule {rule}", status=2)


def test_the_job_has_its_ranks(run):
    message = run(f"{launcher(3)} --random 1e6 --max-memory 1M", status=1)
    assert message.startswith("rank 0 of 3: a grid of 1000000x333334 needs")


@pytest.mark.parametrize(
    "name", ["out.mc", "out.cells", "out.lif", "out.pbm.gz", "out.png", "out.gif"]
)
def test_other_outputs(same, name):
    same(f"--random 70000x90 -n 2 -o {name} --trace out.csv")


def test_a_deep_folder(same, monkeypatch):
    os.mkdir("x" * 250)
    monkeypatch.chdir("x" * 250)
    same("--random 64 -o out.pbm", 2)


@pytest.mark.parametrize("flag", flags_of("life-mpi"))
def test_each_flag_has_its_effect(flag):
    check_use("life-mpi", flag, launcher(2))


def test_other_flags(same):
    same("--random 1000x5000 -n 0 --scale 1 -o out.png", 2)
    same("--random 9x1 -n 2 --verbose", 5)
    same("--random 50x40 -n 20 --format ascii -o out.txt --kernel reference --size 61x77")
    same("- --size 30x40 --edges wrap -n 99 --find-period --summary", stdin="bo$2bo$3o!")


@pytest.mark.parametrize("name", ["in.txt", "in.pbm", "in.pbm.gz", "in.rle", "in.mc", "in.json"])
def test_inputs(run, same, name):
    run(f"life-fast --random 20000x701 --density 0.1 -n 0 -o {name}")
    same(f"{name} -n 9 -o out.pbm")


@pytest.mark.parametrize("name", ["in.mc", "in.rle", "in.pbm"])
def test_a_checkpoint_of_the_infinite_plane_goes_into_a_grid(run, same, name):
    run(f"life-fast --random 3000x200 --edges infinite -n 9 --checkpoint {name} --summary")
    same(f"{name} --size 3101x333 -n 3 -o out.mc")


@pytest.mark.parametrize(
    "text",
    [
        "#Life 1.06\n70 -3\n-5 9\n1 -3\n0 -3\n70 -3\n",
        "[M2]\n#R LifeHistory\n1 1 0 2 3\n2 1 0 0 1\n",
        "[M2]\n$.*$***$\n4 0 0 0 0\n4 1 0 0 1\n5 2 3 3 2\n",
        "[M2]\n",
        ".O\n\nOOO\n",
    ],
)
def test_patterns_without_a_grid(same, text):
    same("- --edges wrap -n 0 --format rle", stdin=text)
    same("- --size 99x40 -n 1 --format mc", stdin=text)


@pytest.mark.parametrize(("name", "flags"), [("in.mc", ""), ("in.rle", "--edges infinite")])
def test_no_rank_holds_a_whole_pattern(run, name, flags):
    """The limit is for each rank, and too low for one alone."""
    limit = {"in.mc": "6M", "in.rle": "2M"}[name]
    run(f"life-fast --random 4096x4096 {flags} -n 0 -o {name}")
    job = f"{name} --edges dead -n 1 --max-memory {limit} --summary"
    assert "memory" in run(f"{launcher(1)} {job}", status=1)
    population = re.search(r'"population":\d+', run(f"life-fast {job} --max-memory 1G"))[0]
    assert population in run(f"{launcher(5)} {job}")


def test_matrices_as_people_save_them(run, same):
    rows = run("life-fast --random 33x21 -n 0").splitlines()
    for text in [
        "\r\n".join(row.replace(" ", ",") for row in rows),
        "\n".join(["# a remark", *rows, "", ""]),
        "\n".join([*rows[:9], "#".ljust(len(rows[0]), "-"), *rows[9:]]),
    ]:
        Path("in.txt").write_bytes(text.encode())
        same("in.txt -n 3")
    same("- -n 3", stdin="\n".join(rows))


def test_bad_input_gives_one_message(run):
    Path("bad.txt").write_text("0 1\n" * 40 + "0 2\n")
    Path("cut.pbm").write_bytes(b"P4\n80 90\n" + bytes(500))
    Path("bad.mc").write_text("[M2]\n*$\n5 1 0 0 0\n")
    Path("glider.rle").write_text("bo$2bo$3o!")
    for flags, status in [
        ("bad.txt", 1),
        ("cut.pbm", 1),
        ("bad.mc", 1),
        ("missing", 1),
        ("--random 9 -o no/x", 1),
        ("--nope", 2),
    ]:
        expected = run(f"life-fast {flags}", status=status).replace("life-fast", "life-mpi")
        assert run(f"{launcher(3)} {flags}", status=status) == expected
    assert "--size" in run(f"{launcher(2)} glider.rle", status=2)


@pytest.mark.parametrize("kind", "mf")
@pytest.mark.parametrize(
    ("victim", "source", "output"),
    [
        (0, "in.mc", "out.rle"),
        (0, "in.pbm", "out.pbm"),
        (1, "in.pbm", "out.pbm"),
        (1, "in.txt", "out.txt"),
    ],
)
def test_a_fault_in_one_rank_ends_the_job_cleanly(
    run, runs_with_a_fault, victim, source, output, kind
):
    run(f"life-fast --random 200x40 -n 0 -o {source}")
    flags = f"{source} -n 9 -o {output}"
    run(f"life-fast {flags}")
    whole = Path(output).read_bytes()
    os.remove(output)
    first, second = ("faulty-life-mpi" if rank == victim else "life-mpi" for rank in (0, 1))
    job = f"{launcher(1).removesuffix('life-mpi')} {first} {flags} : -n 1 {second} {flags}"
    for done in runs_with_a_fault(job.split(), kind):
        if done.returncode == 0:
            assert Path(output).read_bytes() == whole
            os.remove(output)
        else:
            assert done.returncode == 1, done.stderr
            assert re.fullmatch(rb".*(memory|[Ii]nput/output error).*\n", done.stderr)
        assert not [*Path().glob("out.*"), *Path().glob(".*")]


def rank_processes(job):
    return [
        int(pid)
        for task in Path(f"/proc/{job.pid}/task").iterdir()
        for pid in (task / "children").read_text().split()
    ]


@pytest.mark.parametrize(
    ("name", "victim", "number"),
    [
        ("run.pbm", 1, signal.SIGKILL),
        ("run.rle.gz", 0, signal.SIGKILL),
        ("run.mc", 0, signal.SIGKILL),
        ("run.pbm", 2, signal.SIGTERM),
    ],
)
def test_a_rank_that_dies_ends_the_job_and_leaves_a_checkpoint(
    run, spawn, wait_until, name, victim, number
):
    flags = f"{ENDLESS} --checkpoint {name} --checkpoint-every 0.01 --summary"
    job = spawn(f"{launcher(3)} {flags}".split(), stdin=subprocess.DEVNULL)
    wait_until(lambda: Path(name).exists() or job.poll() is not None)
    ranks = sorted(rank_processes(job))
    assert len(ranks) == 3
    os.kill(ranks[victim], number)
    assert job.wait(60) != 0

    reached = int(re.search(r"\d+", run(f"life-fast {name} -n 0 --summary"))[0])
    finish = f"--until-generation {reached + 30} --format rle"
    expected = run(f"life-fast {ENDLESS.removesuffix(' -n 1e15')} {finish}")
    assert run(f"life-fast {name} {finish}") == expected
    assert run(f"{launcher(2)} {name} {finish}") == expected
    assert run(f"{launcher(5, 'tcp')} {name} {finish}") == expected


def test_the_examples_of_the_docs_run_when_scaled_down(run):
    page = (Path(__file__).parents[2] / "docs/long-runs.md").read_text()
    [line] = re.findall(r"^    (mpirun .*)", page, re.MULTILINE)
    [script] = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    for example, steps in (line, 1000), (script, 100), (script, 100):
        small = re.sub(r"\d{6,}|1e\d+", "100", example)
        small = re.sub(r"(mpirun|srun)\s[^#]*?life-mpi", launcher(2), small)
        subprocess.run(small, shell=True, check=True, timeout=120)
        run(f"life-fast --random 100 -n {steps} -o expected.pbm")
        assert Path("out.pbm").read_bytes() == Path("expected.pbm").read_bytes()
