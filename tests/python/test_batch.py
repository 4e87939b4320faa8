import copy
import pickle
import random
import signal
import threading

import numpy
import pytest
from lifefast import Batch, World, game_of_life

RULES = ["B3/S23", "B36/S23", "B0124/S0258", "B2-a/S12", "B2/S34H", "345/2/4", "2,6,9,5,11"]


def random_rules(count):
    draw = random.Random(count)
    halves = ["".join(n for n in "012345678" if draw.random() < 0.4) for _ in range(2 * count)]
    return [
        f"B{birth}/S{survival}" for birth, survival in zip(halves[::2], halves[1::2], strict=True)
    ]


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("rule", [*RULES, random_rules(70), RULES * 10])
def test_each_world_goes_as_it_would_alone(rule, edges):
    batch = Batch.random(70, 9, 7, seed=1, rule=rule, edges=edges)
    start = batch.cells()
    assert (start.reshape(-1, 9) == World.random(9, 490, seed=1).window()).all()
    frames = batch.history(6, every=3)
    curves = Batch(start, rule=rule, edges=edges).population_history(6, every=3)
    assert (curves == (frames > 0).sum((2, 3))).all()
    assert (batch.populations == curves[:, -1]).all()
    for index, own in enumerate([rule] * 70 if isinstance(rule, str) else rule):
        for frame in range(3):
            assert (frames[index, frame] == game_of_life(start[index], 3 * frame, own, edges)).all()


@pytest.mark.parametrize("most", [0, 1, 7, 40, 1000])
@pytest.mark.parametrize(("count", "rule"), [(300, "B3/S23"), (5, "B3/S23"), (40, "/2/3")])
def test_settling_stops_at_the_start_of_each_cycle(count, rule, most):
    batch = Batch.random(count, 7, 6, seed=2, rule=rule, edges="wrap")
    frames = Batch(batch.cells(), rule=rule, edges="wrap").history(most)
    generations, periods = batch.settle(most)
    for world, generation, period, cells in zip(
        frames, generations, periods, batch.cells(), strict=True
    ):
        seen = {}
        repeats = ((seen.setdefault(frame.tobytes(), now), now) for now, frame in enumerate(world))
        first, again = next(((first, now) for first, now in repeats if first < now), (-1, -2))
        assert (generation, period) == (first, again - first)
        assert (cells == world[first]).all()


class Tensor:
    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


def test_what_goes_in_and_out():
    cells = Batch.random(20, 6, 5, seed=3).cells()
    strided = numpy.asfortranarray(cells.astype("f4"))
    for given in [
        cells.tolist(),
        list(cells),
        memoryview(cells),
        Tensor(cells),
        strided,
        cells > 0,
    ]:
        assert (Batch(given).cells() == cells).all()
    for out in [numpy.zeros_like(cells), numpy.zeros_like(strided)]:
        assert Batch(cells).cells(out=out) is out
        assert (out == cells).all()
    after = game_of_life(strided, steps=2, edges="wrap")
    assert after.dtype == strided.dtype
    assert (after[7] == game_of_life(cells[7], steps=2, edges="wrap")).all()
    assert Batch(cells[:0]).history(2).shape == (0, 3, 5, 6)


def test_refusals():
    cells = numpy.zeros((400, 6, 5), "u1")
    cells[[390, 17], 2, 3] = 2
    with pytest.raises(ValueError, match="world 17, row 2, column 3: expected 0 or 1, found 2"):
        Batch(cells)
    with pytest.raises(ValueError, match="2 rules for 400 worlds"):
        Batch(cells, rule=["Life", "Seeds"])
    with pytest.raises(ValueError, match="names a grid"):
        Batch(cells, rule="Life:T5,6")
    with pytest.raises(MemoryError, match=r"a batch of 1000000 worlds of 32x32 needs 1\d\d"):
        Batch.random(1e6, 32, 32, max_memory=10**7)
    with pytest.raises(MemoryError, match="needs"):
        Batch.random(2**62, 2**40, 2**40)


@pytest.mark.parametrize("call", ["step", "settle"])
def test_ctrl_c_ends_a_long_call(call):
    batch = Batch.random(600, 30, 30, seed=4, rule="B2/S", edges="wrap")
    twin = Batch(batch.cells(), rule="B2/S", edges="wrap")
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        getattr(batch, call)(1e15)
    twin.step(batch.generation)
    assert (batch.cells() == twin.cells()).all()


@pytest.mark.parametrize("twin_of", [copy.copy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_goes_its_own_way(twin_of):
    batch = Batch.random(20, 9, 7, seed=1, rule=random_rules(20), edges="wrap")
    batch.step(3)
    twin = twin_of(batch)
    twin.step(5)
    assert (batch.generation, twin.generation) == (3, 8)
    batch.step(5)
    assert (batch.cells() == twin.cells()).all()


@pytest.mark.parametrize("wrap", [numpy.ndarray.tolist, memoryview, Tensor])
def test_game_of_life_takes_many_worlds_in_any_form(wrap):
    cells = Batch.random(3, 5, 4, seed=1).cells()
    assert numpy.array_equal(game_of_life(wrap(cells)), game_of_life(cells))


def test_out_may_be_any_buffer_that_can_be_written():
    batch = Batch.random(3, 5, 4, seed=1)
    out = numpy.zeros(batch.shape, "i4")
    batch.cells(memoryview(out))
    assert (out == batch.cells()).all()
    out.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        batch.cells(out)
