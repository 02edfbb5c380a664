"""What `import reglab` does in a running IPython shell. Each test uses a new interpreter."""

import subprocess
import sys

IMPORT_IN_SHELL = """
import sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
import reglab
"""


def run_after_import(code, directory):
    command = [sys.executable, "-c", IMPORT_IN_SHELL + code]
    result = subprocess.run(command, cwd=directory, stdout=subprocess.PIPE, text=True, check=True)
    return result.stdout.split()


def test_import_loads_no_heavy_library(tmp_path):
    module_names = run_after_import("print(*sys.modules)", tmp_path)
    assert not {"anywidget", "ipywidgets", "matplotlib", "pandas"} & set(module_names)


def test_a_card_is_displayed_as_a_widget_with_static_output(tmp_path):
    code = """
data, metadata = shell.display_formatter.format(reglab.quiz("standbild"))
print(*sorted(data), *metadata)
"""
    assert run_after_import(code, tmp_path) == [
        "application/vnd.jupyter.widget-view+json",
        "text/html",
        "text/plain",
        "reglab",
    ]
