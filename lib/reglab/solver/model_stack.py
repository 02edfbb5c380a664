"""Many fits in one call: one for each data set, or one for each λ."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reglab.errors import InvalidValueError
from reglab.solver import inputs
from reglab.solver.inputs import Array
from reglab.solver.least_squares import factorize_examples, predict_rows, solve_problem
from reglab.solver.model import NotUniqueWarning
from reglab.solver.problem import Solution


class ModelStack:
    """Fitted polynomials of one degree. Each result has one row for each model."""

    def __init__(self, solution: Solution, X: Array) -> None:
        self._solution, self._X = solution, X.copy()

    @cached_property
    def theta(self) -> Array:
        """The coefficients, (models, p)."""
        return _arrange_by_model(self._solution.compute_theta())

    @cached_property
    def fitted(self) -> Array:
        """Each model's predictions at its own inputs, (models, m)."""
        return _arrange_by_model(predict_rows(self._solution, self._X))

    def predict(self, x: ArrayLike) -> Array:
        """Return every model's predictions at the same points `x`, (models, len(x))."""
        x = inputs.to_matching_matrix(x, self._X.shape[-1], name="x")
        return _arrange_by_model(predict_rows(self._solution, x))

    def __repr__(self) -> str:
        return f"{len(self.theta)} Modelle vom Grad {self._solution.problem.basis.degree}"


def fit_many(
    X: ArrayLike, Y: ArrayLike, degree: int = 1, lam: float = 0.0, standardize: bool = False
) -> ModelStack:
    """Fit one model to each row of `Y`, (sets, m). `X` is (m,), (sets, m) or (sets, m, n).

    The other parameters, the warning and the errors are those of `fit`.
    """
    X, Y = inputs.to_float_array(X, "X"), inputs.to_float_array(Y, "Y")
    if Y.ndim != 2 or X.ndim > 3 or X.shape[:2] not in (Y.shape, Y.shape[1:]):
        raise InvalidValueError(
            f"Die Formen von X {X.shape} und Y {Y.shape} passen nicht: Y braucht (Datensätze, m), "
            "X braucht (m,), (Datensätze, m) oder (Datensätze, m, n)."
        )
    # Sets that share their inputs are one data set with many targets.
    X, Y = np.atleast_3d(X), Y.T[None] if X.ndim == 1 else Y[..., None]
    solution = _fit_stack(X, Y, degree, [lam], standardize)
    NotUniqueWarning.warn_unless(solution.is_unique.all())
    return ModelStack(solution, X)


def fit_path(X: ArrayLike, y: Any, degree: int, lams: Any, standardize: bool = False) -> ModelStack:
    """Fit one model for each λ in `lams`, and within it for each column of `y`. Never warns."""
    X, Y = inputs.to_matrix(X), inputs.to_matrix(y, "y")
    return ModelStack(_fit_stack(X[None], Y[None], degree, lams, standardize), X)


def _fit_stack(X: Array, Y: Array, degree: int, lams: Any, standardize: bool) -> Solution:
    """Validate `degree` and `lams`, and fit `Y`, (sets, m, targets), on `X`, (sets, m, n)."""
    degree, lams = inputs.to_degree(degree, X.shape[2]), inputs.to_lams(lams)
    return solve_problem(factorize_examples(X, Y, degree), lams, standardize)


def _arrange_by_model(values: Array) -> Array:
    """Reshape (sets, rows, fits) to (sets · fits, rows)."""
    return values.mT.reshape(-1, values.shape[1])
