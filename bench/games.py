"""Times a Python loop over a batch of Go games beside their playouts, and prints JSON.

Usage: games.py COUNT ROUNDS
"""

import json
import statistics
import sys
import time

from lifefast import Games


def measure(count: int) -> tuple[float, float]:
    """The moves a second of playouts, and of the loop, which plays the same games."""
    games = Games(count, size=19, threads=1)
    start = time.perf_counter()
    scores = games.playouts(1)
    middle = time.perf_counter()
    while not games.done.all():
        games.legal()
        games.play(games.random_moves(1))
    end = time.perf_counter()
    assert (games.scores() == scores).all()
    moves = int(games.move_count.sum())
    return moves / (middle - start), moves / (end - middle)


if __name__ == "__main__":
    count, rounds = map(int, sys.argv[1:])
    playouts, loop = map(statistics.median, zip(*map(measure, [count] * rounds), strict=True))
    print(json.dumps({"playouts": playouts, "loop": loop}))
