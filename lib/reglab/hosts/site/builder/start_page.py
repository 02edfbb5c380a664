"""Adds what only the website's start page has: an opening figure, and the site's instructions."""

import re
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

_INSTRUCTIONS_PATH = Path(__file__).with_name("templates") / "start.md"
# Jupyter shows no comment, so the notebook's first screen keeps its room for the contents.
_FIGURE_COMMENT = re.compile(r"(?m)^<!-- website: (reglab\..+) -->$")
_CONTENTS_CELL_ID = "site-contents"


def insert_opening_figure(notebook: NotebookNode) -> None:
    """Replace the line `<!-- website: reglab.figure(…) -->` in the first cell with a code cell.

    `notebook` is modified, and has yet to be executed. Without that line, nothing changes.
    """
    if not notebook.cells or notebook.cells[0].cell_type != "markdown":
        return
    title_cell = notebook.cells[0]
    if match := _FIGURE_COMMENT.search(title_cell.source):
        contents_cell = new_markdown_cell(title_cell.source[match.end() :], id=_CONTENTS_CELL_ID)
        if "attachments" in title_cell:
            contents_cell.attachments = title_cell.attachments
        title_cell.source = title_cell.source[: match.start()]
        figure_cell = new_code_cell(f"import reglab\n\n{match[1]}", id="site-opening-figure")
        notebook.cells[1:1] = [figure_cell, contents_cell]


def insert_instructions(notebook: NotebookNode, page_names: Sequence[str]) -> None:
    """Insert the site's instructions below the contents, and Sphinx's list of `page_names`."""
    cell_ids = [cell.get("id") for cell in notebook.cells]
    index = 1 + (cell_ids.index(_CONTENTS_CELL_ID) if _CONTENTS_CELL_ID in cell_ids else 0)
    toctree = "\n".join(["```{toctree}", ":hidden:", *page_names, "```"])
    instructions = _INSTRUCTIONS_PATH.read_text(encoding="utf-8")
    notebook.cells[index:index] = [new_markdown_cell(toctree), new_markdown_cell(instructions)]
