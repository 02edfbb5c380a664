"""The practice card: one task at a time, with a verdict on each field and a worked solution."""

from collections.abc import Mapping
from typing import Any

from reglab.assessment.card import Card, render_button
from reglab.assessment.card_spec import CardSpec
from reglab.assessment.practice.attempt import Attempt, parse_stored_answers
from reglab.assessment.practice.attempt_html import (
    render_flag,
    render_solution,
    render_statement,
    render_task,
)
from reglab.assessment.practice.catalogue import SEEDS, Catalogue, generate_seed, is_seed
from reglab.assessment.practice.task_template import derive_storage_name
from reglab.errors import InvalidValueError
from reglab.markup.templates import Html, render_html


class PracticeCard(Card):
    """Starts at the task of `catalogue` for `topic` and `seed`. None means a random seed."""

    def __init__(self, catalogue: Catalogue, topic: str, seed: int | None) -> None:
        self.catalogue = catalogue
        self.requested_topic = topic
        self.requested_seed = seed
        templates = catalogue.templates
        name = derive_storage_name(templates) if templates else topic
        self.key = f"practice:{name}" if seed is None else f"practice:{name}:{seed}"
        self.spec = CardSpec(
            "practice", topic, seed, {"templates": templates} if templates else None
        )
        self._failed_seeds: set[int] = set()  # for which a lecturer's template raised an error
        self.solved_counts: dict[str, int] = {}  # by kind, solved before revealing the solution
        self._open_task(topic, generate_seed() if seed is None else seed)

    def _open_task(self, topic: str, seed: int) -> None:
        """Raises `InvalidValueError` if a template fails, and then keeps the current task."""
        try:
            self.attempt = Attempt(self.catalogue.create_task(topic, seed), {})
        except InvalidValueError:
            self._failed_seeds.add(seed)
            raise
        self.topic = topic
        self.seed = seed
        self.is_graded = False
        self.is_revealed = False
        self.is_counted = False  # in `solved_counts`

    @property
    def state(self) -> dict[str, Any]:
        # These keys are a stored format.
        return {
            "topic": self.topic,
            "seed": self.seed,
            "judged": self.is_graded,
            "revealed": self.is_revealed,
            "counted": self.is_counted,
            "answers": dict(self.attempt.answers),
            "solved": dict(self.solved_counts),
        }

    def restore_state(self, state: Mapping[str, Any]) -> None:
        if isinstance(counts := state.get("solved"), Mapping):
            self.solved_counts = {
                kind: count for kind, count in counts.items() if type(count) is int
            }
        topic, seed = str(state.get("topic")), state.get("seed", -1)
        if topic not in self.catalogue.topics or not is_seed(seed):
            return
        requested_task = (self.requested_topic, self.requested_seed)
        if self.requested_seed is not None and (topic, seed) != requested_task:
            return  # a call with a seed always shows that task
        try:
            self._open_task(topic, seed)
        except InvalidValueError:  # the template has changed since
            return
        self.attempt.answers |= parse_stored_answers(state.get("answers"))
        self.is_graded = state.get("judged") is True
        self.is_revealed = state.get("revealed") is True
        self.is_counted = state.get("counted") is True

    def handle_action(self, action: str, fields: Mapping[str, str]) -> None:
        previous_answers = dict(self.attempt.answers)
        self.attempt.update_answers(fields)
        if self.attempt.answers != previous_answers:
            self.is_graded = False
        next_seed = (self.seed + 1) % len(SEEDS)
        while next_seed in self._failed_seeds:
            next_seed = (next_seed + 1) % len(SEEDS)
        if action == "check":
            self._grade_attempt()
        elif action == "reveal":
            self.is_graded = self.is_revealed = True
        elif action == "tick":
            self.attempt.update_criteria(fields)
        elif action == f"after {self.seed}":  # with the seed, a double click skips no task
            self._open_task(self.topic, next_seed)
        elif action == "topic" and fields.get("topic") in self.catalogue.topics:
            self._open_task(fields["topic"], next_seed)

    def _grade_attempt(self) -> None:
        self.is_graded = True
        if self._has_full_score and not (self.is_revealed or self.is_counted):
            kind = self.catalogue.resolve_topic(self.topic, self.seed)
            self.solved_counts[kind] = self.solved_counts.get(kind, 0) + 1
            self.is_counted = True

    @property
    def _has_full_score(self) -> bool:
        return self.attempt.score == self.attempt.task.points

    def render_html(self) -> Html:
        is_calculation = bool(self.attempt.fields)
        summary = self._render_summary() if self.is_graded and is_calculation else None
        check_button = render_button("check", "Prüfen") if is_calculation else None
        next_button = render_button(f"after {self.seed}", "Neue Aufgabe")
        if self.is_revealed:
            solution = render_solution(self.attempt, self.catalogue.outline, take_focus=True)
            footer = t"<p>{check_button}</p>{solution}<p>{next_button}</p>"
        else:
            label = "Lösungsweg zeigen" if is_calculation else "Musterantwort zeigen"
            footer = t"<p>{check_button}{render_button('reveal', label)}{next_button}</p>"
        return render_html(
            t"{self._render_topic_menu()}"
            t"<h3{render_flag('data-focus', not self.is_revealed)}>{self._render_title()}</h3>"
            t"{render_task(self.attempt, show_grades=self.is_graded)}{summary}{footer}"
        )

    def _render_title(self) -> Html:
        return render_html(t"{self.attempt.task.title} <small>Nr. {self.seed}</small>")

    def _render_topic_menu(self) -> Html:
        options = []
        for topic, label in self.catalogue.topics.items():
            if (kind := self.catalogue.all_kinds.get(topic)) and kind.sections:
                label = f"Kapitel {kind.chapter}: {label}"
            if topic in self.solved_counts:
                label += f" ({self.solved_counts[topic]} gelöst)"
            selected = render_flag("selected", topic == self.topic)
            options.append(t'<option value="{topic}"{selected}>{label}</option>')
        return render_html(
            t'<label>Thema: <select name="topic" data-action="topic">{options}</select></label>'
        )

    def _render_summary(self) -> Html:
        field_count = len(self.attempt.fields)
        empty_count = self.attempt.empty_input_count
        if self._has_full_score:
            summary = t"<b>Alles richtig.</b>"
        elif empty_count == field_count:
            summary = t"" if self.is_revealed else t"Tragen Sie zuerst ein Ergebnis ein."
        else:
            correct_count = sum(grade.is_correct for grade in self.attempt.grades.values())
            summary = t"Richtig: {correct_count} von {field_count}."
            if empty_count:
                summary += t" Noch leer: {empty_count}."
        return render_html(t'<p class="reglab-verdict" data-announce>{summary}</p>')

    def render_static_html(self) -> Html:
        prompt = t"<p><i>Führen Sie die Zelle aus, um zu üben.</i></p>"
        if self.requested_seed is None:  # the task is random, and saved output must be stable
            return render_html(t"<p><b>{self!r}</b></p>{prompt}")
        return render_html(
            t'<div class="mathjax_ignore"><p><b>{self._render_title()}</b></p>'
            t"{render_statement(self.attempt.task)}{prompt}</div>"
        )

    def format_caption(self) -> str:
        return repr(self)

    def __repr__(self) -> str:
        title = f"Üben: {self.catalogue.topics[self.requested_topic]}"
        return title if self.requested_seed is None else f"{title}, Nr. {self.requested_seed}"
