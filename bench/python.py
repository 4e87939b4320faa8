"""Times the Python package beside what it replaces, and prints the median seconds of each as JSON.

Usage: python.py LIST_SIDE ARRAY_SIDE ROUNDS
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy
import scipy.ndimage
from lifefast import Goban, World, game_of_life


def nested_loops(grid: list[list[int]]) -> list[list[int]]:
    height, width = len(grid), len(grid[0])
    after = [[0] * width for _ in range(height)]
    for y in range(height):
        for x in range(width):
            count = 0
            for near_y in range(max(y - 1, 0), min(y + 2, height)):
                for near_x in range(max(x - 1, 0), min(x + 2, width)):
                    count += grid[near_y][near_x]
            after[y][x] = int(count == 3 or (count == 4 and grid[y][x] == 1))
    return after


def shifted_slices(grid: Any) -> Any:
    p = numpy.pad(grid, 1)
    count = p[:-2, :-2] + p[:-2, 1:-1]
    for part in (p[:-2, 2:], p[1:-1, :-2], p[1:-1, 2:], p[2:, :-2], p[2:, 1:-1], p[2:, 2:]):
        count += part
    return ((count == 3) | ((count == 2) & (grid == 1))).view(numpy.uint8)


def seconds_of(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def main(list_side: int, side: int, rounds: int) -> None:
    lists = World.random(list_side, list_side).window().tolist()
    tiny = World.random(5, 5).window().tolist()
    array = World.random(side, side, seed=1).window()
    points = numpy.random.default_rng(1).integers(0, 3, (side, side), numpy.uint8)

    def lifebench() -> Any:
        flags = f"--size {side} --steps 1000 --json --no-ceiling".split()
        return json.loads(subprocess.check_output(["lifebench", *flags]))

    def label() -> int:
        return sum(scipy.ndimage.label(points == colour)[1] for colour in (1, 2))

    assert game_of_life(lists) == nested_loops(lists)
    assert game_of_life(tiny) == nested_loops(tiny)
    assert (game_of_life(array) == shifted_slices(array)).all()
    assert game_of_life(array, 1000).sum() == lifebench()["population"]
    assert label() == len(Goban(points).groups())

    jobs: dict[str, Callable[[], object]] = {
        "lists": lambda: game_of_life(lists),
        "loops": lambda: nested_loops(lists),
        "tiny_lists": lambda: [game_of_life(tiny) for _ in range(1000)],
        "tiny_loops": lambda: [nested_loops(tiny) for _ in range(1000)],
        "array": lambda: game_of_life(array),
        "slices": lambda: shifted_slices(array),
        "long": lambda: game_of_life(array, 1000),
        "liberties": lambda: Goban(points).liberties(),
        "label": label,
    }
    times: dict[str, list[float]] = {name: [] for name in [*jobs, "lifebench"]}
    for _ in range(rounds):
        for name, job in jobs.items():
            job()
            times[name].append(seconds_of(job))
        times["lifebench"].append(lifebench()["seconds"])
    print(json.dumps({name: float(numpy.median(taken)) for name, taken in times.items()}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
