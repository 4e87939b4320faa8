"""Shared by the tests in Python. The programs under test come from PATH."""

import subprocess

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    def run_command(line, stdin=None, status=0):
        done = subprocess.run(
            line.split(), input=stdin, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == status, done.stderr
        return done.stdout if status == 0 else done.stderr

    return run_command
