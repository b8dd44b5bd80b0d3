"""What notebook 02 imports."""

from agnostic_helpers.kit import table
from agnostic_helpers.theory import erm_problems as problems
from agnostic_helpers.theory import estimates, growth, vc

from . import explorers, figures, practice, predictions, proofs
