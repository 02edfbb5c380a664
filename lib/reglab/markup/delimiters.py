"""Finds the formulas of a Markdown cell as Jupyter does: before the Markdown is parsed.

A Markdown parser would take a formula's line `- b` for a list item, and its `|` for a table's.
"""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt

_TEXT = r"(?:\\.|(?!\n[ \t]*\n)[^\\])"  # a character or an escape, within a paragraph
_INLINE_TEXT = r"(?:\\.|(?!\n[ \t]*\n)[^\\$])"
_TOKEN = re.compile(
    rf"""
      ^[ \t>]*(?P<fence>`{{3,}}(?=[^`\n]*$)|~{{3,}}).*?(?:^[ \t>]*(?P=fence)|\Z)
    | (?P<ticks>(?<!`)`+(?!`))(?:(?!\n[ \t]*\n).)+?(?<!`)(?P=ticks)(?!`)
    | <(?P<tag>code|pre)\b.*?</(?P=tag)> | <!--.*?-->
    | <\w+\s+[\w-]+=["'][^<>]*> | !\[[^\]\n]*\] | \]\([^)\s]*\)
    | \$\$(?P<display>(?:\\.|[^\\])+?)\$\$
    | \\\\\[(?P<bracketed>{_TEXT}+?)\\\\\]
    | (?P<environment>\\begin\{{(?P<name>[a-zA-Z]+\*?)\}}.*?\\end\{{(?P=name)\}})
    | \$(?P<inline>(?:\\(?:text|mbox)\{{[^{{}}]*\}}|{_INLINE_TEXT})++)\$
    | \\\\\((?P<parenthesized>{_TEXT}+?)\\\\\)
    | \\.
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_DISPLAY_GROUPS = ("display", "bracketed", "environment")
_INLINE_GROUPS = ("inline", "parenthesized")


def replace_formulas(
    markdown: str, replace: Callable[[str, bool], str], *, skip_headings: bool = False
) -> str:
    """Replace each formula outside code, in order, with `replace(tex, display)`."""
    skipped_lines = {
        line
        for token in MarkdownIt().parse(markdown)
        if token.type == "code_block" or (skip_headings and token.markup.startswith("#"))
        for line in range(*token.map or (0, 0))
    }

    def replace_token(match: re.Match[str]) -> str:
        group = next((name for name in (*_DISPLAY_GROUPS, *_INLINE_GROUPS) if match[name]), None)
        if group is None or markdown.count("\n", 0, match.start()) in skipped_lines:
            return match[0]
        tex = match[group]
        if markdown[: match.start()].rpartition("\n")[2].lstrip().startswith(">"):
            tex = re.sub(r"\n[ \t]*(?:> ?)+", "\n", tex)  # the block quote's markers
        return replace(tex, group in _DISPLAY_GROUPS)

    return _TOKEN.sub(replace_token, markdown)
