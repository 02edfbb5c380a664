"""The facts about each row on which the rules for the header and the footer rest."""

import re

import numpy as np

from reglab.errors import InvalidValueError
from reglab.tables import limits
from reglab.tables.cells import DATE, EMPTY, MISSING, NUMBER, WORD
from reglab.tables.grid import Grid

APPROXIMATE_VALUE = re.compile(r"([<>≤≥~≈]=?|ca\.?) ?-?\d")  # such as "<0,5"
CREDIT = re.compile(r"©|(Quellen?|Stand|Sources?):")
FOOTNOTE = re.compile(rf"[_*#`]|--|\(?\d\)|(Hinweise?|Anmerkung(en)?|Notes?):|{CREDIT.pattern}")
FIRST_YEAR, LAST_YEAR = 1801, 2099


class RowFacts:
    """Counts and flags per row of `grid`. The lines in `keep` are data by the user's choice.

    A value column holds more numbers or dates than words, in the rows that hold any value. Below,
    "value" and "word" refer to cells of value columns only. A label is a row's first cell.
    """

    def __init__(self, grid: Grid, keep: list[int]) -> None:
        if not len(grid.lines):
            raise InvalidValueError("Die Datei ist leer.")
        limits.check_limit(grid.widths.max(), limits.MAX_COLUMNS, "Spalten")
        self.grid, self.lines, kinds = grid, grid.lines, grid.kinds
        self.is_kept = np.isin(grid.lines, keep)
        is_typical = (kinds >= NUMBER).any(axis=1, keepdims=True) | (kinds.max() < NUMBER)
        counts = np.array([((kinds == k) & is_typical).sum(axis=0) for k in range(WORD, DATE + 1)])
        is_value_column = counts[1:].sum(axis=0) > counts[0]
        column_kinds = NUMBER + counts[1:].argmax(axis=0)
        label_column = ((kinds > EMPTY) & is_typical).any(axis=0).argmax()

        # Per cell. Above plain numbers, "100m" counts as a word.
        self.is_value = is_value_column & ((kinds == column_kinds) | (kinds == NUMBER))
        self.is_word = is_value_column & (kinds > MISSING) & ~self.is_value
        is_year = grid.map(lambda shape: shape in ("9999", "9099"))
        is_year &= (grid.values >= FIRST_YEAR) & (grid.values <= LAST_YEAR)

        # Per row.
        is_credit = grid.map(CREDIT.match)[:, label_column]  # its year or date is no value
        self.value_counts = self.is_value.sum(axis=1) * ~is_credit
        self.word_counts = self.is_word.sum(axis=1)
        self.filled_counts = (kinds > EMPTY).sum(axis=1)
        self.has_label = kinds[:, label_column] > EMPTY
        self.has_only_years = (is_year | ~self.is_value).all(axis=1)
        self.is_footnote = grid.map(FOOTNOTE.match)[:, label_column]
        self.is_key = grid.map(lambda shape: shape.endswith(":"))[:, label_column]  # "Gerät:;A7"
        self.follows_blank = grid.follows_blank

        self.has_text_labels = not is_value_column[label_column]
        self.median_filled_count = np.quantile(
            self.filled_counts[is_typical[:, 0]], 0.5, method="lower"
        )
        self.is_title = (self.filled_counts == 1) & self.has_label & (self.median_filled_count > 1)
        self.is_title |= self.is_key & (self.word_counts > 0) & (self.value_counts > 0)
        self.is_mostly_words = (self.word_counts > self.value_counts) & ~self.is_title
        self.is_full = self.filled_counts >= self.median_filled_count
        is_clean = self.is_full & (self.value_counts > 0) & (self.word_counts == 0)
        self.is_certain_data = is_clean | self.is_kept

        # The rows whose words show that a column mixes words and values.
        has_values = self.value_counts > 0
        is_above_value = np.logical_or.accumulate(has_values[::-1])[::-1]
        self._is_in_body = np.logical_or.accumulate(self.is_certain_data) & is_above_value
        self._is_in_body |= has_values
        self._body_word_counts = self.is_word[self._is_in_body].sum(axis=0)

    def get_words(self, row: int) -> list[str]:
        """Return the words of `row`, without approximate values such as "<0,5"."""
        texts = self.grid.get_texts(row, self.is_word[row])
        return [text for text in texts if not APPROXIMATE_VALUE.match(text)]

    def shares_column_with_words(self, rows: int | np.ndarray) -> np.ndarray:
        """Return whether each of `rows` has a word in a column where another data row has one."""
        other_counts = self._body_word_counts - self._is_in_body[rows, None]
        return (self.is_word[rows] & (other_counts > 0)).any(axis=-1)

    def has_years_above_numbers(self, row: int) -> bool:
        """Return whether all values of `row` are years, unlike those of some row below."""
        return bool(self.has_only_years[row] and not self.has_only_years[row:].all())

    def has_years_as_names(self, row: int) -> bool:
        """Return whether `row` holds years at most a decade apart, above other numbers."""
        steps = abs(np.diff(self.grid.values[row, self.is_value[row]]))
        if not (self.has_years_above_numbers(row) and 0 < steps.max(initial=0) <= 10):
            return False
        return self.has_text_labels or set(map(len, self.grid.get_texts(row + 1))) != {4}
