"""The section structure of a notebook, and links to its sections."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from reglab.markup.headings import find_headings, format_anchor

_CELL_LINK = re.compile(r"(?P<stem>[\w-]+)\.ipynb#cell-id=(?P<cell_id>[\w-]+)")


def iterate_cells_with_headings(cells: Sequence[Any]) -> Iterator[tuple[Any, list[str]]]:
    """Yield each cell with the titles of the sections that contain its end, outermost first."""
    stack: list[tuple[int, str]] = []
    for cell in cells:
        if cell["cell_type"] == "markdown":
            for level, title in find_headings("".join(cell["source"])):
                while stack and stack[-1][0] >= level:
                    stack.pop()
                stack.append((level, title))
        yield cell, [title for _, title in stack]


def resolve_cell_links(markdown: str, notebooks: Mapping[str, Any]) -> str:
    """Replace each link to a cell by a link to the cell's highest-level heading.

    `notebooks` maps file stems to notebooks; other links are left unchanged. The notebooks link
    by cell id where a heading has an umlaut, which JupyterLab cannot resolve from Markdown.
    """

    def resolve_link(link: re.Match[str]) -> str:
        stem = link["stem"]
        headings = [
            heading
            for cell in (notebooks[stem]["cells"] if stem in notebooks else [])
            if cell.get("id") == link["cell_id"]
            for heading in find_headings("".join(cell["source"]))
        ]
        if not headings:
            return link[0]
        _, title = min(headings, key=lambda heading: heading[0])
        return f"{stem}.ipynb#{format_anchor(title)}"

    return _CELL_LINK.sub(resolve_link, markdown)
