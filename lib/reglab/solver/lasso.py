"""The lasso: minimise Σ(h(x) − y)² + λ·(|θ₁| + |θ₂| + …), with θ₀ free.

It shares the design matrix, the QR step and the prediction with `least_squares`. Only the penalty
step differs, which `homotopy` solves exactly.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reglab.formatting import format_count, format_number
from reglab.solver import inputs
from reglab.solver.homotopy import Path
from reglab.solver.inputs import Array
from reglab.solver.lasso_folds import sum_squared_errors
from reglab.solver.lasso_problems import TriangularProblem, build_lasso_problem
from reglab.solver.model import Model, fit
from reglab.solver.problem import Problem, Solution
from reglab.solver.splitting import folds

DEFAULT_LAM_COUNT = 100
DEFAULT_LAM_RATIO = 1e-4  # of the smallest to the largest λ that cross-validation tries


class LassoModel(Model):
    def _solve_problem(self, problem: Problem) -> Solution:
        lasso_problem = TriangularProblem(problem, self.standardize)
        path = lasso_problem.trace_path(self.lam)
        self._is_path_unique = path.is_unique
        return lasso_problem.build_solution(path, np.array([self.lam]))

    @property
    def unique(self) -> bool:
        return self._is_path_unique


def fit_lasso(
    X: ArrayLike, y: ArrayLike, degree: int = 1, lam: float = 1.0, standardize: bool = False
) -> Model:
    """Return the polynomial of `degree` that minimises Σ(h(x) − y)² + `lam`·Σ|θⱼ|.

    Unused coefficients are exactly 0. Of equal columns, one carries the coefficient, and `unique`
    is False. The parameters and errors are those of `fit`, which is also the result for λ = 0.
    """
    if inputs.to_lams([lam]) == 0:
        return fit(X, y, degree, 0.0, standardize)
    return LassoModel(X, y, degree, lam, standardize)


@dataclass(frozen=True, eq=False)
class LassoSearch:
    lams: Array  # (lams,)
    mse: Array  # (lams,), over all rows' out-of-fold predictions
    lam: float  # the best; the largest of equally good ones

    def __repr__(self) -> str:
        return (
            f"Bestes von {len(self.lams)} λ: {format_number(self.lam, digits=4)}; "
            f"MSE {format_number(self.mse.min(), digits=5)}"
        )


class LassoPath:
    """The lasso's solutions for all λ ≥ 0. θ is linear in λ between two entries of `lams`."""

    def __init__(self, X: Any, y: ArrayLike, degree: int, standardize: bool) -> None:
        self._frame_columns = tuple(getattr(X, "columns", ()))
        self._X, self._y = (array.copy() for array in inputs.to_examples(X, y))
        self.degree = inputs.to_degree(degree, self._X.shape[1])
        self.standardize = bool(standardize)
        self._problem = build_lasso_problem(
            self._X[None], self._y[None, :, None], self.degree, self.standardize
        )
        self._path: Path | None = None  # traced on demand

    @property
    def lams(self) -> Array:
        """The breakpoints, from the smallest λ that gives the constant model down to 0."""
        return np.unique(self._trace_down_to(0.0).lams)[::-1]

    @cached_property
    def thetas(self) -> Array:
        """θ at each breakpoint, (breakpoints, p), in the units of X as given."""
        return self.compute_theta(self.lams)

    def compute_theta(self, lam: Any) -> Array:
        """Return θ, (p,), for one `lam`, or (lams, p) for several."""
        lams = inputs.to_lams(lam)
        thetas = self._problem.compute_theta(self._trace_down_to(lams.min()), lams)
        return thetas[0].T if np.ndim(lam) else thetas[0, :, 0]

    def predict(self, X: ArrayLike, lam: Any) -> Array:
        """Return the predictions at the rows of `X`: (m,) for one `lam`, (lams, m) for several."""
        X = inputs.to_matching_matrix(X, self._X.shape[1], self._frame_columns)
        lams = inputs.to_lams(lam)
        predict = self._problem.build_predictor(self._trace_down_to(lams.min()), lams)
        predictions = predict(X[None])[0]
        return predictions.T if np.ndim(lam) else predictions[:, 0]

    def cross_validate(
        self, lams: Any = None, k: int = 5, shuffle: bool = True, seed: int = 0
    ) -> LassoSearch:
        """Score each of `lams` on the `k` folds of `reglab.folds`, with a path for each fold.

        By default, `lams` are 100 values from the first breakpoint down to 1e-4 of it.
        """
        if lams is None:
            max_lam = self._problem.trace_path(np.inf).lams.item()
            lams = max_lam * np.geomspace(1, DEFAULT_LAM_RATIO, DEFAULT_LAM_COUNT)
        else:
            lams = inputs.to_lams(lams)
        row_count = len(self._y)
        test_folds = folds(row_count, k, shuffle, seed)
        squared_errors = sum_squared_errors(
            self._X, self._y, test_folds, self.degree, lams, self.standardize
        )
        is_best = squared_errors <= squared_errors.min() * (1 + 1e-9)
        return LassoSearch(lams, squared_errors / row_count, float(lams[is_best].max()))

    def _trace_down_to(self, min_lam: float) -> Path:
        """Return a path that reaches `min_lam`. A second trace goes to 0, so there is no third."""
        if self._path is None:
            self._path = self._problem.trace_path(min_lam)
        elif self._path.lams[0, -1] > min_lam:
            self._path = self._problem.trace_path(0.0)
        return self._path

    def __repr__(self) -> str:
        count = format_count(len(self.lams) - 1, "Knickstelle", "Knickstellen")
        return f"Lasso-Pfad: {count}; ab λ = {format_number(self.lams[0])} bleibt nur θ₀"


def compute_lasso_path(
    X: ArrayLike, y: ArrayLike, degree: int = 1, standardize: bool = False
) -> LassoPath:
    """Return the results of `fit_lasso` for all λ at once. The errors are those of `fit`."""
    return LassoPath(X, y, degree, standardize)
