"""Summarizes a table: how it was read, and each column's kind, gaps, range and first values."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from reglab.formatting import format_count, format_number
from reglab.workflow.default_columns import describe_kind, get_named_columns
from reglab.workflow.report import Report, format_value, truncate_text

PREVIEW_ROW_COUNT = 3
MAX_TEXT_LENGTH = 30


def summarize_table(table: pd.DataFrame, source: str) -> Report:
    """Return the summary of `table`, which comes from the file named `source`."""
    columns = get_named_columns(table)
    size = (
        f"{format_count(len(table), 'Zeile', 'Zeilen')}, "
        f"{format_count(len(columns), 'Spalte', 'Spalten')}"
    )
    rows = [["Spalte", "Art", "Lücken", "Werte", "Anfang"]]
    rows += [_summarize_column(name, column) for name, column in columns.items()]
    return Report([f"{source}: {size}", *table.attrs.get("reading", [])], rows, [])


def _summarize_column(name: str, column: pd.Series) -> list[str]:
    present, kind = column.dropna(), describe_kind(column)
    distinct_count = present.nunique()
    if distinct_count < 2:
        values = f"immer {_format_cell(present.iloc[0])}" if distinct_count else "keine"
    elif kind == "Text":
        values = f"{format_number(distinct_count, 0)} verschiedene"
    else:
        values = f"{_format_cell(present.min())} bis {_format_cell(present.max())}"
    first_values = "; ".join(map(_format_cell, column.head(PREVIEW_ROW_COUNT)))
    return [name, kind, format_number(len(column) - len(present), 0), values, first_values]


def _format_cell(value: Any) -> str:
    if pd.isna(value):
        return "(Lücke)"
    if isinstance(value, pd.Timestamp):
        return f"{value:%d.%m.%Y %H:%M}".removesuffix(" 00:00")
    if isinstance(value, Real | np.bool_):
        return format_value(value)
    return truncate_text(value, MAX_TEXT_LENGTH)
