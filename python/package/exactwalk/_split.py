"""Staircase borders with exact sums."""

from __future__ import annotations

import operator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypedDict, overload

from . import _native
from ._answers import Impossible, Undecided, Verdict, claims_impossible
from ._files import (
    File,
    NoData,
    Path,
    chunks_of,
    exact_text,
    given,
    is_file,
    nodata_words,
    warn_of,
    write_whole,
)
from ._labelled import png_of
from ._native import Scene, Weights
from ._pictures import Drawable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

Sums: TypeAlias = tuple[str, int, int, int]


class Grid(NamedTuple):
    """What a border cuts. Its weights are whole numbers of the last of its decimal places."""

    weights: Weights
    places: int
    target: str | None
    is_as_read: bool = True
    """Whether it still has its place on earth and its cells of no data."""

    def amount(self, units: int) -> int | Decimal:
        return Decimal(f"{units}e-{self.places}") if self.places else units

    def split(self, sums: Sums) -> Split:
        border, north_east, south_west, gap = sums
        return Split(
            border, self.amount(north_east), self.amount(south_west), self.amount(gap), self
        )

    def __deepcopy__(self, _: object) -> Grid:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        import numpy as np

        cells = self.weights.cells()
        return _restore, (cells.astype(np.min_scalar_type(cells.max())), self.places, self.target)


def _restore(cells: NDArray[Any], places: int, target: str | None) -> Grid:
    return Grid(weights_of(cells, {}), places, target, is_as_read=False)


@dataclass(frozen=True)
class Split(Drawable):
    """A border with its sums, which are ints, or with `decimals` exact `Decimal`s. It is true."""

    border: str
    """An S for each row and an E for each column, from the north-west corner."""
    north_east: int | Decimal
    """The sum on the north-east side."""
    south_west: int | Decimal
    """The sum on the south-west side."""
    gap: int | Decimal
    """How far the north-east side is from the target, or without one from the other side."""
    _grid: Grid = field(repr=False, compare=False)

    def labels(self) -> NDArray[np.bool_]:
        """A bool array of the grid's shape, true on the north-east side."""
        return _native.labels(self.border)

    def export(self, path: Path) -> None:
        """Writes labels as .asc or .tif, or shapes as .geojson, in the input's coordinates."""
        if not self._grid.is_as_read:
            raise ValueError("a pickle keeps no coordinates, so export a split before pickling it")
        write_whole(path, self._grid.weights.export(self.border, self._grid.target, path))

    def _scene(self) -> Scene:
        return self._grid.weights.scene(self.border, self._grid.places)

    def __str__(self) -> str:
        return self.border

    def __repr__(self) -> str:
        border = self.border if len(self.border) <= 60 else f"{self.border[:40]}..."
        sums = f"north_east={self.north_east!r}, south_west={self.south_west!r}, gap={self.gap!r}"
        return f"Split(border={border!r}, {sums})"


class Options(TypedDict, total=False):
    """The keywords of `split` that go with and without `check`."""

    target: float | Decimal | str | None
    decimals: int | None
    nodata: NoData | None
    layer: str | None
    skip_rows: int | None
    skip_cols: int | None
    separator: str | None
    time_limit: float | None
    memory_limit: int | str


@overload
def split(
    weights: ArrayLike | File,
    *,
    closest: bool = False,
    check: None = None,
    **options: Unpack[Options],
) -> Split | Impossible: ...
@overload
def split(
    weights: ArrayLike | File, *, check: Split | str | Impossible, **options: Unpack[Options]
) -> Verdict: ...
def split(
    weights: ArrayLike | File,
    *,
    target: float | Decimal | str | None = None,
    closest: bool = False,
    check: Split | str | Impossible | None = None,
    decimals: int | None = None,
    nodata: NoData | None = None,
    layer: str | None = None,
    skip_rows: int | None = None,
    skip_cols: int | None = None,
    separator: str | None = None,
    time_limit: float | None = 60,
    memory_limit: int | str = "2GiB",
) -> Split | Impossible | Verdict:
    """A staircase with equal sums on both sides, or the reason that there is none.

    Args:
        weights: An array, nested lists or a DataFrame; or a path or an open file, of any form that
            the program reads. Masked cells, `None` and `pandas.NA` have no data, and weigh 0.
        target: Leave this sum on the north-east side, instead of half.
        closest: Give a border with the least gap, even if none is exact. If a limit stops the
            proof, `Undecided` has the `best` one found.
        check: Judge this border, or the claim that there is none, and give a `Verdict`.
        decimals: Round the weights to so many places, halves to even. Else they must be whole.
        nodata: A value or a word that stands for no data, such as -9999 or `math.nan`; or several.
        layer, skip_rows, skip_cols, separator: How to read a file, as for `Board.read`.
        time_limit, memory_limit: As for `Query`.
    """
    if closest and check is not None:
        raise ValueError("closest=True finds a border and `check` judges one; give one of them")
    layout = given(layer=layer, skip_rows=skip_rows, skip_cols=skip_cols, separator=separator)
    if layout and not is_file(weights):
        raise ValueError(f"`{min(layout)}` is for files; slice an array instead")
    read = weights_of(weights, given(decimals=decimals, **layout), nodata_words(nodata))
    grid = Grid(read, operator.index(decimals or 0), None if target is None else _spelt(target))
    warn_of(read.notes() if is_file(weights) else (), calls_down=1)
    if rounding := read.rounding_note():
        warn_of([rounding], calls_down=1)

    if closest:
        return _closest(grid, time_limit, memory_limit)
    if check is None:
        return _exact(grid, time_limit, memory_limit)
    if not claims_impossible(check):
        return _measured(grid, check.border if isinstance(check, Split) else check)
    if found := _exact(grid, time_limit, memory_limit):
        return Verdict("possible", f"a border exists, such as {found}", split=found)
    return Verdict()


def weights_of(source: Any, options: dict[str, object], nodata: tuple[str, ...] = ()) -> Weights:
    source = png_of(source) or source
    if is_file(source):
        with chunks_of(source) as chunks:
            return Weights(chunks, {**options, "nodata": nodata})
    from . import _arrays

    chunks, holes = _arrays.weights_file(_arrays.grid_of(source, "weights"))
    return Weights(chunks, {**options, "nodata": nodata + holes})


def _spelt(target: object) -> str:
    if not isinstance(target, str) and not hasattr(target, "__float__"):
        raise TypeError(f"target takes a number, not {type(target).__name__}")
    return exact_text(target)


def _exact(grid: Grid, time_limit: float | None, memory_limit: int | str) -> Split | Impossible:
    found = grid.weights.exact(grid.target, grid.places, time_limit, memory_limit)
    if len(found) == 2:
        return Impossible(found[0], f"{found[1]}; closest=True gives the border with the least gap")
    return grid.split(found)


def _closest(grid: Grid, time_limit: float | None, memory_limit: int | str) -> Split:
    sums, stop = grid.weights.closest(grid.target, time_limit, memory_limit)
    if stop is None:
        return grid.split(sums)
    undecided = Undecided(stop[0], f"a border with a smaller gap may exist: {stop[1]}")
    undecided.best = grid.split(sums)
    raise undecided


def _measured(grid: Grid, border: object) -> Verdict:
    found = grid.weights.measure(grid.target, border)
    if len(found) == 2:
        return Verdict(*found)
    cut = grid.split(found)
    if cut.gap == 0:
        return Verdict(split=cut)
    sums = f"north-east {cut.north_east}, south-west {cut.south_west}, gap {cut.gap}"
    return Verdict("wrong-sum", sums, split=cut)
