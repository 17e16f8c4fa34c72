"""Borders with exact sums, and equal parts."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ._files import (
    Path,
    given,
    write_whole,
)
from ._native import Scene, Weights
from ._pictures import Drawable
from ._weights import read_weights

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Sums: TypeAlias = tuple[str, list[int], int, tuple[str, str] | None]


class Grid(NamedTuple):
    """What is cut, and how. Its weights are whole numbers of the last of its decimal places."""

    weights: Weights
    places: int
    question: dict[str, object]
    is_as_read: bool = True
    """Whether it still has its place on earth and its cells of no data."""

    def amount(self, units: int) -> int | Decimal:
        return Decimal(f"{units}e-{self.places}") if self.places else units

    def split(self, found: Sums) -> Split:
        border, (first, second), gap, _ = found
        return Split(border, self.amount(first), self.amount(second), self.amount(gap), self)

    def parts(self, found: Sums) -> Parts:
        grid, sums, gap, _ = found
        return Parts(grid, tuple(map(self.amount, sums)), self.amount(gap), self)

    def export(self, text: str, path: Path) -> None:
        if not self.is_as_read:
            raise ValueError("a pickle keeps no coordinates, so export a split before pickling it")
        write_whole(path, self.weights.export(self.question, text, path))

    def __deepcopy__(self, _: object) -> Grid:
        """It never changes, and a copy by way of `__reduce__` would lose its coordinates."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        import numpy as np

        cells = self.weights.cells()
        shape = {name: self.question.get(name) for name in ("direction", "parts")}
        return _restore, (cells.astype(np.min_scalar_type(cells.max())), self.places, None, shape)


def _restore(
    cells: NDArray[Any], places: int, _target: str | None, shape: dict[str, object] | None = None
) -> Grid:
    """Pickles call this, and the oldest give no `shape`."""
    return Grid(read_weights(Weights, cells, {}), places, given(**shape or {}), is_as_read=False)


@dataclass(frozen=True)
class Split(Drawable):
    """A border with its sums, which are ints, or with `decimals` exact `Decimal`s. It is true."""

    border: str
    """Its moves, such as "SEES". Unless it is a staircase its start comes first: "0,3 SSESWS"."""
    north_east: int | Decimal
    """The first of `sums`, by its name in the default direction."""
    south_west: int | Decimal
    """The second of `sums`, likewise."""
    gap: int | Decimal
    """How far the first side is from the target, or without one from the other side."""
    _grid: Grid = field(repr=False, compare=False)

    @property
    def sums(self) -> tuple[int | Decimal, int | Decimal]:
        """The sum on the direction's first side, and that on the other."""
        return self.north_east, self.south_west

    def labels(self) -> NDArray[np.bool_]:
        """A bool array of the grid's shape, true on the first side."""
        return self._grid.weights.labels(self._grid.question, self.border).astype(bool)

    def export(self, path: Path) -> None:
        """Writes labels as .asc or .tif, or shapes as .geojson, in the input's coordinates."""
        self._grid.export(self.border, path)

    def _scene(self) -> Scene:
        return self._grid.weights.scene(self._grid.question, self.border, self._grid.places)

    def __str__(self) -> str:
        return self.border

    def __repr__(self) -> str:
        border = self.border if len(self.border) <= 60 else f"{self.border[:40]}..."
        sums = f"north_east={self.north_east!r}, south_west={self.south_west!r}"
        sums = f"sums={self.sums!r}" if "direction" in self._grid.question else sums
        return f"Split(border={border!r}, {sums}, gap={self.gap!r})"


@dataclass(frozen=True)
class Parts(Drawable):
    """A grid in parts, with sums like those of a `Split`. It is true."""

    grid: str = field(repr=False)
    """Each cell's part, from 1, as CSV."""
    sums: tuple[int | Decimal, ...]
    """The sum of each part, in order."""
    gap: int | Decimal
    """The greatest sum less the least."""
    _grid: Grid = field(repr=False, compare=False)

    def labels(self) -> NDArray[np.uint16]:
        """An array of the grid's shape, with each cell's part."""
        return self._grid.weights.labels(self._grid.question, self.grid)

    def export(self, path: Path) -> None:
        """Writes labels as .asc or .tif, or shapes as .geojson, in the input's coordinates."""
        self._grid.export(self.grid, path)

    def _scene(self) -> Scene:
        return self._grid.weights.scene(self._grid.question, self.grid, self._grid.places)

    def __str__(self) -> str:
        return self.grid
