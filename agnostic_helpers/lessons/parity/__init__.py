"""What notebook 05 imports."""

from agnostic_helpers.kit import table
from agnostic_helpers.theory.estimates import proportion
from agnostic_helpers.theory.fourier import cube, set_name, subset
from agnostic_helpers.theory.parity import majority, noisy_examples, parity
from agnostic_helpers.theory.parity_chain import majority_erm, table_erm

from . import explorers, figures, practice, predictions, proofs
