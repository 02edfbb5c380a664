"""The lasso between a stack of tables and `homotopy`: centred columns in, θ and predictions out."""

from collections.abc import Callable
from functools import partial

import numpy as np

from reglab.solver.basis import Basis
from reglab.solver.homotopy import Path, trace_path
from reglab.solver.inputs import Array
from reglab.solver.least_squares import factorize_examples, predict_rows
from reglab.solver.problem import Problem, Solution
from reglab.solver.raw_powers import MAX_COLUMN_NORM, build_centered_powers
from reglab.solver.stacks import compute_column_norms

type LassoProblem = TriangularProblem | WideProblem
type Predictor = Callable[[Array], Array]  # from X, (sets, m, n), to predictions, (sets, m, lams)


def build_lasso_problem(
    X: Array, Y: Array, degree: int, standardize: bool, row_weights: Array | None = None
) -> LassoProblem:
    """Return the problem for `X`, (sets, m, n), and `Y`, (sets, m, 1).

    `row_weights`, (sets, m), are 1, or 0 for the repeated last row that pads a shorter set.
    """
    if is_wide(X, degree):
        row_weights = np.ones(X.shape[:2]) if row_weights is None else row_weights
        return WideProblem(X, Y, standardize, row_weights)
    return TriangularProblem(factorize_examples(X, Y, degree, row_weights), standardize)


def is_wide(X: Array, degree: int) -> bool:
    """Return whether `X`, (..., m, n), at `degree` is a case for `WideProblem`."""
    return bool(degree == 1 and X.shape[-2] <= X.shape[-1])


class TriangularProblem:
    """The penalised powers in the coordinates of the QR step, as ridge has them."""

    @np.errstate(all="ignore")  # `build_centered_powers` checks for overflow
    def __init__(self, problem: Problem, standardize: bool) -> None:
        self._powers = powers = build_centered_powers(problem, standardize)
        norms = compute_column_norms(powers.columns)
        self._A, self._norms = powers.columns / norms, norms[:, 0]

    def trace_path(self, min_lam: float) -> Path:
        b, relative_error = self._powers.b[..., 0], self._powers.relative_error.ravel()
        row_scales = abs(self._A).max(axis=2, initial=0)
        return trace_path(self._A, self._norms, b, row_scales, relative_error, min_lam)

    @np.errstate(all="ignore")
    def build_solution(self, path: Path, lams: Array) -> Solution:
        fits = self._powers.convert_slopes(*path.interpolate(lams))
        return Solution.from_fits(self._powers.problem, np.ones(len(lams), bool), None, fits)

    def compute_theta(self, path: Path, lams: Array) -> Array:
        """Return θ, (sets, p, lams)."""
        return self.build_solution(path, lams).penalized_theta

    def build_predictor(self, path: Path, lams: Array) -> Predictor:
        return partial(predict_rows, self.build_solution(path, lams))


class WideProblem:
    """Hard case: degree 1 with no more rows than columns. The methods are `TriangularProblem`'s.

    The QR step would save no rows, and its rank decision takes time in proportion to n³.
    """

    @np.errstate(all="ignore")
    def __init__(self, X: Array, Y: Array, standardize: bool, row_weights: Array) -> None:
        self._basis, y_basis = Basis.from_rows(X, 1), Basis.from_rows(Y, 1)
        Z = np.ascontiguousarray(self._basis.map_rows(X))
        Z *= np.ptp(Z, axis=1, keepdims=True) > 0.5  # the basis has left a constant column near 0
        self._z_mean, centered = _center_rows(Z, row_weights)
        y_mean, b = _center_rows(y_basis.map_rows(Y), row_weights)
        self._y_mean = y_basis.center + y_mean * y_basis.radius
        self._b = (b * y_basis.radius)[..., 0]

        norms = np.linalg.norm(centered, axis=1, keepdims=True)
        norms[norms == 0] = 1
        if standardize:  # `_scale` leads from Z's columns to the penalised ones
            self._scale = np.sqrt(row_weights.sum(axis=1))[:, None, None] / norms
        else:
            self._scale = self._basis.radius.clip(max=MAX_COLUMN_NORM)
        self._A, self._norms = centered / norms, (norms * self._scale)[:, 0]
        self._relative_error = self._basis.estimate_rounding_errors().max(axis=(1, 2))

    def trace_path(self, min_lam: float) -> Path:
        row_scales = np.ones_like(self._b)  # centring has spread the rounding errors over all rows
        return trace_path(self._A, self._norms, self._b, row_scales, self._relative_error, min_lam)

    @np.errstate(all="ignore")  # at extreme scales θ itself lies outside the range of floats
    def compute_theta(self, path: Path, lams: Array) -> Array:
        w0, w = self._compute_weights(path, lams)
        center, radius = self._basis.center, self._basis.radius
        return np.concatenate([w0 - (center / radius) @ w, w / radius.mT], axis=1)

    def build_predictor(self, path: Path, lams: Array) -> Predictor:
        w0, w = self._compute_weights(path, lams)
        return lambda X: w0 + np.ascontiguousarray(self._basis.map_rows(X)) @ w

    def _compute_weights(self, path: Path, lams: Array) -> tuple[Array, Array]:
        """Return the intercept, (sets, 1, lams), and the weights of z, (sets, n, lams)."""
        w = path.interpolate(lams)[0] * self._scale.mT
        return self._y_mean - self._z_mean @ w, w


def _center_rows(A: Array, row_weights: Array) -> tuple[Array, Array]:
    """Return the mean row of `A`, (sets, m, n), and m − 1 rows with the centred A's Gram matrix.

    The reflection of the column of ones onto the first axis makes the first centred row 0. Without
    that row, m − 1 active columns leave a residual of exactly 0, which ends the path.
    """
    row_counts = row_weights.sum(axis=1)[:, None, None]
    mean = row_weights[:, None] @ A / row_counts
    shift = mean + (A[:, :1] - mean) / (np.sqrt(row_counts) + 1)
    return mean, (A[:, 1:] - shift) * row_weights[:, 1:, None]
