"""Go in bulk, for machine learning."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from . import _core
from ._values import (
    Array,
    Grid,
    Path,
    array_as_bytes,
    grid_as_bytes,
    is_numpy,
    new_array,
    path_to_read,
    settings,
    shaped,
)

_PLANES = 6


def _boards_as_bytes(boards: Sequence[Grid]) -> tuple[tuple[int, ...], Array]:
    if is_numpy(boards):
        points = array_as_bytes(boards, ("board", "row", "column"), is_go=True)
        return points.shape, points
    size = None
    parts = []
    for number, board in enumerate(boards):
        try:
            width, height, points = grid_as_bytes(board, is_go=True)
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
    boards: Sequence[Grid] | Array, *, threads: int | None = None
) -> tuple[Array, Array]:
    """The groups and liberties of many boards of one size, of up to 4096 points each.

    `boards` has the shape (boards, height, width), and holds 0, 1 and 2. Both results are uint16
    of that shape, and 0 at empty points: 1 + the number of each stone's group, and its liberties.
    """
    shape, points = _boards_as_bytes(boards)
    groups, liberties = new_array("H", shape), new_array("H", shape)
    count, height, width = shape
    _core.batch_groups(count, height, width, points, groups, liberties, settings(threads, None))
    return groups, liberties


def training_planes(path: Path, *, variations: bool = False) -> Iterator[tuple[Array, Array]]:
    """For each game of an SGF file that has a move: the position before each move, and the move.

    The planes are uint8 of shape (moves, 6, height, width): the stones of the player to move, the
    opponent's, stones with 1, 2, and 3 or more liberties, and the point that ko forbids. The moves
    are int16: y * width + x, or width * height for a pass.
    """
    records = _core.Records(path_to_read(path), None, True, variations, settings(None, None))
    while size := records.next_game():
        planes, moves = records.planes()
        if count := len(moves) // 2:
            yield (
                shaped(planes, "B", (count, _PLANES, size[1], size[0])),
                shaped(moves, "h", (count,)),
            )
