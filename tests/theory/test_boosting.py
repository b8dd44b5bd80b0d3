import math
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from agnostic_helpers.theory.boosting import Round, Vote, adaboost, guaranteed_rounds
from agnostic_helpers.theory.dnf import (
    DNF,
    Conjunction,
    best_conjunction,
    conjunction_errors,
    cube,
    parity_dnf,
    random_dnf,
)

PAIRS = DNF([(1, 2), (3, 4), (5, 6), (7, 8)])


def test_adaboost_agrees_with_scikit_learn_on_stumps():
    def stump(X, y, weights):
        return DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, y, sample_weight=weights)

    rng = np.random.default_rng(0)
    X, fresh = rng.normal(size=(2, 200, 3))
    y = np.where(X.sum(axis=1) + rng.normal(size=200) > 0, 1, -1)
    ours, theirs = adaboost(X, y, stump, 12), AdaBoostClassifier(n_estimators=12, random_state=0).fit(X, y)
    assert [r.error for r in ours.rounds] == pytest.approx(theirs.estimator_errors_)
    assert [2 * r.alpha for r in ours.rounds] == pytest.approx(theirs.estimator_weights_)
    assert np.array_equal(ours.staged_predictions(fresh)[1:], list(theirs.staged_predict(fresh)))
    assert np.array_equal(ours.predict(fresh), theirs.predict(fresh))


@settings(max_examples=15)
@given(st.integers(1, 3), st.integers(1, 3), st.integers(0, 2**32))
def test_boosted_conjunctions_learn_any_dnf_within_the_guaranteed_rounds(s, width, seed):
    X, edge = cube(4), 1 / (4 * s - 2)
    y = random_dnf(4, s, width, seed).predict(X)
    vote = adaboost(X, y, best_conjunction, guaranteed_rounds(16, edge))
    assert max(r.error for r in vote.rounds) <= 1 / 2 - edge + 1e-9
    assert ((vote.staged_predictions(X) != y).mean(axis=1) <= vote.error_bounds()).all()
    assert np.array_equal(vote.predict(X), y)


def test_a_learner_that_is_only_nearly_optimal_is_boosted_to_a_pac_learner_for_dnf():
    def laziest_allowed(X, y, weights):
        errors = conjunction_errors(X, y, weights)
        worst = np.argmax(np.where(errors <= errors.min() + 1 / 80, errors, 0))
        demands = np.unravel_index(worst, errors.shape)
        return Conjunction(i if demand else -i for i, demand in enumerate(demands, 1) if demand != 2)

    sample = np.random.default_rng(0).integers(0, 2, (300, 8))
    vote = adaboost(sample, PAIRS.predict(sample), laziest_allowed, 60)
    assert len(vote.rounds) == 60
    assert max(r.error for r in vote.rounds) <= 1 / 2 - 1 / 80
    assert np.mean(vote.predict(cube(8)) != PAIRS.predict(cube(8))) <= 0.02


def test_the_boosting_bound_is_the_mean_exponential_loss():
    X = cube(8)
    y = PAIRS.predict(X)
    vote = adaboost(X, y, best_conjunction, 15)
    losses = np.exp(-y * np.cumsum([0 * y] + [r.alpha * r.hypothesis.predict(X) for r in vote.rounds], 0))
    assert vote.error_bounds() == pytest.approx(losses.mean(axis=1))
    for r, loss in zip(vote.rounds, losses, strict=False):
        assert r.weights == pytest.approx(loss / loss.sum())


@pytest.mark.parametrize(("formula", "first_zero"), [(PAIRS, 7), (parity_dnf([1, 2, 3, 4]), 16)])
def test_the_order_of_summation_changes_no_choice(formula, first_zero):
    runs = []
    for seed in range(3):
        X = np.random.default_rng(seed).permutation(cube(8))
        y = formula.predict(X)
        vote = adaboost(X, y, best_conjunction, 60)
        assert (vote.staged_predictions(X) == y).all(axis=1).argmax() == first_zero
        runs.append([r.hypothesis for r in vote.rounds])
    assert runs[0] == runs[1] == runs[2]


def test_a_perfect_weak_hypothesis_ends_the_boosting_and_outvotes_the_rest():
    X = cube(5)
    y = Conjunction([1, 2, 3, 4, 5]).predict(X)
    offers = iter([Conjunction([1, 2, 3, 4]), Conjunction([1, 2, 3, 4, 5])])
    vote = adaboost(X, y, lambda *_: next(offers), 10)
    assert [r.error for r in vote.rounds] == [1 / 32, 0]
    assert np.array_equal(vote.predict(X), y)
    assert vote.error_bounds()[-1] == 0


def test_boosting_stops_when_there_is_no_edge():
    vote = adaboost([[0], [0]], [1, -1], best_conjunction, 10)
    assert vote.rounds == ()
    assert vote.predict([[0], [1]]).tolist() == [1, 1]


def test_a_vote_that_is_tied_but_for_rounding_gives_plus_one():
    says = [(Conjunction(), 0.3), (Conjunction([1]), 0.1), (Conjunction([1]), 0.2)]
    assert Vote(tuple(Round(np.ones(1), h, 0.4, alpha) for h, alpha in says)).predict([[0]]) == [1]


@given(st.integers(1, 10**9), st.floats(0.001, 0.5))
def test_guaranteed_rounds_is_the_first_to_leave_less_than_one_mistake(m, edge):
    rounds = guaranteed_rounds(m, edge)
    assert m * math.exp(-2 * edge**2 * rounds) < 1 <= m * math.exp(-2 * edge**2 * (rounds - 1))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: adaboost([[0]], [0], best_conjunction, 5), "y must hold only -1 and"),
        (lambda: adaboost([[0]], [1], best_conjunction, 0), "rounds"),
        (lambda: adaboost([[0]], [1], "stumps", 1), "weak_learner must be a function"),
        (lambda: adaboost([[0]], [1], lambda *_: SimpleNamespace(predict=lambda X: [0]), 1), "predictions"),
        (lambda: adaboost(cube(15), np.ones(2**15), best_conjunction, 1000), "32,768,000 numbers"),
        (lambda: adaboost([[0]], [1], lambda X, y, weights: y, 1), "weak_learner must return a hypothesis"),
        (lambda: guaranteed_rounds(10, 0), "edge"),
        (lambda: guaranteed_rounds(0, 0.1), "m must"),
    ],
)
def test_bad_boosting_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
