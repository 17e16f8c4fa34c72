"""Grid walks of exactly K steps, staircase borders with exactly equal sums, or why none exists.

>>> import exactwalk as ew
>>> ew.Query(ew.Board.open(3, 4), start=(1, 2), goal=(2, 0), steps=5).walk()
Walk('DLLRL', start=(1, 2))
>>> ew.split([[2, 0], [1, 1]]).border
'SEES'

"Impossible" is an answer, and always proven. Bad input raises `ValueError` or `TypeError`, and a
reached limit raises `Undecided`.
"""

import os

from . import _native, judge
from ._answers import Impossible, Undecided, Verdict
from ._board import Board
from ._files import FileWarning
from ._native import Walk, go_there_exactly, maze_escape
from ._pictures import CellTable, Picture
from ._problems import division, solve
from ._puzzles import Puzzle, Sheet, puzzle
from ._query import Query
from ._split import Parts, Split
from ._splitting import split
from .judge import Failure, stress

__all__ = [
    "Board",
    "CellTable",
    "Failure",
    "FileWarning",
    "Impossible",
    "Parts",
    "Picture",
    "Puzzle",
    "Query",
    "Sheet",
    "Split",
    "Undecided",
    "Verdict",
    "Walk",
    "division",
    "go_there_exactly",
    "judge",
    "maze_escape",
    "puzzle",
    "solve",
    "split",
    "stress",
]
__version__ = _native.VERSION

# Tracebacks and pickles then name each class by its public path.
for _class in (
    Board,
    CellTable,
    FileWarning,
    Impossible,
    Parts,
    Picture,
    Puzzle,
    Query,
    Sheet,
    Split,
    Undecided,
    Verdict,
):
    _class.__module__ = __name__

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.after_fork)
