"""The mock exam: one page for each task, and a last page for submission and the result."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from reglab.assessment.card import Card
from reglab.assessment.card_spec import CardSpec
from reglab.assessment.practice.attempt import Attempt, parse_stored_answers
from reglab.assessment.practice.attempt_html import (
    render_flag,
    render_section_link,
    render_solution,
    render_task,
)
from reglab.assessment.practice.catalogue import Catalogue, is_seed
from reglab.assessment.practice.notation import format_points
from reglab.assessment.practice.task import sum_points
from reglab.assessment.practice.task_template import derive_storage_name
from reglab.formatting import format_count
from reglab.markup.templates import Html, render_html

# The version of the mapping from a seed to tasks. A state without one has version 1, which does not
# balance the chapters.
_COMPOSITION_VERSION = 2


class ExamCard(Card):
    """An exam from `catalogue`. If `seed` is None, each exam that begins gets a random one."""

    def __init__(self, catalogue: Catalogue, seed: int | None) -> None:
        self.catalogue = catalogue
        self.requested_seed = seed
        self.key = "exam:any" if seed is None else f"exam:{seed}"
        self.spec = CardSpec("exam", seed=seed)
        if catalogue.templates:
            self.key += f":{derive_storage_name(catalogue.templates)}"
            self.spec = CardSpec("exam", seed=seed, fields={"templates": catalogue.templates})
        self.seed: int | None = None  # None until the exam begins
        self.chapters: Sequence[int] = catalogue.default_chapters
        self.is_balancing_enabled = True
        self.answers: dict[str, str] = {}
        self.attempts: list[Attempt] = []
        self.page_index = 0
        self.start_time = 0  # Unix time in seconds
        self.submission_time = 0  # Unix time in seconds; 0 until submitted
        self.previous_results: list[str] = []
        self.error_message = ""

    def _open_exam(self, seed: int, chapters: Sequence[int], answers: dict[str, str]) -> None:
        # First, so that a template that fails leaves the card unchanged.
        tasks = self.catalogue.compose_exam(seed, chapters, balance=self.is_balancing_enabled)
        self.seed = seed
        self.chapters = chapters
        self.answers = answers
        self.attempts = [Attempt(task, answers) for task in tasks]

    @property
    def state(self) -> dict[str, Any]:
        if self.seed is None:
            return {}
        # These keys are a stored format.
        return {
            "seed": self.seed,
            "page": self.page_index,
            "began": self.start_time,
            "handed_in": self.submission_time,
            "chapters": list(self.chapters),
            "earlier": list(self.previous_results),
            "answers": dict(self.answers),
            **({"composition": _COMPOSITION_VERSION} if self.is_balancing_enabled else {}),
        }

    def restore_state(self, state: Mapping[str, Any]) -> None:
        if not is_seed(state.get("seed")):
            return
        stored_chapters = _get_list(state, "chapters")
        chapters = [chapter for chapter in self.catalogue.chapters if chapter in stored_chapters]
        answers = parse_stored_answers(state.get("answers"))
        self.is_balancing_enabled = "composition" in state
        self._open_exam(state["seed"], chapters or self.catalogue.default_chapters, answers)
        self.page_index = min(_get_nonnegative_int(state, "page"), len(self.attempts))
        self.start_time = _get_nonnegative_int(state, "began")
        self.submission_time = _get_nonnegative_int(state, "handed_in")
        self.previous_results = [str(result) for result in _get_list(state, "earlier")]

    def handle_action(self, action: str, fields: Mapping[str, str]) -> None:
        """Handle "begin", "hand-in", "tick", or any word followed by a page index."""
        for attempt in self.attempts:
            if not self.is_submitted:
                attempt.update_answers(fields)
            elif action == "tick":
                attempt.update_criteria(fields)
        command, _, argument = action.partition(" ")
        if command == "begin" and (self.seed is None or self.is_submitted):
            self._begin_exam([n for n in self.catalogue.chapters if f"chapter{n}" in fields])
        elif command == "hand-in" and self.attempts and not self.is_submitted:
            self.submission_time = int(time.time())
            self.page_index = len(self.attempts)
        elif argument.isdecimal():
            self._open_page(min(int(argument), len(self.attempts)))

    def _open_page(self, index: int) -> None:
        # After submission a task's page shows its rubric and score, which leaving confirms.
        if self.is_submitted and index != self.page_index and self._is_task_page:
            self.attempts[self.page_index].confirm_self_assessment()
        self.page_index = index

    def _begin_exam(self, chapters: list[int]) -> None:
        if not chapters:
            self.error_message = "Wählen Sie mindestens ein Kapitel."
            return
        self.error_message = ""
        if self.is_submitted:
            self.previous_results.append(f"Nr. {self.seed}: {self._format_score()}")
        seed = self.requested_seed
        if seed is None:
            seed = self.catalogue.generate_exam_seed()
        self.is_balancing_enabled = True
        self._open_exam(seed, chapters, {})
        self.page_index = 0
        self.start_time = int(time.time())
        self.submission_time = 0

    @property
    def is_submitted(self) -> bool:
        return self.submission_time != 0

    @property
    def points(self) -> int:
        return sum_points(attempt.task for attempt in self.attempts)

    @property
    def score(self) -> int:
        return sum(attempt.score for attempt in self.attempts)

    @property
    def elapsed_minutes(self) -> int:
        end_time = self.submission_time or int(time.time())
        return max(end_time - self.start_time, 0) // 60

    @property
    def _is_task_page(self) -> bool:
        return self.page_index < len(self.attempts)

    @property
    def _last_page_title(self) -> str:
        return "Auswertung" if self.is_submitted else "Abgabe"

    def _format_score(self) -> str:
        return f"{self.score} von {self.points} Punkten"

    def render_html(self) -> Html:
        if self.seed is None:
            return self._render_start_page()
        if self._is_task_page:
            page = self._render_task_page()
        elif self.is_submitted:
            page = self._render_result_page()
        else:
            page = self._render_submission_page()
        return render_html([self._render_navigation(), page])

    def _render_start_page(self) -> Html:
        return render_html(
            t"<h3>Probeklausur</h3><p>{self.catalogue.exam_description} Ein Punkt entspricht etwa "
            t"einer Minute; es sind {self.catalogue.exam_points}, bei wenigen Kapiteln weniger. "
            t"Legen Sie Papier und Stift bereit. Ihre Eingaben werden laufend gespeichert und erst "
            t"nach der Abgabe bewertet.</p>{self._render_chapter_form('Klausur beginnen')}"
        )

    def _render_chapter_form(self, button_label: str) -> Html:
        chapters = [self.catalogue.outline.chapters[number] for number in self.catalogue.chapters]
        checkboxes = [
            t'<label class="reglab-option"><input type="checkbox" name="chapter{chapter.number}"'
            t"{render_flag('checked', chapter.number in self.chapters)}><span>{chapter.heading}"
            t"{' (zweiter Teil)' if chapter.is_optional else ''}</span></label>"
            for chapter in chapters
        ]
        error = t"<p data-announce><b>{self.error_message}</b></p>" if self.error_message else None
        return render_html(
            t"<fieldset><legend>Welche Kapitel werden geprüft?</legend>{checkboxes}</fieldset>"
            t"{error}{_render_plain_button('begin', button_label)}"
        )

    def _render_navigation(self) -> Html:
        remaining_minutes = self.points - self.elapsed_minutes
        if self.is_submitted:
            status = self._format_score()
        elif remaining_minutes > 0:
            status = f"{format_points(self.points)}, noch {_format_minutes(remaining_minutes)}"
        else:
            status = "Die Zeit ist um. Sie dürfen trotzdem zu Ende schreiben."
        labels = [
            t"{number}"
            if self.is_submitted or attempt.empty_input_count
            else t'{number}<span role="img" aria-label="ausgefüllt"> •</span>'
            for number, attempt in enumerate(self.attempts, start=1)
        ]
        buttons = [
            _render_plain_button(f"page {index}", label, is_current=index == self.page_index)
            for index, label in enumerate([*labels, self._last_page_title])
        ]
        return render_html(
            t"<p><b>Probeklausur Nr. {self.seed}</b> · {status}</p>"
            t'<div class="reglab-pages" role="group" aria-label="Aufgaben">{buttons}</div>'
        )

    def _render_task_page(self) -> Html:
        attempt = self.attempts[self.page_index]
        task = attempt.task
        next_index, last_index = self.page_index + 1, len(self.attempts)
        has_next_task = next_index < last_index
        # The action differs on each page, so that the focus moves to the next page's heading.
        next_label = "Nächste Aufgabe" if has_next_task else f"Weiter zur {self._last_page_title}"
        buttons = [_render_plain_button(f"next {next_index}", next_label)]
        points, solution = format_points(task.points), None
        if self.is_submitted:
            points = f"{attempt.score} von {task.points} Punkten"
            solution = render_solution(attempt, self.catalogue.outline)
            if has_next_task:
                buttons.append(_render_plain_button(f"result {last_index}", "Zur Auswertung"))
        return render_html(
            t"<h3 data-focus>Aufgabe {next_index}: {task.title} <small>{points}</small></h3>"
            t"{render_task(attempt, show_grades=self.is_submitted, is_final=self.is_submitted)}"
            t"{solution}<p>{buttons}</p>"
        )

    def _render_submission_page(self) -> Html:
        warnings = [
            t"<li>Aufgabe {number}: {warning}</li>"
            for number, attempt in enumerate(self.attempts, start=1)
            for warning in _list_warnings(attempt)
        ]
        summary = t"<ul>{warnings}</ul>" if warnings else t"<p>Alle Felder sind ausgefüllt.</p>"
        return render_html(
            t"<h3 data-focus>Abgabe</h3>{summary}"
            t"<p>Nach der Abgabe können Sie nichts mehr ändern.</p>"
            t"{_render_plain_button('hand-in', 'Klausur abgeben')}"
        )

    def _render_result_page(self) -> Html:
        rows = [
            t"<tr><td>{number}</td><td>{attempt.task.title}</td>"
            t"<td>{'?' if attempt.awaits_self_assessment else attempt.score}"
            t"&nbsp;/&nbsp;{attempt.task.points}</td></tr>"
            for number, attempt in enumerate(self.attempts, start=1)
        ]
        history = None
        if self.previous_results:
            history = t"<p>Ihre früheren Klausuren: {'; '.join(self.previous_results)}.</p>"
        label = "Neue Klausur beginnen" if self.requested_seed is None else "Noch einmal beginnen"
        return render_html(
            t"<h3 data-focus>Auswertung: {self._format_score()}</h3>"
            t"<p>Abgegeben nach {_format_minutes(self.elapsed_minutes)}. Bei jeder Aufgabe steht "
            t"jetzt der Lösungsweg. Gezählt werden Ergebnisse, auch solche, die richtig aus einem "
            t"falschen Feld folgen. In einer echten Klausur gibt es oft noch Punkte für den Weg."
            t"</p>{self._render_self_assessment_prompt()}"
            t'<table style="text-align:left">'
            t"<tr><th>Nr.</th><th>Aufgabe</th><th>Punkte</th></tr>{rows}</table>"
            t"{self._render_reading_list()}{history}"
            t"<details><summary>Noch eine Klausur schreiben</summary>"
            t"<p>Von dieser bleibt dann nur die Punktzahl.</p>"
            t"{self._render_chapter_form(label)}</details>"
        )

    def _render_self_assessment_prompt(self) -> Html:
        buttons = [
            _render_plain_button(f"mark {index}", f"Aufgabe {index + 1} bewerten")
            for index, attempt in enumerate(self.attempts)
            if attempt.awaits_self_assessment
        ]
        if not buttons:
            return Html()
        return render_html(
            t"<p>Ihre Antworten in Worten bewerten Sie selbst, an einer Liste. Bis dahin zählen "
            t"sie 0 Punkte.</p><p>{buttons}</p>"
        )

    def _render_reading_list(self) -> Html:
        """Return links to the sections whose tasks lost points, the largest loss first."""
        lost_points: Counter[str] = Counter()
        for attempt in self.attempts:
            if not attempt.awaits_self_assessment:
                for section in attempt.task.sections:
                    lost_points[section] += attempt.task.points - attempt.score
        items = [
            t"<li>{render_section_link(self.catalogue.outline, section)}</li>"
            for section, points in lost_points.most_common()
            if points > 0
        ]
        if not items:
            return Html()
        return render_html(t"<h4>Zum Nachlesen, das Wichtigste zuerst</h4><ul>{items}</ul>")

    def render_static_html(self) -> Html:
        purpose = "zu beginnen" if self.seed is None else "Ihre gespeicherten Antworten zu sehen"
        return render_html(
            t"<p><b>{self!r}</b></p><p><i>Führen Sie die Zelle aus, um {purpose}.</i></p>"
        )

    def format_caption(self) -> str:
        return repr(self)

    def __repr__(self) -> str:
        seed = self.requested_seed if self.seed is None else self.seed
        title = "Probeklausur" if seed is None else f"Probeklausur Nr. {seed}"
        return f"{title}: {self._format_score()}" if self.is_submitted else title


def _render_plain_button(action: str, label: object, *, is_current: bool = False) -> Html:
    """Return a button that Enter in a field does not trigger, unlike `render_button`'s."""
    current = t' aria-current="step"' if is_current else None
    return render_html(t'<button type="button" data-action="{action}"{current}>{label}</button>')


def _format_minutes(count: int) -> str:
    return format_count(count, "Minute", "Minuten")


def _list_warnings(attempt: Attempt) -> list[str]:
    """Return a message for the empty inputs of `attempt`, and one for each unparsable entry."""
    warnings = []
    empty_count = attempt.empty_input_count
    if empty_count and attempt.criteria:
        warnings.append("kein Text. Eine Antwort auf Papier genügt.")
    elif empty_count == 1:
        warnings.append("ein Feld ist leer.")
    elif empty_count:
        warnings.append(f"{empty_count} Felder sind leer.")
    return warnings + [f"Bei „{label}“ steht keine Zahl." for label in attempt.unparsable_labels]


def _get_list(state: Mapping[str, Any], key: str) -> list[Any]:
    value = state.get(key)
    return value if isinstance(value, list) else []


def _get_nonnegative_int(state: Mapping[str, Any], key: str) -> int:
    value = state.get(key)
    return max(value, 0) if type(value) is int else 0
