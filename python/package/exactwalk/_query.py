"""Questions about walks."""

from __future__ import annotations

import os
import re
import reprlib
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, Literal, TypeAlias, overload

from ._answers import Impossible, Verdict, claims_impossible
from ._board import Board, Cell
from ._files import File, Path, chunks_of, write_whole
from ._native import Question, Scene, Walk
from ._pictures import CellTable, Drawable, Picture

Cells: TypeAlias = Cell | str | Iterable[Cell | str]
Waypoint: TypeAlias = Cell | tuple[Cell, int] | str
Span: TypeAlias = int | range | str


class Query(Drawable):
    """A question about walks: on what board, from where, how long, and under what rules.

    A cell is `(row, col)`, from 0, with rows growing downward. A range is an int, a `range`, or
    text with both ends included: "10..16", "10.." or "..16". A query never changes, and any number
    of threads may ask it at once.

    Args:
        board: The ground. Its marks or clues stand in for a `start` or `goal` that is left out.
        start: A cell; "top", "bottom", "left", "right", "edge" or "any"; or a list of those.
            Without it or a mark, (0, 0).
        goal: The same. Without it or a mark, or with "any", a walk may end anywhere.
        via: Cells to pass in this order. `(cell, n)` is passed after exactly n steps.
        steps: A range of lengths, or "all" to enter every open cell. It is needless with a `cost`
            or a `sum`, or where the cells of a finite board cannot be entered again.
        rule: "free", "no-u-turn", "self-avoiding", "no-touching" or "no-touching-corners". The
            default is "free", or for a puzzle "self-avoiding".
        moves: "four", "king", "octile", "knight", "hex", "hex-odd-r", "hex-even-r", "hex-odd-q",
            "hex-even-q", or a list such as "D,R,[DR]" or [(1, 0), (0, 1), (1, 1)].
            The default is the board's own, or else "four".
        turns: How many steps go in another direction than the step before: a range.
        straight: How long each straight run is: a range.
        cost: What the cells that a walk enters weigh together, as a game's movement points: a
            range, in the weights' own units. Without weights, each cell weighs 1.
        sum: The same with the start's weight, as a contest's path sum.
        margin: Keep off so many outer rows and columns, but for as many cells at each end.
        gap: With "no-touching-corners", leave so many free cells between stretches, from 2 to 40.
        first_arrival: Stay off the goals until the last step.
        order: The letters of a walk, least first: an arrangement of UDLR or NSWE, in either case.
        time_limit: The seconds that one call may take. 0 or `None` lifts the limit.
        memory_limit: The memory that one call may take, as bytes or as text such as "8GiB".
    """

    __slots__ = ("_board", "_question", "_settings")

    def __init__(
        self,
        board: Board,
        *,
        start: Cells | None = None,
        goal: Cells | None = None,
        via: Waypoint | Iterable[Waypoint] | None = None,
        steps: Span | None = None,
        rule: str | None = None,
        moves: str | Iterable[Cell | str] | None = None,
        turns: Span | None = None,
        straight: Span | None = None,
        cost: Span | float | Decimal | None = None,
        sum: Span | float | Decimal | None = None,
        margin: int | None = None,
        gap: int | None = None,
        first_arrival: bool = False,
        order: str = "DLRU",
        time_limit: float | None = 60,
        memory_limit: int | str = "2GiB",
    ) -> None:
        if not isinstance(board, Board):
            raise TypeError(f"board takes a Board, not {type(board).__name__}")
        self._board = board
        asked = {
            "start": start if start is None else _cells("start", start),
            "goal": goal if goal is None else _cells("goal", goal),
            "via": via if via is None else _cells("via", via),
            "steps": steps,
            "rule": rule,
            "moves": moves if moves is None or type(moves) is str else _frozen(moves),
            "turns": turns,
            "straight": straight,
            "cost": cost,
            "sum": sum,
            "margin": margin,
            "gap": gap,
            "first_arrival": first_arrival,
            "order": order,
        }
        self._settings: tuple[Any, ...] = (*asked.values(), time_limit, memory_limit)
        self._question = Question(board._ground, board._marks, asked, time_limit, memory_limit)

    @property
    def board(self) -> Board:
        """The board."""
        return self._board

    def replace(self, **changes: Any) -> Query:
        """The same query, but for these keywords."""
        return Query(**{"board": self._board, **self._keywords(), **changes})

    def walk(self, *, seed: int | None = None, longest: bool = False) -> Walk | Impossible:
        """The least walk of the least length that works, or the reason that there is none.

        Under a rule that forbids revisits the walk is valid, but not always the least.

        Args:
            seed: Give a varied walk instead, at sizes far past `sample`'s, but not uniformly.
            longest: Take the greatest length instead. `steps` may then be left out. If a limit
                stops the proof, `Undecided` has the `best` walk found and a proven `bound`.
        """
        found = self._question.longest(self) if longest else self._question.walk(self, seed)
        if isinstance(found, tuple):
            return Impossible(*found)
        if longest and seed is not None:
            return self.replace(steps=found.steps).walk(seed=seed)
        return found

    def walks(self, n: int, *, seed: int | None = None) -> _List[Walk]:
        """The varied walks of `n` seeds from `seed` on, or none if none exists."""
        return self._question.walks(self, n, _or_new(seed))

    def check(self, walk: Walk | str | Impossible) -> Verdict:
        """Whether `walk` meets the query, and if not, its first bad step.

        It may be plain or compact text, after "R,C " if there is a choice of starts. It may also be
        the claim that there is no walk: an `Impossible`, or the word "IMPOSSIBLE".
        """
        if claims_impossible(walk):
            found = self.walk()
            return Verdict("possible", f"a walk exists, such as {found!r}") if found else Verdict()
        mistake = self._question.check(walk)
        return Verdict(*mistake[0], *mistake[1:]) if mistake else Verdict()

    @overload
    def count(
        self, *, mod: int | None = None, by: None = None, limit: int | None = None
    ) -> int: ...
    @overload
    def count(self, *, mod: int | None = None, by: Literal["steps"]) -> dict[int, int]: ...
    @overload
    def count(self, *, mod: int | None = None, by: Literal["cell"]) -> CellTable[int]: ...
    def count(
        self, *, mod: int | None = None, by: str | None = None, limit: int | None = None
    ) -> int | dict[int, int] | CellTable[int]:
        """The exact number of walks.

        Args:
            mod: Give remainders instead. It is from 1 to 2**63, and need not be prime.
            by: Give a dict instead: "steps" for each length, zeros too, or "cell" for each cell
                that `reach` gives. That one draws itself as a heat map.
            limit: Stop at so many, which are met in any order. With 2, a puzzle is sound if this
                gives 1. It goes with neither `mod` nor `by`.
        """
        if limit is not None:
            if mod is not None or by is not None:
                raise ValueError("limit goes with neither mod nor by")
            return self._question.count_up_to(limit)
        if by is None:
            return self._question.count(mod)
        if by == "steps":
            by_steps: dict[int, int] = {}
            self._question.count_by_steps(mod, by_steps)
            return by_steps
        if by == "cell":
            by_cell: CellTable[int] = CellTable()
            heat_map = self._unmarked()._question.count_by_cell(mod, by_cell)
            by_cell._draw = lambda _: heat_map
            return by_cell
        raise ValueError('by must be "steps" or "cell"')

    def list(self, *, skip: int = 0, limit: int | None = None) -> Iterator[Walk]:
        """The walks in order, each made when it is asked for.

        Args:
            skip: Jump to the walk with this number, from 0. It may be of any size.
            limit: Stop after so many walks.
        """
        return self._question.list(self, skip, limit)

    def number_of(self, walk: Walk | str) -> int | None:
        """The place of `walk` in `list()`, from 0, or `None` if it does not meet the query."""
        return self._question.number_of(walk)

    def sample(self, n: int = 1, *, seed: int | None = None) -> _List[Walk]:
        """`n` independent draws, each exactly uniform among all walks, or none if none exists.

        Without a `seed`, one is drawn from the `random` module.
        """
        return self._question.sample(self, n, _or_new(seed))

    def reach(self) -> CellTable[Walk]:
        """A dict from each cell that a walk can end on to a shortest walk there.

        With weights the walk is a cheapest one, or any valid one where revisits are forbidden. It
        heeds `goal`, but not a map's goal marks.
        """
        query = self._unmarked()
        landings: CellTable[Walk] = CellTable()
        query._question.reach(query, landings)
        landings._draw = query._question.scene_of_landings
        return landings

    def picture(self, walk: Walk | str | Iterable[Walk | str]) -> Picture:
        """Any walk on this board, or a sheet of several.

        A wrong one is drawn as far as its first bad step.
        """
        return Picture(self._question.sheet(_several(walk)))

    def export(
        self,
        walks: Walk | str | Iterable[Walk | str],
        path: Path,
        *,
        level: File,
        layer: str | None = None,
    ) -> None:
        """Writes a Tiled map to `path`, with valid walks as its object layer "exactwalk".

        Args:
            level: The map that the board was read from. It may be `path` itself.
            layer: The tile layer that it was read from.
        """
        with chunks_of(level) as chunks:
            text, own = self._question.export(b"".join(chunks), layer, _several(walks))
        ending = os.path.splitext(path)[1].lower()[1:]
        if ending not in (own, "json" if own == "tmj" else "xml"):
            raise ValueError(f"{os.fspath(path)}: a level keeps its format, so end it in .{own}")
        write_whole(path, text.encode())

    def _scene(self) -> Scene:
        return self._question.scene(None)

    def _unmarked(self) -> Query:
        has_marks = self._board._marks.goals and self._keywords().get("goal") is None
        return self.replace(goal="any") if has_marks else self

    def _keywords(self) -> dict[str, Any]:
        """Those that differ from their defaults."""
        defaults = Query.__init__.__kwdefaults__ or {}
        settings = zip(defaults.items(), self._settings, strict=True)
        return {keyword: value for (keyword, default), value in settings if value != default}

    def __repr__(self) -> str:
        keywords = (f", {key}={reprlib.repr(value)}" for key, value in self._keywords().items())
        return f"Query({self._board!r}{''.join(keywords)})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Query):
            return NotImplemented
        return self._settings == other._settings and self._board == other._board

    def __hash__(self) -> int:
        return hash((self._board, self._settings))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._board, self._keywords())


# Within the class, `list` is its method.
_List = list


def _restore(board: Board, keywords: dict[str, Any]) -> Query:
    return Query(board, **keywords)


def _cells(keyword: str, value: Any) -> Any:
    """To NumPy, a tuple of two arrays is the rows of some cells and then their columns."""
    if type(value) is tuple and len(value) == 2 and all(getattr(it, "ndim", 0) for it in value):
        pair = _frozen(value)
        if len(pair[0]) != len(pair[1]):
            raise ValueError(f"{keyword} has {len(pair[0])} rows but {len(pair[1])} columns")
        value = tuple(zip(*pair, strict=True))
        if len(value) == 2 and value != pair:
            raise ValueError(
                f"{keyword} could be the cells {value}, as np.where gives them, or the cells "
                f"{pair}; pass np.argwhere(mask), or a list of cells"
            )
    if getattr(value, "ndim", 0) and hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if getattr(getattr(value, "dtype", None), "kind", None) == "b":
        raise TypeError(f"{keyword} takes cells, not a mask; pass np.argwhere(mask)")
    return _frozen(value)


def _frozen(value: Any, depth: int = 3) -> Any:
    """Cells as tuples all the way down, which is how the library takes them."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is int:
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if depth == 0 or isinstance(value, str | bytes | range) or not isinstance(value, Iterable):
        return value
    items = tuple(_frozen(item, depth - 1) for item in value)
    if isinstance(value, set | frozenset) and any(isinstance(item, int) for item in items):
        raise TypeError("a cell is (row, col), but a set of numbers has no order")
    return items


def _several(walks: Walk | str | Iterable[Walk | str]) -> tuple[object, ...]:
    if isinstance(walks, Walk | str | bytes | range) or not isinstance(walks, Iterable):
        return (walks,)
    return tuple(walks)


def _or_new(seed: int | None) -> int:
    import random

    return random.getrandbits(64) if seed is None else seed


def picture_of(walk: Walk, query: Query | None) -> Picture:
    """A walk that no query gave is drawn on the plane."""
    if query is None:
        jumps = sorted(set(re.findall(r"\[.*?\]", walk.compact())))
        query = Query(Board.plane(), start=walk.start, moves=["D", "L", "R", "U", *jumps])
    return query.picture(walk)
