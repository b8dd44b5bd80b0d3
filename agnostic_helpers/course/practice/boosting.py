"""Checks for the exercises of notebook 06."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from ...theory.dnf import DNF, Conjunction, cube, hardest_instance, random_dnf
from ...theory.domain import Floats, Ints
from .checking import Case, Exercise

_Terms = Sequence[tuple[int, ...]]


def _terms(formula: DNF) -> _Terms:
    return [term.literals for term in formula.terms]


def _evaluation_cases() -> Iterator[Case]:
    small: list[_Terms] = [[(1,)], [(-2,)], [(1, -2), (2,)], [(1, 2), ()]]
    for terms in small + [_terms(random_dnf(4, 3, 2, seed)) for seed in range(3)]:
        for x in cube(max(2, DNF(terms).n)).tolist():
            yield {"terms": terms, "x": x}


check_is_true = Exercise(
    cases=_evaluation_cases,
    solve=lambda terms, x: bool(DNF(terms).predict([x])[0] == 1),
    misconceptions={
        "A negative literal asks for its variable to be 0.": (
            lambda terms, x: any(all(x[abs(i) - 1] for i in term) for term in terms)
        ),
        "That is an AND of ORs. A DNF needs all the literals of any one term.": (
            lambda terms, x: all(any(x[abs(i) - 1] == (i > 0) for i in term) for term in terms)
        ),
        "The empty term makes no demand, so it is true everywhere.": (
            lambda terms, x: any(term and Conjunction(term).predict([x])[0] == 1 for term in terms)
        ),
    },
)


def _witness_cases() -> Iterator[Case]:
    rng = np.random.default_rng(6)
    for s in (2, 3, 4):
        X, _, hardest = hardest_instance(s)
        for weights in (np.append(0, hardest[1:]), np.append(s + 1, np.arange(s) ** 2 + 1), hardest):
            yield {"terms": [(i,) for i in range(1, s + 1)], "X": X, "weights": weights / weights.sum()}
    for s, width, _ in product([1, 2, 3, 5], [2, 3], range(4)):
        weights = rng.dirichlet(np.full(16, 0.3))
        yield {"terms": _terms(random_dnf(4, s, width, rng)), "X": cube(4), "weights": weights}


def _error(literals: Sequence[int], terms: _Terms, X: Ints, weights: Floats) -> float:
    return float(weights[Conjunction(literals).predict(X) != DNF(terms).predict(X)].sum())


def _best_of(candidates: _Terms, terms: _Terms, X: Ints, weights: Floats) -> tuple[int, ...]:
    return min(candidates, key=lambda literals: _error(literals, terms, X, weights))


def _is_weak_enough(answer: Any, _expected: Any, case: Case) -> bool | str:
    s, error = len(case["terms"]), _error(answer, **case)
    allowed = (s - 1) / (2 * s - 1)
    return (
        error <= allowed + 1e-9 or f"Your conjunction has error {error:.3f}; the claim allows {allowed:.3f}."
    )


check_weak_conjunction = Exercise(
    cases=_witness_cases,
    solve=lambda terms, X, weights: _best_of([(), *terms], terms, X, weights),
    accepts=_is_weak_enough,
    misconceptions={
        "When most of the weight is positive, no term need be good. The empty conjunction () must count.": (
            lambda terms, X, weights: _best_of(terms, terms, X, weights)
        ),
        "Which candidate is best depends on the weights: add them up, do not count examples.": (
            lambda terms, X, weights: _best_of([(), *terms], terms, X, np.ones(len(X)))
        ),
    },
)


def _table_cases() -> Iterator[Case]:
    rng = np.random.default_rng(6)
    for n in (1, 2, 2, 3, 3, 4, 5, 7, 9, 12):
        yield {"table": rng.integers(1, 10, (2,) * n) * rng.choice([-1, 1], (2,) * n)}


def _extended(table: Ints, extend: Callable[[Any, Any], list[Any]]) -> Ints:
    for axis in range(table.ndim):
        table = np.stack(extend(table.take(0, axis), table.take(1, axis)), axis)
    return table


check_subcube_sums = Exercise(
    cases=_table_cases,
    solve=lambda table: _extended(table, lambda zero, one: [zero, one, zero + one]),
    misconceptions={
        "A free variable takes the sum over its two values, not their mean.": (
            lambda table: _extended(table, lambda zero, one: [zero, one, (zero + one) / 2])
        ),
        "The sum belongs at index 2, after the two fixed values.": (
            lambda table: _extended(table, lambda zero, one: [zero + one, zero, one])
        ),
        "Only the first variable may be free in your table. Extend every axis in turn.": (
            lambda table: np.concatenate([table, table.sum(axis=0, keepdims=True)])
        ),
    },
)
