"""The contest problems that take a grid or a file. The other two are compiled as they are."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._files import File, chunks_of_text, warn_of
from ._weights import read_weights

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def division(grid: ArrayLike) -> str:
    """A border of "S" and "E" that halves a grid of 0s, 1s and 2s, or "IMPOSSIBLE"."""
    return _native.division(read_weights(_native.Weights, grid, {}))


def solve(problem: str, input: File | bytes) -> list[str]:
    """The answer to each case of a contest's input: the text itself, a `Path` or an open file."""
    output, notes = _native.solve(problem, chunks_of_text(input))
    warn_of(notes, calls_down=1)
    return output.decode().splitlines()
