"""CP-SAT on path puzzles and longest walks, with a circuit model on one worker.

`puzzles.py solve FILE` prints the seconds taken, then the solutions of all the file's puzzles, whose
form is told in puzzles.cpp. `puzzles.py longest SIDE SECONDS` prints the seconds, then the cells in
the longest no-touching walk on a square, or `unproven`. Building the models is not timed.
"""

import sys
import time
from collections.abc import Iterable

from ortools.sat.python import cp_model

Arcs = dict[tuple[int, int], cp_model.IntVar]
# An extra node joins the walk's end to its start.
OUTSIDE = -1


def steps_on(side: int) -> set[tuple[int, int]]:
    across = {(cell, cell + 1) for cell in range(side * side) if cell % side + 1 < side}
    down = {(cell, cell + side) for cell in range(side * (side - 1))}
    return both_ways(across | down)


def both_ways(pairs: Iterable[tuple[int, int]]) -> set[tuple[int, int]]:
    return {step for a, b in pairs for step in [(a, b), (b, a)]}


def circuit(model: cp_model.CpModel, pairs: Iterable[tuple[int, int]]) -> Arcs:
    arcs = {pair: model.new_bool_var("") for pair in sorted(pairs)}
    model.add_circuit([(a + 1, b + 1, taken) for (a, b), taken in arcs.items()])
    return arcs


def puzzle(line: str) -> cp_model.CpModel:
    """Each cell has a level: its number in Numbrix, and in Zip how many clues the walk has met."""
    kind, *fields = line.split()
    side, count, _, *rest = map(int, fields)
    pairs = list(zip(rest[::2], rest[1::2], strict=True))
    clues, walls, cells = dict(pairs[:count]), pairs[count:], range(side * side)
    has_steps = kind == "steps"
    starts, ends = (cells, cells) if has_steps else ([pairs[0][0]], [pairs[count - 1][0]])
    model = cp_model.CpModel()
    rims = {(OUTSIDE, start) for start in starts} | {(end, OUTSIDE) for end in ends}
    arcs = circuit(model, steps_on(side) - both_ways(walls) | rims)
    top = len(cells) if has_steps else count
    levels = [model.new_int_var(1, top, "") for _ in cells]
    for nth, (cell, number) in enumerate(clues.items(), start=1):
        model.add(levels[cell] == (number if has_steps else nth))
    for (a, b), taken in arcs.items():
        if a == OUTSIDE:
            model.add(levels[b] == 1).only_enforce_if(taken)
        elif b == OUTSIDE:
            model.add(levels[a] == top).only_enforce_if(taken)
        else:
            model.add(levels[b] == levels[a] + int(has_steps or b in clues)).only_enforce_if(taken)
    return model


class Counter(cp_model.CpSolverSolutionCallback):
    solutions = 0

    def on_solution_callback(self) -> None:
        self.solutions += 1


def one_worker() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver


def solve(path: str) -> tuple[float, object]:
    with open(path) as lines:
        models = [puzzle(line) for line in lines]
    solver, counter = one_worker(), Counter()
    solver.parameters.enumerate_all_solutions = True
    started = time.process_time()
    for model in models:
        assert solver.solve(model, counter) == cp_model.OPTIMAL
    return time.process_time() - started, counter.solutions


def longest(size: str, seconds: str) -> tuple[float, object]:
    """A cell that the walk leaves out has an arc to itself."""
    side, model = int(size), cp_model.CpModel()
    cells, steps = range(side * side), steps_on(side)
    rims = both_ways((OUTSIDE, cell) for cell in cells)
    arcs = circuit(model, steps | rims | {(cell, cell) for cell in cells})
    for a, b in steps:
        if a < b:
            model.add_bool_or(arcs[a, a], arcs[b, b], arcs[a, b], arcs[b, a])
    model.maximize(sum(1 - arcs[cell, cell] for cell in cells))
    solver = one_worker()
    solver.parameters.max_time_in_seconds = float(seconds)
    started = time.perf_counter()
    is_proven = solver.solve(model) == cp_model.OPTIMAL
    return time.perf_counter() - started, round(solver.objective_value) if is_proven else "unproven"


if __name__ == "__main__":
    print(*(solve(sys.argv[2]) if sys.argv[1] == "solve" else longest(*sys.argv[2:])))
