"""The compiled part. Only `Walk` and the two walk problems are public as they stand."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from ._files import Path

__all__ = [
    "VERSION",
    "Ground",
    "Question",
    "Scene",
    "Walk",
    "Walks",
    "Weights",
    "after_fork",
    "ambiguity",
    "check_output",
    "division",
    "generate",
    "go_there_exactly",
    "maze_escape",
    "run_program",
    "solve",
    "stress",
    "validate",
]

_Cell: TypeAlias = tuple[int, int]
_Reason: TypeAlias = tuple[str, str]
_Sums: TypeAlias = tuple[str, list[int], int, _Reason | None]
_List: TypeAlias = list[Walk]

VERSION: str

@final
class Walk:
    """A start and a row of moves. It is always true, and `str` gives the moves alone.

    `moves` is plain or compact text. It begins on `start`, or where the text says, or on (0, 0).
    """

    def __new__(cls, moves: str, start: _Cell | None = None) -> Self: ...
    @property
    def start(self) -> _Cell:
        """The first cell."""

    @property
    def end(self) -> _Cell:
        """The last cell."""

    @property
    def steps(self) -> int:
        """The number of steps."""

    def compact(self) -> str:
        """The moves with their repeats counted, as in "D3 L2 (RL)499997 R4"."""

    def cells(self) -> NDArray[np.int64]:
        """The cells in turn, the start included: an int64 array of shape (steps + 1, 2)."""

    def grid(self) -> NDArray[np.int64]:
        """The board as an int64 array, each cell holding its place in the walk from 1, or 0.

        The walk must come from a query on a finite board, whose rule forbids revisits.
        """

    def svg(self) -> str:
        """Its picture as an SVG document."""

    def png(self) -> bytes:
        """Its picture as a PNG file."""

    def draw(self, path: Path) -> None:
        """Writes its picture to a file whose name ends in .svg or .png."""

    def show(self) -> None:
        """Prints its picture, fitted to the terminal."""

    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def go_there_exactly(r1: int, c1: int, r2: int, c2: int, s: int) -> str:
    """Moves from (r1, c1) that first land on (r2, c2) at step `s`, or else "IMPOSSIBLE"."""

def maze_escape(n: int, m: int, x: int, y: int, r: int, c: int, k: int) -> str:
    """The least `k` letters from "dlru" that lead from (x, y) to (r, c), or "impossible".

    The box has `n` rows and `m` columns, counted from 1.
    """

@final
class Scene:
    def svg(self) -> bytes: ...
    def png(self) -> bytes: ...
    def text(self, cols: int, lines: int, colour: bool) -> bytes: ...

@type_check_only
class _Map(TypedDict):
    ground: Ground
    start: _Cell | None
    conflict: str | None
    goals: list[_Cell]
    numbers: list[tuple[_Cell, int]]
    moves: str | None
    notes: list[str]

@final
class Ground:
    @staticmethod
    def plane() -> Ground: ...
    @staticmethod
    def open(rows: int, cols: int) -> Ground: ...
    @staticmethod
    def read(
        chunks: Iterable[bytes], options: dict[str, object], path: str | None = None
    ) -> _Map: ...
    def north_west(self) -> _Cell: ...
    def with_north_west(self, corner: _Cell) -> Ground: ...
    def with_thin_walls(self, walls: bytes) -> Ground: ...
    def shape(self) -> tuple[int, int] | None: ...
    def has_walls(self) -> bool: ...
    def fingerprint(self) -> int: ...
    def is_open(self, cell: object) -> bool: ...
    def walls(self) -> NDArray[np.bool_]: ...
    def thin_walls(self) -> NDArray[np.int64]: ...
    def scene(self) -> Scene: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Walks:
    def __iter__(self) -> Iterator[Walk]: ...
    def __next__(self) -> Walk: ...

@final
class Question:
    def __new__(
        cls,
        ground: Ground,
        marks: tuple[Any, ...],
        keywords: dict[str, Any],
        time: float | None,
        memory: int | str,
    ) -> Self: ...
    def walk(self, owner: object, seed: int | None) -> Walk | _Reason: ...
    def grid(self, walk: Walk) -> NDArray[np.int64]: ...
    def ensure_room(self, bytes: int) -> None: ...
    def longest(self, owner: object) -> Walk | _Reason: ...
    def walks(self, owner: object, n: int, seed: int) -> _List: ...
    def sample(self, owner: object, n: int, seed: int) -> _List: ...
    def list(self, owner: object, skip: int, limit: int | None) -> Walks: ...
    def check(self, walk: object) -> tuple[_Reason, int, _Cell] | None: ...
    def number_of(self, walk: object) -> int | None: ...
    def count(self, modulus: int | None) -> int: ...
    def count_by_steps(self, modulus: int | None, table: dict[int, int]) -> None: ...
    def count_by_cell(self, modulus: int | None, table: dict[_Cell, int]) -> Scene: ...
    def reach(self, owner: object, table: dict[_Cell, Walk]) -> None: ...
    def scene(self, walk: object) -> Scene: ...
    def scene_of_landings(self, cells: tuple[_Cell, ...]) -> Scene: ...

@final
class Weights:
    def __new__(
        cls, chunks: Iterable[bytes], options: dict[str, object], path: str | None = None
    ) -> Self: ...
    def notes(self) -> list[str]: ...
    def total(self) -> int: ...
    def rounding_note(self) -> str | None: ...
    def cells(self) -> NDArray[np.uint64]: ...
    def solve(
        self, question: dict[str, object], closest: bool, time: float | None, memory: int | str
    ) -> _Sums | _Reason: ...
    def measure(
        self, question: dict[str, object], border: object
    ) -> tuple[_Sums, bool] | _Reason: ...
    def labels(self, question: dict[str, object], text: str) -> NDArray[np.uint16]: ...
    def export(self, question: dict[str, object], text: str, path: Path) -> bytes: ...
    def scene(self, question: dict[str, object], text: str, places: int) -> Scene: ...

def ambiguity(table: bytes) -> str | None: ...
def division(grid: Weights) -> str: ...
def solve(problem: str, chunks: Iterable[bytes]) -> tuple[bytes, list[str]]: ...
def check_output(
    problem: str, input: Iterable[bytes], output: bytes, answer: bytes | None
) -> tuple[_Reason | None, list[str]]: ...
def validate(problem: str, input: Iterable[bytes]) -> str | None: ...
def generate(problem: str, seed: int) -> list[list[str]]: ...
def stress(
    problem: str, solution: object, seed: int, timeout: float | None
) -> list[str] | None: ...
def after_fork() -> None: ...
def run_program(arguments: list[str]) -> int: ...
