"""Writes a sheet or its answer key as Typst source with the layout in `pdf.typ`, and as PDF."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

import typst

from reglab.assessment.practice.notation import format_answer, format_plain
from reglab.assessment.practice.plot import render_svg
from reglab.assessment.practice.task import ROUNDING_INSTRUCTION, AnswerField, ChoiceField, Task
from reglab.course.outline import OUTLINE
from reglab.errors import InvalidValueError
from reglab.export.due_date import format_due_date
from reglab.export.sheet_config import SheetConfig
from reglab.export.typesetting import convert_to_typst
from reglab.export.typst_math import UnsupportedElementError
from reglab.export.typst_syntax import Source, format_content, format_value
from reglab.formatting import format_number

_LAYOUT_PATH = Path(__file__).with_name("pdf.typ")


class PdfRenderer:
    """Renders documents with the headings and seed of `config`, reusing one Typst compiler."""

    def __init__(self, config: SheetConfig) -> None:
        self._config = config
        # Only the bundled fonts, so that the pages are the same on every machine.
        self._compiler = typst.Compiler(ignore_system_fonts=True)

    def create_source(
        self, tasks: Sequence[Task], group_letter: str = "", *, is_answer_key: bool
    ) -> str:
        """Return a Typst file that needs no other. Only a key's has the answers and the seed.

        Raises `InvalidValueError` if a task has an element that cannot be printed.
        """
        settings = {
            "title": self._config.title,
            "course": self._config.course_name.strip(),
            "due": format_due_date(self._config.due_date),
            "group": group_letter,
            "exam": self._config.is_exam,
            "rounding": ROUNDING_INSTRUCTION,
            "key": is_answer_key,
            **({"seed": self._config.seed} if is_answer_key else {}),
        }
        entries = [_serialize_task(task, is_answer_key) for task in tasks]
        return (
            "// Oben stehen die Angaben zum Blatt, dann folgt das Layout, am Ende die Aufgaben.\n"
            f"#let sheet = {format_value(settings)}\n\n"
            f"{_LAYOUT_PATH.read_text(encoding='utf-8')}\n"
            f"// Die Aufgaben. Nummern und Punktsummen ergeben sich von selbst.\n"
            f"#show-tasks{format_value(entries)}\n"
        )

    def render_sheet(
        self, tasks: Sequence[Task], group_letter: str = "", *, is_answer_key: bool
    ) -> bytes:
        """Return `create_source` as PDF/A-2u. Raises `InvalidValueError` if it cannot be set."""
        try:
            return self._compile_tasks(tasks, group_letter, is_answer_key)
        except typst.TypstError as error:
            culprit = self._locate_error(tasks, is_answer_key)
            raise InvalidValueError(
                f"Das Blatt lässt sich nicht setzen. Hat {culprit} ein Zeichen, das in der "
                f"Schrift fehlt? Typst meldet: {error}"
            ) from None

    def _compile_tasks(self, tasks: Sequence[Task], group_letter: str, is_key: bool) -> bytes:
        source = self.create_source(tasks, group_letter, is_answer_key=is_key)
        # PDF/A is archivable, and makes a missing glyph an error instead of a blank.
        pdf = self._compiler.compile(
            source.encode(errors="replace"), format="pdf", pdf_standards=["a-2u"]
        )
        return cast(bytes, pdf)

    def _locate_error(self, tasks: Sequence[Task], is_answer_key: bool) -> str:
        """Return a German name for the first part that fails when it is compiled alone."""
        parts: dict[str, list[Task]] = {"die Überschrift, der Kurs oder der Termin": []}
        parts |= {f"die Aufgabe „{task.title}“": [task] for task in tasks}
        for name, part in parts.items():
            try:
                self._compile_tasks(part, "", is_answer_key)
            except typst.TypstError:
                return name
        return "eine Aufgabe"


def _serialize_task(task: Task, is_answer_key: bool) -> Source:
    """Return a call of the function `task` in `pdf.typ`, without the arguments that are empty."""

    def convert_text(markdown: str) -> Source:
        try:
            return format_content(convert_to_typst(markdown))
        except UnsupportedElementError as error:
            raise InvalidValueError(
                f"Die Aufgabe „{task.title}“ enthält ein Element, das sich nicht drucken lässt "
                f"({error}), in: {markdown}"
            ) from None

    arguments: dict[str, object] = {
        "title": task.title,
        "body": convert_text(task.text),
        "plot": task.plot and {"alt": task.plot.alt_text, "svg": str(render_svg(task.plot))},
        "fields": [_serialize_field(field, is_answer_key) for field in task.fields],
    }
    if is_answer_key:
        arguments |= {
            "rubric": [[convert_text(text), points] for text, points in task.rubric.items()],
            "steps": list(map(convert_text, task.steps)),
            "reading": ", ".join(map(OUTLINE.format_section_heading, task.sections)),
        }
    else:
        arguments["essay-points"] = sum(task.rubric.values())
    return _format_call("task", arguments)


def _serialize_field(field: AnswerField, is_answer_key: bool) -> Source:
    arguments: dict[str, object] = {"label": field.label, "points": field.points}
    if is_answer_key:
        arguments["answer"] = format_answer(field)
    if isinstance(field, ChoiceField):
        arguments["options"] = list(field.options)
    elif is_answer_key:
        if field.tolerance >= field.unit:
            arguments["tolerance"] = f"± {format_number(float(field.tolerance), field.decimals)}"
        arguments["mistakes"] = [
            [format_plain(value, field.decimals), message]
            for message, value in field.possible_mistakes
        ]
    return _format_call("field", arguments)


def _format_call(function: str, arguments: dict[str, object]) -> Source:
    return Source(function + format_value({name: item for name, item in arguments.items() if item}))
