import os
import threading
from pathlib import Path

import numpy
import pytest
from lifefast import World

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def test_a_grid_turns_and_rolls_as_its_array_does():
    world = World.random(70, 9, seed=1, edges="wrap")
    cells = world.window()
    for made, expected in [
        (world.rotated(90), numpy.rot90(cells, -1)),
        (world.rotated(-90), numpy.rot90(cells)),
        (world.rotated(180), cells[::-1, ::-1]),
        (world.rotated(360), cells),
        (world.flipped("x"), cells[:, ::-1]),
        (world.flipped("y"), cells[::-1]),
        (world.shifted(-3, 13), numpy.roll(cells, (13, -3), (0, 1))),
    ]:
        assert numpy.array_equal(made.window(), expected)
        assert made.edges == "wrap"


def test_operators_are_those_of_sets_however_far_the_cells_are():
    first, second = {*GLIDER, (10**15, -3)}, {(0, 0), (1, 0), (-(10**17), 5)}
    a, b = World.from_cells(first), World.from_cells(numpy.array(list(second)))
    for name in "or", "and", "xor", "sub":
        made = getattr(a, f"__{name}__")(b)
        assert set(made.cell_list()) == getattr(first, f"__{name}__")(second)
    assert (a ^ a).cell_list() == []
    assert a.same_cells(a.copy())
    assert a != a.copy()
    assert not a.same_cells(a.shifted(1, 0))


def test_two_threads_may_combine_the_same_worlds_in_either_order():
    a, b = World.random(300, 300, seed=1), World.random(300, 300, seed=2)
    other = threading.Thread(target=lambda: [b | a for _ in range(300)])
    other.start()
    assert {(a | b).population for _ in range(300)} == {(a.window() | b.window()).sum()}
    other.join()


def test_a_history_holds_every_frame_and_steps_on():
    world = World.from_cells(GLIDER)
    frames = world.history(8, every=4)
    assert (frames.shape, world.generation) == ((3, 5, 5), 8)
    assert numpy.array_equal(frames[0, :3, :3], frames[2, 2:, 2:])
    assert world.history(1, box=(2, 2, 4, 3)).shape == (2, 2, 3)
    assert World.parse("4o!").population_history(3).tolist() == [4, 6, 6, 6]
    assert World().history(2).shape == (3, 1, 1)
    with pytest.raises(MemoryError):
        world.history(10**15)


def test_a_gif_has_a_frame_for_each_step():
    if not os.environ.get("HAS_PICTURES"):
        pytest.skip("this build draws no pictures")
    world = World.from_cells(GLIDER)
    world.save("run.gif", steps=12, every=3, delay=0.5)
    assert Path("run.gif").read_bytes().count(b"\x21\xf9\x04") == 5
    assert world.generation == 0


def test_codes_and_the_census():
    assert World.from_cells(GLIDER).apgcode() == "xq4_153"
    assert World.from_apgcode("xp2_7", rule="HighLife").cell_list() == [(0, 0), (0, 1), (0, 2)]
    pentomino = World.parse("b2o$2o$bo!")
    assert list(pentomino.census().items())[:2] == [("xs4_33", 8), ("xq4_153", 6)]
    assert pentomino.generation == 0
    with pytest.warns(UserWarning, match="settled"), pytest.raises(ValueError, match="max_steps=9"):
        pentomino.census(9)
    with pytest.warns(UserWarning, match="without the grid's edges"):
        assert World([[1, 1, 1]]).census() == {"xp2_7": 1}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda w: World.from_cells([(0, 0), (1, 0.5)]), "cell 1: expected x and y"),
        (lambda w: World.from_cells([0, 1]), "cell 0: expected x and y"),
        (lambda w: w.rotated(45), "multiple of 90"),
        (lambda w: w.flipped("z"), "'x' or 'y'"),
        (lambda w: w.save("a.rle", steps=3), "steps is for a GIF"),
        (lambda w: w.history(5, every=2), "multiple of every"),
        (lambda w: w | World(rule="/2/3"), "3 states"),
        (lambda w: (w - World.from_cells(GLIDER[:1])).apgcode(50), "does not come back"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call(World.from_cells(GLIDER))


def test_joined_edges_flip_onto_themselves_but_do_not_turn():
    tube = World.from_cells([(-5, 2)], rule="B3/S23:T10,0")
    assert tube.flipped("x").cell_list() == [(4, 2)]
    with pytest.raises(ValueError, match="on its side"):
        World.from_cells([(0, 0)], rule="B3/S23:K10*,6").rotated(90)
