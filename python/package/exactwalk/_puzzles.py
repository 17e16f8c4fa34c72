"""Making puzzles, and sheets to print."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._answers import Impossible
from ._board import Board, Cell, Marks, _of
from ._native import Ground, Scene, Walk, make_puzzle, sheet
from ._pictures import Drawable
from ._query import Query, _or_new

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Puzzle(Drawable):
    """A puzzle with exactly one solution. `str` gives the table that the program prints."""

    kind: str
    """One of "numbrix", "hidato" or "zip"."""
    seed: int
    """The seed that makes it again, within a release."""
    trials: int
    """How many moves had to be tried and ruled out, where the deductions were stuck."""
    board: Board = field(repr=False)
    """Its board, with the clues."""
    solution: Walk = field(repr=False)
    """The one walk that solves it."""
    _text: str = field(repr=False)

    @property
    def clues(self) -> dict[Cell, int]:
        """Its numbers by their cells, rising."""
        puzzle = self.board._marks.puzzle
        return dict(puzzle[1] if puzzle else ())

    @property
    def query(self) -> Query:
        """The question whose one walk is the solution."""
        return Query(self.board, moves="king" if self.kind == "hidato" else "four")

    def grid(self) -> NDArray[np.int64]:
        """Each cell's place in the solution from 1, or 0 for a wall."""
        return self.query._question.grid(self.solution)

    def _scene(self) -> Scene:
        return Sheet([self])._scene()

    def __str__(self) -> str:
        return self._text


class Sheet(Drawable):
    """Puzzles to print, side by side in black and white.

    Args:
        puzzles: One `Puzzle`, or several.
        solved: Show all their numbers, or a Zip's path.
    """

    __slots__ = ("_held",)

    def __init__(self, puzzles: Puzzle | Iterable[Puzzle], *, solved: bool = False) -> None:
        stored: list[tuple[str, Ground, object, Walk]] = []
        for it in [puzzles] if isinstance(puzzles, Puzzle | Impossible) else puzzles:
            if not isinstance(it, Puzzle):
                raise TypeError(f"a sheet takes puzzles, not {it!r}")
            stored.append((it.kind, it.board._ground, tuple(it.clues.items()), it.solution))
        self._held = sheet(stored, solved)

    def _scene(self) -> Scene:
        return self._held


def puzzle(
    kind: str,
    board: Board,
    *,
    level: str = "medium",
    seed: int | None = None,
    time_limit: float | None = 60,
    memory_limit: int | str = "2GiB",
) -> Puzzle | Impossible:
    """A puzzle on the board's open cells, or the reason that no walk fills them.

    Args:
        kind: "numbrix", "hidato" or "zip".
        board: It has two rows and two columns or more, and from 2 to 510 open cells.
        level: "easy" needs only deductions, "medium" also trials of one move, and "hard" has no
            clue to spare.
        seed: The same seed gives the same puzzle. Without it, one is drawn from `random`.
        time_limit, memory_limit: As for a `Query`.
    """
    if not isinstance(board, Board):
        raise TypeError(f"board takes a Board, not {type(board).__name__}")
    seed = _or_new(seed)
    made = make_puzzle(kind, board._ground, level, seed, time_limit, memory_limit)
    if isinstance(made, tuple):
        return Impossible(*made)
    clues = ("order" if made["kind"] == "zip" else "steps", tuple(made["numbers"]))
    clued = _of(board._ground, Marks(puzzle=clues))
    return Puzzle(made["kind"], seed, made["trials"], clued, made["solution"], made["text"])
