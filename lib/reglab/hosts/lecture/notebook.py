"""Converts a notebook to pages: one for each Markdown cell, and one for each output."""

import os
import re
import sys
from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote

from reglab.assessment.card import Card
from reglab.errors import InvalidValueError
from reglab.hosts.lecture.pages import Page, PageContent, create_named_pages
from reglab.hosts.lecture.shell import create_shell, format_data_url
from reglab.interactive.scene import Scene
from reglab.markup.headings import find_headings
from reglab.markup.markdown import render_notebook_markdown
from reglab.markup.templates import Html, render_html
from reglab.markup.tex import TexConverter, find_tex_errors
from reglab.notebook_io.document import Cell, get_cell_source, parse_notebook

HIDDEN_SLIDE_TYPES = ("skip", "notes")  # as set in JupyterLab's property inspector
MAX_SECTION_HEADING_LEVEL = 2
MAX_TITLE_WORDS = 9
MAX_TITLE_LENGTH = 90


def create_notebook_pages(path: Path, content: bytes) -> list[Page]:
    """Execute the notebook `content`, read from `path`, in this process and return its pages.

    Changes the working directory to that of `path` for good, because drawing functions run later.
    Raises `InvalidValueError` if `content` is not a notebook or yields no page.
    """
    try:
        cells = parse_notebook(content)["cells"]
    except InvalidValueError as error:
        raise InvalidValueError(f"„{path}“: {error}") from None
    print(f"Führe „{path}“ aus …")
    os.chdir(path.parent)
    sys.path.insert(0, str(Path.cwd()))
    pages = create_named_pages(_execute_cells(cells))
    if not pages:
        raise InvalidValueError(
            f"„{path}“ zeigt nichts: Es hat weder Text noch eine Zelle mit Ausgabe."
        )
    return pages


def _execute_cells(cells: list[Cell]) -> Iterator[tuple[str, str, PageContent]]:
    """Yield (title, section, content) for each page, and print errors to stderr."""
    shell = create_shell()
    section = ""
    for cell_number, cell in enumerate(cells, start=1):
        source = get_cell_source(cell)
        outputs: list[PageContent] = []
        headings: list[tuple[int, str]] = []
        error_message = ""
        if cell["cell_type"] == "code":
            outputs, error_message = shell.capture_cell(source)
        elif cell["cell_type"] == "markdown" and source.strip():
            outputs = [_render_markdown_cell(cell, shell.tex_converter)]
            headings = find_headings(source)
        cell_html = "".join(output for output in outputs if isinstance(output, Html))
        for message in find_tex_errors(cell_html):
            print(f"Zelle {cell_number}: {message}", file=sys.stderr)

        if cell["metadata"].get("slideshow", {}).get("slide_type") not in HIDDEN_SLIDE_TYPES:
            section_titles = (
                title for level, title in headings if level <= MAX_SECTION_HEADING_LEVEL
            )
            section = next(section_titles, section)
            for output in outputs:
                if not _is_blank(output):
                    title = headings[0][1] if headings else _derive_title(output)
                    yield title, section, output
        if error_message:
            title = f"Zelle {cell_number} bricht ab"
            print(f"{title}. {error_message}", file=sys.stderr)
            error_page = t'<h2>{title}</h2><pre>{source}</pre><p role="alert">{error_message}</p>'
            yield title, section, render_html(error_page)


def _render_markdown_cell(cell: Cell, tex_converter: TexConverter) -> Html:
    """Return the HTML of `cell`, with its attachments as data URLs."""
    html: str = render_notebook_markdown(get_cell_source(cell), tex_converter)
    for name, mime_bundle in cell.get("attachments", {}).items():
        for mime_type, content in mime_bundle.items():
            data_url = escape(format_data_url(mime_type, "".join(content)))
            for reference in (name, quote(name)):
                html = html.replace(f'"attachment:{reference}"', f'"{data_url}"')
    return Html(html)


def _is_blank(output: PageContent) -> bool:
    """Return whether `output` has only empty formulas, as a cell of macro definitions has."""
    return isinstance(output, Html) and not re.sub(r"</?(?:p|math|mrow)\b[^<>]*>|\s", "", output)


def _derive_title(output: PageContent) -> str:
    """Return the title of a page without a heading: its caption or its first words."""
    if isinstance(output, Scene | Card) and (caption := output.format_caption()):
        return caption
    html = output.render_html() if isinstance(output, Card) else str(output)
    words = unescape(re.sub(r"(?s)<style.*?</style>|<[^<>]*>", " ", html)).split()
    if len(words) > MAX_TITLE_WORDS:
        words[MAX_TITLE_WORDS:] = ["…"]
    return " ".join(words)[:MAX_TITLE_LENGTH] or "Bild"
