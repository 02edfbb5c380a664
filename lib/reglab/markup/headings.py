"""The headings of a Markdown text, and the anchors that link to them."""

import re

_CODE_FENCE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^(#+) (.+)$", re.MULTILINE)


def find_headings(markdown: str) -> list[tuple[int, str]]:
    """Return (level, title) of each "#" heading outside fenced code."""
    matches = _HEADING.findall(_CODE_FENCE.sub("", markdown))
    return [(len(hashes), title.strip()) for hashes, title in matches]


def format_anchor(title: str) -> str:
    """Return the URL fragment, without "#", that JupyterLab gives the heading `title`."""
    return re.sub(r"\\(?=\W)|`", "", title).replace(" ", "-")
