"""Finds the notes below the data, and asks about a second table. docs/tables.md lists the rules."""

import numpy as np

from reglab.tables.header import build_second_table_question
from reglab.tables.questions import Answer, ReadingQuestion
from reglab.tables.rows import RowFacts


def find_footer_start(rows: RowFacts, header: range, named_width: int) -> int:
    """Return the index of the first note below the data, or the row count if there is none.

    `named_width` is the cell count up to the last named column. Raises `ReadingQuestion` for a row
    that may be a second header or a source line as well as data.
    """
    row_count, start = len(rows.lines), header.stop
    if not rows.value_counts.any():
        return row_count
    values_end = max(int(np.flatnonzero(rows.value_counts)[-1]) + 1, start)
    repeats_header = np.zeros(row_count, bool)
    for row in header:
        repeats_header |= (rows.grid.codes == rows.grid.codes[row]).all(axis=1)
    repeats_header &= rows.is_mostly_words

    # A note has no value, stands below the last one, and differs from a row in one of these ways.
    is_note = (
        (rows.grid.widths < named_width)
        | rows.is_footnote
        | repeats_header
        | rows.is_title & (rows.word_counts > 0)
        | rows.follows_blank & (rows.is_title | (rows.word_counts > 0))
    )
    note_rows = values_end + np.flatnonzero((is_note & ~rows.is_kept)[values_end:])
    end = int(note_rows.min(initial=row_count))
    _ask_about_headings(rows, range(start + 1, end), repeats_header)
    _ask_about_source_line(rows, range(start, values_end))
    return end


def _ask_about_headings(rows: RowFacts, body: range, repeats_header: np.ndarray) -> None:
    """Ask about a heading after an empty line, a repeated header, or a row of different words."""
    has_no_values = rows.value_counts == 0
    is_heading = repeats_header | rows.follows_blank & (
        rows.is_mostly_words | has_no_values & rows.is_title
    )
    may_be_years = rows.follows_blank & rows.has_only_years & ~has_no_values
    may_be_names = has_no_values & (rows.word_counts > 1)
    may_be_names[may_be_names] = ~rows.shares_column_with_words(np.flatnonzero(may_be_names))
    is_candidate = (is_heading | may_be_years | may_be_names) & ~rows.is_kept
    heading_rows = [
        row
        for row in (body.start + np.flatnonzero(is_candidate[body.start : body.stop])).tolist()
        if is_heading[row]
        or (may_be_years[row] and rows.has_years_as_names(row))
        or (may_be_names[row] and len(set(rows.get_words(row))) > 1)
    ]
    if not heading_rows:
        return
    lines = rows.lines[heading_rows].tolist()
    answers = (
        Answer("Nein, solche Zeilen weglassen", {"skip": lines}),
        Answer("Nein, das sind Daten", {"keep": lines}),
    )
    if rows.value_counts[heading_rows[0] + 1 :].any():
        raise build_second_table_question(lines[0], *answers)
    raise ReadingQuestion(f"Ist Zeile {lines[0]} eine Notiz?", lines, *_build_note_answers(lines))


def _ask_about_source_line(rows: RowFacts, body: range) -> None:
    """Ask about a last row like "Amt, 2024": only it follows an empty line, and it holds a year."""
    if len(body) < 2 or rows.is_kept[last := body[-1]]:
        return
    stands_alone = rows.follows_blank[last] and not rows.follows_blank[body.start + 1 : last].any()
    if stands_alone and rows.has_only_years[last] and not rows.has_only_years[last - 1]:
        lines = [int(rows.lines[last])]
        raise ReadingQuestion(
            f"Ist Zeile {lines[0]} eine Quellenangabe?", lines, *_build_note_answers(lines)
        )


def _build_note_answers(lines: list[int]) -> tuple[Answer, Answer]:
    return Answer("Ja, weglassen", {"skip": lines}), Answer("Nein, Daten", {"keep": lines})
