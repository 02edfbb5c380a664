"""Converts the HTML of a card to Typst markup, so that the PDF matches the screen."""

from collections.abc import Sequence
from textwrap import indent
from xml.etree.ElementTree import Element, fromstring

from reglab.export.typst_math import UnsupportedElementError, convert_mathml, get_local_name
from reglab.export.typst_syntax import escape_markup, format_content, quote_string
from reglab.markup.markdown import render_markdown
from reglab.markup.templates import render_html

_BREAK_OPPORTUNITY = "\N{ZERO WIDTH SPACE}"
_BLOCK_NAMES = {
    "blockquote",
    "hr",
    "ol",
    "p",
    "pre",
    "table",
    "ul",
    *(f"h{n}" for n in range(1, 7)),
}


def convert_to_typst(markdown: str) -> str:
    """Return Typst markup that uses the functions `equation`, `numbers`, … of `pdf.typ`.

    Raises `UnsupportedElementError` for an HTML or MathML element that has no conversion.
    """
    return _convert_children(fromstring(render_html(t"<div>{render_markdown(markdown)}</div>")))


def _convert_children(element: Element) -> str:
    """Return the content of `element`, with a blank line between blocks."""
    blocks = [escape_markup(element.text or "")]
    for child in element:
        markup, tail = _convert_element(child), escape_markup(child.tail or "")
        if get_local_name(child) in _BLOCK_NAMES:
            blocks += [markup, tail]
        else:
            # These characters would continue a function call.
            separator = ";" if markup.startswith("#") and tail.startswith(tuple("(.;")) else ""
            blocks[-1] += markup + separator + tail
    return "\n\n".join(filter(None, (block.strip(" ") for block in blocks)))


def _convert_element(element: Element) -> str:
    match get_local_name(element):
        case "p" if _contains_only_formulas(element):
            return f"#equation({', '.join(f'${convert_mathml(child)}$' for child in element)})"
        case "p":
            return _convert_children(element)
        case "strong" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
            return f"#strong[{_convert_children(element)}]"
        case "em":
            return f"#emph[{_convert_children(element)}]"
        case "a":
            return (
                f"#link({quote_string(element.get('href') or '.')})[{_convert_children(element)}]"
            )
        case "code":
            return f"#raw({quote_string(element.text or '')})"
        case "pre":
            return f"#raw({quote_string(''.join(element.itertext()).rstrip())}, block: true)"
        case "br":
            return "#linebreak()"
        case "hr":
            return "#line(length: 100%, stroke: hairline)"
        case "blockquote":
            return f"#quote(block: true){format_content(_convert_children(element))}"
        case "ul":
            return _format_call("list", [format_content(_convert_children(li)) for li in element])
        case "ol":
            items = [format_content(_convert_children(li)) for li in element]
            return _format_call("enum", [f"start: {element.get('start', '1')}", *items])
        case "table":
            return _format_call("numbers", list(map(_convert_row, element.iter("tr"))))
        case "math" if element.get("display") == "block":
            return f"#equation($display({convert_mathml(element)})$)"
        case "math":
            return f"${convert_mathml(element)}$"
    raise UnsupportedElementError(get_local_name(element))


def _format_call(function: str, arguments: Sequence[str]) -> str:
    return f"#{function}(\n" + "".join(f"{indent(item, '  ')},\n" for item in arguments) + ")"


def _convert_row(row: Element) -> str:
    cells = ", ".join(f"[{_convert_children(cell)}]" for cell in row)
    return f"({cells},)" if len(row) == 1 else f"({cells})"


def _contains_only_formulas(paragraph: Element) -> bool:
    text = (paragraph.text or "") + "".join(child.tail or "" for child in paragraph)
    if text.strip(_BREAK_OPPORTUNITY):
        return False
    return all(get_local_name(child) == "math" and not child.get("display") for child in paragraph)
