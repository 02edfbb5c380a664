"""The steps from a file's content to a DataFrame, with the role that each line is given."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

import numpy as np
import pandas as pd

from reglab.errors import InvalidValueError
from reglab.tables import delimited, limits, marks, names
from reglab.tables.cells import WORD, WORKBOOK_NEWLINE, WORKBOOK_POINT
from reglab.tables.columns import convert_column, describe_group_labels
from reglab.tables.footer import find_footer_start
from reglab.tables.grid import Grid
from reglab.tables.header import find_header
from reglab.tables.messages import format_lines, quote_texts
from reglab.tables.numbers import resolve_numbers
from reglab.tables.options import ReadOptions, format_arguments
from reglab.tables.questions import Answer, ReadingQuestion, TotalQuestion
from reglab.tables.rows import RowFacts
from reglab.tables.totals import find_totals
from reglab.tables.workbook import OLE, ZIP, convert_sheet_to_text

DESTATIS_CREDIT = re.compile(r"©.*Destatis")  # its legend defines "-" as exactly zero


class Role(StrEnum):
    TITLE = "title"
    HEADER = "header"
    DATA = "data"
    TOTAL = "total"
    NOTE = "note"


class TableReader:
    """Reads `content` once, with the keyword `arguments` of `read_table`.

    The attributes hold what is known so far, also after `read` has raised a question.

    Attributes:
        raw_lines: The text's lines in UTF-8; for a workbook, the sheet's rows.
        header_lines, data_lines, total_lines: Sorted line numbers, from 1.
        sheet_name, sheet_names: The sheet that was read, and all sheets of a workbook.
        notes: German sentences on how the file was read.
        dash_question: Whether "-" is zero, if that is open. The table has it as missing.
    """

    def __init__(self, content: bytes, arguments: Mapping[str, Any]) -> None:
        self.options = ReadOptions.from_arguments(arguments)
        self.raw_lines: list[bytes] = []
        self.header_lines: list[int] = []
        self.data_lines = np.empty(0, int)
        self.total_lines: list[int] = []
        self.sheet_name = ""
        self.sheet_names: list[str] = []
        self.notes: list[str] = []
        self.dash_question: ReadingQuestion | None = None
        self._content = content
        self._given_arguments = {name: x for name, x in arguments.items() if x is not None}
        self._row_lines = np.empty(0, int)  # the first line of each parsed row
        self._comments: dict[int, str] = {}
        self._found_marks: set[str] = set()
        self._has_destatis_credit = False

    def read(self) -> pd.DataFrame:
        """Return the table. Raises `ReadingQuestion`, or `InvalidValueError` for a bad file."""
        try:
            return self._convert_cells(*self._locate_table(self._load_lines()))
        except ReadingQuestion as question:
            question.include_options(self.options)
            raise

    def get_text(self, line: int) -> str:
        """Return the text of `line` as a user sees it."""
        text = self.raw_lines[line - 1].decode()
        return text.replace(WORKBOOK_POINT, ".").replace(WORKBOOK_NEWLINE, " ")

    def is_blank(self, line: int) -> bool:
        """Return whether `line` holds only spaces and separators."""
        return not self.raw_lines[line - 1].strip(b" \t;,")

    def get_role(self, line: int) -> Role | None:
        """Return the role of `line`; None if the header is unknown or no row starts there."""
        if line in self.header_lines:
            return Role.HEADER
        if line in self.total_lines:
            return Role.TOTAL
        if line in self.data_lines:
            return Role.DATA
        if self.is_blank(line) or not len(self.data_lines):
            return None
        if line < min(self.header_lines, default=self.data_lines[0]):
            return Role.TITLE
        is_known = line in self._row_lines or line in self._comments
        return Role.NOTE if is_known or line > (self.options.last or line) else None

    def _load_lines(self) -> str | None:
        """Set `raw_lines`, and return the separator if the options or the file state it."""
        data, sep = self._content, self.options.sep
        if data.startswith((ZIP, OLE)):
            data, self.sheet_name, self.sheet_names = convert_sheet_to_text(
                data, self.options.sheet
            )
            sep = "\t"
            self.notes.append(f"Gelesen wurde das Blatt {quote_texts(self.sheet_name)}.")
            if others := [name for name in self.sheet_names if name != self.sheet_name]:
                self.notes.append(f"Weitere Blätter, wählbar mit sheet=: {quote_texts(*others)}.")
        elif declaration := delimited.DECLARED.match(data := delimited.convert_to_utf8(data)):
            data, sep = data[declaration.end() :], sep or declaration[1].decode()
        limits.check_limit(data.count(b"\n") or data.count(b"\r"), limits.MAX_LINES, "Zeilen")
        self.raw_lines = data.splitlines()
        for line in [*self.options.skip, *self.options.keep]:
            if line > len(self.raw_lines):
                raise InvalidValueError(f"Zeile {line} gibt es nicht. Prüfen Sie skip= und keep=.")
        return sep

    def _split_cells(self, sep: str | None) -> tuple[Grid, int]:
        """Return the rows without `skip`, and the line of the comment that may name them, or 0."""
        options = self.options
        first_line = min(options.header_lines, default=1)
        lines = self.raw_lines[first_line - 1 : options.last]
        data = b"\n" * min(first_line - 1, len(self.raw_lines)) + b"\n".join(lines)
        data, self._comments = delimited.strip_comments(delimited.unwrap_quoted_lines(data))
        if kept_comments := self._comments.keys() & options.keep:
            lines = data.split(b"\n")
            for line in kept_comments:
                lines[line - 1] = self._comments.pop(line).encode()
            data = b"\n".join(lines)
        top = min(options.header_lines, default=len(data) - len(data.lstrip(b"\n")))
        comment_line = max(
            (line for line, text in self._comments.items() if line <= top and text.strip("# \t-=")),
            default=0,
        )
        if comment_line in options.skip:
            comment_line = 0
        sep = sep or delimited.find_separator(data, self._comments.get(comment_line, ""))
        grid = Grid(data, sep, wide=sep == " " and delimited.is_aligned(data))
        self._row_lines = grid.lines
        if len(grid.lines) > 2 and grid.follows_blank[1:].all():  # double spacing sets no row apart
            grid.follows_blank[:] = False
        return grid[~np.isin(grid.lines, options.skip)] if options.skip else grid, comment_line

    def _locate_table(self, sep: str | None) -> tuple[Grid, dict[int, str], bool]:
        """Return the data rows, their column names, and whether it is a plain file of numbers."""
        options = self.options
        grid, comment_line = self._split_cells(sep)
        for line in options.header_lines:
            if line not in grid.lines and options.header_lines != [comment_line]:
                raise InvalidValueError(
                    f"In Zeile {line} stehen keine Spaltennamen. Prüfen Sie header= und last=."
                )
        self._found_marks = marks.apply_missing_marks(grid, options.missing)
        rows = RowFacts(grid, options.keep)
        if options.header_lines:
            header = range(np.searchsorted(grid.lines, options.header_lines[-1], "right"))
            header_rows = np.flatnonzero(np.isin(grid.lines, options.header_lines)).tolist()
        else:
            header = find_header(rows, may_ask=not options.ignores_header)
            header_rows = [] if options.ignores_header else list(header)
        self.header_lines = grid.lines[header_rows].tolist()
        self.data_lines = grid.lines[header.stop :]
        self._check_has_data()

        comment = "" if options.ignores_header else self._comments.get(comment_line, "")
        header_names = names.join_header(
            map(grid.get_line, header_rows), comment, grid[header.stop :]
        )
        if not header_rows and any(header_names):
            self.header_lines = [comment_line]
        end = len(grid.lines)
        if not options.last:
            end = find_footer_start(rows, header, names.compute_named_width(header_names))
        if rows.is_kept[end:].any():
            body = grid[np.r_[header.stop : end, end + np.flatnonzero(rows.is_kept[end:])]]
        else:
            body = grid[header.stop : end]
        self.data_lines = body.lines
        self._check_has_data()

        if not any(header_names):  # the notes must not count towards the width
            header_names = [""] * int(np.bincount(body.widths).argmax())
        if not sep and header_names[1:]:
            self.notes.append(f"Trennzeichen: {delimited.SEPARATORS[grid.sep]}.")
        self._report_skipped_lines(grid)
        self.notes += names.check_row_widths(body, header_names, options.keep)
        suits_loadtxt = grid.sep in " ," or (grid.sep == "\t" and not sep) or bool(self._comments)
        is_plain = suits_loadtxt and not header_rows and WORD not in body.kinds
        return body, names.assign_unique_names(body, header_names), is_plain

    def _check_has_data(self) -> None:
        if not len(self.data_lines):
            raise InvalidValueError(
                "Unter der Kopfzeile stehen keine Daten. Prüfen Sie header= und last=."
            )

    def _report_skipped_lines(self, grid: Grid) -> None:
        options, line_count = self.options, len(self.raw_lines)
        if self._comments:
            self.notes.append(f"Kommentare mit #: {format_lines(self._comments)}.")
        self._report_range("Über", range(1, min(self.header_lines, default=self.data_lines[0])))
        self.notes.append(
            f"Spaltennamen: {format_lines(self.header_lines)}."
            if self.header_lines
            else "Es gibt keine Kopfzeile."
        )
        if options.skip:
            self.notes.append(f"Mit skip= weggelassen: {format_lines(options.skip)}.")
        is_note = (grid.lines > self.data_lines[0]) & ~np.isin(grid.lines, self.data_lines)
        start = grid.lines[is_note].min(initial=(options.last or line_count) + 1)
        footer = [line for line in range(start, line_count + 1) if line not in options.keep]
        self._report_range("Unter", footer)
        self._has_destatis_credit = any(map(DESTATIS_CREDIT.match, map(self.get_text, footer)))

    def _report_range(self, side: str, lines: Iterable[int]) -> None:
        lines = [line for line in lines if line not in self._comments and not self.is_blank(line)]
        if not lines:
            return
        excerpt = quote_texts(self.get_text(lines[0]).strip(' \t;,"')) + " …" * (len(lines) > 1)
        location = f"Zeilen {lines[0]} bis {lines[-1]}" if lines[1:] else format_lines(lines)
        self.notes.append(f"{side} der Tabelle übersprungen: {location} ({excerpt}).")

    def _convert_cells(self, body: Grid, columns: dict[int, str], is_plain: bool) -> pd.DataFrame:
        options = self.options
        formats, notes = resolve_numbers(body, columns, options.decimal, is_plain)
        self.notes += notes
        # Again, since "-9.999" may have become -9999.
        self._found_marks |= marks.apply_missing_marks(body, options.missing)
        numeric = [column for column, found in formats.items() if not found.text_reason]
        self._apply_zero_marks(body, numeric)
        body = self._drop_totals(body, numeric)
        converted = {
            name: convert_column(body, column, name, formats.get(column), options)
            for column, name in columns.items()
        }
        table = pd.DataFrame({name: values for name, (values, _) in converted.items()})
        nullable = [column for column, name in columns.items() if table[name].dtype.kind in "fM"]
        self.notes += marks.describe_missing_marks(
            body, nullable, options.missing, self._found_marks
        )
        self.notes += [
            f"Spalte {quote_texts(name)}{note}." for name, (_, note) in converted.items() if note
        ]
        self.notes += describe_group_labels(body, *next(iter(columns.items())))
        self.dash_question = marks.build_dash_question(
            body, {column: columns[column] for column in nullable if column in numeric}
        )
        if self.dash_question:
            self.dash_question.include_options(options)
        table.attrs["reading"] = list(self.notes)
        table.attrs["arguments"] = format_arguments(self._given_arguments)
        return table

    def _apply_zero_marks(self, body: Grid, numeric_columns: list[int]) -> None:
        zero_marks, reason = self.options.zero, ""
        if self._has_destatis_credit and "-" not in {*zero_marks, *self.options.missing}:
            zero_marks, reason = [*zero_marks, "-"], ", nach der Zeichenerklärung von Destatis"
        found_marks = list(marks.apply_zero_marks(body, zero_marks, numeric_columns))
        if found_marks:
            self.notes.append(f"Als null gelesen: {quote_texts(*found_marks)}{reason}.")
        if unused_marks := [mark for mark in self.options.zero if mark not in found_marks]:
            self.notes.append(
                f"Achtung, aus zero= steht in keiner Zahlenspalte: {quote_texts(*unused_marks)}."
            )

    def _drop_totals(self, body: Grid, numeric_columns: list[int]) -> Grid:
        """Return `body` without its totals. With the option `last`, they stay and are reported."""
        totals = find_totals(body, numeric_columns, self.options.keep)
        if self.options.last:
            if rows := sorted({*totals.certain, *totals.doubtful}):
                lines = format_lines(body.lines[rows])
                self.notes.append(f"Achtung, wohl Summen zwischen den Daten: {lines}.")
            return body
        rows = sorted(totals.certain)
        self.total_lines = body.lines[rows].tolist()
        self.data_lines = np.delete(body.lines, rows)
        last_line = int(body.lines[-1])
        if totals.doubtful:
            row, reason = next(iter(totals.doubtful.items()))
            lines = body.lines[list(totals.doubtful)].tolist()
            others = f" Ebenso fraglich: {format_lines(lines[1:])}." if lines[1:] else ""
            raise TotalQuestion(
                f"Zeile {lines[0]} ({_quote_label(body, row)}) {reason}. Ist sie eine Summe oder "
                f"eine andere Kennzahl?{others}",
                lines,
                Answer("Ja, weglassen", {"skip": lines}),
                Answer("Nein, Daten", {"keep": lines}),
            )
        if not rows:
            return body
        label = _quote_label(body, rows[0])
        verb = f"({label} …) wurden" if rows[1:] else f"({label}) wurde"
        self.notes.append(
            f"{format_lines(self.total_lines)} {verb} weggelassen, als Summe oder Kennzahl anderer "
            f"Zeilen; last={last_line} behält sie."
        )
        return body[np.delete(np.arange(len(body.lines)), rows)]


def _quote_label(grid: Grid, row: int) -> str:
    return quote_texts(next(filter(None, grid.get_texts(row)), ""))
