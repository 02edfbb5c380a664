"""Predictions for the rows of a user's table: as arrays, or as additional columns."""

import itertools
from collections import defaultdict
from collections.abc import Container
from typing import TYPE_CHECKING, Any

import numpy as np

from reglab.errors import InvalidTypeError
from reglab.formatting import format_number
from reglab.solver.inputs import Array
from reglab.workflow.dataset import Dataset
from reglab.workflow.features import UNSEEN_LEVEL, Feature, format_level
from reglab.workflow.prediction import Prediction
from reglab.workflow.report import truncate_text
from reglab.workflow.selection import ModelSelection

if TYPE_CHECKING:
    import pandas as pd

MAX_QUOTED_LENGTH = 60  # characters of a cell in a reason


def predict_table_rows(selection: ModelSelection, table: Any, level: float) -> Prediction:
    """Predict each row of `table`; one with a missing, invalid or unseen value gets NaN.

    The reason of such a row names each column and value that prevents its prediction.
    """
    X = selection.train.encode_table(table)
    X[(X == UNSEEN_LEVEL) & selection.train.is_category] = np.nan
    prediction = selection.predict_rows(X, level)
    for row, problems in _describe_unusable_cells(selection.train, table, X).items():
        prediction.reasons[row] = " ".join(["Keine Vorhersage:", *problems])
    return prediction


def create_prediction_table(
    selection: ModelSelection, table: pd.DataFrame, level: float
) -> pd.DataFrame:
    """Return a copy of `table` with the five columns that `Tuned.predict_table` documents."""
    if not (hasattr(table, "iloc") and hasattr(table, "columns")):
        raise InvalidTypeError(
            "predict_table braucht eine Tabelle (DataFrame), etwa von reglab.read_table, und "
            f"keinen Wert vom Typ {type(table).__name__}. Für eine einzelne Zeile gibt es forecast."
        )
    prediction = predict_table_rows(selection, table, level)
    result, percent = table.copy(), f"{format_number(100 * level)} %"
    columns = {
        "Vorhersage": prediction.value,
        f"Untergrenze ({percent})": prediction.lower,
        f"Obergrenze ({percent})": prediction.upper,
        "Extrapolation": prediction.extrapolates,
        "Hinweis": prediction.reasons.tolist(),
    }
    for name, values in columns.items():
        result[_find_unused_name(name, result.columns)] = values
    return result


def _describe_unusable_cells(train: Dataset, table: Any, X: Array) -> dict[int, list[str]]:
    """Return by row position one sentence for each cell of `table` that is NaN in `X`."""
    columns, problems = train.select_columns(table), defaultdict(list)
    for feature, encoded_column in zip(train.features, X.T, strict=True):
        rows = np.flatnonzero(np.isnan(encoded_column))
        cells = np.asarray(columns[feature.name].take(rows), object)
        for row, cell in zip(rows.tolist(), cells, strict=True):
            problems[row].append(_describe_cell(feature, cell))
    return problems


def _describe_cell(feature: Feature, cell: object) -> str:
    text = truncate_text(format_level(cell), MAX_QUOTED_LENGTH)
    if not text:
        return f"In „{feature.name}“ fehlt der Wert."
    cause = {
        "number": "ist keine Zahl",
        "date": "ist kein Datum",
        "category": "kam im Training nicht vor",
    }[feature.kind]
    return f"„{text}“ in „{feature.name}“ {cause}."


def _find_unused_name(name: str, used_names: Container[object]) -> str:
    """Return `name`, or else the first of "name (2)", "name (3)" and so on that is unused."""
    candidates = itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))
    return next(candidate for candidate in candidates if candidate not in used_names)
