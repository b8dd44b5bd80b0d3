"""What notebook 11 imports."""

from agnostic_helpers.kit import table
from agnostic_helpers.theory.chebyshev import chebyshev_error, least_error
from agnostic_helpers.theory.estimates import mean, proportion
from agnostic_helpers.theory.fourier import cube
from agnostic_helpers.theory.sensitivity import majority_weights, sensitivity_from_weights
from agnostic_helpers.theory.threshold import best_threshold

from . import explorers, figures, practice, predictions, proofs
