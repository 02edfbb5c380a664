"""`reglab.TaskTemplate`: a lecturer's function as a `TaskKind`, with errors that name its line."""

import inspect
import linecache
import re
import time
import traceback
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any

from reglab.assessment.practice.notation import format_answer
from reglab.assessment.practice.sampling import (
    MAX_SAMPLE_COUNT,
    SampleRejectedError,
    SeededRandom,
)
from reglab.assessment.practice.task import Task, TaskKind
from reglab.assessment.practice.task_builder import TaskBuilder
from reglab.assessment.practice.text_formatting import format_plain_text
from reglab.errors import InvalidTypeError, InvalidValueError, UserFacingError
from reglab.markup.markdown import render_markdown
from reglab.markup.tex import find_tex_errors

MAX_TITLE_LENGTH = 100
_TRIAL_COUNT = 50
_FORMULA_TRIAL_COUNT = 2  # converting formulas takes longer than all else
# Far below `MAX_SAMPLE_COUNT`, so that a template that passes its trials succeeds for every seed.
_MAX_TRIAL_SAMPLE_COUNT = MAX_SAMPLE_COUNT // 20
_TRIAL_TIMEOUT_SECONDS = 3  # of CPU time
_CELL_FILE_NAME = re.compile(r"\d+\.py|<.*>")


@dataclass(frozen=True)
class TaskTemplate:
    """A calculation with fresh numbers, for `practice`, `exam` and `reglab sheet --tasks`.

    Args:
        name: Letters, digits, "_" and "-". With the seed it determines the numbers.
        title: The heading, as plain text.
        function: Takes a `TaskBuilder`, draws numbers from it, and adds text, fields and steps.
        chapter: The number of the course's chapter that the task belongs to, if any.

    Raises:
        InvalidTypeError, InvalidValueError: If an argument is invalid.
    """

    name: str
    title: str
    function: Callable[[TaskBuilder], object]
    _: KW_ONLY
    chapter: int | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and re.fullmatch(r"\w[\w-]{0,49}", self.name)):
            raise InvalidValueError(
                "Der Name einer Vorlage hat bis zu 50 Buchstaben, Ziffern, _ und -, etwa "
                f'"steigung", nicht {self.name!r}. Die Überschrift steht an zweiter Stelle.'
            )
        if not isinstance(self.title, str) or len(format_plain_text(self.title)) > MAX_TITLE_LENGTH:
            raise InvalidValueError(
                f"Die Überschrift ist ein Text mit höchstens {MAX_TITLE_LENGTH} Zeichen."
            )
        try:
            inspect.signature(self.function).bind(None)
        except TypeError, ValueError:
            raise InvalidTypeError(
                "An dritter Stelle steht eine Funktion mit einem Parameter, ohne Klammern: "
                'reglab.TaskTemplate("name", "Überschrift", funktion).'
            ) from None
        if self.chapter is not None and type(self.chapter) is not int:
            raise InvalidTypeError(f"chapter muss eine ganze Zahl sein, nicht {self.chapter!r}.")

    def __repr__(self) -> str:
        return f"Aufgabenvorlage {self.name!r}: {self.title}"

    def create_kind(self) -> TaskKind:
        """Return the kind that runs `function`. It raises `InvalidValueError` if that fails."""
        sections = [] if self.chapter is None else [str(self.chapter)]
        return TaskKind(self.title, sections, self._draw_task)

    def validate(self) -> None:
        """Draw some tasks, and raise `InvalidValueError` for the first fault that they show."""
        tasks = []
        start_time = time.process_time()
        for index in range(_TRIAL_COUNT):
            rng = SeededRandom("trial", index)
            tasks.append(self._draw_task(rng, _MAX_TRIAL_SAMPLE_COUNT, _TRIAL_TIMEOUT_SECONDS))
            if index < _FORMULA_TRIAL_COUNT:
                # The builder checks each sample's formulas only to locate a known error.
                texts = [tasks[-1].text, *tasks[-1].steps]
                has_errors = bool(find_tex_errors("".join(map(render_markdown, texts))))
                repeated = self._draw_task(SeededRandom("trial", index), check_formulas=has_errors)
                if repeated != tasks[-1]:
                    raise self._create_error(
                        "Derselbe Startwert ergibt verschiedene Aufgaben. Ziehen Sie alle "
                        "Zufallszahlen mit den draw-Methoden, nicht mit random oder np.random."
                    )
            elif time.process_time() - start_time > _TRIAL_TIMEOUT_SECONDS:
                break
        if len(points := sorted({task.points for task in tasks})) > 1:
            raise self._create_error(
                f"Die Aufgabe hat mal {points[0]} und mal {points[-1]} Punkte. "
                "Sie muss für alle Zahlen gleich viele haben."
            )

    def _draw_task(
        self,
        rng: SeededRandom,
        max_sample_count: int = MAX_SAMPLE_COUNT,
        timeout_seconds: float = float("inf"),
        *,
        check_formulas: bool = False,
    ) -> Task:
        """Return the first sample that is accepted. A division by zero rejects a sample too."""
        # The rejection that came latest in the function is the one that no sample overcame.
        furthest_rejection: tuple[int, Exception] = (-1, SampleRejectedError())
        deadline = time.process_time() + timeout_seconds
        sample_count = 0
        while sample_count < max_sample_count and time.process_time() < deadline:
            sample_count += 1
            builder = TaskBuilder(rng, check_formulas=check_formulas)
            try:
                self.function(builder)
                return self._add_identifier(builder._build_task())
            except (SampleRejectedError, ZeroDivisionError) as rejection:
                if builder.passed_check_count > furthest_rejection[0]:
                    furthest_rejection = builder.passed_check_count, rejection
            except Exception as error:
                raise self._create_error(describe_error(error), error) from error
        _, cause = furthest_rejection
        raise self._create_error(
            f"In {sample_count} Versuchen fanden sich keine passenden Zahlen. "
            + describe_error(cause),
            cause,
        )

    def _add_identifier(self, task: Task) -> Task:
        """Distinguish `task` from others with its text, whose numbers may be in the labels."""
        answers = [(field.label, format_answer(field)) for field in task.fields]
        return replace(task, identifier=repr((self.name, answers)))

    def _create_error(self, message: str, cause: Exception | None = None) -> InvalidValueError:
        """Return an error with the location of `cause`, or else that of `function`."""
        function = self.function.func if isinstance(self.function, partial) else self.function
        code: CodeType | None = getattr(inspect.unwrap(function), "__code__", None)
        location = ""
        if code is not None:
            line_number = find_error_line(cause, code.co_filename) or code.co_firstlineno
            location = f", {format_location(code.co_filename, line_number)}"
        return InvalidValueError(f"Vorlage „{self.name}“{location}: {message}")


def describe_error(error: BaseException) -> str:
    """Return the message of `error`, after its type unless the message is reglab's own."""
    if isinstance(error, UserFacingError | SampleRejectedError):
        return str(error)
    description = f"{type(error).__name__}: {error}"
    if isinstance(error, NameError) and _is_tex_argument(error):
        return (
            f"{description}. In einem t-String werden die Klammern von TeX verdoppelt: {{{{…}}}}."
        )
    return description


def _is_tex_argument(error: NameError) -> bool:
    """Return whether the line that raised `error` has the name as in "\\hat{y}" or "x_{i}"."""
    *_, (frame, line_number) = traceback.walk_tb(error.__traceback__)
    pattern = rf"(?:\\[a-zA-Z]+|[_^])\{{{error.name}\}}"
    return bool(re.search(pattern, linecache.getline(frame.f_code.co_filename, line_number)))


def find_error_line(error: BaseException | None, file_name: str) -> int | None:
    """Return the number of the innermost line of `file_name` in the traceback of `error`."""
    frames = traceback.walk_tb(error.__traceback__ if error else None)
    line_numbers = [number for frame, number in frames if frame.f_code.co_filename == file_name]
    return line_numbers[-1] if line_numbers else None


def format_location(file_name: str, line_number: int) -> str:
    """Return for example "aufgaben.py, Zeile 3". A notebook's cell has no name."""
    name = Path(file_name).name
    if _CELL_FILE_NAME.fullmatch(name):
        return f"Zeile {line_number} ihrer Zelle"
    return f"{name}, Zeile {line_number}"


def validate_templates(templates: object) -> list[TaskTemplate]:
    """Return one template, or a list or tuple of them, as a list. Each has passed its trials.

    Raises `InvalidTypeError` for anything else, and `InvalidValueError` for a duplicate name.
    """
    items: list[Any] = list(templates) if isinstance(templates, list | tuple) else [templates]
    for item in items:
        if inspect.isfunction(item):
            raise InvalidTypeError(
                "Machen Sie aus der Funktion zuerst eine Vorlage: "
                f'reglab.TaskTemplate("name", "Überschrift", {item.__name__}).'
            )
        if not isinstance(item, TaskTemplate):
            raise InvalidTypeError(
                f"Erwartet wird ein reglab.TaskTemplate oder eine Liste davon, nicht {item!r}."
            )
    for name, count in Counter(item.name for item in items).items():
        if count > 1:
            raise InvalidValueError(f"{count} Vorlagen heißen „{name}“. Jede braucht ihren Namen.")
    for item in items:
        item.validate()
    return items


def derive_storage_name(templates: Sequence[TaskTemplate]) -> str:
    """Return the name of `templates`, in any order, in stored keys, whose format it is."""
    lines = sorted(f"{template.name} {template.title}" for template in templates)
    return f"own-{zlib.crc32('\n'.join(lines).encode()):08x}"
