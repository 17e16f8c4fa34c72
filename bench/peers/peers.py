"""The benchmark's Python peers. `peers.py NAME ARGUMENTS...` prints seconds, then the answer.

Imports and file reading are not timed. The versions are pinned in requirements.txt.
"""

import sys
import time
from collections.abc import Callable

Work = Callable[[], object]
Peer = Callable[..., Work]
PEERS: dict[str, Peer] = {}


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
        return GraphSet.paths(0, side * side - 1).graph_size(int(steps)).len()

    return work


@peer
def numpy_stencil(path: str, start: str, goal: str, steps: str, modulus: str) -> Work:
    """Free walks on a map of '.' and '#', reduced every 16 steps: 2^30 * 4^16 fits 63 bits."""
    import numpy

    with open(path) as art:
        is_open = numpy.array([[tile == "." for tile in row] for row in art.read().split()])
    is_open = is_open.astype(numpy.int64)
    first, last = (tuple(int(part) + 1 for part in cell.split(",")) for cell in (start, goal))

    def work() -> object:
        now = numpy.zeros((is_open.shape[0] + 2, is_open.shape[1] + 2), numpy.int64)
        now[first] = 1
        for step in range(1, int(steps) + 1):
            around = now[:-2, 1:-1] + now[2:, 1:-1] + now[1:-1, :-2] + now[1:-1, 2:]
            now[1:-1, 1:-1] = around * is_open
            if step % 16 == 0:
                now %= int(modulus)
        return now[last] % int(modulus)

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
def gmpy2_closed_walks(steps: str) -> Work:
    """Closed walks on the plane, in decimal."""
    import gmpy2

    return lambda: (gmpy2.comb(int(steps), int(steps) // 2) ** 2).digits()


@peer
def cp_sat(path: str) -> Work:
    """The north-east sum of a border that halves a white-space table, with one Boolean a cell."""
    from ortools.sat.python import cp_model

    with open(path) as table:
        weights = [[int(weight) for weight in row.split()] for row in table]
    flat = [weight for row in weights for weight in row]
    cols = len(weights[0])
    model = cp_model.CpModel()
    north_east = [model.new_bool_var("") for _ in flat]
    for cell, inside in enumerate(north_east):
        if cell >= cols:
            model.add_implication(inside, north_east[cell - cols])
        if cell % cols + 1 < cols:
            model.add_implication(inside, north_east[cell + 1])
    total = cp_model.LinearExpr.weighted_sum(north_east, flat)
    model.add(2 * total == sum(flat))

    def work() -> object:
        solver = cp_model.CpSolver()
        solver.parameters.cp_model_presolve = False
        solver.parameters.max_time_in_seconds = 60
        status = solver.solve(model)
        return solver.value(total) if status == cp_model.OPTIMAL else solver.status_name(status)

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
