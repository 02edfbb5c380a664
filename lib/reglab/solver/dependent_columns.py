"""Hard case: columns of Z that are combinations of others, exactly or up to rounding.

This happens with fewer distinct rows than parameters, or with a gross price beside the net price.
QR leaves rounding noise where such a column's diagonal entry should be 0, and dividing by noise
gives an arbitrary curve. `reveal_rank` replaces the noise by exact zeros, once, and the other
functions solve and predict with that rank.
"""

import numpy as np

from reglab.solver.basis import Basis
from reglab.solver.inputs import Array
from reglab.solver.problem import Problem, Solution
from reglab.solver.rounding import zero_below
from reglab.solver.stacks import fill_zero_diagonal

MIN_SAFE_DIAGONAL = 1e-5  # relative to the norm of Z's column of ones


def reveal_rank(R: Array, b: Array, basis: Basis, row_count: int) -> tuple[Array, Array, Array]:
    """Return R, b and the null space as `Problem` describes them.

    `R`, (sets, p, p), and `b`, (sets, p, targets), come from the QR step on `row_count` rows.
    """
    if abs(R.diagonal(0, 1, 2)).min() >= MIN_SAFE_DIAGONAL * row_count**0.5:
        return R, b, np.zeros_like(R)
    relative_errors = basis.estimate_rounding_errors()
    R, b = _reduce_to_echelon_form(R, b, relative_errors * abs(R[:, :1, :1]))
    invertible = fill_zero_diagonal(R)
    null_space = np.linalg.solve(invertible, invertible - R).astype(float)
    null_space = zero_below(null_space, (relative_errors @ abs(null_space)).clip(max=0.5))
    return R @ (np.eye(R.shape[1]) - null_space), b, null_space


def _reduce_to_echelon_form(R: Array, b: Array, column_errors: Array) -> tuple[Array, Array]:
    """Run Gram–Schmidt on [R | b], with a row of zeros for each column that earlier ones explain.

    A column counts as explained if its residual is within the `column_errors`, (sets, 1, p), of the
    columns that were combined to form that residual.
    """
    parameter_count = R.shape[1]
    residuals = np.concatenate([R, b], axis=2)
    combinations = np.zeros_like(residuals) + np.eye(*residuals.shape[1:])
    echelon = np.zeros_like(residuals)
    for j in range(parameter_count):
        residual, combination = residuals[:, : j + 1, j:], combinations[:, : j + 1, j:]
        norm = np.linalg.norm(residual[..., :1], axis=1, keepdims=True)
        is_independent = norm > column_errors[..., : j + 1] @ abs(combination[..., :1])
        if is_independent.any():
            factor = is_independent / np.where(is_independent, norm, 1)
            echelon[:, j : j + 1, j:] = row = (factor * residual[..., :1]).mT @ residual
            for matrix in (residual, combination):
                matrix[..., 1:] -= factor * matrix[..., :1] * row[..., 1:]
    return echelon[..., :parameter_count], echelon[..., parameter_count:]


def solve_least_norm(problem: Problem) -> Array:
    """Return the w of least norm among all that solve Rw = b, (sets, p, targets).

    The rank is the number of R's nonzero rows, so no threshold on singular values decides it again.
    """
    R, b = problem.R, problem.b
    is_nonzero = R.any(axis=2)
    rows, ranks = is_nonzero.any(axis=0), is_nonzero.sum(axis=1, keepdims=True)
    U, singular_values, Vh = np.linalg.svd(R[:, rows], full_matrices=False)
    divisors = np.where(np.arange(rows.sum()) < ranks, singular_values, np.inf)
    w = Vh.mT @ (U.mT @ b[:, rows] / divisors[..., None])
    # Back substitution is more accurate for the data sets of the stack that have full rank.
    has_full_rank = is_nonzero.all(axis=1)
    w[has_full_rank] = np.linalg.solve(R[has_full_rank], b[has_full_rank])
    return w


def multiply_weights(Z: Array, solution: Solution) -> Array:
    """Return the predictions, (sets, m, fits), where ridge has met dependent columns.

    Such a column's ridge weight can be huge. It multiplies only the part of the column that the
    others do not explain, which is exactly 0 on rows that depend on each other as in training.
    """
    problem = solution.problem
    errors = abs(Z).clip(1) * problem.basis.estimate_rounding_errors() * abs(problem.R[:, :1, :1])
    unexplained = zero_below(Z @ problem.null_space, errors @ abs(problem.null_space))
    ridge_columns = np.where(problem.is_dependent.mT, unexplained, Z)
    ridge_predictions: Array = ridge_columns @ solution.w
    return np.where(solution.penalized, ridge_predictions, Z @ solution.w)
