"""Converts a column of cells to numbers, dates or text."""

from typing import Any

import numpy as np
import pandas as pd

from reglab.formatting import format_literal
from reglab.tables.cells import DATE, EMPTY, MISSING, USER_MISSING, WORD
from reglab.tables.dates import parse_dates
from reglab.tables.grid import Grid
from reglab.tables.messages import quote_texts
from reglab.tables.numbers import ColumnFormat
from reglab.tables.options import ReadOptions

BOOLEANS = {"true": 1, "false": 0, "wahr": 1, "falsch": 0}
MAX_SUGGESTED_MARKS = 9


def convert_column(
    grid: Grid, column: int, name: str, number_format: ColumnFormat | None, options: ReadOptions
) -> tuple[Any, str]:
    """Return the values of `column`, and the end of a German sentence on how they were read.

    `number_format` is None unless the column holds mostly numbers.
    """
    kinds, values = grid.kinds[:, column], grid.values[:, column]
    is_invalid = (kinds == WORD) | (kinds == DATE)
    reason = number_format.text_reason if number_format else ""
    if number_format and not reason and not is_invalid.any():
        is_integer = np.all(values == np.trunc(values)) and np.all(abs(values) < 1e15)
        unit = number_format.unit
        note = unit and f": Die Einheit {quote_texts(unit)} wurde weggelassen"
        return values.astype("int64") if is_integer else values, note
    texts = pd.Series(grid.get_texts(slice(None), column), grid.lines, object)
    is_present = kinds > MISSING
    if all(text.lower() in BOOLEANS for text in texts[is_present]):
        return texts.str.lower().map(BOOLEANS).to_numpy(), ": Wahr ist 1, falsch ist 0"
    has_dates = not number_format and np.mean(kinds[is_present] == DATE) >= 0.5
    if has_dates:
        dates = parse_dates(texts[is_present], name, options.dayfirst).reindex(grid.lines)
        is_invalid = dates.isna().to_numpy() & is_present
        if not is_invalid.any():
            first = dates.dropna().iloc[0]
            return dates.to_numpy(), f" enthält Datumsangaben, als erste {first:%d.%m.%Y}"
    if (number_format or has_dates) and (words := list(texts[is_invalid].unique())):
        cell = grid.describe_cell(is_invalid.argmax(), column)
        reason = f"{cell} ist {'kein Datum' if has_dates else 'keine Zahl'}"
        if len(words) <= MAX_SUGGESTED_MARKS and (is_present & ~is_invalid).any():
            marks = repr([*options.missing, *words]).replace("  ", r" \x20")  # HTML joins spaces
            reason += f" (als Lücke lesen: missing={marks})"
    texts = pd.Series(texts.mask((kinds == EMPTY) | (kinds == USER_MISSING)).tolist())
    return texts, f" bleibt Text: {reason}" if reason else " ist Text"


def describe_group_labels(grid: Grid, column: int, name: str) -> list[str]:
    """Return German advice if `column` seems to label only the first row of each group.

    That is so if it begins with a value, has at least two, and is otherwise mostly empty.
    """
    is_filled = grid.kinds[:, column] != EMPTY
    if not (2 <= is_filled.sum() < len(is_filled) / 2 and is_filled[0]):
        return []
    code = f"table[{format_literal(name)}]"
    return [
        f"Spalte {quote_texts(name)} ist meist leer. Gilt jeder Wert auch für die Zeilen darunter, "
        f"füllt {code} = {code}.ffill() die Lücken."
    ]
