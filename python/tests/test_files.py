"""What a file says besides its cells reaches Python too."""

import pickle
from pathlib import Path

import pytest

import exactwalk as ew

SAMPLES = Path(__file__).parents[2] / "tests/suite/formats/samples"
pytestmark = pytest.mark.filterwarnings("ignore::exactwalk.FileWarning")


def test_the_files_beside_a_raster_count():
    path = SAMPLES / "small/sidecar-nodata.tif"
    with open(path, "rb") as opened:
        for file in path, str(path), opened:
            assert ew.split(file).north_east == 2
    assert ew.Board.read(path, walls=9).walls.tolist() == [[False, True], [False, False]]
    with pytest.raises(ValueError, match="mask"):
        ew.split(SAMPLES / "small/sidecar-mask.tif")


def test_a_tiled_map_has_its_own_moves():
    board = pickle.loads(pickle.dumps(ew.Board.read(SAMPLES / "small/hex.tmx", walls=2)))
    query = ew.Query(board, start=(0, 1), goal=(1, 0), steps=1)
    assert (board.moves, str(query.walk())) == ("hex-odd-r", "[DL]")
    assert query.replace(moves="four").count() == 0
    staggered = SAMPLES / "small/staggered.tmx"
    with pytest.raises(ValueError, match="staggered.*moves="):
        ew.Board.read(staggered, floor=1)
    assert ew.Query(ew.Board.read(staggered, floor=1, moves="king"), steps=1).count() == 3


def test_an_infinite_map_keeps_its_sides():
    board = pickle.loads(pickle.dumps(ew.Board.read(SAMPLES / "chunks-csv.tmx", walls=5)))
    assert ew.Query(board, start="left", steps=0).count() == 2


def test_the_suggested_places_are_a_keyword():
    with pytest.raises(ValueError, match="decimals=1,"):
        ew.split([[0.1, 0.4], [0.3, 0.2]])
