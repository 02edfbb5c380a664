"""The experiment behind the chapter's figures: many training sets, and one model for each.

A fit is linear in its targets, and sees only their coordinates in the space of polynomials. So the
solver fits each direction of that space once, and every model is a weighted sum of those curves.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from reglab.course.figures.sine_data import (
    SAMPLE_SIZE,
    SET_COUNT,
    SIGMA,
    create_inputs,
    evaluate_true_function,
    simulate_targets,
)
from reglab.interactive.controls import (
    create_degree_slider,
    create_lam_slider,
    create_range,
    create_sample_slider,
    create_slider,
)
from reglab.solver.model_stack import fit_path
from reglab.solver.simulation import Decomposition, compute_orthonormal_basis, decompose

GRID = np.linspace(0, 1, 101)  # where the models are drawn and scored
HIGHEST = 15  # the U needs degrees near m to show its right arm
FRESH = 1000  # added to the seed, so that fresh targets share no noise with any training set

DEGREE = create_degree_slider(1, max_degree=HIGHEST)
LAM = create_lam_slider()
# Never fewer examples than parameters, so that every fit is unique.
SIZE = create_slider("Beispiele m", (HIGHEST + 1, 18, 20, 25, 30, 40, 50, 60, 80, 100), SAMPLE_SIZE)
NOISE = create_slider("Rauschen σ", create_range(0, 0.5, 0.05), SIGMA)
PLACE = create_slider("Stelle x₀", create_range(0, 1, 0.05), 0.2)
SAMPLE = create_sample_slider()
CONTROLS = {"degree": DEGREE, "lam": LAM, "m": SIZE, "sigma": NOISE}


@dataclass(frozen=True)
class Experiment:
    x: np.ndarray  # (m,)
    Y: np.ndarray  # (sets, m)
    predictions: np.ndarray  # (sets, len(GRID))
    parts: Decomposition  # at each point of GRID


@cache
def _directions(m: int) -> np.ndarray:
    return compute_orthonormal_basis(create_inputs(m), HIGHEST)


@lru_cache(maxsize=32)
def _responses(degree: int, lams: tuple[float, ...], m: int) -> np.ndarray:
    """For each λ, the fit to each direction that this degree can follow: at GRID, then at x."""
    x, Y = create_inputs(m), _directions(m)[:, : degree + 1]
    curves = fit_path(x, Y, degree, lams, standardize=True).predict(np.append(GRID, x))
    return curves.reshape(len(lams), degree + 1, -1)


def run(
    degree: int, lam: float, m: int, sigma: float, sample: int, sets: int = SET_COUNT
) -> Experiment:
    x = create_inputs(m)
    Y = simulate_targets(x, sigma, sample, sets)
    (curves,) = _responses(degree, (lam,), m)
    predictions = Y @ _directions(m)[:, : len(curves)] @ curves[:, : len(GRID)]
    return Experiment(
        x, Y, predictions, decompose(predictions, evaluate_true_function(GRID), sigma)
    )


@lru_cache(maxsize=2)
def _fresh_targets(every: int, repeats: int, sigma: float, sample: int) -> np.ndarray:
    return simulate_targets(GRID[::every], sigma, FRESH + sample, repeats * SET_COUNT).reshape(
        repeats, SET_COUNT, -1
    )


def measured_error(
    predictions: np.ndarray, sigma: float, sample: int, *, every: int = 1, repeats: int = 1
) -> np.ndarray:
    """The squared error on fresh noisy targets at GRID[::every]. It knows no bias or variance."""
    fresh = _fresh_targets(every, repeats, sigma, sample)
    return np.mean((fresh - predictions[:, ::every]) ** 2, axis=(0, 1))


def scores(
    degrees: Iterable[int], lams: Sequence[float], m: int, sigma: float, sample: int
) -> np.ndarray:
    """A row for each degree and λ: mean Bias², variance, noise, measured and training error.

    The means over all sets are taken once, of the weights, so that no single curve is needed.
    """
    Y = simulate_targets(create_inputs(m), sigma, sample)
    weights = Y @ _directions(m)
    observed = np.hstack([_fresh_targets(1, 1, sigma, sample)[0], Y])
    mean, covariance = weights.mean(axis=0), np.cov(weights.T, bias=True)
    squares, products = np.mean(observed**2, axis=0), weights.T @ observed / SET_COUNT
    rows, n = [], len(GRID)
    for curves in (fit for degree in degrees for fit in _responses(degree, tuple(lams), m)):
        p = len(curves)
        centre = mean[:p] @ curves
        variance = np.sum(curves * (covariance[:p, :p] @ curves), axis=0)
        # (y − ŷ)² = y² − 2yŷ + ŷ², with the targets y that were really drawn
        error = squares - 2 * np.sum(products[:p] * curves, axis=0) + (centre**2 + variance)
        bias2 = np.mean((centre[:n] - evaluate_true_function(GRID)) ** 2)
        rows.append([bias2, variance[:n].mean(), sigma**2, error[:n].mean(), error[n:].mean()])
    return np.maximum(rows, 0)  # without noise, rounding can leave an error just below 0
