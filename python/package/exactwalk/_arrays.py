"""Arrays, nested lists and DataFrames, as the bytes of a file that the library reads.

They are read just as that file would be, so rounding and its errors are defined once. Other
modules import this one late, since the program has no use for NumPy.
"""

from __future__ import annotations

import io
import json
import math
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._files import CHUNK_BYTES
from ._labelled import ensure_only_cells, is_a, raster_of

# A masked cell is written as this, which is no weight, and fits the narrowest signed type.
MASKED = -101
LAST_WHOLE_FLOAT = 2**53


class Grid(NamedTuple):
    """Rows and columns of anything, and which of them have no data."""

    cells: NDArray[Any]
    mask: NDArray[np.bool_] | None


def grid_of(source: Any, keyword: str) -> Grid:
    if is_a(source, "pandas", "DataFrame"):
        ensure_only_cells(source, keyword)
        array = _of_frame(source)
    elif is_a(source, "xarray", "DataArray"):
        array = raster_of(source, keyword)
    elif isinstance(source, list | tuple):
        array = _stacked([_of_row(row) for row in source], keyword)
    else:
        array = np.asanyarray(source)
    if array.ndim == 0:
        raise TypeError(f"{keyword} takes an array or nested lists, not {type(source).__name__}")
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{keyword} must hold real numbers or bools, not {array.dtype}")
    # A raster of one band often comes with that band as its first side.
    if array.ndim == 3 and len(array) == 1:
        array = array[0]
    if array.ndim != 2:
        raise ValueError(f"{keyword} must have rows and columns, not the shape {array.shape}")
    mask = np.ma.getmask(array)
    return Grid(np.asarray(array), mask if isinstance(mask, np.ndarray) else None)


def _of_row(row: Any) -> NDArray[Any]:
    array: NDArray[Any] = np.asanyarray(row)
    if array.dtype.kind != "f" or not isinstance(row, list | tuple):
        return array
    # NumPy makes floats of a list that mixes kinds of number, and may lose digits by it.
    is_exact = set(map(type, row)) <= {int, float, array.dtype.type} and not _has_huge(array)
    return array if is_exact else np.array(row, dtype=object)


def _of_frame(frame: Any) -> NDArray[Any]:
    dtypes = set(frame.dtypes)
    if frame.empty or len(dtypes) == 1 and isinstance(dtypes.pop(), np.dtype):
        return np.asarray(frame)
    return _stacked([_of_column(column) for _, column in frame.items()], "a DataFrame").T


def _of_column(column: Any) -> NDArray[Any]:
    dtype = getattr(column.dtype, "numpy_dtype", None)
    if dtype is None:
        return np.asarray(column)
    return np.ma.array(column.to_numpy(dtype, na_value=0), mask=column.isna().to_numpy())


def _stacked(lines: list[NDArray[Any]], keyword: str) -> NDArray[Any]:
    """The lines as one array, in a type that holds each value as it was."""
    if not lines:
        return np.empty((0, 0))
    for place, line in enumerate(lines):
        if line.shape != lines[0].shape:
            found = f"row {place} has {line.size} cells, but row 0 has {lines[0].size}"
            raise ValueError(f"{keyword}: {found}")
        if line.dtype.kind not in "biufO":
            raise TypeError(f"{keyword} must hold real numbers or bools, not {line.dtype}")
    common = np.result_type(*{line.dtype for line in lines})
    others = (line for line in lines if line.dtype != common)
    if common.kind in "fO" and any(line.dtype.kind == "f" or _has_huge(line) for line in others):
        lines = [_as_objects(line) for line in lines]
    return np.ma.stack(lines) if any(map(np.ma.isMaskedArray, lines)) else np.stack(lines)


def _has_huge(array: NDArray[Any]) -> bool:
    return bool((np.abs(array.astype(float)) >= LAST_WHOLE_FLOAT).any())


def _as_objects(line: NDArray[Any]) -> NDArray[Any]:
    """Unlike `astype`, this leaves a float32 one, with its own shortest decimal."""
    cells = np.fromiter(np.asarray(line).flat, object, line.size).reshape(line.shape)
    return np.ma.array(cells, mask=np.ma.getmask(line))


def weights_file(grid: Grid) -> tuple[Iterator[bytes], tuple[str, ...]]:
    """The file's bytes, and the values in it that stand for no data."""
    cells, mask = grid
    if cells.dtype.kind == "O" or cells.itemsize > 8:
        return _json(grid), ("null",)
    if mask is None:
        return _npy(cells.shape, cells.dtype, (run for run, _ in _runs(grid))), ()
    is_widest = cells.dtype.kind == "u" and cells.itemsize == 8
    dtype = np.dtype(np.uint64) if is_widest else np.promote_types(cells.dtype, np.int8)
    hole = np.array(MASKED).astype(dtype)

    def filled(run: NDArray[Any], masked: NDArray[np.bool_]) -> NDArray[Any]:
        if ((run == hole) & ~masked).any():
            raise ValueError(f"a cell that is not masked holds {hole}, which cannot be a weight")
        return np.where(masked, hole, run).astype(dtype, copy=False)

    return _npy(cells.shape, dtype, (filled(*run) for run in _runs(grid))), (str(hole),)


def walls_file(grid: Grid) -> Iterator[bytes]:
    """A table of 0 and 1, in which masked cells are walls."""

    def is_wall(run: NDArray[Any], masked: NDArray[np.bool_]) -> NDArray[np.bool_]:
        if run.dtype.kind == "O":
            masked = masked | np.fromiter(map(_is_missing, run), bool)
            run = np.where(masked, 1, run)
        walls: NDArray[np.bool_] = masked | (run == 1)
        if not (walls | (run == 0)).all():
            stray = run[~walls & (run != 0)][0]
            raise ValueError(f"walls holds {stray}; pass bools, such as walls=(tiles == {stray})")
        return walls

    return _npy(grid.cells.shape, np.dtype(bool), (is_wall(*run) for run in _runs(grid)))


def _runs(grid: Grid) -> Iterator[tuple[NDArray[Any], NDArray[np.bool_]]]:
    """The cells row by row, whatever their strides, some thousands at a time with their mask."""
    runs: Any = np.nditer(
        [grid.cells, np.False_ if grid.mask is None else grid.mask],
        ["external_loop", "buffered", "refs_ok", "zerosize_ok"],
        order="C",
        buffersize=CHUNK_BYTES // grid.cells.itemsize,
    )
    yield from runs


def _npy(
    shape: tuple[int, ...], dtype: np.dtype[Any], runs: Iterator[NDArray[Any]]
) -> Iterator[bytes]:
    header = io.BytesIO()
    fields = {"descr": dtype.str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(header, fields)
    yield header.getvalue()
    for run in runs:
        yield run.tobytes()


def _json(grid: Grid) -> Iterator[bytes]:
    """For values that no NumPy type holds exactly, such as `Decimal`. This goes cell by cell."""
    if grid.cells.size == 0:
        raise ValueError("a grid needs at least one row and one column")
    for place, row in enumerate(grid.cells):
        masked = np.zeros(len(row), bool) if grid.mask is None else grid.mask[place]
        cells = ("null" if hole else _spelt(cell) for cell, hole in zip(row, masked, strict=True))
        yield f"{',' if place else '['}[{','.join(cells)}]\n".encode()
    yield b"]"


def _spelt(cell: Any) -> str:
    if _is_missing(cell):
        return "null"
    if (
        isinstance(cell, bool | np.bool_)
        or isinstance(cell, float | np.floating)
        and cell.is_integer()
    ):
        return str(int(cell))
    return json.dumps(str(cell))


def _is_missing(cell: Any) -> bool:
    missing = getattr(sys.modules.get("pandas"), "NA", None)
    return cell is None or cell is missing or cell is np.ma.masked


def thin_walls_bytes(walls: Any) -> bytes:
    array = np.asarray(list(walls) if isinstance(walls, set | frozenset | Iterator) else walls)
    if array.size and (array.dtype.kind not in "iu" or array.shape[1:] != (2, 2)):
        raise TypeError("thin_walls takes pairs of cells, such as [((0, 0), (0, 1))]")
    return array.astype(np.int64).tobytes()


def puzzle_of(source: Any) -> Grid:
    """A puzzle's numbers, with 0 in each empty cell. Only NumPy's own mask makes walls."""
    cells, mask = grid_of(source, "numbers")
    if mask is not None:
        cells = np.where(mask, 0, cells)
    if cells.dtype.kind not in "iu":
        cells = np.array([_clue(cell) for cell in cells.flat], object).reshape(cells.shape)
    return Grid(cells, None if is_a(source, "pandas", "DataFrame") else mask)


def _clue(cell: Any) -> int:
    if _is_missing(cell) or isinstance(cell, float | np.floating) and np.isnan(cell):
        return 0
    if isinstance(cell, bool | np.bool_ | str) or not hasattr(cell, "__int__"):
        raise TypeError(f"numbers must hold ints, not {cell!r}; Board.read takes text")
    if not math.isfinite(cell) or cell % 1:
        raise ValueError(f"numbers must be whole, not {cell}")
    return int(cell)


def numbers_of(puzzle: Grid) -> dict[tuple[int, int], int]:
    places = np.argwhere(puzzle.cells).tolist()
    return {(row, col): int(puzzle.cells[row, col]) for row, col in places}


def walls_beside(numbers: Grid, walls: Grid | None) -> Grid:
    """The walls of a puzzle, which are also where its numbers are masked."""
    cells, mask = walls or Grid(np.zeros(numbers.cells.shape, bool), None)
    if cells.shape != numbers.cells.shape:
        raise ValueError(f"walls has the shape {cells.shape}, but numbers {numbers.cells.shape}")
    if numbers.mask is not None:
        mask = numbers.mask if mask is None else mask | numbers.mask
    return Grid(cells, mask)
