from __future__ import annotations

import array
import operator
import random
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeVar

from . import _core
from ._values import (
    MOST,
    Array,
    Count,
    Edges,
    Grid,
    Path,
    cells_as_pairs,
    check_fits,
    count_frames,
    for_reading,
    grid_as_bytes,
    last_state,
    new_array,
    path_for_library,
    set_rule_and_edges,
    settings,
    text,
    whole,
)

_World = TypeVar("_World", bound="World")
_Box = tuple[int, int, int, int]

# The library's numbers for orientations and operations.
_TURNS = {0: 0, 90: 5, 180: 3, 270: 6}
_FLIPS = {"x": 1, "y": 2}
_UNION, _INTERSECTION, _DIFFERENCE, _SYMMETRIC_DIFFERENCE = range(4)

_BYTES_A_TUPLE = 144


class Period(NamedTuple):
    """After `period` generations the world is as it was, moved by (dx, dy)."""

    period: int
    dx: int
    dy: int


class World:
    """A Life world: a grid with dead or wrapped edges, or the infinite plane.

    Every way to make one takes `threads`, and `max_memory` in bytes. By default a world may use the
    process's cores and most of its memory.
    """

    def __init__(
        self,
        cells: Grid | None = None,
        *,
        rule: str = "B3/S23",
        edges: Edges | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        """A grid of these states with dead edges, or else an empty infinite plane."""
        most = last_state(text("rule", rule))
        width, height, packed = (1, 1, None) if cells is None else grid_as_bytes(cells, most)
        self._limits = settings(threads, max_memory)
        self._format = "auto"
        self._core = _core.create_world(width, height, self._limits)
        if cells is None:
            self.edges = "infinite"
            if edges not in (None, "infinite") and ":" not in text("rule", rule):
                raise ValueError(
                    "a world with edges needs cells; World.empty() makes an empty grid"
                )
        set_rule_and_edges(self._core, rule, edges, packed)

    @classmethod
    def _around(cls: type[_World], core: _core.World, limits: tuple[int, int]) -> _World:
        world = cls.__new__(cls)
        world._core, world._limits, world._format = core, limits, "auto"
        return world

    @classmethod
    def empty(
        cls: type[_World],
        width: int,
        height: int,
        *,
        rule: str = "B3/S23",
        edges: Edges | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> _World:
        """An empty grid, by default with dead edges."""
        size = whole("width", width, 1), whole("height", height, 1)
        limits = settings(threads, max_memory)
        world = cls._around(_core.create_world(*size, limits), limits)
        set_rule_and_edges(world._core, rule, edges)
        return world

    @classmethod
    def random(
        cls: type[_World],
        width: int,
        height: int,
        density: float = 0.5,
        seed: int | None = None,
        *,
        rule: str = "B3/S23",
        edges: Edges | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> _World:
        """With a seed, the grid that `life-fast --random` makes; else `random` picks the seed."""
        seed = random.getrandbits(64) if seed is None else seed
        world = cls.empty(width, height, threads=threads, max_memory=max_memory)
        world._core.randomize(density, whole("seed", seed, 0, 2**64 - 1))
        set_rule_and_edges(world._core, rule, edges)
        return world

    @classmethod
    def load(
        cls: type[_World],
        path: Path,
        format: str = "auto",
        *,
        rule: str | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
        max_unpacked: int | None = None,
    ) -> _World:
        """Reads a file. By default its content tells the format.

        A `rule` takes the place of the file's, and lets a grid of numbers hold its states.
        Gzip that unpacks to more than `max_unpacked` bytes, by default 1 TiB, is refused.
        """
        limits = settings(threads, max_memory)
        reading = for_reading(limits, max_unpacked)
        return cls._around(
            _core.read_world(path_for_library(path), None, format, reading, rule), limits
        )

    @classmethod
    def parse(
        cls: type[_World],
        content: str | bytes,
        format: str = "auto",
        *,
        rule: str | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
        max_unpacked: int | None = None,
    ) -> _World:
        """Reads what a file would hold."""
        if content is None:
            raise TypeError("expected str or bytes, found None")
        limits = settings(threads, max_memory)
        reading = for_reading(limits, max_unpacked)
        return cls._around(_core.read_world(b"<text>", content, format, reading, rule), limits)

    @classmethod
    def from_cells(
        cls: type[_World],
        cells: Iterable[tuple[int, int]] | Array,
        *,
        rule: str = "B3/S23",
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> _World:
        """The infinite plane, or the grid that the rule names, with a live cell at each (x, y)."""
        world = cls(rule=rule, threads=threads, max_memory=max_memory)
        _core.set_cells(world._core, cells_as_pairs(cells))
        return world

    @classmethod
    def from_apgcode(
        cls: type[_World],
        code: str,
        *,
        rule: str = "B3/S23",
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> _World:
        """The object that Catagolue calls so, such as "xq4_153", on the infinite plane."""
        limits = settings(threads, max_memory)
        world = cls._around(_core.from_apgcode(text("code", code), limits), limits)
        world.rule = rule
        return world

    def save(
        self,
        path: Path,
        format: str = "auto",
        *,
        steps: Count = 0,
        every: Count = 1,
        delay: float = 0.2,
    ) -> None:
        """Replaces the file whole. By default its extension tells the format, which may be PNG.

        An unknown extension gets the format that the world was read from, or else a matrix.

        A GIF shows the next `steps` generations, with a frame each `every` generations,
        `delay` seconds apart. The world itself stays as it is.
        """
        name = path_for_library(path)
        if format == "gif" or (format == "auto" and name.lower().endswith(b".gif")):
            if not 0 <= delay <= 600:
                raise ValueError(f"delay must be from 0 to 600 seconds, not {delay}")
            _core.save_gif(self._core, name, whole("steps", steps), whole("every", every, 1), delay)
        elif steps:
            raise ValueError("steps is for a GIF; to save a later generation, call step() first")
        else:
            self._core.write(format, name, self._format)

    def to_text(self, format: str = "rle") -> str:
        """What a file of a text format would hold."""
        if format in ("auto", "pbm", "npy", "png", "gif"):
            raise ValueError(f"'{format}' is not a text format")
        return self._core.write(format).decode(errors="replace")

    def copy(self: _World) -> _World:
        """A world of its own, with the same cells and settings."""
        return self._with(self._core.copy())

    def _with(self: _World, core: _core.World) -> _World:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _core=core)
        return twin

    def cell_list(self) -> list[tuple[int, int]]:
        """The (x, y) of each cell that is not in state 0, row by row."""
        count = self.population
        check_fits("the list", count * _BYTES_A_TUPLE, self._limits[1] or None)
        numbers = array.array("q", [0, 0]) * count
        _core.list_cells(self._core, numbers)
        return list(zip(numbers[::2], numbers[1::2], strict=True))

    def shifted(self: _World, dx: int, dy: int) -> _World:
        """A new world. Cells wrap round a torus, and may not cross any other edge."""
        move = whole("dx", dx, -MOST), whole("dy", dy, -MOST)
        return self._with(_core.transform(self._core, 0, *move))

    def rotated(self: _World, degrees: int) -> _World:
        """A new world, turned clockwise: a grid as a whole, and the plane about the cell (0, 0)."""
        if degrees % 360 not in _TURNS:
            raise ValueError(f"degrees must be a multiple of 90, not {degrees}")
        return self._with(_core.transform(self._core, _TURNS[degrees % 360], 0, 0))

    def flipped(self: _World, axis: Literal["x", "y"]) -> _World:
        """A new world in which that coordinate is reversed, so "x" swaps left and right."""
        if axis not in _FLIPS:
            raise ValueError(f"axis must be 'x' or 'y', not {axis!r}")
        return self._with(_core.transform(self._core, _FLIPS[axis], 0, 0))

    def _combined(self: _World, other: World, operation: int) -> _World:
        if not isinstance(other, World):
            return NotImplemented
        return self._with(_core.combine(self._core, other._core, operation))

    def __or__(self: _World, other: World) -> _World:
        """Like &, ^ and -, it gives a new world with the left one's rule, edges and generation."""
        return self._combined(other, _UNION)

    def __and__(self: _World, other: World) -> _World:
        return self._combined(other, _INTERSECTION)

    def __xor__(self: _World, other: World) -> _World:
        return self._combined(other, _SYMMETRIC_DIFFERENCE)

    def __sub__(self: _World, other: World) -> _World:
        return self._combined(other, _DIFFERENCE)

    def same_cells(self, other: World) -> bool:
        """Whether each place has the same state in both, whatever their rules and edges."""
        if not isinstance(other, World):
            raise TypeError(f"expected a World, found {type(other).__name__}")
        return _core.same_cells(self._core, other._core)

    def step(self, steps: Count = 1) -> None:
        """One call for many generations is far faster than a call for each.

        After Ctrl-C or an error, the world is whole at the generation that it reports.
        """
        self._core.step(whole("steps", steps))

    def period(self, max_steps: Count = 1000) -> Period | None:
        """The first repeat within so many generations, moved or not. The world stays as it is."""
        found = Period(*self._core.copy().find_period(whole("max_steps", max_steps)))
        return found if found.period else None

    def history(self, steps: Count, every: Count = 1, *, box: _Box | None = None) -> Array:
        """Steps on, and gives a window() for the start and each `every` generations after it.

        By default the box is the grid, or on the infinite plane the least that holds every frame.
        """
        frames, stride = count_frames(steps, every)
        check_fits("the array", frames, self._limits[1] or None)
        if box is None:
            box = _core.box_of_run(self._core, (frames - 1) * stride, stride) or (0, 0, 0, 0)
        box, cells = self._room_for(box, frames)
        _core.history(self._core, frames, stride, cells, box)
        return cells

    def population_history(self, steps: Count, every: Count = 1) -> Array:
        """Steps on, and gives the population at the start and each `every` generations after it."""
        frames, stride = count_frames(steps, every)
        populations: Array = new_array("q", (frames,), self._limits[1] or None)
        _core.history(self._core, frames, stride, populations)
        return populations

    def apgcode(self, max_steps: Count = 10_000) -> str:
        """Catagolue's name for this still life, oscillator or ship; else a ValueError."""
        return _core.apgcode(self._core, whole("max_steps", max_steps))

    def census(self, max_steps: Count = 100_000) -> dict[str, int]:
        """How many of each object the pattern turns into on the infinite plane, by apgcode.

        The world stays as it is. If it has not settled in `max_steps`, that is a ValueError.
        """
        counts = _core.census(self._core, whole("max_steps", max_steps))
        if counts is None:
            raise ValueError(f"the pattern has not settled within max_steps={max_steps}")
        return counts

    def resize(self, width: int, height: int) -> None:
        """Puts the pattern in the middle of a grid. An infinite world gets dead edges."""
        self._core.resize(whole("width", width, 1), whole("height", height, 1))

    @property
    def generation(self) -> int:
        """How far it has been stepped, from what its file recorded."""
        return self._core.describe()["generation"]

    @property
    def population(self) -> int:
        """The number of cells that are not in state 0, exactly."""
        return self._core.population()

    @property
    def bounding_box(self) -> tuple[int, int, int, int] | None:
        """xmin, ymin, xmax and ymax of the live cells, inclusive; None if there are none."""
        return self._core.bounding_box()

    @property
    def width(self) -> int | None:
        """None on the infinite plane."""
        return self._core.describe()["width"] or None

    @property
    def height(self) -> int | None:
        """None on the infinite plane."""
        return self._core.describe()["height"] or None

    @property
    def rule(self) -> str:
        """Such as "B3/S23". It can be set to any spelling, or to a name such as "HighLife".

        A grid after a colon, as in "B3/S23:T30,20", resizes the world and sets its edges. A
        topology that `edges` cannot tell, such as a Klein bottle, stays after the colon here.
        """
        return self._core.describe()["rule"]

    @rule.setter
    def rule(self, rule: str) -> None:
        self._core.set("rule", text("rule", rule))

    @property
    def states(self) -> int:
        """How many states the rule has."""
        return self._core.describe()["states"]

    @property
    def edges(self) -> str:
        """One of "dead", "wrap" and "infinite"."""
        return self._core.describe()["edges"]

    @edges.setter
    def edges(self, edges: str) -> None:
        self._core.set("edges", text("edges", edges))

    @property
    def engine(self) -> str:
        """The one that stepped last. Set it to auto, dense, tiles, hashlife or streamlife."""
        return self._core.describe()["engine"]

    @engine.setter
    def engine(self, engine: str) -> None:
        self._core.set("engine", engine)

    def _box_of(self, index: tuple[SupportsIndex, SupportsIndex]) -> tuple[int, int, int, int]:
        if not isinstance(index, tuple) or len(index) != 2:
            raise TypeError("a cell's index is x, y")
        x, y = map(operator.index, index)
        facts = self._core.describe()
        width, height = facts["width"], facts["height"]
        if not (0 <= x < width and 0 <= y < height if width else max(abs(x), abs(y)) <= MOST):
            raise IndexError(f"({x}, {y}) is outside the world")
        return x, y, x, y

    def __getitem__(self, index: tuple[SupportsIndex, SupportsIndex]) -> int:
        """world[x, y] is the cell's state."""
        cell = bytearray(1)
        self._core.read_window(self._box_of(index), cell)
        return cell[0]

    def __setitem__(self, index: tuple[SupportsIndex, SupportsIndex], alive: int) -> None:
        states = range(self.states)
        if alive not in states:
            wanted = "0 or 1" if len(states) == 2 else f"0 to {states[-1]}"
            raise ValueError(f"{index}: expected {wanted}, found {alive!r}")
        self._core.write_window(self._box_of(index), bytes([states.index(alive)]))

    def window(self, box: tuple[int, int, int, int] | None = None) -> Array:
        """The cells from (xmin, ymin) to (xmax, ymax), inclusive, as an array of uint8.

        By default that is the grid, or on the infinite plane the bounding box.
        """
        if box is None:
            facts = self._core.describe()
            grid = (0, 0, facts["width"] - 1, facts["height"] - 1)
            box = grid if facts["width"] else self.bounding_box or (0, 0, 0, 0)
        box, cells = self._room_for(box)
        self._core.read_window(box, cells)
        return cells

    def _room_for(self, box: _Box, *frames: int) -> tuple[_Box, Array]:
        xmin, ymin, xmax, ymax = (whole("a coordinate", place, -MOST) for place in box)
        if xmin > xmax or ymin > ymax:
            raise ValueError(f"the window {box} holds no cell; it is xmin, ymin, xmax, ymax")
        shape = (*frames, ymax - ymin + 1, xmax - xmin + 1)
        return (xmin, ymin, xmax, ymax), new_array("B", shape, self._limits[1] or None)

    def set_window(self, x: int, y: int, cells: Grid) -> None:
        """Replaces the cells from (x, y) on, to the right and down, by these states."""
        width, height, packed = grid_as_bytes(cells, self.states - 1)
        x, y = whole("x", x, -MOST), whole("y", y, -MOST)
        if width and height:
            self._core.write_window((x, y, x + width - 1, y + height - 1), packed)

    def __repr__(self) -> str:
        size = f"{self.width}x{self.height} " if self.width else ""
        return (
            f"<World {size}{self.edges} {self.rule}, "
            f"generation {self.generation}, population {self.population}>"
        )

    def _repr_png_(self) -> bytes | None:
        try:
            return self._core.write("png")
        except ValueError:
            return None  # A build without libpng shows the text instead.

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a world's cells are bits, so an array of them is always a copy")
        return self.window().astype(dtype or "B", copy=False)

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        snapshot = self._core.copy()
        facts = snapshot.describe()
        return {
            **vars(self),
            "_core": snapshot.write(
                "mc" if not facts["width"] else "pbm" if facts["states"] == 2 else "rle"
            ),
            "_format": facts["format"] if self._format == "auto" else self._format,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        core = _core.read_world(b"<pickle>", state["_core"], "auto", state["_limits"])
        vars(self).update(state, _core=core)
