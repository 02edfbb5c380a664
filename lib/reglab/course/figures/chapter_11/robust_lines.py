"""Exact straight-line fits under the absolute and the Huber loss, for a few dozen points."""

import numpy as np

_MAX_NEWTON_STEPS = 100
_GRADIENT_TOLERANCE = 1e-10
# The Hessian weight of a residual beyond delta. Its true value, 0, can make the Hessian singular.
_OUTLIER_CURVATURE = 1e-9


def compute_huber_loss(residuals: np.ndarray, delta: float) -> np.ndarray:
    """Return r²/2 where |r| ≤ `delta` and delta·(|r| − delta/2) elsewhere, for each residual r."""
    clipped = residuals.clip(-delta, delta)
    return clipped * (residuals - clipped / 2)


def fit_absolute_line(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return (θ₀, θ₁) that minimises Σ|y − θ₀ − θ₁x|. `x`, (m,), needs two distinct values.

    The problem is a linear program, so one optimum passes through two of the points. All such
    lines are compared.
    """
    first, second = np.nonzero(x[:, None] < x)
    slopes = (y[second] - y[first]) / (x[second] - x[first])
    intercepts = y[first] - slopes * x[first]
    best_index = np.abs(y - intercepts[:, None] - np.outer(slopes, x)).sum(axis=1).argmin()
    return np.array([intercepts[best_index], slopes[best_index]])


def fit_huber_line(x: np.ndarray, y: np.ndarray, delta: float) -> np.ndarray:
    """Return (θ₀, θ₁) that minimises the sum of Huber losses with the threshold `delta` > 0.

    The cost is piecewise quadratic, so Newton's method with an exact line search reaches the
    minimum in a few steps. Raises `ArithmeticError` if the gradient does not vanish.
    """
    design = np.column_stack([np.ones_like(x), x])
    theta = fit_absolute_line(x, y)
    for _ in range(_MAX_NEWTON_STEPS):
        residuals = y - design @ theta
        negative_gradient = design.T @ residuals.clip(-delta, delta)
        if np.abs(negative_gradient).max() < _GRADIENT_TOLERANCE:
            return theta
        curvatures = np.where(np.abs(residuals) <= delta, 1, _OUTLIER_CURVATURE)
        direction = np.linalg.solve(design.T * curvatures @ design, negative_gradient)
        theta = theta + direction * _find_step_length(residuals, design @ direction, delta)
    raise ArithmeticError(f"No convergence in {_MAX_NEWTON_STEPS} Newton steps for delta={delta}")


def _find_step_length(residuals: np.ndarray, rates: np.ndarray, delta: float) -> float:
    """Return the t that minimises the sum of Huber losses of `residuals` − t·`rates`.

    The derivative by t increases, and is linear between the values of t at which a residual
    crosses ±`delta`. Interpolation therefore gives its root exactly.
    """
    residuals, rates = residuals[rates != 0], rates[rates != 0]
    crossings = (residuals + [[-delta], [delta]]) / rates
    breakpoints = np.sort(np.append(crossings, 0))
    derivatives = -(residuals - np.outer(breakpoints, rates)).clip(-delta, delta) @ rates
    return float(np.interp(0, derivatives, breakpoints))
