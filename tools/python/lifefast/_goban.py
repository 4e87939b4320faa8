from __future__ import annotations

import enum
import math
import operator
import re
import struct
from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple, TypeVar

from . import _core
from ._values import (
    KEEP_MOVES,
    MOST,
    Array,
    Grid,
    Path,
    for_reading,
    grid_as_bytes,
    new_array,
    path_for_library,
    settings,
    whole,
)

_PASS = -1
_Goban = TypeVar("_Goban", bound="Goban")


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
    """`reason` is "off board", "occupied", "suicide", "ko" or "superko".

    Among many games, `game` is the index of the one that it was meant for.
    """

    def __init__(self, x: int, y: int, reason: str, game: int | None = None) -> None:
        super().__init__(x, y, reason)
        self.x, self.y, self.reason, self.game = x, y, reason, game

    def __str__(self) -> str:
        place = "" if self.game is None else f"game {self.game}, "
        return f"{place}({self.x}, {self.y}): {self.reason}"


def _near(coordinate: int) -> int:
    """Any place off the board is as good as another, and this one is not the code for a pass."""
    number = operator.index(coordinate)
    return number if 0 <= number <= MOST else _PASS - 1


def _mover(colour: Status | None) -> int:
    if colour not in (None, Status.BLACK, Status.WHITE):
        raise ValueError(f"colour must be Status.BLACK or Status.WHITE, not {colour!r}")
    return colour or 0


def _position(records: _core.Records, board: int, move: int | None) -> _core.Goban:
    for count in range(whole("board", board) + 1):
        try:
            size = records.next_game()
        except ValueError:
            if count < board and records.skip_damage():
                continue
            raise
        if not size:
            raise ValueError(f"there is no board {board}: the last is {count - 1}")
    return records.position(-1 if move is None else whole("move", move))


def _is_text(rows: Any) -> bool:
    """Rows may be strings, or lists of characters."""
    if isinstance(rows, memoryview) or len(rows) == 0:
        return False
    first = rows[0]
    return isinstance(first[0] if isinstance(first, list | tuple) and first else first, str)


def _lines_of(text: str) -> list[str]:
    """Without the ends of a triple-quoted string. A full row of spaces is empty points."""
    lines = text.splitlines()
    width = max(map(len, lines), default=0)
    has_dots = "." in text or "+" in text
    rows = [
        i for i, line in enumerate(lines) if line.strip() or (len(line) == width and not has_dots)
    ]
    return lines[rows[0] : rows[-1] + 1] if text.strip() else []


def _read_diagram(rows: Sequence[str], limits: tuple[int, int]) -> _core.Goban:
    records = _core.Records(b"<rows>", "\n".join(rows), 0, limits)
    goban = _position(records, 0, None)
    has_frame = any(re.match(r"\s*(\$\$|\||\d+ )", row) for row in rows)
    if records.next_game() if has_frame else goban.describe()["height"] != len(rows):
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
        lines: Any = _lines_of(rows) if isinstance(rows, str) else rows
        if _is_text(lines):
            self._core = _read_diagram(["".join(row) for row in lines], limits)
        else:
            self._core = _core.create_goban(*grid_as_bytes(lines, most=2), limits)

    @classmethod
    def _around(cls: type[_Goban], core: _core.Goban) -> _Goban:
        goban = cls.__new__(cls)
        goban._core = core
        return goban

    @classmethod
    def empty(
        cls: type[_Goban],
        width: int = 19,
        height: int | None = None,
        *,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> _Goban:
        """A square, unless a height is given."""
        size = whole("width", width, 1), whole("height", width if height is None else height, 1)
        return cls._around(_core.create_goban(*size, None, settings(threads, max_memory)))

    @classmethod
    def load(
        cls: type[_Goban],
        path: Path,
        *,
        board: int = 0,
        move: int | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
        max_unpacked: int | None = None,
    ) -> _Goban:
        """One board of a file of SGF or diagrams: a game's last position, or that after `move`.

        An illegal move is carried out as SGF says, with a warning. Gzip that unpacks to more than
        `max_unpacked` bytes, by default 1 TiB, is refused.
        """
        limits = for_reading(settings(threads, max_memory), max_unpacked)
        records = _core.Records(path_for_library(path), None, KEEP_MOVES, limits)
        return cls._around(_position(records, board, move))

    @classmethod
    def parse(
        cls: type[_Goban],
        content: str | bytes | bytearray | memoryview,
        *,
        board: int = 0,
        move: int | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
        max_unpacked: int | None = None,
    ) -> _Goban:
        """The same from what a file would hold."""
        if content is None:
            raise TypeError("expected str or bytes, found None")
        if isinstance(content, bytearray | memoryview):
            content = bytes(content)
        limits = for_reading(settings(threads, max_memory), max_unpacked)
        records = _core.Records(b"<text>", content, KEEP_MOVES, limits)
        return cls._around(_position(records, board, move))

    def copy(self: _Goban) -> _Goban:
        """A board of its own, with the same stones, turn, ko, captures and moves."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _core=self._core.copy())
        return twin

    @property
    def width(self) -> int:
        return self._core.describe()["width"]

    @property
    def height(self) -> int:
        return self._core.describe()["height"]

    def get_status(self, x: int, y: int) -> Status:
        """What is at the point; Status.OUT off the board."""
        return Status(self._core.look(_near(x), _near(y), False))

    def set_status(self, x: int, y: int, status: Status) -> None:
        """Sets a stone up or removes one, and captures nothing."""
        if self.get_status(x, y) is Status.OUT:
            raise IndexError(f"({x}, {y}) is off the board")
        self._core.set(x, y, Status(status))

    def is_taken(self, x: int, y: int) -> bool:
        """Whether a stone is there whose group has no liberty.

        If a subclass has a get_status() of its own, the answer comes from that.
        """
        if getattr(self.get_status, "__func__", None) is Goban.get_status:
            return self._core.look(_near(x), _near(y), True) == 0
        colour = self.get_status(x, y)
        if colour not in (Status.BLACK, Status.WHITE):
            return False
        waiting, seen = [(x, y)], {(x, y)}
        while waiting:
            x, y = waiting.pop()
            for point in {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} - seen:
                seen.add(point)
                status = self.get_status(*point)
                if status == Status.EMPTY:
                    return False
                if status == colour:
                    waiting.append(point)
        return True

    def groups(self) -> list[Group]:
        """In reading order of their first stones."""
        colours = list(Status)
        return [
            Group(colours[colour], *rest)
            for colour, *rest in struct.iter_unpack("5q", self._core.groups())
        ]

    def points(self) -> Array:
        """The board as uint8: 0 for empty, 1 for black and 2 for white."""
        array: Array = new_array("B", (self.height, self.width))
        self._core.read_array(array, False)
        return array

    def liberties(self) -> Array:
        """For every point as uint32, the liberties of its stone's group; 0 where it is empty."""
        array: Array = new_array("I", (self.height, self.width))
        self._core.read_array(array, True)
        return array

    @property
    def turn(self) -> Status:
        """The colour that did not move last; black at first."""
        return Status(self._core.describe()["turn"])

    @property
    def ko(self) -> tuple[int, int] | None:
        """The point that ko forbids the colour to play."""
        facts = self._core.describe()
        return None if facts["ko_x"] == _PASS else (facts["ko_x"], facts["ko_y"])

    @property
    def stones_lost(self) -> dict[Status, int]:
        """How many stones of each colour have been taken off the board."""
        facts = self._core.describe()
        return {Status.BLACK: facts["black"], Status.WHITE: facts["white"]}

    def play(self, x: int, y: int, colour: Status | None = None) -> int:
        """Plays under simple ko, by default in turn, and returns how many stones that captured.

        An illegal move raises IllegalMove, and changes nothing.
        """
        verdict, captured = self._core.play(_near(x), _near(y), _mover(colour))
        if verdict != "legal":
            raise IllegalMove(x, y, verdict)
        return captured

    def pass_turn(self) -> None:
        """The colour to play passes, which lifts a ko."""
        self._core.play(_PASS, _PASS, 0)

    def undo(self) -> None:
        """Takes back the last move or pass, and any stones that were set up after it."""
        if not self._core.undo():
            raise ValueError("there is no move to take back")

    def legal_moves(self, colour: Status | None = None) -> list[tuple[int, int]]:
        """Each (x, y) that play() would take, in reading order. A pass is always legal too."""
        width = self.width
        legal = bytearray(width * self.height)
        self._core.legal_moves(_mover(colour), legal)
        return [(at % width, at // width) for at, is_legal in enumerate(legal) if is_legal]

    def score(self, komi: float = 0) -> float:
        """Black's area, less white's, less komi. Every stone counts as alive."""
        if not math.isfinite(komi):
            raise ValueError(f"komi must be a number, not {komi}")
        return self._core.score(komi)

    def sgf(self, komi: float = 0) -> str:
        """The starting position and the moves, for a board of up to 52x52."""
        return self._core.write_sgf(komi).decode()

    def save(self, path: Path, komi: float = 0) -> None:
        """Writes that SGF. The file is replaced whole, or not at all."""
        self._core.write_sgf(komi, path_for_library(path))

    def __str__(self) -> str:
        width = self.width
        text = bytes(self.points()).translate(bytes.maketrans(b"\0\1\2", b".#o")).decode()
        return "\n".join(text[at : at + width] for at in range(0, len(text), width))

    def __repr__(self) -> str:
        return f"<Goban {self.width}x{self.height}>"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a board's points are bits, so an array of them is always a copy")
        return self.points().astype(dtype or "B", copy=False)

    __copy__ = copy

    def __deepcopy__(self: _Goban, memo: dict[int, Any]) -> _Goban:
        twin = memo[id(self)] = self.copy()
        vars(twin).update(deepcopy({**vars(self), "_core": None}, memo), _core=twin._core)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        snapshot = self.copy()
        return {**vars(self), "_core": (bytes(snapshot.points()), snapshot._core.describe())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        points, facts = state["_core"]
        core = _core.create_goban(facts["width"], facts["height"], points, settings(None, None))
        play = tuple(facts[name] for name in ("turn", "ko_x", "ko_y", "black", "white"))
        if play != (Status.BLACK, _PASS, _PASS, 0, 0):
            core.restore(*play)
        vars(self).update(state, _core=core)
