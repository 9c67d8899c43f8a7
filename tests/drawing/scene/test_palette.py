from itertools import combinations

import numpy as np
import pytest

from clew.drawing.scene import palette as inks
from clew.drawing.scene.palette import palette

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def lab(vision):
    linear = ((palette() / 255 + 0.055) / 1.055) ** 2.4
    seen = (linear @ np.transpose(VISION[vision])).clip(0, 1)
    x, y, z = np.cbrt(seen @ TO_XYZ.T / TO_XYZ.sum(axis=1)).T
    return np.column_stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISION)
def test_the_states_differ_to_every_eye(vision):
    colours = lab(vision)
    names = "FLOOR", "WAITING", "CUT", "VISITED", "WALL", "ROUTE", "CURRENT", "START", "GOAL"
    # A wide unit's cells are not shown in a search.
    covered = [("COVERED", name) for name in ("FLOOR", "WALL", "ROUTE", "START", "GOAL", "LINK")]
    for one, other in [*combinations([*names, "LINK"], 2), *covered]:
        apart = np.linalg.norm(colours[getattr(inks, one)] - colours[getattr(inks, other)])
        assert apart > 12, (one, other)


@pytest.mark.parametrize("vision", VISION)
def test_heat_darkens_with_distance_and_stays_lighter_than_a_wall(vision):
    lightness = lab(vision)[:, 0]
    assert (np.diff(lightness[inks.HEAT :: 4]) < 0).all()
    assert lightness[-1] > lightness[inks.WALL] + 20
