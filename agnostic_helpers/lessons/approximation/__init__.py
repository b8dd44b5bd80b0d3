"""What notebook 08 imports."""

from agnostic_helpers.theory.approximation import (
    best_l1_coefficients,
    cauchy_schwarz_degree,
    l1_error,
    polynomial_values,
    squared_errors,
)
from agnostic_helpers.theory.estimates import mean
from agnostic_helpers.theory.hermite import hermite_features
from agnostic_helpers.theory.losses import fit_with_loss

from . import explorers, figures, practice, predictions, proofs
