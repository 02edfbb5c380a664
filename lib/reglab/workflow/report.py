"""The German reports: lines of text around a table, and the formatting of names and values."""

import math
from collections.abc import Iterable
from types import SimpleNamespace
from typing import SupportsFloat

from reglab.formatting import format_number
from reglab.markup.templates import Html, render_html


class Report(SimpleNamespace):
    """The first row holds the headings. `numbers` become attributes, for programs to read."""

    def __init__(self, above: list[str], rows: list[list[str]], below: list[str], **numbers: float):
        super().__init__(above=above, rows=rows, below=below, **numbers)

    def __repr__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        table = (
            "   ".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in self.rows
        )
        return "\n".join([*self.above, *table, *self.below])

    def _repr_html_(self) -> Html:
        headings, *body = self.rows
        rows = [t"<tr>{_render_elements('td', row)}</tr>" for row in body]
        return render_html(
            t'<div class="mathjax_ignore">'  # "$ … $" in a column name is no formula
            t"{_render_elements('p', self.above)}"
            t"<table><thead><tr>{_render_elements('th', headings)}</tr></thead>"
            t"<tbody>{rows}</tbody></table>{_render_elements('p', self.below)}</div>"
        )


def _render_elements(tag: str, texts: list[str]) -> Html:
    """Return one `tag` element per text. An empty text gives `<td>`, as a heading needs a name."""
    return render_html(
        t'<{tag} style="text-align:left;white-space:pre-wrap">{text}</{tag}>'
        if text
        else t"<td></td>"
        for text in texts
    )


def quote_names(names: Iterable[str]) -> str:
    """Return `names` in German quotation marks, separated by commas."""
    return ", ".join(f"„{name}“" for name in names)


def truncate_text(value: object, max_length: int) -> str:
    """Return `value` as one line of at most `max_length` characters, with "…" if it is cut."""
    text = " ".join(str(value).splitlines())
    return text if len(text) <= max_length else f"{text[: max_length - 1]}…"


def format_value(value: SupportsFloat) -> str:
    """Return a number from the user's table with up to 12 significant digits."""
    return format_number(float(value), digits=12)


def count_interval_digits(lower: float, upper: float) -> int:
    """Return how many significant digits, from 4 to 12, show the interval's width to two."""
    if not 0 < upper - lower < math.inf:
        return 4
    relative_width = (upper - lower) / max(abs(lower), abs(upper))
    return min(max(2 - math.floor(math.log10(relative_width)), 4), 12)


def format_setting(degree: int, lam: float) -> str:
    return f"Grad {degree}, λ = {format_number(lam)}"
