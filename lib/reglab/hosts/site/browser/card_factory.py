"""Creates a card from its spec."""

from dataclasses import replace
from typing import Any

from reglab.assessment.card import Card
from reglab.assessment.exercise import Exercise
from reglab.assessment.feedback import Feedback
from reglab.assessment.grading.verdict import OPEN_VERDICT
from reglab.assessment.overview import Overview
from reglab.assessment.quiz import Question, Quiz
from reglab.assessment.store import StateStore
from reglab.hosts.site.browser.deserialization import deserialize_value
from reglab.hosts.site.browser.protocol import EmbeddedCard, SerializedCardSpec
from reglab.hosts.site.browser.stored_feedback import StoredFeedback
from reglab.registry import collect_by_chapter, merge_chapters

NOTEBOOK_ONLY_MESSAGE = (
    "Sie lässt sich nur im Notebook lösen, denn im Browser gibt es allein numpy."
)
_REGISTRY_ATTRIBUTES = {"exercise": "EXERCISES", "quiz": "QUIZZES"}


def create_card(card: EmbeddedCard, store: StateStore) -> Card:
    """Return `card` in its initial state. The overview reads all states from `store`."""
    spec = card["spec"]
    name = spec["name"] or ""
    match spec["kind"]:
        case "quiz":
            return Question(name, _load_task(spec, Quiz))
        case "exercise" if card["mode"] == "notebook":
            verdict = replace(OPEN_VERDICT, message=NOTEBOOK_ONLY_MESSAGE)
            return Feedback(name, load_exercise(spec), verdict)
        case "exercise":
            return StoredFeedback(name, load_exercise(spec), card["code"])
        case "overview":
            return Overview(_load_fields(spec)["chapters"], store.load_state)
        case "practice":
            from reglab.course.practice import practice  # slow, and most pages do not need it

            return practice(_load_templates(spec) or name, spec["seed"])
        case "exam":
            from reglab.course.practice import exam

            return exam(spec["seed"], tasks=_load_templates(spec))


def load_exercise(spec: SerializedCardSpec) -> Exercise:
    """Return the exercise that `spec` names or defines."""
    return _load_task(spec, Exercise)


def get_course_tasks(kind: str) -> dict[str, Any]:
    """Return the course's exercises or quizzes by name; nothing for any other `kind`."""
    if kind not in _REGISTRY_ATTRIBUTES:
        return {}
    return merge_chapters(collect_by_chapter("reglab.course.exercises", _REGISTRY_ATTRIBUTES[kind]))


def _load_task[T](spec: SerializedCardSpec, task_class: type[T]) -> T:
    if spec["fields"] is None:
        return get_course_tasks(spec["kind"])[spec["name"] or ""]
    return task_class(**_load_fields(spec))


def _load_templates(spec: SerializedCardSpec) -> list[Any]:
    return [] if spec["fields"] is None else _load_fields(spec)["templates"]


def _load_fields(spec: SerializedCardSpec) -> dict[str, Any]:
    return deserialize_value(spec["fields"] or "", spec["definitions"])
