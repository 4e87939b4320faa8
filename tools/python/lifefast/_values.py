"""Checks what callers pass, and makes arrays with or without NumPy."""

from __future__ import annotations

import array
import functools
import math
import operator
import os
import struct
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias

from . import _core

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
else:
    Array = Any  # At run time it is a memoryview, where NumPy is not installed.

Grid: TypeAlias = Sequence[Sequence[int]] | Array
Path: TypeAlias = str | bytes | os.PathLike[str]
Count: TypeAlias = SupportsIndex | float
Edges: TypeAlias = Literal["dead", "wrap", "infinite"]

MOST = 2**62
PLANES, MOST_HISTORY = 6, 64
VARIATIONS, SUPERKO, SGF_ONLY, KEEP_MOVES = 1, 2, 4, 8  # The flags of records.h.
_SURELY_FITS = 2**24


def whole(name: str, value: Any, least: int = 0, most: int = MOST) -> int:
    """Takes 1e6 too, which is how long runs are usually written."""
    is_whole_float = isinstance(value, float) and value.is_integer()
    number = int(value) if is_whole_float else operator.index(value)
    if not least <= number <= most:
        bound = f"at least {least}" if number < least else f"at most {most}"
        raise ValueError(f"{name} must be {bound}, not {value}")
    return number


def count_frames(steps: Count, every: Count) -> tuple[int, int]:
    """The frames of a history, with the start, and the generations between them."""
    steps, every = whole("steps", steps), whole("every", every, 1)
    if steps % every:
        raise ValueError(f"steps must be a multiple of every, but {steps} is not one of {every}")
    return steps // every + 1, every


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be text, not {value!r}")
    return value


def settings(threads: int | None, max_memory: int | None) -> tuple[int, int]:
    return (
        0 if threads is None else whole("threads", threads, 1, 1024),
        0 if max_memory is None else whole("max_memory", max_memory, 1),
    )


def for_reading(limits: tuple[int, int], max_unpacked: int | None) -> tuple[int, int, int]:
    return (*limits, 0 if max_unpacked is None else whole("max_unpacked", max_unpacked, 1))


def path_for_library(path: Path) -> bytes:
    """To the library, "-" is a standard stream."""
    encoded = os.fsencode(path)
    return b"./-" if encoded == b"-" else encoded


def is_numpy(value: object) -> bool:
    """Without importing NumPy: whoever has an array has done that."""
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray)


def shaped(data: bytearray, code: Any, shape: tuple[int, ...]) -> Any:
    try:
        import numpy
    except ImportError:
        return memoryview(data).cast(code, shape) if data else memoryview(data)
    return numpy.frombuffer(data, code).reshape(shape)


def check_fits(what: str, size: int, max_memory: int | None = None) -> None:
    """The system would promise the memory, and kill the process once it was used."""
    if max_memory is None:
        if size < _SURELY_FITS:
            return
        max_memory = _core.create_world(1, 1, (0, 0)).describe()["max_memory"]
    if size > max_memory:
        raise MemoryError(f"{what} needs {size:,} bytes, but the limit is {max_memory:,}")


def new_array(code: str, shape: tuple[int, ...], max_memory: int | None = None) -> Any:
    size = math.prod(shape) * struct.calcsize(code)
    check_fits("the array", size, max_memory)
    try:
        import numpy
    except ImportError:
        return shaped(bytearray(size), code, shape)
    # By its size, or "q" would be a twin of int64 that prints differently.
    return numpy.empty(shape, numpy.dtype(code).str)


def fill(out: Any, shape: tuple[int, ...], formats: str, write: Callable[[Any], None]) -> None:
    """Has `write` put bytes in a caller's array: directly, if it is contiguous and of `formats`."""
    view = memoryview(out)
    if view.readonly:
        raise ValueError("out is read-only")
    if view.shape != shape:
        raise ValueError(f"out must have the shape {shape}, not {view.shape}")
    if view.format in formats and view.c_contiguous:
        write(out)
        return
    import numpy

    made = new_array("B", shape)
    write(made)
    numpy.asarray(view)[...] = made


def array_as_bytes(array: Any, axes: tuple[str, ...], most: int) -> Any:
    """The engine checks the values where they are bytes already."""
    import numpy

    if array.ndim != len(axes):
        raise ValueError(f"expected an array of {len(axes)} dimensions, found {array.ndim}")
    if array.dtype.kind not in "biuf":
        raise ValueError(f"expected an array of real numbers, found one of {array.dtype}")
    array = numpy.asarray(array)
    if array.dtype.kind == "b" or array.dtype == numpy.uint8:
        return numpy.ascontiguousarray(array).view(numpy.uint8)
    with numpy.errstate(invalid="ignore"):
        cells = array.astype(numpy.uint8, order="C")
    wrong = cells != array
    if wrong.any():
        index = numpy.unravel_index(wrong.argmax(), array.shape)
        place = ", ".join(f"{axis} {at}" for axis, at in zip(axes, index, strict=True))
        wanted = {1: "0 or 1", 2: "0, 1 or 2"}.get(most, f"0 to {most}")
        raise ValueError(f"{place}: expected {wanted}, found {array[index]}")
    return cells


def grid_as_bytes(grid: Any, most: int = 1) -> tuple[int, int, Any]:
    """The width, the height, and a buffer with a byte a cell, from 0 to `most`."""
    if is_numpy(grid):
        cells = array_as_bytes(grid, ("row", "column"), most)
        return cells.shape[1], cells.shape[0], cells
    if isinstance(grid, str | bytes):
        raise TypeError("expected rows of numbers, found text")
    if hasattr(grid, "_core"):
        raise TypeError(
            f"expected rows of numbers, found a {type(grid).__name__}; "
            "its copy() makes another, and numpy.asarray() gives its rows"
        )
    return _core.pack_rows(tuple(grid.tolist() if isinstance(grid, memoryview) else grid), most)


def cells_as_pairs(cells: Iterable[Any]) -> array.array[int]:
    numbers = array.array("q")
    for index, cell in enumerate(cells.tolist() if hasattr(cells, "tolist") else cells):
        try:
            x, y = cell
            numbers.extend((whole("x", x, -MOST), whole("y", y, -MOST)))
        except (TypeError, ValueError):
            raise ValueError(
                f"cell {index}: expected x and y, whole numbers within 2**62, found {cell!r}"
            ) from None
    return numbers


def set_rule_and_edges(world: _core.World, rule: str, edges: str | None, cells: Any = None) -> None:
    world.set("rule", text("rule", rule), None if edges is None else text("edges", edges), cells)


@functools.lru_cache(maxsize=256)
def last_state(rule: str) -> int:
    return _core.count_states(rule) - 1
