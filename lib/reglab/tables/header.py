"""Finds the rows with the column names. docs/tables.md lists the rules."""

import re

import numpy as np

from reglab.tables.cells import CURRENCY, EMPTY, WORD
from reglab.tables.questions import Answer, ReadingQuestion
from reglab.tables.rows import RowFacts

_SYMBOL = (
    r"(?:[nµμumcdhkMG]?(?:m|g|s|l|L|A|V|W|Wh|J|N|Pa|Hz|K|Ω|Ohm|mol|bar|eV|T|F|C|S|B)|°[CF]?|[%‰]"
    rf"|t|h|d|a|ha|qm|min|sec|rad|deg|rpm|ppm|PS|kcal|1|{CURRENCY})\^?[-23²³]*"
)
UNIT = re.compile(
    rf"[(\[].*[)\]]|in .+|{_SYMBOL}(?:[/*· ]{_SYMBOL})*|(?:Tsd|Mio|Mill|Mrd)\b.*"
    r"|(?i:anzahl|stück|prozent|euro|jahre|tage|stunden|minuten|sekunden|grad|\w*(meter|gramm))"
)
UNIT_LABEL = re.compile(r"(?i)\W*(einheit(en)?|units?)\W*")
THOUSANDS_UNIT = re.compile(r"1\W?000( \w+)?")  # as in official statistics


def find_header(rows: RowFacts, may_ask: bool) -> range:
    """Return the row indices of the header. The data begins at `stop`, also for an empty range.

    With `may_ask`, raises `ReadingQuestion` for a row that may be names as well as data. Without
    it, such a row is data.
    """
    if not (rows.is_certain_data.any() and rows.value_counts.any()):  # a table of text
        first = int((rows.is_full | rows.is_kept).argmax())
        return range(first, first + (may_ask and not rows.is_kept[first]))
    name_row = _find_name_row(rows)
    is_data = (rows.value_counts > 0) & ~rows.is_title | rows.is_kept
    below = 0 if name_row is None else name_row + 1
    top = below + int(is_data[below:].argmax())
    may_be_header = may_ask and not rows.is_kept[top]
    is_wider = name_row is None or rows.filled_counts[name_row] < rows.filled_counts[top]
    if may_be_header and is_wider and rows.has_years_as_names(top):
        name_row = top
    elif name_row is None:
        if may_be_header and _may_be_names(rows, top):
            raise _build_first_row_question(rows, top)
        return range(top, top)
    elif may_ask and rows.value_counts[name_row] and rows.shares_column_with_words(name_row):
        raise _build_first_row_question(rows, name_row)

    start, stop = name_row, name_row + 1
    while start > 0 and _is_group_row(rows, start - 1):
        start -= 1
    while stop + 1 < len(rows.lines) and _continues_header(rows, range(start, stop), may_ask):
        stop += 1
    # A row of names or values with a row of values below it is a table, and no title.
    is_upper_row = rows.is_mostly_words & rows.is_full | (rows.value_counts > 1)
    is_lower_row = (rows.value_counts > rows.word_counts) & ~rows.is_key
    if may_ask and (is_upper_row[:-1] & is_lower_row[1:])[: max(start - 1, 0)].any():
        raise build_second_table_question(int(rows.lines[start]))
    return range(start, stop)


def build_second_table_question(line: int, *further_answers: Answer) -> ReadingQuestion:
    """Return the question about a possible second header in `line`."""
    return ReadingQuestion(
        f"Beginnt in Zeile {line} eine zweite Tabelle?",
        [line],
        Answer("Ja, die obere lesen", {"last": line - 1}),
        Answer("Ja, die untere lesen", {"header": line}),
        *further_answers,
    )


def _build_first_row_question(rows: RowFacts, row: int) -> ReadingQuestion:
    line = int(rows.lines[row])
    as_data = {"header": False, "keep": [line]} if rows.is_mostly_words[row] else {"header": False}
    return ReadingQuestion(
        f"Stehen in Zeile {line} Spaltennamen oder Daten?",
        [line],
        Answer("Spaltennamen", {"header": line}),
        Answer("Daten", dict(as_data)),
    )


def _find_name_row(rows: RowFacts) -> int | None:
    """Return the first of the widest rows of words in the last paragraph above the data."""
    data_start = int(rows.is_certain_data.argmax())
    candidates = np.flatnonzero(rows.is_mostly_words[:data_start])
    if not len(candidates):
        return next((row for row in range(data_start) if _names_text_columns(rows, row)), None)
    last = candidates[-1]
    if rows.median_filled_count == 1:  # a title has as many cells as the name of a single column
        return int(last)
    paragraph_start = np.flatnonzero(rows.follows_blank[: last + 1]).max(initial=0)
    candidates = candidates[candidates >= paragraph_start]
    if not rows.is_key[candidates].all():
        candidates = candidates[~rows.is_key[candidates]]
    if rows.grid.sep == " ":  # spaces also split a title into cells
        candidates = candidates[rows.filled_counts[candidates] == rows.filled_counts[last]]
    return int(candidates[rows.filled_counts[candidates].argmax()]) if len(candidates) else None


def _names_text_columns(rows: RowFacts, row: int) -> bool:
    """Return whether `row` is a header like ";Ort", or has the name "x", also a missing mark."""
    names_all_but_first = (
        WORD in rows.grid.kinds[row]
        and rows.filled_counts[row] == rows.median_filled_count - 1
        and not rows.has_label[row]
    )
    has_x = bool({"x", "X"} & set(rows.grid.get_texts(row)))
    return (names_all_but_first or has_x) and not rows.value_counts[row]


def _may_be_names(rows: RowFacts, row: int) -> bool:
    """Return whether the first row differs from the rest, as "Ort;2020" or ";10;20" may."""
    if rows.word_counts[row] or (not rows.has_label[row] and rows.value_counts[row] > 1):
        return True
    is_whole = (rows.grid.map(str.isdecimal) | ~rows.is_value)[row:].all(axis=1)
    if rows.grid.sep == " " or len(is_whole) < 2 or not is_whole[0]:
        return False
    is_rising = (np.diff(rows.grid.values[row:, rows.is_value[row]]) > 0).all(axis=1)
    if rows.has_text_labels:
        is_unique = not (is_whole & is_rising)[1:].any()
    else:
        is_unique = rows.is_value[row].all() and not is_whole[1:].any()
    is_scale = rows.value_counts[row] > 2 - rows.has_text_labels and is_rising[0]
    return rows.has_years_above_numbers(row) or bool(is_scale and is_unique)


def _is_group_row(rows: RowFacts, row: int) -> bool:
    """Return whether `row` belongs to the names below it: one of the two rows has no label."""
    if rows.follows_blank[row + 1] or rows.value_counts[row] or rows.grid.sep == " ":
        return False
    if rows.is_title[row] or rows.is_key[row] or rows.median_filled_count == 1:
        return False
    return not (rows.has_label[row] and rows.has_label[row + 1])


def _continues_header(rows: RowFacts, header: range, may_ask: bool) -> bool:
    """Return whether the row below `header` holds units or further names."""
    row = header.stop
    if rows.is_kept[row] or rows.is_title[row]:
        return False
    if rows.value_counts[row]:
        if rows.has_label[row] or not rows.has_label[row + 1 : row + 3].any():
            return False
        if _is_numbered_subheader(rows, header):
            return True
        if not _has_unnamed_column(rows, header):
            return False
    else:
        words = rows.get_words(row)
        if not words:  # "-" is the unit of a plain number, as in ";-;-"
            is_unlabelled = not rows.has_label[row] and rows.has_label[row + 1 : row + 3].all()
            return bool(is_unlabelled) and set(rows.grid.get_texts(row)) <= {"", "-"}
        if any(map(UNIT_LABEL.fullmatch, rows.grid.get_texts(row))):
            return True
        has_only_units = all(map(UNIT.fullmatch, words))
        if not rows.has_label[row]:
            if has_only_units or rows.has_text_labels or not rows.has_label[row - 1]:
                return True
        elif not rows.has_label[row - 1]:  # names below their groups
            return True
        elif rows.has_text_labels and len(set(words)) == 1:  # as in "Anna;krank"
            return False
        if has_only_units:
            return True
        if rows.shares_column_with_words(row):
            return False
    if not may_ask:
        return False
    *header_lines, line = rows.lines[header.start : row + 1].tolist()
    raise ReadingQuestion(
        f"Gehört Zeile {line} zu den Spaltennamen oder zu den Daten?",
        [line],
        Answer("Zu den Spaltennamen", {"header": [*header_lines, line]}),
        Answer("Zu den Daten", {"keep": [line]}),
        Answer("Erst dort stehen die Namen", {"header": line}),
    )


def _has_unnamed_column(rows: RowFacts, header: range) -> bool:
    """Return whether the row below `header` has a value in a column without a name."""
    is_named = (rows.grid.kinds[header] > EMPTY).any(axis=0)
    return bool((rows.is_value[header.stop] & ~is_named).any())


def _is_numbered_subheader(rows: RowFacts, header: range) -> bool:
    """Return whether the row below `header` is like ";1000 EUR", ";2010;2020" or ";1;2;3"."""
    row = header.stop
    texts = rows.grid.get_texts(row, rows.is_value[row])
    if all(map(THOUSANDS_UNIT.fullmatch, texts)):
        return True
    counts_columns = len(texts) > 1 and texts == [str(n + 1) for n in range(len(texts))]
    if not (counts_columns or rows.has_years_above_numbers(row)):
        return False
    covers_columns = len(texts) >= rows.value_counts[row + 1]
    return _has_unnamed_column(rows, header) or bool(rows.has_text_labels and covers_columns)
