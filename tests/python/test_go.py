import pickle
from pathlib import Path

import numpy
import pytest
from lifefast import Goban, Group, IllegalMove, Status, batch_groups, training_planes

KO = "(;SZ[5]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[])"


def liberties_by_flooding(points):
    height, width = points.shape
    counts = numpy.zeros(points.shape, int)
    for start in zip(*points.nonzero(), strict=True):
        group, liberties = [start], set()
        for y, x in group:
            for near in [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]:
                if not (0 <= near[0] < height and 0 <= near[1] < width) or near in group:
                    continue
                if points[near] == points[start]:
                    group.append(near)
                elif points[near] == 0:
                    liberties.add(near)
        counts[start] = len(liberties)
    return counts


def test_status_and_taken():
    b = Goban([".#.", "#o#", ".#."])
    assert b.get_status(1, 1) is Status.WHITE
    assert [b.get_status(x, 0) for x in (1, 0, -1, 3, 2**70)] == [1, 0, 3, 3, 3]
    assert b.is_taken(1, 1) is True
    assert not any(b.is_taken(*point) for point in [(1, 0), (0, 0), (-1, -1)])
    assert b.groups()[2] == Group(Status.WHITE, 1, 1, stones=1, liberties=0)
    assert str(b) == str(Goban(b.points())) == str(Goban(str(b))) == ".#.\n#o#\n.#."
    b.set_status(1, 0, Status.EMPTY)
    assert not b.is_taken(1, 1)


def test_liberties_of_boards_and_batches():
    boards = numpy.random.default_rng(2).integers(0, 3, (3, 9, 140))
    groups, liberties = batch_groups(boards)
    assert (batch_groups(boards.tolist())[0] == groups).all()
    for points, numbers, counts in zip(boards, groups, liberties, strict=True):
        goban = Goban(points)
        assert (goban.liberties() == liberties_by_flooding(points)).all()
        assert (goban.liberties() == counts).all()
        assert numbers.max() == len(goban.groups())


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Goban(["..", "."]), "<rows>:2"),
        (lambda: Goban(["..", "", ".."]), "rows"),
        (lambda: Goban([[0, 3]]), "row 0, column 1: expected 0, 1 or 2, found 3"),
        (lambda: Goban(numpy.full((2, 2), 3)), "row 0, column 0"),
        (lambda: Goban([]), "at least 1x1"),
        (lambda: batch_groups(numpy.full((2, 2, 2), 300)), "board 0, row 0, column 0"),
        (lambda: batch_groups([[[0]], [[0, 0]]]), "board 1 is 2x1"),
        (lambda: Goban.parse(KO, move=3), "no move 3"),
        (lambda: Goban.parse(KO, board=1), "no board 1"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_playing():
    board = Goban.parse(KO, move=0)
    assert board.play(2, 1) == 1
    for ko in (board, board.copy(), pickle.loads(pickle.dumps(board)), Goban.parse(KO, move=1)):
        assert (ko.turn, ko.ko, ko.stones_lost[Status.WHITE]) == (Status.WHITE, (1, 1), 1)
        for x, y, reason in [
            (1, 1, "ko"),
            (0, 0, "suicide"),
            (2, 1, "occupied"),
            (-1, -1, "off board"),
        ]:
            with pytest.raises(IllegalMove) as caught:
                ko.play(x, y)
            assert caught.value.reason == reason
    assert Goban.parse("(;SZ[9]PL[W])").turn is Status.WHITE
    board.pass_turn()
    assert board.play(1, 1, Status.WHITE) == 1
    assert board.get_status(2, 1) is Status.EMPTY
    with pytest.warns(UserWarning, match="move 2: occupied"):
        Goban.parse("(;B[aa];W[aa])")


def test_training_planes():
    Path("games.sgf").write_text(KO + "(;SZ[9])(;SZ[3:2];B[ba])")
    (_, planes, moves), (game, narrow, _) = training_planes("games.sgf")
    assert game == 2
    assert (planes.shape, narrow.shape, moves.tolist()) == ((2, 6, 5, 5), (1, 6, 2, 3), [7, 25])
    position = Goban.load("games.sgf", move=1)
    assert (planes[1, 0] == (position.points() == Status.WHITE)).all()
    assert (planes[1, 2] == (position.liberties() == 1)).all()
    assert numpy.argwhere(planes[1, 5]).tolist() == [[1, 1]]


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(UserWarning, match="occupied") as caught:
        Goban.parse("(;SZ[5];B[aa];W[aa])")
    assert caught[0].filename == __file__
