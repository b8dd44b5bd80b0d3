import math
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agnostic_helpers import L1PolynomialClassifier, srm_tolerance
from agnostic_helpers.theory.vc import vc_deviation

REFERENCE = [  # index, class size, m, delta, the lecture's tolerance, the tight one
    (1, 1, 100, 0.05, 0.2716203031481239, 0.14802071873007983),
    (1, 2, 100, 0.05, 0.29604143746015965, 0.15929805107461026),
    (2, 16, 100, 0.05, 0.3689997768734743, 0.2066507889899474),
    (3, 1000, 1000, 0.05, 0.14930466086114075, 0.08211883611873783),
    (5, 2**20, 1000, 0.01, 0.19982982727292736, 0.10740876124221685),
    (10, 2**40, 10000, 0.1, 0.07984098201105598, 0.04243815315403101),
]


@pytest.mark.parametrize("row", REFERENCE)
def test_srm_tolerance_reference_values(row):
    *arguments, printed, tight = row
    assert srm_tolerance(*arguments) == pytest.approx(printed, rel=1e-13)
    assert srm_tolerance(*arguments, tight=True) == pytest.approx(tight, rel=1e-13)
    assert srm_tolerance(*arguments, tight=np.True_) == pytest.approx(tight, rel=1e-13)


@pytest.mark.parametrize(
    ("index", "size", "m", "delta"),
    [(3, 2**5000, 10**6, 1e-300), (10**400, 1, 1, 5e-324), (1, 2, 10**400, 0.5)],
    ids=["huge class", "huge index", "huge sample"],
)
def test_srm_tolerance_at_extreme_values(index, size, m, delta):
    printed = ((2 * (2 * size / Decimal(delta)).ln() + Decimal(index).ln()) / m).sqrt()
    tight = ((4 * index**2 * size / Decimal(delta)).ln() / (2 * m)).sqrt()
    assert math.isclose(srm_tolerance(index, size, m, delta), printed, rel_tol=1e-12)
    assert math.isclose(srm_tolerance(index, size, m, delta, tight=True), tight, rel_tol=1e-12)


@given(st.integers(1, 10**4), st.integers(1, 2**200), st.integers(1, 10**6), st.floats(1e-12, 0.999))
def test_both_srm_tolerances_meet_the_claimed_tail(index, size, m, delta):
    def log_hoeffding_tail(tight):
        return math.log(2) - 2 * m * srm_tolerance(index, size, m, delta, tight) ** 2

    claimed = math.log(delta / (2 * index**2 * size))
    assert log_hoeffding_tail(tight=False) < claimed
    assert log_hoeffding_tail(tight=True) == pytest.approx(claimed)


def test_srm_union_bound_sums_to_pi_squared_over_twelve():
    m, delta = 50, 0.05
    total = sum(
        i**3 * 2 * math.exp(-2 * m * srm_tolerance(i, i**3, m, delta, tight=True) ** 2)
        for i in range(1, 5001)
    )
    assert total + delta / (2 * 5000) == pytest.approx(delta * math.pi**2 / 12, rel=1e-7)


def test_vc_form_of_srm_picks_degree_two_for_a_disc_and_certifies_it():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2, 4000, 2))
    y = np.where((np.sum(X**2, axis=2) < 2 * math.log(2)) != (rng.random((2, 4000)) < 0.1), 1, -1)
    scores = {}
    for degree in (1, 2, 3, 4):
        model = L1PolynomialClassifier(degree).fit(X[0], y[0])
        tolerance = vc_deviation(math.comb(2 + degree, degree), 4000, 0.05 / (2 * degree**2))
        scores[degree] = 1 - model.score(X[0], y[0]) + tolerance
        assert 1 - model.score(X[1], y[1]) < scores[degree]
    assert min(scores, key=scores.get) == 2
    assert scores[2] < 0.5


def test_srm_index_zero_is_refused():
    with pytest.raises(ValueError, match="index must be a whole number, at least 1, but it is 0"):
        srm_tolerance(0, 1, 100, 0.05)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("index", 1.5), ("class_size", 0), ("class_size", math.inf), ("m", 0), ("m", "300")],
        *[("delta", 0), ("delta", 1), ("delta", math.nan), ("tight", "no")],
    ],
)
def test_srm_tolerance_refuses_bad_input(name, value):
    with pytest.raises(ValueError, match=f"^{name} must"):
        srm_tolerance(**{"index": 1, "class_size": 2, "m": 10, "delta": 0.1, name: value})
