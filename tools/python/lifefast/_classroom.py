"""Life on plain lists, under the names that courses use."""

from __future__ import annotations

import random
from typing import Any, ClassVar, Literal

from . import _core
from ._values import Grid, grid_as_bytes, is_numpy, new_array, whole


def game_of_life(matrices: Grid, steps: int = 1, rule: str = "B3/S23", edges: str = "dead") -> Any:
    """The grid `steps` generations on. The input stays as it is.

    A list of lists gives a new list of lists, and a NumPy array a new array of the same type.
    `edges` is "dead", "wrap", or "infinite" for a window on the infinite plane.
    """
    steps = whole("steps", steps)
    width, height, cells = grid_as_bytes(matrices)
    world = _core.create_world(width or 1, height or 1, (0, 0))
    box = (0, 0, width - 1, height - 1)
    if width and height:
        world.write_window(box, cells)
    world.set("rule", rule)
    world.set("edges", edges)
    world.step(steps)

    if not is_numpy(matrices):
        if not width:
            return [[] for _ in range(height)]
        after = bytearray(width * height)
        world.read_window(box, after)
        return _core.unpack_rows(after, width)
    array = new_array("B", (height, width))
    if width and height:
        world.read_window(box, array)
    kind = matrices.dtype  # type: ignore[union-attr]
    return array.view(kind) if kind.itemsize == 1 else array.astype(kind)


class JeuVie:
    """A grid of random cells with dead edges. `monde` is a plain list of rows, free to change."""

    cells: ClassVar[dict[int, str]] = {0: ".", 1: "#"}
    """How a dead and a live cell are printed."""

    def __init__(self, rows: int, columns: int) -> None:
        rows, columns = whole("rows", rows, 1), whole("columns", columns, 1)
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
        """Makes `monde` the next generation."""
        self.monde = game_of_life(self.monde)

    def __str__(self) -> str:
        return "\n".join("".join(self.cells[cell] for cell in row) for row in self.monde)

    __repr__ = __str__
