"""Small operations on stacks of matrices, (sets, rows, columns)."""

import numpy as np

from reglab.solver.inputs import Array

MAX_BATCH_SIZE = 2**20  # numbers in a stack that is solved in one call
MIN_GRAM_EIGENVALUE = 1e-5


def split_range(count: int, step: int) -> list[slice]:
    """Return consecutive slices of `step` indices that cover `range(count)`."""
    return [slice(start, start + step) for start in range(0, count, step)]


def pad_rows(A: Array, row_count: int) -> Array:
    """Return `A` with rows of zeros appended, up to `row_count` rows."""
    padded = np.zeros((A.shape[0], row_count, A.shape[2]))
    padded[:, : A.shape[1]] = A
    return padded


def compute_column_norms(A: Array) -> Array:
    """Return each column's Euclidean norm without overflow, (sets, 1, columns); 1 for zeros."""
    norms = np.hypot.reduce(A, axis=1, keepdims=True, initial=0)
    return norms + (norms == 0)


def fill_zero_diagonal(A: Array) -> Array:
    """Return the square `A` with ones for the zeros on its diagonal, so that it has an inverse."""
    return A + np.eye(A.shape[2]) * (A == 0)


def is_well_conditioned(A: Array) -> bool:
    """Return whether forming AᵀA keeps about ten significant digits, in every data set."""
    unit_columns = A / compute_column_norms(A)
    return bool(np.all(np.linalg.eigvalsh(unit_columns.mT @ unit_columns) > MIN_GRAM_EIGENVALUE))
