import math
from decimal import Decimal, localcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from agnostic_helpers import vc_sample_size
from agnostic_helpers.theory.growth import sauer_bound
from agnostic_helpers.theory.vc import vc_deviation


@pytest.mark.parametrize(
    ("vc_dim", "m", "radius"),
    [
        (1, 100, 0.8802423094913335),
        (1, 1000, 0.3096246627031847),
        (2, 1000, 0.3887537498004592),
        (3, 10000, 0.16075006646481976),
        (10, 100000, 0.0943771860214481),
    ],
)
def test_vc_deviation_matches_reference(vc_dim, m, radius):
    assert vc_deviation(vc_dim, m, 0.05) == pytest.approx(radius, rel=1e-14)


@pytest.mark.parametrize(
    ("vc_dim", "epsilon", "m"), [(1, 0.1, 11544), (2, 0.1, 19898), (3, 0.05, 127824), (10, 0.1, 88053)]
)
def test_vc_sample_size_matches_reference(vc_dim, epsilon, m):
    assert vc_sample_size(vc_dim, epsilon, 0.05) == m


@given(st.integers(0, 12) | st.integers(0, 3000), st.integers(1, 8) | st.integers(1, 3000))
def test_vc_deviation_agrees_with_the_whole_number_sum(vc_dim, m):
    expected = math.sqrt(8 / m * math.log(40 * sauer_bound(vc_dim, 2 * m)))
    assert vc_deviation(vc_dim, m, 0.1) == pytest.approx(expected, rel=1e-14)


def bound_is_met(vc_dim, m, epsilon, delta):
    with localcontext(prec=80):
        term = total = Decimal(1)
        for j in range(1, vc_dim + 1):
            term = term * (2 * m - j + 1) / j
            total += term
        return (4 * total).ln() - m * Decimal(str(epsilon)) ** 2 / 8 <= Decimal(str(delta)).ln()


@given(st.integers(0, 1500), st.floats(1e-8, 0.999), st.floats(1e-300, 0.999))
def test_vc_sample_size_is_the_smallest(vc_dim, epsilon, delta):
    m = vc_sample_size(vc_dim, epsilon, delta)
    assert bound_is_met(vc_dim, m, epsilon, delta)
    assert not bound_is_met(vc_dim, m - 1, epsilon, delta)


@pytest.mark.parametrize(("vc_dim", "epsilon"), [(50_000, 0.1), (1001, 1e-8), (3, 1e-300), (2000, 1e-30)])
def test_vc_sample_size_at_extremes(vc_dim, epsilon):
    m = vc_sample_size(vc_dim, epsilon, 1e-300)
    assert bound_is_met(vc_dim, m, epsilon, 1e-300)
    assert not bound_is_met(vc_dim, m - 1 - m // 10**23, epsilon, 1e-300)


@pytest.mark.parametrize("vc_dim", [10**12, 10**60], ids=["1e12", "1e60"])
def test_huge_dimension_follows_the_entropy_formula(vc_dim):
    m = vc_sample_size(vc_dim, 0.1, 0.05)
    share = vc_dim / (2 * m)
    assert math.sqrt(16 * (special.entr(share) + special.entr(1 - share))) == pytest.approx(0.1, rel=1e-9)
    # At m = d the sum is half of 2^(2m), and its terms fall away most slowly.
    assert vc_deviation(vc_dim, vc_dim, 0.05) == pytest.approx(math.sqrt(16 * math.log(2)), rel=1e-10)


@given(st.integers(1, 10**6), st.floats(1e-6, 0.5), st.floats(1e-300, 0.999))
def test_theorem_2_holds_with_a_universal_constant(vc_dim, epsilon, delta):
    shape = (vc_dim * math.log(1 / epsilon) + math.log(1 / delta)) / epsilon**2
    assert 8 * shape <= vc_sample_size(vc_dim, epsilon, delta) <= math.ceil(144 * shape)


def test_vc_bound_covers_the_kolmogorov_smirnov_law():
    assert stats.kstwo.isf(0.05, 1000) == pytest.approx(0.043, abs=5e-4)
    for m in (10, 100, 1000):
        assert stats.kstwo.sf(vc_deviation(1, m, 0.05), m) <= 0.05


@pytest.mark.parametrize(
    ("name", "value"),
    [("vc_dim", -1), ("vc_dim", 1.5), ("vc_dim", 10**301), ("delta", 0), ("delta", 1), ("delta", math.nan)],
)
def test_vc_functions_name_a_bad_argument(name, value):
    with pytest.raises(ValueError, match=f"^{name} must"):
        vc_sample_size(**{"vc_dim": 2, "epsilon": 0.1, "delta": 0.1, name: value})
    with pytest.raises(ValueError, match=f"^{name} must"):
        vc_deviation(**{"vc_dim": 2, "m": 10, "delta": 0.1, name: value})


@pytest.mark.parametrize("value", [0, -1, 1.5, math.nan])
def test_vc_functions_refuse_a_bad_epsilon_or_m(value):
    with pytest.raises(ValueError, match=r"^epsilon must"):
        vc_sample_size(2, value, 0.1)
    with pytest.raises(ValueError, match=r"^m must"):
        vc_deviation(2, value, 0.1)
