"""Go in bulk, for machine learning."""

from __future__ import annotations

import itertools
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from . import _core
from ._goban import Goban
from ._values import (
    Array,
    Grid,
    Path,
    array_as_bytes,
    grid_as_bytes,
    is_numpy,
    new_array,
    path_for_library,
    settings,
    shaped,
)

_PLANES = 6


class BatchGroups(NamedTuple):
    """For each point as uint16, and 0 where it is empty: 1 + its group's number, and liberties."""

    groups: Array
    liberties: Array


class GamePlanes(NamedTuple):
    """The positions before each move of a game, which counts from 0 in its file.

    `planes` is uint8 of shape (moves, 6, height, width): the stones of the player to move, the
    opponent's, stones with 1, 2, and 3 or more liberties, and the point that ko forbids. `moves`
    is int16: y * width + x, or width * height for a pass.
    """

    game: int
    planes: Array
    moves: Array


def _boards_as_bytes(boards: Any) -> tuple[tuple[int, ...], Any]:
    if isinstance(boards, memoryview):
        boards = boards.tolist()
    if is_numpy(boards):
        points = array_as_bytes(boards, ("board", "row", "column"), most=2)
        return points.shape, points
    size = None
    parts = []
    for number, board in enumerate(boards):
        try:
            grid = board.points() if isinstance(board, Goban) else board
            width, height, points = grid_as_bytes(grid, most=2)
        except ValueError as error:
            raise ValueError(f"board {number}, {error}") from None
        size = size or (height, width)
        if (height, width) != size:
            raise ValueError(
                f"board {number} is {width}x{height}, but board 0 is {size[1]}x{size[0]}"
            )
        parts.append(points)
    return (len(parts), *(size or (1, 1))), b"".join(parts)


def batch_groups(
    boards: Sequence[Grid | Goban] | Array, *, threads: int | None = None
) -> BatchGroups:
    """The groups and liberties of many boards of one size, of up to 4096 points each.

    `boards` has the shape (boards, height, width), and holds 0, 1 and 2.
    """
    shape, points = _boards_as_bytes(boards)
    groups, liberties = new_array("H", shape), new_array("H", shape)
    count, height, width = shape
    _core.batch_groups(count, height, width, points, groups, liberties, settings(threads, None))
    return BatchGroups(groups, liberties)


def _games(records: _core.Records) -> Iterator[GamePlanes]:
    for game in itertools.count():
        try:
            size = records.next_game()
            if not size:
                break
            planes, moves = map(bytearray, records.planes())
        except ValueError as error:
            if not records.skip_damage():
                raise
            warnings.warn(f"game {game} is skipped: {error}", stacklevel=2)
            continue
        width, height = size
        if count := len(moves) // 2:
            shape = (count, _PLANES, height, width)
            yield GamePlanes(game, shaped(planes, "B", shape), shaped(moves, "h", (count,)))


def training_planes(path: Path, *, variations: bool = False) -> Iterator[GamePlanes]:
    """The planes of each game of an SGF file that has a move. It reads a game at a time.

    A damaged game is skipped with a warning.
    """
    limits = settings(None, None)
    return _games(_core.Records(path_for_library(path), None, True, variations, limits))
