"""Many Life worlds of one size."""

from __future__ import annotations

import array
import random
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from . import _core
from ._values import (
    Array,
    Count,
    array_as_bytes,
    count_frames,
    fill,
    grid_as_bytes,
    is_numpy,
    last_state,
    new_array,
    settings,
    text,
    whole,
)

_Batch = TypeVar("_Batch", bound="Batch")
_AXES = ("world", "row", "column")


class Cycles(NamedTuple):
    """Where each world's cycle starts, and its length; -1 in both if it has none yet."""

    generations: Array
    periods: Array


def as_array(cells: Any) -> Any:
    """An array over another library's memory, or lists where NumPy is missing."""
    try:
        view = memoryview(cells)
    except (TypeError, ValueError):
        view = None
    if is_numpy(cells) or (view is None and not hasattr(cells, "__dlpack__")):
        return cells
    try:
        import numpy
    except ImportError:
        if view is None:
            raise
        return view.tolist()
    return numpy.from_dlpack(cells) if view is None else numpy.asarray(view)


def _worlds_as_bytes(cells: Any, most: int) -> tuple[tuple[int, ...], Any]:
    """The count, the height and the width, and a buffer with a byte a cell."""
    cells = as_array(cells)
    if is_numpy(cells):
        packed = array_as_bytes(cells, _AXES, most)
        return packed.shape, packed
    parts: list[bytes] = []
    size = None
    for index, grid in enumerate(cells):
        try:
            width, height, packed = grid_as_bytes(grid, most)
        except (TypeError, ValueError) as error:
            raise ValueError(f"world {index}: {error}") from None
        size = size or (height, width)
        if size != (height, width):
            raise ValueError(
                f"world {index} is {width}x{height}, but world 0 is {size[1]}x{size[0]}"
            )
        parts.append(bytes(packed))
    if size is None:
        raise ValueError("an empty list does not tell the worlds' size; give an array")
    return (len(parts), *size), b"".join(parts)


def _rules_of(rule: str | Sequence[str]) -> tuple[tuple[str, ...], array.array[int] | None]:
    """The distinct rules, and which of them each world has."""
    if isinstance(rule, str):
        return (rule,), None
    numbers: dict[str, int] = {}
    choices = array.array(
        "i", [numbers.setdefault(text("rule", own), len(numbers)) for own in rule]
    )
    return tuple(numbers), choices


class Batch:
    """Worlds of one size, with dead or wrapped edges, which are stepped together on all cores.

    `rule` is one rule, or a list with one for each world. `threads` and `max_memory` are as for a
    World. It is fastest for many small worlds of two states.
    """

    def __init__(
        self,
        cells: Any,
        *,
        rule: str | Sequence[str] = "B3/S23",
        edges: Literal["dead", "wrap"] = "dead",
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        """`cells` has the shape (count, height, width): lists, an array, a buffer or a tensor."""
        rules = _rules_of(rule)
        shape, packed = _worlds_as_bytes(cells, max(map(last_state, rules[0]), default=1))
        self._start(shape, rules, edges, settings(threads, max_memory))
        self._core.write(packed)

    def _start(
        self,
        shape: tuple[int, ...],
        rules: tuple[tuple[str, ...], Any],
        edges: str,
        limits: tuple[int, int],
    ) -> None:
        count, height, width = shape
        if edges not in ("dead", "wrap"):
            raise ValueError(f"a batch's edges must be dead or wrap, not {edges!r}")
        if rules[1] is not None and len(rules[1]) != count:
            raise ValueError(f"there are {len(rules[1])} rules for {count} worlds")
        self._shape = shape
        self._setup = rules, edges, limits
        self._first_generation = 0
        self._max_memory = limits[1] or None
        self._core = _core.Batch(count, width, height, edges == "wrap", *rules, limits)

    @classmethod
    def random(
        cls: type[_Batch],
        count: Count,
        width: int,
        height: int,
        density: float = 0.5,
        seed: int | None = None,
        *,
        rule: str | Sequence[str] = "B3/S23",
        edges: Literal["dead", "wrap"] = "dead",
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> _Batch:
        """One under the other, the worlds are the grid that World.random() makes from the seed."""
        seed = random.getrandbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)
        shape = whole("count", count), whole("height", height, 1), whole("width", width, 1)
        batch = cls.__new__(cls)
        batch._start(shape, _rules_of(rule), edges, settings(threads, max_memory))
        batch._core.randomize(density, seed)
        return batch

    def __len__(self) -> int:
        return self._shape[0]

    @property
    def shape(self) -> tuple[int, ...]:
        """The count, the height and the width."""
        return self._shape

    @property
    def generation(self) -> int:
        """How far all have been stepped, without the generations of settle()."""
        return self._first_generation + self._core.generation()

    def step(self, steps: Count = 1) -> None:
        """After Ctrl-C all are at one generation, which `generation` tells."""
        self._core.step(whole("steps", steps))

    def cells(self, out: Any = None) -> Array:
        """An array of uint8 in the batch's shape, or `out` if that is given."""
        if out is None:
            out = new_array("B", self._shape, self._max_memory)
        target = as_array(out) if hasattr(out, "__dlpack__") else out
        fill(target, self._shape, "B", lambda to: self._core.look(1, 0, to, False))
        cells: Array = out
        return cells

    def _look(self, frames: int, every: int, shape: tuple[int, ...], counts: bool) -> Array:
        made: Array = new_array("q" if counts else "B", shape, self._max_memory)
        self._core.look(frames, every, made, counts)
        return made

    @property
    def populations(self) -> Array:
        """For each world, its cells that are not in state 0."""
        return self._look(1, 0, (len(self),), counts=True)

    def history(self, steps: Count, every: Count = 1) -> Array:
        """Steps on, and gives (count, frames, height, width), with the start as the first frame."""
        frames, every = count_frames(steps, every)
        return self._look(frames, every, (len(self), frames, *self._shape[1:]), counts=False)

    def population_history(self, steps: Count, every: Count = 1) -> Array:
        """The same for the populations, as (count, frames)."""
        frames, every = count_frames(steps, every)
        return self._look(frames, every, (len(self), frames), counts=True)

    def settle(self, max_steps: Count = 10_000) -> Cycles:
        """Steps each world to the start of its cycle, or by `max_steps` if it has none by then.

        Generations count from this call. A pattern that circles a torus repeats once it is back.
        """
        found = Cycles(*(new_array("q", (len(self),), self._max_memory) for _ in range(2)))
        self._core.settle(whole("max_steps", max_steps), *found)
        return found

    def __getstate__(self) -> dict[str, Any]:
        cells = self.cells().tobytes()
        return {"start": (self._shape, *self._setup), "cells": cells, "generation": self.generation}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._start(*state["start"])
        self._core.write(state["cells"])
        self._first_generation = state["generation"]

    def __repr__(self) -> str:
        count, height, width = self._shape
        return f"<Batch of {count} worlds of {width}x{height}, generation {self.generation}>"
