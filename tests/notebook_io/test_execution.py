import sys

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from reglab.errors import InvalidValueError
from reglab.notebook_io.execution import execute_notebook


def test_kernel_gets_interpreter_directory_environment_and_setup(tmp_path):
    source = "print(sys.prefix, os.getcwd(), os.environ['GREETING'], sep='\\n')"
    notebook = new_notebook(cells=[new_code_cell(source)])
    options = {"environment": {"GREETING": "Hallo"}, "setup_code": "import os, sys"}
    execute_notebook(notebook, "a.ipynb", tmp_path, **options)
    (cell,) = notebook.cells
    assert cell.outputs[0].text.splitlines() == [sys.prefix, str(tmp_path), "Hallo"]
    assert cell.metadata == {}


def test_error_names_the_notebook_and_the_first_untagged_cell(tmp_path):
    tagged_cell = new_code_cell("undefined", metadata={"tags": ["raises-exception"]})
    notebook = new_notebook(cells=[tagged_cell, new_code_cell("1 / 0")])
    with pytest.raises(InvalidValueError, match=r"(?s)„a.ipynb“.*1 / 0.*ZeroDivisionError"):
        execute_notebook(notebook, "a.ipynb", tmp_path)
    assert [cell.execution_count for cell in notebook.cells] == [1, 2]
