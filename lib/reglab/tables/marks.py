"""Applies the marks for a missing value and for zero to the cells of a grid."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from reglab.tables.cells import MISSING, NUMBER, USER_MISSING
from reglab.tables.grid import Grid
from reglab.tables.messages import quote_texts
from reglab.tables.questions import Answer, ReadingQuestion

DASHES = ("-", "–", "—")


def apply_missing_marks(grid: Grid, marks: Iterable[str]) -> set[str]:
    """Make each cell that holds one of `marks` missing, and return the marks that occur."""
    found_marks = set()
    for mark in marks:
        is_match = _find_cells(grid, mark)
        is_match |= grid.values == pd.to_numeric(mark.replace(",", "."), "coerce")  # as -999,0
        grid.kinds[is_match], grid.values[is_match] = USER_MISSING, np.nan
        if is_match.any():
            found_marks.add(mark)
    return found_marks


def apply_zero_marks(grid: Grid, marks: Iterable[str], columns: list[int]) -> Iterator[str]:
    """Make each cell of `columns` that holds one of `marks` 0, and yield the marks that occur."""
    for mark in marks:
        is_match = _find_cells(grid, mark) & np.isin(np.arange(grid.kinds.shape[1]), columns)
        grid.kinds[is_match], grid.values[is_match] = NUMBER, 0
        if is_match.any():
            yield mark


def build_dash_question(grid: Grid, names: dict[int, str]) -> ReadingQuestion | None:
    """Return the question whether a dash is zero, if a column in `names` has one and no 0."""
    is_dash_shape = np.array([shape in DASHES for shape in grid.shapes])
    for column, name in names.items() if is_dash_shape.any() else ():
        is_dash = is_dash_shape[grid.codes[:, column]] & (grid.kinds[:, column] == MISSING)
        if is_dash.any() and 0 not in grid.values[:, column]:
            dash = grid.get_texts(is_dash.argmax())[column]
            return ReadingQuestion(
                f"In Spalte {quote_texts(name)} steht {is_dash.sum()}-mal „{dash}“ und nie 0. "
                "Heißt der Strich null, oder fehlt der Wert?",
                grid.lines[is_dash][:1],
                Answer("Er heißt null", {"zero": [dash]}),
                Answer("Der Wert fehlt", {"missing": [dash]}),
            )
    return None


def describe_missing_marks(
    grid: Grid, columns: list[int], marks: list[str], found_marks: set[str]
) -> Iterator[str]:
    """Yield notes on what `columns` read as missing, and on those of `marks` that do not occur."""
    codes = pd.unique(grid.codes[:, columns][grid.kinds[:, columns] == MISSING])
    default_marks = {grid.shapes[code] for code in codes}
    if all_marks := sorted(default_marks | found_marks):
        advice = ' Heißt „-“ null, wie in amtlichen Tabellen, geben Sie zero="-" an.'
        yield f"Als Lücke gelesen: {quote_texts(*all_marks)}.{advice * ('-' in default_marks)}"
    if unused_marks := [mark for mark in marks if mark not in found_marks]:
        yield f"Achtung, aus missing= steht in keiner Zelle: {quote_texts(*unused_marks)}."


def _find_cells(grid: Grid, text: str) -> np.ndarray:
    """Return for each cell whether it equals `text`."""
    is_match = grid.map(re.compile(re.sub(r"\d", r"\\d", re.escape(text))).fullmatch)
    is_match[is_match.nonzero()] = [cell == text for cell in grid.get_texts(is_match)]
    return is_match
