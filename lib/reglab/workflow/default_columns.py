"""Which columns of a table can be used, and which are the target and the features by default."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.solver.rounding import compute_range
from reglab.workflow.dataset import get_source, split_into_columns
from reglab.workflow.features import detect_kind, encode_numbers, is_identifier, list_level_labels

# Days count up just as IDs do, so only the name tells them apart.
TIME_NAME = re.compile(
    r"(?i)jahr|year|monat|month|woche|week|^kw|quartal|tag|day|dat(um|e\b)|zeit|time|^t\b"
)
ID_NAME = re.compile(r"(?i)(\b|_)(id|nr|index)\b|nummer$|(?-i:[a-z](ID|Id|Nr))\b|^Unnamed: 0$")
MIN_COUNTER_ROWS = 10
MAX_EXPERIMENT_STEPS = 30


class ColumnSuggestion(NamedTuple):
    usable: list[str]  # as features, in the table's order
    targets: list[str]  # those of them that hold numbers
    target: str
    features: list[str]
    excluded: dict[str, str]  # the other columns, each with a German reason
    identifiers: list[str]  # running numbers, which are usable but not suggested


def get_named_columns(table: pd.DataFrame) -> dict[str, pd.Series]:
    """Return the columns by their names as text. Raises an error for a repeated name."""
    if not isinstance(table, pd.DataFrame):
        raise InvalidTypeError(
            f"Erwartet wird eine Tabelle (DataFrame), nicht {type(table).__name__}."
        )
    return split_into_columns(table, [])


def describe_kind(column: pd.Series) -> str:
    """Return "Zahl", "Datum", "Ja/Nein" or "Text"."""
    if pd.api.types.is_bool_dtype(column):
        return "Ja/Nein"
    return {"number": "Zahl", "date": "Datum", "category": "Text"}[detect_kind(column)]


def find_unusable_columns(columns: dict[str, pd.Series]) -> dict[str, str]:
    """Return the columns that no model can learn from, each with a German predicate."""
    reasons = {name: _find_defect(column) for name, column in columns.items()}
    return {name: reason for name, reason in reasons.items() if reason}


def _find_defect(column: pd.Series) -> str:
    if column.isna().all():
        return "leer"
    match detect_kind(column):
        case "category":
            labels = list_level_labels(column)
            level_count = len(set(labels) - {""})
            if level_count > 1 and is_identifier(labels):
                return "eine Kennung (die meisten Werte stehen nur einmal da)"
            return {0: "leer", 1: "konstant"}.get(level_count, "")
        case "date":
            return "konstant" if column.nunique() == 1 else ""
        case _:
            values = pd.Series(encode_numbers(column))
            return "" if compute_range(values.min(), values.max()) else "konstant"


def is_running_number(name: str, column: pd.Series) -> bool:
    """Return whether the values differ and mostly count up by 1, or the name calls them IDs.

    A short series 1, 2, 3, … under another name counts as the setting of an experiment.
    """
    if TIME_NAME.search(name):
        return False
    if ID_NAME.search(name) and column.nunique() >= 0.9 * column.count():
        return True
    values = encode_numbers(column)
    values = values[~np.isnan(values)]
    if len(values) < MIN_COUNTER_ROWS:
        return False
    if len(values) <= MAX_EXPERIMENT_STEPS and values[0] <= 1 and (np.diff(values) == 1).all():
        return False
    steps = np.diff(np.sort(values))
    min_share = 0.6 if (np.diff(values) > 0).all() else 0.85  # a class's points lie close too
    return bool(steps.min() == 1 and np.mean(steps == 1) >= min_share)


def suggest_columns(table: pd.DataFrame, target: str | None = None) -> ColumnSuggestion:
    """Suggest the last column of numbers as the `target`, and all other columns as features.

    A running number is neither, since in a table sorted by the target it would give the answer
    away. Raises `InvalidValueError` unless there is a column of numbers and one more column.
    """
    columns = get_named_columns(table)
    excluded = find_unusable_columns(columns)
    usable = [name for name in columns if name not in excluded]
    targets = [name for name in usable if detect_kind(columns[name]) == "number"]
    if len(usable) < 2 or not (targets or target):
        reasons = "".join(f" „{name}“ ist {reason}." for name, reason in excluded.items())
        raise InvalidValueError(
            f"{get_source(table)}: Es braucht mindestens zwei Spalten, eine davon mit Zahlen als "
            f"Zielvariable.{reasons}"
        )
    identifiers = [name for name in targets if is_running_number(name, columns[name])]
    if target is None:
        target = ([name for name in targets if name not in identifiers] or targets)[-1]
    features = [name for name in usable if name != target and name not in identifiers]
    if not features:  # a series over x = 1, 2, 3, … has no other feature
        features = [name for name in usable if name != target]
    identifiers = [name for name in identifiers if name not in (target, *features)]
    return ColumnSuggestion(usable, targets, target, features, excluded, identifiers)
