"""Checks what callers pass, and makes arrays with or without NumPy."""

from __future__ import annotations

import errno
import math
import operator
import os
import struct
import sys
from collections.abc import Sequence
from typing import Any

from . import _core

Array = Any
"""A numpy.ndarray, or a memoryview where NumPy is not installed."""

Grid = Sequence[Sequence[int]] | Array
Path = str | bytes | os.PathLike[str]

MOST = 2**62


def whole(name: str, value: Any, least: int = 0, most: int = MOST) -> int:
    """Takes 1e6 too, which is how long runs are usually written."""
    is_whole_float = isinstance(value, float) and value.is_integer()
    number = int(value) if is_whole_float else operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return number


def settings(threads: int | None, max_memory: int | None) -> tuple[int, int]:
    return (
        0 if threads is None else whole("threads", threads, 1, 1024),
        0 if max_memory is None else whole("max_memory", max_memory, 1),
    )


def path_for_library(path: Path) -> bytes:
    """To the library, "-" is a standard stream."""
    encoded = os.fsencode(path)
    return b"./-" if encoded == b"-" else encoded


def path_to_read(path: Path) -> bytes:
    """Raises the particular OSError that open() would, but opens nothing: it may be a pipe."""
    os.stat(path)
    for fails, cause in [
        (os.path.isdir(path), errno.EISDIR),
        (not os.access(path, os.R_OK), errno.EACCES),
    ]:
        if fails:
            raise OSError(cause, os.strerror(cause), os.fspath(path))
    return path_for_library(path)


def is_numpy(value: object) -> bool:
    """Without importing NumPy: whoever has an array has done that."""
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray)


def shaped(data: bytearray, code: Any, shape: tuple[int, ...]) -> Array:
    try:
        import numpy
    except ImportError:
        return memoryview(data).cast(code, shape) if data else memoryview(data)
    return numpy.frombuffer(data, code).reshape(shape)


def new_array(code: str, shape: tuple[int, ...]) -> Array:
    size = math.prod(shape) * struct.calcsize(code)
    if size > sys.maxsize:
        raise MemoryError(f"an array of shape {shape} needs {size} bytes")
    try:
        import numpy
    except ImportError:
        return shaped(bytearray(size), code, shape)
    return numpy.empty(shape, code)


def array_as_bytes(array: Array, axes: tuple[str, ...], is_go: bool) -> Array:
    """The engine checks the values where they are bytes already."""
    import numpy

    if array.ndim != len(axes):
        raise ValueError(f"expected an array of {len(axes)} dimensions, found {array.ndim}")
    if array.dtype.kind not in "biuf":
        raise ValueError(f"expected an array of numbers, found one of {array.dtype}")
    array = numpy.asarray(array)
    if array.dtype.kind == "b" or array.dtype == numpy.uint8:
        return numpy.ascontiguousarray(array).view(numpy.uint8)
    with numpy.errstate(invalid="ignore"):
        cells = array.astype(numpy.uint8, order="C")
    wrong = cells != array
    if wrong.any():
        index = numpy.unravel_index(wrong.argmax(), array.shape)
        place = ", ".join(f"{axis} {at}" for axis, at in zip(axes, index, strict=True))
        wanted = "0, 1 or 2" if is_go else "0 or 1"
        raise ValueError(f"{place}: expected {wanted}, found {array[index]}")
    return cells


def grid_as_bytes(grid: Grid, is_go: bool = False) -> tuple[int, int, Any]:
    """The width, the height, and a buffer with a byte a cell."""
    if is_numpy(grid):
        cells = array_as_bytes(grid, ("row", "column"), is_go)
        return cells.shape[1], cells.shape[0], cells
    if isinstance(grid, str | bytes):
        raise TypeError("expected rows of numbers, found text")
    return _core.pack_rows(tuple(grid.tolist() if isinstance(grid, memoryview) else grid), is_go)
