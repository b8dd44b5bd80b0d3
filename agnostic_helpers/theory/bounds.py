"""Hoeffding's inequality and the union bound, for a finite hypothesis class (lecture B §2)."""

import math
from decimal import Context, Decimal, localcontext

from . import domain


def finite_class_deviation(class_size: int, m: int, delta: float) -> float:
    """√(ln(2|H|/δ)/(2m)): with probability 1 − δ, every training error is this close to its true error."""
    class_size = domain.count("class_size", class_size, 1)
    m = domain.count("m", m, 1, 10**300)
    delta = domain.real("delta", delta, 0, 1)
    return math.sqrt((math.log(2 * class_size) - math.log(delta)) / (2 * m))


def erm_sample_size(class_size: int, epsilon: float, delta: float) -> int:
    """⌈(2/ε²) ln(2|H|/δ)⌉: enough examples for ERM to reach opt + ε with probability 1 − δ."""
    return _sample_size(2, class_size, epsilon, delta)


def almost_erm_sample_size(class_size: int, epsilon: float, delta: float) -> int:
    """⌈(8/ε²) ln(2|H|/δ)⌉: the same, for a learner whose training error may be ε/2 above the least."""
    return _sample_size(8, class_size, epsilon, delta)


def _sample_size(constant: int, class_size: int, epsilon: float, delta: float) -> int:
    """⌈(constant/ε²) ln(2|H|/δ)⌉, in decimal arithmetic with room for every digit: floats would overflow."""
    class_size = domain.count("class_size", class_size, 1)
    accuracy = Decimal(str(domain.real("epsilon", epsilon, 0, 1)))
    risk = Decimal(str(domain.real("delta", delta, 0, 1)))
    digits = 40 - 2 * accuracy.adjusted()
    # Only the leading bits of |H| can matter, and turning millions of them into decimal is slow.
    dropped_bits = max(0, class_size.bit_length() - 4 * digits)
    with localcontext(Context(prec=digits)):
        logarithm = (2 * (class_size >> dropped_bits) / risk).ln() + dropped_bits * Decimal(2).ln()
        return math.ceil(constant * logarithm / accuracy**2)
