"""Classifies the labels that name a total or another statistic."""

import re
from enum import IntEnum

import numpy as np

from reglab.tables.grid import Grid

LABEL_COLUMN_COUNT = 3  # a label stands in one of the first columns in use


class Label(IntEnum):
    NONE = 0
    STATISTIC = 1  # more often an ordinary word or name: "Max", "mittel", "SD"
    AMBIGUOUS_TOTAL = 2  # may be one: "Total", "Schnitt", or a total's word among other words
    TOTAL = 3  # has no other meaning: "Summe", "Mittelwert"


_TOTAL = (
    r"\w*(?:summe|mittelwert|durchschnitt)|(?:ins)?gesamt|zusammen|sum|[∑σø]|gesamtergebnis"
    r"|grand total|median|standardabweichung|spannweite"
)
_AMBIGUOUS_TOTAL = (
    r"(?:sub)?total|\w*ergebnis|gesamtwert|schnitt|average|mean|mw|avg|standardabw\w*"
)
_STATISTIC = (
    r"\w*(?:mittel|schnitt)|zentralwert|m(?:in|ax)(?:imum)?|sd|std\w*|stabw|varianz|anzahl|count|n"
)
_PATTERNS = {
    Label.TOTAL: rf"(?:{_TOTAL}):?$",
    Label.AMBIGUOUS_TOTAL: rf"(?:.*\W)?(?:{_TOTAL}|{_AMBIGUOUS_TOTAL})(?!\w)",
    Label.STATISTIC: rf"(?:{_STATISTIC})[.:]?$",
}
_LABEL = re.compile("(?i)" + "|".join(f"({pattern})" for pattern in _PATTERNS.values()))
_QUARTILE_SHAPE = "99%"  # as in the output of pandas' `describe`


def classify_labels(grid: Grid) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's `Label`, and the shape code of the cell that holds it.

    A word is a category and no label if it fills three consecutive rows of its column, or if
    every row of that column has such a word.
    """
    group_indices = [
        0 if number else getattr(_LABEL.match(shape), "lastindex", 0)  # "7 MW" is no label
        for shape, number in zip(grid.shapes, grid.numbers, strict=True)
    ]
    shape_labels = np.take([Label.NONE, *_PATTERNS], group_indices)
    if _QUARTILE_SHAPE in grid.shapes:
        shape_labels[grid.shapes.index(_QUARTILE_SHAPE)] = Label.STATISTIC
    labels = np.zeros(len(grid.lines), int)
    label_codes = np.zeros(len(grid.lines), int)
    for column in np.flatnonzero(grid.kinds.any(axis=0))[:LABEL_COLUMN_COUNT]:
        codes = grid.codes[:, column]
        column_labels = shape_labels[codes]
        if column_labels.all() or not column_labels.any():
            continue
        category_codes = codes[2:][(codes[2:] == codes[1:-1]) & (codes[2:] == codes[:-2])]
        column_labels[np.isin(codes, category_codes)] = Label.NONE
        label_codes = np.where(column_labels > labels, codes, label_codes)
        labels = np.maximum(labels, column_labels)
    return labels, label_codes
