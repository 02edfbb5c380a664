"""`reglab.check` and `reglab.quiz`, which create cards for any host.

This module also runs in the browser, so it imports neither IPython nor a host.
"""

import linecache
import sys
import zlib
from typing import Any

from reglab.assessment.exercise import Exercise
from reglab.assessment.feedback import Feedback
from reglab.assessment.grading.decimal_comma import find_comma_literal
from reglab.assessment.grading.grader import grade_answer
from reglab.assessment.grading.solution import validate_solution
from reglab.assessment.quiz import Question, Quiz
from reglab.course.exercises import get_exercise, get_quiz
from reglab.errors import InvalidTypeError
from reglab.markup.markdown import report_invalid_formulas


def check(name: str | Exercise, answer: Any) -> Feedback:
    """Grade `answer`, a value or a function. The result displays the verdict and has `.passed`.

    `name` is the name of one of the course's exercises, or a custom `Exercise`.
    """
    storage_name, exercise = resolve_exercise(name)
    variable_name = name if isinstance(name, str) else name.name
    # Only the calling cell's source shows whether a decimal comma has split a number.
    cell_source = "".join(linecache.getlines(sys._getframe(1).f_code.co_filename))
    comma_literal = find_comma_literal(cell_source, variable_name)
    return Feedback(
        storage_name, exercise, grade_answer(variable_name, exercise, answer, comma_literal)
    )


def quiz(name: str | Quiz) -> Question:
    """Return the card for the course's quiz called `name`, or for a custom `Quiz`."""
    if isinstance(name, Quiz):
        report_invalid_formulas([name.question, *name.options, *name.options.values()])
        content = repr((name.question, name.options, name.right))
        return Question(_derive_storage_name(content), name)
    if not isinstance(name, str):
        raise InvalidTypeError(
            "reglab.quiz braucht den Namen einer Quizfrage in Anführungszeichen oder ein eigenes "
            "reglab.Quiz. Eine Aufgabe prüfen Sie mit reglab.check."
        )
    return Question(name, get_quiz(name))


def resolve_exercise(name: str | Exercise) -> tuple[str, Exercise]:
    """Return (name in the progress store, exercise) for an exercise name or a custom `Exercise`.

    Raises `InvalidValueError` for an unknown name and `InvalidTypeError` for any other type.
    """
    if isinstance(name, Exercise):
        validate_solution(name)
        report_invalid_formulas([name.explanation, *name.hints])
        return _derive_storage_name(name.code), name
    if not isinstance(name, str):
        raise InvalidTypeError(
            "An erster Stelle steht der Name der Aufgabe in Anführungszeichen oder eine eigene "
            "reglab.Exercise. Ein Quiz zeigen Sie mit reglab.quiz."
        )
    return name, get_exercise(name)


def _derive_storage_name(content: str) -> str:
    """Return a custom task's name in the progress store. The format is part of stored keys."""
    return f"own-{zlib.crc32(content.encode()):08x}"
