"""Re-execute notebooks and store their outputs: static images and text, without widgets or timings.

uv run python tools/refresh.py [NOTEBOOK ...]
"""

import json
import sys
import time
from pathlib import Path

import nbformat

from reglab.assessment.store import PROGRESS_ENV_VAR
from reglab.files import write_file
from reglab.hosts.jupyter.server_extension import remove_widget_views
from reglab.notebook_io.checksums import add_baseline
from reglab.notebook_io.document import serialize_notebook
from reglab.notebook_io.execution import execute_notebook
from reglab.resources import NOTEBOOKS

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh_notebook(path: Path) -> None:
    """Store the outputs that a student without saved progress gets, and a new baseline."""
    notebook = nbformat.read(path, as_version=4)
    execute_notebook(notebook, path.name, Path.cwd(), environment={PROGRESS_ENV_VAR: "off"})
    notebook.metadata = nbformat.from_dict(METADATA)
    remove_widget_views(notebook)
    write_file(path, serialize_notebook(add_baseline(json.loads(nbformat.writes(notebook)))))


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb"))):
        start_time = time.perf_counter()
        refresh_notebook(path)
        print(f"{path.name}: {time.perf_counter() - start_time:.1f} s")
