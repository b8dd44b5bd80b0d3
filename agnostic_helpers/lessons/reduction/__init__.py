"""What notebook 04 imports."""

from agnostic_helpers.theory.estimates import mean
from agnostic_helpers.theory.halfspaces import Halfspace
from agnostic_helpers.theory.reduction import greedy_independent_set

from . import explorers, figures, practice, predictions, proofs
