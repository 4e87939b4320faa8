"""Times `auto` beside every named engine on jobs drawn at random, and prints JSON.

Usage: auto.py JOBS SECONDS_A_JOB [SEED]
"""

import json
import math
import random
import statistics
import subprocess
import sys
import time

RULES = ["B3/S23"] * 4 + ["B36/S23", "B3678/S34678", "B2/S", "B1/S1", "B3/S012345678"]
# Roughly what the dense engine does, which sizes the jobs.
CELLS_A_SECOND = 5e10
RUNS = 3


def log_uniform(draw: random.Random, least: float, most: float) -> float:
    return math.exp(draw.uniform(math.log(least), math.log(most)))


def draw_rule(draw: random.Random) -> str:
    if draw.random() < 0.7:
        return draw.choice(RULES)
    birth = "".join(count for count in "12345678" if draw.random() < 0.4)
    survival = "".join(count for count in "012345678" if draw.random() < 0.4)
    return f"B{birth}/S{survival}"


def draw_job(draw: random.Random, seconds: float) -> list[str]:
    """A soup, perhaps in a larger grid, for as many steps as fit in about that time."""
    edges = draw.choice(["dead", "wrap", "infinite"])
    cells = log_uniform(draw, 1e2, 4e8 * seconds)
    stretch = 1 if draw.random() < 0.6 else log_uniform(draw, 1e-5, 1e5)
    width = min(max(round(math.sqrt(cells * stretch)), 4), round(cells / 4))
    height = round(cells / width)
    work = CELLS_A_SECOND * seconds * log_uniform(draw, 0.2, 1)
    steps = 16
    # On the plane a pattern may grow by a cell a generation on every side.
    growth = 2 if edges == "infinite" else 0
    while steps * (width + 64 + growth * steps) * (height + 8 + growth * steps) < work:
        steps += steps // 4
    density = draw.choice([0.5, log_uniform(draw, 0.002, 0.5)])
    flags = f"--random {width}x{height} --density {density:.3g} --seed {draw.randrange(1000)}"
    return f"{flags} --rule {draw_rule(draw)} --edges {edges} -n {steps}".split()


def run(flags: list[str], engine: str, limit: float | None) -> tuple[float, str | None]:
    """The time and the answer. An engine that is too slow or runs out of memory has none."""
    start = time.perf_counter()
    command = ["life-fast", *flags, "--engine", engine, "--summary", "--max-memory", "2G"]
    try:
        done = subprocess.run(command, capture_output=True, timeout=limit, check=True)
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        if limit is None:
            raise
        return math.inf, None
    return time.perf_counter() - start, json.loads(done.stdout)["population"]


def compare(flags: list[str]) -> float:
    """The median time of `auto`, relative to that of the best named engine."""
    first, answer = run(flags, "auto", None)
    engines = ["auto", "dense", "tiles"] + ["hashlife"] * ("infinite" in flags)
    times: dict[str, list[float]] = {engine: [] for engine in engines}
    for _ in range(RUNS):
        for engine, taken in times.items():
            if math.inf not in taken:
                seconds, found = run(flags, engine, None if engine == "auto" else 2 * first + 0.05)
                assert found in (answer, None), f"{engine} disagrees on {flags}"
                taken.append(seconds)
    medians = {engine: statistics.median(taken) for engine, taken in times.items()}
    return medians.pop("auto") / min(medians.values())


def main(count: int, seconds: float, seed: int) -> None:
    draw = random.Random(seed)
    jobs = [draw_job(draw, seconds) for _ in range(count)]
    ratios = sorted((compare(flags), " ".join(flags)) for flags in jobs)
    print(json.dumps({"median": ratios[count // 2][0], "worst": ratios[::-1][:5]}))


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 1)
