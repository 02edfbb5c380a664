"""Maps notebook names to page names."""

import re

START_NOTEBOOK_STEM = "00_start"
_RESERVED_PAGE_NAMES = {"genindex", "index", "scorm-launcher", "search", "website"}
_NOTEBOOK_LINK = re.compile(r'(<a [^>]*?href=")(?:\./)?([^":/#]+)\.ipynb(?=["#])')


def get_page_name(notebook_stem: str) -> str:
    """Return the page's file name without ".html". A reserved name gets a trailing underscore."""
    if notebook_stem == START_NOTEBOOK_STEM:
        return "index"
    if notebook_stem.lower() in _RESERVED_PAGE_NAMES:
        return f"{notebook_stem}_"
    return notebook_stem


def rewrite_notebook_links(html: str) -> str:
    """Return `html` with each link to a notebook in the same directory pointing to its page."""
    return _NOTEBOOK_LINK.sub(lambda match: f"{match[1]}{get_page_name(match[2])}.html", html)
