import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.formatting import format_number, format_subscript, format_superscript


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (-0.0, "0"),
        (100, "100"),
        (2025, "2025"),
        (5.3623451, "5,36235"),
        (-0.25, "−0,25"),
        (12345.6, "12\u202f345,6"),
        (0.9999999, "1"),
        (0.0001, "0,0001"),
        (1e-6, "10⁻⁶"),
        (-2.5e12, "−2,5·10¹²"),
        (math.nan, "nicht definiert"),
        (math.inf, "∞"),
        (-math.inf, "−∞"),
    ],
)
def test_significant_digits(value, text):
    assert format_number(value) == text


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [(0.5, 3, "0,500"), (-0.0001, 2, "0,00"), (49.6, 0, "50"), (1.234e15, 3, "1,23·10¹⁵")],
)
def test_fixed_decimals(value, decimals, text):
    assert format_number(value, decimals) == text


def test_raised_and_lowered_digits():
    assert (format_superscript(-120), format_subscript(309)) == ("⁻¹²⁰", "₃₀₉")


@settings(derandomize=True, deadline=None)
@given(st.floats(-1e300, 1e300, allow_subnormal=False))
def test_text_reads_back_as_the_value(value):
    text = format_number(value).translate(str.maketrans(",−", ".-", "\u202f"))
    plain = text.rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
    if plain != text:
        exponent = text[len(plain) :].translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"))
        plain = f"{plain.removesuffix('10').removesuffix('·') or 1}e{exponent}"
    assert float(plain) == pytest.approx(value, rel=5.1e-6, abs=0)
