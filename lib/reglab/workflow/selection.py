"""Degree and λ by cross-validation: the simplest model that is nearly as good as the best."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from reglab.errors import InvalidValueError
from reglab.formatting import format_count
from reglab.solver.grid_search import list_suitable_degrees
from reglab.solver.inputs import Array, to_degree, to_level, to_nonempty_list
from reglab.solver.model import Model
from reglab.solver.scores import compute_value_range
from reglab.solver.splitting import RowIndices
from reglab.workflow.dataset import Dataset
from reglab.workflow.designs import Design, PenaltyPath, PolynomialDesign, TermDesign, TermModel
from reglab.workflow.prediction import Prediction, compute_error_quantile, list_warning_reasons
from reglab.workflow.report import format_setting
from reglab.workflow.validation import (
    create_group_folds,
    create_random_folds,
    create_time_folds,
)

LAMS = (0.0, *(float(f"1e{power}") for power in range(-6, 7)))
MSE_TOLERANCE = 0.05  # so far above the lowest MSE is nearly as good, whatever the standard error
PENALTY_STANDARD_ERRORS = 2  # by which a λ must beat each smaller one, since 14 of them compete
MAX_FEATURES = 500
TERM_DEGREES = (1, 2, 3, 4, 5)
PROBE_COUNT = 2000
MIN_PROGRESS_CELLS = 10**5  # of X, from which the search reports its progress


class Trial(NamedTuple):
    """One degree at several λ. Errors are in the target's own unit."""

    mse_by_lam: dict[float, float]
    allowed_lams: list[float]  # whose fit is unique and does not oscillate between the rows
    lam: float  # the selected one of those
    mse: float  # at `lam`; infinite if no λ is allowed
    residuals: Array  # (m,), out of fold; NaN for a row that no fold tests
    parameter_count: int


class ModelSelection:
    """The selected model together with its training rows.

    `groups` and `time`, (m,), label the rows for the folds. With `log_target` the model is fitted
    to ln y; errors and predictions stay in the unit of y. Raises `InvalidValueError` for a constant
    target, too many features, or no usable degree.
    """

    @np.errstate(over="ignore", invalid="ignore")
    def __init__(
        self,
        train: Dataset,
        degrees: Iterable[int] | None = None,
        *,
        groups: np.ndarray | None = None,
        time: np.ndarray | None = None,
        log_target: bool = False,
    ) -> None:
        _require_learnable(train, log_target)
        self.train, self.log_target = train, log_target
        self.fit_targets = np.log(train.y) if log_target else train.y
        self.is_polynomial = all(feature.kind == "number" for feature in train.features)
        self.has_independent_rows = groups is None and time is None
        self.degrees = self._list_degrees(degrees)

        # Far from 0 the powers of a feature are nearly one column, and any penalty takes the bend.
        low, high = train.X.min(axis=0), train.X.max(axis=0)
        self.origin = np.where(np.maximum(low, -high) > high - low, low, 0)
        if time is not None:
            self.validation_folds = create_time_folds(time)
        elif groups is not None:
            self.validation_folds = create_group_folds(groups)
        else:
            # Rows with equal categories are a cell, whose mean a new row may rely on. Only rows
            # that also have the same target are copies.
            rows = train.X if self.is_polynomial else np.c_[train.X, train.y]
            self.validation_folds = create_random_folds(rows)
        self.folds = [fold.test for fold in self.validation_folds]
        self._tested_rows = np.sort(np.concatenate(self.folds))

        self._paths: dict[Hashable, PenaltyPath] = {}
        self.trials = {degree: self.run_trial(degree, LAMS) for degree in self.degrees}
        self._paths.clear()
        self.errors = np.array([trial.mse for trial in self.trials.values()])
        if self.errors.min() == np.inf:
            raise InvalidValueError(
                "Kein Grad gibt hier ein brauchbares Modell. Nehmen Sie Grad 1 dazu."
            )
        residuals = np.array([trial.residuals for trial in self.trials.values()])
        self.standard_errors, index = self._find_first_good(residuals, self.errors)
        self.degree = self.degrees[index]
        self.winner = self.trials[self.degree]
        self.lam = self.winner.lam
        self.setting = format_setting(self.degree, self.lam)
        self.out_of_fold_predictions = train.y - self.winner.residuals

        self.design = self.create_design(train.X, self.fit_targets, self.degree)
        self.solver_model = self._fit_solver_model()

    def _list_degrees(self, degrees: Iterable[int] | None) -> list[int]:
        row_count, feature_count = self.train.X.shape
        if degrees is None:
            suitable = list_suitable_degrees(row_count, feature_count)
            degrees = suitable if self.is_polynomial else TERM_DEGREES
        # Only a full polynomial's columns multiply with the degree.
        counted_features = feature_count if self.is_polynomial else 1
        return sorted(
            {to_degree(d, counted_features) for d in to_nonempty_list(degrees, "degrees")}
        )

    def _find_first_good(
        self, residuals: Array, errors: Array, standard_error_count: int = 1
    ) -> tuple[Array, int]:
        """Return each fit's standard error against the best fit, and the first nearly best fit.

        Its MSE in `errors` is within `MSE_TOLERANCE` or `standard_error_count` standard errors.
        """
        lowest, unit = errors.min(), self.train.y.var()  # in this unit no square overflows
        squares = residuals[:, self._tested_rows] ** 2 / unit
        differences = squares - squares[errors.argmin()]
        standard_errors = differences.std(axis=1) * unit / np.sqrt(len(self._tested_rows))
        tolerance = max(MSE_TOLERANCE * lowest, 1e-20 * unit)  # rounding must not decide
        margins = np.fmax(tolerance, standard_error_count * standard_errors)
        is_good = np.isfinite(errors) & (errors - lowest <= margins)
        return standard_errors, int(is_good.argmax())

    def _fit_solver_model(self) -> Model:
        design, inputs = self.design, self.design.build_inputs(self.train.X)
        return Model(inputs, self.fit_targets, design.solver_degree, self.lam, design.standardize)

    @cached_property
    def model(self) -> Model | TermModel:
        """The fit for rows in the table's own values. With `log_target` it predicts ln y."""
        if isinstance(self.design, TermDesign):
            return TermModel(self.train, self.design, self.solver_model, self.degree)
        model = self._fit_solver_model()
        model.translate_features(
            self.origin, self.train.column_labels or tuple(self.train.feature_names)
        )
        return model

    @property
    def interactions(self) -> list[str]:
        """The selected products of different features, such as "BMI × Raucher"."""
        terms = self.design.terms if isinstance(self.design, TermDesign) else []
        sets = dict.fromkeys(tuple(dict.fromkeys(term)) for term in terms if len(set(term)) > 1)
        return [" × ".join(self.train.feature_names[j] for j in indices) for indices in sets]

    def create_design(self, X: Array, fit_targets: Array, degree: int) -> Design:
        if self.is_polynomial:
            return PolynomialDesign(self.origin, degree)
        return TermDesign(self.train.features, X, fit_targets, degree)

    @np.errstate(over="ignore")
    def restore_unit(self, fitted: Array) -> Array:
        """Convert values of the fitted scale to the unit of y."""
        return np.exp(fitted) if self.log_target else fitted

    def _fit_path(self, rows: RowIndices, degree: int, lams: Sequence[float]) -> PenaltyPath:
        X, y = self.train.X[rows], self.fit_targets[rows]
        design = self.create_design(X, y, degree)
        # Higher degrees often select the same terms as a lower one.
        terms = tuple(design.terms) if isinstance(design, TermDesign) else degree
        if (key := (hash(rows.tobytes()), terms, tuple(lams))) not in self._paths:
            self._paths[key] = PenaltyPath(design, X, y, lams)
        return self._paths[key]

    @np.errstate(over="ignore", invalid="ignore")
    def predict_after_refit(self, rows: RowIndices, X: Array) -> Array:
        """Fit the selected degree and λ to the training `rows` alone, and predict `X`."""
        return self.restore_unit(self._fit_path(rows, self.degree, [self.lam]).predict(X)[0])

    @np.errstate(over="ignore", invalid="ignore")
    def run_trial(self, degree: int, lams: Sequence[float]) -> Trial:
        """Cross-validate `degree` with each of `lams`. Each fold selects its own terms."""
        X, y = self.train.X, self.train.y
        if X.size > MIN_PROGRESS_CELLS and degree > 0:  # the mean model takes no time
            print(f"Kreuzvalidierung: Grad {degree} von {self.degrees[-1]} …", flush=True)
        residuals, is_allowed = np.full((len(lams), len(y)), np.nan), np.ones(len(lams), bool)
        for fold in self.validation_folds:
            path = self._fit_path(fold.train, degree, lams)
            residuals[:, fold.test] = y[fold.test] - self.restore_unit(path.predict(X[fold.test]))
            if self.is_polynomial:  # a level that is missing from a fold is no fault of the model
                is_allowed &= path.is_unique
        path = self._fit_path(np.arange(len(y)), degree, lams)
        is_allowed &= path.is_unique
        if degree > 1:  # a line cannot oscillate
            curves = self.restore_unit(path.predict(self._probes))
            is_allowed &= ~self.train.is_implausible_target(curves).any(axis=1)

        mse = np.mean(residuals[:, self._tested_rows] ** 2, axis=1)
        errors = np.where(is_allowed & np.isfinite(mse), mse, np.inf)
        best = int(errors.argmin())
        if not self.is_polynomial:  # a penalty biases the effects, so the least one wins a near tie
            best = self._find_first_good(residuals, errors, PENALTY_STANDARD_ERRORS)[1]
        mse_by_lam, allowed_lams = dict(zip(lams, mse, strict=True)), [*compress(lams, is_allowed)]
        best_residuals, parameter_count = residuals[best].copy(), path.parameter_count
        return Trial(
            mse_by_lam, allowed_lams, lams[best], errors[best], best_residuals, parameter_count
        )

    @cached_property
    def _probes(self) -> Array:
        """Points between two rows. Half start at a feature's end, where curves oscillate most."""
        X, rng = self.train.X, np.random.default_rng(0)
        start, end = rng.integers(len(X), size=(2, PROBE_COUNT))
        start[::2] = np.resize([X.argmin(axis=0), X.argmax(axis=0)], PROBE_COUNT // 2)
        steps = rng.random((PROBE_COUNT, 1)) * (X[end] - X[start])
        return X[start] + np.where(self.train.is_category, 0, steps)

    def predict_values(self, X: Array) -> Array:
        """Return the prediction for each complete encoded row of `X`, in the unit of y."""
        return self.restore_unit(self.solver_model.predict(self.design.build_inputs(X)))

    @cached_property
    def _training_leverages(self) -> Array:
        return self.solver_model.compute_leverages(self.design.build_inputs(self.train.X))

    @np.errstate(over="ignore", invalid="ignore", divide="ignore")
    def predict_rows(self, X: Array, level: float = 0.95) -> Prediction:
        """Predict the encoded rows `X`, (rows, n), with an interval that covers a share `level`.

        The half-width is the `level` quantile of the absolute out-of-fold errors on the fitted
        scale, each relative to √(1 + leverage). A row with a NaN gets NaN.
        """
        level, is_complete = to_level(level), ~np.isnan(X).any(axis=1)
        fitted, leverages = np.full((2, len(X)), np.nan)
        if is_complete.any():
            inputs = self.design.build_inputs(X[is_complete])
            fitted[is_complete] = self.solver_model.predict(inputs)
            leverages[is_complete] = self.solver_model.compute_leverages(inputs)

        held_out = self.out_of_fold_predictions
        errors = self.fit_targets - (np.log(held_out.clip(0)) if self.log_target else held_out)
        scaled_errors = errors / _compute_error_scales(self._training_leverages)
        quantile = compute_error_quantile(scaled_errors[self._tested_rows], level)
        half_width = quantile * _compute_error_scales(leverages)
        bounds = np.array([fitted, fitted - half_width, fitted + half_width])
        value, lower, upper = self.restore_unit(bounds)

        # The only row of a level has leverage 1, which would hide every hole in the other rows.
        typical_leverages = self._training_leverages[~self.train.has_single_row_level.any(axis=1)]
        has_high_leverage = leverages > typical_leverages.max(initial=0) * (1 + 1e-6)
        reasons = list_warning_reasons(self.train, X, value, has_high_leverage)
        return Prediction(value, lower, upper, is_complete & (reasons != ""), reasons)


def _compute_error_scales(leverages: Array) -> Array:
    """Return √(1 + leverage). A row outside the span of the training rows counts as leverage 1."""
    return np.sqrt(1 + np.where(np.isinf(leverages), 1, leverages))


def _require_learnable(train: Dataset, log_target: bool) -> None:
    if (feature_count := len(train.features)) > MAX_FEATURES:
        raise InvalidValueError(
            f"{feature_count} Merkmale sind zu viele: Die Grenze liegt bei {MAX_FEATURES}."
        )
    column_count = sum(max(len(feature.levels) - 1, 1) for feature in train.features)
    if column_count > MAX_FEATURES:
        raise InvalidValueError(
            f"Die Merkmale ergeben mit ihren Kategorien {column_count} Spalten: Die Grenze liegt "
            f"bei {MAX_FEATURES}. Lassen Sie Merkmale mit vielen verschiedenen Werten weg."
        )
    if not compute_value_range(train.y):
        raise InvalidValueError(
            f"„{train.target}“ ist im Training konstant: Es gibt nichts zu lernen."
        )
    if log_target and (count := int(np.count_nonzero(train.y <= 0))):
        raise InvalidValueError(
            f"log_target=True braucht positive Zielwerte, aber „{train.target}“ ist in "
            f"{format_count(count, 'Zeile', 'Zeilen')} null oder negativ."
        )
