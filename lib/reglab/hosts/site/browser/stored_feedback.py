"""An exercise's card on the website, where the verdict outlives the run that produced it."""

import zlib
from collections.abc import Mapping
from typing import Any

from reglab.assessment.card import render_verdict
from reglab.assessment.exercise import Exercise
from reglab.assessment.feedback import Feedback
from reglab.assessment.grading.verdict import OPEN_VERDICT, Verdict
from reglab.markup.templates import Html

MAX_STORED_MESSAGE_LENGTH = 200  # an LMS may allow only 4096 characters for all answers
SOLVED_EARLIER = "Sie haben die Aufgabe schon einmal gelöst."
RUN_AGAIN = "Führen Sie die Zelle aus, um Ihren jetzigen Code zu prüfen."
EDITED = "Seit der letzten Prüfung haben Sie den Code geändert."
DETAILS = "Einzelheiten sehen Sie, wenn Sie die Zelle erneut ausführen."


def compute_checksum(code: str) -> str:
    return f"{zlib.crc32(code.encode(errors='replace')):08x}"


class StoredFeedback(Feedback):
    """Adds "run" to the state: [checksum of the code, verdict state, message if "wrong"].

    The host sets `code` to the editor's text, which may differ from the code that was run last.
    """

    def __init__(self, name: str, exercise: Exercise, template: str) -> None:
        super().__init__(name, exercise, OPEN_VERDICT)
        self.template = template
        self.code = template
        self.last_run: list[str] | None = None

    def record_run(self, code: str, verdict: Verdict) -> None:
        """Record `verdict`, which comes from the interpreter that ran `code` and may be forged.

        Raises `ValueError` if `verdict.state` is unknown.
        """
        if verdict.state not in ("open", "right", "wrong"):
            raise ValueError(f"verdict.state must be open, right or wrong, not {verdict.state!r}")
        self.verdict = Verdict(verdict.state, str(verdict.message), str(verdict.detail))
        self.last_run = [compute_checksum(code), verdict.state]
        if verdict.state == "wrong":
            message = f"{self.verdict.message} {DETAILS if verdict.detail else ''}".strip()
            self.last_run.append(message if len(message) <= MAX_STORED_MESSAGE_LENGTH else DETAILS)
        self.done |= verdict.state == "right"
        self.shows_solution = False

    @property
    def state(self) -> dict[str, Any]:
        return super().state | ({"run": self.last_run} if self.last_run else {})

    def restore_state(self, state: Mapping[str, Any]) -> None:
        self.passed = False
        super().restore_state(state)
        if state.get("run") == self.last_run:
            return  # keeps the details of a run on this page, which are not stored
        match state.get("run"):
            case [str(), "right"]:
                self.verdict = Verdict("right", "Ihre Antwort hat die Prüfung bestanden.")
            case [str(), "wrong", str(message)]:
                self.verdict = Verdict("wrong", message[:MAX_STORED_MESSAGE_LENGTH])
            case [str(), "open"]:
                self.verdict = OPEN_VERDICT
            case _:
                self.verdict, self.last_run = OPEN_VERDICT, None
                return
        self.last_run = list(state["run"])

    @property
    def is_current(self) -> bool:
        """Whether the verdict is about the editor's current text."""
        return self.last_run is not None and self.last_run[0] == compute_checksum(self.code)

    def render_html(self) -> Html:
        self.passed = self.is_current and self.verdict.state == "right"
        return super().render_html()

    def render_static_html(self) -> Html:
        if self.is_current:
            return super().render_static_html()
        is_template = self.code == self.template
        if is_template and not self.done:
            return render_verdict("open", OPEN_VERDICT.message)
        sentences, detail = [SOLVED_EARLIER] if self.done else [], ""
        if self.verdict.state == "wrong" and not is_template:
            # The advice stays in view while the student corrects the code.
            advice = self.verdict.message.removesuffix(DETAILS).strip()
            sentences += [EDITED, f"Zuletzt hieß es: {advice}" if advice else RUN_AGAIN]
            detail = self.verdict.detail
        else:
            sentences += [EDITED, RUN_AGAIN] if self.last_run else [RUN_AGAIN]
        state = "solved" if self.done else "unchecked"
        return render_verdict(state, " ".join(sentences), detail)
