"""Times batches of small worlds, and prints the median seconds of each job as JSON.

Usage: batches.py COUNT STEPS ROUNDS
"""

import functools
import json
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy
from lifefast import Batch


def by_rolling(cells: Any) -> Any:
    columns = cells + numpy.roll(cells, 1, 1) + numpy.roll(cells, -1, 1)
    count = columns + numpy.roll(columns, 1, 2) + numpy.roll(columns, -1, 2)
    return ((count == 3) | ((count == 4) & (cells == 1))).view(numpy.uint8)


def by_batch(cells: Any, threads: int) -> Any:
    batch = Batch(cells, edges="wrap", threads=threads)
    batch.step()
    return batch.cells()


def random_rules(count: int) -> list[str]:
    bits = numpy.random.default_rng(1).integers(0, 2, (count, 2, 9))
    halves = [["".join(map(str, half.nonzero()[0])) for half in rule] for rule in bits]
    return [f"B{birth}/S{survival}" for birth, survival in halves]


def main(count: int, steps: int, rounds: int) -> None:
    cells = Batch.random(count, 32, 32, seed=1).cells()
    assert (by_batch(cells, 2) == by_rolling(cells)).all()
    jobs: dict[str, Callable[[], object]] = {"numpy": lambda: by_rolling(cells)}
    shapes: dict[str, tuple[int, int, str | list[str]]] = {
        "32x32": (32, 32, "Life"),
        "25x25": (25, 25, "Life"),
        "100x60": (100, 60, "Life"),
        "rules": (32, 32, random_rules(count)),
    }
    for threads in (1, 2):
        jobs[f"once_{threads}"] = functools.partial(by_batch, cells, threads)
        for name, (width, height, rule) in shapes.items():
            batch = Batch.random(
                count, width, height, seed=1, rule=rule, edges="wrap", threads=threads
            )
            jobs[f"{name}_{threads}"] = functools.partial(batch.step, steps)

    times: dict[str, list[float]] = {name: [] for name in [*jobs, "headline_rate"]}
    for _ in range(rounds):
        for name, job in jobs.items():
            # A virtual machine is slow to bring back the pages that lay unused in the long jobs.
            if name.startswith(("numpy", "once")):
                job()
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
        flags = f"--threads 1 --steps {steps} --json --no-ceiling".split()
        printed = json.loads(subprocess.check_output(["lifebench", *flags]))
        times["headline_rate"].append(printed["cell_updates_per_second"])
    print(json.dumps({name: float(numpy.median(taken)) for name, taken in times.items()}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
