"""A fitted polynomial as a line of text that gives the model's predictions when typed in again."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reglab.formatting import format_number, format_subscript, format_superscript
from reglab.solver.inputs import Array, Names
from reglab.solver.monomials import compute_monomials, index_terms

MAX_TERMS = 12  # a longer formula is abridged
MIN_DIGITS = 6
MAX_DIGITS = 15

UNKNOWN_NOTE = "(? steht für einen Wert, der in der Rundung untergeht)"
INEXACT_NOTE = "(Eingetippt ergibt die gerundete Formel nicht die Vorhersagen von predict.)"


@dataclass(frozen=True)
class Polynomial:
    """A polynomial in x − `center`, (n,). `errors` bounds each coefficient's rounding error."""

    coefficients: Array
    errors: Array
    center: Array
    degree: int

    def round_coefficients(self, max_digits: int) -> Array:
        """Return each coefficient with the digits that `errors` leaves, or NaN for none."""
        pairs = zip(self.coefficients, self.errors, strict=True)
        return np.array([_round_coefficient(value, error, max_digits) for value, error in pairs])

    def find_digit_count(self, X: Array, predictions: Array, y_range: float) -> int | None:
        """Return the fewest significant digits that reproduce `predictions` at the rows of `X`.

        The tolerance is 1e-5 of the predictions' size and 1e-4 of `y_range`. Returns None if
        double precision has too few digits for that.
        """
        size = max(abs(predictions).max(), y_range)
        tolerance = np.clip(1e-4 * y_range, 1e-13 * size, 1e-5 * size)
        design = compute_monomials(X - self.center, self.degree)
        for digit_count in range(MIN_DIGITS, MAX_DIGITS + 1):
            rounded = self.round_coefficients(digit_count)
            evaluation_error = np.finfo(float).eps * (abs(design) @ abs(rounded))
            if np.all(abs(design @ rounded - predictions) + evaluation_error <= tolerance):
                return digit_count
        return None


def format_formula(
    expand_around: Callable[[Array], Polynomial],
    X: Array,
    predictions: Array,
    y_range: float,
    names: Names,
) -> str:
    """Return for example "h(x) = 1 + 2·x − 0,5·x²", with the column `names` on a second line.

    `expand_around(center)` gives the model in powers of x − center, and `predictions` are its
    values at the rows of `X`. Far from x = 0 the terms cancel, so they get more digits; where no
    number of digits is enough, the formula is written in powers of x − (the middle of `X`).
    """
    raw = expand_around(np.zeros(X.shape[1]))
    if len(raw.coefficients) - 1 > MAX_TERMS:
        return _format_polynomial(raw, MIN_DIGITS, names)
    if digit_count := raw.find_digit_count(X, predictions, y_range):
        return _format_polynomial(raw, digit_count, names)
    centered = expand_around(_find_round_center(X))
    if digit_count := centered.find_digit_count(X, predictions, y_range):
        return _format_polynomial(centered, digit_count, names)
    return f"{_format_polynomial(raw, MIN_DIGITS, names)}\n{INEXACT_NOTE}"


def list_symbols(feature_count: int) -> list[str]:
    """Return "x" for one feature, and "x₁", "x₂", … for several."""
    if feature_count == 1:
        return ["x"]
    return [f"x{format_subscript(j + 1)}" for j in range(feature_count)]


def format_term(term: tuple[int, ...], variables: list[str]) -> str:
    """Return for example "x₁²·x₂" for the `term` (0, 0, 1)."""
    powers = Counter(term).items()
    return "·".join(variables[j] + (format_superscript(k) if k > 1 else "") for j, k in powers)


def _round_coefficient(value: float, error: float, max_digits: int) -> float:
    for digit_count in range(max_digits, 0, -1):
        if error <= abs(value) * 10.0**-digit_count:
            return float(f"{value:.{digit_count - 1}e}")
    return np.nan


def _find_round_center(X: Array) -> Array:
    """Return a number with few digits near the middle of each column's range."""
    low, high = X.min(axis=0), X.max(axis=0)
    radius = high / 2 - low / 2
    step = 10.0 ** np.floor(np.log10(np.where(radius > 0, radius, 1)))
    center = np.round((low + radius) / step) * step
    return np.array([float(f"{value:.{MAX_DIGITS}g}") for value in center])


def _format_polynomial(polynomial: Polynomial, digit_count: int, names: Names) -> str:
    feature_count = len(polynomial.center)
    symbols = list_symbols(feature_count)
    variables = [
        f"({symbol} {_format_summand(-center)})" if center else symbol
        for symbol, center in zip(symbols, polynomial.center, strict=True)
    ]
    intercept, *slopes = coefficients = polynomial.round_coefficients(digit_count)
    summands = []
    for slope, term in zip(
        slopes, list(index_terms(feature_count, polynomial.degree))[1:], strict=True
    ):
        summands.append("·".join([_format_summand(slope), format_term(term, variables)]))
    text = " ".join([f"h(x) = {_format_value(intercept)}", *_abridge_list(summands, "+ …")])
    has_unknown_value = "?" in text
    if len(summands) > MAX_TERMS:
        text += f"  ({len(coefficients)} Parameter)"
    legend = [f"{symbol} = {name}" for symbol, name in zip(symbols, names, strict=False)]
    if polynomial.degree > 0 and names and list(names) != symbols:
        text += "\nmit " + ", ".join(_abridge_list(legend, "…"))
    return f"{text}\n{UNKNOWN_NOTE}" if has_unknown_value else text


def _format_value(value: float) -> str:
    return "?" if np.isnan(value) else format_number(value, digits=MAX_DIGITS)


def _format_summand(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {_format_value(abs(value))}"


def _abridge_list(items: list[str], ellipsis: str) -> list[str]:
    return items if len(items) <= MAX_TERMS else [*items[:4], ellipsis, items[-1]]
