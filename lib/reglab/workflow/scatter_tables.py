"""From a user's training and test table to `ScatterData`, with a note on each decision."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.formatting import format_count, format_number
from reglab.solver.features import standardize
from reglab.solver.inputs import Array
from reglab.solver.scores import compute_value_range
from reglab.solver.splitting import split
from reglab.workflow.axes import compute_limits
from reglab.workflow.dataset import split_into_columns
from reglab.workflow.default_columns import describe_kind, is_running_number
from reglab.workflow.features import detect_kind, encode_dates, encode_numbers
from reglab.workflow.report import quote_names, truncate_text
from reglab.workflow.scatter_data import MAX_DEGREE, MAX_PLOTTED_TEST_ROWS, RowSet, ScatterData

TEST_SHARE = 0.2
MIN_SET_ROWS = 2  # a line needs two training rows, and R² two test rows
MIN_ROWS_TO_SPLIT = 5
MAX_MAGNITUDE = 1e100  # beyond it, squares and axis limits overflow
MAX_NAME_LENGTH = 40  # in notes and messages

type Columns = dict[str, pd.Series]


def create_scatter_data(
    data: Any, test_data: Any = None, column_names: Sequence[str] | None = None
) -> ScatterData:
    """Return the last column of the DataFrame `data` as the target, and one other as the feature.

    Of several features, the one with the strongest correlation is selected. Rows with a missing or
    infinite value in these two columns are left out. Without `test_data`, `TEST_SHARE` of the rows
    is held out, as by `split`. Its columns are matched by name, or else by position.
    `column_names` restricts `data` to these columns, in this order.

    Raises `InvalidTypeError` or `InvalidValueError` if there is no numeric target, no numeric or
    date feature, a constant column, too few rows, or no matching column in `test_data`.
    """
    columns = _get_columns(data, "data")
    test_columns = None if test_data is None else _get_columns(test_data, "test_data")
    test_names = {} if test_columns is None else _match_names(list(columns), list(test_columns))
    if column_names is not None:
        columns = _select_columns(columns, column_names)
    *feature_names, y_name = columns
    subject = "Die Zielvariable" if column_names else "Die Zielvariable ist die letzte Spalte."
    _require_kind(columns[y_name], "number", f"{subject} {_quote(y_name)}")
    if any(name in test_names for name in feature_names):
        feature_names = [name for name in feature_names if name in test_names]
    x_name, notes = _select_feature(columns, feature_names, y_name)
    x_kind = detect_kind(columns[x_name])

    x, y = _encode_complete_rows(columns[x_name], columns[y_name], "der Tabelle", notes)
    if test_columns is None:
        x, test_x, y, test_y = _split_rows(x, y, notes)
    else:
        x_column, y_column = (
            _get_test_column(test_columns, test_names, name, kind, notes)
            for name, kind in ((x_name, x_kind), (y_name, "number"))
        )
        test_x, test_y = _encode_complete_rows(x_column, y_column, "der Testdaten", notes)
        if not len(test_x):
            raise InvalidValueError("Die Testdaten haben keine vollständige Zeile.")
    _require_variation(x, x_name)
    _require_variation(y, y_name)
    if (distinct_count := len(np.unique(x))) <= MAX_DEGREE:
        notes.append(
            f"Nur {distinct_count} verschiedene x-Werte im Training: "
            f"Ab Grad {distinct_count} ist die Lösung für λ = 0 nicht eindeutig"
        )
    if x_kind == "date":
        notes.append("Das Modell rechnet mit den Tagen seit 1970")
    return ScatterData(
        RowSet.from_rows(x, y),
        RowSet.from_rows(test_x, test_y, MAX_PLOTTED_TEST_ROWS),
        _format_axis_name(x_name, columns[x_name]),
        _format_axis_name(y_name, columns[y_name]),
        _compute_axis_limits(x, test_x, margin=0.05),
        _compute_axis_limits(y, test_y, margin=0.15),
        is_date=x_kind == "date",
        notes=tuple(notes),
    )


def _get_columns(table: Any, keyword: str) -> Columns:
    if not isinstance(table, pd.DataFrame):
        raise InvalidTypeError(
            f"{keyword} muss eine Tabelle (DataFrame) sein, nicht {type(table).__name__}. Eine "
            'Datei liest reglab.read_table("datei.csv"), und aus zwei Listen wird eine Tabelle mit '
            'pandas.DataFrame({"x": x, "y": y}).'
        )
    subject = "Die Tabelle" if keyword == "data" else "Die Tabelle der Testdaten"
    if table.shape[1] < 2:
        raise InvalidValueError(
            f"{subject} braucht mindestens zwei Spalten: ein Merkmal und zuletzt die Zielvariable."
        )
    if table.empty:
        raise InvalidValueError(f"{subject} hat keine Zeilen.")
    return split_into_columns(table, [])


def _select_columns(columns: Columns, names: Sequence[str]) -> Columns:
    for name in names:
        if name not in columns:
            raise InvalidValueError(
                f"Die Spalte {_quote(name)} gibt es nicht. Zur Wahl: {quote_names(columns)}."
            )
    if len(set(names)) < 2:
        raise InvalidValueError("Merkmal und Zielvariable müssen verschiedene Spalten sein.")
    return {name: columns[name] for name in names}


def _quote(name: str) -> str:
    return f"„{truncate_text(name, MAX_NAME_LENGTH)}“"


def _describe_content(column: pd.Series) -> str:
    """Return what `column` holds. For text, the example is a cell that is no number, if any is."""
    kind = describe_kind(column)
    if kind != "Text":
        return {"Zahl": "Zahlen", "Datum": "Datumswerte", "Ja/Nein": "Ja/Nein-Werte"}[kind]
    cells = column.dropna().astype(str)
    examples = [*cells[pd.to_numeric(cells, errors="coerce").isna()][:1], *cells[:1]]
    return f"Text wie {_quote(examples[0])}" if examples else "keine Werte"


def _require_kind(column: pd.Series, kind: str, subject: str) -> None:
    if detect_kind(column) != kind:
        expected = "Datumswerte" if kind == "date" else "Zahlen"
        raise InvalidTypeError(
            f"{subject} braucht {expected}, enthält aber {_describe_content(column)}."
        )


def _require_variation(values: Array, name: str) -> None:
    if len(values) < MIN_SET_ROWS:
        raise InvalidValueError(
            f"Zum Anpassen braucht es mindestens {MIN_SET_ROWS} vollständige Zeilen, "
            f"die Tabelle hat {len(values)}."
        )
    if not compute_value_range(values):
        raise InvalidValueError(
            f"{_quote(name)} hat in allen Trainingszeilen denselben Wert. Daraus lässt sich keine "
            "Kurve lernen."
        )


def _match_names(names: list[str], test_names: list[str]) -> dict[str, str]:
    """Map each of `names` that has a counterpart to that test column's name.

    Case and outer spaces are ignored. In tables of equal width, two columns at the same index
    match if neither has a counterpart by name.
    """
    by_key = {name.strip().casefold(): name for name in test_names}
    matches = {
        name: name if name in test_names else by_key[key]
        for name in names
        if (key := name.strip().casefold()) in by_key
    }
    if len(names) == len(test_names):
        for name, test_name in zip(names, test_names, strict=True):
            if name not in matches and test_name not in matches.values():
                matches[name] = test_name
    return matches


def _get_test_column(
    test_columns: Columns, test_names: dict[str, str], name: str, kind: str, notes: list[str]
) -> pd.Series:
    """Return the test column for `name`, and append to `notes` if it has another name."""
    if name not in test_names:
        raise InvalidValueError(
            f"In den Testdaten fehlt die Spalte {_quote(name)}. "
            f"Sie haben: {quote_names(test_columns)}."
        )
    test_name = test_names[name]
    _require_kind(test_columns[test_name], kind, f"Die Spalte {_quote(test_name)} der Testdaten")
    if test_name != name:
        notes.append(f"{_quote(test_name)} der Testdaten gilt als {_quote(name)}")
    return test_columns[test_name]


def _select_feature(columns: Columns, names: list[str], y_name: str) -> tuple[str, list[str]]:
    """Return one of `names`, and a note if the table has others. The note names no other column."""
    candidates = [name for name in names if detect_kind(columns[name]) != "category"]
    if not candidates:
        contents = (f"{_quote(name)} enthält {_describe_content(columns[name])}." for name in names)
        raise InvalidTypeError(
            "Die Abbildung braucht vor der Zielvariable eine Spalte mit Zahlen oder Datumswerten. "
            + " ".join(list(contents)[:5])
        )
    if len(columns) == 2:
        return candidates[0], []
    correlations = _compute_correlations(columns, candidates, y_name)
    usable = [name for name in correlations if not _is_identifier(name, columns[name])]
    usable = usable or list(correlations) or candidates[:1]
    selected = max(usable, key=lambda name: abs(correlations.get(name, 0)))
    reason = (
        "Es korreliert unter den geeigneten am stärksten"
        if usable[1:]
        else "Die anderen eignen sich nicht"
    )
    return selected, [f"Von {len(columns) - 1} Merkmalen zählt nur {_quote(selected)}: {reason}"]


def _is_identifier(name: str, column: pd.Series) -> bool:
    return detect_kind(column) == "number" and is_running_number(name, column)


def _compute_correlations(columns: Columns, names: list[str], y_name: str) -> dict[str, float]:
    """Return the correlation with the target for each of `names` that is not constant.

    A column with under half as many complete rows as another is omitted: it could win by chance.
    """
    y = _encode_column(columns[y_name])
    correlations, row_counts = {}, {}
    for name in names:
        x = _encode_column(columns[name])
        is_complete = ~np.isnan(x) & ~np.isnan(y)
        if is_complete.any() and compute_value_range(x[is_complete]):
            products = standardize(x[is_complete]) * standardize(y[is_complete])
            correlations[name], row_counts[name] = float(products.mean()), len(products)
    min_row_count = max(row_counts.values(), default=0) / 2
    return {
        name: value for name, value in correlations.items() if row_counts[name] >= min_row_count
    }


def _encode_column(column: pd.Series) -> Array:
    return encode_dates(column) if detect_kind(column) == "date" else encode_numbers(column)


def _encode_complete_rows(
    x_column: pd.Series, y_column: pd.Series, table_name: str, notes: list[str]
) -> tuple[Array, Array]:
    """Return x and y of the complete rows, and append to `notes` how many are left out."""
    x, y = _encode_column(x_column), _encode_column(y_column)
    for column, values in ((x_column, x), (y_column, y)):
        subject = f"Die Spalte {_quote(str(column.name))} {table_name}"
        if np.isnan(values).all():
            raise InvalidValueError(f"{subject} ist leer.")
        magnitude = np.nanmax(abs(values))
        if magnitude and not 1 / MAX_MAGNITUDE <= magnitude <= MAX_MAGNITUDE:
            raise InvalidValueError(
                f"{subject} hat Werte um {format_number(magnitude, digits=1)}. Rechnen Sie sie in "
                "eine andere Einheit um."
            )
    is_complete = ~np.isnan(x) & ~np.isnan(y)
    if dropped_count := int((~is_complete).sum()):
        rows = format_count(dropped_count, "Zeile", "Zeilen")
        notes.append(f"{rows} {table_name} mit Lücke oder ∞ weggelassen")
    return x[is_complete], y[is_complete]


def _split_rows(x: Array, y: Array, notes: list[str]) -> tuple[Array, Array, Array, Array]:
    """Return the result of `split`, and append its sizes to `notes`."""
    if len(x) < MIN_ROWS_TO_SPLIT:
        raise InvalidValueError(
            f"Zum Aufteilen in Training und Test braucht es mindestens {MIN_ROWS_TO_SPLIT} "
            f"vollständige Zeilen, die Tabelle hat {len(x)}. Mit eigenen Testdaten genügen "
            f"{MIN_SET_ROWS}."
        )
    x, test_x, y, test_y = split(x, y, max(TEST_SHARE, MIN_SET_ROWS / len(x)))
    notes.append(
        f"Zufällig aufgeteilt in {format_number(len(x), 0)} Trainings- und "
        f"{format_number(len(test_x), 0)} Testzeilen"
    )
    return x, test_x, y, test_y


def _format_axis_name(name: str, column: pd.Series) -> str:
    return f"{name} (Tage)" if column.dtype.kind == "m" else name


def _compute_axis_limits(values: Array, test_values: Array, margin: float) -> tuple[float, float]:
    low, high = compute_limits(np.append(values, test_values), margin)
    return float(low), float(high)
