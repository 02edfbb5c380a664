"""How far predictions lie from the targets."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.solver import inputs
from reglab.solver.inputs import Array
from reglab.solver.rounding import compute_range


class UndefinedR2Warning(inputs.Notice):
    text = "R² ist nicht definiert: Alle Zielwerte sind gleich, also ist der Nenner Σ(y − ȳ)² null."


@np.errstate(over="ignore")
def squared_error(y: ArrayLike, y_hat: ArrayLike) -> float:
    """Return L = Σ(y − ŷ)², a sum and not a mean."""
    y, y_hat = _to_vector_pair(y, y_hat)
    return float(np.sum((y - y_hat) ** 2))


def r2(y: ArrayLike, y_hat: ArrayLike) -> float:
    """Return R² = 1 − Σ(y − ŷ)² / Σ(y − ȳ)², or NaN with a warning if all y are equal."""
    score = compute_r2(*_to_vector_pair(y, y_hat))
    UndefinedR2Warning.warn_unless(not np.isnan(score))
    return score


@np.errstate(over="ignore")
def compute_r2(y: Array, y_hat: Array) -> float:
    """Return R² for validated vectors, or NaN without a warning if all `y` are equal."""
    # Test the range, since the mean of equal numbers can be off by a rounding error. Dividing by
    # it also keeps the squares of huge and tiny targets within the range of floats.
    if not (unit := compute_value_range(y)):
        return np.nan
    return float(1 - np.sum(((y - y_hat) / unit) ** 2) / np.sum(((y - y.mean()) / unit) ** 2))


def compute_value_range(y: Array) -> float:
    return compute_range(y.min(), y.max())


def _to_vector_pair(y: ArrayLike, y_hat: ArrayLike) -> tuple[Array, Array]:
    y, y_hat = inputs.to_vector(y), inputs.to_vector(y_hat, "y_hat")
    inputs.require_same_length(y, y_hat, "y und y_hat")
    return y, y_hat
