import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.assessment.exercise import Exercise
from reglab.assessment.grading.grader import grade_answer

DOUBLE = Exercise(
    solution="def double(x):\n    return 2 * x",
    explanation="Zweimal x.",
    hints=["erster", "zweiter"],
    mistakes={"Das ist das Quadrat.": lambda x: x**2},
    trials=[(np.array([1.0, 2.0]),), (np.array([3.0, 0.0, -1.0]),)],
)


def grade_value(code, answer, **options):
    exercise = Exercise(f"a = {code}", "", ["h"], options.pop("mistakes", {}), **options)
    return grade_answer("a", exercise, answer)


def double_in_place(x):
    x *= 2
    return x


@pytest.mark.parametrize(
    "function",
    [lambda x: x + x, lambda x: [2 * v for v in x], lambda x: pd.Series(2 * x), double_in_place],
)
def test_a_correct_function_passes_repeatedly(function):
    assert [grade_answer("double", DOUBLE, function).state for _ in range(2)] == ["right"] * 2


@pytest.mark.parametrize(
    ("answer", "expected_text"),
    [
        (lambda x: x * x, "Das ist das Quadrat."),
        (lambda x: None, "return"),
        (lambda x: np.outer(x, x), "Form (2, 2)"),
        (lambda x: "4", "Anführungszeichen"),
        (lambda x: 2 * abs(x), "weicht"),
        (lambda: 1, "Fehler"),
        (np.array([2.0, 4.0]), "Funktion selbst"),
    ],
)
def test_the_message_names_the_fault_of_a_function(answer, expected_text):
    verdict = grade_answer("double", DOUBLE, answer)
    assert verdict.state == "wrong"
    assert expected_text in verdict.message


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (lambda x: np.ones((4, 1)) @ np.ones(2), "Einsenspalte"),
        (lambda x: np.ones((4, 2)) @ 0, "ein Array sein"),
        (lambda x: np.ones((4, 2)) * np.ones(2) - np.ones(4), "Matrixprodukt heißt @"),
        (lambda x: np.ones(2) ^ 2, "mit **"),
    ],
)
def test_common_numpy_errors_are_explained(function, advice):
    assert advice in grade_answer("double", DOUBLE, function).message


@pytest.mark.parametrize(
    ("solution", "answer", "state"),
    [
        ("1 / 3", 0.33, "right"),
        ("1 / 3", 0.35, "wrong"),
        ("1 / 3", np.nan, "wrong"),
        ("'Varianz'", " varianz", "right"),
        ("[1, 2]", np.array([[1], [2]]), "right"),
        ("[1, 2]", (1, ...), "open"),
        ("{'a': 1, 'b': 'x'}", {"b": "X", "a": 1.0}, "right"),
        ("{'a': 1, 'b': 'x'}", {"a": ..., "b": "x"}, "open"),
        ("{3, 10}", [10, 3], "right"),
    ],
)
def test_values_are_compared_regardless_of_container_and_case(solution, answer, state):
    assert grade_value(solution, answer, tolerance=0.005).state == state


@pytest.mark.parametrize(
    ("solution", "answer", "expected_text"),
    [
        ("3.5", (3, 5), "Punkt"),
        ("3.5", "3,5", "Dezimalpunkt"),
        ("{'a': 1, 'b': 7.25}", {"a": 1, "b": 2}, "„b“"),
        ("{'a': 1, 'b': 7.25}", {"a": 1}, "Schlüsseln"),
    ],
)
def test_the_message_names_the_fault_of_a_value_without_the_solution(
    solution, answer, expected_text
):
    verdict = grade_value(solution, answer)
    assert expected_text in verdict.message
    assert "7.25" not in repr(verdict)
    assert "3.5" not in repr(verdict)


arbitrary_values = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=3) | st.complex_numbers(),
    lambda children: (
        st.lists(children, max_size=3) | st.dictionaries(st.sampled_from("ab"), children)
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    arbitrary_values, st.sampled_from(["7.25", "[7.25, 1]", "'Bias'", "{'a': 7.25}", "{7.25, 1}"])
)
def test_no_answer_crashes_the_check(answer, solution):
    assert grade_value(solution, answer).state == "wrong"
    assert grade_answer("double", DOUBLE, lambda x: answer).state == "wrong"
