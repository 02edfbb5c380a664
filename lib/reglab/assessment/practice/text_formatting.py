"""Turns the strings, t-strings and numbers of a lecturer's template into a task's text."""

import inspect
import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from string.templatelib import Interpolation, Template, convert

import numpy as np

from reglab.assessment.practice.notation import format_matrix, format_tex
from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.formatting import format_number

type Text = str | Template

_PLACEHOLDER = "\ue000"  # a private-use character that stands for an interpolated value
_FORMULA = re.compile(r"(?<!\\)(\$\$.+?\$\$|\$(?!\s)[^$]+?(?<![\s\\])\$)", re.DOTALL)
# What Python makes of \frac, \theta or \neq in a string that is not raw.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f]|(?<=[^\n\t])\t[a-z]|\$\nu\b|\n(?:eq|abla)\b")
_TRAILING_OPERATOR = re.compile(r"(?:[-+*/]|\\cdot|\\times)\s*$")
_MAX_EXACT_DECIMALS = 6


def convert_number(value: object) -> Fraction | None:
    """Return `value` as a fraction, or None for NaN and infinity.

    A float is rounded to 12 significant digits and 10 decimals, which removes its rounding error
    and so the differences between platforms. Raises `InvalidTypeError` if `value` is no number.
    """
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise InvalidTypeError(f"Hier wird eine einzelne Zahl erwartet, nicht {value!r}.")
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if not math.isfinite(value):
        return None
    digit_count = 6 if isinstance(value, np.float32) else 12
    return round(Fraction(f"{float(value):.{digit_count}g}"), 10)


def format_markdown(text: Text) -> str:
    """Return `text` without its indentation, and the numbers of a t-string in German notation.

    Raises `InvalidTypeError` for any other type, and `InvalidValueError` for a control character.
    """
    parts = list(_flatten_text(text))
    values = iter([part for part in parts if not isinstance(part, str)])
    skeleton = "".join(part if isinstance(part, str) else _PLACEHOLDER for part in parts)
    result = ""
    for index, span in enumerate(_FORMULA.split(skeleton)):
        is_formula = index % 2 == 1
        if _CONTROL_CHARACTER.search(span):
            raise InvalidValueError(
                "Der Text enthält ein Steuerzeichen, wohl aus einem Befehl wie \\frac oder "
                '\\theta. Schreiben Sie ein r davor: r"…" oder rt"…".'
            )
        first_literal, *literals = span.split(_PLACEHOLDER)
        result += first_literal
        for literal in literals:
            part = next(values)
            formatted = _format_value(part.value, part.format_spec, is_formula)
            if is_formula:
                formatted = _group_operand(formatted, result, literal, part.format_spec)
            result += formatted + literal
    return inspect.cleandoc(result)


def format_plain_text(text: object) -> str:
    """Return a label, message or option on one line. `text` may also be a number.

    Raises `InvalidValueError` if it is empty or contains a formula.
    """
    result = " ".join(format_markdown(t"{text}").split())
    if not result:
        raise InvalidValueError("Beschriftungen, Meldungen und Optionen dürfen nicht leer sein.")
    if _FORMULA.search(result):
        raise InvalidValueError(
            f"„{result}“: Beschriftungen, Meldungen und Optionen sind reiner Text ohne Formeln. "
            "Zeichen wie θ₀, x² oder ŷ sind möglich."
        )
    return result


def is_sequence(value: object) -> bool:
    """Return whether `value` is an ordered collection other than a string."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _flatten_text(text: Text) -> Iterator[str | Interpolation[object]]:
    """Yield the literal parts of `text` and of the texts in it, and all other interpolations."""
    if not isinstance(text, str | Template):
        raise InvalidTypeError(f'Hier wird ein Text erwartet, "…" oder t"…", nicht {text!r}.')
    for part in [text] if isinstance(text, str) else text:
        if isinstance(part, str):
            yield part
        elif isinstance(value := convert(part.value, part.conversion), str | Template):
            yield from _flatten_text(value)
        else:
            yield part


def _format_value(value: object, format_spec: str, is_formula: bool) -> str:
    """Return a number, a list of numbers or, in a formula, a matrix."""
    if isinstance(value, str):
        return value
    if not is_sequence(value):
        return _format_scalar(value, format_spec, is_formula)
    items = list(value)  # type: ignore[call-overload]
    if is_formula and items and all(map(is_sequence, items)):
        return format_matrix(
            [_format_value(item, format_spec, True) for item in row] for row in items
        )
    separator = r";\ " if is_formula else "; "
    return separator.join(_format_value(item, format_spec, is_formula) for item in items)


def _format_scalar(value: object, format_spec: str, is_formula: bool) -> str:
    number = convert_number(value)
    if number is None:
        raise ZeroDivisionError(f"{value} ist keine endliche Zahl.")
    if format_spec.strip("+"):
        # Not `number`, which is 0 for a value that the format "e" shows.
        text = format(value.item() if isinstance(value, np.ndarray) else value, format_spec)
        text = text.replace(",", "\u202f").replace(".", ",").replace("-", "−")
        text = re.sub(r"^−(?=[0,]+$)", "", text)
    else:
        sign = format_spec if number >= 0 else ""
        is_exact = (number * 10**_MAX_EXACT_DECIMALS).denominator == 1
        if is_exact:
            text = sign + format_number(float(number), digits=15)
        elif not isinstance(value, Rational):
            text = sign + format_number(float(number), 4 if abs(number) >= 0.01 else None, digits=3)
        elif is_formula:
            return sign + format_tex(number)
        else:
            text = sign + str(number).replace("-", "−")
    return _convert_to_tex(text) if is_formula else text


def _convert_to_tex(number_text: str) -> str:
    tex = number_text.replace(",", "{,}").replace("−", "-").replace("\u202f", r"\,")
    tex = re.sub(r"e([-+]\d+)", lambda match: rf" \cdot 10^{{{int(match[1])}}}", tex)
    return tex.replace("%", r"\,\%")


def _group_operand(tex: str, before: str, after: str, format_spec: str) -> str:
    """Return `tex` with the parentheses and braces that it needs between `before` and `after`."""
    is_base = after.lstrip().startswith("^")
    if tex.startswith(r"\begin"):
        return tex
    if is_base and "frac" in tex:
        tex = rf"\left({tex}\right)"
    elif tex.startswith("-") and (is_base or _TRAILING_OPERATOR.search(before)):
        tex = f"({tex})"
    # The braces of the t-string also serve as those of an argument, as in \frac{a}{b} or x^{n}.
    is_argument = re.search(r"(?:[\^_}]|\\[a-zA-Z]+)\Z", before) and "+" not in format_spec
    return f"{{{tex}}}" if is_argument else tex
