import io
from math import inf

import numpy as np
import pytest
import tifffile

import clew
from clew.formats import load


def tiff(table, nodata=None, **options):
    tags = [] if nodata is None else [(42113, "s", 0, nodata, True)]
    tifffile.imwrite(stream := io.BytesIO(), table, extratags=tags, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("dtype", "nodata", "options"),
    [
        ("u1", "255", {}),
        ("i1", "-1", {"compression": "zlib"}),
        ("i2", "-9999", {"compression": "lzw", "predictor": True}),
        ("u4", "4294967295", {"bigtiff": True}),
        ("f4", "-3.4028234663852886e+38", {"tile": (16, 16)}),
        ("f4", "3.4028235e+38", {"byteorder": ">"}),
        ("f8", "nan", {"compression": "zstd"}),
    ],
)
def test_a_tiff_has_its_values_as_costs_and_no_data_as_walls(dtype, nodata, options):
    data = tiff(np.array([[1, float(nodata), 3], [4, 5, 120]], dtype), nodata, **options)
    assert load(data, "map", format="costs").cost.tolist() == [[1, inf, 3], [4, 5, 120]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (tiff(np.ones((4, 4, 3), "u1")), "one band"),
        (tiff(np.zeros((2, 2), "f4")), "not 0.*wall=0"),
        (tiff(np.ones((40, 40)))[:-99], "damaged"),
        (b"P5 1 1 255 a", "must be a TIFF"),
    ],
    ids=["colour", "zero", "cut short", "pgm"],
)
def test_a_picture_that_is_not_costs_is_refused(data, message):
    with pytest.raises(clew.FormatError, match=message):
        load(data, "map", format="costs")


@pytest.mark.parametrize("compression", [None, "lzw"])
def test_any_damage_ends_in_a_maze_or_a_format_error(compression):
    whole, rng, outcomes = (
        tiff(np.ones((3, 3), "f4"), "-1", compression=compression),
        np.random.default_rng(0),
        set(),
    )
    for _ in range(200):
        data = np.frombuffer(whole, np.uint8).copy()
        data[rng.integers(len(data), size=2)] = rng.integers(256, size=2)
        try:
            outcomes.add(type(load(data.tobytes(), "map", format="costs")))
        except clew.FormatError as error:
            outcomes.add(type(error))
    assert outcomes == {clew.Maze, clew.FormatError}
