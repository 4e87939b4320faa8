"""The groups of many Go boards at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from . import _core
from ._goban import Goban
from ._values import (
    Array,
    Grid,
    array_as_bytes,
    grid_as_bytes,
    is_numpy,
    new_array,
    settings,
)


class BatchGroups(NamedTuple):
    """For each point as uint16, and 0 where it is empty: 1 + its group's number, and liberties."""

    groups: Array
    liberties: Array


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
