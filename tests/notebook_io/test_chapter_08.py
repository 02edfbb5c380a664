"""After an update, chapter 8 computes on the table and the split that the student set up."""

import re
from contextlib import suppress

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from reglab.cli import main
from support.course_files import read_chapter_notebook
from support.releases import RELEASE_COMMITS, read_released_file

pytestmark = pytest.mark.usefixtures("isolated_jupyter_runtime")

NAME = "08_eigene_daten.ipynb"
OPEN_CELL, EXAMPLES_CELL, SPLIT_CELL = "022c2bb0", "a938f97a", "f5c21759"  # release 0.1.0
MY_TABLE_CELL, MY_SPLIT_CELL, TUNE_CELL = "5d0c41e7", "9be2f6a3", "256778dc"
ANSWER_CELL = "b41ffb81"
OPEN_FILE = 'table = reglab.open_table("miete.csv")'


@pytest.fixture(autouse=True)
def work_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (f"{30.5 + 7 * i % 23},{1 + i % 4},{300 + 13 * i % 97}" for i in range(40))
    (tmp_path / "miete.csv").write_text("\n".join(["qm,Zimmer,Miete", *rows]))


def write_copy(commit, replaced, inserted=None):
    """`replaced` and `inserted` map a cell id to its new source, or to that of a cell below it."""
    notebook = nbformat.reads(read_released_file(f"notebooks/{NAME}", commit), 4)
    for cell in list(notebook.cells):
        cell.source = replaced.get(cell.id, cell.source)
        if source := (inserted or {}).get(cell.id):
            notebook.cells.insert(notebook.cells.index(cell) + 1, new_code_cell(source))
    nbformat.write(notebook, NAME)


def edit_source(commit, cell_id, old, new):
    notebook = nbformat.reads(read_released_file(f"notebooks/{NAME}", commit), 4)
    (source,) = [cell.source for cell in notebook.cells if cell.id == cell_id]
    assert old in source
    return {cell_id: source.replace(old, new)}


def read_code():
    return [cell.source for cell in nbformat.read(NAME, 4).cells if cell.cell_type == "code"]


def update_and_run(until="tuned = reglab.tune("):
    """Return the variables of the updated notebook when it reaches the text `until`."""
    assert main(["update", "."]) == 0
    notebook, variables = nbformat.read(NAME, 4), {}
    nbformat.validate(notebook)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        source, is_last, _ = cell.source.partition(until)
        with suppress(*[Exception] * ("raises-exception" in cell.metadata.get("tags", []))):
            exec(re.sub(r"(?m)^%.*", "", source), variables)
        if is_last:
            break
    return variables


@pytest.mark.parametrize(
    "source",
    [
        OPEN_FILE,
        'import pandas as pd\npath = "miete.csv"\ntable = pd.read_csv(path)\ntable.head()',
        f"%precision 3\n{OPEN_FILE}",
    ],
)
def test_file_path_is_migrated(source):
    write_copy("884bfda", {OPEN_CELL: source})
    variables = update_and_run()
    assert list(variables["X_train"]) == ["qm", "Zimmer"]
    assert len(variables["y_train"]) == 32
    assert source in [cell.source for cell in nbformat.read(NAME, 4).cells]


def test_columns_rows_and_split_are_migrated():
    write_copy(
        "884bfda",
        {
            OPEN_CELL: OPEN_FILE,
            EXAMPLES_CELL: 'X, y = reglab.examples(table, "qm", ["Miete", "je Zimmer"])',
            SPLIT_CELL: "X_train, X_test, y_train, y_test = reglab.split(X, y, 0.5, seed=1)",
        },
        {
            "b55c895a": 'ratio = table["Miete"] / table["Zimmer"]\n'
            'table.insert(0, "je Zimmer", ratio)\ntable = table[table["Zimmer"] < 4]'
        },
    )
    variables = update_and_run()
    assert list(variables["X_train"]) == ["Miete", "je Zimmer"]
    assert (variables["y_train"].name, len(variables["y_train"])) == ("qm", 15)


def test_column_added_to_the_default_table_is_migrated():
    write_copy("884bfda", {}, {"b55c895a": 'table.insert(0, "Rest", table["Zylinder"] % 3)'})
    assert "Rest" in update_and_run()["X_train"]


def test_copy_that_was_merged_without_the_migration(run_released_command):
    write_copy("884bfda", {OPEN_CELL: OPEN_FILE})
    run_released_command("update", ".")
    assert list(update_and_run()["X_train"]) == ["qm", "Zimmer"]


@pytest.mark.parametrize(
    "body",
    [
        f"{OPEN_FILE}\n    return table",
        'return reglab.open_table("miete.csv", sep=",")',
        f"# Größe in m²\n    {OPEN_FILE}\n    return table.dropna(\n        how='all'\n    )",
        f"{OPEN_FILE}\n    if len(table):\n        return table\n    return None",
        f'"""Zwei\n    Zeilen."""\n    {OPEN_FILE}\n# Rand\n    return table',
    ],
)
def test_edited_function_is_migrated(body):
    write_copy("e5b8d58", {MY_TABLE_CELL: f"def my_table():\n    {body}\n\n\nmy_table().head()"})
    assert list(update_and_run()["X_train"]) == ["qm", "Zimmer"]
    assert all(comment in "".join(read_code()) for comment in re.findall("#.*", body))


def test_path_options_columns_and_answers_leave_the_functions():
    answer = edit_source("e5b8d58", ANSWER_CELL, '"A": ...', '"A": 4')
    write_copy(
        "e5b8d58",
        edit_source("e5b8d58", MY_TABLE_CELL, "open_table()", 'open_table("miete.csv", last=31)')
        | edit_source("e5b8d58", MY_SPLIT_CELL, "picks.target, picks.features", '"qm", ["Miete"]')
        | edit_source("e5b8d58", TUNE_CELL, "y_train)", "y_train, degrees=[1, 4],)")
        | answer,
        {TUNE_CELL: "sizes = len(my_table()), len(my_split()[0])"},
    )
    variables = update_and_run(until="tuned.plot_search")
    assert variables["sizes"] == (30, 24)
    assert (list(variables["X_train"]), variables["y_train"].name) == (["Miete"], "qm")
    assert variables["tuned"].degrees == [1, 4]
    code = "\n".join(read_code())
    assert answer[ANSWER_CELL] in code and "my_" not in code
    assert "# Hier können Sie Spalten umrechnen" in code
    calls = ("reglab.open_table(", "reglab.examples(", "reglab.split(", "reglab.tune(")
    assert [code.count(call) for call in calls] == [1, 1, 1, 1]
    assert code.count("groups=picks.groups") == 2 and "independent=picks.independent" in code


def test_the_released_recipe_for_time_series_is_migrated():
    recipe = "cut = round(0.8 * len(y))\n"
    recipe += "    return X.iloc[:cut], X.iloc[cut:], y.iloc[:cut], y.iloc[cut:]"
    line = "return reglab.split(X, y, 0.2, seed=0)"
    write_copy("e5b8d58", edit_source("e5b8d58", MY_SPLIT_CELL, line, recipe))
    assert list(update_and_run()["X_test"].index) == list(range(314, 392))


@pytest.mark.parametrize("source", [OPEN_FILE, "table = my_table()\ntable = table.head(20)"])
def test_scratch_cell_beside_the_functions_does_not_reach_the_model(source):
    write_copy("e5b8d58", {}, {MY_TABLE_CELL: source, "51ae9e72": "row_count = len(table)"})
    variables = update_and_run()
    assert variables["X_train"].shape[0] == 314
    assert variables["row_count"] == (40 if source == OPEN_FILE else 20)


@pytest.mark.parametrize("commit", RELEASE_COMMITS)
def test_an_unedited_copy_becomes_the_current_chapter(commit):
    write_copy(commit, {})
    assert main(["update", "."]) == 0
    sources = [cell.source for cell in nbformat.read(NAME, 4).cells]
    assert sources == [cell.source for cell in read_chapter_notebook(8).cells]


def test_a_second_update_changes_nothing():
    write_copy("e5b8d58", edit_source("e5b8d58", MY_TABLE_CELL, "table()\n  ", 'table("x")\n  '))
    assert main(["update", "."]) == 0
    cells = nbformat.read(NAME, 4).cells
    assert main(["update", "."]) == 0
    assert nbformat.read(NAME, 4).cells == cells
