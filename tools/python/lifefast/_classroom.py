"""Life on plain lists, under the names that courses use."""

from __future__ import annotations

import os
import random
import threading
from collections.abc import Callable, Sequence
from typing import Any, Literal, cast, overload

from . import _core
from ._batch import Batch, as_array
from ._values import (
    Array,
    Count,
    Edges,
    check_fits,
    grid_as_bytes,
    is_numpy,
    last_state,
    new_array,
    text,
    whole,
)

_BYTES_A_LIST_ITEM = 9
# One for all games, so that they stay plain objects that can be copied and pickled.
_evolving = threading.RLock()


def _renew_lock() -> None:
    global _evolving
    _evolving = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


@overload
def game_of_life(
    matrices: Array, steps: Count = 1, rule: str = "B3/S23", edges: Edges = "dead"
) -> Array: ...
@overload
def game_of_life(
    matrices: Sequence[Sequence[int]], steps: Count = 1, rule: str = "B3/S23", edges: Edges = "dead"
) -> list[list[int]]: ...
def game_of_life(
    matrices: Any, steps: Count = 1, rule: str = "B3/S23", edges: Edges = "dead"
) -> Any:
    """The grid `steps` generations on. The input stays as it is.

    A list of lists gives a new list of lists, and a NumPy array a new array of the same type,
    or of uint8 if that type cannot hold the rule's states.
    Anything of three dimensions is stepped as a Batch.
    `edges` is "dead", "wrap", or "infinite" for a window on the infinite plane.
    """
    if _is_many(matrices):
        worlds = as_array(matrices)
        batch = Batch(worlds, rule=text("rule", rule), edges=cast(Any, edges))
        batch.step(steps)
        return _like(worlds, batch.cells(), rule) if is_numpy(worlds) else batch.cells().tolist()
    width, height, cells = grid_as_bytes(matrices, last_state(text("rule", rule)))
    how = whole("steps", steps), rule, text("edges", edges)
    if not is_numpy(matrices):
        check_fits("the list", width * height * _BYTES_A_LIST_ITEM)
        after = bytearray(width * height)
        _core.evolve(width, height, cells, after, *how)
        return _core.unpack_rows(after, width) if width else [[] for _ in range(height)]
    array = new_array("B", (height, width))
    _core.evolve(width, height, cells, array, *how)
    return _like(matrices, array, rule)


def _is_many(grids: Any) -> bool:
    if not isinstance(grids, (list, tuple)):
        return getattr(grids if hasattr(grids, "ndim") else as_array(grids), "ndim", None) == 3
    first = grids[0] if grids else None
    return isinstance(first, (list, tuple)) and bool(first) and isinstance(first[0], (list, tuple))


def _like(given: Any, array: Any, rule: str) -> Any:
    kind = given.dtype
    if last_state(rule) > {"b": 1, "i": 256**kind.itemsize // 2 - 1}.get(kind.kind, 255):
        return array
    return array.view(kind) if kind.itemsize == 1 else array.astype(kind)


class _Measure:
    """An attribute that follows `monde`. Unlike a property, a subclass may assign its own."""

    def __init__(self, measure: Callable[[list[list[int]]], int]) -> None:
        self._measure = measure

    def __get__(self, game: JeuVie | None, owner: type) -> int:
        if game is None:
            raise AttributeError("only a game has a size")
        return self._measure(game.monde)


class JeuVie:
    """A grid of random cells with dead edges. `monde` is a plain list of rows, free to change."""

    cells: dict[int, str] = {0: ".", 1: "#"}  # noqa: RUF012
    """How a dead and a live cell are printed."""

    ligne = _Measure(len)
    """The number of rows."""
    colonne = _Measure(lambda monde: len(monde[0]) if monde else 0)
    """The number of columns."""

    def __init__(
        self,
        rows: int | None = None,
        columns: int | None = None,
        *,
        ligne: int | None = None,
        colonne: int | None = None,
    ) -> None:
        """`ligne` and `colonne` are other names for `rows` and `columns`."""
        if (rows is None) == (ligne is None) or (columns is None) == (colonne is None):
            raise TypeError("JeuVie takes rows (or ligne) and columns (or colonne), once each")
        rows, columns = ligne if rows is None else rows, colonne if columns is None else columns
        rows, columns = whole("rows", rows, 1), whole("columns", columns, 1)
        check_fits("the list", rows * columns * _BYTES_A_LIST_ITEM)
        # The seed comes from the random module, so that random.seed() repeats a lesson.
        world = _core.create_world(columns, rows, (0, 0))
        world.randomize(0.5, random.getrandbits(64))
        start = bytearray(rows * columns)
        world.read_window((0, 0, columns - 1, rows - 1), start)
        self.monde: list[list[int]] = _core.unpack_rows(start, columns)

    def get_grille(self, row: int, column: int) -> int | Literal[False]:
        """The cell, or False outside the grid."""
        if 0 <= row < len(self.monde) and 0 <= column < len(self.monde[row]):
            return self.monde[row][column]
        return False

    def evolution_cell(self, row: int, column: int) -> bool:
        """Whether the cell lives in the next generation. One outside the grid never does."""
        if not (0 <= row < len(self.monde) and 0 <= column < len(self.monde[row])):
            return False
        around = [
            (y, x, self.get_grille(y, x))
            for y in range(row - 1, row + 2)
            for x in range(column - 1, column + 2)
        ]
        for y, x, cell in around:
            if cell not in (0, 1):
                raise ValueError(f"row {y}, column {x}: expected 0 or 1, found {cell!r}")
        count = sum(cell for _, _, cell in around)
        return bool(count == 3 or (count == 4 and self.monde[row][column]))

    def evolution_jeu(self) -> None:
        """Makes `monde` the next generation, by the engine and not by evolution_cell()."""
        with _evolving:
            self.monde = game_of_life(self.monde)

    def __str__(self) -> str:
        return "\n".join("".join(self.cells[cell] for cell in row) for row in self.monde)

    __repr__ = __str__
