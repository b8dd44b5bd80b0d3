"""The tolerances of structural risk minimization (lecture B, §3)."""

import math

from . import domain


def srm_tolerance(index: int, class_size: int, m: int, delta: float, tight: bool = False) -> float:
    """The tolerance εᵢ of class number i = index, counted from 1, which has |Hᵢ| = class_size hypotheses.

    The lecture's is √((2/m)·ln(2|Hᵢ|/δ) + (ln i)/m), and the tight one is √(ln(4i²|Hᵢ|/δ)/(2m)). With either,
    a hypothesis's training and true errors differ by more than εᵢ with probability at most δ/(2i²|Hᵢ|).
    """
    # Logarithms are taken apart, since the products would not fit a float.
    log_index = math.log(domain.count("index", index, 1))
    log_size = math.log(domain.count("class_size", class_size, 1))
    log_m = math.log(domain.count("m", m, 1))
    log_delta = math.log(domain.real("delta", delta, 0, 1))
    if domain.one_of("tight", tight, (False, True)):
        m_times_square = (math.log(4) + 2 * log_index + log_size - log_delta) / 2
    else:
        m_times_square = 2 * (math.log(2) + log_size - log_delta) + log_index
    return math.sqrt(m_times_square) * math.exp(-log_m / 2)
