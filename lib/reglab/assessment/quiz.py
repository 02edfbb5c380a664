"""Single-choice questions with an explanation for each option."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from reglab.assessment.card import Card, render_verdict
from reglab.assessment.card_spec import CardSpec, get_explicit_fields
from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.markup.markdown import render_inline_markdown
from reglab.markup.templates import Html, render_html


@dataclass(frozen=True)
class Quiz:
    """A question for `reglab.quiz`.

    Raises `InvalidTypeError` or `InvalidValueError` if a field is invalid.
    """

    question: str  # Markdown, like the options and their explanations
    options: Mapping[str, str]  # maps each option to why it is correct or incorrect
    right: int  # the zero-based index of the correct option

    def __post_init__(self) -> None:
        options = self.options
        if not isinstance(self.question, str) or not self.question.strip():
            raise InvalidTypeError("Quiz: An erster Stelle steht die Frage, als Text.")
        if not isinstance(options, Mapping) or not all(
            isinstance(text, str) for text in (*options, *options.values())
        ):
            raise InvalidTypeError(
                "Quiz: options muss jeder Antwort ihre Begründung zuordnen, beide als Text, "
                'etwa {"Ja": "Genau, denn …", "Nein": "Doch, denn …"}.'
            )
        if len(options) < 2:
            raise InvalidValueError("Quiz: options braucht mindestens zwei verschiedene Antworten.")
        if type(self.right) is not int or not 0 <= self.right < len(options):
            raise InvalidValueError(
                "Quiz: right ist der Platz der richtigen Antwort, ab 0 gezählt: "
                f"hier eine ganze Zahl von 0 bis {len(options) - 1}, nicht {self.right!r}."
            )


class Question(Card):
    """The card of a `Quiz`. Its HTML contains the explanation of the selected option only."""

    def __init__(self, name: str, quiz: Quiz) -> None:
        self.key = f"quiz:{name}"
        self.spec = CardSpec("quiz", name, fields=get_explicit_fields(quiz))
        self.quiz = quiz
        self.options = list(quiz.options)
        self.selected_option: str | None = None  # the text, which survives reordered options
        self.done = False  # stays True if the student then selects other options

    @property
    def state(self) -> dict[str, Any]:
        return {"done": self.done, "picked": self.selected_option}

    def restore_state(self, state: Mapping[str, Any]) -> None:
        self.done = state.get("done") is True
        stored_option = state.get("picked")
        self.selected_option = stored_option if stored_option in self.options else None

    def handle_action(self, action: str, fields: Mapping[str, str]) -> None:
        for index, option in enumerate(self.options):
            if fields.get("option") == str(index):
                self.selected_option = option
                self.done |= index == self.quiz.right

    def render_html(self) -> Html:
        options = [
            t'<label class="reglab-option"><input type="radio" name="option" value="{index}" '
            t'data-action="pick"{" checked" if option == self.selected_option else ""}>'
            t"<span>{render_inline_markdown(option)}</span></label>"
            for index, option in enumerate(self.options)
        ]
        return render_html(
            t"<fieldset><legend>{self._render_question()}</legend>"
            t"{options}{self._render_explanation()}</fieldset>"
        )

    def render_static_html(self) -> Html:
        marker = t" <b>(Ihre Antwort)</b>"
        options = [
            t"<li>{render_inline_markdown(option)}"
            t"{marker if option == self.selected_option else None}</li>"
            for option in self.options
        ]
        prompt = t"<p><i>Führen Sie die Zelle aus, um zu antworten.</i></p>"
        return render_html(
            t'<div class="mathjax_ignore"><p>{self._render_question()}</p>'
            t"<ul>{options}</ul>{self._render_explanation() or prompt}</div>"
        )

    def _render_question(self) -> Html:
        return render_html(t"<b>Quiz:</b> {render_inline_markdown(self.quiz.question)}")

    def _render_explanation(self) -> Html:
        if self.selected_option is None:
            return Html()
        is_correct = self.selected_option == self.options[self.quiz.right]
        explanation = render_inline_markdown(self.quiz.options[self.selected_option])
        return render_verdict("right" if is_correct else "wrong", explanation)

    def __repr__(self) -> str:
        return "\n○ ".join([f"Quiz: {self.quiz.question}", *self.options])
