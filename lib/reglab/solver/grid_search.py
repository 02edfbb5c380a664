"""Choosing the degree and λ by cross-validation."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reglab.errors import InvalidValueError
from reglab.formatting import format_number
from reglab.solver import inputs
from reglab.solver.cross_validation import predict_out_of_fold
from reglab.solver.inputs import Array
from reglab.solver.model import NotUniqueWarning
from reglab.solver.rounding import ROUNDING_ERROR
from reglab.solver.scores import UndefinedR2Warning, compute_value_range
from reglab.solver.splitting import folds

DEFAULT_LAMS = (
    0.0,
    *(float(f"{digit}e{power}") for power in range(-6, 6) for digit in (1, 3)),
    1e6,
)
MAX_FIT_OPERATIONS = 5e9  # rows × parameters², for a degree that is tried by default


@dataclass(frozen=True, eq=False)
class Search:
    degrees: NDArray[np.int64]
    lams: Array
    mse: Array  # (degrees, lams)
    r2_pooled: Array  # (degrees, lams)
    degree: int
    lam: float

    def __repr__(self) -> str:
        best = np.argmax(self.degrees == self.degree), np.argmax(self.lams == self.lam)
        return (
            f"Beste von {self.mse.size} Kombinationen: Grad {self.degree}, λ = "
            f"{format_number(self.lam)}; "
            f"R² über alle Vorhersagen {format_number(self.r2_pooled[best], 3)}"
        )


@np.errstate(over="ignore", invalid="ignore")
def search(
    X: ArrayLike,
    y: ArrayLike,
    degrees: Iterable[int] | None = None,
    lams: Iterable[float] = DEFAULT_LAMS,
    k: int = 5,
    standardize: bool = False,
    shuffle: bool = True,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
) -> Search:
    """Cross-validate each of `degrees` with each of `lams` on the same folds; pick the lowest MSE.

    `progress(done, total)` is called after each degree, counting folds × degrees. Raises the errors
    of `cross_validate`, and `ValueError` if no combination has a finite error.
    """
    X, y = inputs.to_examples(X, y)
    row_count, feature_count = X.shape
    if degrees is None:
        degrees = list_suitable_degrees(row_count, feature_count, always_up_to_parameters=10)
    requested = inputs.to_nonempty_list(degrees, "degrees")
    degrees = np.array([inputs.to_degree(degree, feature_count) for degree in requested])
    lams, test_folds = inputs.to_lams(lams), folds(row_count, k, shuffle, seed)
    y_range = compute_value_range(y)
    unit = y_range or 1.0  # errors are summed in this unit, so that no square overflows
    errors, is_unique = np.empty((2, len(degrees), len(lams)))
    for i, degree in enumerate(degrees.tolist()):
        predictions, is_unique[i] = predict_out_of_fold(X, y, test_folds, degree, lams, standardize)
        errors[i] = np.mean(((predictions - y) / unit) ** 2, axis=1)
        if progress:
            progress((i + 1) * len(test_folds), len(degrees) * len(test_folds))
    i, j = _find_simplest_best(errors, degrees, lams)
    NotUniqueWarning.warn_unless(is_unique[i, j])
    UndefinedR2Warning.warn_unless(y_range)
    r2_pooled = 1 - errors / (np.var((y - y[0]) / unit) if y_range else math.nan)
    return Search(degrees, lams, errors * unit**2, r2_pooled, int(degrees[i]), float(lams[j]))


def list_suitable_degrees(
    row_count: int, feature_count: int, always_up_to_parameters: int = 0
) -> list[int]:
    """Return degree 1, and each degree up to 9 that leaves two rows for a parameter.

    A degree with no more parameters than `always_up_to_parameters` is listed in any case.
    """

    def is_suitable(degree: int) -> bool:
        parameter_count = math.comb(feature_count + degree, degree)
        # High powers of many features are expensive and seldom win.
        max_parameters = min(row_count / 2, 500 if degree == 2 else 100)
        is_affordable = row_count * parameter_count**2 <= MAX_FIT_OPERATIONS
        is_small = parameter_count <= always_up_to_parameters
        return is_small or (parameter_count <= max_parameters and is_affordable)

    return [1, *filter(is_suitable, range(2, 10))]


def _find_simplest_best(errors: Array, degrees: NDArray[np.int64], lams: Array) -> tuple[int, int]:
    """Return the index of the lowest error; ties go to the lowest degree, then the largest λ."""
    errors = np.where(np.isnan(errors), np.inf, errors)
    if np.isinf(errors.min()):
        raise InvalidValueError("Keine Kombination aus Grad und λ hat einen endlichen Fehler.")
    ties = np.argwhere(errors <= errors.min() * (1 + 1e-9) + (10 * ROUNDING_ERROR) ** 2)
    i, j = min(ties.tolist(), key=lambda cell: (degrees[cell[0]], -lams[cell[1]]))
    return i, j
