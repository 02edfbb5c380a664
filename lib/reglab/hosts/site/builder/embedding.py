"""Replaces a notebook's figure, card and widget outputs with the HTML that `page.js` activates.

That HTML is readable by itself, for a browser in which the script or Python never starts.
"""

import ast
import base64
import io
import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode
from PIL import Image

from reglab.hosts.jupyter.server_extension import WIDGET_VIEW_MIME_TYPE
from reglab.hosts.site.browser.protocol import EDITOR_MODES, EmbeddedCard
from reglab.hosts.site.builder.exercise_cells import (
    extract_definitions,
    is_display_only,
    is_task_definition,
    parse_exercise_cell,
)
from reglab.hosts.site.builder.kernel_extension import CARD_MIME_TYPE, FIGURE_MIME_TYPE
from reglab.hosts.site.builder.runtime import compress_bytes
from reglab.hosts.site.builder.toolchain import compute_fingerprint
from reglab.markup.templates import Html, render_html
from reglab.notebook_io.cell_analysis import parse_statements

WEBP_QUALITY = 85
# A live figure's image is mostly replaced within a second, yet it can be part of the first screen.
PLACEHOLDER_QUALITY = 60
PLACEHOLDER_WIDTH = 1080
STATIC_OUTPUT_NOTE = Html(
    '<p class="site-note">Hier nur als Standbild: Bedienen lässt sich das im Notebook.</p>'
)
VALUE_MODE_NOTE = Html(
    '<p class="site-note">Diese Rechnung braucht pandas oder matplotlib, die es im Browser nicht '
    "gibt. Rechnen Sie im Notebook, und tragen Sie hier Ihr Ergebnis ein.</p>"
)
RANDOM_TASK_PLACEHOLDER = Html("<p><i>Die Aufgaben erscheinen, sobald Python läuft.</i></p>")


class StaticOutput(NamedTuple):
    """An output that is interactive in Jupyter, but not on the website."""

    cell_source: str
    error: str  # why a card failed in the browser's Python, or ""


def embed_outputs(notebook: NotebookNode, site_directory: Path) -> list[StaticOutput]:
    """Rewrite the outputs and tags of `notebook` in place, and return the outputs that are static.

    Images and figure data are written to `site_directory`.
    """
    embedder = _OutputEmbedder(site_directory)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            embedder.embed_cell(cell)
    return embedder.static_outputs


class _OutputEmbedder:
    """Processes the code cells of one notebook in order."""

    def __init__(self, site_directory: Path) -> None:
        self.static_outputs: list[StaticOutput] = []
        self._site_directory = site_directory
        self._id_counts: Counter[str] = Counter()
        self._earlier_statements: list[ast.stmt] = []
        self._index_after_last_editor = 0  # in `_earlier_statements`

    def embed_cell(self, cell: NotebookNode) -> None:
        has_editor = False
        for output in cell.outputs:
            data = output.get("data", {})
            error = ""
            if figure := data.get(FIGURE_MIME_TYPE):
                html, is_live = self._render_figure(figure), "live" in figure
            elif description := data.get(CARD_MIME_TYPE):
                html, is_live = self._render_card(description, cell), "card" in description
                has_editor |= is_live and description["card"].get("mode") in EDITOR_MODES
                error = description.get("error", "")
            elif WIDGET_VIEW_MIME_TYPE in data:
                html, is_live = self._render_widget(data), False
            else:
                continue
            if not is_live:
                html = render_html([html, STATIC_OUTPUT_NOTE])
                self.static_outputs.append(StaticOutput(cell.source, error))
            elif is_display_only(cell.source):
                _add_tag(cell, "remove-input")
            output.data, output.metadata = {"text/html": str(html)}, {}
            _add_tag(cell, "site-cell")
        statements = parse_statements(cell.source)
        if any(map(is_task_definition, statements)):
            _add_tag(cell, "remove-input")
        self._earlier_statements += statements
        if has_editor:
            self._index_after_last_editor = len(self._earlier_statements)

    def _render_widget(self, data: Mapping[str, Any]) -> Html:
        text = data.get("text/plain", "")
        if "image/png" in data:
            return self._render_image(data["image/png"], text)
        return Html(data.get("text/html", "")) or render_html(t"<pre>{text}</pre>")

    def _render_figure(self, figure: Mapping[str, Any]) -> Html:
        image = self._render_image(figure["png"], figure["alt"], is_placeholder="live" in figure)
        if "live" not in figure:
            return image
        element_id = self._create_unique_id(f"abbildung-{figure['name']}")
        url = self._write_asset(compress_bytes(json.dumps(figure["live"]).encode()), ".bin")
        return render_html(
            t'<div class="site-figure" id="{element_id}" data-figure="{url}">{image}</div>'
        )

    def _render_image(self, png_base64: str, alt: str, is_placeholder: bool = False) -> Html:
        image = Image.open(io.BytesIO(base64.b64decode(png_base64)))
        width, height = image.size
        if is_placeholder:
            image.thumbnail((PLACEHOLDER_WIDTH, height))
        webp = io.BytesIO()
        image.save(webp, "webp", quality=PLACEHOLDER_QUALITY if is_placeholder else WEBP_QUALITY)
        url = self._write_asset(webp.getvalue(), ".webp")
        return render_html(
            t'<img class="site-still" src="{url}" alt="{alt}" '
            t'width="{width}" height="{height}" loading="lazy">'
        )

    def _render_card(self, description: Mapping[str, Any], cell: NotebookNode) -> Html:
        if "card" not in description:
            return Html(description["static_html"])
        card: EmbeddedCard = description["card"].copy()
        kind, mode = card["spec"]["kind"], card.get("mode")
        card["id"] = self._create_unique_id(card["key"] or kind)
        # Without a seed, the browser draws other numbers than the build did.
        is_random = kind in ("practice", "exam")
        content = RANDOM_TASK_PLACEHOLDER if is_random else Html(description["html"])
        note = VALUE_MODE_NOTE if mode == "value" else None
        editor = None
        if mode in EDITOR_MODES:
            card["above"] = self._collect_code_above(cell.source, is_value_mode=mode == "value")
            editor = t'<div class="site-editor"><pre>{card["code"]}</pre></div>'
            if mode == "run" or cell.source.startswith(card["code"]):
                _add_tag(cell, "remove-input")
        return render_html(
            t'{note}<div class="site-card" data-card="{json.dumps(card)}">{editor}'
            t'<div><fieldset class="reglab-card" disabled>{content}</fieldset></div></div>'
        )

    def _collect_code_above(self, source: str, is_value_mode: bool) -> str:
        """Return the definitions since the last editor, and those of `source` outside its own."""
        statements = self._earlier_statements[self._index_after_last_editor :]
        if cell := parse_exercise_cell(source, self._earlier_statements):
            statements += cell.other_statements if is_value_mode else cell.task_definitions
        return extract_definitions(statements)

    def _create_unique_id(self, name: str) -> str:
        self._id_counts[name] += 1
        count = self._id_counts[name]
        return name if count == 1 else f"{name}-{count}"

    def _write_asset(self, content: bytes, suffix: str) -> str:
        """Return the file's URL. It is named by its hash, so that no cache mixes two versions."""
        url = f"figures/{compute_fingerprint(content)}{suffix}"
        path = self._site_directory / url
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        return url


def _add_tag(cell: NotebookNode, tag: str) -> None:
    cell.metadata.tags = sorted({*cell.metadata.get("tags", []), tag})
