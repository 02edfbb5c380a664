"""Advice on decimal commas and other notation: decimal_comma.py and syntax_advice.py."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.assessment.exercise import Exercise
from reglab.assessment.grading.decimal_comma import find_comma_literal
from reglab.assessment.grading.grader import grade_answer
from reglab.assessment.grading.syntax_advice import rewrite_cell

PAIR, DICTIONARY = "[0.5, 1.5]", "{'u': 0.5, 'v': [1.5, 2]}"
FUNCTION = "def a(x):\n    return 0.5 * x"


def grade_cell(solution, source):
    """Return the verdict for a cell with `source`, after the input transformer."""
    is_function = solution.startswith("def")
    exercise = Exercise(solution, trials=[(3,)]) if is_function else Exercise(f"a = {solution}")
    cell = rewrite_cell(f'{source}\nreglab.check("a", a)')
    verdicts = []

    class reglab:
        def check(name, answer):
            verdicts.append(grade_answer(name, exercise, answer, find_comma_literal(cell, name)))

    exec(cell, {"reglab": reglab})
    return verdicts[0]


@pytest.mark.parametrize(
    ("solution", "source", "number"),
    [
        ("0.5", "a = 0,5", "0,5"),
        ("0.5", "a = 0, 5", "0,5"),
        ("0.5", "a = -0,7", "0,7"),
        ("0.05", "a = 0,05", "0,05"),
        ("12", "a = 12,0", "12,0"),
        ("5.5", "a = 2 + 0,5 * 7", "0,5"),
        ("1234.5", "a = 1.234,5", "1.234,5"),
        ("0.5", "a = '0,5'", "0,5"),
        (PAIR, "a = [0,5, 1,5]", "0,5"),
        (PAIR, "a = [0,5,1,5]", "0,5"),
        (PAIR, "a = [0.5, 9,75]", "9,75"),
        (PAIR, "a = [0,5, ...]", "0,5"),
        (PAIR, "a = [0.5, 1,05]", "1,05"),
        (PAIR, "a = [0,5; 1,5]", "0,5"),
        (PAIR, "b = 1,5\na = [0.5, b]", "1,5"),
        (DICTIONARY, "a = {'u': 0,5, 'v': ...}", "0,5"),
        (DICTIONARY, "a = {\n 'v': [1,2],\n 'u': 0,05,\n}", "0,05"),
        (DICTIONARY, "a = {'v': [1, 2], 'u': 0, 5}", "0, 5"),
        (DICTIONARY, "a = {'u': 0.5, 'v': [1,7, 2]}", "1,7"),
        (FUNCTION, "def a(x):\n    return 0,5 * x", "0,5"),
        (FUNCTION, "def a(x):\n    return 0,05 * x", "0,05"),
    ],
)
def test_a_decimal_comma_gets_advice(solution, source, number):
    verdict = grade_cell(solution, source)
    assert verdict.state == "wrong"
    assert f"in {number} das Komma" in verdict.message


@pytest.mark.parametrize(
    ("solution", "source"),
    [
        ("0.5", "a = [1, 2]"),
        ("0.5", "a = (0.5, 1.5)"),
        ("0.5", "a = divmod(7, 2)"),
        ("0.5", "a = 'viel'"),
        (PAIR, "a = [1, 2, 3]"),
        (PAIR, "a = [1,2,3]"),
        (PAIR, "a = [1,2]"),
        (PAIR, "a = [0.5, 1.5, 2.5]"),
        (PAIR, "a = list(range(1,4))"),
        (DICTIONARY, "a = {'u': 1, 'v': [1, 2, 3]}"),
        (FUNCTION, "def a(x):\n    return x, 2"),
    ],
)
def test_no_advice_without_a_decimal_comma(solution, source):
    verdict = grade_cell(solution, source)
    assert verdict.state == "wrong"
    assert "Komma" not in verdict.message


@pytest.mark.parametrize(
    "cell", ["a = 0,05", "a = [1,2\nreglab.check('a', a)", "a = 05\nreglab.check('a', a)"]
)
def test_other_syntax_errors_and_cells_without_a_check_are_unchanged(cell):
    assert rewrite_cell(cell) == cell


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(
        st.from_regex(r"-?(0|[1-9][0-9]{0,3}),[0-9]{1,3}", fullmatch=True), min_size=1, max_size=4
    ),
    st.booleans(),
)
def test_any_numbers_with_commas_get_the_advice(numbers, as_dictionary):
    items = [f"'k{i}': {n}" for i, n in enumerate(numbers)] if as_dictionary else numbers
    brackets = "{%s}" if as_dictionary else "[%s]"
    solution = brackets % ", ".join(item.replace(",", ".") for item in items)
    assert "Dezimalpunkt" in grade_cell(solution, "a = " + brackets % ", ".join(items)).message


@pytest.mark.parametrize(
    ("solution", "source", "expected_advice"),
    [
        (PAIR, "a = [0.5; 1.5]", "Semikolon"),
        (PAIR, "a = (1;2)", "Semikolon"),
        (PAIR, "größe = max(1,2); a = [0.5; größe]  # 3,4", "Semikolon"),
        (DICTIONARY, "a = {\n 'u': 0.5;\n 'v': [1.5; 2]\n}", "Semikolon"),
        ("{'A', 'C'}", "a = {'A'; 'C'}", "Semikolon"),
        ("';'", "a = [1; 2]", "Semikolon"),
        (FUNCTION, "def a(x):\n    return max(x; 2)", "Semikolon"),
        (PAIR, "a = [0.5 1.5]", "Leerzeichen"),
        (PAIR, "a = [−0.5; 1.5]", "Bindestrich"),
        (PAIR, "a = [−0,05; 1,5]", "in 0,05 das Komma"),
        ("6", "a = 2 · 3", "Malzeichen"),
        ("9", "a = 3²", "Potenzen"),
        (FUNCTION, "def a(x):\n    return x²", "Potenzen"),
        ("'Bias'", "a = „Bias“", "Anführungszeichen"),
    ],
)
def test_notation_that_does_not_compile_gets_advice(solution, source, expected_advice):
    verdict = grade_cell(solution, source)
    assert verdict.state == "wrong"
    assert expected_advice in verdict.message


@pytest.mark.parametrize("code", ["a = [0.5; 1.5", "a = 1 000", "a = 1;; b = 2", "a = '−' +"])
def test_no_advice_on_a_symbol_that_is_not_the_cause(code):
    cell = f"{code}\nreglab.check('a', a)"
    assert rewrite_cell(cell) == cell


@pytest.mark.parametrize("call", ["check(task, a)", "# reglab.check('a', a)"])
def test_a_cell_that_does_not_call_reglab_check_is_unchanged(call):
    cell = f"a = 0,05\n{call}"
    assert rewrite_cell(cell) == cell
