"""Writes Python values and plain text as Typst source."""

import re
from collections.abc import Mapping, Sequence
from textwrap import indent

_MAX_INLINE_LENGTH = 90
_MARKUP_SYNTAX = re.compile(
    r"""[\\#\[\]$*_`<@~'"]"""
    r"|/(?=/|$)|-(?=[-?\d]|$)|\.(?=\.)"  # a comment or link, and the shorthands
    r"|(?:^|(?<=^\s))[-+/=]"  # a list or heading
)


class Source(str):
    """Typst code, which `format_value` inserts as it is."""

    __slots__ = ()


def escape_markup(text: str) -> str:
    """Return markup on one line that shows `text` literally."""
    escaped = _MARKUP_SYNTAX.sub(r"\\\g<0>", re.sub(r"[ \t\n\r\x85\u2028\u2029]+", " ", text))
    return re.sub(r"^(\s*\d+)\.(?=\s|$)", r"\1\\.", escaped)  # a numbered list


def quote_string(text: str) -> str:
    """Return a string literal."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return '"' + re.sub(r"[\x00-\x1f]", lambda match: rf"\u{{{ord(match[0]):x}}}", escaped) + '"'


def format_content(markup: str) -> Source:
    """Return a content block."""
    return Source(f"[\n{indent(markup, '  ')}\n]" if "\n" in markup else f"[{markup}]")


def format_value(value: object) -> str:
    """Return the literal for None, a bool, int, string, sequence or non-empty mapping."""
    match value:
        case Source():
            return value
        case str():
            return quote_string(value)
        case None | bool() | int():
            return str(value).lower()
        case Mapping():
            items = [f"{key}: {format_value(item)}" for key, item in value.items()]
        case Sequence():
            items = list(map(format_value, value))
        case _:
            raise TypeError(f"No Typst literal for {value!r}.")
    inline = ", ".join(items) + ("," if len(items) == 1 else "")
    if len(inline) <= _MAX_INLINE_LENGTH and "\n" not in inline:
        return f"({inline})"
    return "(\n" + "".join(f"{indent(item, '  ')},\n" for item in items) + ")"
