"""Time `reglab site` beside the baseline, and keep both sites for site_speed.py.

    uv run --group dev python benchmarks/site_build.py DIRECTORY

Each side starts with an empty cache, so its first build includes the downloads. The second build
follows a change to the code of one chapter.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from baseline import CURRENT, Installation, install_baseline

CHANGED_NOTEBOOK = "05_regularisierung.ipynb"


def time_build(installation: Installation, cache_directory: Path, *arguments: str | Path) -> str:
    command = [installation.python, "-m", "reglab", "site", *arguments]
    environment = os.environ | {"XDG_CACHE_HOME": str(cache_directory)}
    start = time.perf_counter()
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    return f"{time.perf_counter() - start:.0f} s"


def write_changed_notebook(installation: Installation, directory: Path) -> None:
    notebook = nbformat.read(installation.notebook_directory / CHANGED_NOTEBOOK, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("1 + 1"))
    directory.mkdir()
    nbformat.write(notebook, directory / CHANGED_NOTEBOOK)


def report_builds(installation: Installation, site_directory: Path) -> None:
    with tempfile.TemporaryDirectory() as directory:
        cache, changed, rebuilt = (Path(directory, name) for name in ("cache", "changed", "site"))
        first_time = time_build(installation, cache, site_directory)
        write_changed_notebook(installation, changed)
        second_time = time_build(installation, cache, rebuilt, "--from", changed)
    notebook_count = len(list(installation.notebook_directory.glob("*.ipynb")))
    print(f"| {installation.label} | {notebook_count} | {first_time} | {second_time} |", flush=True)


if __name__ == "__main__":
    print("| | Notebooks | First build | After a change to one notebook |\n|---|---|---|---|")
    with install_baseline() as baseline:
        for side in (CURRENT, baseline):
            report_builds(side, Path(sys.argv[1], side.label))
