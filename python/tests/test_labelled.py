"""Grids from other packages give their own file's answer, or are refused with the cause."""

import copy
import io
import json
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from PIL import Image

import exactwalk as ew

FRAME = pd.DataFrame([[5, 1, 7], [2, 8, 3]], columns=["west", "middle", "east"])
PAIRS = list("aabb"), list("cdcd")


def total(weights, **options):
    split = ew.split(weights, closest=True, **options)
    return split.north_east + split.south_west


def read_csv(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (read_csv(FRAME.to_csv()), "'Unnamed: 0'"),
        (read_csv(pd.DataFrame([[0, 1], [1, 0]]).to_csv()), "'Unnamed: 0'"),
        (FRAME.reset_index(), "'index'"),
        (FRAME.rename_axis("id").reset_index(), "row labels"),
        (pd.crosstab(*map(np.array, PAIRS), margins=True), '"All"'),
        (pd.crosstab(np.arange(30), np.arange(30), margins=True), '"All"'),
        (pd.concat([FRAME, FRAME.sum().to_frame("Total").T]), '"Total"'),
        (FRAME.assign(total=FRAME.sum(axis=1)), '"total"'),
        (read_csv("x,y,z\n0,0,5\n1,0,1\n0,1,2\n1,1,4"), "point list"),
    ],
)
def test_a_frame_is_checked_as_its_file_is(frame, words):
    for read in ew.split, ew.Board, lambda it: ew.Board(numbers=it, clues="order"):
        with pytest.raises(ValueError, match=f"{words}.*to_numpy") as raised:
            read(frame)
        assert "(use" not in str(raised.value)
    assert total(frame.to_numpy()) == frame.to_numpy().sum()


def test_a_frame_of_cells_is_read_whatever_its_labels():
    for frame in [
        FRAME,
        read_csv(FRAME.to_csv(), index_col=0),
        FRAME.set_axis([2021, 2022, 2023], axis=1).set_axis(["a, b", 'c"'], axis=0),
        FRAME.set_axis(["0", "1", "2"], axis=1),
        FRAME.set_axis(["Yield 2020", "a\nb", "Yield 2020"], axis=1),
        FRAME.set_axis(pd.MultiIndex.from_product([["sum"], list("abc")]), axis=1),
    ]:
        assert ew.split(frame) == ew.split(FRAME.to_numpy())
    assert total(pd.crosstab(*map(np.array, PAIRS))) == 4
    assert total(FRAME.astype("Int64").mask(FRAME == 5)) == 21


def test_a_missing_number_is_an_empty_cell():
    text = ",,3\n,1,\n,,5"
    frame, board = read_csv(text, header=None), ew.Board.parse(". . 3\n. 1 .\n. . 5", clues="steps")
    rows = [[None, math.nan, 3], [pd.NA, 1.0, 0], [0, 0, 5]]
    for numbers in frame, frame.astype("Int64"), frame.convert_dtypes(), frame.to_numpy(), rows:
        assert ew.Board(numbers=numbers, clues="steps") == board
    for bad, error in (1.5, ValueError), (math.inf, ValueError), ("#", TypeError):
        with pytest.raises(error, match="numbers"):
            ew.Board(numbers=[[1, bad]], clues="steps")


@pytest.mark.parametrize("keyword", ["start", "goal", "via"])
def test_cells_from_numpy(keyword):
    def query(cells):
        return ew.Query(ew.Board.open(3, 4), steps=5, **{keyword: cells})

    mask = np.zeros((3, 4), bool)
    mask[0, 1] = True
    assert query(np.where(mask)) == query([(0, 1)])
    mask[2, 3] = True
    assert query(np.argwhere(mask)) == query(pd.DataFrame(np.argwhere(mask)))
    assert query(np.argwhere(mask)) == query([(0, 1), (2, 3)])
    with pytest.raises(ValueError, match="argwhere"):
        query(np.where(mask))
    with pytest.raises(TypeError, match="argwhere"):
        query(mask[:, :2])
    mask[1, 0] = True
    assert query(np.nonzero(mask)) == query([(0, 1), (1, 0), (2, 3)])


@pytest.mark.filterwarnings("ignore::exactwalk.FileWarning")
@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
def test_an_image_is_read_as_its_file_is(mode):
    image = Image.fromarray(np.uint8([[255, 0, 255], [255, 255, 255]])).convert(mode)
    image.save("map.png")
    assert ew.Board(image) == ew.Board.read("map.png") == ew.Board([[0, 1, 0], [0, 0, 0]])
    assert total(image) == total("map.png") == (5 if mode == "1" else 5 * 255)


def test_a_data_array_keeps_its_holes_and_its_north():
    def raster(values, y=(1, 0), x=(0, 1), **attrs):
        return xr.DataArray(values, {"y": list(y), "x": list(x)}, ("y", "x"), attrs=attrs)

    values = np.uint8([[255, 1], [2, 1]])
    assert total(raster(values, _FillValue=255, scale_factor=1.0)) == 4
    assert total(raster(np.float32([[1e20, 1], [2, 1]]), missing_value=1e20)) == 4
    assert total(xr.decode_cf(raster(values, _FillValue=255).to_dataset(name="a"))["a"]) == 4
    for array, words in [
        (raster(values, y=(0, 1)), r"sortby\('y', ascending=False\)"),
        (raster(values, x=(1, 0)), r"sortby\('x', ascending=True\)"),
        (raster(values).T, r"transpose\(..., 'y', 'x'\)"),
        (raster(values, add_offset=10), "mask_and_scale"),
    ]:
        with pytest.raises(ValueError, match=words):
            ew.split(array)


def test_a_rasterio_dataset_is_refused_with_what_to_pass():
    class Dataset:
        def read(self, band):
            raise IndexError(band)

        read_masks = read

    for read in ew.split, ew.Board.read:
        with pytest.raises(TypeError, match="dataset.name"):
            read(Dataset())


def test_a_whole_number_is_exact_in_any_type():
    whole = np.float32(123456792)
    for target in whole, np.array(whole), xr.DataArray(whole), float(whole):
        assert ew.split([[5, 123456792]], target=target).north_east == 123456792
    assert total(np.array([[whole, 5]]), nodata=whole) == total([[123456792, 5]], nodata=whole) == 5
    assert ew.Walk("[D64R64]1000000000000000000").end == (64 * 10**18, 64 * 10**18)
    assert ew.Walk("[D64]500000000000000000 [U64]499999999999999999").end == (64, 0)
    with pytest.raises(ValueError, match="int64"):
        ew.Walk("D", start=(2**63 - 1, 0)).cells()


def test_a_copy_of_a_split_keeps_its_coordinates():
    raster = "ncols 2\nnrows 1\nxllcorner 10\nyllcorner 50\ncellsize 2\n1 1\n"
    copy.deepcopy(ew.split(io.StringIO(raster))).export("split.geojson")
    border = json.loads(Path("split.geojson").read_text())["features"][0]
    assert border["geometry"]["coordinates"][0] == [10, 52]
