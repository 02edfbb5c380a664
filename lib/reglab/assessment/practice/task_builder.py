"""The object with which a lecturer's function draws numbers and assembles one task."""

import inspect
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from numbers import Integral
from string.templatelib import Template
from typing import Any

import numpy as np

from reglab.assessment.practice.notation import (
    append_colon,
    format_answer,
    format_plain,
    format_table,
)
from reglab.assessment.practice.sampling import SampleRejectedError, SeededRandom
from reglab.assessment.practice.task import (
    DEFAULT_DECIMALS,
    AnswerField,
    ChoiceField,
    FieldFormula,
    NumberField,
    Task,
)
from reglab.assessment.practice.text_formatting import (
    Text,
    convert_number,
    format_markdown,
    format_plain_text,
    is_sequence,
)
from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.markup.markdown import render_markdown
from reglab.markup.tex import find_tex_errors

MAX_DECIMALS = 4
MAX_FIELD_POINTS = 100
MAX_MAGNITUDE = 10**9  # exclusive; from here on, numbers are printed with an exponent
MAX_DRAW_COUNT = 100_000  # for one sample, so that a loop that never finds numbers ends


class TaskBuilder:
    """Collects one task. Its methods raise `UserFacingError` for invalid arguments.

    A text is Markdown with formulas, as a string or a t-string. With `check_formulas`, an invalid
    formula is such an error too.
    """

    def __init__(self, rng: SeededRandom, *, check_formulas: bool = False) -> None:
        self._rng = rng
        self._check_formulas = check_formulas
        self._draw_count = 0
        self._paragraphs: list[str] = []
        self._steps: list[str] = []
        self._fields: list[AnswerField] = []
        self.passed_check_count = 0  # of the conditions and fields so far

    def draw_integer(self, low: int, high: int) -> int:
        """Return an integer from `low` to `high`, both inclusive."""
        return self.draw_integers(1, low, high)[0]

    def draw_integers(
        self, count: int, low: int, high: int, *, distinct: bool = False
    ) -> list[int]:
        """Return `count` integers from `low` to `high`; with `distinct`, in ascending order."""
        count = _validate_integer("count", count, 1, MAX_DRAW_COUNT)
        low = _validate_integer("low", low, -MAX_MAGNITUDE, MAX_MAGNITUDE)
        high = _validate_integer("high", high, low, MAX_MAGNITUDE)
        self._count_draws(count)
        if not distinct:
            return self._rng.draw_integers(count, low, high)
        if count > high - low + 1:
            raise InvalidValueError(
                f"Von {low} bis {high} gibt es keine {count} verschiedenen ganzen Zahlen."
            )
        selected: set[int] = set()
        for limit in range(high - count + 1, high + 1):  # Floyd's algorithm, for any size of range
            value = self._rng.draw_integer(low, limit)
            selected.add(limit if value in selected else value)
        return sorted(selected)

    def draw_number(self, low: float, high: float, step: float) -> float:
        """Return one of `low`, `low` + `step`, … up to `high`."""
        start, stop, increment = map(convert_number, (low, high, step))
        if start is None or stop is None or not increment or increment < 0 or stop < start:
            raise InvalidValueError(
                f"draw_number braucht low ≤ high und step > 0, nicht {low}, {high} und {step}."
            )
        self._count_draws(1)
        index = self._rng.draw_integer(0, math.floor((stop - start) / increment))
        return float(start + index * increment)

    def draw_item[T](self, items: Sequence[T]) -> T:
        """Return one of `items`, which must be ordered so that a seed determines the result."""
        if not is_sequence(items) or len(items) == 0:
            raise InvalidValueError(f"draw_item braucht eine nicht leere Liste, nicht {items!r}.")
        self._count_draws(1)
        return self._rng.draw_item(items)

    def require(self, *conditions: object) -> None:
        """Reject this draw, so that the function runs again, unless all `conditions` are true."""
        if not all(conditions):
            raise SampleRejectedError("Die Bedingung in require ist nicht erfüllt.")
        self.passed_check_count += 1

    def add_text(self, text: Text) -> None:
        """Append a paragraph to the statement."""
        self._paragraphs.append(self._format_markdown(text))

    def add_table(self, rows: Mapping[Text, Sequence[Any]]) -> None:
        """Append a table to the statement. `rows` maps each row's label to its cells."""
        if not (isinstance(rows, Mapping) and rows and all(map(is_sequence, rows.values()))):
            raise InvalidTypeError('add_table braucht Zeilen wie {"$x$": [1, 2], "$y$": [3, 4]}.')
        lengths = [len(row) for row in rows.values()]
        if len(set(lengths)) > 1 or not lengths[0]:
            raise InvalidValueError(
                "Die Zeilen einer Tabelle müssen gleich lang und dürfen nicht leer sein. "
                f"Ihre Längen sind {', '.join(map(str, lengths))}."
            )
        cells = {
            self._format_cell(label): list(map(self._format_cell, row))
            for label, row in rows.items()
        }
        self._paragraphs.append(format_table(cells).strip())

    def add_field(
        self,
        label: Text,
        answer: float | Fraction,
        *,
        points: int = 1,
        mistakes: Mapping[Text, float | Fraction | None] | None = None,
        decimals: int = DEFAULT_DECIMALS,
        formula: Callable[..., float] | None = None,
    ) -> None:
        """Append a field for a number. Rejects the draw if the field could not be graded.

        Args:
            label: Plain text, as are the keys of `mistakes`.
            mistakes: The result of each typical mistake by its message; None if it cannot occur.
            decimals: The number of decimals to which students round.
            formula: Computes `answer` from the entries in all earlier number fields, one argument
                each, so that an error that is carried forward costs points once.
        """
        label = format_plain_text(label)
        decimals = _validate_integer("decimals", decimals, DEFAULT_DECIMALS, MAX_DECIMALS)
        if not isinstance(mistakes, Mapping | None) or any(
            isinstance(result, str | Template) for result in (mistakes or {}).values()
        ):
            raise InvalidTypeError('mistakes hat die Form {"Meldung": falsches_ergebnis}.')
        value = convert_number(answer)
        if value is None or abs(value) >= MAX_MAGNITUDE:
            raise SampleRejectedError(
                f"Die Antwort für „{label}“ ist {answer}. Ihr Betrag muss unter 10⁹ liegen."
            )
        field = NumberField(
            label if decimals == DEFAULT_DECIMALS else f"{label} ({decimals} Nachkommastellen)",
            value,
            {
                format_plain_text(message): None if result is None else convert_number(result)
                for message, result in (mistakes or {}).items()
            },
            _validate_integer("points", points, 1, MAX_FIELD_POINTS),
            decimals=decimals,
        )
        _require_gradable(field)
        if formula is not None:
            field = replace(field, formulas=[self._convert_formula(formula, field)])
        self._fields.append(field)
        self.passed_check_count += 1

    def add_choice(
        self,
        label: Text,
        answer: Text | float,
        options: Sequence[Text | float],
        *,
        points: int = 1,
        advice: Text = "",
    ) -> None:
        """Append a list of `options`, one of which is `answer`. A wrong one shows `advice`."""
        if not is_sequence(options) or len(options) < 2:
            raise InvalidValueError("options muss eine Liste mit mindestens zwei Optionen sein.")
        if any(isinstance(option, bool | np.bool) for option in (answer, *options)):
            raise InvalidTypeError(
                'Antwort und Optionen sind Texte oder Zahlen, etwa "ja" if bedingung else "nein".'
            )
        label, answer = format_plain_text(label), format_plain_text(answer)
        texts = list(map(format_plain_text, options))
        if answer not in texts:
            raise InvalidValueError(f"Die Antwort „{answer}“ fehlt unter den Optionen {texts}.")
        if len(set(texts)) < len(texts):
            raise SampleRejectedError(f"Zwei Optionen für „{label}“ sind gleich.")
        points = _validate_integer("points", points, 1, MAX_FIELD_POINTS)
        advice = format_plain_text(advice) if advice else ""
        self._fields.append(ChoiceField(label, answer, texts, advice, points))
        self.passed_check_count += 1

    def add_step(self, text: Text) -> None:
        """Append a step to the worked solution."""
        self._steps.append(self._format_markdown(text))

    def _build_task(self) -> Task:
        """Return the task. Only `TaskTemplate` calls this."""
        if not any(self._paragraphs):
            raise InvalidValueError("Die Aufgabe hat keinen Text. Rufen Sie add_text auf.")
        if not self._fields:
            raise InvalidValueError(
                "Die Aufgabe hat kein Antwortfeld. Rufen Sie add_field oder add_choice auf."
            )
        steps = self._steps or [_format_results(self._fields)]
        return Task("\n\n".join(self._paragraphs), steps, self._fields)

    def _count_draws(self, count: int) -> None:
        self._draw_count += count
        if self._draw_count > MAX_DRAW_COUNT:
            raise InvalidValueError(
                f"Die Funktion zieht über {MAX_DRAW_COUNT} Zahlen für eine Aufgabe. "
                "Findet eine Schleife nie passende Zahlen?"
            )

    def _format_markdown(self, text: Text) -> str:
        markdown = format_markdown(text)
        if self._check_formulas and (errors := find_tex_errors(render_markdown(markdown))):
            raise InvalidValueError(errors[0])
        return markdown

    def _format_cell(self, content: object) -> str:
        return " ".join(self._format_markdown(t"{content}").split()).replace("|", r"\|")

    def _convert_formula(self, formula: Callable[..., float], field: NumberField) -> FieldFormula:
        """Return `formula` as a function of the entries by field index, after testing it."""
        answers = {
            index: Fraction(earlier.answer)
            for index, earlier in enumerate(self._fields)
            if isinstance(earlier, NumberField)
        }

        _require_parameters(formula, [self._fields[index].label for index in answers])

        def compute_result(entries: Mapping[int, Fraction]) -> Fraction:
            result = convert_number(formula(*(float(entries[index]) for index in answers)))
            if result is None:
                raise ZeroDivisionError("formula ergibt keine endliche Zahl.")
            return result

        if abs((result := compute_result(answers)) - field.answer) > field.unit:
            raise InvalidValueError(
                f"formula ergibt mit den richtigen Werten der früheren Felder "
                f"{format_plain(result)}, die Antwort ist aber {format_plain(field.answer)}."
            )
        return compute_result


def _validate_integer(name: str, value: object, minimum: int, maximum: int) -> int:
    message = "{} muss eine ganze Zahl von {} bis {} sein, nicht {!r}."
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InvalidTypeError(message.format(name, minimum, maximum, value))
    if not minimum <= int(value) <= maximum:
        raise InvalidValueError(message.format(name, minimum, maximum, value))
    return int(value)


def _require_parameters(formula: Callable[..., float], labels: Sequence[str]) -> None:
    """Raise `InvalidTypeError` unless `formula` takes one argument for each of `labels`."""
    try:
        inspect.signature(formula).bind(*labels)
    except ValueError:  # a built-in function such as `max` has no signature
        pass
    except TypeError:
        names = ", ".join(f"„{label}“" for label in labels) or "Es gibt keines"
        raise InvalidTypeError(
            f"formula ist eine Funktion mit einem Parameter für jedes frühere Zahlenfeld: {names}."
        ) from None


def _require_gradable(field: NumberField) -> None:
    """Raise `SampleRejectedError` if 0 or a mistake would pass, or two mistakes coincide."""
    advice = "" if field.decimals == MAX_DECIMALS else " Bei kleinen Zahlen hilft decimals=4."
    if 0 < abs(Fraction(field.answer)) <= field.tolerance:
        raise SampleRejectedError(
            f"Die Antwort für „{field.label}“ ist gerundet nicht von 0 zu unterscheiden.{advice}"
        )
    if (messages := field.find_ambiguous_pair()) is None:
        return
    first, second = messages
    if first is not None:
        raise SampleRejectedError(
            f"Die Fehler „{first}“ und „{second}“ ergeben bei „{field.label}“ dasselbe."
        )
    if field.mistakes[second] == field.answer:
        raise SampleRejectedError(
            f"Der Fehler „{second}“ ergibt bei „{field.label}“ die richtige Antwort."
        )
    raise SampleRejectedError(
        f"Der Fehler „{second}“ ergibt bei „{field.label}“ gerundet die richtige Antwort.{advice}"
    )


def _format_results(fields: Sequence[AnswerField]) -> str:
    """Return a Markdown list of the answers, for a template without steps."""
    lines = (f"{append_colon(field.label)} {format_answer(field)}" for field in fields)
    return "\n".join("- " + re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", line) for line in lines)
