"""Exam preparation: calculations with random numbers, essay questions, and a mock exam."""

from collections.abc import Sequence
from dataclasses import replace

from reglab.assessment.practice.catalogue import MIXED_TOPIC, validate_seed
from reglab.assessment.practice.exam_card import ExamCard
from reglab.assessment.practice.practice_card import PracticeCard
from reglab.assessment.practice.task_template import TaskTemplate
from reglab.course.practice.catalogue import CATALOGUE
from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.registry import get_by_name

type Templates = TaskTemplate | Sequence[TaskTemplate]


def practice(kind: str | Templates | None = None, seed: int | None = None) -> PracticeCard:
    """Return a card with tasks of one `kind`, or with all calculations in turn.

    `kind` is the name of one of the course's, a `TaskTemplate`, or a list of templates.
    The same `seed`, an integer from 0 to 999,999,999, always gives the same task.
    """
    if isinstance(seed, TaskTemplate):
        raise InvalidTypeError(
            "Mehrere Vorlagen übergeben Sie so: reglab.practice([erste, zweite])."
        )
    if isinstance(kind, str | int | None):
        catalogue, topic = CATALOGUE, MIXED_TOPIC if kind is None else kind
        get_by_name(topic, catalogue.topics, "Aufgabenart")
    else:
        catalogue = replace(CATALOGUE.add_templates(kind), kinds={}, pools={})
        if not catalogue.templates:
            raise InvalidValueError("Die Liste der Vorlagen ist leer.")
        topic = next(iter(catalogue.topics))
    return PracticeCard(catalogue, topic, validate_seed(seed))


def exam(seed: int | None = None, *, tasks: Templates = ()) -> ExamCard:
    """Return a mock exam of about an hour. The same `seed` always gives the same exam.

    It includes each `TaskTemplate` in `tasks`, and the course's tasks fill the remaining time.
    """
    if isinstance(seed, TaskTemplate | list | tuple):
        raise InvalidTypeError("Eigene Vorlagen übergeben Sie so: reglab.exam(tasks=[vorlage]).")
    return ExamCard(CATALOGUE.add_templates(tasks), validate_seed(seed))
