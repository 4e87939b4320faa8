"""Conway's Life and the groups of Go boards, on a fast engine in C.

x runs right and y down. Arrays and lists of lists have their rows first, so that
world[x, y] is world.window()[y, x]. NumPy is optional: without it, what would be an array is a
memoryview of the same shape, which takes [y, x] and has tolist().
"""

from . import _core
from ._batch import Batch, Cycles
from ._classroom import JeuVie, game_of_life
from ._games import Games
from ._go_batches import BatchGroups, batch_groups
from ._goban import Goban, Group, IllegalMove, Status
from ._records import (
    Fault,
    GamePlanes,
    GameRecord,
    LabelledPlanes,
    Move,
    read_games,
    training_planes,
)
from ._world import Period, World

__all__ = [
    "Batch",
    "BatchGroups",
    "Cycles",
    "Fault",
    "GamePlanes",
    "GameRecord",
    "Games",
    "Goban",
    "Group",
    "IllegalMove",
    "JeuVie",
    "LabelledPlanes",
    "Move",
    "Period",
    "Status",
    "World",
    "batch_groups",
    "game_of_life",
    "read_games",
    "training_planes",
]
__version__: str = _core.version
