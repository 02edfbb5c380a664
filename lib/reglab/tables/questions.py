"""The error for a file that allows several readings, with the options that select each."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from reglab.errors import InvalidValueError
from reglab.tables.options import ReadOptions, format_arguments


class Answer(NamedTuple):
    """A German `label`, and the `arguments` of `read_table` to add or replace."""

    label: str
    arguments: dict[str, Any]


class ReadingQuestion(InvalidValueError):
    """A German question `text` about the file's `lines`, with its possible `answers`."""

    def __init__(self, text: str, lines: Iterable[int], *answers: Answer) -> None:
        self.text = text
        self.lines = [int(line) for line in lines]
        self.answers = answers
        super().__init__(text, self.lines, *answers)

    def __str__(self) -> str:
        choices = (f"{label}: {format_arguments(arguments)}." for label, arguments in self.answers)
        return " ".join([self.text, *choices])

    def include_options(self, options: ReadOptions) -> None:
        """Extend the lists in each answer by those in `options`, which the answer replaces."""
        for _, arguments in self.answers:
            for name in arguments.keys() & {"skip", "keep", "missing", "zero"}:
                arguments[name] = sorted({*getattr(options, name), *arguments[name]})
            if kept_lines := {*options.keep} & {*arguments.get("skip", ())}:
                arguments["keep"] = sorted({*options.keep} - kept_lines)


class TotalQuestion(ReadingQuestion):
    """Asks whether the `lines` aggregate other rows."""
