"""Shared by the tests in Python. The programs under test come from PATH."""

import itertools
import os
import subprocess
import time
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    report = (yield).get_result()
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"cannot skip in CI: {report.longrepr[2]}"


@pytest.fixture
def spawn():
    """Starts programs that may never end, and ends them after the test."""
    processes = []

    def start(command, **options):
        processes.append(subprocess.Popen(command, **options))
        return processes[-1]

    yield start
    for process in processes:
        # Not a kill, so that mpirun takes its ranks along.
        process.terminate()
        process.wait(60)


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 100
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.002)

    return wait


@pytest.fixture
def run():
    def run_command(line, stdin=None, status=0):
        done = subprocess.run(
            line.split(), input=stdin, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == status, done.stderr
        return done.stdout if status == 0 else done.stderr

    return run_command


@pytest.fixture
def runs_with_a_fault():
    """Runs a program that has core/faults_on_request.c once for each fault of a kind."""

    def held():
        """Nothing if the program was killed first."""
        return int(Path("held").read_text() or 0) if Path("held").exists() else 0

    def each_run(command, kind):
        most_held = 0
        for number in itertools.count():
            for name in ("faulted", "held"):
                Path(name).unlink(missing_ok=True)
            environment = {**os.environ, "FAULT": f"{kind}{number}"}
            done = subprocess.run(command, env=environment, capture_output=True, timeout=120)
            if not Path("faulted").exists():
                assert done.returncode == 0, done.stderr
                assert number > 0
                assert most_held <= max(held(), 0), "a fault has leaked memory"
                return
            most_held = max(most_held, held())
            yield done

    return each_run
