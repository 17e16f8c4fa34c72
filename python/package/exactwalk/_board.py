"""The ground that walks run on."""

from __future__ import annotations

import io
import operator
import reprlib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypedDict

from ._files import File, NoData, chunks_of, given, is_file, nodata_words, path_of, warn_of
from ._labelled import png_of
from ._native import Ground, Question, Scene
from ._pictures import Drawable
from ._weights import read_weights

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

Cell: TypeAlias = tuple[int, int]
Tiles: TypeAlias = str | int | Iterable[int]


class Reading(TypedDict, total=False):
    """The keywords of `Board.read`."""

    walls: Tiles | None
    floor: Tiles | None
    tile_costs: str | Mapping[str, float | Decimal] | Mapping[int, float | Decimal] | None
    arrows: str | Iterable[int] | None
    start_mark: Tiles | None
    goal_mark: Tiles | None
    no_marks: bool
    clues: str | None
    moves: str | None
    nodata: NoData | None
    layer: str | None
    skip_rows: int | None
    skip_cols: int | None
    separator: str | None


class Marks(NamedTuple):
    """What a board says about its walks."""

    start: Cell | None = None
    conflict: str | None = None
    """Why there is no telling the start."""
    goals: tuple[Cell, ...] = ()
    puzzle: tuple[str, tuple[tuple[Cell, int], ...]] | None = None
    moves: str | None = None


class Board(Drawable):
    """The endless plane, an open box, or a map with walls, weights or arrows. It never changes.

    Args:
        walls: An array, nested lists or a DataFrame, true where there is a wall. Masked cells are
            walls too. Or a Pillow image, whose dark pixels are the walls.
        weights: What it costs to enter each cell, in any form that `split` takes, a file too. A
            cell with no data is a wall. It needs no `walls`.
        decimals, nodata: How to read the weights, as for `split`.
        arrows: One-way cells, as a dict from cells to "U", "D", "L" or "R": the only way out.
        thin_walls: Pairs of cells that share a side, and have a wall between them.
        numbers: A puzzle's numbers, as a dict from cells, or as a grid with 0, NaN, `None` or
            `pandas.NA` for none. A grid needs no `walls`.
        clues: What those mean: "order" as in Zip, or "steps" as in Numbrix.
    """

    __slots__ = ("_ground", "_marks")
    _ground: Ground
    _marks: Marks

    def __init__(
        self,
        walls: ArrayLike | None = None,
        *,
        weights: ArrayLike | File | None = None,
        decimals: int | None = None,
        nodata: NoData | None = None,
        arrows: Mapping[Cell, str] | None = None,
        thin_walls: Iterable[tuple[Cell, Cell]] | NDArray[Any] = (),
        numbers: Mapping[Cell, int] | ArrayLike | None = None,
        clues: str | None = None,
    ) -> None:
        from . import _arrays

        if image := png_of(walls):
            walls = _read(image, {}).walls
        grid = None if walls is None else _arrays.grid_of(walls, "walls")
        if numbers is not None and not isinstance(numbers, Mapping):
            numbered = _arrays.puzzle_of(numbers)
            grid = _arrays.walls_beside(numbered, grid)
            numbers = _arrays.numbers_of(numbered)
        if (numbers is None) != (clues is None):
            raise TypeError("a puzzle needs both `numbers` and `clues`")
        ground = None if grid is None else Ground.read(_arrays.walls_file(grid), {})["ground"]
        if weights is not None:
            options = given(decimals=decimals)
            found = read_weights(Ground.read_weights, weights, options, nodata_words(nodata))
            # An array's holes are no news to the one who made them.
            notes = [it for it in found["notes"] if is_file(weights) or "NODATA" not in it]
            warn_of(notes, calls_down=1)
            ground = found["ground"].among(ground or found["ground"], decimals or 0)
        elif decimals is not None or nodata is not None:
            raise TypeError("`decimals` and `nodata` say how to read `weights`, which is missing")
        if ground is None:
            raise TypeError("Board() needs `walls` or `weights`; see Board.open, .plane and .read")
        if arrows is not None:
            if not isinstance(arrows, Mapping):
                raise TypeError('arrows takes a dict from cells to "U", "D", "L" or "R"')
            ground = ground.with_arrows(tuple(arrows.items()))
        if thin := _arrays.thin_walls_bytes(thin_walls):
            ground = ground.with_thin_walls(thin)
        self._ground = ground
        self._marks = Marks(puzzle=_puzzle(clues, (numbers or {}).items()))

    @staticmethod
    def plane() -> Board:
        """The endless plane, where rows and columns may be negative."""
        return _of(Ground.plane(), Marks())

    @staticmethod
    def open(rows: int, cols: int) -> Board:
        """A box with no walls. Each side is from 1 to 10**18."""
        return _of(Ground.open(rows, cols), Marks())

    @staticmethod
    def read(file: File, **options: Unpack[Reading]) -> Board:
        """The map in a file of any form that the program reads, given as a path or open.

        Whatever is skipped or assumed is a `FileWarning`.

        Args:
            walls: The tiles that are walls, as "#~", "7,10-20", 7, [7, 10] or range(10, 21).
            floor: The open tiles instead. All else but the marks is then wall.
            tile_costs: Open tiles with their weights, as "~=3,T=2" or {"~": 3}. Others weigh 1.
            arrows: The four tiles that lead only up, down, left and right: "^v<>" or [5, 6, 7, 8].
            start_mark, goal_mark: The tiles that mark the start, or goals.
            no_marks: Read the mark letters as plain ground.
            clues: Read numbers as a puzzle: "order" as in Zip, or "steps" as in Numbrix.
            moves: The board's own moves, as for `Query`. A staggered Tiled map needs them.
            nodata: A value or a word that stands for no data, or several. Such a cell is a wall.
            layer: The tile layer of a Tiled map.
            skip_rows, skip_cols: So many lines or columns come before the map.
            separator: What stands between cells: a character, "space", "tab" or "none".
        """
        return _read(file, options)

    @staticmethod
    def parse(text: str, **options: Unpack[Reading]) -> Board:
        """The map that `text` shows. It takes the keywords of `Board.read`."""
        return _read(io.StringIO(text), options)

    @property
    def shape(self) -> tuple[int, int] | None:
        """Its rows and columns, or `None` for the plane."""
        return self._ground.shape()

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A new bool array that is true where there is a wall."""
        return self._ground.walls()

    @property
    def thin_walls(self) -> NDArray[np.int64]:
        """A new array of shape (n, 2, 2): the two cells beside each thin wall."""
        return self._ground.thin_walls().reshape(-1, 2, 2)

    @property
    def weights(self) -> NDArray[np.uint64] | None:
        """A new array of its weights, if it has any, in units of the last of its `decimals`."""
        return None if self._ground.decimals() is None else self._ground.weights()

    @property
    def decimals(self) -> int:
        """The decimal places that its weights are scaled by."""
        return self._ground.decimals() or 0

    @property
    def arrows(self) -> dict[Cell, str]:
        """Its one-way cells, each with the letter of its only way out."""
        return dict(self._ground.arrows())

    @property
    def start(self) -> Cell | None:
        """The cell with the start mark, if there is one. Two are a `ValueError`."""
        if self._marks.conflict:
            raise ValueError(self._marks.conflict)
        return self._marks.start

    @property
    def goals(self) -> tuple[Cell, ...]:
        """The cells with goal marks, row by row."""
        return self._marks.goals

    @property
    def moves(self) -> str | None:
        """Its own moves, if it has any, as a hexagonal Tiled map does."""
        return self._marks.moves

    @property
    def clues(self) -> str | None:
        """What its numbers mean, if it is a puzzle."""
        return self._marks.puzzle[0] if self._marks.puzzle else None

    @property
    def numbers(self) -> dict[Cell, int]:
        """A puzzle's numbers, rising."""
        return dict(self._marks.puzzle[1] if self._marks.puzzle else ())

    def is_open(self, cell: Cell) -> bool:
        """Whether a walk may stand on `cell`."""
        return self._ground.is_open(tuple(cell))

    def _scene(self) -> Scene:
        if self._marks.start or self._marks.puzzle:
            return Question(self._ground, self._marks, {}, 60, "2GiB").scene(None)
        return self._ground.scene()

    def __repr__(self) -> str:
        if self.shape is None:
            return "Board.plane()"
        if self._marks == Marks() and not self._ground.has_walls():
            return f"Board.open{self.shape}"
        facts = ["{}x{}".format(*self.shape)]
        if self._ground.has_walls():
            kind = "arrows" if self.arrows else "walls"
            facts += [f"with {kind if self._ground.decimals() is None else 'weights'}"]
        facts += [f"start={self._marks.start}"] * bool(self._marks.start)
        facts += [f"goals={reprlib.repr(list(self.goals))}"] * bool(self.goals)
        facts += [f"clues={self.clues!r}"] * bool(self.clues)
        return f"<Board {' '.join(facts)}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._marks == other._marks and self._ground == other._ground

    def __hash__(self) -> int:
        return hash((self._marks, self._ground.fingerprint()))

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._ground.has_walls():
            return _restore, (self.shape, None, None, tuple(self._marks))
        import numpy as np

        bits, thin = np.packbits(self.walls).tobytes(), self.thin_walls.astype(np.int32)
        if (weights := self.weights) is not None:
            weights = weights.astype(np.min_scalar_type(weights.max()))
        terrain = weights, self.decimals, self.arrows
        corner = self._ground.north_west()
        return _restore, (self.shape, bits, thin, tuple(self._marks), corner, terrain)


def _of(ground: Ground, marks: Marks) -> Board:
    board = Board.__new__(Board)
    board._ground, board._marks = ground, marks
    return board


def _restore(
    shape: Cell | None,
    bits: bytes | None,
    thin: Any,
    marks: tuple[Any, ...],
    north_west: Cell = (0, 0),
    terrain: tuple[Any, int, dict[Cell, str]] = (None, 0, {}),
) -> Board:
    if shape is None or bits is None:
        return _of(Ground.open(*shape) if shape else Ground.plane(), Marks(*marks))
    import numpy as np

    walls = np.unpackbits(np.frombuffer(bits, np.uint8), count=shape[0] * shape[1]).view(bool)
    weights, decimals, arrows = terrain
    ground = Board(walls.reshape(shape), weights=weights)._ground
    ground = ground.among(ground, decimals).with_arrows(tuple(arrows.items()))
    ground = ground.with_thin_walls(thin.astype(np.int64).tobytes())
    return _of(ground.with_north_west(north_west), Marks(*marks))


def _read(file: File, reading: Reading) -> Board:
    if unknown := reading.keys() - Reading.__annotations__.keys():
        known = ", ".join(Reading.__annotations__)
        raise TypeError(f"`{min(unknown)}` is not a keyword for a map; those are {known}")
    options = given(**reading)
    for keyword in options.keys() & {"walls", "floor", "start_mark", "goal_mark", "arrows"}:
        options[keyword] = _tiles(keyword, options[keyword])
    if isinstance(costs := options.get("tile_costs"), Mapping):
        options["tile_costs"] = ",".join(f"{tile}={cost}" for tile, cost in costs.items()) or None
    if options.pop("no_marks", False):
        if options.keys() & {"start_mark", "goal_mark"}:
            raise ValueError("no_marks=True rules out `start_mark` and `goal_mark`")
        options["no_marks"] = True
    options["nodata"] = nodata_words(reading.get("nodata"))
    with chunks_of(file) as chunks:
        found = Ground.read(chunks, options, path_of(file))
    warn_of(found["notes"], calls_down=2)
    if puzzle := _puzzle(reading.get("clues"), found["numbers"]):
        return _of(found["ground"], Marks(puzzle=puzzle, moves=found["moves"]))
    marks = Marks(found["start"], found["conflict"], tuple(found["goals"]), moves=found["moves"])
    return _of(found["ground"], marks)


def _tiles(keyword: str, tiles: Any) -> str:
    if isinstance(tiles, str):
        return tiles
    # In art each character stands for itself, so a range of digits is spelt out.
    if isinstance(tiles, range) and tiles and tiles.step == 1 and tiles[-1] > 9:
        return f"{tiles[0]}-{tiles[-1]}"
    try:
        values = tiles if isinstance(tiles, Iterable) else [tiles]
        return ",".join(str(operator.index(tile)) for tile in values)
    except TypeError:
        raise TypeError(f'{keyword} takes ints, or one str such as "#~" or "7,10-20"') from None


def _puzzle(
    clues: str | None, numbers: Iterable[tuple[Cell, int]]
) -> tuple[str, tuple[tuple[Cell, int], ...]] | None:
    if clues is None:
        return None
    if clues not in ("order", "steps"):
        raise ValueError('clues must be "order", as in Zip, or "steps", as in Numbrix')
    return clues, tuple(sorted(numbers, key=operator.itemgetter(1)))
