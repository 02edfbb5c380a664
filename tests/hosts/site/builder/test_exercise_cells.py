"""How a cell's source is split for the page."""

import pytest

from reglab.hosts.site.builder.exercise_cells import (
    extract_required_definitions,
    parse_exercise_cell,
)
from reglab.notebook_io.cell_analysis import parse_statements


def test_only_the_required_definitions_are_extracted():
    source = "import pandas as pd\nx = pd.Series()\nn = 1\nn += 1\nrows = [n]\ntotal = sum(rows)"
    actual = extract_required_definitions(["total"], parse_statements(source))
    assert actual == "n = 1\nn += 1\nrows = [n]\ntotal = sum(rows)"


@pytest.mark.parametrize("check", ["reglab.check(task, f)", "reglab.check(task, answer=f)"])
def test_the_template_omits_the_task_and_the_check(check):
    source = f"task = reglab.Exercise('f = 1')\ndef f(x):\n    return ...\n\n\n{check}"
    cell = parse_exercise_cell(source, [])
    assert cell.answer_name == "f"
    assert cell.template == "def f(x):\n    return ..."


def test_the_value_template_keeps_only_the_answer():
    source = "# Laden\ntable = reglab.load('a')\nmass = ...  # in g\nreglab.check('mass', mass)"
    assert parse_exercise_cell(source, []).value_template == "mass = ...  # in g"


@pytest.mark.parametrize("source", ["", "reglab.check('a', f(1))", "reglab.check('a', a)\nb = 1"])
def test_a_cell_that_does_not_end_by_checking_a_variable_has_no_editor(source):
    assert parse_exercise_cell(source, []) is None
