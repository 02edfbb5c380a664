from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.assessment.practice.marking import NOT_A_NUMBER_MESSAGE, grade_field
from reglab.assessment.practice.task import NumberField
from reglab.number_parsing import parse_number


@pytest.mark.parametrize(
    "text",
    ["0,5", "0.5", "1/2", " 1 / 2 ", ",5", "+0,50", "50 %", "1,5/3", "−1/−2", "= 0,5", "1:2"],
)
def test_spellings_of_a_half(text):
    assert parse_number(text) == Fraction(1, 2)


@pytest.mark.parametrize("text", ["-3", "−3", "– 3", "-3,", "3/-1", "≈ −3,00", "\u00a0-3\u202f"])
def test_spellings_of_a_minus(text):
    assert parse_number(text) == -3


@pytest.mark.parametrize(
    "text",
    ["abc", "-", ",", "1/0", "1 1/2", "1½", "2²", "1,2,3", "1.000,5", "nan", "inf", "1e999", "2+3"],
)
def test_an_unparsable_entry_gets_advice(text):
    assert grade_field(NumberField("x", 5), text).message == NOT_A_NUMBER_MESSAGE


@settings(derandomize=True, max_examples=300)
@given(st.text() | st.text("0123456789,./-+ %"))
def test_no_entry_raises(text):
    assert grade_field(NumberField("x", 5), text).is_correct == (parse_number(text) == 5)


@pytest.mark.parametrize(
    ("answer", "correct", "wrong"),
    [
        (Fraction(2, 3), ["0,67", "0,66", "0,667", "4/6"], ["0,68", "0,65", "0,7"]),
        (Fraction(1, 8), ["0,125", "0,13", "0,12"], ["0,14", "0,1"]),
        (Fraction(3, 10), ["0,3", "0.30000000000000004"], ["0,31", "0,29"]),
        (6, ["6", "6,00", "12/2"], ["6,01", "5,99"]),
    ],
)
def test_only_what_needs_rounding_may_be_rounded(answer, correct, wrong):
    assert [
        text for text in correct + wrong if grade_field(NumberField("x", answer), text).is_correct
    ] == correct


def test_an_overlong_number_is_rejected():
    assert parse_number("9" * 5000) is None


def test_near_misses_are_named():
    assert "grob gerundet" in grade_field(NumberField("x", Fraction(2, 3)), "0,7").message
    assert "Vorzeichen" in grade_field(NumberField("x", 4), "-4").message
    assert grade_field(NumberField("x", 4), "7").message == ""


@pytest.mark.parametrize(
    "text", ["(-2)", "( −2,0 )", "-(2)", "(−4)/2", "4/(-2)", "(4)/(-2)", "(-4/2)", "-(4/2)", "—2"]
)
def test_parentheses_as_in_the_worked_solution(text):
    assert grade_field(NumberField("x", -2), text).is_correct


@pytest.mark.parametrize("text", ["(-2", "-2)", "()", "2(3)", "(2)(3)", "(1; 2)", "(1)/(0)"])
def test_parentheses_around_no_single_number(text):
    assert parse_number(text) is None
