"""Operates the practice card and the exam card without a browser."""

import re
from html import unescape

from reglab.assessment.practice.task import ChoiceField


def format_entry(field):
    """Return the correct answer of `field` as a student would type it."""
    if isinstance(field, ChoiceField):
        return field.answer
    return f"{float(field.answer):.2f}".replace(".", ",")


def find_input_names(card):
    """Return the names of the answer inputs on the card's current page."""
    pattern = r'<(?:input|select|textarea) name="(t[0-9a-f]+(?:-\d+)?)"'
    return re.findall(pattern, card.render_html())


def click_button(card, label, fields=None):
    """Send the action of the first button with `label`."""
    action = re.search(rf'data-action="([^"]+)"[^>]*>{re.escape(label)}<', card.render_html())[1]
    card.handle_action(action, fields or {})


def get_text(card):
    return unescape(re.sub(r"<[^>]+>", "", card.render_html()))
