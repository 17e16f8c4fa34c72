"""What a release has pickled must open in every later one.

`pickles/1.pickle` is `pickle.dumps(specimens())` as release 94ec821 wrote it. Never write it again.
`Picture` is not there, since it could not be pickled.
"""

import pickle
from pathlib import Path

import numpy as np
import pytest

import exactwalk as ew


def specimens():
    walls = np.array([[0, 0, 1], [0, 0, 0]], bool)
    query = ew.Query(ew.Board.parse("S.#\n..G"), steps=range(3, 6), order="nesw", via=[(0, 1)])
    undecided = ew.Undecided("time-limit", "too slow")
    undecided.best, undecided.bound = query.walk(), 7
    return {
        "plane": ew.Board.plane(),
        "box": ew.Board.open(10**18, 3),
        "thin walls": ew.Board(walls, thin_walls=[((0, 0), (0, 1))]),
        "two starts": ew.Board.parse("SS#\n#.G"),
        "puzzle": ew.Board(walls, numbers={(0, 1): 1}, clues="steps"),
        "query": query,
        "query with every keyword": ew.Query(
            ew.Board.open(4, 4),
            start=["left", (0, 3)],
            goal=(3, 3),
            via=[((1, 1), 1)],
            steps="3..5",
            rule="no-touching",
            moves=["D", "R", (1, 1)],
            turns=range(4),
            straight="1..",
            first_arrival=True,
            order="urdl",
            time_limit=None,
            memory_limit="1GiB",
        ),
        "walk of a query": query.walk(),
        "long walk": ew.Walk("D3 (LR)499999999999999996 [DR]", start=(-1, 2)),
        "landings": query.reach(),
        "split": ew.split([[2, 0], [1, 1]]),
        "split in decimals": ew.split([[0.5, 1.5]], decimals=1, target="1.5"),
        "impossible": ew.Impossible("parity", "the parity is wrong"),
        "verdict": ew.Verdict("wall", "a wall", 2, (0, 2), ew.split([[2, 0], [1, 1]])),
        "case": ew.judge.Case("parity-1", "in\n", "out\n"),
        "failure": ew.Failure("in", "got", "expected", "why", "the report"),
        "undecided": undecided,
        "warning": ew.FileWarning("skipped a line"),
    }


@pytest.fixture(scope="module")
def stored():
    return pickle.loads((Path(__file__).parent / "pickles" / "1.pickle").read_bytes())


@pytest.mark.parametrize("name", sorted(specimens().keys() - {"two starts"}))
def test_a_stored_pickle_equals_what_is_made_today(stored, name):
    old, new = stored[name], specimens()[name]
    assert isinstance(new, type(old)) and repr(old) == repr(new)
    if isinstance(new, Exception):
        assert (old.args, vars(old)) == (new.args, vars(new))
    else:
        assert old == new


def test_stored_pickles_still_work(stored):
    assert str(stored["query"].walk()) == "ese"
    assert stored["query with every keyword"].count() == 5
    assert str(ew.Query(stored["puzzle"]).walk()) == "LDRR"
    assert str(ew.Query(stored["two starts"], start=(0, 1), steps=2).walk()) == "DR"
    with pytest.raises(ValueError, match="start marks"):
        ew.Query(stored["two starts"], steps=2)
    assert stored["split"].labels().tolist() == [[True, True], [False, False]]
    assert str(stored["failure"]) == "the report"
    for name in ["thin walls", "walk of a query", "split in decimals"]:
        assert stored[name].svg() == specimens()[name].svg()
