"""The two steps that `fit` takes by itself, for those who want to see the columns."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.errors import InvalidValueError
from reglab.solver import inputs
from reglab.solver.basis import Basis
from reglab.solver.inputs import Array
from reglab.solver.monomials import compute_monomials
from reglab.solver.rounding import ROUNDING_ERROR


def polynomial_features(X: ArrayLike, degree: int) -> Array:
    """Return all products of up to `degree` features, (m, p − 1): x₁, x₂, x₁², x₁x₂, x₂², …

    Raises `ValueError` if a product overflows.
    """
    X = inputs.to_matrix(X)
    with np.errstate(over="ignore", invalid="ignore"):
        features = compute_monomials(X, inputs.to_degree(degree, X.shape[1]))[:, 1:]
    if not np.isfinite(features).all():
        raise InvalidValueError(
            f"Die Potenzen von X werden bei Grad {degree} zu groß für Gleitkommazahlen."
        )
    return features


def standardize(X: ArrayLike, like: ArrayLike | None = None) -> Array:
    """Subtract the mean and divide by the standard deviation of each column of `like`, or of X.

    A constant column is only shifted. A single feature given flat comes back flat.
    """
    reference = inputs.to_matrix(X) if like is None else inputs.to_matrix(like, "like")
    names = tuple(getattr(like, "columns", ()))
    rows = reference if like is None else inputs.to_matching_matrix(X, reference.shape[1], names)
    # By way of [−1, 1], so that no square overflows and a constant column comes to 0.
    basis = Basis.from_rows(reference, 1)
    z = basis.map_rows(reference)
    deviation = z.std(axis=0)
    result = (basis.map_rows(rows) - z.mean(axis=0)) / np.where(
        deviation > ROUNDING_ERROR, deviation, 1 / basis.radius
    )
    return result.ravel() if np.ndim(X) < 2 and reference.shape[1] == 1 else result
