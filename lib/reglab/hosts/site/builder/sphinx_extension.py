"""A Sphinx extension: MathML formulas, Jupyter's heading anchors, and no built-in search."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from docutils import nodes
from sphinx.application import Sphinx

from reglab.markup.headings import format_anchor
from reglab.markup.templates import Html, render_html
from reglab.markup.tex import TexConverter

# Sphinx always copies these to _static, but only its built-in search needs them.
UNUSED_SCRIPTS = [
    "doctools.js",
    "documentation_options.js",
    "language_data.js",
    "searchtools.js",
    "sphinx_highlight.js",
    "translations.js",
]
_FORMULA_PLACEHOLDER = re.compile(r'<tex-(inline|block) data-tex="([^"]*)"></tex-\1>')


def setup(app: Sphinx) -> dict[str, Any]:
    """Register the extension. Sphinx calls this."""
    # Sphinx loads a theme only after it has warned about overrides of unknown settings.
    app.setup_extension("furo")
    app.add_html_math_renderer("mathml", (_visit_formula, None), (_visit_formula, None))
    app.connect("doctree-read", _add_jupyter_anchors)
    app.connect("builder-inited", _disable_sphinx_search)
    app.connect("html-page-context", _remove_unused_scripts)
    return {}


def create_formula_placeholder(tex: str, display: bool) -> Html:
    """Return an element that passes through Sphinx unchanged, for `convert_formulas`."""
    tag = "tex-block" if display else "tex-inline"
    return render_html(t'<{tag} data-tex="{quote(tex)}"></{tag}>')


def convert_formulas(page_html: str) -> str:
    """Replace the formula placeholders of one page with MathML, which needs no script."""
    converter = TexConverter()

    def convert_placeholder(match: re.Match[str]) -> str:
        display = match[1] == "block"
        mathml = Html(converter.convert(unquote(match[2]), display))
        return render_html(t'<span class="site-formula">{mathml}</span>') if display else mathml

    return _FORMULA_PLACEHOLDER.sub(convert_placeholder, page_html)


def _visit_formula(writer: Any, formula: nodes.math | nodes.math_block) -> None:
    display = isinstance(formula, nodes.math_block)
    writer.body.append(create_formula_placeholder(formula.astext(), display))
    raise nodes.SkipNode


def _add_jupyter_anchors(_app: Sphinx, document: nodes.document) -> None:
    used_ids = set(document.ids)
    for section in document.findall(nodes.section):
        anchor_id = format_anchor(section[0].astext())
        if anchor_id not in used_ids:
            used_ids.add(anchor_id)
            section["ids"].append(anchor_id)


def _disable_sphinx_search(app: Any) -> None:
    app.builder.search = False


def _remove_unused_scripts(
    _app: Sphinx, _page_name: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    context["script_files"] = [
        script
        for script in context["script_files"]
        if Path(script.filename).name not in UNUSED_SCRIPTS
    ]
