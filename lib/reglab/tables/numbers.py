"""Determines each numeric column's unit and decimal sign. docs/tables.md lists the rules."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from reglab.errors import InvalidValueError
from reglab.tables.cells import AMOUNT, CURRENCY, DATE, NUMBER, WORD, parse_number
from reglab.tables.grid import Grid
from reglab.tables.messages import quote_texts
from reglab.tables.questions import Answer, ReadingQuestion

_CALENDAR = re.compile(  # 24.12, 1.10, 2024.01 and 1.2024
    r"([0-2]\d|3[01])\.[0-5]\d|((19|20)\d)?\d\.(0\d|1[0-2])|(0?\d|1[0-2])\.(19|20)\d\d"
)
_CALENDAR_SAMPLE_SIZE = 50
_WORST_GRADE = 6
_PLURAL = re.compile(r"(?<=[^\W\d]{3})(en?|s)$")  # 1 Jahr, 2 Jahre
_CONVENTIONAL_SIGNS = {",": ".", ";": ","}  # the decimal sign that goes with a separator
_SIGN_NAMES = {",": "das Komma", ".": "der Punkt"}


class ColumnFormat(NamedTuple):
    points: set[str]  # the decimal signs under which all cells are numbers
    proves_sign: bool  # whether that is evidence for the other columns
    unit: str
    text_reason: str = ""  # in German, why the column stays text, if it does


def detect_column_format(grid: Grid, column: int, is_plain: bool) -> ColumnFormat:
    """Return the format of `column`. With `is_plain`, the file holds no codes and no dates."""
    rows = np.flatnonzero(grid.kinds[:, column] >= NUMBER)
    sample = grid.get_texts(rows[:_CALENDAR_SAMPLE_SIZE], column)
    is_calendar = not is_plain and all(map(_CALENDAR.fullmatch, sample))
    first_rows = np.full(len(grid.shapes), len(grid.lines))
    np.minimum.at(first_rows, grid.codes[rows, column], rows)
    first_rows = np.unique(first_rows)[:-1]  # of each shape; the empty shape has none
    texts, points, units = grid.get_texts(first_rows, column), {",", "."}, dict[str, str]()
    is_integer = not is_plain and not re.search("[,.]", "".join(texts))
    may_be_grades = not np.any(abs(grid.values[:, column]) > _WORST_GRADE)
    for row, text in zip(first_rows, texts, strict=True):
        if number := grid.numbers[grid.codes[row, column]]:
            points &= number.points
            unit = re.sub("EUR|Euro", "€", (parse_number(text) or number).unit)
            units |= {_PLURAL.sub("", unit): unit} if text != "0" else {}
        omits_currency = "" in units and bool(re.fullmatch(CURRENCY, max(units)))  # "5 €" and "7"
        for applies, reason in (
            (len(units) > 1 + omits_currency, "hat eine andere Einheit als die Zahlen davor"),
            (not points, "hat ein anderes Dezimalzeichen als die Zahlen davor"),
            (may_be_grades and re.fullmatch(r"\d[.,]\d-", text), "ist wohl eine Note"),
            (is_calendar and re.match(r"0\d", text), "ist wohl ein Datum oder eine Uhrzeit"),
            (is_integer and re.fullmatch(r"0\d{2,}|\d{16,}", text), "ist wohl eine Kennnummer"),
        ):
            if applies:
                return ColumnFormat(
                    points, False, "", f"{grid.describe_cell(row, column)} {reason}"
                )
    proves_sign = len(points) == 1 and not is_calendar
    return ColumnFormat(points, proves_sign, max(units.values(), default=""))


def resolve_numbers(
    grid: Grid, names: dict[int, str], decimal: str | Mapping[str, str] | None, is_plain: bool
) -> tuple[dict[int, ColumnFormat], list[str]]:
    """Return the format of each column of mostly numbers, and a note on the decimal sign.

    Changes `grid.values` from 1.2 to 1200 where "1.200" means that. Raises `ReadingQuestion` if
    neither the file nor `decimal` settles it, or if they contradict each other.
    """
    column_signs = dict(decimal) if isinstance(decimal, Mapping) else {}
    if unknown := column_signs.keys() - names.values():
        raise InvalidValueError(f"Die Spalte „{unknown.pop()}“ aus decimal= gibt es nicht.")
    counts = {column: np.bincount(grid.kinds[:, column], minlength=DATE + 1) for column in names}
    formats = {
        column: detect_column_format(grid, column, is_plain)
        for column, count in counts.items()
        if count[NUMBER] + count[AMOUNT] >= count[WORD] + count[DATE]
    }
    proven_signs = {min(found.points) for found in formats.values() if found.proves_sign}
    # The byte of the point or comma in each number that allows two readings; otherwise 0.
    shape_marks = [
        ord(max(number.points & {*number.digits}, default="\0"))
        if number and len(number.points) == 2
        else 0
        for number in grid.numbers
    ]
    marks = np.array(shape_marks, np.uint8).take(grid.codes.T).T
    signs = {column: found.points for column, found in formats.items() if not found.text_reason}
    ambiguous = [column for column in signs if len(signs[column]) == 2 and marks[:, column].any()]
    for column in ambiguous:
        inferred = _infer_sign(grid, column, marks, formats[column].unit, proven_signs, is_plain)
        row = marks[:, column].argmax()
        location = f"Spalte {quote_texts(names[column])}, {grid.describe_cell(row, column)}"
        if isinstance(decimal, str) and inferred and proven_signs == {inferred} != {decimal}:
            raise ReadingQuestion(
                f'{location}: Angegeben ist decimal="{decimal}", aber in anderen Spalten ist '
                f"{_SIGN_NAMES[inferred]} das Dezimalzeichen. Was gilt hier?",
                [grid.lines[row]],
                Answer(f"Wie dort {_SIGN_NAMES[inferred]}", {"decimal": inferred}),
                Answer("Die Angabe", {"decimal": {names[other]: decimal for other in ambiguous}}),
            )
        sign = decimal if isinstance(decimal, str) else column_signs.get(names[column], inferred)
        if sign is None:
            raise ReadingQuestion(
                f"{location}: Folgen auf das Zeichen Tausender oder Nachkommastellen?",
                [grid.lines[row]],
                *(
                    Answer(
                        "Nachkommastellen" if ord(choice) == marks[row, column] else "Tausender",
                        {"decimal": column_signs | {names[column]: choice} if decimal else choice},
                    )
                    for choice in ",."
                ),
            )
        signs[column] = {sign}
        is_thousands = (marks[:, column] > 0) & (marks[:, column] != ord(sign))
        grid.values[is_thousands, column] = np.round(grid.values[is_thousands, column] * 1000)
    for column in signs.keys() - ambiguous:
        if len(signs[column]) == 1:
            is_thousands = (marks[:, column] > 0) & (marks[:, column] != ord(min(signs[column])))
            grid.values[is_thousands, column] = np.round(grid.values[is_thousands, column] * 1000)
    used_signs = sorted({min(points) for points in signs.values() if len(points) == 1})
    note = f"Dezimalzeichen ist {' oder '.join(_SIGN_NAMES[sign] for sign in used_signs)}."
    return formats, [note] if used_signs else []


def _infer_sign(
    grid: Grid, column: int, marks: np.ndarray, unit: str, proven_signs: set[str], is_plain: bool
) -> str | None:
    """Return the decimal sign of a `column` with numbers like "1.200", or None if it is open."""
    mark = chr(marks[:, column].max())
    conventional_sign = "." if is_plain else _CONVENTIONAL_SIGNS.get(grid.sep)
    signs = proven_signs | ({mark} if mark == conventional_sign else set())
    if signs != {mark}:
        return min(signs) if len(signs) == 1 else None

    # The file suggests decimals. These are the reasons to doubt that.
    values = abs(grid.values[:, column])
    fractions, integers = values[marks[:, column] > 0], values[marks[:, column] == 0]
    fractions = fractions[np.isfinite(fractions)]
    if not len(fractions):
        return mark
    # Whoever pads 1.2 to "1.200" does not write a bare "950" in the same column.
    is_padded = mark != conventional_sign or np.any(np.round(fractions * 1000) % 10 == 0)
    if np.any(integers >= 1 if is_padded else (integers >= 100) & (integers > fractions.max())):
        return None
    has_two_leading_digits, ends_in_zeros = fractions.max() >= 10, not np.any(fractions % 1)
    is_pasted = grid.sep == "\t" and (grid.map(str.isalpha) & (grid.kinds == WORD)).any()
    if is_pasted or re.match(CURRENCY, unit) or conventional_sign not in (None, mark):
        return None if has_two_leading_digits or ends_in_zeros else mark
    is_round_thousands = has_two_leading_digits and ends_in_zeros  # as in "50.000"
    return None if is_round_thousands and not (proven_signs or is_plain) else mark
