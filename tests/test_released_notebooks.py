"""Students keep their copies: the released notebooks run whole, and their answers still pass."""

import ast
import re
from textwrap import dedent

import nbformat
import pytest

from reglab.notebook_io.execution import execute_notebook
from support.releases import RELEASE_COMMITS, read_released_file

NOTEBOOK_NAMES = [
    "00_start",
    "01_grundlagen",
    "02_evaluation",
    "03_nichtlineare_modelle",
    "04_ueber_und_unteranpassung",
    "05_regularisierung",
    "06_bias_varianz",
    "07_klassifikation",
    "08_eigene_daten",
]
NOTEBOOKS = [(commit, name) for commit in RELEASE_COMMITS for name in NOTEBOOK_NAMES] + [
    ("e5b8d58", "09_pruefung")
]
# The released notebooks share their variables with the answers, so each gets a namespace.
ANSWER_CELL = """import numpy, pandas
namespace = {{"np": numpy, "pd": pandas, "reglab": reglab}}
exec({code!r}, namespace)
reglab.check({name!r}, namespace[{name!r}])"""


def iterate_released_solutions(commit, chapter):
    for node in ast.walk(
        ast.parse(read_released_file(f"lib/reglab/exercises/chapter_{chapter}.py", commit))
    ):
        match node:
            case ast.Assign([ast.Name("EXERCISES")], ast.Dict(names, calls)):
                for name, call in zip(names, calls, strict=True):
                    (code,) = [part.value for part in call.keywords if part.arg == "solution"]
                    yield name.value, dedent(code.value)


def get_output_kinds(cell):
    """Return the subset of {"picture", "output"} that `cell` displays."""
    data = [output.get("data", {}) for output in cell.outputs]
    has_picture = any(kind.startswith("image/") for bundle in data for kind in bundle)
    return {
        kind
        for kind, is_present in (("picture", has_picture), ("output", cell.outputs))
        if is_present
    }


@pytest.mark.parametrize(("commit", "name"), NOTEBOOKS)
def test_runs_whole_and_its_solutions_pass(commit, name, tmp_path):
    notebook = nbformat.reads(read_released_file(f"notebooks/{name}.ipynb", commit), as_version=4)
    solutions = {} if name == "09_pruefung" else dict(iterate_released_solutions(commit, name[:2]))
    released_cells = [
        (cell, get_output_kinds(cell)) for cell in notebook.cells if cell.cell_type == "code"
    ]
    answers = []
    for cell, _ in released_cells:
        for task in re.findall(r'reglab\.check\("(\w+)"', cell.source):
            answer = nbformat.v4.new_code_cell(ANSWER_CELL.format(name=task, code=solutions[task]))
            notebook.cells.insert(notebook.cells.index(cell) + 1, answer)
            answers.append(answer)
    execute_notebook(notebook, name, tmp_path)
    for cell, released_kinds in released_cells:
        assert get_output_kinds(cell) >= released_kinds, cell.source
    assert len(answers) == len(solutions)
    for cell in answers:
        assert cell.outputs[-1].data["text/plain"].startswith("✓ Richtig!"), cell.source
