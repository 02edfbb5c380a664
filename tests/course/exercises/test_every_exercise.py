"""What holds for each exercise and quiz. Each chapter's own test brings independent answers."""

import ast
import json
import re

import numpy as np
import pandas as pd
import pytest

import reglab
from reglab.assessment.grading.solution import run_solution
from reglab.course.outline import CHAPTER_TITLES
from reglab.markup.markdown import render_inline_markdown, render_markdown
from reglab.registry import collect_by_chapter, merge_chapters
from support.course_files import get_code_cells, read_chapter_notebook

EXERCISES = collect_by_chapter("reglab.course.exercises", "EXERCISES")
QUIZZES = collect_by_chapter("reglab.course.exercises", "QUIZZES")


def parametrize_by_item(chapters):
    cases = [
        pytest.param(chapter, name, item, id=f"chapter_{chapter:02}-{name}")
        for chapter, items in chapters.items()
        for name, item in items.items()
    ]
    return pytest.mark.parametrize(("chapter", "name", "item"), cases)


def execute_code(code):
    names = {"np": np, "pd": pd, "reglab": reglab}
    exec(code, names)
    return names


def find_cell(chapter, call):
    (cell,) = [cell for cell in get_code_cells(chapter) if call in cell.source]
    return cell


def serialize_notebook(chapter):
    return json.dumps(read_chapter_notebook(chapter), ensure_ascii=False)


@pytest.mark.parametrize("chapter", CHAPTER_TITLES, ids="chapter_{:02}".format)
def test_each_chapter_asks_enough(chapter):
    assert len(EXERCISES[chapter]) >= 4
    assert len(QUIZZES[chapter]) >= 3
    assert len({quiz.right for quiz in QUIZZES[chapter].values()}) > 1


def test_no_name_is_used_twice():
    for chapters in (EXERCISES, QUIZZES):
        assert len(merge_chapters(chapters)) == sum(map(len, chapters.values()))


@parametrize_by_item(EXERCISES)
def test_the_solution_as_shown_passes(chapter, name, item):
    code = reglab.solution(name).data.split("```python\n")[1].split("```")[0]
    assert reglab.check(name, execute_code(code)[name]).passed


@parametrize_by_item(EXERCISES)
def test_the_empty_start_is_open(chapter, name, item):
    statements = ast.parse(find_cell(chapter, f'reglab.check("{name}", {name})').source).body
    start = [
        statement
        for statement in statements
        if ast.unparse(statement).startswith((f"{name} =", f"def {name}("))
    ]
    answer = execute_code(ast.unparse(start))[name]
    assert reglab.check(name, answer).verdict.state == "open"


@parametrize_by_item(EXERCISES)
def test_each_foreseen_mistake_gets_its_message(chapter, name, item):
    assert item.mistakes
    for message, mistake in item.mistakes.items():
        verdict = reglab.check(name, fill_ellipses(mistake, run_solution(name, item))).verdict
        assert (verdict.state, verdict.message) == ("wrong", message)


def fill_ellipses(mistake, right):
    """A mistake in one part of an answer leaves the other parts open; take the right ones."""
    if isinstance(mistake, dict):
        return {key: fill_ellipses(part, right[key]) for key, part in mistake.items()}
    if isinstance(mistake, list | tuple) and any(part is ... for part in mistake):
        return [fill_ellipses(part, other) for part, other in zip(mistake, right, strict=True)]
    return right if mistake is ... else mistake


@parametrize_by_item(
    {n: {k: e for k, e in items.items() if e.trials} for n, items in EXERCISES.items()}
)
def test_a_pasted_result_does_not_pass(chapter, name, item):
    for arguments in item.trials:
        result = item.observe(run_solution(name, item), *arguments)
        assert not reglab.check(name, lambda *_, result=result: result).passed


@parametrize_by_item(EXERCISES)
def test_no_other_cell_uses_the_answer_and_nothing_gives_it_away(chapter, name, item):
    exercise_cell = find_cell(chapter, f'reglab.check("{name}"')
    for cell in get_code_cells(chapter):
        used = {node.id for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Name)}
        assert cell is exercise_cell or name not in used
    assert len(item.hints) >= 2
    for secret in (*item.hints, item.explanation, item.code):
        assert json.dumps(secret, ensure_ascii=False)[1:-1] not in serialize_notebook(chapter)


@parametrize_by_item(QUIZZES)
def test_each_option_answers_with_its_reason(chapter, name, item):
    question = reglab.quiz(name)
    assert len(item.options) >= 3
    for index, (option, reason) in enumerate(item.options.items()):
        assert render_inline_markdown(reason) not in question.render_html()
        question.handle_action("pick", {"option": str(index)})
        assert render_inline_markdown(option) in question.render_html()
        assert render_inline_markdown(reason) in question.render_html()
        assert ("Richtig!" in question.render_html()) == (index == item.right)
    assert 0 <= item.right < len(item.options)


@parametrize_by_item(EXERCISES)
def test_every_formula_of_the_hints_and_the_explanation_is_set(chapter, name, item):
    page = re.sub(
        r"(?s)<code>.*?</code>", "", render_markdown("\n\n".join([*item.hints, item.explanation]))
    )
    assert not re.findall(r"[$\\].{0,20}", page)
    assert name == item.name


@parametrize_by_item(QUIZZES)
def test_no_star_or_underscore_of_a_quiz_is_taken_for_markup(chapter, name, item):
    for text in (item.question, *item.options, *item.options.values()):
        assert not re.findall(r"<em>|[$\\]", render_inline_markdown(text)), text


@parametrize_by_item(QUIZZES)
def test_the_saved_quiz_shows_the_question_but_no_reason(chapter, name, item):
    (output,) = find_cell(chapter, f'reglab.quiz("{name}")').outputs
    assert all(text in output.data["text/plain"] for text in (item.question, *item.options))
    assert not any(reason in serialize_notebook(chapter) for reason in item.options.values())
