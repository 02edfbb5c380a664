"""A student's answers to one task, and their score."""

import zlib
from collections.abc import Mapping
from typing import Any

from reglab.assessment.practice.marking import FieldGrade, grade_fields
from reglab.assessment.practice.task import NumberField, Task
from reglab.number_parsing import parse_number

MAX_ANSWER_LENGTH = 10_000


def parse_stored_answers(stored: Any) -> dict[str, str]:
    """Return the string entries of `stored`, which may be corrupt."""
    items = stored.items() if isinstance(stored, Mapping) else []
    return {name: text for name, text in items if isinstance(text, str)}


class Attempt:
    """Reads and writes the entries for `task` in `answers`, which several attempts may share.

    The keys of `answers` are the names of the form controls, and are stored: `name` for an essay,
    "{name}-{index}" for a field and "{name}-box{index}" for a criterion of the rubric.
    """

    def __init__(self, task: Task, answers: dict[str, str]) -> None:
        self.task = task
        self.answers = answers
        # A checksum of the text, so that a delayed or stored answer never matches another task.
        self.name = f"t{zlib.crc32(task.full_text.encode()):x}"
        self.fields = {f"{self.name}-{index}": field for index, field in enumerate(task.fields)}
        self.criteria = {
            f"{self.name}-box{index}": criterion
            for index, criterion in enumerate(task.rubric.items())
        }
        self.input_names = list(self.fields) or [self.name]

    def get_answer(self, name: str) -> str:
        return self.answers.get(name, "")

    def update_answers(self, form_values: Mapping[str, str]) -> None:
        for name in self.input_names:
            if name in form_values:
                self.answers[name] = form_values[name][:MAX_ANSWER_LENGTH]

    def update_criteria(self, form_values: Mapping[str, str]) -> None:
        """Record which criteria are checked, unless `form_values` comes from another task."""
        if self.name in form_values:
            self.answers |= {name: form_values.get(name, "") for name in self.criteria}

    def confirm_self_assessment(self) -> None:
        """Record each criterion without an entry as unchecked, so that 0 points is a result."""
        for name in self.criteria:
            self.answers.setdefault(name, "")

    @property
    def awaits_self_assessment(self) -> bool:
        return bool(self.criteria) and self.criteria.keys().isdisjoint(self.answers)

    @property
    def grades(self) -> dict[str, FieldGrade]:
        """The grade of each non-empty field, by name."""
        grades = grade_fields(self.task.fields, [self.get_answer(name) for name in self.fields])
        return {
            name: grade
            for name, grade in zip(self.fields, grades, strict=True)
            if self.get_answer(name).strip()
        }

    @property
    def score(self) -> int:
        field_points = sum(
            self.fields[name].points for name, grade in self.grades.items() if grade.earns_points
        )
        rubric_points = sum(
            points for name, (_, points) in self.criteria.items() if self.get_answer(name)
        )
        return field_points + rubric_points

    @property
    def empty_input_count(self) -> int:
        return sum(not self.get_answer(name).strip() for name in self.input_names)

    @property
    def unparsable_labels(self) -> list[str]:
        """The labels of the number fields whose non-empty entry is not a number."""
        return [
            field.label
            for name, field in self.fields.items()
            if isinstance(field, NumberField)
            and self.get_answer(name).strip()
            and parse_number(self.get_answer(name)) is None
        ]
