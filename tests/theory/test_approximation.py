import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats

from agnostic_helpers import L1PolynomialClassifier, sign_hermite_coefficients
from agnostic_helpers.theory.approximation import (
    MAX_BEST_DEGREE,
    asymptotic_squared_error,
    best_l1_coefficients,
    cauchy_schwarz_degree,
    halfspace_polynomial,
    l1_error,
    polynomial_values,
    squared_errors,
)
from agnostic_helpers.theory.estimates import mean

# θ: the squared errors at degrees 1, 3, 25 and 1001, and the limit of √d times the error
SQUARED = {
    0.0: ([0.3633802276324187, 0.2572769322378218, 0.09991849750295277, 0.016048054470588], 0.507949087474),
    0.5: ([0.3575685264529763, 0.2491122814320299, 0.08884305044071923, 0.014162592603989], 0.448263496366),
    1.0: ([0.2997357312283311, 0.1826360681796928, 0.06182465414442949, 0.009734276101560], 0.308086695126),
}
# degree: the best ℓ1 error at θ = 0, and that of the truncated series
L1 = {
    1: (0.5219362, 0.523716),
    3: (0.3990319, 0.415453),
    5: (0.3359127, 0.361670),
    9: (0.2673009, 0.302978),
    15: (0.2148273, 0.256736),
    25: (0.1704242, 0.215728),
}


def midpoint_rule(theta, step, reach):
    z = theta + step * (np.arange(-reach // step, reach // step) + 0.5)
    return z, step * stats.norm.pdf(z)


@pytest.mark.parametrize("theta", SQUARED)
def test_squared_error_falls_like_one_over_root_degree(theta):
    expected, limit = SQUARED[theta]
    errors = squared_errors(10_000, theta)
    assert errors[[1, 3, 25, 1001]] == pytest.approx(expected, abs=1e-13)
    assert asymptotic_squared_error(100, theta) == pytest.approx(limit / 10)
    assert errors[-1] == pytest.approx(limit / 100, rel=0.005)


@given(st.floats(-50, 50))
def test_lemma_1_holds_with_one_constant_for_every_theta(theta):
    scaled = squared_errors(300, theta) * np.sqrt(np.arange(301))
    assert 0 <= scaled.min() <= scaled.max() <= 2 * math.sqrt(2) / (math.pi * (1 - 1 / math.e))


def test_squared_error_keeps_its_digits_for_a_far_away_step():
    assert squared_errors(3_000, 10)[-1] / asymptotic_squared_error(3_000, 10) == pytest.approx(1, abs=0.02)


@settings(max_examples=25)
@given(st.integers(0, 30), st.floats(-3, 3), st.sampled_from([0, 0.3]))
def test_both_errors_agree_with_numerical_integration(degree, theta, disturbance):
    coefficients = sign_hermite_coefficients(degree, theta)
    changes = disturbance * np.random.default_rng(degree).normal(size=degree + 1)
    z, masses = midpoint_rule(theta, 0.001, 18)
    gaps = np.abs(polynomial_values(coefficients + changes, z) - np.sign(z - theta))
    assert l1_error(coefficients + changes, theta) == pytest.approx(masses @ gaps, abs=1e-5)
    assert squared_errors(degree, theta)[-1] + changes @ changes == pytest.approx(masses @ gaps**2, abs=1e-5)


@pytest.mark.parametrize("degree", L1)
def test_the_best_l1_polynomial_beats_the_truncation_and_cauchy_schwarz(degree):
    best, truncated = l1_error(best_l1_coefficients(degree)), l1_error(sign_hermite_coefficients(degree))
    assert (best, truncated) == pytest.approx(L1[degree], abs=1e-5)
    assert best < truncated < math.sqrt(squared_errors(degree)[-1])


@pytest.mark.parametrize(("degree", "theta"), [(0, 0.3), (2, 1.0), (4, -0.7013), (7, 2.0), (6, 0.0)])
def test_the_best_l1_error_agrees_with_highs_on_monomials(degree, theta):
    z, masses = midpoint_rule(theta, 0.007, 10)
    dual = optimize.linprog(
        -masses * np.sign(z - theta) * 1e3,
        A_eq=np.vander(z, degree + 1).T * masses * 1e3,
        b_eq=np.zeros(degree + 1),
        bounds=(-1, 1),
    )
    assert l1_error(best_l1_coefficients(degree, theta), theta) == pytest.approx(-dual.fun / 1e3, abs=2e-5)


def test_an_even_degree_gains_nothing_at_zero_even_at_the_highest_degree():
    odd, even = (l1_error(best_l1_coefficients(d)) for d in (MAX_BEST_DEGREE - 1, MAX_BEST_DEGREE))
    assert even == pytest.approx(odd, abs=2e-5)
    assert odd == pytest.approx(0.886 / math.sqrt(MAX_BEST_DEGREE + 1), rel=0.002)


@pytest.mark.parametrize("theta", [-1e300, -9.0, 50.0])
def test_a_far_away_step_is_fitted_by_a_constant(theta):
    assert l1_error(best_l1_coefficients(3, theta), theta) < 1e-8
    assert l1_error([np.sign(theta)], theta) == pytest.approx(2)


@pytest.mark.parametrize("n", [1, 2, 50])
def test_the_lifted_polynomial_has_the_same_error_in_every_dimension(n):
    rng = np.random.default_rng(n)
    X, w = rng.normal(size=(40_000, n)) / math.sqrt(n), 3 * rng.normal(size=n)
    w0 = -0.8 * np.linalg.norm(w) / math.sqrt(n)
    gaps = np.abs(halfspace_polynomial(X, w, w0, 5) - np.sign(X @ w + w0))
    assert mean(gaps, 0.999).covers(l1_error(sign_hermite_coefficients(5, 0.8), 0.8))


def test_cauchy_schwarz_asks_for_a_degree_like_epsilon_to_the_minus_four():
    for epsilon in (0.3, 0.2, 0.1):
        degree = cauchy_schwarz_degree(epsilon)
        assert squared_errors(degree)[-1] <= epsilon**2 < squared_errors(degree)[-2]
        assert degree == pytest.approx((2 / math.pi) ** 3 / epsilon**4, abs=2)
    assert cauchy_schwarz_degree(0.1, theta=4) == 0


def test_enough_degree_learns_a_noisy_halfspace_that_a_line_cannot():
    rng = np.random.default_rng(0)
    X, fresh = rng.normal(size=(2, 4_000, 3))
    w = np.array([2, -3, 6]) / 7
    y = np.sign(X @ w - 1) * np.where(rng.random(len(X)) < 0.1, -1, 1)
    line, cubic = (L1PolynomialClassifier(d).fit(X, y).score(fresh, np.sign(fresh @ w - 1)) for d in (1, 3))
    assert line < 0.9 < 0.97 < cubic


@pytest.mark.parametrize("size", [1e-320, 1.7e308])
def test_the_lifted_polynomial_ignores_the_scale_of_the_halfspace(size):
    X = [[0.3, -0.2], [1, 2]]
    expected = halfspace_polynomial(X, [1, 1], -1, 3)
    assert halfspace_polynomial(X, [size, size], -size, 3) == pytest.approx(expected)


def test_a_halfspace_that_is_too_far_out_for_a_float_is_constant():
    assert halfspace_polynomial([[1, 2]], [1e-320, 0], 1, 3).tolist() == [1]


def test_without_the_gaussian_weight_the_integral_diverges():
    def integral(reach):
        z = np.linspace(-reach, reach, 2_000)
        return np.trapezoid((polynomial_values(sign_hermite_coefficients(1), z) - np.sign(z)) ** 2, z)

    assert integral(1e4) / integral(1e3) == pytest.approx(1_000, rel=0.01)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: squared_errors(3, "0"), "theta"),
        (lambda: asymptotic_squared_error(0), "degree"),
        (lambda: cauchy_schwarz_degree(0), "epsilon"),
        (lambda: cauchy_schwarz_degree(0.01), r"degree of about 10\^7.4"),
        (lambda: polynomial_values([1e308, 1e308], [5]), "coefficients .* overflows"),
        (lambda: l1_error([]), "coefficients must not be empty"),
        (lambda: l1_error(np.ones(3_000)), "degree .* 2,000"),
        (lambda: best_l1_coefficients(41), "degree .* 40"),
        (lambda: best_l1_coefficients(3, math.inf), "theta"),
        (lambda: halfspace_polynomial([[1, 2]], [1], 0, 3), "w must have 2 entries"),
        (lambda: halfspace_polynomial([[1, 2]], [0, 0], 0, 3), "not all 0"),
    ],
)
def test_bad_approximation_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
