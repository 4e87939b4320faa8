"""Many games of Go, played at once."""

from __future__ import annotations

import array
import operator
import random
from collections.abc import Sequence
from typing import Any, Literal, TypeVar

from . import _core
from ._batch import as_array
from ._goban import Goban, IllegalMove
from ._values import (
    MOST_HISTORY,
    PLANES,
    Array,
    Count,
    fill,
    is_numpy,
    new_array,
    settings,
    whole,
)

_Games = TypeVar("_Games", bound="Games")


def _whole_numbers(name: str, values: Any) -> Any:
    """As contiguous int64."""
    values = as_array(values)
    if not is_numpy(values):
        return array.array("q", map(operator.index, values))
    if values.ndim != 1 or (values.dtype.kind not in "iu" and values.size):
        raise ValueError(
            f"{name} must be one row of whole numbers, not {values.dtype} of shape {values.shape}"
        )
    return values.astype("q", order="C", copy=False)


def _is_mask(values: Any) -> bool:
    if is_numpy(values):
        return bool(values.dtype.kind == "b")
    return len(values) > 0 and all(type(value).__name__.startswith("bool") for value in values)


def _seed(seed: int | None) -> int:
    return random.getrandbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)


class Games:
    """Games on one size of board, from 2 to 25, which are played together on all cores.

    A move is y * size + x, or size * size for a pass. A game ends with two passes in a row, or
    after `max_moves`, by default twice its points. `suicide` allows that of two stones or more.
    With `start`, the games have that board's size, stones, turn and ko.
    """

    def __init__(
        self,
        count: Count,
        size: int | None = None,
        komi: float = 7.5,
        ko: Literal["simple", "positional"] = "simple",
        *,
        suicide: bool = False,
        max_moves: Count | None = None,
        start: Goban | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        if ko not in ("simple", "positional"):
            raise ValueError(f"ko must be simple or positional, not {ko!r}")
        if start is not None and not isinstance(start, Goban):
            raise TypeError(f"start must be a Goban, not a {type(start).__name__}")
        if start is not None and size is None:
            self._board = whole("height", start.height, 2, 25), whole("width", start.width, 2, 25)
        else:
            self._board = (whole("size", 19 if size is None else size, 2, 25),) * 2
        height, width = self._board
        self._count = whole("count", count)
        self._max_memory = max_memory
        self._core = _core.Games(
            self._count,
            width,
            height,
            komi,
            ko == "positional",
            suicide,
            0 if max_moves is None else whole("max_moves", max_moves, 1, 65535),
            None if start is None else start._core,
            settings(threads, max_memory),
        )

    def __len__(self) -> int:
        return self._count

    def _read(
        self, name: str, code: str, shape: tuple[int, ...] = (), number: int = 0, out: Any = None
    ) -> Array:
        shape = (self._count, *shape)
        if out is None:
            made: Array = new_array(code, shape, self._max_memory)
            self._core.read(name, number, made)
            return made
        target = as_array(out) if hasattr(out, "__dlpack__") else out
        fill(target, shape, "?Bb", lambda to: self._core.read(name, number, to))
        given: Array = out
        return given

    def legal(self, out: Any = None) -> Array:
        """A bool for each game and move. The last is a pass, and an ended game has only that."""
        return self._read("legal", "?", (self._board[0] * self._board[1] + 1,), out=out)

    def play(self, moves: Sequence[int] | Array) -> None:
        """A move for each game; those that have ended skip theirs.

        An illegal one raises IllegalMove, and no game changes.
        """
        numbers = _whole_numbers("moves", moves)
        if len(numbers) != self._count:
            raise ValueError(f"there are {len(numbers)} moves for {self._count} games")
        if fault := self._core.play(numbers):
            game, reason = fault
            y, x = divmod(int(numbers[game]), self._board[1])
            raise IllegalMove(x, y, reason, game)

    @property
    def to_move(self) -> Array:
        """1 for black and 2 for white."""
        return self._read("to_move", "B")

    @property
    def done(self) -> Array:
        return self._read("done", "?")

    @property
    def move_count(self) -> Array:
        """With passes."""
        return self._read("move_count", "q")

    @property
    def hashes(self) -> Array:
        """A uint64 that stands for the stones and the colour to move."""
        return self._read("hashes", "Q")

    def scores(self) -> Array:
        """Black's area, less white's, less komi. Every stone counts as alive."""
        return self._read("scores", "d")

    def points(self) -> Array:
        """The boards as uint8: 0 for empty, 1 for black and 2 for white."""
        return self._read("points", "B", self._board)

    def planes(self, history: int = 0, out: Any = None) -> Array:
        """The training planes, as uint8 of shape (games, 6 + 2 * history, size, size)."""
        history = whole("history", history, 0, MOST_HISTORY)
        return self._read("planes", "B", (PLANES + 2 * history, *self._board), history, out)

    def random_moves(self, seed: int | None = None) -> Array:
        """For each game a legal move that fills none of the player's eyes, or else a pass.

        It depends on the seed, the game's index and its move count, so one seed does for a game.
        """
        return self._read("random_moves", "q", number=_seed(seed))

    def playouts(self, seed: int | None = None) -> Array:
        """Finishes a copy of each game with those moves, and gives the scores."""
        return self._read("playouts", "d", number=_seed(seed))

    def ownership(self, seed: int | None = None) -> Array:
        """Each point's owner after the same playouts, as int8: 1 for black, -1 for white, or 0."""
        return self._read("ownership", "b", self._board, _seed(seed))

    def _mask(self, mask: Any) -> bytes:
        if len(mask) != self._count:
            raise ValueError(f"the mask has {len(mask)} entries for {self._count} games")
        return bytes(mask.tobytes() if is_numpy(mask) else map(bool, mask))

    def reset(self, mask: Sequence[bool] | Array | None = None) -> None:
        """Puts games back at the start: those where `mask` is true, or else all."""
        if mask is not None and len(mask := as_array(mask)) and not _is_mask(mask):
            if not set(_whole_numbers("the mask", mask)) <= {0, 1}:
                raise ValueError("the mask must be true or false for each game")
            mask = list(map(bool, mask))
        self._core.reset(None if mask is None else self._mask(mask))

    def _index(self, index: int) -> int:
        if not -self._count <= index < self._count:
            raise IndexError(f"there is no game {index} among {self._count}")
        return index % self._count

    def take(self: _Games, indices: Sequence[int] | Array) -> _Games:
        """Copies of these games, or of those where a mask is true. An index may come many times."""
        chosen = as_array(indices)
        if _is_mask(chosen):
            chosen = [index for index, is_set in enumerate(self._mask(chosen)) if is_set]
        numbers = _whole_numbers("indices", chosen)
        ends = (numbers.min(), numbers.max()) if is_numpy(numbers) and len(numbers) else numbers
        if not all(0 <= end < self._count for end in ends):
            numbers = array.array("q", map(self._index, numbers))
        taken = type(self).__new__(type(self))
        vars(taken).update(vars(self), _count=len(numbers), _core=self._core.take(numbers))
        return taken

    def sgf(self, index: int) -> str:
        """The record of one game."""
        return self._core.sgf(self._index(operator.index(index))).decode()

    def __copy__(self: _Games) -> _Games:
        return self.take(range(self._count))

    def __deepcopy__(self: _Games, memo: object) -> _Games:
        return self.__copy__()

    def __repr__(self) -> str:
        return f"<Games: {self._count} of {self._board[1]}x{self._board[0]}>"
