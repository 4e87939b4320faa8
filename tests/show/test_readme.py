"""The shell examples of the README and the docs."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = {page.name: page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def blocks(text, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))


def bare_commands(text):
    """Those that show no output. A line with brackets is a synopsis."""
    lines = blocks(text, "sh") + "".join(re.findall(r"^    (.*\n)", text, re.MULTILINE))
    return re.findall(r"^(?:life-fast|life-census|goban|lifebench) [^[\n]*$", lines, re.MULTILINE)


def shell(command):
    return subprocess.run(command, shell=True, capture_output=True, text=True, timeout=120)


def without_timing(text):
    return re.sub(r'("engine":"\w+",)?"seconds":[\d.]+', "", text)


@pytest.mark.parametrize("page", sorted(name for name in PAGES if blocks(PAGES[name], "console")))
def test_the_console_examples_print_what_they_show(page):
    text = blocks(PAGES[page], "console")
    examples = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE)
    assert examples
    for command, shown in examples:
        done = shell(command)
        assert (without_timing(done.stdout), done.stderr) == (without_timing(shown), ""), command


@pytest.mark.parametrize("page", sorted(name for name in PAGES if bare_commands(PAGES[name])))
def test_the_other_examples_run_when_scaled_down(page):
    Path("test-data.txt").write_text("0 1 0\n" * 3)
    for command in bare_commands(PAGES[page]):
        done = shell(re.sub(r"(?<=[ x])(\d{4,}|1e\d+)", "100", command))
        assert (done.returncode, done.stderr) == (0, ""), command
