import copy
import random

import numpy
import pytest
from lifefast import JeuVie, game_of_life

BLINKER = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
TURNED = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]


def step_by_sums(grid, mode="constant"):
    padded = numpy.pad(grid.astype(int), 1, mode)
    height, width = grid.shape
    sums = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3))
    return (sums == 3) | ((sums == 4) & (grid == 1))


def test_a_list_gives_a_new_list():
    grid = copy.deepcopy(BLINKER)
    after = game_of_life(matrices=grid)
    assert (after, grid) == (TURNED, BLINKER)
    assert {type(cell) for row in after for cell in row} == {int}
    assert game_of_life(grid, steps=0) == grid
    assert game_of_life(grid, steps=0)[0] is not grid[0]
    assert game_of_life(grid, steps=1e6) == BLINKER
    assert (game_of_life([]), game_of_life([[], []])) == ([], [[], []])


@pytest.mark.parametrize("kind", [bool, float, numpy.int64, numpy.bool_])
def test_cells_of_other_types(kind):
    assert game_of_life(tuple(tuple(map(kind, row)) for row in BLINKER)) == TURNED
    assert game_of_life([list(map(kind, row)) for row in BLINKER]) == TURNED


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", "i2", ">u4", "i8", "u8", "f8"])
def test_arrays_of_any_type_and_strides(dtype):
    whole = numpy.random.default_rng(1).integers(0, 2, (41, 300)).astype(dtype)
    whole.flags.writeable = False
    for grid in (whole, whole.T, whole[::-2, 3::2], numpy.broadcast_to(whole[0], (5, 300))):
        after = game_of_life(grid)
        assert after.dtype == grid.dtype
        assert (after == step_by_sums(grid)).all()
        assert (game_of_life(grid, edges="wrap") == step_by_sums(grid, "wrap")).all()


def test_rule_and_edges():
    assert game_of_life([[1, 1], [0, 0]], rule="Seeds") == [[0, 0], [1, 1]]
    assert game_of_life([[1, 1, 1]], 2) == [[0, 0, 0]]
    assert game_of_life([[1, 1, 1]], 2, edges="infinite") == [[1, 1, 1]]


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ([[0, 1], [1]], "row 1 has 1 cells, but row 0 has 2"),
        ([[0, 1], [1, 2]], "row 1, column 1: expected 0 or 1, found 2"),
        ([[0, "1"]], "row 0, column 1: expected 0 or 1, found '1'"),
        ([[None]], "found None"),
        ([[2**70]], "row 0, column 0"),
        ([0, 1], "row 0: expected a list of cells, found 0"),
        (numpy.array([[0, 0], [256, 0]]), "row 1, column 0: expected 0 or 1, found 256"),
        (numpy.array([[0, -1]], "i1"), "row 0, column 1: expected 0 or 1, found -1"),
        (numpy.array([[0, 2]], "u1"), "row 0, column 1: expected 0 or 1, found 2"),
        (numpy.array([[numpy.nan]]), "found nan"),
        (numpy.zeros(3), "2 dimensions, found 1"),
    ],
)
def test_bad_grids_name_the_place(grid, message):
    with pytest.raises(ValueError, match=message):
        game_of_life(grid)


@pytest.mark.parametrize("wrong", [{"steps": -1}, {"rule": "B9"}, {"edges": "round"}])
def test_bad_arguments(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        game_of_life(BLINKER, **wrong)


def test_a_cell_that_empties_its_grid():
    class Vandal(int):
        def __eq__(self, other):
            grid[1].clear()
            grid.clear()
            return True

    grid = [[Vandal(), 1], [1, 1]]
    with pytest.raises(ValueError, match="row 1 has 0 cells"):
        game_of_life(grid)


def test_the_toad():
    g = JeuVie(4, 4)
    toad = [[0, 0, 1, 0], [1, 0, 0, 1], [1, 0, 0, 1], [0, 1, 0, 0]]
    g.monde = copy.deepcopy(toad)
    assert g.get_grille(-1, 2) is False
    assert g.get_grille(2, 0) == 1
    assert g.evolution_cell(0, 2) is False
    assert g.evolution_cell(2, 1) is True
    g.evolution_jeu()
    assert g.monde == [[0, 0, 0, 0], [0, 1, 1, 1], [1, 1, 1, 0], [0, 0, 0, 0]]
    assert str(g) == "....\n.###\n###.\n...."
    g.evolution_jeu()
    assert g.monde == toad
    assert JeuVie.cells == {0: ".", 1: "#"}


def placed(rows, top, left):
    game = JeuVie(18, 22)
    game.monde = [[0] * 22 for _ in range(18)]
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            game.monde[top + y][left + x] = int(cell == "#")
    return game


def test_the_pentadecathlon_and_the_glider():
    game = placed(["..#....#..", "##.####.##", "..#....#.."], 7, 6)
    start = str(game)
    for generation in range(1, 16):
        game.evolution_jeu()
        assert (str(game) == start) == (generation == 15)
    glider = [".#.", "..#", "###"]
    game = placed(glider, 0, 0)
    for _ in range(8):
        game.evolution_jeu()
    assert game.monde == placed(glider, 2, 2).monde


def test_random_games_agree_cell_by_cell():
    random.seed(4)
    game = JeuVie(7, 70)
    random.seed(4)
    assert JeuVie(7, 70).monde == game.monde != JeuVie(7, 70).monde
    expected = [[game.evolution_cell(y, x) for x in range(70)] for y in range(7)]
    game.evolution_jeu()
    assert game.monde == expected
    with pytest.raises(ValueError, match="rows"):
        JeuVie(0, 3)
    with pytest.raises(MemoryError, match="needs"):
        JeuVie(10**6, 10**6)
