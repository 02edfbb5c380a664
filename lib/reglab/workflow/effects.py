"""What each feature does to the prediction, in its own unit and whatever the model's columns.

An effect is an average marginal effect: one feature is changed in every training row, and the
change of the prediction is averaged. For a linear model that is the coefficient.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reglab.errors import InvalidValueError
from reglab.formatting import format_number
from reglab.solver.inputs import Array
from reglab.workflow.features import Feature, format_level
from reglab.workflow.report import Report, quote_names
from reglab.workflow.selection import ModelSelection

MAX_SAMPLE_ROWS = 2000
DAYS_PER_YEAR = 365.25
RELATIVE_STEP = 1e-4  # of a feature's range, for the central difference


class Effect(NamedTuple):
    feature: str
    level: str | None  # of a category, compared with its reference level
    comparison: str  # German
    value: float
    standard_error: float  # NaN with a penalty, a log target, groups or time
    low: float  # the 5 % quantile of the rows' own effects
    high: float  # the 95 % quantile


class Effects(Report):
    """A table of effects. Index it by a number's name, or by a category's name and level."""

    def __init__(self, selection: ModelSelection) -> None:
        self._effects = list(_compute_effects(selection))
        has_errors = not all(np.isnan(effect.standard_error) for effect in self._effects)
        rows = [["Merkmal", "Änderung", "Effekt", "Standardfehler", "Je nach Zeile"]]
        for effect in self._effects:
            varies = effect.high - effect.low > 1e-3 * abs(effect.value) + 1e-9 * np.ptp(
                selection.train.y
            )
            spread = f"{_format_signed(effect.low)} bis {_format_signed(effect.high)}"
            error = format_number(effect.standard_error, digits=3)
            cells = [_format_signed(effect.value), error, spread if varies else "gleich"]
            rows.append([effect.feature, effect.comparison, *cells])
        if not has_errors:
            rows = [[*row[:3], row[4]] for row in rows]
        above = [
            f"Effekte: So ändert sich die Vorhersage für „{selection.train.target}“ im Mittel der "
            "Trainingszeilen, wenn die übrigen Merkmale gleich bleiben."
        ]
        below = ["Ein Effekt beschreibt einen Zusammenhang im Modell, keine Ursache."]
        if selection.interactions:
            below.insert(0, f"Wechselwirkungen im Modell: {quote_names(selection.interactions)}.")
        super().__init__(above, rows, below)

    def __iter__(self) -> Iterator[Effect]:
        return iter(self._effects)

    def __getitem__(self, key: str | tuple[str, object]) -> Effect:
        """Return one effect. The level may be omitted for a category with two levels."""
        name, level = key if isinstance(key, tuple) else (key, None)
        matches = [
            effect
            for effect in self._effects
            if effect.feature == str(name)
            and (level is None or format_level(level).casefold() == str(effect.level).casefold())
        ]
        if len(matches) != 1:
            keys = [repr(e.feature) + (f", {e.level!r}" if e.level else "") for e in self._effects]
            raise InvalidValueError(
                f"Zu {key!r} gibt es keinen einzelnen Effekt. Zur Wahl: [{'], ['.join(keys)}]."
            )
        return matches[0]


def _format_signed(value: float) -> str:
    return "+" * (value > 0) + format_number(value, digits=5 if abs(value) >= 1e4 else 4)


def _compute_effects(selection: ModelSelection) -> Iterator[Effect]:
    train, model = selection.train, selection.solver_model
    X = train.X
    if len(X) > MAX_SAMPLE_ROWS:
        X = X[np.random.default_rng(0).choice(len(X), MAX_SAMPLE_ROWS, replace=False)]
    has_errors = (
        selection.has_independent_rows
        and not (selection.log_target or selection.lam)
        and len(train.y) > selection.winner.parameter_count
    )
    for j, feature in enumerate(train.features):
        for level, comparison, start, end, factor in _list_changes(feature, train.X[:, j], X[:, j]):
            before, after = X.copy(), X.copy()
            before[:, j], after[:, j] = start, end
            changes = factor * (selection.predict_values(after) - selection.predict_values(before))
            error = np.nan
            if has_errors:
                inputs = map(selection.design.build_inputs, (before, after))
                error = factor * model.compute_difference_error(*inputs)
            low, high = np.quantile(changes, [0.05, 0.95]).tolist()
            yield Effect(feature.name, level, comparison, float(changes.mean()), error, low, high)


def _list_changes(
    feature: Feature, column: Array, x: Array
) -> list[tuple[str | None, str, Array | float, Array | float, float]]:
    """Return level, comparison, values before and after, and the factor to the effect's unit."""
    if feature.kind == "category":
        return [
            (level, f"„{level}“ statt „{feature.reference}“", 0, code, 1)
            for code, level in enumerate(feature.levels[1:], start=1)
        ]
    low, high = float(column.min()), float(column.max())
    if low == high:
        return []
    unit, comparison = 1.0, "um 1 größer"
    if feature.kind == "date":
        is_long = high - low > 2 * DAYS_PER_YEAR
        unit, comparison = (DAYS_PER_YEAR, "ein Jahr später") if is_long else (1, "ein Tag später")
    if np.isin(column, (low, high)).all():  # the data say nothing of the slope between two values
        return [(None, comparison, low, high, unit / (high - low))]
    step = RELATIVE_STEP * (high - low)
    middle = x.clip(low + step, high - step)
    return [(None, comparison, middle - step, middle + step, unit / (2 * step))]
