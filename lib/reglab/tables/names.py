"""Assigns the header's names to columns. A name goes to its own column, or draws a question."""

import re
from collections.abc import Iterable
from itertools import count

import numpy as np

from reglab.tables.grid import Grid
from reglab.tables.messages import format_lines
from reglab.tables.questions import Answer, ReadingQuestion

SAMPLE_ROW_COUNT = 200
_TAB = r"\s*\t\s*"
_WIDE_SPACE = r"\s*\t\s*|\s{2,}"
_SPACE_OUTSIDE_UNIT = r"\s+(?![\s(\[/]|in )(?<!/ )(?<! in )"  # not in "t [s]", "t / s", "t in s"
_NAME_DELIMITERS = {"\t": (_TAB, _WIDE_SPACE), " ": (_TAB, _WIDE_SPACE, _SPACE_OUTSIDE_UNIT)}
_DETACHED_UNIT = re.compile(r"^[^(\[\"]+ [(\[]|^(?=.*\S  )(.*  )?\w{3,} \w\w?(  |$)")


def join_header(header_texts: Iterable[str], comment: str, body: Grid) -> list[str]:
    """Return one name per column of `body`, empty where there is none.

    The names come from the lines `header_texts`, or without any from `comment`. Raises
    `ReadingQuestion` if a line's names cannot be assigned to columns.
    """
    levels = [_split_names(text, body) for text in header_texts] or [_parse_comment(comment, body)]
    if not all(levels):
        raise ReadingQuestion(
            f"Zeile {body.lines[0]} hat {body.widths[0]} Zellen, und die Namen darüber "
            "passen nicht dazu. Welcher gehört zu welcher Spalte? Berichtigen Sie die Kopfzeile "
            "oder das Trennzeichen.",
            body.lines[:1],
            Answer("Ohne Namen lesen", {"header": False}),
        )
    names = [""] * max(map(len, levels))
    for level, cells in enumerate(reversed(levels)):
        group = ""
        for column, cell in enumerate(cells + [""] * (len(names) - len(cells))):
            # A group also covers the named columns to its right.
            group = cell or (group if level and names[column] else "")
            if group != "-" or len(levels) == 1:
                names[column] = f"{group} {names[column]}".strip()
    return names


def _parse_comment(comment: str, body: Grid) -> list[str]:
    """Return the names in a comment such as "# x y", or empty names if it is a remark."""
    if not comment[1:2] == body.sep in ",;":  # there "#" is itself a name
        comment = comment.lstrip("#% \t").replace(", ", "," if body.sep == "," else " ")
    width = np.bincount(body.widths).argmax()
    has_word = re.search(r"(?<![\d.])[^\W\d]", comment)
    names = _split_names(comment, body) if has_word and comment.count('"') % 2 == 0 else []
    # Any remark would fit a single column.
    fits = 0 < len(names) <= width and (width > 1 or " " not in comment)
    return names if fits else [""] * width


def _split_names(text: str, body: Grid) -> list[str]:
    """Return the names in the line `text` by column, or an empty list if that is ambiguous."""
    cells = Grid(text.encode(), body.sep).get_texts(0)
    width = int(np.bincount(body.widths).argmax())
    used_columns = np.flatnonzero(body.kinds[:SAMPLE_ROW_COUNT].any(axis=0)).tolist()
    named_columns = [column for column, cell in enumerate(cells) if cell]
    is_shifted_by_tabs = (
        body.sep == "\t"
        and cells[0]
        and len(named_columns) == len(used_columns)
        and named_columns != used_columns
    )
    if len(cells) == width and not is_shifted_by_tabs:
        return [] if body.sep == " " and _has_split_name(text, body) else cells
    if len(cells) + 1 == width == len(used_columns) and text[:1] == body.get_line(0)[0] == '"':
        return ["", *cells]  # R's write.table puts no name above its quoted row names
    for delimiter in _NAME_DELIMITERS.get(body.sep, ()):
        if len(names := re.split(delimiter, text.strip())) == len(used_columns):
            by_column = dict(zip(used_columns, names, strict=True))
            return [by_column.get(column, "").strip('"') for column in range(used_columns[-1] + 1)]
    covers_columns = len(cells) > min(width, max(used_columns, default=0))
    return cells if body.sep != " " and covers_columns else []


def _has_split_name(text: str, body: Grid) -> bool:
    """Return whether the count of names fits only because a space splits one of them.

    That is so if a unit stands detached, or if wide spaces give fewer names than cells above
    unnamed row numbers.
    """
    name_count, cell_count = (len(re.split(_WIDE_SPACE, line)) for line in (text, body.get_line(0)))
    first_column = body.values[:SAMPLE_ROW_COUNT, 0]
    has_row_numbers = first_column[0] in (0, 1) and np.all(np.diff(first_column) == 1)
    lacks_name = has_row_numbers and 1 < name_count < cell_count == body.widths[0]
    return bool(_DETACHED_UNIT.search(text) or lacks_name)


def compute_named_width(names: list[str]) -> int:
    """Return the column count up to the last name, or of all columns if none has a name."""
    return max((column + 1 for column, name in enumerate(names) if name), default=len(names))


def check_row_widths(body: Grid, names: list[str], keep: list[int]) -> list[str]:
    """Return a note on the rows that are padded with missing values, if there are any.

    Raises `ReadingQuestion` for a row with too many cells, and between spaces for one with too few
    unless its line is in `keep`.
    """
    if (is_long := body.kinds[:, len(names) :].any(axis=1)).any():
        lines = body.lines[is_long].tolist()
        raise ReadingQuestion(
            f"Zeile {lines[0]} hat {body.widths[is_long][0]} Zellen, die Tabelle aber {len(names)} "
            "Spalten. Steht ein Trennzeichen ohne Anführungszeichen in einer Zelle? Berichtigen "
            "Sie die Zeile, oder geben Sie sep=, header= oder last= an.",
            lines,
            Answer("Ohne Namen lesen", {"header": False})
            if is_long.all()
            else Answer("Solche Zeilen weglassen", {"skip": lines}),
        )
    short_lines = body.lines[body.widths < compute_named_width(names)].tolist()
    if body.sep == " " and (lines := sorted({*short_lines} - {*keep})):
        raise ReadingQuestion(
            f"In Zeile {lines[0]} fehlt eine Zelle, und zwischen Leerzeichen bleibt offen, welche. "
            "Sie können in der Datei für jede Lücke NA eintragen.",
            lines,
            Answer("Solche Zeilen weglassen", {"skip": lines}),
            Answer("Es fehlt jeweils die letzte", {"keep": lines}),
        )
    if not short_lines:
        return []
    return [f"Zu wenige Zellen, rechts mit Lücken aufgefüllt: {format_lines(short_lines)}."]


def assign_unique_names(body: Grid, names: list[str]) -> dict[int, str]:
    """Return a distinct name for the index of each column that has a name or a cell."""
    columns = dict[str, int]()
    for column, name in enumerate(names):
        if not (name or body.kinds[:, column].any()):
            continue
        stem = name or f"Spalte {column + 1}"
        for number in count(1):
            candidate = f"{stem} ({number})" if number > 1 else stem
            if candidate not in columns and (candidate == name or candidate not in names):
                columns[candidate] = column
                break
    return {column: name for name, column in columns.items()}
