"""Hard case: cross-validation of a tall table, which reads each row once instead of k − 1 times.

Each fold's rows are compressed to p + 1 rows, in the fold's own basis. A training set stacks the
compressed rows of the other folds, converted to its basis. Its range contains theirs, so the
conversion is well-conditioned, and an outlier among the test rows costs the fit no digits.
"""

from typing import NamedTuple, Self

import numpy as np

from reglab.solver.basis import Basis, find_column_extremes
from reglab.solver.inputs import Array
from reglab.solver.least_squares import factorize_design
from reglab.solver.monomials import compute_monomials, compute_shift_matrix
from reglab.solver.problem import Problem
from reglab.solver.splitting import RowIndices
from reglab.solver.tall_tables import compress_rows, split_into_blocks


class CompressedFolds(NamedTuple):
    Z: Array  # (k, p + 1, p)
    y: Array  # (k, p + 1, 1)
    X_extremes: Array  # (k, 2, n), each fold's minima and maxima
    y_extremes: Array  # (k, 2, 1)
    degree: int
    row_count: int

    @classmethod
    def from_examples(cls, X: Array, y: Array, test_folds: list[RowIndices], degree: int) -> Self:
        """Compress each of `test_folds`, which partition `X`, (m, n), and `y`, (m,)."""
        folds = (_compress_fold(X[None, rows], y[None, rows, None], degree) for rows in test_folds)
        Z, Y, X_extremes, y_extremes = map(np.concatenate, zip(*folds, strict=True))
        return cls(Z, Y, X_extremes, y_extremes, degree, len(y))

    def factorize_training_sets(self, batch: slice) -> Problem:
        """Return what `factorize_examples` gives for the rows outside each fold in `batch`."""
        indices = np.arange(len(self.Z))
        others = np.array([np.delete(indices, index) for index in indices[batch]])
        basis, conversion = _merge_bases(self.X_extremes[others], self.degree)
        y_basis, y_conversion = _merge_bases(self.y_extremes[others], 1)
        Z = self.Z[others] @ conversion
        y = np.concatenate([self.Z[..., :1], self.y], axis=2)[others] @ y_conversion[..., 1:]
        Z, y = (array.reshape(len(others), -1, array.shape[-1]) for array in (Z, y))
        return factorize_design(Z, y, basis, y_basis, self.row_count)


def _compress_fold(X: Array, Y: Array, degree: int) -> tuple[Array, Array, Array, Array]:
    """Return one fold's entries of `CompressedFolds`, for `X`, (1, m, n), and `Y`, (1, m, 1)."""
    X_extremes, y_extremes = (np.concatenate(find_column_extremes(A), axis=1) for A in (X, Y))
    basis, y_basis = Basis.from_rows(X_extremes, degree), Basis.from_rows(y_extremes, 1)
    Z, y = compress_rows(
        lambda rows: (basis.build_design_matrix(X[:, rows]), y_basis.map_rows(Y[:, rows])),
        split_into_blocks(X, basis),
    )
    return Z, y, X_extremes, y_extremes


def _merge_bases(extremes: Array, degree: int) -> tuple[Basis, Array]:
    """Return the basis of each set's folds together, for their `extremes`, (sets, folds, 2, n).

    Also returns C, (sets, folds, p, p), such that a fold's own Z times C is its Z in that basis.
    """
    own = Basis.from_rows(extremes, degree)
    merged = Basis.from_rows(extremes.reshape(len(extremes), -1, extremes.shape[-1]), degree)
    center, radius = merged.center[:, None], merged.radius[:, None]
    # Only a feature that is constant in a fold can have the larger radius there, and its z is 0.
    units = compute_monomials(np.minimum(own.radius, radius) / radius, degree)
    return merged, units.mT * compute_shift_matrix((own.center - center) / radius, degree)
