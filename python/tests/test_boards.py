import io
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import exactwalk as ew

WALLS = np.array([[0, 0, 1], [1, 0, 0]], bool)
with pytest.warns(ew.FileWarning, match="2x2 rooms"):
    MAZE = ew.Board.parse("+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+")


@pytest.mark.parametrize(
    "walls",
    [
        WALLS,
        WALLS.tolist(),
        WALLS.astype(">i4"),
        WALLS.astype(np.float16),
        WALLS.astype(object),
        np.asfortranarray(WALLS),
        WALLS[::-1, ::-1].copy()[::-1, ::-1],
        np.ma.array(np.where(WALLS, np.nan, 0), mask=WALLS),
        pd.DataFrame(WALLS),
        pd.DataFrame([[0, 0, None], [1, 0, 0]], dtype="Int8"),
        [[0, False, None], [True, 0.0, 0]],
    ],
)
def test_walls_come_in_any_form(walls):
    board = ew.Board(walls=walls)
    assert board == ew.Board.parse("..#\n#..") and np.array_equal(board.walls, WALLS)


def test_a_large_board_crosses_as_an_array():
    walls = np.random.default_rng(1).random((1000, 1100)) < 0.3
    board = ew.Board(walls.T)
    assert board.shape == (1100, 1000) and np.array_equal(board.walls, walls.T)
    assert board.is_open((7, 9)) != walls[9, 7]
    assert len(pickle.dumps(board)) < walls.size / 7


@pytest.mark.parametrize(
    ("walls", "error", "words"),
    [
        ([[0, 7]], ValueError, "tiles == 7"),
        ([[0, np.nan]], ValueError, "nan"),
        ([[0, 1], [0]], ValueError, "row 1 has 1 cells"),
        ([0, 1], ValueError, "rows and columns"),
        ([], ValueError, "at least one row"),
        (["..#"], TypeError, "numbers or bools"),
        (np.broadcast_to(False, (10**6, 10**6)), ValueError, r"2\^28"),
        (None, TypeError, "Board.open"),
    ],
)
def test_bad_walls_are_refused(walls, error, words):
    with pytest.raises(error, match=words):
        ew.Board(walls)


def test_boards_compare_and_pickle_by_value():
    boards = [
        ew.Board.plane(),
        ew.Board.open(2, 3),
        ew.Board.open(10**18, 10**18),
        ew.Board(WALLS),
        ew.Board.parse("S.#\n#.G"),
        ew.Board.parse("SS#\n#.G"),
        MAZE,
        ew.Board(WALLS, thin_walls=[((0, 0), (0, 1))]),
        ew.Board(WALLS, numbers={(0, 0): 1}, clues="steps"),
    ]
    twins = pickle.loads(pickle.dumps(boards))
    assert twins == boards and len({*boards, *twins}) == len(set(map(repr, boards))) + 1
    assert ew.Board(np.zeros((2, 3))) == eval(repr(boards[1]), vars(ew))
    assert repr(boards[4]) == "<Board 2x3 with walls start=(0, 0) goals=[(1, 2)]>"
    for board in boards[0], boards[2]:
        with pytest.raises(ValueError, match="array"):
            _ = board.walls


def test_marks_stand_in_for_keywords_but_reach_ignores_goals():
    query = ew.Query(ew.Board.parse(".S.\n..G"), steps=2)
    assert [str(walk) for walk in query.list()] == ["DR", "RD"]
    assert list(query.reach()) == list(query.count(by="cell")) == [(0, 1), (1, 0), (1, 2)]
    assert list(query.replace(goal=(1, 0)).reach()) == [(1, 0)]
    assert query.replace(goal="any").count() == 7
    two_starts = ew.Board.parse("S.S")
    assert ew.Query(two_starts, start=(0, 2), steps=1).count() == 1
    with pytest.raises(ValueError, match="choose a start with `start`"):
        ew.Query(two_starts, steps=1)


def test_thin_walls():
    assert MAZE.thin_walls.tolist() == [[[0, 0], [0, 1]]]
    assert str(ew.Query(MAZE, steps="0..").walk()) == "DRU"
    with pytest.raises(ValueError, match="share a side"):
        ew.Board(WALLS, thin_walls=[((0, 0), (1, 1))])
    with pytest.raises(TypeError, match="pairs of cells"):
        ew.Board(WALLS, thin_walls=[((0, 0), (0, 1.5))])


def test_a_puzzle_from_a_file_or_an_array():
    board = ew.Board(numbers=[[0, 0, 3], [0, 1, 0], [0, 0, 5]], clues="steps")
    assert board == ew.Board.parse(". . 3\n. 1 .\n. . 5", clues="steps")
    assert (board.clues, board.numbers) == ("steps", {(1, 1): 1, (0, 2): 3, (2, 2): 5})
    assert ew.Query(board).count() == 1
    assert ew.Query(board).walk().grid().tolist() == [[9, 2, 3], [8, 1, 4], [7, 6, 5]]
    zip_puzzle = ew.Board(numbers=np.ma.masked_less([[1, 0], [-1, 2]], 0), clues="order")
    assert str(ew.Query(zip_puzzle).walk()) == "RD"


TILED = """{"type": "map", "width": 3, "height": 2, "orientation": "orthogonal", "layers": [
    {"type": "tilelayer", "name": "Sky", "width": 3, "height": 2, "data": [0, 0, 0, 0, 0, 0]},
    {"type": "tilelayer", "name": "Rock", "width": 3, "height": 2, "data": [0, 0, 4, 4, 0, 0]}]}"""


@pytest.mark.filterwarnings("ignore::exactwalk.FileWarning")
@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("..~\nX..", dict(walls="~X")),
        ("3,3,12\n7,3,3", dict(walls=[7, 12])),
        ("3,3,12\n17,3,3", dict(walls=range(10, 20))),
        ("3,3,12\n7,3,3", dict(floor=3)),
        ("S.#\n#.G", dict(no_marks=True)),
        ("0,0,NA\n-9,0,0", dict(nodata=["NA", -9])),
        ("9|9|9|9\n9|0|0|1\n9|1|0|0", dict(skip_rows=1, skip_cols=1, separator="|")),
        (TILED, dict(layer="Rock", walls=4)),
    ],
)
def test_each_keyword_for_a_file(text, options):
    Path("map").write_text(text)
    for file in ["map", Path("map"), io.StringIO(text), io.BytesIO(text.encode())]:
        assert ew.Board.read(file, **options) == ew.Board(WALLS)


def test_other_marks():
    board = ew.Board.parse("P.#\n#.X", start_mark="P", goal_mark="X")
    assert (board.start, board.goals) == ((0, 0), ((1, 2),))


def test_notes_are_warnings_about_the_callers_line():
    with pytest.warns(ew.FileWarning, match="skipped line 1") as warnings:
        ew.Board.parse("Level one\n..#\n#..")
    assert warnings[0].filename == __file__


def test_errors_about_a_file_name_it_and_a_keyword():
    Path("map.txt").write_text("..~\n#..")
    with pytest.raises(ValueError, match=r"^map\.txt: line 1, column 3: .*`walls`"):
        ew.Board.read("map.txt")
    with pytest.raises(ValueError, match="`walls`.*`floor`"):
        ew.Board.read("map.txt", walls="~", floor=".")
    with pytest.raises(FileNotFoundError):
        ew.Board.read("missing.txt")
    with pytest.raises(TypeError, match="`wall` is not a keyword"):
        ew.Board.read("map.txt", wall="~")
