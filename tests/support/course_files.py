"""Reading the course's notebooks, and writing small ones."""

from functools import cache

import nbformat

from reglab.resources import NOTEBOOKS

NOTEBOOK_PATHS = sorted(NOTEBOOKS.glob("*.ipynb"))


@cache
def read_chapter_notebook(chapter):
    (path,) = NOTEBOOKS.glob(f"{chapter:02}_*.ipynb")
    return nbformat.read(path, as_version=4)


def get_code_cells(chapter):
    return [cell for cell in read_chapter_notebook(chapter).cells if cell.cell_type == "code"]


def write_notebook(path, *sources):
    """Write a notebook with one code cell for each of `sources`."""
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec}), path)
