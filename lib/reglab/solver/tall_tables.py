"""Hard case: many more rows than parameters.

Least squares needs of A = [Z | y] only the Gram matrix AᵀA. It is summed over blocks of rows that
fit the processor's cache, and a square F with FᵀF = AᵀA then replaces A in the QR step. Forming
AᵀA squares the condition number, so an ill-conditioned A is rotated by F's singular vectors, which
makes it nearly orthogonal, and summed a second time.
"""

from collections.abc import Callable, Iterator

import numpy as np

from reglab.solver.basis import Basis
from reglab.solver.inputs import Array
from reglab.solver.problem import Problem
from reglab.solver.stacks import is_well_conditioned, split_range

BLOCK_SIZE = 2**15  # numbers of Z
MIN_BLOCK_ROWS = 2048
MIN_RELATIVE_RESIDUAL = 1e-3


def is_tall(Y: Array, basis: Basis) -> bool:
    """Return whether compressing is faster than QR on all rows, for `Y` (sets, m, targets)."""
    _, row_count, target_count = Y.shape
    return target_count == 1 and has_many_rows(row_count, basis.parameter_count)


def has_inexact_residual(problem: Problem, row_count: int) -> bool:
    """Return whether the fit is so close that the Gram matrix lost its residual's digits."""
    is_close_fit = problem.residual_norm < MIN_RELATIVE_RESIDUAL * abs(problem.b).max()
    return bool(is_close_fit) and has_many_rows(row_count, problem.basis.parameter_count)


def has_many_rows(row_count: int, parameter_count: int) -> bool:
    return row_count > 1000 + 2 * parameter_count


def split_into_blocks(X: Array, basis: Basis) -> list[slice]:
    """Return slices of the rows of `X`, (..., m, n), whose part of Z fits the cache."""
    return split_range(X.shape[-2], max(BLOCK_SIZE // basis.parameter_count, MIN_BLOCK_ROWS))


def compress_rows(
    build_rows: Callable[[slice], tuple[Array, Array]], blocks: list[slice]
) -> tuple[Array, Array]:
    """Return a Z and y of p + 1 rows with the same least squares problem as all `blocks`."""

    def read_blocks() -> Iterator[Array]:
        return (np.concatenate(build_rows(rows), axis=2) for rows in blocks)

    F = compute_gram_factor(read_blocks)
    return F[..., :-1], F[..., -1:]


def compute_gram_factor(read_blocks: Callable[[], Iterator[Array]]) -> Array:
    """Return a square F with FᵀF = AᵀA. Each call of `read_blocks` yields the rows of A."""
    F = _factor_gram_matrix(read_blocks())
    if is_well_conditioned(F[..., :-1]):
        return F
    rotation = np.linalg.svd(F).Vh
    return _factor_gram_matrix(block @ rotation.mT for block in read_blocks()) @ rotation


def _factor_gram_matrix(blocks: Iterator[Array]) -> Array:
    # Without the copy numpy takes BLAS's symmetric product, which is slow on few columns.
    gram = np.asarray(sum(A.mT @ (A.copy("K") if A.shape[2] < 12 else A) for A in blocks))
    norms = np.sqrt(gram.diagonal(0, 1, 2))[:, None].clip(1e-100)
    eigenvalues, eigenvectors = np.linalg.eigh(gram / norms / norms.mT)
    return np.sqrt(eigenvalues.clip(0))[..., None] * eigenvectors.mT * norms
