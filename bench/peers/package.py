"""Times the Python package. `package.py NAME ARGUMENTS...` prints CPU seconds, then the answer."""

import sys
import time
import timeit
from collections.abc import Callable

import exactwalk as ew
import numpy as np

Work = Callable[[], object]
Cell = tuple[int, int]

ROLL = 6
MIDDLE = (16, 16)


def game_walls() -> list[list[bool]]:
    """A 32x32 map, of which a tenth is wall."""
    walls = np.random.default_rng(1).random((32, 32)) < 0.1
    walls[MIDDLE] = False
    return [list(map(bool, row)) for row in walls]


def reach() -> Work:
    board = ew.Board(game_walls())
    return lambda: ew.Query(board, start=MIDDLE, steps=ROLL, rule="no-u-turn").reach()


def recursive_reach() -> Work:
    """Each landing with one walk to it, as a game would find them."""
    walls = game_walls()
    rows, cols = len(walls), len(walls[0])
    moves = [("D", 1, 0, "U"), ("L", 0, -1, "R"), ("R", 0, 1, "L"), ("U", -1, 0, "D")]

    def search(row: int, col: int, walk: str, back: str, found: dict[Cell, str]) -> dict[Cell, str]:
        if len(walk) == ROLL:
            found.setdefault((row, col), walk)
            return found
        for letter, down, right, opposite in moves:
            r, c = row + down, col + right
            if letter != back and 0 <= r < rows and 0 <= c < cols and not walls[r][c]:
                search(r, c, walk + letter, opposite, found)
        return found

    return lambda: search(*MIDDLE, "", "", {})


def weights(dtype: str) -> np.typing.NDArray[np.generic]:
    cells = np.random.default_rng(1).integers(0, 256, (4000, 4000), np.uint8)
    cells[0, 0] ^= cells.sum() % 2
    return cells.astype(dtype)


def split(dtype: str) -> Work:
    cells = weights(dtype)
    return lambda: ew.split(cells)


def array_sum(dtype: str) -> Work:
    return weights(dtype).sum


def spelt(answer: object) -> object:
    """The answer in a form that ours and its peer's share."""
    if isinstance(answer, dict):
        return sorted((cell, len(str(walk))) for cell, walk in answer.items())
    if isinstance(answer, ew.Split):
        return 2 * answer.north_east
    return int(answer) if isinstance(answer, np.number) else answer


def main(name: str, *arguments: str) -> None:
    work = globals()[name](*arguments)
    timer = timeit.Timer(work, timer=time.process_time)
    repeats, _ = timer.autorange()
    print(min(timer.repeat(3, repeats)) / repeats, spelt(work()))


if __name__ == "__main__":
    main(*sys.argv[1:])
