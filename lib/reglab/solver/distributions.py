"""Student's t distribution without scipy, which the browser does not have."""

import math
from functools import lru_cache
from statistics import NormalDist

MAX_ITERATIONS = 10_000


def compute_p_value(t_value: float, degrees_of_freedom: float) -> float:
    """Return P(|T| ≥ |`t_value`|). Infinite `degrees_of_freedom` give the normal distribution."""
    if math.isnan(t_value):
        return math.nan
    if math.isinf(degrees_of_freedom) or math.isinf(t_value):
        return math.erfc(abs(t_value) / math.sqrt(2))
    hypotenuse = math.hypot(t_value, math.sqrt(degrees_of_freedom))
    x, complement = degrees_of_freedom / hypotenuse / hypotenuse, (t_value / hypotenuse) ** 2
    a, b = degrees_of_freedom / 2, 0.5
    if x < (a + 1) / (a + b + 2):  # where the continued fraction converges quickly
        return _compute_incomplete_beta(a, b, x, complement)
    return 1 - _compute_incomplete_beta(b, a, complement, x)


@lru_cache(maxsize=1024)
def compute_critical_value(level: float, degrees_of_freedom: float) -> float:
    """Return the t with P(|T| ≤ t) = `level`, for 0 < `level` < 1, by bisection."""
    low = high = -NormalDist().inv_cdf((1 - level) / 2)  # t has the heavier tails
    while high > 0 and compute_p_value(high, degrees_of_freedom) > 1 - level:
        low, high = high, 2 * high
    while high - low > 1e-13 * high:
        middle = (low + high) / 2
        if compute_p_value(middle, degrees_of_freedom) > 1 - level:
            low = middle
        else:
            high = middle
    return high


def _compute_incomplete_beta(a: float, b: float, x: float, complement: float) -> float:
    """Return the regularised Iₓ(a, b), where `complement` is 1 − `x` without cancellation.

    Evaluates the continued fraction of DLMF 8.17.22 through the ratios of its convergents.
    """
    if x == 0:
        return 0.0
    fraction, numerator_ratio, denominator_ratio = 1.0, 1.0, 0.0
    for index in range(1, MAX_ITERATIONS):
        k = index // 2
        factor = -(a + k) * (a + b + k) if index % 2 else k * (b - k)
        term = factor * x / ((a + index - 1) * (a + index))
        numerator_ratio = 1 + term / numerator_ratio
        denominator_ratio = 1 / (1 + term * denominator_ratio)
        fraction *= (change := numerator_ratio * denominator_ratio)
        if index % 2 and abs(change - 1) < 1e-15:
            break
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log(complement) - log_beta) / (a * fraction)
