"""The card below an exercise: the verdict and, on request, hints and the solution."""

from collections.abc import Mapping
from typing import Any

from reglab.assessment.card import VERDICT_STYLES, Card, render_button, render_verdict
from reglab.assessment.card_spec import CardSpec, get_explicit_fields
from reglab.assessment.exercise import Exercise
from reglab.assessment.grading.verdict import Verdict
from reglab.markup.markdown import render_markdown
from reglab.markup.templates import Html, render_html


def format_solution(exercise: Exercise) -> str:
    """Return the solution's code and explanation as Markdown."""
    return f"**Musterlösung**\n\n```python\n{exercise.code}\n```\n\n{exercise.explanation}"


class Feedback(Card):
    """Shows `verdict`, and a button for the next hint or, after the last one, the solution.

    `passed` tells whether this answer is correct, and `done` whether any answer has been.
    """

    def __init__(self, name: str, exercise: Exercise, verdict: Verdict) -> None:
        self.key: str = f"exercise:{name}"
        self.spec = CardSpec("exercise", name, fields=get_explicit_fields(exercise))
        self.exercise = exercise
        self.verdict = verdict
        self.passed = verdict.state == "right"
        self.done = self.passed
        self.shown_hint_count = 0
        self.shows_solution = False  # not stored, so that the next attempt starts without it

    @property
    def state(self) -> dict[str, Any]:
        return {"done": self.done, "hints": self.shown_hint_count}

    def restore_state(self, state: Mapping[str, Any]) -> None:
        self.done = self.passed or state.get("done") is True
        if isinstance(hint_count := state.get("hints"), int):
            self.shown_hint_count = min(max(hint_count, 0), len(self.exercise.hints))

    def handle_action(self, action: str, fields: Mapping[str, str]) -> None:
        if action == "hint":
            self.shown_hint_count = min(self.shown_hint_count + 1, len(self.exercise.hints))
        elif action == "solution":
            self.shows_solution = True

    def format_hints(self) -> list[str]:
        """Return the hints shown so far, as Markdown."""
        hints = self.exercise.hints
        return [
            f"**Hinweis {number} von {len(hints)}:** {hint}"
            for number, hint in enumerate(hints[: self.shown_hint_count], start=1)
        ]

    def render_html(self) -> Html:
        hints = [] if self.passed else self.format_hints()
        hint_blocks = [t"<div data-announce>{render_markdown(hint)}</div>" for hint in hints]
        return render_html([self.render_static_html(), hint_blocks, self._render_footer()])

    def _render_footer(self) -> Html:
        if self.shows_solution:
            solution = render_markdown(format_solution(self.exercise))
            return render_html(t"<div data-focus>{solution}</div>")
        if self.passed or self.shown_hint_count == len(self.exercise.hints):
            return render_button("solution", "Musterlösung zeigen")
        return render_button("hint", "Hinweis zeigen")

    def render_static_html(self) -> Html:
        message = self.verdict.message
        if self.done and self.verdict.state == "open":
            message += " Sie hatten die Aufgabe schon einmal gelöst."
        return render_verdict(self.verdict.state, message, self.verdict.detail)

    def __repr__(self) -> str:
        heading = VERDICT_STYLES[self.verdict.state].heading
        return f"{heading} {self.verdict.message}\n{self.verdict.detail}".strip()
