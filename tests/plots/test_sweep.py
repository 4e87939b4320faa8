"""The docs' example that needs Matplotlib, which is too large to install for the other tests."""

import re
from pathlib import Path

import matplotlib

PAGE = Path(__file__).parents[2] / "docs/python.md"


def test_the_density_sweep_draws_its_plot():
    matplotlib.use("agg")
    [script] = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)
    names = {}
    exec(script, names)
    assert 0.03 < names["left"][20, 10] < 0.05
    assert Path("density.png").stat().st_size > 0
