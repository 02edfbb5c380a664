"""The simulated data of chapters 4 and 6: y = sin(2πx) plus seeded Gaussian noise."""

import numpy as np

SAMPLE_SIZE = 20
SIGMA = 0.3  # the standard deviation of the noise
SET_COUNT = 200


def evaluate_true_function(x: np.ndarray) -> np.ndarray:
    """Return the noise-free targets sin(2πx)."""
    return np.sin(2 * np.pi * x)


def create_inputs(m: int) -> np.ndarray:
    """Return `m` evenly spaced values in [0, 1], so training sets differ only in their noise."""
    return np.linspace(0, 1, m)


def simulate_targets(
    x: np.ndarray, sigma: float, seed: int, set_count: int = SET_COUNT
) -> np.ndarray:
    """Return targets at `x`, (set_count, m). `sigma` only scales the noise of a `seed`."""
    noise = np.random.default_rng(seed).standard_normal((set_count, x.shape[-1]))
    return evaluate_true_function(x) + sigma * noise
