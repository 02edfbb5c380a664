"""`reglab.hint`, `reglab.solution` and `reglab.progress`, which need IPython or its file store."""

from pathlib import Path

from IPython.display import Markdown

from reglab.assessment.exercise import Exercise
from reglab.assessment.feedback import Feedback, format_solution
from reglab.assessment.grading.verdict import OPEN_VERDICT
from reglab.assessment.overview import Overview
from reglab.assessment.session import CardSession
from reglab.course.outline import locate_tasks
from reglab.hosts.jupyter.kernel_store import get_kernel_store
from reglab.hosts.tasks import resolve_exercise


def hint(name: str | Exercise) -> Markdown:
    """Return the hints revealed so far for the exercise `name`, and reveal one more."""
    card = Feedback(*resolve_exercise(name), OPEN_VERDICT)
    CardSession(card, get_kernel_store()).handle_action("hint", {})
    return Markdown("\n\n".join(card.format_hints()) or "Zu dieser Aufgabe gibt es keinen Hinweis.")


def solution(name: str | Exercise) -> Markdown:
    """Return the worked solution of the exercise `name`."""
    _, exercise = resolve_exercise(name)
    return Markdown(format_solution(exercise))


def progress() -> Overview:
    """Return the completed and open tasks of each chapter in this notebook's directory."""
    store = get_kernel_store()
    return Overview(locate_tasks(store.notebook_directory or Path.cwd()), store.load_state)
