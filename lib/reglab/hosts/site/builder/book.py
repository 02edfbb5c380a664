"""Renders the notebooks as HTML pages, with Sphinx, MyST-NB and the theme Furo."""

import copy
import io
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from reglab.hosts.site.browser.page_names import (
    START_NOTEBOOK_STEM,
    get_page_name,
    rewrite_notebook_links,
)
from reglab.hosts.site.builder import sphinx_extension
from reglab.hosts.site.builder.figure_pages import FIGURE_PAGE_DIRECTORY, write_figure_pages
from reglab.hosts.site.builder.search import write_search_index
from reglab.hosts.site.builder.start_page import insert_instructions
from reglab.markup.delimiters import replace_formulas
from reglab.markup.headings import find_headings
from reglab.markup.templates import render_html
from reglab.markup.tex import find_tex_errors
from reglab.notebook_io.sections import resolve_cell_links

TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")
SPHINX_SETTINGS: dict[str, Any] = {
    "extensions": ["myst_nb", sphinx_extension.__name__],
    "language": "de",
    "smartquotes": False,
    "nb_execution_mode": "off",
    "myst_enable_extensions": ["amsmath", "dollarmath", "html_image", "strikethrough"],
    "myst_dmath_double_inline": True,
    "myst_all_links_external": True,  # `rewrite_notebook_links` resolves them instead
    "suppress_warnings": ["myst.header", "myst.strikethrough"],
    "html_theme": "furo",
    "html_math_renderer": "mathml",
    "html_copy_source": False,
    "html_use_index": False,
    "html_additional_pages": {"search": "search.html"},
    "templates_path": [str(TEMPLATE_DIRECTORY)],
    "pygments_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-dark",
}
# Furo has no German translation for these.
THEME_TRANSLATIONS = {
    ">Skip to content<": ">Zum Inhalt<",
    "  On this page\n": "  Auf dieser Seite\n",
    ">Back to top<": ">Nach oben<",
    '"Toggle site navigation sidebar"': '"Kapitel zeigen"',
    '"Toggle table of contents sidebar"': '"Abschnitte zeigen"',
    '"Toggle Light / Dark / Auto color theme"': '"Farben wechseln: hell, dunkel, automatisch"',
}


def write_pages(
    notebooks: Mapping[str, NotebookNode],
    sphinx_directory: Path,
    site_directory: Path,
    asset_directory_name: str,
) -> str:
    """Write a page for each notebook and each figure, and the search index. Return the warnings.

    Args:
        notebooks: The executed notebooks by stem. They are modified.
        sphinx_directory: A temporary source directory that already holds their images.
        asset_directory_name: The subdirectory of `site_directory` with the scripts and styles.
    """
    _write_sphinx_sources(notebooks, sphinx_directory)
    _, title = find_headings(notebooks[START_NOTEBOOK_STEM].cells[0].source)[0]
    downloads = {get_page_name(stem): f"notebooks/{quote(stem)}.ipynb" for stem in notebooks}
    settings = copy.deepcopy(SPHINX_SETTINGS) | {
        "project": title,
        "html_title": str(render_html(title)),
        "html_context": {
            "assets": asset_directory_name,
            "downloads": downloads,
            "figure_page_directory": FIGURE_PAGE_DIRECTORY,
        },
    }
    warnings = io.StringIO()
    with docutils_namespace():
        Sphinx(
            srcdir=sphinx_directory,
            confdir=None,
            outdir=site_directory,
            doctreedir=sphinx_directory / "_build" / "trees",
            buildername="html",
            confoverrides=settings,
            status=None,
            warning=warnings,
        ).build()
    for page in site_directory.glob("*.html"):
        html = _postprocess_page(page.read_text(encoding="utf-8"))
        page.write_text(html, encoding="utf-8")
        write_figure_pages(page, asset_directory_name)
        for message in find_tex_errors(html):
            warnings.write(f"In „{page.stem}“: {message}\n")
    for name in sphinx_extension.UNUSED_SCRIPTS:
        (site_directory / "_static" / name).unlink()
    write_search_index(site_directory)
    return warnings.getvalue().replace(f"{sphinx_directory}/", "")


def _write_sphinx_sources(notebooks: Mapping[str, NotebookNode], sphinx_directory: Path) -> None:
    # Links name cell IDs, so all are resolved before any notebook gets new ones.
    for notebook in notebooks.values():
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = resolve_cell_links(cell.source, notebooks)
    page_names = [get_page_name(stem) for stem in notebooks if stem != START_NOTEBOOK_STEM]
    for stem, notebook in notebooks.items():
        if stem == START_NOTEBOOK_STEM:
            insert_instructions(notebook, [*page_names, "website"])
        _adapt_to_myst(notebook, stem)
        nbformat.write(notebook, sphinx_directory / f"{get_page_name(stem)}.ipynb")
    shutil.copy(TEMPLATE_DIRECTORY / "website.md", sphinx_directory)


def _adapt_to_myst(notebook: NotebookNode, stem: str) -> None:
    """Add what MyST-NB requires and Jupyter does not: a title, a language and cell IDs."""
    notebook.metadata = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    notebook.nbformat_minor = 5
    cells = notebook.cells
    cells[:] = [cell for cell in cells if "notebook-only" not in cell.metadata.get("tags", [])]
    if not (cells and cells[0].cell_type == "markdown" and re.search("(?m)^# ", cells[0].source)):
        cells.insert(0, new_markdown_cell(f"# {stem.replace('_', ' ')}"))
    for index, cell in enumerate(cells):
        cell.id = f"cell-{index}"
        _inline_attachments(cell)
        if cell.cell_type == "markdown":
            # MyST finds a heading's formulas itself, so that its anchor and title keep their TeX.
            cell.source = replace_formulas(
                cell.source, sphinx_extension.create_formula_placeholder, skip_headings=True
            )


def _inline_attachments(cell: NotebookNode) -> None:
    """Replace the references to images that were pasted into `cell` with data URLs."""
    for name, mime_bundle in cell.pop("attachments", {}).items():
        for mime_type, content in mime_bundle.items():
            url = f"data:{mime_type};base64,{''.join(content.split())}"
            cell.source = cell.source.replace(f"attachment:{name}", url)


def _postprocess_page(html: str) -> str:
    html = sphinx_extension.convert_formulas(html)
    for english, german in THEME_TRANSLATIONS.items():
        html = html.replace(english, german)
    # That is the default alignment, and the attribute would add 10 kB to the start page.
    html = html.replace('<td class="text-left">', "<td>")
    # Names, punctuation and whitespace in code have the default colour; their tags add up to 20 kB.
    html = re.sub(r'<span class="[npw]">([^<]*)</span>', r"\1", html)
    return rewrite_notebook_links(html)
