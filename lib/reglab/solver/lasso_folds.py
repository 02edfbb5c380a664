"""The lasso's errors on held-out rows. The folds' paths are traced together, as one stack."""

import math
from collections.abc import Iterator

import numpy as np

from reglab.solver.inputs import Array, Mask
from reglab.solver.lasso_problems import (
    LassoProblem,
    TriangularProblem,
    build_lasso_problem,
    is_wide,
)
from reglab.solver.splitting import RowIndices
from reglab.solver.stacks import MAX_BATCH_SIZE, split_range
from reglab.solver.tall_folds import CompressedFolds
from reglab.solver.tall_tables import has_many_rows

PREDICTION_BLOCK_ROWS = 768  # over all folds of a stack


def sum_squared_errors(
    X: Array, y: Array, test_folds: list[RowIndices], degree: int, lams: Array, standardize: bool
) -> Array:
    """Return the sum of all rows' squared out-of-fold errors for each of `lams`, (lams,).

    `test_folds` partition the rows of `X`, (m, n), and `y`, (m,); their sizes differ by 1 at most.
    """
    squared_errors = np.zeros(len(lams))
    for batch, problem in _build_fold_problems(X, y, test_folds, degree, standardize):
        predict = problem.build_predictor(problem.trace_path(lams.min()), lams)
        test, is_test = _stack_rows(test_folds[batch])
        for block in split_range(test.shape[1], 1 + PREDICTION_BLOCK_ROWS // len(test)):
            errors = predict(X[test[:, block]])
            errors -= y[test[:, block], None]
            errors[~is_test[:, block]] = 0
            squared_errors += np.einsum("sml,sml->l", errors, errors)
    return squared_errors


def _build_fold_problems(
    X: Array, y: Array, test_folds: list[RowIndices], degree: int, standardize: bool
) -> Iterator[tuple[slice, LassoProblem]]:
    """Yield batches of `test_folds`, each with the stacked problem of their training rows."""
    row_count, parameter_count = len(y), math.comb(X.shape[1] + degree, degree)
    if has_many_rows(row_count // len(test_folds), parameter_count):
        compressed = CompressedFolds.from_examples(X, y, test_folds, degree)
        for batch in _split_folds(test_folds, len(test_folds) * parameter_count**2):
            yield batch, TriangularProblem(compressed.factorize_training_sets(batch), standardize)
        return
    triangle_size = 0 if is_wide(X, degree) else parameter_count**2
    for batch in _split_folds(test_folds, row_count * parameter_count + triangle_size):
        train, is_train = _stack_rows(
            [np.delete(np.arange(row_count), test) for test in test_folds[batch]]
        )
        row_weights = is_train.astype(float)
        yield batch, build_lasso_problem(X[train], y[train, None], degree, standardize, row_weights)


def _split_folds(test_folds: list[RowIndices], fold_size: int) -> list[slice]:
    """Return batches of `test_folds` that fit one stack, at `fold_size` numbers for each fold."""
    return split_range(len(test_folds), 1 + MAX_BATCH_SIZE // fold_size)


def _stack_rows(row_sets: list[RowIndices]) -> tuple[RowIndices, Mask]:
    """Return `row_sets` padded with their last index, (sets, rows), and a mask without padding."""
    sizes = np.array([len(rows) for rows in row_sets])
    positions = np.arange(sizes.max())
    padded = np.array([rows.take(positions, mode="clip") for rows in row_sets])
    return padded, positions < sizes[:, None]
