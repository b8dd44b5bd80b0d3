import re
from itertools import product

import numpy as np
import pytest
from matplotlib.figure import Figure

from agnostic_helpers.theory.erm_problems import rivals_failure
from agnostic_helpers.theory.growth import halfplane_labellings
from agnostic_helpers.views.bounds_explorers import rivals_explorer
from agnostic_helpers.views.bounds_vc import _shade_halfplane, shattering_explorer


def test_the_shaded_halfplane_holds_exactly_the_points_labelled_1():
    points, ax = np.random.default_rng(0).uniform(-1, 1, (5, 2)), Figure().subplots()
    for labels in halfplane_labellings(points) - {(0,) * 5, (1,) * 5}:
        _shade_halfplane(ax, points, labels)
        assert tuple(ax.patches[-1].get_path().contains_points(points)) == labels


def test_typed_points_are_read_in_any_spelling():
    explorer = shattering_explorer()
    assert "is not one of them" in explorer.frame(kind="intervals", m=3, ones="a,C").reading
    assert "is one of them (left out until m is larger: J)" in explorer.frame(m=3, ones="ACJ").reading
    with pytest.raises(ValueError, match="letters from A to J"):
        explorer.render(ones="<b>$1")


def test_the_rivals_reading_is_close_to_the_exact_sample_size():
    explorer = rivals_explorer()
    for class_size, noise in product([2, 100_000], [0, 0.4]):
        reading = explorer.frame(class_size=class_size, noise=noise).reading
        about = int(re.search(r"about m = ([\d,]+)", reading)[1].replace(",", ""))
        assert rivals_failure(class_size, round(1.1 * about), noise, 0.101) <= 0.05
        assert rivals_failure(class_size, round(0.9 * about), noise, 0.101) > 0.05
