import io
import pickle
from decimal import Decimal

import numpy as np
import pytest

import exactwalk as ew

WEIGHTS = [[1, 2, 3], [4, 6, 5], [3, 2, 1]]


@pytest.mark.parametrize("form", [list, np.array, lambda _: io.StringIO("1 2 3\n4 6 5\n3 2 1")])
def test_a_sum_needs_no_length(form):
    query = ew.Query(ew.Board(weights=form(WEIGHTS)), moves="D,R", goal=(2, 2), sum=12)
    assert [(str(walk), walk.cost) for walk in query.list()] == [("RDDR", 11), ("RRDD", 11)]
    assert query.replace(sum=30).walk().reason == "too-cheap"


def test_holes_and_walls_both_stand_in_the_way():
    weights = np.ma.masked_equal([[0.5, 9.0], [1.25, 2.0]], 9)
    board = ew.Board([[0, 0], [0, 1]], weights=weights, decimals=2)
    assert board.walls.tolist() == [[False, True], [False, True]]
    assert ew.Query(board, cost=1.25).walk().cost == Decimal("1.25")
    assert ew.Query(board, sum=Decimal("1.75")).count() == 1
    assert list(ew.Query(board, cost="..1.2").reach()) == [(0, 0)]


def test_tiles_have_costs_and_arrows():
    board = ew.Board.parse("S~.\n.>.", tile_costs={"~": 3}, arrows="^v<>")
    assert board == ew.Board.parse("S~.\n.>.", tile_costs="~=3", arrows="^v<>")
    assert (board.weights[0, 1], board.arrows) == (3, {(1, 1): "R"})
    assert str(ew.Query(board, cost=range(5)).reach()[0, 2]) == "RR"
    assert ew.Query(board, cost="0..").check("DRU").reason == "against-arrow"


def test_a_pickle_keeps_weights_and_arrows():
    walls = [((0, 0), (0, 1))]
    board = ew.Board(
        weights=[[0.5, 2], [None, 1]], decimals=1, arrows={(1, 1): "U"}, thin_walls=walls
    )
    query = ew.Query(board, start=(1, 1), cost=2)
    assert pickle.loads(pickle.dumps(query)) == query
    assert pickle.loads(pickle.dumps(query.walk())).cost == 2


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"weights": [[1, -2]]}, "negative"),
        ({"weights": [[1, 2]], "walls": [[0], [0]]}, "weights are 1x2"),
        ({"weights": [[1, 2]], "arrows": {(0, 0): ">"}}, "an arrow must be"),
        ({"walls": [[1, 0]], "arrows": {(0, 0): "R"}}, "open cell"),
    ],
)
def test_bad_terrain_is_refused(keywords, message):
    with pytest.raises(ValueError, match=message):
        ew.Board(**keywords)
