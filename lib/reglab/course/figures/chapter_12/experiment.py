"""The chapter's simulated experiment: y = 2 + 0.5x plus Gaussian noise, at fixed inputs."""

from typing import NamedTuple

import numpy as np

TRUE_INTERCEPT, TRUE_SLOPE = 2.0, 0.5
X_MEAN = 5.0
DEFAULT_HALF_WIDTH = 3.0
SAMPLE_SIZES = (4, 5, 10, 20, 40, 80, 160)


class SimulatedFits(NamedTuple):
    """Data sets with the same inputs, and the least squares line of each.

    Attributes:
        x: The inputs, (m,).
        targets: The targets, (set_count, m).
        slopes: The estimated slopes, (set_count,).
        standard_errors: Their standard errors, estimated from the residuals, (set_count,).
        s_xx: The sum of the squared deviations of `x` from its mean.
    """

    x: np.ndarray
    targets: np.ndarray
    slopes: np.ndarray
    standard_errors: np.ndarray
    s_xx: float


def evaluate_true_line(x: np.ndarray) -> np.ndarray:
    """Return the noise-free targets at `x`."""
    return TRUE_INTERCEPT + TRUE_SLOPE * x


def simulate_fits(
    m: int, set_count: int, seed: int, sigma: float = 1.0, half_width: float = DEFAULT_HALF_WIDTH
) -> SimulatedFits:
    """Fit `set_count` data sets of `m` evenly spaced inputs within `X_MEAN` ± `half_width`.

    `sigma` only scales the noise of a `seed`.
    """
    deviations = np.linspace(-half_width, half_width, m)
    x, s_xx = X_MEAN + deviations, float(deviations @ deviations)
    noise = np.random.default_rng(seed).standard_normal((set_count, m))
    targets = evaluate_true_line(x) + sigma * noise
    slopes = targets @ deviations / s_xx
    squared_errors = m * targets.var(axis=1) - slopes**2 * s_xx
    return SimulatedFits(x, targets, slopes, np.sqrt(squared_errors / (m - 2) / s_xx), s_xx)
