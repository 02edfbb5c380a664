"""Parses a number that a user typed, in German or English notation."""

import re
from fractions import Fraction

_DECIMAL = r"[+-]?(?:[0-9]{1,15}(?:\.[0-9]{0,25})?|\.[0-9]{1,25})"
_OPERAND = rf"(?:{_DECIMAL}|\({_DECIMAL}\))"  # worked solutions print a negative factor as (−2)
_QUOTIENT = re.compile(
    rf"(?P<numerator>{_OPERAND})(?:/(?P<denominator>{_OPERAND})|(?P<percent>%))?"
)
_PARENTHESIZED = re.compile(r"(?P<sign>[+-]?)\((?P<content>.*)\)")
_SCIENTIFIC = re.compile(rf"{_DECIMAL}[eE][+-]?[0-9]{{1,2}}")
# Replaces the decimal comma, dashes and division signs, and deletes equals signs.
_TO_ASCII = str.maketrans(",−–‑‐‒—:÷⁄", ".------///", "=≈\N{ZERO WIDTH SPACE}")


def parse_number(text: str, *, allow_exponent: bool = False) -> Fraction | None:
    """Return the exact value of `text`, or None if it is not a single finite number.

    Accepts "0,5", "0.5", "1/2", "50 %" and "(−2)", and "1e-3" if `allow_exponent` is true.
    """
    text = " ".join(text.translate(_TO_ASCII).split())
    # Only spaces around an operator are removed: "1 1/2" must not become 11/2.
    text = re.sub(r" ?([-+/%()]) ?", r"\1", text)
    if allow_exponent and _SCIENTIFIC.fullmatch(text):
        return Fraction(text)
    sign = 1
    if not _QUOTIENT.fullmatch(text) and (parenthesized := _PARENTHESIZED.fullmatch(text)):
        sign = -1 if parenthesized["sign"] == "-" else 1
        text = parenthesized["content"]
    if not (quotient := _QUOTIENT.fullmatch(text)):
        return None
    numerator = Fraction(quotient["numerator"].strip("()"))
    if quotient["denominator"]:
        denominator = Fraction(quotient["denominator"].strip("()"))
    else:
        denominator = Fraction(100 if quotient["percent"] else 1)
    return sign * numerator / denominator if denominator else None
