"""Detects a decimal comma that Python has read as a separator, as in `0,5` or `[0,5, 1,5]`.

Such an answer compiles, and has too many items. syntax_advice.py handles those that do not compile.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import Any

from reglab.assessment.grading.comparison import get_items, is_equivalent
from reglab.notebook_io.cell_analysis import parse_statements

# Digits around a comma, with optional thousands points and a space: "0,5", "1.234,5" or "0, 5".
LENIENT_COMMA_NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d{3})*, ?\d+")
# Exactly two groups of digits without a space, so that the list [1,2,3] does not match.
STRICT_COMMA_NUMBER = re.compile(r"(?<![\w.])(?<!\d,)\d+(?:\.\d{3})*,\d+(?![\d.]|,\d)")
MAX_ITEM_COUNT = 16  # the number of ways to join items grows exponentially


def find_comma_literal(source: str, name: str) -> str:
    """Return the first number like "0,5" in a list or tuple that defines `name`, or ""."""
    for statement in parse_statements(source):
        match statement:
            case ast.Assign([ast.Name(defined)]) | ast.FunctionDef(defined) if defined == name:
                for node in ast.walk(statement):
                    if isinstance(node, ast.List | ast.Tuple):
                        segment = ast.get_source_segment(source, node) or ""
                        if number := STRICT_COMMA_NUMBER.search(segment):
                            return number[0]
    return ""


def describe_decimal_comma(
    actual: Any, expected: Any, tolerance: float = 0.0, comma_literal: str = ""
) -> str:
    """Return advice if a comma has split a number in `actual`, or "".

    `comma_literal` is the result of `find_comma_literal`, if the answer's source is known.
    """
    number = _find_split_number(actual, expected, tolerance, comma_literal)
    if not number:
        return ""
    advice = (
        f"Python trennt Nachkommastellen mit einem Punkt: Ersetzen Sie in {number} das Komma "
        "durch einen Dezimalpunkt."
    )
    return f"{advice} Der Tausenderpunkt entfällt." if "." in number else advice


def _find_split_number(actual: Any, expected: Any, tolerance: float, comma_literal: str) -> str:
    if isinstance(expected, str | set):
        return ""
    if isinstance(actual, str):
        text = actual.strip()
        return text if LENIENT_COMMA_NUMBER.fullmatch(text.lstrip("-−")) else ""
    actual_items, expected_items = get_items(actual), get_items(expected)
    if not actual_items:
        return ""
    if expected_items and actual_items.keys() == expected_items.keys():
        for key, item in expected_items.items():
            if number := _find_split_number(actual_items[key], item, tolerance, comma_literal):
                return number
        return ""
    expected_count = len(expected_items) if expected_items else 1
    max_count = min(2 * expected_count, MAX_ITEM_COUNT)
    if isinstance(actual, Mapping) or not expected_count < len(actual_items) <= max_count:
        return ""
    if comma_literal:
        return comma_literal
    # Without a literal in the source, require that joining adjacent items gives the solution.
    if isinstance(actual, list | tuple):
        for items, number in _iterate_joinings(list(actual)):
            if number and is_equivalent(items, expected, tolerance):
                return number
    return ""


def _iterate_joinings(items: list[Any]) -> Iterator[tuple[list[Any], str]]:
    """Yield each way to join adjacent integers into decimals, with the first pair joined or ""."""
    if len(items) < 2:
        yield items, ""
        return
    first, second = items[:2]
    for rest, number in _iterate_joinings(items[1:]):
        yield [first, *rest], number
    if type(first) is int and type(second) is int and second > 0:
        for rest, _ in _iterate_joinings(items[2:]):
            yield [float(f"{first}.{second}"), *rest], f"{first},{second}"
