"""Asking for a border with exact sums, or for equal parts."""

from __future__ import annotations

import operator
from decimal import Decimal
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict, overload

from ._answers import Impossible, Undecided, Verdict, claims_impossible
from ._files import (
    File,
    NoData,
    exact_text,
    given,
    is_file,
    nodata_words,
    warn_of,
)
from ._native import Weights
from ._split import Grid, Parts, Split
from ._weights import read_weights

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

    _Direction: TypeAlias = Literal["nw-se", "sw-ne", "north-south", "west-east"]

_SIDES = {
    "nw-se": ("north-east", "south-west"),
    "sw-ne": ("north-west", "south-east"),
    "north-south": ("west", "east"),
    "west-east": ("north", "south"),
}


class Options(TypedDict, total=False):
    """The keywords of `split` that go with and without `check` and `parts`."""

    direction: _Direction | None
    band: int | None
    target: float | Decimal | str | None
    tolerance: float | Decimal | str | None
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
    parts: None = None,
    **options: Unpack[Options],
) -> Split | Impossible: ...
@overload
def split(
    weights: ArrayLike | File, *, parts: int, closest: bool = False, **options: Unpack[Options]
) -> Parts | Impossible: ...
@overload
def split(
    weights: ArrayLike | File, *, check: Split | str | Impossible, **options: Unpack[Options]
) -> Verdict: ...
def split(
    weights: ArrayLike | File,
    *,
    direction: _Direction | None = None,
    band: int | None = None,
    target: float | Decimal | str | None = None,
    tolerance: float | Decimal | str | None = None,
    parts: int | None = None,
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
) -> Split | Parts | Impossible | Verdict:
    """A border with equal sums on both sides, or equal parts, or the reason that there are none.

    Args:
        weights: An array, nested lists or a DataFrame; or a path or an open file, of any form that
            the program reads. Masked cells, `None` and `pandas.NA` have no data, and weigh 0.
        direction: A staircase "nw-se" (the default) or "sw-ne"; or "north-south" or "west-east",
            across each row or column once. The first side is north-east, north-west, west or north.
        band: Keep the crossings at most so many cells apart. 0 is a straight cut.
        target: Leave this sum on the first side, instead of half; or a share: "25%" or "1/4".
        tolerance: Accept a gap up to this sum, or this percentage of the target or of a fair share.
        parts: Give so many joined zones, or with a direction bands, whose gap is at most one unit.
        closest: Give the border or parts with the least gap, even if that is too great. If the
            search stops short of a proof, `Undecided` has the `best` found.
        check: Judge this border, or the claim that there is none, and give a `Verdict`.
        decimals: Round the weights to so many places, halves to even. Else they must be whole.
        nodata: A value or a word that stands for no data, such as -9999 or `math.nan`; or several.
        layer, skip_rows, skip_cols, separator: How to read a file, as for `Board.read`.
        time_limit, memory_limit: As for `Query`.
    """
    if closest and check is not None:
        raise ValueError("closest=True finds a border and `check` judges one; give one of them")
    if parts is not None and check is not None:
        raise ValueError("`check` judges a border, so it takes no `parts`")
    question = given(direction=direction, band=band, parts=parts)
    question |= {
        name: _spelt(name, it) for name, it in given(target=target, tolerance=tolerance).items()
    }
    layout = given(layer=layer, skip_rows=skip_rows, skip_cols=skip_cols, separator=separator)
    if layout and not is_file(weights):
        raise ValueError(f"`{min(layout)}` is for files; slice an array instead")
    read = read_weights(Weights, weights, given(decimals=decimals, **layout), nodata_words(nodata))
    grid = Grid(read, operator.index(decimals or 0), question)
    warn_of(read.notes() if is_file(weights) else (), calls_down=1)
    if rounding := read.rounding_note():
        warn_of([rounding], calls_down=1)

    if check is None:
        return _solved(grid, closest, time_limit, memory_limit)
    if not claims_impossible(check):
        return _measured(grid, check.border if isinstance(check, Split) else check)
    if isinstance(found := _solved(grid, False, time_limit, memory_limit), Split):
        return Verdict("possible", f"a border exists, such as {found}", split=found)
    return Verdict()


def _spelt(keyword: str, amount: object) -> str:
    if not isinstance(amount, str) and not hasattr(amount, "__float__"):
        raise TypeError(f"{keyword} takes a number, not {type(amount).__name__}")
    return exact_text(amount)


def _solved(
    grid: Grid, closest: bool, time_limit: float | None, memory_limit: int | str
) -> Split | Parts | Impossible:
    found = grid.weights.solve(grid.question, closest, time_limit, memory_limit)
    are_parts = "parts" in grid.question
    if len(found) == 2:
        noun = "parts" if are_parts else "border"
        return Impossible(found[0], f"{found[1]}; closest=True gives the {noun} with the least gap")
    best = grid.parts(found) if are_parts else grid.split(found)
    if (stop := found[3]) is None:
        return best
    doubt = "" if are_parts else "a border with a smaller gap may exist: "
    undecided = Undecided(stop[0], doubt + stop[1])
    undecided.best = best
    raise undecided


def _measured(grid: Grid, border: object) -> Verdict:
    found = grid.weights.measure(grid.question, border)
    if isinstance(found[0], str):
        return Verdict(found[0], str(found[1]))
    cut = grid.split(found[0])
    if found[1]:
        return Verdict(split=cut)
    first, second = _SIDES[str(grid.question.get("direction", "nw-se")).strip().lower()]
    sums = f"{first} {cut.sums[0]}, {second} {cut.sums[1]}, gap {cut.gap}"
    return Verdict("wrong-sum", sums, split=cut)
