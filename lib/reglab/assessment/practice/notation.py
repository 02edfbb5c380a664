"""Formats exact numbers, expressions and tables for the text of a task.

Functions return TeX without delimiters unless their docstring says otherwise. An argument of type
`Term` is a number or TeX.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from reglab.assessment.practice.task import (
    DEFAULT_DECIMALS,
    HUNDREDTH,
    AnswerField,
    ChoiceField,
    Rational,
    are_multiples,
)
from reglab.formatting import format_count, format_number

type Term = Rational | str


def format_plain(value: Rational, decimals: int = DEFAULT_DECIMALS) -> str:
    """Return plain text: exact up to four decimals, or else with `decimals` as in "≈ 0,33"."""
    if _is_short_decimal(value):
        return format_number(float(value), digits=13)
    return f"≈ {_format_rounded(value, decimals)}"


def format_answer(field: AnswerField) -> str:
    """Return the correct answer of `field` as plain text."""
    if isinstance(field, ChoiceField):
        return field.answer
    return format_plain(field.answer, field.decimals)


def append_colon(label: str) -> str:
    """Return `label` with a colon, unless it ends in one or is a question."""
    return label if label.endswith((":", "?")) else f"{label}:"


def format_points(count: int) -> str:
    """Return plain text such as "2 Punkte"."""
    return format_count(count, "Punkt", "Punkte")


def format_tex(value: Rational) -> str:
    """Return `value` exactly: with up to four decimals, or else as a fraction."""
    if _is_short_decimal(value):
        return _convert_to_tex(format_plain(value))
    sign = "-" if value < 0 else ""
    return sign + format_fraction(abs(value.numerator), value.denominator)


def format_result(value: Rational) -> str:
    """Return `value` exactly, and also rounded to two decimals if that differs."""
    if are_multiples(HUNDREDTH, value):
        return format_tex(value)
    return rf"{format_tex(value)} \approx {_convert_to_tex(_format_rounded(value))}"


def format_factor(value: Rational) -> str:
    """Return `value`, in parentheses if it is negative."""
    return f"({format_tex(value)})" if value < 0 else format_tex(value)


def format_fraction(numerator: Term, denominator: Term) -> str:
    return rf"\dfrac{{{_format_term(numerator)}}}{{{_format_term(denominator)}}}"


def format_sum(terms: Iterable[Term]) -> str:
    return " + ".join(map(_format_term, terms)).replace("+ -", "- ")


def format_difference(a: Rational, b: Rational) -> str:
    return f"{format_tex(a)} - {format_factor(b)}"


def format_product(a: Rational, b: Rational) -> str:
    return rf"{format_tex(a)} \cdot {format_factor(b)}"


def format_dot_product(a: Iterable[Rational], b: Iterable[Rational]) -> str:
    return format_sum(format_product(*pair) for pair in zip(a, b, strict=True))


def format_square_sum(values: Iterable[Rational]) -> str:
    return format_sum(f"{format_factor(value)}^2" for value in values)


def format_linear_combination(coefficients: Iterable[Rational], names: Iterable[str]) -> str:
    """Return for example 3 - x + 2x^2, without zero terms and unit factors."""
    terms = []
    for coefficient, name in zip(coefficients, names, strict=True):
        if name and abs(coefficient) == 1:
            terms.append(f"-{name}" if coefficient < 0 else name)
        elif coefficient:
            terms.append(format_tex(coefficient) + name)
    return format_sum(terms)


def format_prediction(theta: Sequence[Rational], x: Iterable[Rational]) -> str:
    """Return the linear model `theta`, intercept first, with `x` substituted for its features."""
    return format_sum([theta[0], format_dot_product(theta[1:], x)])


def format_tuple(values: Iterable[Rational]) -> str:
    """Return for example (1; 2)."""
    return "(" + r";\ ".join(map(format_tex, values)) + ")"


def format_matrix(rows: Iterable[Iterable[Term]]) -> str:
    body = r" \\ ".join(" & ".join(map(_format_term, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def format_vector(values: Iterable[Term]) -> str:
    """Return a column vector."""
    return format_matrix([value] for value in values)


def format_long_formula(first_part: str, *other_parts: str) -> str:
    """Return a Markdown paragraph with one formula that can wrap before each of `other_parts`."""
    # The empty group keeps the spacing of a leading binary operator.
    formulas = [f"${first_part}$", *(f"${{}}{part}$" for part in other_parts)]
    return "\n\n" + "\N{ZERO WIDTH SPACE}".join(formulas) + "\n\n"


def format_equation(left_side: str, *right_sides: Term) -> str:
    """Return a Markdown paragraph with the chain a = b = c.

    A TeX side is omitted if it only repeats one of the numeric sides.
    """
    numeric_sides = [format_tex(side) for side in right_sides if not isinstance(side, str)]
    parts = []
    for side in right_sides:
        if not isinstance(side, str):
            parts += _split_long_sum(f"= {format_result(side)}")
        elif side not in numeric_sides:
            parts += _split_long_sum(f"= {side}")
    return format_long_formula(left_side, *parts)


def format_table(rows: Mapping[str, Iterable[Term]]) -> str:
    """Return a Markdown table of `rows`, by label. The first row is the header."""
    cells = [
        [label, *(cell if isinstance(cell, str) else format_plain(cell) for cell in row)]
        for label, row in rows.items()
    ]
    cells.insert(1, [":--", *["--:"] * (len(cells[0]) - 1)])
    return "\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in cells) + "\n\n"


def format_example_table(rows: Mapping[str, Sequence[Term]]) -> str:
    """Return `format_table` of `rows` under a header that numbers the examples from 1."""
    example_count = len(next(iter(rows.values())))
    return format_table({"Beispiel": range(1, example_count + 1), **rows})


def _is_short_decimal(value: Rational) -> bool:
    return are_multiples(Fraction(1, 10_000), value)


def _format_rounded(value: Rational, decimals: int = DEFAULT_DECIMALS) -> str:
    """Return plain text, rounded half away from zero."""
    unit_count = int(abs(Fraction(value)) * 10**decimals + Fraction(1, 2))
    return format_number((unit_count if value > 0 else -unit_count) / 10**decimals, decimals)


def _convert_to_tex(number_text: str) -> str:
    return number_text.replace(",", "{,}").replace("−", "-")


def _format_term(term: Term) -> str:
    return term if isinstance(term, str) else format_tex(term)


def _split_long_sum(formula: str) -> list[str]:
    """Split `formula` at its middle "+" if it has at least three outside brackets."""
    depths = accumulate((character in "({") - (character in ")}") for character in formula)
    indices = [index for index, depth in enumerate(depths) if formula[index] == "+" and not depth]
    if len(indices) < 3:
        return [formula]
    middle = indices[len(indices) // 2]
    return [formula[: middle - 1], formula[middle:]]
