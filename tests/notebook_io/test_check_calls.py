import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.notebook_io.check_calls import find_check_calls

# Each prefix but the first makes the cell unparsable, which must not change the result.
PREFIXES = ["", "x = 0,05\n", "%precision 3\n", 'x = „Bias"\n', "x = [1,\n", "x = −3  # it's\n"]


def list_calls(source, **options):
    return [
        (call.function, ast.unparse(call.task), call.answer and ast.unparse(call.answer))
        for call in find_check_calls(source, **options)
    ]


@pytest.mark.parametrize("prefix", PREFIXES)
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('reglab.check("a", a)', [("check", "'a'", "a")]),
        ("reglab.check(task, a)", [("check", "task", "a")]),
        ("check(task, a)", [("check", "task", "a")]),
        ("reglab.check(task, answer=a)", [("check", "task", "a")]),
        ("reglab.check(answer=a, name='a')", [("check", "'a'", "a")]),
        ("reglab.check(\n    'a',  # :)\n    f(1, ')'),\n)", [("check", "'a'", "f(1, ')')")]),
        ("print('#', reglab.check('a', 1).passed)", [("check", "'a'", "1")]),
        ("[reglab.check(a, 1)]\nreglab.check(b, 2)", [("check", "a", "1"), ("check", "b", "2")]),
        ("# reglab.check('a', a)", []),
        ("text = \"reglab.check('a', a)\"", []),
        ("'''\nreglab.check('a', a)\n'''", []),
        ("validator.check('a', a)", []),
        ("def check(task, a): pass", []),
        ("reglab.check()", []),
        ("reglab.quiz('q')", []),
    ],
)
def test_calls_are_found_whether_or_not_the_cell_parses(prefix, source, expected):
    assert list_calls(prefix + source) == expected


@pytest.mark.parametrize("answer", ["0,05", "[1; 2]", "(1", "„Bias“"])
def test_call_with_an_unparsable_answer_keeps_its_task(answer):
    assert list_calls(f"reglab.check('a', {answer})") == [("check", "'a'", None)]


@pytest.mark.parametrize("prefix", PREFIXES)
def test_quizzes_and_positions(prefix):
    quiz, check = find_check_calls(
        f"{prefix}reglab.quiz('q')\nb = reglab.check(task, 1)", include_quizzes=True
    )
    line = prefix.count("\n") + 1
    assert (quiz.function, quiz.task_name, quiz.task_variable) == ("quiz", "q", None)
    assert (check.function, check.task_name, check.task_variable) == ("check", None, "task")
    assert [(quiz.line, quiz.column), (check.line, check.column)] == [(line, 0), (line + 1, 4)]


@pytest.mark.parametrize(
    ("earlier", "callee", "is_check"),
    [
        ("import reglab as rl", "rl.check", True),
        ("import numpy as rl", "rl.check", False),
        ("from reglab import check as grade", "grade", True),
        ("def check(a, b): pass", "check", False),
    ],
)
def test_earlier_statements_decide_what_a_name_means(earlier, callee, is_check):
    calls = find_check_calls(f"{callee}(task, a)", earlier=ast.parse(earlier).body)
    assert [call.callee for call in calls] == [callee] * is_check


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(["reglab.check(", *"()[],;'\"#\\\n a1=*\0\ud800"])).map("".join))
def test_any_text_is_accepted(source):
    assert len(find_check_calls(source)) <= source.count("reglab.check(")
