"""Grids whose labels say how to read them: pandas' frames, xarray's arrays and Pillow's images.

None of those packages is imported here. Whoever holds such a grid has imported its package.
"""

from __future__ import annotations

import io
import re
import sys
from typing import TYPE_CHECKING, Any

from ._native import ambiguity

if TYPE_CHECKING:
    from numpy.typing import NDArray

# What pandas calls an index that has become a column.
FORMER_INDEX = re.compile(r"Unnamed: \d+(\.\d+|_level_\d+)?|index|level_\d+")
# The library tells labels from cells by the top left of a table.
TELLING_ROWS, TELLING_COLS = 100, 8
PNG_MODES = {"1", "L", "LA", "P", "RGB", "RGBA", "I;16", "I;16B"}
NORTHINGS = {"y", "lat", "latitude", "northing"}
EASTINGS = {"x", "lon", "longitude", "easting"}


def is_a(source: object, module: str, name: str) -> bool:
    return isinstance(source, getattr(sys.modules.get(module), name, ()))


def png_of(source: Any) -> io.BytesIO | None:
    """A Pillow image as its file, in which dark is wall and a palette gives grey levels."""
    if not is_a(source, "PIL.Image", "Image") or source.mode not in PNG_MODES:
        return None
    file = io.BytesIO()
    source.save(file, "PNG", compress_level=1)
    file.seek(0)
    return file


def ensure_only_cells(frame: Any, keyword: str) -> None:
    """Refuses a frame that would be refused as a file, for holding labels, sums or points."""
    names = [_word(name) for name in frame.columns]
    doubt: str | None = None
    if former := next(filter(FORMER_INDEX.fullmatch, names), None):
        doubt = f"the column {former!r} could hold row labels, as when index_col=0 is left out"
    if any(names) and not doubt:
        cols = sorted({*range(min(len(names), TELLING_COLS)), len(names) - 1})
        header = [names[col] or f"c{col}" for col in cols]
        top = frame.iloc[:TELLING_ROWS, cols].to_csv(index=False, header=header, na_rep="0")
        doubt = ambiguity(top.encode(errors="replace"))
    if frame.index.dtype.kind == "O" and not doubt:
        labels = filter(None, map(_word, frame.index))
        rows = "".join(f"{label},0,0\n" for label in labels if label.replace(" ", "").isalpha())
        doubt = ambiguity(f",a,b\n{rows}".encode())
    if doubt:
        cause = re.sub(r"^line \d+, column \d+: |\s*\(use\s*\)", "", doubt)
        remedy = "Drop all but the cells; or if they are all cells, pass frame.to_numpy()"
        raise ValueError(f"{keyword}: in this DataFrame, {cause}. {remedy}")


def _word(label: object) -> str:
    """The last part of a label that is a word, or else nothing."""
    parts = label if isinstance(label, tuple) else (label,)
    words = [part for part in parts if isinstance(part, str) and part[:1].isalpha()]
    return words[-1] if words else ""


def raster_of(array: Any, keyword: str) -> NDArray[Any]:
    """The values of a `DataArray`, masked where it has no data."""
    import numpy as np

    # To turn it here would leave `labels()` and every cell's number at odds with the caller's array.
    if mend := _turn_north_up(array):
        raise ValueError(f"{keyword}: north must be up, so pass array{mend}; or array.values as is")
    if array.attrs.get("scale_factor", 1) != 1 or array.attrs.get("add_offset", 0) != 0:
        raise ValueError(f"{keyword}: its values are packed; open it with mask_and_scale=True")
    values: NDArray[Any] = array.values
    keys = ("_FillValue", "missing_value", "nodata")
    fills = [
        fill for key in keys for fill in np.ravel(array.attrs.get(key, [])) if fill is not None
    ]
    # Where xarray has applied the fill value itself, it has left NaN.
    fills += [np.nan for key in keys if array.encoding.get(key) is not None]
    if not fills or values.dtype.kind not in "iuf":
        return values
    if values.dtype.kind == "f":
        fills = [values.dtype.type(fill) for fill in fills]
    holes = [np.isnan(values) if np.isnan(fill) else values == fill for fill in fills]
    return np.ma.array(values, mask=np.logical_or.reduce(holes))


def _turn_north_up(array: Any) -> str | None:
    """The call that would, if one is needed."""
    if array.ndim < 2:
        return None
    down, across = array.dims[-2:]
    if str(down).lower() in EASTINGS and str(across).lower() in NORTHINGS:
        return f".transpose(..., {across!r}, {down!r})"
    for side, names, rises in (down, NORTHINGS, False), (across, EASTINGS, True):
        if str(side).lower() in names and side in array.coords and array.sizes[side] > 1:
            first, second = array[side].values[:2]
            if (first < second) != rises:
                return f".sortby({side!r}, ascending={rises})"
    return None
