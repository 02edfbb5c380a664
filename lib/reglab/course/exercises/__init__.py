"""The course's exercises and quizzes. Each module `chapter_NN` has `EXERCISES` and `QUIZZES`."""

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz
from reglab.registry import collect_by_chapter, get_by_name, merge_chapters


def get_exercise(name: str) -> Exercise:
    """Return the exercise called `name`. Raises `InvalidValueError` if there is none."""
    return get_by_name(name, merge_chapters(collect_by_chapter(__name__, "EXERCISES")), "Aufgabe")


def get_quiz(name: str) -> Quiz:
    """Return the quiz called `name`. Raises `InvalidValueError` if there is none."""
    return get_by_name(name, merge_chapters(collect_by_chapter(__name__, "QUIZZES")), "Quizfrage")
