import re
import subprocess
from pathlib import Path


def without_seconds(text):
    return re.sub(r'"seconds":[\d.]+', "", text)


def test_the_console_examples_print_what_they_show():
    readme = (Path(__file__).parents[2] / "README.md").read_text()
    blocks = "".join(re.findall(r"```console\n(.*?)```", readme, re.DOTALL))
    examples = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", blocks, re.MULTILINE)
    assert examples
    for command, shown in examples:
        done = subprocess.run(command, shell=True, capture_output=True, text=True)
        assert (without_seconds(done.stdout), done.stderr) == (without_seconds(shown), ""), command
