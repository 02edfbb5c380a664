"""Markdown with $formulas$ as HTML and MathML, which browsers show without a script.

Use it for an author's text only. A student's input is inserted into a template as plain text.
"""

import re
import sys
from collections.abc import Iterable
from functools import cache
from typing import Any

from reglab.markup.templates import Html, render_html
from reglab.markup.tex import TexConverter, find_tex_errors

_PLACEHOLDER = re.compile(r"@@formula(\d+)@@")


def render_markdown(markdown: str, *, keep_tex: bool = False) -> Html:
    """Render paragraphs, lists, tables, code and formulas. HTML in `markdown` is escaped.

    With `keep_tex`, formulas stay TeX between MathJax delimiters instead of becoming MathML.
    """
    return Html(_create_card_parser().render(markdown, _create_environment(keep_tex)))


def render_inline_markdown(markdown: str, *, keep_tex: bool = False) -> Html:
    """Render a phrase like `render_markdown`, without the enclosing paragraph."""
    return Html(_create_card_parser().renderInline(markdown, _create_environment(keep_tex)))


def render_notebook_markdown(markdown: str, converter: TexConverter) -> Html:
    """Render a Markdown cell as Jupyter does: with its HTML, `$ x $` and a bare `\\begin{align}`.

    `converter` holds the macros of the notebook's earlier cells.
    """
    from reglab.markup.delimiters import replace_formulas

    formulas: list[str] = []

    def store_formula(tex: str, display: bool) -> str:
        formulas.append(converter.convert(tex, display))
        return f"@@formula{len(formulas) - 1}@@"

    html = _create_notebook_parser().render(replace_formulas(markdown, store_formula))
    return Html(_PLACEHOLDER.sub(lambda match: formulas[int(match[1])], html))


def report_invalid_formulas(texts: Iterable[str]) -> None:
    """Print each formula of `texts` that cannot be converted to stderr."""
    for message in find_tex_errors("".join(map(render_markdown, texts))):
        print(message, file=sys.stderr)


def _create_environment(keep_tex: bool) -> dict[str, Any]:
    return {"convert": _wrap_for_mathjax if keep_tex else TexConverter().convert}


@cache
def _create_card_parser() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    # As in Pandoc, the dollars in "5 $ oder 7 $" and "$5 oder $7" are no formula.
    parser.use(dollarmath_plugin, allow_space=False, allow_labels=False, double_inline=True)
    for rule in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(rule, _render_formula)
    return parser


@cache
def _create_notebook_parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"])


def _render_formula(_: Any, tokens: Any, index: int, __: Any, environment: dict[str, Any]) -> str:
    return environment["convert"](tokens[index].content, tokens[index].type != "math_inline")


def _wrap_for_mathjax(tex: str, display: bool) -> Html:
    """Moodle typesets formulas itself, and its editor lets a teacher change them as TeX."""
    return render_html(rt"\[{tex}\]" if display else rt"\({tex}\)")
