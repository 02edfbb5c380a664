"""Loads the templates of `reglab sheet --tasks`."""

import runpy
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from reglab.assessment.practice.task_template import (
    TaskTemplate,
    describe_error,
    find_error_line,
)
from reglab.errors import InvalidValueError


def load_templates(paths: Iterable[Path]) -> list[TaskTemplate]:
    """Run each Python file of `paths`, and return the templates in its global variables, in order.

    A variable holds one template, or a list, tuple or dictionary of them. Raises
    `InvalidValueError`, with the line if there is one, if a file fails or has no template.
    """
    templates: list[TaskTemplate] = []
    for path in dict.fromkeys(paths):
        found = list(_find_templates(_run_file(path).values()))
        if not found:
            raise InvalidValueError(
                f"In „{path}“ steht keine Vorlage. Weisen Sie sie einer Variablen zu: "
                'vorlage = reglab.TaskTemplate("name", "Überschrift", funktion).'
            )
        templates += found
    return list({id(template): template for template in templates}.values())


def _run_file(path: Path) -> dict[str, object]:
    if not path.is_file():
        raise InvalidValueError(f"Die Datei „{path}“ gibt es nicht.")
    if path.suffix != ".py":
        raise InvalidValueError(f"--tasks braucht eine Python-Datei (.py), nicht „{path}“.")
    # The file may import its neighbours, also later from within a function.
    if (directory := str(path.parent.resolve())) not in sys.path:
        sys.path.append(directory)
    try:
        return runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        line_number, message = find_error_line(error, str(path)), describe_error(error)
        if isinstance(error, SyntaxError) and error.filename == str(path):
            line_number, message = error.lineno, f"{type(error).__name__}: {error.msg}"
        location = f", Zeile {line_number}" if line_number else ""
        raise InvalidValueError(f"{path}{location}: {message}") from None


def _find_templates(values: Iterable[object]) -> Iterator[TaskTemplate]:
    for value in values:
        items = list(value.values()) if isinstance(value, dict) else value
        for item in items if isinstance(items, list | tuple) else [value]:
            if isinstance(item, TaskTemplate):
                yield item
