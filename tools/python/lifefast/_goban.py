from __future__ import annotations

import enum
import operator
import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

from . import _core
from ._values import (
    MOST,
    Array,
    Grid,
    Path,
    grid_as_bytes,
    is_numpy,
    new_array,
    path_to_read,
    settings,
    whole,
)

_PASS = -1


class Status(enum.IntEnum):
    """What is at a point. Arrays hold the first three as 0, 1 and 2."""

    EMPTY = 0
    BLACK = 1
    WHITE = 2
    OUT = 3

    def __str__(self) -> str:
        return f"Status.{self.name}"


class Group(NamedTuple):
    """Stones joined left, right, up or down. (x, y) is the first of them in reading order."""

    colour: Status
    x: int
    y: int
    stones: int
    liberties: int


class IllegalMove(ValueError):
    """`reason` is "off board", "occupied", "suicide" or "ko"."""

    def __init__(self, x: int, y: int, reason: str) -> None:
        super().__init__(x, y, reason)
        self.x, self.y, self.reason = x, y, reason

    def __str__(self) -> str:
        return f"({self.x}, {self.y}): {self.reason}"


def _near(coordinate: int) -> int:
    """Any place off the board is as good as another, and this one is not the code for a pass."""
    number = operator.index(coordinate)
    return number if 0 <= number <= MOST else _PASS - 1


def _position(records: _core.Records, board: int, move: int | None) -> _core.Goban:
    for count in range(whole("board", board) + 1):
        if not records.next_game():
            raise ValueError(f"there is no board {board}: the last is {count - 1}")
    return records.position(-1 if move is None else whole("move", move))


def _read_diagram(rows: Sequence[str], limits: tuple[int, int]) -> _core.Goban:
    records = _core.Records(b"<rows>", "\n".join(rows), False, False, limits)
    goban = _position(records, 0, None)
    if goban.describe()["height"] != len(rows):
        raise ValueError(
            f"only {goban.describe()['height']} of the {len(rows)} rows are rows of one board"
        )
    return goban


class Goban:
    """A Go board of any size, with (0, 0) at its top left.

    Every way to make one takes `threads`, and `max_memory` in bytes.
    """

    def __init__(
        self,
        rows: Sequence[str] | Grid,
        *,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        """From text with "#" for black, "o" for white and "." for empty, or from 0s, 1s and 2s.

        It is taken as it stands: groups without liberties stay on it.
        """
        limits = settings(threads, max_memory)
        lines: Any = rows.strip().splitlines() if isinstance(rows, str) else rows
        is_text = len(lines) > 0 and isinstance(lines[0], str)
        if is_text:
            self._core = _read_diagram(lines.tolist() if is_numpy(lines) else lines, limits)
        else:
            self._core = _core.create_goban(*grid_as_bytes(lines, is_go=True), limits)

    @classmethod
    def _around(cls, core: _core.Goban) -> Goban:
        goban = cls.__new__(cls)
        goban._core = core
        return goban

    @classmethod
    def empty(
        cls,
        width: int = 19,
        height: int | None = None,
        *,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> Goban:
        """A square, unless a height is given."""
        size = whole("width", width, 1), whole("height", width if height is None else height, 1)
        return cls._around(_core.create_goban(*size, None, settings(threads, max_memory)))

    @classmethod
    def load(
        cls,
        path: Path,
        board: int = 0,
        move: int | None = None,
        *,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> Goban:
        """One board of a file of SGF or diagrams: a game's last position, or that after `move`.

        An illegal move is carried out as SGF says, with a warning.
        """
        limits = settings(threads, max_memory)
        records = _core.Records(path_to_read(path), None, False, False, limits)
        return cls._around(_position(records, board, move))

    @classmethod
    def parse(
        cls,
        content: str | bytes,
        board: int = 0,
        move: int | None = None,
        *,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> Goban:
        """The same from what a file would hold."""
        if content is None:
            raise TypeError("expected str or bytes, found None")
        records = _core.Records(b"<text>", content, False, False, settings(threads, max_memory))
        return cls._around(_position(records, board, move))

    def copy(self) -> Goban:
        return self._around(self._core.copy())

    @property
    def width(self) -> int:
        return self._core.describe()["width"]

    @property
    def height(self) -> int:
        return self._core.describe()["height"]

    def get_status(self, x: int, y: int) -> Status:
        return Status(self._core.look(_near(x), _near(y), False))

    def set_status(self, x: int, y: int, status: Status) -> None:
        """Sets a stone up or removes one, and captures nothing."""
        if self.get_status(x, y) is Status.OUT:
            raise IndexError(f"({x}, {y}) is off the board")
        self._core.set(x, y, Status(status))

    def is_taken(self, x: int, y: int) -> bool:
        """Whether a stone is there whose group has no liberty."""
        return self._core.look(_near(x), _near(y), True) == 0

    def groups(self) -> list[Group]:
        """In reading order of their first stones."""
        colours = list(Status)
        return [
            Group(colours[colour], *rest)
            for colour, *rest in struct.iter_unpack("5q", self._core.groups())
        ]

    def points(self) -> Array:
        """The board as uint8: 0 for empty, 1 for black and 2 for white."""
        array = new_array("B", (self.height, self.width))
        self._core.read_array(array, False)
        return array

    def liberties(self) -> Array:
        """For every point as uint32, the liberties of its stone's group; 0 where it is empty."""
        array = new_array("I", (self.height, self.width))
        self._core.read_array(array, True)
        return array

    @property
    def turn(self) -> Status:
        """The colour that did not move last; black at first."""
        return Status(self._core.describe()["turn"])

    def captured(self, colour: Status) -> int:
        """How many stones of this colour have been taken off the board."""
        return self._core.describe().get(Status(colour).name.lower(), 0)

    def play(self, x: int, y: int, colour: Status | None = None) -> int:
        """Plays under simple ko, by default in turn, and returns how many stones that captured.

        An illegal move raises IllegalMove, and changes nothing.
        """
        if colour not in (None, Status.BLACK, Status.WHITE):
            raise ValueError(f"a move is black's or white's, not {colour}")
        verdict, captured = self._core.play(_near(x), _near(y), colour or 0)
        if verdict != "legal":
            raise IllegalMove(x, y, verdict)
        return captured

    def pass_turn(self) -> None:
        self._core.play(_PASS, _PASS, 0)

    def __str__(self) -> str:
        width = self.width
        text = bytes(self.points()).translate(bytes.maketrans(b"\0\1\2", b".#o")).decode()
        return "\n".join(text[at : at + width] for at in range(0, len(text), width))

    def __repr__(self) -> str:
        return f"<Goban {self.width}x{self.height}>"

    def __copy__(self) -> Goban:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Goban:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle keeps the stones and the turn, but not the ko or the counts of captures."""
        return type(self).parse, (str(self),), {"turn": int(self.turn)}

    def __setstate__(self, state: dict[str, int]) -> None:
        if self.turn != state["turn"]:
            self.pass_turn()
