"""A card is an interactive HTML form: a quiz, an exercise's feedback, a practice task.

A card needs neither Jupyter nor a file. A host drives it through a `CardSession` and displays its
HTML with `card.js`, which wraps the HTML in a form and sends these actions with all named fields:

- a click on `<button data-action="…">`; Enter in a field clicks the first without type="button";
- a change of a radio button, checkbox or `<select>` that has `data-action`;
- any other edit as the action "input", so that it can be saved. That action causes no redraw.

An edit removes the verdicts in its `<fieldset>`, or in the card if it is in none. After an action,
screen readers announce new text in `[data-announce]`. The focus stays on its control if that still
exists, and otherwise moves to `[data-focus]`.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from reglab.assessment.card_spec import CardSpec
from reglab.markup.templates import Html, render_html


class VerdictStyle(NamedTuple):
    color: str
    heading: str


VERDICT_STYLES = {
    "open": VerdictStyle("#808080", "○ Diese Aufgabe ist noch offen."),
    "right": VerdictStyle("#00876c", "✓ Richtig!"),
    "wrong": VerdictStyle("#c77c00", "✗ Noch nicht."),
    "missed": VerdictStyle("#c77c00", "✗ Kein Punkt."),  # wrong, with no further attempt
    "solved": VerdictStyle("#00876c", "✓ Erledigt."),  # passed, possibly with earlier code
    "unchecked": VerdictStyle("#808080", "○ Noch nicht geprüft."),
    "carried": VerdictStyle("#808080", "○ Folgefehler."),
}


class Card:
    """Base class of all cards. A subclass implements at least the two render methods."""

    key: str | None = None  # the storage key "kind:name"; with None the state is not stored
    spec: CardSpec | None = None  # lets the website create the card again; with None it is static

    @property
    def state(self) -> dict[str, Any]:
        """The student's work, serializable as JSON. `"done": True` marks a completed task."""
        return {}

    def restore_state(self, state: Mapping[str, Any]) -> None:
        """Load `state`, which may be empty, corrupt or from another version of the card."""

    def handle_action(self, action: str, fields: Mapping[str, str]) -> None:
        """Apply `action` with the form values `fields`, which omit unchecked checkboxes."""

    def format_caption(self) -> str:
        """Return a name for the card in a menu, or "" if its first words serve as one."""
        return ""

    def render_html(self) -> Html:
        """Return the content of the interactive form."""
        raise NotImplementedError

    def render_static_html(self) -> Html:
        """Return the output for a saved notebook, which needs neither Python nor `card.css`."""
        raise NotImplementedError


def render_button(action: str, label: str) -> Html:
    """Return a submit button that sends `action`."""
    return render_html(t'<button data-action="{action}">{label}</button>')


def render_verdict(state: str, message: str, detail: str = "") -> Html:
    """Return a verdict box. Its styles are inline, so that static output can use it.

    `state` is a key of `VERDICT_STYLES`, `message` is text or `Html`, and `detail` is shown in a
    monospace font.
    """
    color, heading = VERDICT_STYLES[state]
    detail_block = t'<pre style="white-space:pre-wrap;margin:.6em 0 0">{detail}</pre>'
    return render_html(
        t'<div class="reglab-verdict mathjax_ignore" data-announce style="border-left:4px solid '
        t'{color};background:{color}1a;padding:.5em .8em;line-height:1.5;max-width:60em">'
        t"<b>{heading}</b> {message}{detail_block if detail else None}</div>"
    )
