"""HTML from template strings, escaped by default.

    rows = [t"<li>{name}</li>" for name in names]
    html = render_html(t'<ul class="{kind}">{rows}</ul>')

Attribute values must stand in quotes. Escaping does not make a value safe inside `<script>` or
`<style>`, or as a URL's scheme.
"""

from collections.abc import Iterable
from html import escape
from string.templatelib import Template, convert


class Html(str):
    """Markup that `render_html` inserts as it is. Wrap only what a trusted converter produced."""

    __slots__ = ()


def render_html(content: object) -> Html:
    """Return `content` as markup.

    A template's literal text and `Html` stay as they are, the items of an iterable are rendered in
    turn, and None gives nothing. Any other value becomes escaped text.
    """
    match content:
        case Html():
            return content
        case str():
            return Html(escape(content))
        case None:
            return Html()
        case Template():
            return _render_template(content)
        case Iterable():
            return Html("".join(map(render_html, content)))
        case _:
            return Html(escape(str(content)))


def _render_template(template: Template) -> Html:
    parts = []
    for part in template:
        if isinstance(part, str):
            parts.append(part)
        else:
            value = convert(part.value, part.conversion)
            parts.append(
                render_html(format(value, part.format_spec) if part.format_spec else value)
            )
    return Html("".join(parts))
