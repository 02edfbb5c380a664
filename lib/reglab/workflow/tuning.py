"""The result of `tune`: the selected model with its reports, score and forecasts."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.formatting import format_count, format_number
from reglab.interactive.scene import Scene
from reglab.markup.templates import Html, render_html
from reglab.solver.inputs import Array
from reglab.solver.splitting import read_row_labels
from reglab.workflow import scenes, scoring
from reglab.workflow.cell_history import CELL_HISTORY
from reglab.workflow.dataset import Dataset, get_source
from reglab.workflow.dependence import require_independent_rows
from reglab.workflow.effects import Effects
from reglab.workflow.features import UNSEEN_LEVEL, Feature
from reglab.workflow.model_report import render_model_report
from reglab.workflow.prediction import Prediction
from reglab.workflow.prediction_table import create_prediction_table, predict_table_rows
from reglab.workflow.report import Report, count_interval_digits, quote_names
from reglab.workflow.result_files import PathLike, SavedFile, to_result_path, write_result_file
from reglab.workflow.selection import MSE_TOLERANCE, ModelSelection

if TYPE_CHECKING:
    import pandas as pd

LEAK_QUESTION = "Sind sie alle vorher bekannt? Sonst ist das ein Datenleck."
IN_RANGE = "Der Datenpunkt liegt im Bereich der Trainingsdaten."
MAX_LISTED_LEVELS = 12


class Tuned[Figure](ModelSelection):
    """A model selection that shows as a report, and scores and predicts tables.

    `create_figure` comes from the host, and turns a scene into what the plot methods return. The
    other parameters are those of `reglab.tune`.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        degrees: Iterable[int] | None,
        create_figure: Callable[[Scene], Figure],
        *,
        groups: Any = None,
        time: Any = None,
        independent: bool = False,
        log_target: bool = False,
    ) -> None:
        CELL_HISTORY.require_current_inputs(is_training=True)
        train = Dataset.from_table(X, y, groups if isinstance(groups, str) else None)
        self._group_labels, self._time_labels = read_row_labels(X, groups, time)
        if independent and not (self._group_labels is None and self._time_labels is None):
            raise InvalidValueError(
                "independent=True widerspricht groups und time. Lassen Sie eine Angabe weg."
            )
        super().__init__(
            train, degrees, groups=self._group_labels, time=self._time_labels, log_target=log_target
        )
        if self.has_independent_rows and not independent:
            require_independent_rows(self)
        self._groups, self._time, self._create_figure = groups, time, create_figure
        self.candidates = [
            (d, lam) for d, trial in self.trials.items() for lam in trial.allowed_lams
        ]
        self.last_score: Report | None = None
        self.report = self._create_search_report()

    def _create_search_report(self) -> Report:
        train = self.train
        table = [["Grad", "Parameter", "λ", "Validierungs-MSE", "Standardfehler", ""]]
        for (degree, trial), error in zip(self.trials.items(), self.standard_errors, strict=True):
            errors = format_number(trial.mse, digits=4), format_number(error, digits=4)
            mark = "← gewählt" if degree == self.degree else ""
            size = str(trial.parameter_count)
            table.append([str(degree), size, format_number(trial.lam), *errors, mark])

        notes = list(train.leak_questions)
        if not notes and len(train.features) > 1 and self.winner.mse <= 1e-4 * train.y.var():
            notes.append(f"Die Merkmale ergeben „{train.target}“ fast genau. {LEAK_QUESTION}")
        if (1 + MSE_TOLERANCE) * self.winner.mse >= self.run_trial(0, [0]).mse:
            notes.append("Das Mittelwertmodell ist fast ebenso gut: Dieses Modell lernt wenig.")

        above = [train.heading, f"{format_number(len(train.y), 0)} Trainingszeilen"]
        if self._group_labels is not None:
            count = format_number(len(np.unique(self._group_labels)), 0)
            above.append(f"Die Kreuzvalidierung hält jede der {count} Gruppen zusammen.")
        if self._time_labels is not None:
            above.append("Die Kreuzvalidierung sagt spätere Zeilen aus früheren voraus.")
        if self.log_target:
            above.append(
                f"Das Modell lernt den Logarithmus von „{train.target}“. Fehler, Effekte und "
                "Vorhersagen stehen in der ursprünglichen Einheit."
            )
        return Report(above, table, [*train.notes, *notes])

    @cached_property
    def effects(self) -> Effects:
        """Each feature's average effect on the prediction, in its own unit."""
        return Effects(self)

    @property
    def typical_values(self) -> dict[str, Any]:
        """Each feature's median or reference level, as `forecast` takes them."""
        pairs = zip(self.train.features, self.train.typical_row, strict=True)
        return {feature.name: feature.decode_value(value) for feature, value in pairs}

    def __repr__(self) -> str:
        return f"{self.report!r}\n\n{self.effects!r}"

    def _repr_html_(self) -> Html:
        return render_html(t"{self.report._repr_html_()}{self.effects._repr_html_()}")

    def score(
        self, X_test: ArrayLike, y_test: ArrayLike, *, groups: Any = None, time: Any = None
    ) -> Report:
        """Return `.rmse` and `.r2` on new rows, and the mean model's `.mean_rmse` and `.mean_r2`.

        `groups` or `time` label the test rows, where the argument of `tune` does not cover them.
        Raises `ValueError` for other columns, or for rows of the training table.
        """
        CELL_HISTORY.require_current_inputs()
        X, y, notes = scoring.encode_test_rows(self.train, X_test, y_test)
        evaluation = self._evaluate_rows(X, y, *self._read_test_labels(X_test, groups, time))
        evaluation.notes.extend(notes)
        source = get_source(X_test)
        size = f"{format_count(len(evaluation.y), 'Testzeile', 'Testzeilen')} ({source})"
        above = [self.train.heading, size]
        self.last_score = scoring.create_score_report(self, X, evaluation, above)
        return self.last_score

    def _read_test_labels(
        self, X_test: Any, groups: Any, time: Any
    ) -> tuple[np.ndarray | None, np.ndarray | None]:
        for keyword, given, labels in (
            ("groups", groups, self._group_labels),
            ("time", time, self._time_labels),
        ):
            if given is not None and labels is None:
                raise InvalidValueError(f"Geben Sie {keyword} zuerst in reglab.tune an.")
        if groups is None and time is None:
            groups, time = self._groups, self._time
            is_same_table = (
                self.train.index is not None
                and hasattr(X_test, "iloc")
                and not X_test.index.isin(self.train.index).any()
            )
            for keyword, labels in (("groups", groups), ("time", time)):
                if np.ndim(labels) and not (is_same_table and hasattr(labels, "iloc")):
                    raise InvalidValueError(
                        f"Geben Sie auch in score {keyword} an, mit einem Wert je Testzeile."
                    )
        group_labels, times = read_row_labels(X_test, groups, time)
        # Positions that both sides have are those of two files, and the test file comes later.
        known = self._time_labels
        if time is True and times is not None and known is not None and np.isin(times, known).any():
            times = np.full(len(times), known.max() + 1)
        return group_labels, times

    def _evaluate_rows(
        self, X: Array, y: Array, groups: np.ndarray | None, times: np.ndarray | None
    ) -> scoring.Evaluation:
        if groups is not None and self._group_labels is not None:
            return scoring.evaluate_groups(self, X, y, self._group_labels, groups)
        if times is not None and self._time_labels is not None:
            return scoring.evaluate_later_rows(self, X, y, self._time_labels, times)
        return scoring.evaluate_independent_rows(self, X, y)

    def predict(self, table: Any, level: float = 0.95) -> Prediction:
        """Return the arrays `value`, `lower`, `upper`, `extrapolates` and `reasons` for `table`.

        Other columns are ignored, and a row with a missing, invalid or unseen value gets NaN.
        Raises `ValueError` if a feature's column is missing.
        """
        CELL_HISTORY.require_current_inputs()
        return predict_table_rows(self, table, level)

    def forecast(self, values: Mapping[str, Any], level: float = 0.95) -> Report:
        """Return `.value`, `.lower`, `.upper` and `.extrapolates` for one value of each feature.

        Raises `ValueError` for a missing or unknown name, an invalid value or an unseen level.
        """
        CELL_HISTORY.require_current_inputs()
        train, row = self.train, _encode_values(values, self.train)
        value, lower, upper, extrapolates, reason = (a[0] for a in self.predict_rows(row, level))
        digits = count_interval_digits(lower, upper)
        bounds = " bis ".join(format_number(bound, digits=digits) for bound in (lower, upper))
        estimate = format_number(value, digits=max(digits, 5))
        caveat = " (gilt nur, falls das Modell auch dort stimmt)" if extrapolates else ""
        above = [
            f"{train.source}: Vorhersage für „{train.target}“: {estimate}",
            f"{format_number(100 * level)}-%-Intervall: {bounds}{caveat}",
            f"ACHTUNG, Extrapolation: {reason}" if extrapolates else IN_RANGE,
        ]
        table = [["Merkmal", "Wert", "Trainingsdaten", ""]]
        for feature, x, known in zip(train.features, row[0], train.X.T, strict=True):
            low, high = known.min(), known.max()
            extent = f"{feature.format_value(low)} bis {feature.format_value(high)}"
            if feature.kind == "category":
                extent = format_count(int(np.count_nonzero(known == x)), "Zeile", "Zeilen")
            mark = "" if low <= x <= high else "← außerhalb"
            table.append([feature.name, feature.format_value(x), extent, mark])
        numbers = {"value": float(value), "lower": float(lower), "upper": float(upper)}
        return Report(above, table, [], **numbers, extrapolates=bool(extrapolates))

    def predict_table(self, table: pd.DataFrame, level: float = 0.95) -> pd.DataFrame:
        """Return a copy of `table` with prediction, interval, extrapolation flag and reason.

        A row with a missing, invalid or unseen value gets NaN. Raises `ValueError` if a feature's
        column is missing, and `TypeError` if `table` is no DataFrame.
        """
        CELL_HISTORY.require_current_inputs()
        return create_prediction_table(self, table, level)

    def save_report(self, path: PathLike) -> SavedFile:
        """Write data, choices, effects, the latest score and the figures to the .html file `path`.

        Raises `ValueError` if `path` exists and is not an unedited result of reglab.
        """
        CELL_HISTORY.require_current_inputs()
        path = to_result_path(path, ".html")
        page = render_model_report(self, self.report, self.effects, self.last_score)
        return write_result_file(path, page)

    def plot_search(self) -> Figure:
        return self._create_figure(
            scenes.create_search_scene(self.train, self.degrees, lambda: self)
        )

    def plot_residuals(self) -> Figure:
        return self._show_scene(scenes.create_residuals_scene(self.train, lambda: self))

    def plot_forecast(self) -> Figure:
        return self._show_scene(scenes.create_forecast_scene(self.train, lambda: self))

    def _show_scene(self, scene: Scene) -> Figure:
        CELL_HISTORY.require_current_inputs()
        return self._create_figure(scene)


def _encode_values(values: Any, train: Dataset) -> Array:
    """Return a mapping, or a table of one row, as an encoded row of shape (1, n)."""
    names = train.feature_names
    values = values.squeeze(axis=0) if hasattr(values, "columns") else values
    if not hasattr(values, "keys") or hasattr(values, "columns"):
        raise InvalidTypeError(
            f"Erwartet wird ein Dictionary mit einem Wert für {quote_names(names)}."
        )
    values = {str(name): value for name, value in dict(values).items()}
    for name in values:
        if name not in names and name not in train.excluded:
            raise InvalidValueError(
                f"Das Modell kennt „{name}“ nicht, sondern {quote_names(names)}."
            )
    if missing := [name for name in names if name not in values]:
        raise InvalidValueError(f"Es fehlt ein Wert für {quote_names(missing)}.")
    return np.array([[_encode_value(feature, values[feature.name]) for feature in train.features]])


def _encode_value(feature: Feature, value: Any) -> float:
    code = np.nan if np.ndim(value) else feature.encode_column(np.array([value], object)).item()
    if feature.kind == "category" and (np.isnan(code) or code == UNSEEN_LEVEL):
        levels = [feature.decode_value(i) for i in range(len(feature.levels))]
        raise InvalidValueError(
            f"In „{feature.name}“ kam der Wert „{value}“ im Training nicht vor. Bekannt sind "
            f"{quote_names(levels[:MAX_LISTED_LEVELS])}{', …' * (len(levels) > MAX_LISTED_LEVELS)}."
        )
    if np.isnan(code):
        expected = (
            'ein Datum wie "2024-02-01"' if feature.kind == "date" else "eine einzelne Zahl wie 1.5"
        )
        raise InvalidValueError(f"„{feature.name}“ braucht {expected}, nicht {value!r}.")
    return float(code)
