import pytest

from agnostic_helpers.views.boosting_explorers import boosting_explorer


@pytest.fixture(scope="module")
def explorer():
    return boosting_explorer()


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("~x1 | ~x2 | ~x3 | ~x4 | ~x5 | ~x6", "Round 2 picks “¬x1” (shaded), with edge 0.254"),
        ("x2 and not x10", "ended early: round 1 picks “x2 ∧ ¬x10”"),
        ("true", "ended early: round 1 picks “true”"),
    ],
)
def test_a_typed_formula_is_boosted(explorer, formula, expected):
    assert expected in explorer.frame(formula=formula, t=2).reading


@pytest.mark.parametrize(
    ("formula", "message"), [("x11", "177,147 conjunctions"), ("x1 & <b>$", "'<' at character 6")]
)
def test_a_formula_that_cannot_be_boosted_is_explained(explorer, formula, message):
    with pytest.raises(ValueError, match=message):
        explorer.frame(formula=formula)
