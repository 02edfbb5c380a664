"""Hard case: ridge penalises the coefficients of raw powers, which are ill-conditioned.

For years, the columns x and x⁹ differ by 10²⁶ in size and are nearly parallel, so AᵀA would lose
every digit. The powers are therefore factored as G·V, where V has orthonormal rows and G is
well-conditioned. An orthonormal change of variables leaves the penalty as it is, so ridge on G
gives the same fit. G's columns are normalised, and each equation is scaled to a diagonal of 1.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reglab.errors import InvalidValueError
from reglab.solver.inputs import Array
from reglab.solver.monomials import compute_shift_matrix
from reglab.solver.problem import Problem
from reglab.solver.rounding import ROUNDING_ERROR, zero_below
from reglab.solver.stacks import (
    MAX_BATCH_SIZE,
    compute_column_norms,
    fill_zero_diagonal,
    is_well_conditioned,
    split_range,
)

MAX_COLUMN_NORM = 1e290  # a longer column is free of the penalty anyway


@dataclass(frozen=True)
class CenteredPowers:
    """The columns whose coefficients are penalised, in the coordinates of R and without θ₀."""

    problem: Problem
    rows: NDArray[np.intp]  # the nonzero rows of R, without the first, which θ₀ satisfies
    expansion: Array  # (sets, p, p − 1); Z @ expansion are the powers of x / radius
    scale: Array  # (sets, 1, p − 1), from those powers to the penalised columns
    columns: Array  # (sets, rows, p − 1)
    relative_error: Array  # (sets, 1, 1), of `columns`

    @property
    def b(self) -> Array:
        return self.problem.b[:, self.rows]

    def convert_slopes(self, slopes: Array, centered_fit: Array) -> tuple[Array, Array]:
        """Return w and θ, each (sets, p, fits), where `centered_fit` is `columns` @ `slopes`."""
        R, b, basis = self.problem.R, self.problem.b, self.problem.basis
        fitted = np.tile(b, slopes.shape[2] // b.shape[2])  # Rw; the free θ₀ meets its first row
        fitted[:, self.rows] = centered_fit
        w = np.where(
            self.problem.is_dependent,
            (self.expansion * self.scale) @ slopes,
            np.linalg.solve(fill_zero_diagonal(R), fitted),
        )
        first_row = (R[:, :1] @ self.expansion) * self.scale
        intercept = (fitted[:, :1] - first_row @ slopes) / R[:, :1, :1]
        to_raw_units = np.nan_to_num(self.scale / basis.compute_term_units()[..., 1:])
        return w, np.concatenate([intercept, slopes * to_raw_units.mT], axis=1)


@dataclass(frozen=True)
class FactoredPowers:
    """The penalised columns as G·V, for ridge."""

    powers: CenteredPowers
    V: Array
    A: Array  # G with unit columns
    norms: Array  # (sets, 1, columns), the norms of G's columns

    def compute_scaling(self, lam: Array) -> tuple[Array, Array, Array]:
        """Return the terms that bring GᵀG + λI to a diagonal of 1, for `lam` (lams, 1, 1, 1).

        With d = √(‖column‖² + λ) they are ‖column‖ / d, λ / d² and 1 / d. A column of zeros gets a
        penalty of 1, which keeps the equations regular.
        """
        divisor = np.hypot(self.norms, np.sqrt(lam))
        scaled_penalty = np.where(self.A.any(axis=1, keepdims=True), (lam**0.5 / divisor) ** 2, 1)
        return self.norms / divisor, scaled_penalty, 1 / divisor

    def convert_slopes(self, rotated_slopes: Array) -> tuple[Array, Array]:
        """Return w and θ, each (sets, p, fits), for the coefficients of G's columns."""
        centered_fit = (self.A * self.norms) @ rotated_slopes
        return self.powers.convert_slopes(self.V.mT @ rotated_slopes, centered_fit)


def build_centered_powers(problem: Problem, standardize: bool) -> CenteredPowers:
    """Return the centred powers of x, raw or standardised, in the coordinates of R.

    Raises `InvalidValueError` if the powers overflow.
    """
    basis, R = problem.basis, problem.R
    expansion = compute_shift_matrix(basis.center / basis.radius, basis.degree)[..., 1:]
    relative_error = np.where(
        problem.is_dependent.any(axis=1, keepdims=True),
        basis.estimate_rounding_errors().max(axis=2, keepdims=True),
        ROUNDING_ERROR,
    )
    rounding_error = relative_error * abs(R) @ abs(expansion)
    if not np.isfinite(rounding_error).all():
        raise InvalidValueError(
            "Die Potenzen von X werden zu groß für Gleitkommazahlen. Wählen Sie einen kleineren "
            "Grad oder ziehen Sie von X den Mittelwert ab."
        )
    # Z's first column is all ones, so dropping R's first row centres the other columns.
    rows = np.flatnonzero(R.any(axis=(0, 2)))[1:]
    centered = zero_below(R @ expansion, rounding_error)[:, rows]
    if standardize:
        scale = abs(R[:, :1, :1]) / compute_column_norms(centered)
    else:
        max_scale = MAX_COLUMN_NORM / compute_column_norms(expansion)
        scale = basis.compute_term_units()[..., 1:].clip(max=max_scale)
    return CenteredPowers(problem, rows, expansion, scale, centered * scale, relative_error)


def factor_powers(powers: CenteredPowers) -> FactoredPowers:
    G, V = _factor_columns(powers.columns, powers.relative_error)
    norms = compute_column_norms(G)
    return FactoredPowers(powers, V, G / norms, norms)


def batch_lams(lams: Array, gram: Array) -> list[Array]:
    """Split `lams` into stacks, (lams, 1, 1, 1), whose copies of `gram` fit one batch."""
    batches = split_range(len(lams), 1 + MAX_BATCH_SIZE // (1 + gram.size))
    return [lams[batch, None, None, None] for batch in batches]


def _factor_columns(A: Array, relative_error: Array) -> tuple[Array, Array]:
    """Return G and V with A = GV. V has orthonormal rows; G is well-conditioned but for zeros.

    A's entries may differ by any power of ten. Gaussian elimination with complete pivoting keeps
    the small ones. An entry that a step cancels down to its `relative_error` becomes zero.
    """
    set_count, row_count, column_count = A.shape
    if is_well_conditioned(A):
        return A, np.eye(column_count)
    G, W = np.zeros((set_count, row_count, row_count)), np.zeros_like(A)
    rounding_error, sets = np.zeros_like(A), np.arange(set_count)
    for k in range(row_count):
        i, j = np.divmod(abs(A).reshape(set_count, -1).argmax(axis=1), column_count)
        pivot = A[sets, i, j, None]
        G[:, :, k], W[:, k] = A[sets, :, j], A[sets, i] / (pivot + (pivot == 0))
        update = G[:, :, k, None] * W[:, None, k]
        rounding_error = np.maximum(rounding_error, relative_error * abs(update))
        A = zero_below(A - update, rounding_error)
    H = np.linalg.cholesky(fill_zero_diagonal(W @ W.mT))  # orthonormalises W's rows
    return G @ H, np.linalg.inv(H) @ W
