"""Scoring a model on rows that its fit has not seen."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reglab.errors import InvalidValueError
from reglab.formatting import format_number
from reglab.solver import inputs
from reglab.solver.inputs import Array, Mask
from reglab.solver.least_squares import factorize_examples, predict_rows, solve_problem
from reglab.solver.model import NotUniqueWarning
from reglab.solver.scores import UndefinedR2Warning, compute_r2, compute_value_range
from reglab.solver.splitting import RowIndices, folds
from reglab.solver.stacks import MAX_BATCH_SIZE, split_range

MAX_FOLD_ROWS = 10**8  # folds × rows


@dataclass(frozen=True, eq=False)
class CrossValidation:
    predictions: Array  # (m,), each row's by the model that did not see it
    mse: float
    r2_folds: Array  # (k,)
    r2_pooled: float

    @property
    def r2_mean(self) -> float:
        """The mean of the folds' R². It is NaN, with a warning, as soon as one of them is."""
        is_defined = not np.isnan(self.r2_folds).any()
        UndefinedR2Warning.warn_unless(is_defined, "In einem der Blöcke gilt: ")
        return float(self.r2_folds.mean())

    def __repr__(self) -> str:
        return (
            f"{len(self.r2_folds)}-fache Kreuzvalidierung: MSE "
            f"{format_number(self.mse, digits=5)}; "
            f"R² im Mittel der Blöcke {format_number(self.r2_folds.mean(), 3)}; "
            f"R² über alle Vorhersagen {format_number(self.r2_pooled, 3)}"
        )


@np.errstate(over="ignore", invalid="ignore")
def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    k: int = 5,
    degree: int = 1,
    lam: float = 0.0,
    standardize: bool = False,
    shuffle: bool = True,
    seed: int = 0,
) -> CrossValidation:
    """Predict each of `k` folds by a model that has learnt, scaling included, from the others.

    The parameters and errors are those of `fit` and `folds`.
    """
    X, y = inputs.to_examples(X, y)
    test_folds = folds(len(y), k, shuffle, seed)
    (predictions,), (is_unique,) = predict_out_of_fold(X, y, test_folds, degree, [lam], standardize)
    NotUniqueWarning.warn_unless(is_unique)
    UndefinedR2Warning.warn_unless(compute_value_range(y))
    r2_folds = np.array([compute_r2(y[rows], predictions[rows]) for rows in test_folds])
    mse = float(np.mean((y - predictions) ** 2))
    return CrossValidation(predictions, mse, r2_folds, compute_r2(y, predictions))


@np.errstate(over="ignore", invalid="ignore")
def predict_out_of_fold(
    X: Array,
    y: Array,
    test_folds: list[RowIndices],
    degree: int,
    lams: Any,
    standardize: bool = False,
) -> tuple[Array, Mask]:
    """Return each row's prediction from the other folds, (lams, m), and which λ gave unique fits.

    A row in none of the `test_folds` gets NaN. Raises `InvalidValueError` past `MAX_FOLD_ROWS`.
    """
    (row_count, feature_count), fold_count = X.shape, len(test_folds)
    degree, lams = inputs.to_degree(degree, feature_count), inputs.to_lams(lams)
    if fold_count * row_count > MAX_FOLD_ROWS:
        raise InvalidValueError(
            f"k = {fold_count} ist zu groß für {row_count} Zeilen: "
            f"Die Grenze liegt bei {MAX_FOLD_ROWS // row_count}."
        )
    predictions, is_unique = np.full((row_count, len(lams)), np.nan), np.ones(len(lams), bool)
    parameter_count = math.comb(feature_count + degree, degree)
    folds_per_batch = 1 + MAX_BATCH_SIZE // ((row_count + parameter_count) * parameter_count)
    for fold_size in set(map(len, test_folds)):  # folds of one size are solved as a stack
        same_size = np.array([rows for rows in test_folds if len(rows) == fold_size])
        for batch in split_range(len(same_size), folds_per_batch):
            test = same_size[batch]
            train = np.array([np.delete(np.arange(row_count), rows) for rows in test])
            problem = factorize_examples(X[train], y[train, None], degree)
            solution = solve_problem(problem, lams, standardize)
            predictions[test] = predict_rows(solution, X[test])
            is_unique &= solution.is_unique
    return predictions.T, is_unique
