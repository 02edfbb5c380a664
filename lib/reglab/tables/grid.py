"""Splits a text into cells. This is the only module that parses a file.

A cell's shape is its text with the digits masked: 1.204,50 and 3.871,25 both give 9.999,99. A
million cells have few shapes, so each shape is classified once and the result is broadcast.
"""

import io
import re
from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np
import pandas as pd

from reglab.tables import limits
from reglab.tables.cells import (
    WORKBOOK_POINT,
    build_digit_template,
    classify_cell,
    clean_cell,
    parse_number,
)
from reglab.tables.messages import quote_texts
from reglab.tables.questions import Answer, ReadingQuestion

_RULER = re.compile(r"[-=+:]{2,}")


class Grid:
    """The non-empty rows of `data`. `sep=" "` is any run of spaces and tabs, or only a `wide` one.

    Attributes:
        lines: Each row's line number, from 1.
        widths: Each row's cell count.
        follows_blank: Whether an empty line or a rule precedes the row.
        codes: Each cell's index into `shapes`, `numbers` and `words`; shape (rows, columns).
        kinds: Each cell's class from `classify_cell`.
        values: Each cell's number, or NaN.
    """

    def __init__(self, data: bytes, sep: str, wide: bool = False) -> None:
        if sep == " ":
            data = b"\n".join(map(bytes.strip, data.split(b"\n")))
        self.data, self.sep = b"\n%b\n" % data.replace(b"\0", "\ufffd".encode()), sep
        chars = np.frombuffer(self.data, np.uint8)
        is_separator, breaks = chars == ord(sep), chars == ord("\n")
        if sep == " ":
            is_separator = is_separator & np.roll(is_separator, -wide) | (chars == ord("\t"))
            is_separator[1:] &= ~is_separator[:-1]
        cell_ends = np.flatnonzero(
            (is_separator | breaks) & ~_find_quoted_bytes(self.data, sep)
        )  # one ends each cell
        ends = np.flatnonzero(breaks[cell_ends])  # the last cell of each row, after an empty cell 0
        height = max(len(ends) - 3, 1)  # without the header and the two line breaks added above
        limits.check_limit(height * int(np.diff(ends).max()), limits.MAX_CELLS, "Zellen")
        codes, padded = _factorize_shapes(chars, cell_ends)
        self.shapes = list(map(clean_cell, padded))
        self.cell_ends = (
            cell_ends.data
        )  # a memoryview, since `__getitem__` slices every array to its rows
        self.words = [
            "" if "9" in s or WORKBOOK_POINT in s else s for s in self.shapes
        ]  # their own text
        self.numbers = list(map(parse_number, self.shapes))

        has_content = np.array(
            [bool(shape) and not _RULER.fullmatch(shape) for shape in self.shapes]
        )
        rows = np.logical_or.reduceat(has_content[codes], ends[:-1] + 1).nonzero()[0]
        self.widths, self.follows_blank = np.diff(ends)[rows], np.diff(rows, prepend=rows[:1]) > 1
        self.lines = np.searchsorted(np.flatnonzero(breaks), cell_ends[ends[rows]]) + 1
        columns = np.arange(self.widths.max(initial=1))[:, None]
        self.cells = ((ends[rows] + 1 + columns) * (columns < self.widths)).T  # or else cell 0
        self.codes = codes[self.cells]
        self.values = _parse_values(chars, codes, padded, self.numbers)[self.cells]
        self.kinds = self.map(classify_cell, np.int8)

    def __getitem__(self, rows: Any) -> Grid:
        part = copy(self)
        vars(part).update({k: v[rows] for k, v in vars(self).items() if type(v) is np.ndarray})
        return part

    def map(self, function: Callable[[str], Any], kind: type = bool) -> np.ndarray:
        """Return `function(shape)` for each cell, as an array of dtype `kind`."""
        return np.fromiter(map(function, self.shapes), kind).take(self.codes.T).T

    def get_texts(self, *where: Any) -> list[str]:
        """Return the text of the cells at the numpy index `where`."""
        cells = zip(self.codes[where].tolist(), self.cells[where].tolist(), strict=True)
        return [
            self.words[i] or clean_cell(self._get_span(k, k)).replace(WORKBOOK_POINT, ".")
            for i, k in cells
        ]

    def describe_cell(self, row: Any, j: int) -> str:
        return f"{quote_texts(self.get_texts(row)[j])} in Zeile {self.lines[row]}"

    def get_line(self, row: Any) -> str:
        return self._get_span(self.cells[row, 0], self.cells[row].max())

    def _get_span(self, first: int, last: int) -> str:
        return self.data[self.cell_ends[first - 1] + 1 : self.cell_ends[last]].decode()


def _find_quoted_bytes(data: bytes, sep: str) -> np.ndarray:
    """Return for each byte whether it lies inside quotes."""
    quotes = np.frombuffer(data, np.uint8) == ord('"')
    if not quotes.any():
        return quotes
    edge = r"\n \t" if sep == " " else rf"\n{re.escape(sep)}"
    cell = rf'[^"]*"(?<=[ {edge}]")[^"]*(?:""[^"]*)*"(?= *[{edge}])'
    for match in re.finditer(rf'(?:{cell}){{1,1000}}|[^"]*("|\Z)'.encode(), data):
        if match[1]:  # a letter, as in `Monitor 27"`, unless it opens a cell
            quotes[position := match.start(1)] = False
            if re.compile(rf'[{edge}]"[^"\n]*\n'.encode()).match(data, position - 1):
                line = data.count(b"\n", 0, position)
                raise ReadingQuestion(
                    f"In Zeile {line} wird ein Anführungszeichen nicht richtig geschlossen. "
                    "Berichtigen Sie die Zeile, oder nennen Sie das Trennzeichen mit sep=.",
                    [line],
                    Answer("Nur bis davor lesen", {"last": line - 1})
                    if line > 2
                    else Answer("Erst danach beginnen", {"header": line + 1}),
                )
    return np.logical_xor.accumulate(quotes)


def _factorize_shapes(chars: np.ndarray, cell_ends: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Return each cell's shape code, and the distinct shapes with their spaces and quotes."""
    # Every digit becomes a 9, except a leading 0, which tells 0.200 from 1.200, and m2 or s^2.
    digit, nine = chars - ord("0") < 10, chars != ord("0")  # lower bytes wrap around
    nine[1:] |= digit[:-1]
    nine[1:] &= (chars[:-1] != ord("m")) & (chars[:-1] != ord("^"))
    masked = np.maximum(chars, (nine & digit).view(np.uint8) * ord("9"))
    masked[cell_ends] = ord("\r")
    shapes = _read_column(masked.tobytes(), dtype="category", na_filter=False).cat
    return shapes.codes.to_numpy(), shapes.categories.tolist()


def _parse_values(
    chars: np.ndarray, codes: np.ndarray, padded: list[str], numbers: list
) -> np.ndarray:
    """Return each cell's number, or NaN. Where 1.200 allows two readings, it is 1.2."""
    templates = (
        np.array(list(map(build_digit_template, padded, numbers, strict=False)), object) + "\r"
    )
    plain = np.frombuffer("".join(templates[codes].tolist()).encode(), np.uint8)
    digits = (plain + (plain == ord("9")) * (chars - plain)).tobytes().translate(None, b" ")
    signs = np.array([number.sign if number else 1 for number in numbers], np.int8)
    return _read_column(digits, dtype=float).to_numpy() * signs[codes] + 0.0  # never −0.0


def _read_column(cells: bytes, **options: Any) -> pd.Series:
    bare: Any = {"sep": "\0", "lineterminator": "\r", "quoting": 3, "skip_blank_lines": False}
    return pd.read_csv(io.BytesIO(cells), names=[0], **bare | options)[0]
