"""Converts Temml's MathML to Typst math."""

import re
from xml.etree.ElementTree import Element

from reglab.export.typst_syntax import quote_string

_ACCENTS = {
    "ˆ": "hat",
    "‾": "macron",
    "~": "tilde",
    "→": "arrow",
    "˙": "dot",
    "¨": "dot.double",
    "ˇ": "caron",
    "˘": "breve",
}
_BRACES = {"⏟": "underbrace", "⏞": "overbrace"}
_SYMBOLS = {"⋅": "dot.op", "⊤": "top", "′": "prime", "\N{FUNCTION APPLICATION}": ""}
_CLOSING_BRACKETS = {")": "(", "]": "[", "}": "{"}
_SCRIPT_NAMES = ("msub", "msup", "msubsup")
_QUAD_WIDTH = 1.0  # in em


class UnsupportedElementError(Exception):
    """An HTML or MathML element has no conversion to Typst."""


def get_local_name(element: Element) -> str:
    """Return the tag without its XML namespace."""
    return element.tag.rpartition("}")[2]


def convert_mathml(element: Element) -> str:
    """Return Typst math without delimiters, or raise `UnsupportedElementError`."""
    name, style = get_local_name(element), element.get("style", "")
    if name in ("mi", "mn", "mo", "mtext"):
        return _convert_token(element)
    parts = [convert_mathml(child) or '""' for child in element]
    row = _convert_row(element, parts)
    match name:
        case "mrow" if "border:" in style:
            return f"#box(stroke: 0.5pt, inset: 3pt, baseline: 3pt, ${row}$)"
        case "mrow" if _has_stretchy_fences(element):
            return f"lr({row})"
        case "math" | "mrow" | "mtd" | "mpadded":
            return row
        case "mstyle":
            return f"display({row})" if element.get("displaystyle") == "true" else row
        case "mspace":
            width = float(re.sub(r"[a-z]+$", "", element.get("width", "0")))
            return "quad" if width >= _QUAD_WIDTH else "thin" if width > 0 else ""
        case "mphantom":
            return f"std.hide({row})"
        case "menclose" if "border-top" in style:
            return f"overline({row})"
        case "menclose" if "border-bottom" in style:
            return f"underline({row})"
        case "menclose" if "strike" in element.get("notation", ""):
            return f"cancel({row})"
        case "mover" if element[1].text in _ACCENTS:
            return f"{_ACCENTS[element[1].text]}({parts[0]})"
        case "mover" | "munder" if element[1].text in _BRACES:
            return f"{_BRACES[element[1].text]}({parts[0]})"
        case "msub" | "msup" | "msubsup":
            return _attach_scripts(
                parts[0], "_" * ("sub" in name) + "^" * ("sup" in name), parts[1:]
            )
        case "munder" | "mover" | "munderover":
            operators = "_" * ("under" in name) + "^" * ("over" in name)
            return _attach_scripts(f"limits({parts[0]})", operators, parts[1:])
        case "msqrt":
            return f"sqrt({row})"
        case "mroot":
            return f"root({parts[1]}, {parts[0]})"
        case "mfrac" if element.get("linethickness") == "0px":
            return f"vec(delim: #none, {parts[0]}, {parts[1]})"
        case "mfrac":
            return f"frac({parts[0]}, {parts[1]})"
        case "mtable":
            return _convert_table(element, parts)
        case "mtr":
            return ", ".join(parts)
    raise UnsupportedElementError(name)


def _convert_token(element: Element) -> str:
    name, text = get_local_name(element), element.text or ""
    if name == "mn":
        return text if text.isdecimal() else f"num({quote_string(text)})"
    if name == "mtext" and not text.isalpha():  # a single word is a name, as in \text{Var}(X)
        return f"plain({quote_string(text)})" if text.strip() else "thin"
    if text == "|" and element.get("lspace") == "0.22em":
        return "divides"  # \mid
    if text in ("|", "‖") and element.get("stretchy") != "true":
        return f'class("normal", {text})'
    if len(text) > 1 or name == "mtext":
        return f"op({quote_string(text)})"
    symbol = _SYMBOLS.get(text, re.sub(r"""[,;:/\\#$&_^"'@√()\[\]{}]""", r"\\\g<0>", text))
    return f"upright({symbol})" if element.get("mathvariant") == "normal" else symbol


def _convert_row(element: Element, parts: list[str]) -> str:
    """Join `parts`, the children of `element`. Paired brackets are unescaped, and so scale."""
    parts = parts.copy()
    open_indices: list[int] = []
    for index, child in enumerate(element):
        # In (a + b)^2, the closing bracket is the base of the script.
        token = child[0] if get_local_name(child) in _SCRIPT_NAMES else child
        bracket = token.text if get_local_name(token) == "mo" else None
        if bracket in _CLOSING_BRACKETS.values() and token is child:
            open_indices.append(index)
        elif bracket in _CLOSING_BRACKETS and open_indices:
            start = open_indices.pop()
            if element[start].text == _CLOSING_BRACKETS[bracket]:
                parts[start] = parts[start].removeprefix("\\")
                parts[index] = parts[index].removeprefix("\\")
    # An empty group, but no other empty part, has an effect: it makes the next operator binary.
    visible = (
        part
        for part, child in zip(parts, element, strict=True)
        if part != '""' or get_local_name(child) == "mrow"
    )
    return " ".join(visible) or '""'


def _has_stretchy_fences(row: Element) -> bool:
    """Return whether `row` is a \\left…\\right that Typst would not scale by itself."""
    if len(row) < 2 or not all(item.get("stretchy") == "true" for item in (row[0], row[-1])):
        return False
    return _CLOSING_BRACKETS.get(row[-1].text or "", "") != row[0].text


def _attach_scripts(base: str, operators: str, scripts: list[str]) -> str:
    return base + "".join(
        operator + (script if script.isalnum() else f"({script})")
        for operator, script in zip(operators, scripts, strict=True)
    )


def _convert_table(table: Element, rows: list[str]) -> str:
    """Return a matrix, or aligned lines for `aligned` and `cases`, whose cells have a class."""
    if not any("tml-" in cell.get("class", "") for row in table for cell in row):
        return f"display(mat(delim: #none, column-gap: #0.9em, {'; '.join(rows)}))"
    is_left_aligned = all("tml-left" in cell.get("class", "") for row in table for cell in row)
    separator = " & quad & " if is_left_aligned else " & "
    lines = [
        ("& " if is_left_aligned else "") + separator.join(map(convert_mathml, row))
        for row in table
    ]
    return f"display(vec(delim: #none, gap: #0.5em, {', '.join(lines)}))"
