"""`reglab.fit`, and the model that it returns."""

from functools import cached_property, partial
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from reglab.errors import InvalidValueError
from reglab.formatting import format_number
from reglab.solver import inputs
from reglab.solver.distributions import compute_critical_value
from reglab.solver.formula import Polynomial, format_formula, format_term, list_symbols
from reglab.solver.inference import ParameterSummary, compute_leverages, compute_theta_deviations
from reglab.solver.inputs import Array, Names
from reglab.solver.least_squares import factorize_examples, predict_rows, solve_problem
from reglab.solver.monomials import compute_shift_matrix, index_terms
from reglab.solver.problem import Problem, Solution
from reglab.solver.refinement import can_refine, refine_theta
from reglab.solver.sensitivity import estimate_coefficient_errors
from reglab.solver.tall_tables import has_inexact_residual

MAX_SAMPLE_ROWS = 100  # at which the printed formula is checked against `predict`


class NotUniqueWarning(inputs.Notice):
    text = (
        "Die Lösung ist nicht eindeutig: Die Spalten sind (bis auf Rundung) linear abhängig, etwa "
        "bei zu wenigen verschiedenen Datenpunkten. Dies ist eine von vielen gleich guten "
        "Lösungen; mit λ > 0 gibt es nur eine."
    )


def fit(
    X: ArrayLike,
    y: ArrayLike,
    degree: int = 1,
    lam: float = 0.0,
    standardize: bool = False,
    weights: ArrayLike | None = None,
    intercept: bool = True,
) -> Model:
    """Return the polynomial of `degree` that minimises Σ(h(x) − y)² + `lam`·(θ₁² + θ₂² + …).

    `X` is (m, n), or (m,) for one feature, and `y` is (m,). With `standardize`, the penalty falls
    on the coefficients of the standardised columns. `weights`, (m,), multiply the rows' squared
    errors; a row of weight 0 is left out. Without an `intercept`, θ₀ is 0.

    Warns with `NotUniqueWarning` if many θ are equally good. Raises `ValueError` or `TypeError` for
    missing values, text, unequal lengths, a negative `lam` or weight, or too many columns.
    """
    model = Model(X, y, degree, lam, standardize, weights, intercept)
    NotUniqueWarning.warn_unless(model.unique)
    return model


class Model:
    """A fitted polynomial. Unlike `fit`, the constructor gives no warning."""

    def __init__(
        self,
        X: Any,
        y: ArrayLike,
        degree: int,
        lam: float,
        standardize: bool,
        weights: ArrayLike | None = None,
        intercept: bool = True,
    ) -> None:
        self._feature_names = inputs.get_column_names(X)
        self._frame_columns = tuple(getattr(X, "columns", ()))  # `predict` selects these by name
        X, y = inputs.to_examples(X, y)
        self.degree, self.lam = inputs.to_degree(degree, X.shape[1]), inputs.to_lams([lam]).item()
        self.standardize, self.intercept = bool(standardize), bool(intercept)
        if not (self.intercept or self.degree):
            raise InvalidValueError("Mit degree=0 und intercept=False bleibt kein Parameter übrig.")
        self._is_weighted, self._mean_weight, row_weights = weights is not None, 1.0, None
        if weights is not None:
            weights = inputs.to_weights(weights, len(y))
            X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0]
            self._mean_weight = float(weights.mean())
            row_weights = weights / self._mean_weight

        problem = factorize_examples(
            X[None], y[None, :, None], self.degree, row_weights, self.intercept
        )
        self._solution = self._solve_problem(problem)

        (self._row_count, self._feature_count), self._offset = X.shape, np.zeros_like(X[:1])
        self._refinement_examples = None
        if can_refine(self._solution, len(y)):
            refinement_weights = np.ones(len(y)) if row_weights is None else row_weights
            self._refinement_examples = X.copy(), y.copy(), refinement_weights
        sample_rows = slice(None, None, 1 + len(y) // MAX_SAMPLE_ROWS)
        self._sample, self._y_range = X[sample_rows].copy(), float(np.ptp(y[sample_rows]))
        self._residual_norm = problem.residual_norm
        if self.lam == 0 and has_inexact_residual(problem, len(y)):
            residuals = y - predict_rows(self._solution, X)[0, :, 0]
            self._residual_norm = (
                np.average(residuals**2, weights=row_weights) ** 0.5 * len(y) ** 0.5
            )

    def _solve_problem(self, problem: Problem) -> Solution:
        return solve_problem(problem, np.array([self.lam / self._mean_weight]), self.standardize)

    @property
    def unique(self) -> bool:
        """False if many θ are equally good."""
        return self._solution.is_unique.item()

    def translate_features(self, offset: Array, names: Names) -> None:
        """Become the same curve for X + `offset`, (n,), whose columns are called `names`."""
        self._offset = self._offset + offset
        self._feature_names = self._frame_columns = names

    @cached_property
    def theta(self) -> Array:
        """θ₀ first, then in the order of `polynomial_features`, in the units of X as given."""
        return self._compute_coefficients(np.zeros(self._feature_count), self._solution)

    def predict(self, X: ArrayLike) -> Array:
        """Return one prediction for each row of `X`. Raises `ValueError` for other columns."""
        X = inputs.to_matching_matrix(X, self._feature_count, self._frame_columns)
        return predict_rows(self._solution, X - self._offset)[0, :, 0]

    def compute_leverages(self, X: ArrayLike) -> Array:
        """Return each row's leverage in the model's own columns, (m,), whatever the penalty.

        It is at most 1 for an unweighted training row, and grows with the distance from the data.
        """
        X = inputs.to_matching_matrix(X, self._feature_count, self._frame_columns)
        return compute_leverages(self._solution.problem, X - self._offset)

    def summarize_parameters(
        self, level: float = 0.95, *, known_sigma: bool = False
    ) -> ParameterSummary:
        """Return each parameter's standard error, interval at `level`, t value and p value.

        Without an intercept, θ₀ is left out. With `known_sigma`, the weights count as 1/σ² of known
        measurement errors; otherwise σ is estimated from the residuals. Raises `ValueError` for a
        penalty, dependent columns or no degrees of freedom.
        """
        level = inputs.to_level(level)
        sigma, degrees_of_freedom = self._estimate_noise(known_sigma)
        errors = sigma * compute_theta_deviations(self._solution.problem, self._offset)
        variables = list(map(str, self._feature_names)) or list_symbols(self._feature_count)
        terms = index_terms(self._feature_count, self.degree)
        names = tuple(format_term(term, variables) or "Achsenabschnitt" for term in terms)
        estimated = slice(0 if self.intercept else 1, None)
        return ParameterSummary(
            names[estimated], self.theta[estimated], errors[estimated], level, degrees_of_freedom
        )

    def predict_interval(
        self,
        X: ArrayLike,
        level: float = 0.95,
        kind: Literal["prediction", "confidence"] = "prediction",
        *,
        weights: ArrayLike | None = None,
        known_sigma: bool = False,
    ) -> tuple[Array, Array]:
        """Return the lower and upper bounds, each (m,), at the rows of `X`.

        A "confidence" interval is for the true curve, and a "prediction" interval for a new
        measurement. After a weighted fit, that needs the new rows' `weights`, one or (m,).
        `known_sigma` and the errors are those of `summarize_parameters`.
        """
        if kind not in ("prediction", "confidence"):
            raise InvalidValueError(
                f'kind muss "prediction" oder "confidence" sein, nicht {kind!r}.'
            )
        level = inputs.to_level(level)
        sigma, degrees_of_freedom = self._estimate_noise(known_sigma)
        predictions, variances = self.predict(X), self.compute_leverages(X)
        if kind == "prediction":
            variances += self._compute_noise_variances(weights, len(predictions))
        half_width = compute_critical_value(level, degrees_of_freedom) * sigma * np.sqrt(variances)
        return predictions - half_width, predictions + half_width

    def compute_difference_error(self, X_before: ArrayLike, X_after: ArrayLike) -> float:
        """Return the standard error of the mean prediction at `X_after` minus that at `X_before`.

        The errors are those of `summarize_parameters`.
        """
        sigma, problem = self._estimate_noise(False)[0], self._solution.problem
        before, after = (
            problem.basis.build_design_matrix(inputs.to_matrix(X)[None] - self._offset)[0].mean(0)
            for X in (X_before, X_after)
        )
        return float(sigma * np.linalg.norm(np.linalg.solve(problem.R[0].T, after - before)))

    def _compute_noise_variances(self, weights: ArrayLike | None, row_count: int) -> Array:
        """Return the noise variance of new rows, relative to that of a row of mean weight."""
        if weights is None and self._is_weighted:
            raise InvalidValueError(
                "Das Modell ist gewichtet. Ein Vorhersageintervall braucht darum das Gewicht der "
                'neuen Messung, etwa weights=1 / 0.2**2. Ohne das geht kind="confidence".'
            )
        new_weights = inputs.to_vector(1 if weights is None else weights, "weights")
        new_weights = inputs.to_weights(new_weights, 1 if len(new_weights) == 1 else row_count)
        with np.errstate(divide="ignore"):
            return self._mean_weight / new_weights

    def _estimate_noise(self, known_sigma: bool) -> tuple[float, float]:
        """Return σ of a row of mean weight, and its degrees of freedom."""
        if self.lam > 0:
            raise InvalidValueError(
                "Standardfehler und Intervalle gelten nur ohne Regularisierung, denn eine Strafe "
                f"verzerrt die Schätzung. Dieses Modell hat λ = {format_number(self.lam)}; passen "
                "Sie es mit lam=0 an."
            )
        parameter_count = self._solution.problem.basis.parameter_count - (not self.intercept)
        if self._row_count < parameter_count + (not known_sigma):
            raise InvalidValueError(
                f"Es bleibt kein Freiheitsgrad, um das Rauschen zu schätzen: {parameter_count} "
                f"Parameter brauchen mindestens {parameter_count + 1} Zeilen, es sind aber "
                f"{self._row_count}. Nehmen Sie mehr Messungen oder einen kleineren Grad."
            )
        if not self.unique:
            raise InvalidValueError(
                "Die Spalten sind linear abhängig, darum ist θ nicht eindeutig und hat keinen "
                "Standardfehler. Lassen Sie eine der abhängigen Spalten weg."
            )
        if not known_sigma:
            degrees_of_freedom = self._row_count - parameter_count
            return self._residual_norm / degrees_of_freedom**0.5, degrees_of_freedom
        if not self._is_weighted:
            raise InvalidValueError("known_sigma=True braucht ein Modell mit weights=1 / σ**2.")
        return self._mean_weight**-0.5, np.inf

    def _compute_coefficients(self, center: Array, solution: Solution) -> Array:
        """Return the coefficients of the powers of x − `center`, (p,)."""
        if self._refinement_examples:
            return refine_theta(solution, *self._refinement_examples, self._offset - center)
        if center.any():
            return solution.expand_around(center - self._offset)[0, :, 0]
        theta = solution.compute_theta()[0, :, 0]
        if self._offset.any():
            return compute_shift_matrix(-self._offset, self.degree) @ theta
        return theta

    def _expand_around(self, center: Array) -> Polynomial:
        coefficients, errors = estimate_coefficient_errors(
            self._solution,
            self._solve_problem,
            center - self._offset,
            partial(self._compute_coefficients, center),
        )
        return Polynomial(coefficients, errors, center, self.degree)

    @np.errstate(all="ignore")
    def __repr__(self) -> str:
        X = self._sample + self._offset
        predictions = predict_rows(self._solution, self._sample)[0, :, 0]
        text = format_formula(
            self._expand_around, X, predictions, self._y_range, self._feature_names
        )
        return text if self.unique else f"{text}\n(eine von vielen gleich guten Lösungen)"
