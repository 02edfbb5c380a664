"""Grades the entries in the fields of a calculation."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from reglab.assessment.practice.task import (
    AnswerField,
    ChoiceField,
    NumberField,
    are_multiples,
)
from reglab.errors import InvalidTypeError
from reglab.number_parsing import parse_number

NOT_A_NUMBER_MESSAGE = (
    "Das lässt sich nicht als Zahl lesen. "
    "Tragen Sie nur das Ergebnis ein, etwa „−3“, „0,5“ oder „1/2“."
)
CARRIED_ERROR_MESSAGE = "Sie haben mit einem falschen Zwischenergebnis richtig weitergerechnet."
_DECIMAL_COUNT_WORDS = {2: "zwei", 3: "drei", 4: "vier"}


@dataclass(frozen=True)
class FieldGrade:
    is_correct: bool
    message: str = ""
    is_carried_error: bool = False  # wrong, but correctly derived from another wrong entry

    @property
    def earns_points(self) -> bool:
        return self.is_correct or self.is_carried_error


def grade_field(field: AnswerField, entry: str) -> FieldGrade:
    """Grade the text `entry` without regard to other fields."""
    if isinstance(field, ChoiceField):
        return FieldGrade(True) if entry == field.answer else FieldGrade(False, field.advice)
    value = parse_number(entry)
    if value is None:
        return FieldGrade(False, NOT_A_NUMBER_MESSAGE)
    if abs(value - field.answer) <= field.tolerance:
        return FieldGrade(True)
    for message, mistake_value in field.possible_mistakes:
        if abs(value - mistake_value) <= field.compute_tolerance(mistake_value):
            return FieldGrade(False, message)
    if _is_rounded_too_coarsely(value, field):
        count = _DECIMAL_COUNT_WORDS[field.decimals]
        return FieldGrade(
            False, f"Das ist zu grob gerundet. Geben Sie {count} Nachkommastellen an."
        )
    if abs(value + field.answer) <= field.tolerance:
        return FieldGrade(False, "Der Betrag stimmt. Prüfen Sie das Vorzeichen.")
    return FieldGrade(False)


def grade_fields(fields: Sequence[AnswerField], entries: Sequence[str]) -> list[FieldGrade]:
    """Grade one entry for each field. An error that is carried forward costs points only once."""
    grades = [grade_field(field, entry) for field, entry in zip(fields, entries, strict=True)]
    number_fields = {
        index: field for index, field in enumerate(fields) if isinstance(field, NumberField)
    }
    # A wrong 0 is excluded, because it would make the following steps trivial.
    wrong_values = {
        index: value
        for index in number_fields
        if not grades[index].is_correct and (value := parse_number(entries[index]))
    }
    correct_values = {index: Fraction(field.answer) for index, field in number_fields.items()}
    for index, value in wrong_values.items():
        if _matches_formula(number_fields[index], value, correct_values | wrong_values):
            grades[index] = FieldGrade(False, CARRIED_ERROR_MESSAGE, is_carried_error=True)
    return grades


def _is_rounded_too_coarsely(value: Fraction, field: NumberField) -> bool:
    """Return whether `value` is the answer with at least one decimal, but too few."""
    return any(
        value == round(field.answer + offset, decimals)
        for decimals in range(1, field.decimals)
        if not are_multiples(Fraction(1, 10**decimals), field.answer)
        for offset in (-field.unit, field.unit)
    )


def _matches_formula(field: NumberField, value: Fraction, values: Mapping[int, Fraction]) -> bool:
    """Return whether one of the field's formulas gives `value` for `values`."""
    for formula in field.formulas:
        # A wrong entry may be outside the formula's domain, or make its result complex.
        with suppress(ArithmeticError, ValueError, InvalidTypeError):
            result = formula(values)
            if abs(value - result) <= field.compute_tolerance(result):
                return True
    return False
