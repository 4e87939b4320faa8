import pickle

import numpy
import pytest
from lifefast import World, game_of_life


def test_lists_and_arrays_hold_states():
    assert game_of_life([[0, 1, 2], [0, 1, 0]], rule="/2/3") == [[1, 2, 0], [1, 2, 1]]
    after = game_of_life(numpy.array([[True, True]]), rule="/2/3")
    assert (after.dtype, after.tolist()) == (numpy.uint8, [[2, 2]])
    assert game_of_life(numpy.array([[199.0]]), rule="/2/256").tolist() == [[200.0]]
    with pytest.raises(ValueError, match="row 0, column 1: expected 0 to 4, found 5"):
        game_of_life([[0, 5]], rule="/2/5")


def test_a_tube_keeps_the_window_in_place():
    row = [[1, 1, 1], [0, 0, 0], [0, 0, 0], [0, 0, 0]]
    assert game_of_life(row, rule="Life:T0,4") == [[0, 1, 0], [0, 1, 0], [0, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize("rule", ["345/2/40", "345/2/40:K9*+1,8", "/2/40:T0,8", "B2-a/S12:S9"])
def test_a_world_keeps_its_states_and_topology_in_a_pickle(rule):
    world = World.random(8, 8, seed=1, rule=rule)
    world.step(9)
    again = pickle.loads(pickle.dumps(world))
    assert (again.rule, again.states, again.edges) == (world.rule, world.states, world.edges)
    assert again.to_text() == world.to_text()
    assert world.population > 0


def test_a_rule_with_fewer_states_warns_of_the_cells_that_it_drops():
    world = World([[1, 2, 4]], rule="/2/5")
    world[0, 0] = 3
    with pytest.warns(UserWarning, match="states that the new rule lacks"):
        world.rule = "/2/4"
    assert world.window().tolist() == [[3, 2, 0]]


@pytest.mark.parametrize("kind", ["u1", ">i4", "f2", "f4", ">f8"])
def test_arrays_of_states_are_read_from_files(kind):
    cells = numpy.arange(210).reshape(3, 70).astype(kind)
    for order in "CF":
        numpy.save("cells.npy", numpy.asarray(cells, order=order))
        assert (World.load("cells.npy", rule="/2/210").window() == cells).all()
    numpy.savetxt("cells.txt", cells)
    assert (World.load("cells.txt", rule="/2/210").window() == cells).all()
    with pytest.raises(ValueError, match="expected 0 to 208"):
        World.load("cells.npy", rule="/2/209")


@pytest.mark.parametrize("engine", ["dense", "tiles", "hashlife"])
def test_cells_outlast_a_change_of_states(engine):
    world = World.random(90, 70, seed=2, edges="infinite")
    world.engine = engine
    world.step(1)
    for rule in ["/2/3", "/2/200", "/2/5", "B3/S23"]:
        before = world.window()
        world.rule = rule
        assert (world.window() == before).all()
