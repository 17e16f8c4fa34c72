"""Living with the interpreter: threads, signals, forks, and values of every wrong kind."""

import _thread
import inspect
import itertools
import math
import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import exactwalk as ew

PLANE = ew.Board.plane()
ENDLESS = ew.Query(PLANE, steps=60, rule="self-avoiding", time_limit=None)
SHARED = ew.Query(ew.Board.open(9, 9), goal=(8, 8), steps=44, rule="self-avoiding")


class EndlessFile:
    def read(self, size):
        return b"2 2 1 1 2 2 2\n" * 1000


@pytest.mark.parametrize(
    "call",
    [
        ENDLESS.count,
        lambda: ew.Query(ew.Board.open(30, 30), rule="no-touching", time_limit=0).walk(
            longest=True
        ),
        lambda: max(map(bool, ENDLESS.list())),
        lambda: ew.solve("maze-escape", EndlessFile()),
        lambda: ew.stress("maze-escape", ["sleep", "1000"], timeout=None),
    ],
)
def test_ctrl_c_stops_endless_work(call):
    # The timer is a Python thread, so it can fire only if the work lets go of the GIL.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        call()
    assert ENDLESS.replace(steps=4).count() == 100


def test_threads_share_a_query():
    query = SHARED.replace(steps=30)
    with ThreadPoolExecutor(4) as pool:
        walks = list(pool.map(lambda seed: query.walk(seed=seed), range(40)))
    assert walks == query.walks(40, seed=0)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_counts_without_its_parents_threads():
    count = SHARED.count()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(SHARED.count).get(timeout=120) == count


def test_a_limit_past_the_machines_memory_still_holds():
    with pytest.raises(ew.Undecided):
        ew.Query(PLANE, steps=10**14, memory_limit="1000TB", time_limit=None).count()


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


ODD_VALUES = [
    *(None, True, -1, 0, 2**63, 2**64 - 1, 10**5000, 1.5, math.nan, math.inf, 1j, object()),
    *("", "\0", "\ud800", "(R)" + "9" * 30, b"ab", (), [], {}, ((),), (None, None), nested(9999)),
    *((2**63 - 1, -(2**63)), (10**18, -(10**18)), [(0, 0), 5], ((0, 0), 2**64 - 1), [[2**64]]),
    *(range(-1, 2), range(2**70), np.zeros(()), np.zeros((2, 2)), np.zeros((1, 1), "M8[s]")),
]


def odd_calls(function, **usual):
    for keyword, value in itertools.product(inspect.signature(function).parameters, ODD_VALUES):
        yield lambda keyword=keyword, value=value: function(**{**usual, keyword: value})


def refusals(calls):
    """Anything but these, such as a panic, fails the test."""
    refused = 0
    for call in calls:
        try:
            call()
        except (ValueError, TypeError, FileNotFoundError, ew.Undecided):
            refused += 1
    return refused


def test_odd_queries_are_answered_or_refused():
    usual = dict(board=PLANE, steps=3, memory_limit="1MB", time_limit=1)
    verbs = [ew.Query.walk, ew.Query.count, ew.Query.reach, ew.Query.sample, ew.Query.svg, repr]
    pairs = itertools.product(odd_calls(ew.Query, **usual), verbs)
    assert refusals(lambda make=make, verb=verb: verb(make()) for make, verb in pairs)
    query = ew.Query(**usual)
    for verb in ["walk", "walks", "check", "count", "list", "number_of", "sample", "picture"]:
        assert refusals(odd_calls(getattr(query, verb)))


@pytest.mark.filterwarnings("ignore::exactwalk.FileWarning")
@pytest.mark.parametrize(
    ("function", "usual"),
    [
        (ew.Board, dict(walls=[[0, 1], [0, 0]])),
        (ew.Board, dict(numbers=[[1, 2]], clues="order")),
        (ew.Board.open, dict(rows=2, cols=2)),
        (ew.split, dict(weights=[[1, 1]])),
        (ew.division, {}),
        (ew.maze_escape, dict(n=2, m=2, x=1, y=1, r=2, c=2, k=2)),
        (ew.go_there_exactly, dict(r1=0, c1=0, r2=0, c2=1, s=1)),
        (ew.judge.check, dict(problem="division", input="1\n1\n0\n", output="SE")),
        (lambda moves="R2", start=None: ew.Walk(moves, start).cells(), {}),
    ],
)
def test_odd_arguments_are_answered_or_refused(function, usual):
    assert refusals(odd_calls(function, **usual))


@pytest.mark.filterwarnings("ignore::exactwalk.FileWarning")
def test_odd_keywords_for_a_file_are_answered_or_refused():
    keywords = "walls floor start_mark goal_mark clues nodata layer skip_rows skip_cols separator"
    pairs = itertools.product(keywords.split(), ODD_VALUES)
    assert refusals(lambda pair=pair: ew.Board.parse("0,1\n0,0", **dict([pair])) for pair in pairs)
