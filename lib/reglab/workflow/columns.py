"""`reglab.examples`: from the columns of a table to X and y."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.formatting import format_count, format_literal, format_number
from reglab.workflow.dataset import get_source
from reglab.workflow.default_columns import (
    describe_kind,
    find_unusable_columns,
    get_named_columns,
    suggest_columns,
)
from reglab.workflow.features import detect_kind, encode_numbers, list_level_labels
from reglab.workflow.lab_fit import LabFit
from reglab.workflow.missing_codes import require_no_missing_codes
from reglab.workflow.report import quote_names

MIN_ROWS = 10  # two for the test, and enough for five folds


class FeatureTable(pd.DataFrame):
    """An X with categories or dates, whose `median()` is still a row that `forecast` takes."""

    @property
    def _constructor(self) -> type[pd.DataFrame]:
        return FeatureTable

    def median(self, *args: Any, **kwargs: Any) -> Any:
        """Return each column's median, or its most frequent level. Arguments go to pandas."""
        if args or kwargs:
            return super().median(*args, **kwargs)
        return pd.Series(
            {
                name: column.mode()[0] if detect_kind(column) == "category" else column.median()
                for name, column in self.items()
            }
        )


def examples(
    table: pd.DataFrame,
    target: str,
    features: str | Iterable[str] | None = None,
    trust: ArrayLike = (),
) -> tuple[pd.DataFrame, pd.Series]:
    """Return X and y from the rows that are complete in these columns, and print what is left out.

    `features` default to those of `suggest_columns`. X has the numbers first, and one spelling for
    each level. Raises `ValueError` or `TypeError` for an unknown column, a target that is no
    number, fewer than `MIN_ROWS` rows, or a likely code such as −999 that is not in `trust`.
    """
    columns, target, identifiers = get_named_columns(table), str(target), []
    if features is None:
        suggestion = suggest_columns(table, target)
        identifiers = suggestion.identifiers
        features = [*suggestion.features, *(name for name in suggestion.excluded if name != target)]
    given = features if np.iterable(features) and not isinstance(features, str) else [features]
    requested = list(dict.fromkeys(map(str, given)))
    unusable = _validate_columns(columns, target, requested)
    numbers = [name for name in requested if detect_kind(columns[name]) == "number"]
    names = [name for name in dict.fromkeys([*numbers, *requested]) if name not in unusable]

    used = pd.DataFrame({name: _normalize_column(columns[name]) for name in names})
    used[target] = _convert_to_floats(columns[target])
    numeric = used.select_dtypes(float)
    require_no_missing_codes(numeric, np.ravel(trust).tolist())
    defects = {"Lücke": used.isna(), "Unendlicher Wert": numeric.abs() == np.inf}
    is_complete = ~np.any([cells.any(axis=1) for cells in defects.values()], axis=0)
    summary = _summarize_rows(len(used), int(is_complete.sum()), defects)
    if is_complete.sum() < MIN_ROWS:
        advice = "Wählen Sie Merkmale mit vielen Lücken ab."
        if len(used) < MIN_ROWS:
            advice = _suggest_lab_fit(numeric, target)
        raise InvalidValueError(
            f"Um ein Modell zu wählen und zu testen, braucht es mindestens {MIN_ROWS} vollständige "
            f"Zeilen. {summary}\n{advice}"
        )

    feature_count = format_count(len(names), "Merkmal", "Merkmale")
    print(f"{get_source(table)}: Zielvariable „{target}“, {feature_count}")
    reasons = unusable | dict.fromkeys(identifiers, "eine laufende Nummer")
    omissions = [f"Das Merkmal „{name}“ ist {why} und bleibt weg." for name, why in reasons.items()]
    omissions.append(summary)
    print(*omissions, sep="\n")
    complete = used.loc[is_complete, :]
    if numeric.shape != used.shape:
        complete = FeatureTable(complete)
    constants = {
        name: next(iter(columns[name].dropna()), np.nan)
        for name, reason in unusable.items()
        if reason in ("konstant", "leer")
    }
    complete.attrs = table.attrs | {"constant_features": constants, "omissions": omissions}
    return complete[names], complete[target]


def _suggest_lab_fit(numbers: pd.DataFrame, target: str) -> str:
    """Return German advice with the line through the first feature of `numbers`, and its code."""
    advice = "Für wenige Messpunkte gibt es reglab.plot_fit (Kapitel 8, Abschnitt 8.9)."
    if (feature := numbers.columns[0]) == target:
        return advice
    try:
        estimates = LabFit(numbers[feature], numbers[target]).format_estimates()
    except InvalidValueError:  # too few rows even for a line with standard errors
        return advice
    x, y = (f"table[{format_literal(name)}]" for name in (feature, target))
    return "\n".join(
        [
            f"{advice} Die Ausgleichsgerade für „{target}“ über „{feature}“ hat",
            *(f"  {estimate}" for estimate in estimates),
            "Bild und Bericht bekommen Sie mit diesen Zeilen in einer neuen Zelle:",
            f"line = reglab.plot_fit({x}, {y})",
            'line.save_report("versuch.html")',
            "line",
        ]
    )


def _validate_columns(
    columns: dict[str, pd.Series], target: str, features: list[str]
) -> dict[str, str]:
    """Return the unusable `features` with their reasons. Any other fault raises an error."""
    for name in (target, *features):
        if name not in columns:
            raise InvalidValueError(
                f"Die Spalte „{name}“ gibt es nicht. Zur Wahl: {quote_names(columns)}."
            )
    if target in features:
        raise InvalidValueError(
            f"„{target}“ ist die Zielvariable und kann nicht zugleich Merkmal sein."
        )
    if (kind := describe_kind(columns[target])) in ("Text", "Datum"):
        raise InvalidTypeError(
            f"Die Zielvariable braucht Zahlen, aber „{target}“ hat die Art {kind}."
        )
    unusable = find_unusable_columns({name: columns[name] for name in (target, *features)})
    if reason := unusable.get(target):
        raise InvalidValueError(
            f"Die Zielvariable „{target}“ ist {reason}: Es gibt nichts vorherzusagen."
        )
    if set(features) == set(unusable):
        reasons = "".join(f" „{name}“ ist {reason}." for name, reason in unusable.items())
        raise InvalidValueError(
            f"Wählen Sie mindestens ein Merkmal, aus dem sich lernen lässt.{reasons}"
        )
    return unusable


def _convert_to_floats(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "m":
        return pd.Series(encode_numbers(column), column.index)
    return pd.to_numeric(column).astype(float)


def _normalize_column(column: pd.Series) -> pd.Series:
    """Return numbers as floats, and text with one spelling for each level and blanks as missing."""
    kind = detect_kind(column)
    if kind == "number":
        return _convert_to_floats(column)
    if kind == "date":
        return pd.to_datetime(column)
    if pd.api.types.is_bool_dtype(column) or getattr(column.dtype, "ordered", False):
        return column
    return pd.Series([label or None for label in list_level_labels(column)], column.index, "str")


def _summarize_rows(row_count: int, complete_count: int, defects: dict[str, pd.DataFrame]) -> str:
    """Return how many rows are left, and which columns have cost the others."""
    dropped_count = row_count - complete_count
    rows = format_count(row_count, "Zeile", "Zeilen")
    dropped = (
        f"{format_number(dropped_count, 0)} weggelassen:" if dropped_count else "keine weggelassen."
    )
    lines = [f"{format_number(complete_count, 0)} von {rows} verwendet, {dropped}"]
    for defect, cells in defects.items():
        for name, count in cells.sum().items():
            if count:
                lines.append(f"  {defect} in „{name}“: {format_count(count, 'Zeile', 'Zeilen')}")
    return "\n".join(lines)
