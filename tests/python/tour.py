"""Makes each call of the extension and prints the answers. A call that fails is tried again, so a
clean failure changes nothing that is printed.

Usage: tour.py EXTENSION   with that build of the extension
       tour.py             failing each of the interpreter's allocations in turn
"""

import importlib.util
import sys
from pathlib import Path

SGF = "(;SZ[5];B[ba];W[aa];B[ab];W[cc])"
BOARD = [[1, 2, 0], [0, 1, 2]]
failures = []


def load_extension(path):
    spec = importlib.util.spec_from_file_location("lifefast._core", path)
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])


def once_more_after_a_failure(call):
    try:
        return call()
    except (MemoryError, OSError):
        return call()


def after_each_failed_allocation(call):
    """Python gets over some failures by itself, so a first success is not yet the end."""
    from _testcapi import remove_mem_hooks, set_nomemory

    last_failure = -1
    for number in range(10000):
        try:
            set_nomemory(number, number + 1)
            answer = call()
        # CPython calls a failure to get a buffer a TypeError.
        except (MemoryError, TypeError):
            last_failure = number
            failures.append(call)
        finally:
            remove_mem_hooks()
        if number > last_failure + 100:
            return answer
    raise AssertionError("the call never succeeds")


def tour(attempt):
    from lifefast import (
        Games,
        Goban,
        World,
        batch_groups,
        game_of_life,
        read_games,
        training_planes,
    )

    world = attempt(lambda: World.parse("x = 3, y = 3\nb2o$2o$bo!"))
    attempt(lambda: world.step(3000 - world.generation))
    attempt(lambda: world.set_window(900, 900, [[1, 1], [1, 1]]))
    attempt(lambda: world.save("out.mc.gz"))
    soup = attempt(lambda: World.random(70, 9, seed=1))
    attempt(lambda: soup.resize(99, 20))
    Path("in.sgf").write_text(SGF)
    goban = attempt(lambda: Goban.load("in.sgf"))
    attempt(lambda: goban.get_status(4, 4) == goban.get_status(1, 0) or goban.play(4, 4))
    for question in [
        lambda: World.load("out.mc.gz").to_text(),
        lambda: (world.population, world.bounding_box, world.window((0, 0, 9, 9)).tolist()),
        lambda: soup.copy().period(500),
        lambda: (soup.__getstate__(), str(soup)),
        lambda: soup._repr_png_(),
        lambda: game_of_life([[0, 1, 0]] * 3),
        lambda: (goban.copy().groups(), goban.liberties().tolist(), goban.stones_lost),
        lambda: (Goban(["#o.", ".#o"]).is_taken(1, 0), str(goban)),
        lambda: batch_groups([BOARD, BOARD]).liberties.tolist(),
        lambda: (goban.legal_moves(), goban.score(), goban.sgf()),
        lambda: Games(2, start=goban, ko="positional").take([1]).playouts(1).tolist(),
        lambda: Games(1, start=goban).sgf(0),
        lambda: [(game.moves, game.result) for game in read_games("in.sgf")],
        lambda: [game.planes.tolist() for game in training_planes("in.sgf")],
    ]:
        print(attempt(question))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        # It would be most of the time of each of many runs.
        sys.modules["numpy"] = None
        load_extension(sys.argv[1])
        tour(once_more_after_a_failure)
    else:
        importlib.import_module("numpy")
        tour(after_each_failed_allocation)
        assert len(failures) > 500
