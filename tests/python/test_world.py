import pickle
from pathlib import Path

import numpy
import pytest
from lifefast import Period, World

ACORN = "bo$3bo$2o2b3o!"


def test_the_acorn():
    Path("acorn.rle").write_text(ACORN)
    w = World.load("acorn.rle")
    w.step(5206)
    assert (w.population, w.generation, w.width, w.edges) == (633, 5206, None, "infinite")
    for name in ("out.mc.gz", Path("out.rle"), "-"):
        w.save(name)
        assert World.load(name).bounding_box == w.bounding_box
    assert Path("-").exists()


def test_a_window_too_large_to_read_at_once():
    for world in (World(), World.random(9000, 9000, density=0)):
        world[8999, 7455] = world[0, 7456] = world[5, 8999] = 1
        rows, columns = world.window((0, 0, 8999, 8999)).nonzero()
        assert (rows.tolist(), columns.tolist()) == ([7455, 7456, 8999], [8999, 0, 5])


def test_cells_and_windows():
    w = World()
    assert (w.bounding_box, w.window().tolist()) == (None, [[0]])
    w[-(2**62), 7] = w[1 - 2**62, 8] = True
    assert (w[-(2**62), 7], w[0, 0]) == (1, 0)
    assert w.window().tolist() == [[1, 0], [0, 1]]
    grid = World([[1, 1, 0]], edges="wrap")
    assert grid.window((-1, 0, 3, 1)).tolist() == [[0, 1, 1, 0, 0], [0] * 5]
    grid.set_window(1, 0, [[0, 1]])
    assert numpy.asarray(grid).tolist() == [[1, 0, 1]]
    for world, index in [(grid, (3, 0)), (grid, (-1, 0)), (w, (2**64, 0))]:
        with pytest.raises(IndexError):
            world[index]
    with pytest.raises(ValueError, match="found 2"):
        grid[0, 0] = 2


def test_the_period_leaves_the_world_alone():
    glider = World.parse("bo$2bo$3o!")
    assert glider.period() == Period(4, 1, 1)
    assert (glider.period(3), glider.generation) == (None, 0)


def test_copies_and_pickles_keep_everything():
    torus = World.random(70, 9, seed=2**64 - 1)
    torus.edges, torus.rule = "wrap", "HighLife"
    for world in (torus, World.parse(ACORN), World()):
        world.step(9)
        assert pickle.loads(pickle.dumps(world)).to_text() == world.to_text()
        twin = world.copy()
        twin.step()
        assert world.generation == 9
    pickle.loads(pickle.dumps(World([[1, 0]]))).save("grid.txt")
    assert Path("grid.txt").read_text() == "1 0\n"


def test_pictures():
    world = World.parse(ACORN)
    assert world._repr_png_().startswith(b"\x89PNG")
    world.save("acorn.png")
    assert Path("acorn.png").read_bytes().startswith(b"\x89PNG")


def test_failures():
    with pytest.raises(FileNotFoundError):
        World.load("missing.rle")
    with pytest.raises(FileNotFoundError, match="cannot write"):
        World().save("missing/out.rle")
    with pytest.raises(ValueError, match="<text>:2:3: expected 0 or 1"):
        World.parse("0 1\n0 2\n")
    with pytest.raises(MemoryError, match="needs"):
        World.empty(10**9, 10**9)
    with pytest.raises(MemoryError, match="limit is 1 MiB"):
        World.random(9000, 9000, max_memory=2**20)
    with pytest.raises(MemoryError):
        World().window((0, 0, 2**60, 2**60))
    with pytest.warns(UserWarning, match="<text>:1"):
        World.parse("My grid\n0 1\n")


def test_max_unpacked_is_checked_and_stays_out_of_pickles():
    assert pickle.dumps(World.parse("0 1", max_unpacked=100)) == pickle.dumps(World.parse("0 1"))
    with pytest.raises(ValueError, match="max_unpacked"):
        World.parse("0 1", max_unpacked=0)


def test_pickles_of_the_first_release_open():
    stored = Path(__file__).parents[1] / "stored"
    world, goban, game = pickle.loads((stored / "objects.pickle").read_bytes())
    assert world.to_text() == (stored / "plane.rle").read_text()
    assert (goban.ko, str(goban)[:5], game.monde) == ((1, 1), ".#o..", [[0, 1]])


def test_pickles_of_release_1_1_open():
    stored = Path(__file__).parents[1] / "stored"
    world, batch, record = pickle.loads((stored / "objects-1.1.pickle").read_bytes())
    assert world.to_text("rle") == (stored / "states.rle").read_text()
    assert (batch.generation, batch.cells().tolist()) == (1, [[[0, 0, 0], [1, 1, 1], [0, 0, 0]]])
    assert (record.black, record.komi, record.moves) == ("Ann", 6.5, ((1, 0, 0), (2, None, None)))
