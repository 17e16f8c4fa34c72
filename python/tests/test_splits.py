import io
import math
import pickle
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import exactwalk as ew

WEIGHTS = np.array([[5, 1, 7], [2, 8, 3]])
RASTER = "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 50\ncellsize 2\nNODATA_value -1\n2 -1\n1 1\n"


def total(weights, **options):
    split = ew.split(weights, closest=True, **options)
    return split.north_east + split.south_west


@pytest.mark.parametrize("dtype", [*"bBhHiIqQefdgO", ">i2", ">u8", ">f4"])
def test_any_type_and_any_stride(dtype):
    weights = WEIGHTS.astype(dtype)
    wide = np.zeros((4, 9), dtype)
    wide[::-2, ::3] = weights
    for same in [weights, np.asfortranarray(weights), wide[::-2, ::3], weights[None]]:
        split = ew.split(same)
        assert (split.border, split.north_east, split.south_west) == ("SEEES", 13, 13)
    masked = np.ma.array(weights, mask=WEIGHTS == 8)
    assert total(masked) == total(np.ma.array(masked.T, copy=True).T) == total(list(masked)) == 18


def test_a_large_array_is_read_in_its_own_order():
    weights = np.random.default_rng(1).integers(0, 1000, (1100, 700)).T[:, ::-1]
    split = ew.split(np.ma.masked_greater(weights, 900), closest=True)
    labels, kept = split.labels(), np.where(weights > 900, 0, weights)
    assert (labels.dtype, labels.shape) == (bool, weights.shape)
    assert (split.north_east, split.south_west) == (kept[labels].sum(), kept[~labels].sum())


def test_unaligned_and_bool_arrays():
    unaligned = np.frombuffer(b"\0" + WEIGHTS.tobytes(), WEIGHTS.dtype, offset=1).reshape(2, 3)
    assert ew.split(unaligned) == ew.split(WEIGHTS)
    assert total(WEIGHTS > 2) == total(np.ma.array(WEIGHTS > 0, mask=WEIGHTS <= 2)) == 4


def test_mixed_values_lose_no_digit():
    big = 2**60 + 1
    assert total([[big, 1.0]]) == total([[big], [1.0]]) == big + 1
    assert total([[2**63 + 1, 1], [1, 1]]) == 2**63 + 4
    assert total(pd.DataFrame({"a": [big, 1], "b": [1.0, 2.0]})) == big + 4
    assert (
        total([[Decimal("0.1000000000000000001"), 0]], decimals=19) == Decimal(10**18 + 1) / 10**19
    )
    # As a float64 this would be 0.10000000149.
    tenth = np.float32(0.1)
    frame = pd.DataFrame({"a": np.array([tenth]), "b": [0.5]})
    assert total(frame, decimals=11) == total([[tenth, 0.5]], decimals=11) == Decimal("0.6")


def test_missing_values_weigh_nothing_but_nan_must_be_named():
    frame = pd.DataFrame({"a": pd.array([4, None], "Int64"), "b": pd.array([None, 2], "Float64")})
    assert total(frame) == total([[4, None], [pd.NA, 2]]) == total(frame[["a"]]) + 2 == 6
    assert total([[4, math.nan], [-9999, 2]], nodata=[math.nan, -9999]) == 6
    with pytest.raises(ValueError, match="cell 0,1: .*nodata"):
        ew.split([[4, math.nan]])


def test_decimals_give_exact_sums_in_the_inputs_units():
    split = ew.split([[0.25, 1.5], [2, 0.35]], decimals=2, target=1.85)
    assert (split.north_east, split.south_west, split.gap) == (Decimal("1.85"), Decimal("2.25"), 0)
    with pytest.warns(ew.FileWarning, match="before rounding.*decimals=\\d") as warnings:
        assert total([[0.5, 1.5, 2.5]], decimals=0) == 4
    assert warnings[0].filename == __file__


@pytest.mark.parametrize(
    ("weights", "options", "error", "words"),
    [
        ([[1, -1]], {}, ValueError, "cell 0,1: .* negative"),
        (np.ma.array([[-101, 1]], mask=[[0, 1]]), {}, ValueError, "-101"),
        ([[1, 0.5]], {}, ValueError, "decimals"),
        ([[1, math.inf]], {}, ValueError, "inf"),
        ([[None, math.inf]], {}, ValueError, "inf"),
        ([[2**64, 1]], {}, ValueError, r"2\^64"),
        ([[1, object()]], {}, ValueError, "not a number"),
        ([[1j]], {}, TypeError, "complex"),
        (pd.DataFrame({"a": ["x"], "b": [1]}), {}, ValueError, "not a number"),
        (np.zeros((0, 3)), {}, ValueError, "at least one row"),
        (np.zeros((2, 2, 2)), {}, ValueError, "shape"),
        (5, {}, TypeError, "array"),
        ([[1, 1]], dict(target=0.5), ValueError, "target: .*`decimals`"),
        ([[1, 1]], dict(decimals=101), ValueError, "`decimals`"),
        ([[1, 1]], dict(skip_rows=1), ValueError, "for files"),
        (io.StringIO("0,1\n5,7"), {}, ValueError, "skip_rows=1"),
    ],
)
def test_bad_weights_are_refused(weights, options, error, words):
    with pytest.raises(error, match=words) as raised:
        ew.split(weights, **options)
    assert "--" not in str(raised.value)


def test_impossible_and_closest():
    answer = ew.split([[1, 2]])
    assert not answer and answer.reason == "odd-total" and "closest=True" in answer.message
    assert ew.split([[1, 2]], closest=True).gap == 1


def test_an_unproven_border_comes_with_the_exception():
    weights = np.random.default_rng(1).integers(0, 2**55, (20, 20))
    with pytest.raises(ew.Undecided, match="smaller gap") as raised:
        ew.split(weights, closest=True, time_limit=1e-6)
    assert raised.value.best.north_east == weights[raised.value.best.labels()].sum()


def test_checking_a_border():
    assert ew.split(WEIGHTS, check=ew.split(WEIGHTS)) and ew.split([[1, 2]], check="IMPOSSIBLE")
    wrong = ew.split(WEIGHTS, check="ESEES")
    assert (bool(wrong), wrong.reason, wrong.split.north_east) == (False, "wrong-sum", 8)
    assert ew.split(WEIGHTS, check="SE").reason == "wrong-shape"
    assert ew.split(WEIGHTS, check="IMPOSSIBLE").reason == "possible"


def test_a_file_gives_the_programs_answer_and_warnings(program):
    Path("w.csv").write_text("north,mid,south\n5,1,7\n2,8,3\n")
    with pytest.warns(ew.FileWarning, match="skipped line 1"):
        assert f"{ew.split('w.csv')}\n" == program("split w.csv").stdout


@pytest.mark.filterwarnings("ignore::exactwalk.FileWarning")
@pytest.mark.parametrize("ending", ["asc", "tif", "geojson"])
def test_exports_are_the_programs(program, ending):
    Path("in.asc").write_text(RASTER)
    ew.split("in.asc").export(f"ours.{ending}")
    program(f"split in.asc --export theirs.{ending}")
    assert Path(f"ours.{ending}").read_bytes() == Path(f"theirs.{ending}").read_bytes()


def test_masked_cells_are_exported_as_no_data():
    split = ew.split(np.ma.masked_equal([[2, 9], [1, 1]], 9))
    split.export("labels.asc")
    assert Path("labels.asc").read_text().endswith("1 -9999\n0 0\n")
    with pytest.raises(ValueError, match=r"\.geojson"):
        split.export("labels.xls")


def test_splits_compare_and_pickle_by_value():
    split = ew.split(WEIGHTS / 2, decimals=1)
    twin = pickle.loads(pickle.dumps(split))
    assert (twin, hash(twin), twin.svg()) == (split, hash(split), split.svg())
    assert np.array_equal(twin.labels(), split.labels()) and split != ew.split(WEIGHTS)
    with pytest.raises(ValueError, match="coordinates"):
        twin.export("labels.asc")


@pytest.mark.parametrize("direction", ["nw-se", "sw-ne", "north-south", "west-east"])
def test_each_direction_has_its_first_side(direction):
    weights = np.random.default_rng(1).integers(0, 50, (20, 30))
    split = ew.split(weights, direction=direction, target="1/4")
    assert split.sums[0] == weights[split.labels()].sum() == round(weights.sum() / 4)
    assert ew.split(weights, direction=direction, target="25%", check=split)
    assert ew.split(weights, direction=direction, check=split).reason == "wrong-sum"
    again = pickle.loads(pickle.dumps(split))
    assert (
        again == split and (again.labels() == split.labels()).all() and again.svg() == split.svg()
    )


def test_parts_have_labels_sums_and_exports(tmp_path):
    weights = np.random.default_rng(2).integers(0, 50, (20, 30))
    parts = ew.split(weights / 10, decimals=1, parts=5, tolerance="1%")
    sums = np.bincount(parts.labels().ravel(), weights.ravel())[1:]
    assert [10 * each for each in parts.sums] == sums.tolist()
    assert parts.gap == max(parts.sums) - min(parts.sums) <= sum(parts.sums) / 500
    parts.export(tmp_path / "zones.asc")
    assert (np.loadtxt(tmp_path / "zones.asc", skiprows=6) == parts.labels()).all()
    again = pickle.loads(pickle.dumps(parts))
    assert again == parts and again.svg() == parts.svg()


def test_parts_say_why_they_fail():
    assert ew.split([[9, 1, 1]], parts=2).reason == "heavy-cell"
    with pytest.raises(ew.Undecided, match="tolerance=4 accepts") as stalled:
        ew.split([[4, 5, 5]], parts=2, closest=True)
    assert (stalled.value.reason, stalled.value.best.sums) == ("stalled", (9, 5))
    for options in [{"parts": 4}, {"parts": 2, "target": 1}, {"band": 1}, {"direction": "up"}]:
        with pytest.raises(ValueError, match=r"parts|band|direction"):
            ew.split([[4, 5, 5]], **options)
