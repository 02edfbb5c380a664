import shutil

import pytest

from reglab.assessment.store import PROGRESS_DIRECTORY_NAME
from reglab.resources import NOTEBOOKS
from support.course_files import write_notebook
from support.jupyterlab import open_notebook, run_all_cells, start_jupyterlab, stop_kernel


@pytest.fixture(scope="module")
def notebook_directory(tmp_path_factory):
    """The server's root directory, with a copy of the course in "Übung 1"."""
    directory = tmp_path_factory.mktemp("lab")
    shutil.copytree(NOTEBOOKS, directory / "Übung 1", ignore=shutil.ignore_patterns(".*"))
    return directory


@pytest.fixture(scope="module")
def make_notebook_url(notebook_directory):
    """Starts one JupyterLab for the test module."""
    with start_jupyterlab(notebook_directory) as make_notebook_url:
        yield make_notebook_url


@pytest.fixture
def run_cells(page, notebook_directory, make_notebook_url, request):
    """A function that runs the given cells in a new notebook, with no stored progress."""
    shutil.rmtree(notebook_directory / PROGRESS_DIRECTORY_NAME, ignore_errors=True)

    def run_cells(*sources):
        name = f"{request.node.originalname}_{len(list(notebook_directory.glob('*.ipynb')))}.ipynb"
        write_notebook(notebook_directory / name, "import reglab", *sources)
        open_notebook(page, make_notebook_url(name))
        run_all_cells(page)

    yield run_cells
    stop_kernel(page)
