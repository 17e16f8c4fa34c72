"""The benchmark's Python peers. `peers.py NAME ARGUMENTS...` prints seconds, then the answer.

Imports and file reading are not timed. The versions are pinned in requirements.txt.
"""

import sys
import time
from collections.abc import Callable

Work = Callable[[], object]
Peer = Callable[..., Work]
PEERS: dict[str, Peer] = {}
FOUR = [(1, 0), (0, -1), (0, 1), (-1, 0)]
MOVES = {"four": FOUR, "king": [*FOUR, (1, -1), (1, 1), (-1, -1), (-1, 1)]}


def peer(prepare: Peer) -> Peer:
    """Registers a function that takes the arguments as text and returns the work to time."""
    PEERS[prepare.__name__] = prepare
    return prepare


@peer
def graphillion(size: str, steps: str) -> Work:
    """Self-avoiding walks between opposite corners of a box, with edges ordered row by row."""
    from graphillion import GraphSet

    side = int(size)
    edges = []
    for cell in range(side * side):
        if cell % side + 1 < side:
            edges.append((cell, cell + 1))
        if cell + side < side * side:
            edges.append((cell, cell + side))

    def work() -> object:
        GraphSet.set_universe(edges, traversal="as-is")
        paths = GraphSet.paths(0, side * side - 1)
        return (paths if steps == "any" else paths.graph_size(int(steps))).len()

    return work


def read_map(path: str) -> list[list[bool]]:
    """The open cells of a map of '.' and '#'."""
    with open(path) as art:
        return [[tile == "." for tile in row] for row in art.read().split()]


def read_cell(text: str) -> tuple[int, int]:
    row, col = text.split(",")
    return int(row), int(col)


@peer
def numpy_stencil(path: str, moves: str, start: str, goal: str, steps: str, modulus: str) -> Work:
    """Free walks on a map, reduced as seldom as 63 bits allow for a modulus of 30."""
    import numpy

    is_open = numpy.array(read_map(path), numpy.int64)
    rows, cols = is_open.shape
    steps_between_reductions = {"four": 16, "king": 11}[moves]

    def work() -> object:
        padded = numpy.zeros((rows + 2, cols + 2), numpy.int64)
        now = padded[1:-1, 1:-1]
        first, second, *rest = (
            padded[1 + down : 1 + down + rows, 1 + right : 1 + right + cols]
            for down, right in MOVES[moves]
        )
        now[read_cell(start)] = 1
        around = numpy.empty_like(now)
        for step in range(1, int(steps) + 1):
            numpy.add(first, second, out=around)
            for shifted in rest:
                around += shifted
            numpy.multiply(around, is_open, out=now)
            if step % steps_between_reductions == 0:
                now %= int(modulus)
        return now[read_cell(goal)] % int(modulus)

    return work


@peer
def numpy_powers(path: str, moves: str, start: str, goal: str, steps: str, modulus: str) -> Work:
    """Free walks on a map by squaring its matrix, in floats of 15 bits so that BLAS is exact."""
    import numpy

    cells = [(r, c) for r, row in enumerate(read_map(path)) for c, free in enumerate(row) if free]
    joined = [[(r - row, c - col) in MOVES[moves] for r, c in cells] for row, col in cells]
    base = int(modulus)

    def work() -> object:
        power = numpy.array(joined, numpy.int64)
        walks = numpy.array([cell == read_cell(start) for cell in cells], numpy.int64)
        left = int(steps)
        while left:
            if left % 2:
                high_part = (walks >> 15) @ power % base
                walks = ((high_part << 15) + (walks & 0x7FFF) @ power) % base
            left //= 2
            high, low = (power >> 15).astype(float), (power & 0x7FFF).astype(float)
            top, bottom, both = ((x @ x).astype(numpy.int64) for x in (high, low, high + low))
            upper = ((top << 15) + both - top - bottom) % base
            power = ((upper << 15) + bottom) % base
        return walks[cells.index(read_cell(goal))]

    return work


@peer
def gessel_table(steps: str) -> Work:
    """Gessel's excursions of every length, with a big integer for each cell in reach."""

    def work() -> object:
        table, terms = [[1]], [1]
        for side in range(2, int(steps) + 2):
            edge = [0] * (side + 2)
            padded = [edge, *([0, *row, 0, 0] for row in table), edge, edge]
            table = [
                [a + b + c + d for a, b, c, d in zip(above, row, row[2:], below[2:], strict=False)]
                for above, row, below in zip(padded, padded[1:], padded[2:], strict=False)
            ]
            terms.append(table[0][0])
        return " ".join(map(str, terms))

    return work


@peer
def cell_dp(size: str, steps: str) -> Work:
    """Free walks between opposite corners of a box, with a big integer for each cell."""
    side = int(size)

    def work() -> object:
        edge = [0] * (side + 2)
        now = [list(edge) for _ in edge]
        now[1][1] = 1
        for _ in range(int(steps)):
            inner = [
                [0]
                + [above[c] + below[c] + row[c - 1] + row[c + 1] for c in range(1, side + 1)]
                + [0]
                for above, row, below in zip(now, now[1:], now[2:], strict=False)
            ]
            now = [edge] + inner + [edge]
        return now[side][side]

    return work


@peer
def metis(path: str, count: str) -> Work:
    """The gap and the length of the borders of so many parts of a table, at the tightest balance.

    Of METIS's two modes, the one with the smaller gap is timed.
    """
    import numpy
    import pymetis

    weights = numpy.loadtxt(path, dtype="int64")
    cells = numpy.pad(numpy.arange(weights.size).reshape(weights.shape), 1, constant_values=-1)
    around = [cells[:-2, 1:-1], cells[1:-1, :-2], cells[1:-1, 2:], cells[2:, 1:-1]]
    neighbours = numpy.stack(around, axis=-1).reshape(-1, 4)
    starts = numpy.append(0, (neighbours >= 0).sum(axis=1).cumsum())
    graph = pymetis.CSRAdjacency(starts, neighbours[neighbours >= 0])

    def parts(recursive: bool) -> tuple[int, int]:
        options = pymetis.Options(ufactor=1)
        length, labels = pymetis.part_graph(
            int(count), graph, vweights=weights.ravel(), recursive=recursive, options=options
        )
        return int(numpy.ptp(numpy.bincount(labels, weights.ravel(), int(count)))), length

    better = min([False, True], key=parts)
    return lambda: "{} {}".format(*parts(better))


@peer
def cp_sat_track(height: str, width: str, steps: str) -> Work:
    """A no-touching walk from the left of a box to its right, as a circuit through one more node."""
    from ortools.sat.python import cp_model

    rows, cols = int(height), int(width)
    outside = rows * cols
    letters = {cols: "D", -1: "L", 1: "R", -cols: "U"}
    model = cp_model.CpModel()
    is_used = [model.new_bool_var("") for _ in range(outside)]
    arcs = {}
    for cell in range(outside):
        beside = [cell + 1] * (cell % cols + 1 < cols) + [cell + cols] * (cell + cols < outside)
        for other in beside:
            arcs[cell, other], arcs[other, cell] = model.new_bool_var(""), model.new_bool_var("")
            joined = [arcs[cell, other], arcs[other, cell]]
            model.add_bool_or([~is_used[cell], ~is_used[other], *joined])
    for first in range(0, outside, cols):
        arcs[outside, first] = model.new_bool_var("")
        arcs[first + cols - 1, outside] = model.new_bool_var("")
    skipped = [(cell, cell, ~used) for cell, used in enumerate(is_used)]
    model.add_circuit([*((*ends, arc) for ends, arc in arcs.items()), *skipped])
    model.add(sum(is_used) == int(steps) + 1)

    def work() -> object:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.solve(model)
        onward = dict(ends for ends, arc in arcs.items() if solver.value(arc))
        cell = onward[outside]
        walk = f"{cell // cols},0 "
        while onward[cell] != outside:
            walk, cell = walk + letters[onward[cell] - cell], onward[cell]
        return walk

    return work


@peer
def rasterio_read(path: str, dtype: str, compression: str, layout: str) -> Work:
    """Writes 4000x4000 rough hills with a lake of no data, then reads them. Gives their total."""
    import numpy
    import rasterio

    wave = numpy.sin(numpy.arange(4000) / 300)
    noise = numpy.random.default_rng(1).random((4000, 4000))
    cells = (120 + 100 * numpy.outer(wave, wave) + 20 * noise).astype(dtype)
    cells[1000:1500, 2000:3000] = 0
    cells[0, 0] = 0
    cells[0, 0] = numpy.rint(cells).sum(dtype="int64") % 2
    total = numpy.rint(cells).sum(dtype="int64")
    cells[1000:1500, 2000:3000] = 255
    place = {"crs": "EPSG:32633", "transform": rasterio.Affine(30, 0, 5e5, 0, -30, 4e6)}
    form = {"dtype": dtype, "compress": compression, "tiled": layout == "tiles", "nodata": 255}
    with rasterio.open(path, "w", width=4000, height=4000, count=1, **place, **form) as file:
        file.write(cells, 1)

    def work() -> object:
        with rasterio.open(path) as file:
            file.read(1)
        return total

    return work


def main(name: str, *arguments: str) -> None:
    sys.set_int_max_str_digits(0)
    work = PEERS[name](*arguments)
    # The best of as many runs as fit in two seconds, which favours the peer.
    runs: list[float] = []
    while sum(runs) < 2:
        started = time.perf_counter()
        answer = work()
        runs.append(time.perf_counter() - started)
    print(min(runs), answer)


if __name__ == "__main__":
    main(*sys.argv[1:])
