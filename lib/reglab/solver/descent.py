"""Gradient descent on L(θ) = ‖Xθ − y‖², with every step kept."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from reglab.errors import InvalidValueError
from reglab.formatting import format_count, format_number
from reglab.solver import inputs
from reglab.solver.inputs import Array
from reglab.solver.monomials import compute_monomials

MAX_STEPS = 10**6


@dataclass(frozen=True, eq=False)
class Descent:
    thetas: Array  # (steps + 1, p); NaN once L overflows
    errors: Array  # (steps + 1,); ∞ from then on
    diverged: bool

    @property
    def theta(self) -> Array:
        return self.thetas[-1]

    def __repr__(self) -> str:
        steps = len(self.errors) - 1
        head = f"Gradientenabstieg, {format_count(steps, 'Schritt', 'Schritte')}"
        if self.diverged:
            return f"{head}: divergiert, die Lernrate ist zu groß"
        return (
            f"{head}: L von {format_number(self.errors[0], 3)} auf "
            f"{format_number(self.errors[-1], 3)}"
        )


@np.errstate(over="ignore", invalid="ignore")
def descend(
    X: ArrayLike, y: ArrayLike, rate: float, steps: int = 100, start: ArrayLike | None = None
) -> Descent:
    """Repeat θ ← θ − rate·2Xᵀ(Xθ − y) from `start` (default 0). The ones are added to X here."""
    X, y = inputs.to_examples(X, y)
    X = compute_monomials(X, 1)
    rate = inputs.to_nonnegative_float(rate, "Die Lernrate (rate)")
    steps = inputs.to_integer(steps, "Die Zahl der Schritte (steps)", 0, MAX_STEPS)
    p = X.shape[1]
    theta = np.zeros(p) if start is None else inputs.to_vector(start, "start")
    if len(theta) != p:
        raise InvalidValueError(f"start braucht {p} Werte (θ₀ zuerst), hat aber {len(theta)}.")
    thetas, errors = np.full((steps + 1, p), np.nan), np.full(steps + 1, np.inf)
    for step in range(steps + 1):
        residuals = X @ theta - y
        error = residuals @ residuals
        if not np.isfinite(error):
            return Descent(thetas, errors, diverged=True)
        thetas[step], errors[step] = theta, error
        theta = theta - rate * 2 * (X.T @ residuals)
    # On a quadratic L, an error that has once risen by more than rounding rises for ever.
    return Descent(thetas, errors, bool(errors[-1] > errors.min() * (1 + 1e-6) + 1e-20 * (y @ y)))
