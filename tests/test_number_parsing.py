from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.number_parsing import parse_number


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1e-3", Fraction(1, 1000)), ("−2,5E+2", -250), (" 1e06", 10**6)],
)
def test_an_exponent_is_accepted_only_on_request(text, expected):
    assert parse_number(text, allow_exponent=True) == expected
    assert parse_number(text) is None


@pytest.mark.parametrize("text", ["nan", "inf", "1e999", "1e", "e3", "1/0"])
def test_only_finite_numbers_are_accepted(text):
    assert parse_number(text, allow_exponent=True) is None


@settings(derandomize=True)
@given(st.floats(1e-90, 1e14) | st.floats(-1e14, -1e-90))
def test_a_float_survives_the_round_trip(value):
    text = f"{value:.17g}".replace(".", ",")
    parsed = parse_number(text, allow_exponent=True)
    assert float(parsed) == value
