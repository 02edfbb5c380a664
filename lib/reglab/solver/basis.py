"""The design matrix Z: powers of z = (x − center) / radius, which lies in [−1, 1].

Raw powers of x are nearly parallel columns, and a fit on them loses most of its digits. Powers of
z describe the same curves and keep them. Leading axes (`...`) hold a stack of data sets.
"""

from typing import NamedTuple, Self

import numpy as np

from reglab.solver.inputs import Array
from reglab.solver.monomials import compute_monomials, compute_shift_matrix, index_terms
from reglab.solver.rounding import ROUNDING_ERROR, compute_range


class Basis(NamedTuple):
    center: Array  # (..., 1, n), the middle of each feature's range
    radius: Array  # (..., 1, n), half the width of that range
    degree: int

    @classmethod
    def from_rows(cls, X: Array, degree: int, centered: bool = True) -> Self:
        """Return the basis that maps each column of `X`, (..., m, n), onto [−1, 1].

        Unless it is `centered`, it maps 0 to 0, as a model without an intercept needs.
        """
        low, high = find_column_extremes(X)
        if not centered:
            low, high = np.minimum(low, -high), np.maximum(-low, high)
        radius = compute_range(low / 2, high / 2)
        # A constant feature maps to 0 whatever it is divided by.
        return cls(low + radius, np.where(radius > 0, radius, abs(low) + (low == 0)), degree)

    @property
    def parameter_count(self) -> int:
        return len(index_terms(self.center.shape[-1], self.degree))

    def map_rows(self, X: Array) -> Array:
        """Return z for the rows of `X`, in the same shape."""
        z = np.subtract(X, self.center, order="F")  # later steps read it column by column
        return np.divide(z, self.radius, out=z)

    def build_design_matrix(self, X: Array) -> Array:
        """Return Z, (..., m, p), for the rows of `X`, (..., m, n)."""
        return compute_monomials(self.map_rows(X), self.degree)

    def translate(self, offset: Array) -> Self:
        """Return the basis that gives the same Z for X + `offset`."""
        return self._replace(center=self.center + offset)

    def compute_term_units(self) -> Array:
        """Return the monomials of the radius, (..., 1, p): the unit of each column of Z."""
        return compute_monomials(self.radius, self.degree)

    def to_theta(self, w: Array) -> Array:
        """Convert weights of Z, (..., p, fits), to coefficients of the raw powers of x."""
        expansion = compute_shift_matrix(-self.center / self.radius, self.degree)
        return expansion @ w / self.compute_term_units().mT

    def estimate_rounding_errors(self) -> Array:
        """Return the relative rounding error of each column of Z, (..., 1, p).

        A feature that was computed from another was rounded at its own size, not at its radius.
        """
        input_error = 1e-15 * abs(self.center / self.radius) * (self.center.shape[-1] > 1)
        return ROUNDING_ERROR + (compute_monomials(1 + input_error.clip(max=1e-7), self.degree) - 1)


def pin_intercept(Z: Array, y: Array, row_count: int) -> tuple[Array, Array]:
    """Return `Z` and `y` with the column of ones replaced by a single equation w₀ = 0.

    The column keeps its index and norm, so later steps need not know that the model lacks it.
    """
    Z, y = (np.pad(array, ((0, 0), (1, 0), (0, 0))) for array in (Z, y))
    Z[:, :, 0] = 0
    Z[:, 0, 0] = row_count**0.5
    return Z, y


def find_column_extremes(X: Array) -> tuple[Array, Array]:
    """Return the minimum and maximum of each column, each (..., 1, n)."""
    *stack_shape, row_count, feature_count = X.shape
    if row_count > 1000 and not X.flags.f_contiguous:
        # numpy is slow on short rows, so reduce groups of 100 rows against each other first.
        groups = X[..., row_count % 100 :, :].reshape(*stack_shape, -1, 100, feature_count)
        X = np.concatenate([X[..., :100, :], groups.min(-3), groups.max(-3)], axis=-2)
    return X.min(axis=-2, keepdims=True), X.max(axis=-2, keepdims=True)
