"""The card that previews a file's lines with their roles, and takes answers to its questions."""

from collections.abc import Mapping
from typing import Any, NamedTuple, override

import pandas as pd

from reglab.assessment.card import Card
from reglab.errors import InvalidValueError
from reglab.formatting import format_literal
from reglab.markup.templates import Html, render_html
from reglab.tables.options import format_arguments
from reglab.tables.questions import ReadingQuestion, TotalQuestion
from reglab.tables.reader import Role, TableReader
from reglab.tables.role_changes import compute_role_arguments
from reglab.workflow.column_summary import summarize_table
from reglab.workflow.opened_file import OpenedFile, merge_arguments
from reglab.workflow.uploaded_file import RUN_ALL_ADVICE

ROLE_LABELS = {
    Role.TITLE: "Titel",
    Role.HEADER: "Kopfzeile",
    Role.DATA: "Daten",
    Role.TOTAL: "Summe",
    Role.NOTE: "Notiz",
}
FIRST_DATA_LINE_COUNT = 3
LAST_DATA_LINE_COUNT = 2
MAX_LINES_PER_KIND = 8
MAX_LINE_LENGTH = 200


class Attempt(NamedTuple):
    """The outcome of reading a file: a `table`, or else the `error`, which may be a question."""

    reader: TableReader | None  # None if the arguments are invalid
    table: pd.DataFrame | None
    error: InvalidValueError | None


def attempt_reading(content: bytes, arguments: Mapping[str, Any]) -> Attempt:
    """Read `content` like `read_table`, but treat the question about "-" as any other."""
    reader = None
    try:
        reader = TableReader(content, arguments)
        table = reader.read()
    except InvalidValueError as error:
        return Attempt(reader, None, error)
    return Attempt(reader, None if reader.dash_question else table, reader.dash_question)


class ReadingCard(Card):
    """Shows `attempt`, a reading of `file`, under the title `name`. Stores clicks in `file`."""

    def __init__(self, name: str, file: OpenedFile, attempt: Attempt) -> None:
        self._name = name
        self._file = file
        self._attempt = attempt
        self._arguments = file.arguments  # those of `_attempt`
        self._requested_line = 0
        self._status = ""

    @property
    def code(self) -> str:
        """The call of `read_table` that reads the file as the card shows it."""
        arguments = [format_literal(self._file.path), format_arguments(self._arguments)]
        return f"table = reglab.read_table({', '.join(filter(None, arguments))})"

    @override
    def handle_action(self, action: str, fields: Mapping[str, str]) -> None:
        if action == "input":
            return
        if self._arguments != self._file.arguments:  # another card has changed the choices
            self._reload("Die Wahl wurde an anderer Stelle geändert. Dies ist der neue Stand.")
            return
        reader, _, error = self._attempt
        match action.split(":"):
            case ["reset"]:
                self._file.reset_choices()
                self._reload(f"Ihre Wahl ist zurückgesetzt. {RUN_ALL_ADVICE}")
            case ["show"] if reader:
                self._request_line(fields.get("line", "").strip(), len(reader.raw_lines))
            case ["role", line, role] if reader:
                if self._apply(compute_role_arguments(reader, int(line), Role(role))):
                    self._file.choices.roles[int(line)] = Role(role)
            case ["answer", index] if isinstance(error, ReadingQuestion):
                is_applied = self._apply(error.answers[int(index)].arguments)
                if is_applied and isinstance(error, TotalQuestion):
                    self._file.choices.roles |= dict.fromkeys(error.lines, Role.TOTAL)
            case ["sheet", index] if reader and reader.sheet_names[int(index)] != reader.sheet_name:
                # Line numbers refer to the previous sheet.
                line_arguments = dict.fromkeys(["header", "last", "skip", "keep"])
                self._apply(line_arguments | {"sheet": reader.sheet_names[int(index)]})

    def _reload(self, status: str) -> None:
        self._arguments = self._file.arguments
        self._attempt = attempt_reading(self._file.content, self._arguments)
        self._status = status

    def _request_line(self, text: str, line_count: int) -> None:
        if text.isdecimal() and 1 <= int(text) <= line_count:
            self._requested_line = int(text)
            self._status = f"Die Vorschau zeigt jetzt auch Zeile {text}."
        else:
            self._status = f"Geben Sie eine Zeilennummer von 1 bis {line_count} ein."

    def _apply(self, changes: Mapping[str, Any]) -> bool:
        """Store `changes` and return True, unless they make a readable file unreadable."""
        attempt = attempt_reading(self._file.content, merge_arguments(self._arguments, changes))
        if attempt.error and not isinstance(attempt.error, ReadingQuestion):
            self._status = f"Nicht übernommen: {attempt.error}"
            return False
        self._file.choose_arguments(changes)
        self._attempt, self._arguments = attempt, self._file.arguments
        next_step = "Eine Frage ist noch offen." if attempt.error else RUN_ALL_ADVICE
        self._status = f"Übernommen. {next_step}"
        return True

    @override
    def render_html(self) -> Html:
        reader, table, error = self._attempt
        reset_button = _render_button("reset", "Wahl zurücksetzen")
        return render_html(
            t"{_render_error(error) if error else None}"
            t"<p data-announce {'' if error else 'data-focus'}><b>{self._status}</b></p>"
            t"{self._render_sheets(reader) if reader and reader.sheet_names[1:] else None}"
            t"{self._render_preview(reader) if reader and reader.raw_lines else None}"
            t"<p>Dieselbe Lesart als Python-Code:</p>"
            t'<pre style="white-space:pre-wrap">{self.code}</pre>'
            t"{reset_button if self._file.chosen_arguments else None}"
            t"{None if table is None else summarize_table(table, self._name)._repr_html_()}"
        )

    @override
    def render_static_html(self) -> Html:
        if self._attempt.table is None:
            return render_html(t'<p class="mathjax_ignore">{self._attempt.error}</p>')
        return summarize_table(self._attempt.table, self._name)._repr_html_()

    def __repr__(self) -> str:
        _, table, error = self._attempt
        return str(error) if table is None else repr(summarize_table(table, self._name))

    def _render_sheets(self, reader: TableReader) -> Html:
        buttons = [
            _render_button(f"sheet:{index}", name, is_pressed=name == reader.sheet_name)
            for index, name in enumerate(reader.sheet_names)
        ]
        return render_html(t"<fieldset><legend>Blatt</legend>{buttons}</fieldset>")

    def _render_preview(self, reader: TableReader) -> Html:
        error = self._attempt.error
        open_lines = error.lines if isinstance(error, ReadingQuestion) else []
        rows, previous_line = [], 0
        for line in [*self._select_lines(reader, open_lines), len(reader.raw_lines) + 1]:
            if line > previous_line + 1:
                first, last = previous_line + 1, line - 1
                omitted = f"Zeilen {first} bis {last}" if first < last else f"Zeile {first}"
                rows.append(render_html(t'<tr><td colspan="3">… {omitted}</td></tr>'))
            if line <= len(reader.raw_lines):
                rows.append(self._render_line(reader, line, is_open=line in open_lines))
            previous_line = line
        return render_html(
            t"<p>Die Zeilen von „{self._name}“. Nur Daten kommen in die Tabelle; ein Klick ändert "
            t'die Rolle.</p><table class="reglab-lines"><thead><tr><th>Zeile</th><th>Rolle</th>'
            t"<th>Inhalt</th></tr></thead><tbody>{rows}</tbody></table>"
            t'<label>Weitere Zeile <input name="line" inputmode="numeric" size="7"></label>'
            t'<button data-action="show">Zeigen</button>'
        )

    def _select_lines(self, reader: TableReader, open_lines: list[int]) -> list[int]:
        """Return the sorted lines to preview: the data's edges, and the first of other kinds."""
        data_lines, line_count = reader.data_lines, len(reader.raw_lines)
        data_start = int(data_lines[0]) if len(data_lines) else 1
        data_end = int(data_lines[-1]) if len(data_lines) else line_count
        kinds = (
            range(1, data_start if len(data_lines) else line_count + 1),
            range(data_start - 1, 0, -1),
            data_lines[:FIRST_DATA_LINE_COUNT],
            data_lines[-LAST_DATA_LINE_COUNT:],
            range(data_end + 1, line_count + 1),
            reader.total_lines,
            reader.options.skip,
            reader.options.keep,
            open_lines,
            [line + offset for line in open_lines[:1] for offset in (-2, -1, 1)],
            range(self._requested_line - 2, self._requested_line + 3)
            if self._requested_line
            else [],
        )
        lines = {int(line) for kind in kinds for line in kind[:MAX_LINES_PER_KIND]}
        return sorted(line for line in lines if 1 <= line <= line_count)

    def _render_line(self, reader: TableReader, line: int, is_open: bool) -> Html:
        role = reader.get_role(line)
        has_no_row = reader.is_blank(line) or (role is None and len(reader.data_lines) > 0)
        chosen_role = self._file.choices.roles.get(line)
        if line in reader.options.skip and chosen_role in (Role.TITLE, Role.TOTAL, Role.NOTE):
            role = chosen_role
        buttons = [
            _render_button(
                f"role:{line}:{option}", label, is_pressed=option == role and not is_open
            )
            for option, label in ROLE_LABELS.items()
        ]
        group = t'<span role="group" aria-label="Rolle von Zeile {line}">{buttons}</span>'
        text = reader.get_text(line)
        excerpt = text[:MAX_LINE_LENGTH] + "…" * (len(text) > MAX_LINE_LENGTH)
        return render_html(
            t'<tr data-role="{"open" if is_open else role}"><th scope="row">{line}'
            t"{' ?' * is_open}</th><td>{None if has_no_row else group}</td>"
            t"<td><samp>{excerpt}</samp></td></tr>"
        )


def _render_error(error: InvalidValueError) -> Html:
    if not isinstance(error, ReadingQuestion):
        return render_html(t'<p class="reglab-note" data-announce data-focus>{error}</p>')
    buttons = [
        _render_button(f"answer:{index}", answer.label)
        for index, answer in enumerate(error.answers)
    ]
    return render_html(
        t'<div class="reglab-note" role="group" aria-label="Frage zur Datei">'
        t"<p data-announce data-focus>{error.text}</p>{buttons}</div>"
    )


def _render_button(action: str, label: str, is_pressed: bool | None = None) -> Html:
    """Return a button that Enter in a text field does not click."""
    state = None if is_pressed is None else t' aria-pressed="{str(is_pressed).lower()}"'
    return render_html(t'<button type="button" data-action="{action}"{state}>{label}</button>')
