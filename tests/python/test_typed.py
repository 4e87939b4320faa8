"""Calls and files as people write them."""

import io
import pickle
from pathlib import Path

import numpy
import pytest
from lifefast import Goban, JeuVie, Status, World, game_of_life, training_planes


def npy(array):
    file = io.BytesIO()
    numpy.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("kind", ["?", "u1", "i1", "<i2", ">u4", "<i8", "<f2", ">f4", "<f8"])
def test_npy_of_any_type_and_order(kind, order):
    for shape in [(1, 1), (3, 4200), (130, 67)]:
        cells = numpy.random.default_rng(1).integers(0, 2, shape).astype(kind, order=order)
        world = World.parse(npy(cells))
        assert world.edges == "dead"
        assert (world.window() == cells).all()
        world.save("out.npy")
        assert Path("out.npy").read_bytes() == npy(cells.astype("u1", order="C"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (npy(numpy.array([[0, 1], [1, 256]])), "row 1, column 1: expected 0 or 1"),
        (npy(numpy.array([[0, 0.5], [1, 0]]).T), "row 1, column 0: expected 0 or 1"),
        (npy(numpy.zeros((2, 2, 2))), "2 dimensions, not 3"),
        (npy(numpy.zeros(4)), "2 dimensions, not 1"),
        (npy(numpy.zeros((0, 4))), "no cells"),
        (npy(numpy.zeros((2, 2), complex)), "booleans, integers or floats"),
        (npy(numpy.zeros((2, 2)))[:-1], "cut short"),
        (npy(numpy.zeros((2, 2)))[:40], "cut short"),
    ],
)
def test_npy_faults(content, message):
    with pytest.raises(ValueError, match=message):
        World.parse(content)


def test_ligne_and_colonne():
    game = JeuVie(ligne=4, colonne=5)
    assert (game.ligne, game.colonne, len(game.monde)) == (4, 5, 4)
    game.monde = [[0, 1]]
    assert pickle.loads(pickle.dumps(game)).colonne == 2
    game.ligne = 7
    assert game.ligne == 7
    with pytest.raises(TypeError, match="once each"):
        JeuVie(3, 3, ligne=3)


def test_every_maker_takes_a_rule_and_edges():
    for world in (
        World.random(30, 20, rule="HighLife", edges="wrap"),
        World.empty(30, 20, rule="23/36", edges="wrap"),
        World([[1]], rule="B36/S23:T30,20"),
        World(rule="B36/S23:T30,20", edges="wrap"),
    ):
        assert (world.rule, world.edges, world.width, world.height) == ("B36/S23", "wrap", 30, 20)
    assert World.random(9, 9, 1, edges="infinite").population == 81
    assert game_of_life([[1, 0, 0, 0]] * 3, rule="B3/S23:T4,3") == [[1, 1, 0, 1]] * 3
    with pytest.raises(ValueError, match="has wrap edges"):
        World([[1]], rule="B3/S23:T3,3", edges="dead")
    with pytest.raises(ValueError, match="another size"):
        game_of_life([[1]], rule="B3/S23:T3,3")
    with pytest.raises(TypeError, match=r"found a World; its copy\(\)"):
        World(World())


def test_is_taken_asks_a_subclass():
    class Walled(Goban):
        def get_status(self, x, y):
            return Status.OUT if x == 2 else super().get_status(x, y)

    rows = ["##.", "oo."]
    assert not Goban(rows).is_taken(0, 0)
    assert Walled(rows).is_taken(0, 0)
    assert not Walled(rows).is_taken(2, 0)
    assert not Walled(["##.", "o.."]).is_taken(0, 0)


def test_boards_with_spaces_or_frames():
    assert str(Goban("\n BW\nB  \n   \n")) == ".#o\n#..\n..."
    assert str(Goban("  A B\n2 . X\n1 O .\n")) == ".#\no."


def test_a_damaged_game_is_skipped():
    Path("a.sgf").write_text("(;SZ[3];B[aa])(;SZ[3];B[?])(;SZ[3];B[bb])")
    with pytest.warns(UserWarning, match="game 1 is skipped"):
        assert [game.game for game in training_planes("a.sgf")] == [0, 2]
    assert Goban.load("a.sgf", board=2).get_status(1, 1) == Status.BLACK
    with pytest.raises(ValueError, match="expected a point"):
        Goban.load("a.sgf", board=1)
