"""Reads games from SGF, as facts and moves or as training planes."""

from __future__ import annotations

import dataclasses
import functools
import itertools
import math
import os
import struct
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, TypeVar, overload

from . import _core
from ._corpus import holds_many, sources_in
from ._goban import Status
from ._values import (
    KEEP_MOVES,
    MOST_HISTORY,
    PLANES,
    SGF_ONLY,
    SUPERKO,
    VARIATIONS,
    Array,
    Path,
    path_for_library,
    settings,
    shaped,
    whole,
)

_Made = TypeVar("_Made")
# From a reader at a game's start, the file, the game's index in it, and its width and height.
_Maker = Callable[[_core.Records, str, int, tuple[int, int]], _Made | None]


class Move(NamedTuple):
    """x and y are None for a pass."""

    colour: Status
    x: int | None
    y: int | None


class Fault(NamedTuple):
    """An illegal move, whose number counts from 1."""

    number: int
    reason: str


@dataclasses.dataclass(frozen=True)
class GameRecord:
    """The fields that `goban info` prints, but with the moves themselves.

    `game` counts from 1 in its file. `size` is (width, height) unless the board is square.
    """

    file: str
    game: int
    size: int | tuple[int, int]
    komi: float | None
    handicap: int
    result: str
    black: str
    white: str
    black_rank: str
    white_rank: str
    date: str
    moves: tuple[Move, ...] = dataclasses.field(repr=False)
    legal: bool
    hash: str
    winner: Status | None
    faults: tuple[Fault, ...]
    _main_line: bytes = dataclasses.field(repr=False)


class GamePlanes(NamedTuple):
    """The positions before each move of a game, which counts from 0 in its file.

    `planes` is uint8 of shape (moves, 6, height, width): the stones of the player to move, the
    opponent's, stones with 1, 2, and 3 or more liberties, and the point that ko forbids. `moves`
    is int16: y * width + x, or width * height for a pass.
    """

    game: int
    planes: Array
    moves: Array


class LabelledPlanes(NamedTuple):
    """The same, and for each move: 1 if its player won, -1 if not, or 0; its colour; its number."""

    game: int
    planes: Array
    moves: Array
    outcome: Array
    colour: Array
    number: Array
    file: str


Corpus = Path | GameRecord | Iterable[Path | GameRecord]


def _open(name: str, content: bytes | None, flags: int) -> _core.Records:
    return _core.Records(path_for_library(name), content, flags | SGF_ONLY, settings(None, None))


def _games_in(records: _core.Records, name: str, make: _Maker[_Made]) -> Iterator[_Made]:
    for game in itertools.count():
        try:
            size = records.next_game()
            if not size:
                break
            made = make(records, name, game, size)
        except ValueError as error:
            if not records.skip_damage():
                raise
            warnings.warn(f"game {game} is skipped: {error}", stacklevel=2)
            continue
        if made is not None:
            yield made


def _games_among(path: Path, flags: int, make: _Maker[_Made]) -> Iterator[_Made]:
    for name, content in sources_in(path):
        try:
            yield from _games_in(_open(name, content, flags), name, make)
        except (OSError, ValueError) as error:
            warnings.warn(f"a file is skipped: {error}", stacklevel=2)


def _games_at(path: Path, flags: int, make: _Maker[_Made]) -> Iterator[_Made]:
    if holds_many(path):
        return _games_among(path, flags, make)
    name = os.fsdecode(path)
    return _games_in(_open(name, None, flags), name, make)


def _each(corpus: Corpus, read: Callable[..., Iterator[_Made]]) -> Iterator[_Made]:
    """One file is opened at once, so that a wrong name shows where it was given."""
    if isinstance(corpus, str | bytes | os.PathLike | GameRecord):
        return read(corpus)
    return itertools.chain.from_iterable(map(read, corpus))


@functools.cache
def _move(code: int) -> Move:
    colour, x, y = struct.unpack("=bbbx", struct.pack("=i", code))
    return Move(Status(colour), *((None, None) if x < 0 else (x, y)))


def _describe(records: _core.Records, name: str, game: int, size: tuple[int, int]) -> GameRecord:
    facts = records.info()
    codes, faults, main_line = records.main_line()
    facts["komi"] = None if math.isnan(facts["komi"]) else facts["komi"]
    facts["hash"] = f"{facts['hash']:016x}"
    facts["winner"] = Status(facts["winner"]) if facts["winner"] else None
    return GameRecord(
        **facts,
        file=name,
        game=game + 1,
        size=size[0] if size[0] == size[1] else size,
        moves=tuple(map(_move, memoryview(codes).cast("i"))),
        faults=tuple(
            Fault(int(number), reason)
            for number, reason in (line.split(" ", 1) for line in faults.decode().splitlines())
        ),
        _main_line=bytes(main_line),
    )


def read_games(paths: Path | Iterable[Path], *, superko: bool = False) -> Iterator[GameRecord]:
    """The main line of each game in SGF files, folders, and tar or zip archives.

    It reads a game at a time. A damaged game is skipped with a warning.
    """
    flags = KEEP_MOVES | (SUPERKO if superko else 0)
    return _each(paths, lambda path: _games_at(path, flags, _describe))


@dataclasses.dataclass
class _Encoder:
    flags: int
    history: int
    symmetries: bool
    outcome: bool
    skip_illegal: bool
    packed: bool

    def read(self, source: Path | GameRecord) -> Iterator[GamePlanes | LabelledPlanes]:
        if not isinstance(source, GameRecord):
            return _games_at(source, self.flags, self._encode_from_file)
        if self.flags & VARIATIONS:
            raise ValueError("a GameRecord holds only the main line; give its file for variations")
        records = _open(source.file, source._main_line, self.flags)
        size = records.next_game()
        if not size or (self.skip_illegal and not source.legal):
            return iter(())
        made = self._encode(records, source.file, source.game - 1, size, source.winner or 0)
        return iter([made] if made else ())

    def _encode_from_file(
        self, records: _core.Records, name: str, game: int, size: tuple[int, int]
    ) -> GamePlanes | LabelledPlanes | None:
        facts = records.info() if self.outcome or self.skip_illegal else {"winner": 0}
        if self.skip_illegal and not facts["legal"]:
            return None
        return self._encode(records, name, game, size, facts["winner"])

    def _encode(
        self, records: _core.Records, name: str, game: int, size: tuple[int, int], winner: int
    ) -> GamePlanes | LabelledPlanes | None:
        width, height = size
        symmetries = (8 if width == height else 4) if self.symmetries else 1
        parts = records.planes(self.history, symmetries, self.packed, winner, game + 1)
        planes, moves, outcome, colour, number = parts
        if not (count := len(colour)):
            return None
        board = ((width * height + 7) // 8,) if self.packed else (height, width)
        shape = (count, PLANES + 2 * self.history, *board)
        made = GamePlanes(game, shaped(planes, "B", shape), shaped(moves, "h", (count,)))
        if not self.outcome:
            return made
        return LabelledPlanes(
            *made,
            shaped(outcome, "b", (count,)),
            shaped(colour, "B", (count,)),
            shaped(number, "i", (count,)),
            name,
        )


@overload
def training_planes(
    path: Corpus,
    *,
    variations: bool = ...,
    history: int = ...,
    symmetries: bool = ...,
    outcome: Literal[False] = ...,
    skip_illegal: bool = ...,
    packed: bool = ...,
) -> Iterator[GamePlanes]: ...
@overload
def training_planes(
    path: Corpus,
    *,
    variations: bool = ...,
    history: int = ...,
    symmetries: bool = ...,
    outcome: Literal[True],
    skip_illegal: bool = ...,
    packed: bool = ...,
) -> Iterator[LabelledPlanes]: ...
def training_planes(
    path: Corpus,
    *,
    variations: bool = False,
    history: int = 0,
    symmetries: bool = False,
    outcome: bool = False,
    skip_illegal: bool = False,
    packed: bool = False,
) -> Iterator[GamePlanes | LabelledPlanes]:
    """The planes of each game that has a move, with the options of `goban planes`.

    `path` is what read_games() takes, or games that it gave. It reads a game at a time. A damaged
    game is skipped with a warning.
    """
    history = whole("history", history, 0, MOST_HISTORY)
    flags = (VARIATIONS if variations else 0) | (KEEP_MOVES if history else 0)
    return _each(path, _Encoder(flags, history, symmetries, outcome, skip_illegal, packed).read)
