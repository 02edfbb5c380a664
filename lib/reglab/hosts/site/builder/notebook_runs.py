"""Executes the site's notebooks, or restores their outputs from an earlier build.

Outputs are reused if these are unchanged: the notebook's code cells, reglab's code and data, the
library versions, and each file that the kernel accessed. For a lecturer's notebook, so must be all
files in its directory except notebooks, because compiled libraries read files without an audit
event. A run that wrote a file, connected to a server or started a process is not stored.
"""

import json
import os
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from reglab.assessment.store import PROGRESS_ENV_VAR
from reglab.hosts.site.builder import access_log, kernel_extension
from reglab.hosts.site.builder.result_cache import (
    hash_environment,
    hash_package,
    hash_path,
    load_result,
    store_result,
)
from reglab.notebook_io.execution import execute_notebook
from reglab.resources import NOTEBOOKS

WORKER_COUNT = min(os.process_cpu_count() or 1, 4)


def update_outputs(
    notebooks: Mapping[Path, NotebookNode], source_files: Mapping[Path, Path], use_cache: bool
) -> None:
    """Replace all outputs with those of a student without any stored progress.

    Args:
        notebooks: The notebooks by source path. They are modified.
        source_files: The source path of each file of the course, by relative path.
        use_cache: If false, every notebook is executed.

    Raises:
        InvalidValueError: If a notebook fails.
    """
    data_hashes = {
        name: hash_path(path) for name, path in source_files.items() if name.suffix != ".ipynb"
    }
    keys = {path: _create_key(notebooks[path], path, data_hashes) for path in notebooks}
    outdated_paths = [
        path
        for path in notebooks
        if not (use_cache and _restore_outputs(notebooks[path], keys[path]))
    ]
    print(f"Auszuführende Notebooks: {len(outdated_paths)} von {len(notebooks)}.")
    # A lecturer's notebooks come first, since they are the likeliest to fail.
    outdated_paths.sort(key=is_course_notebook)
    with ThreadPoolExecutor(WORKER_COUNT) as pool:
        list(
            pool.map(lambda path: _run_notebook(notebooks[path], path, keys[path]), outdated_paths)
        )


def is_course_notebook(path: Path) -> bool:
    return path.parent == NOTEBOOKS


def _create_key(notebook: NotebookNode, path: Path, data_hashes: object) -> list[Any]:
    cells = [(cell.source, cell.metadata.get("tags")) for cell in _list_code_cells(notebook)]
    location = None if is_course_notebook(path) else (path.resolve(), data_hashes)
    return ["outputs", hash_environment(), hash_package(), cells, location]


def _restore_outputs(notebook: NotebookNode, key: object) -> bool:
    """Put the stored outputs into `notebook`. Return False if there are none that are current."""
    if (content := load_result(key)) is None:
        return False
    entry = json.loads(content)
    if any(hash_path(Path(path)) != file_hash for path, file_hash in entry["files"].items()):
        return False
    for cell, results in zip(_list_code_cells(notebook), entry["cells"], strict=True):
        cell.update(nbformat.from_dict(results))
    return True


def _run_notebook(notebook: NotebookNode, path: Path, key: object) -> None:
    """Execute `notebook`, and store its outputs for `key` if all of its inputs are known."""
    with tempfile.TemporaryDirectory() as directory_name:
        scratch_directory = Path(directory_name).resolve()
        log_path = scratch_directory / ".access.log"
        log_path.touch()
        start_time = log_path.stat().st_mtime_ns
        execute_notebook(
            notebook,
            path.name,
            # A lecturer's notebook may read the files beside it.
            scratch_directory if is_course_notebook(path) else path.parent,
            environment={PROGRESS_ENV_VAR: "off", access_log.LOG_PATH_ENV_VAR: str(log_path)},
            setup_code=f"%load_ext {kernel_extension.__name__}\n%load_ext {access_log.__name__}",
        )
        accessed_paths = access_log.read_accessed_paths(log_path)
    if accessed_paths is None:
        return
    # The course reads its notebooks only for the overview's outline, which the site replaces.
    ignored_directories = [scratch_directory, *([NOTEBOOKS] if is_course_notebook(path) else [])]
    input_paths = [
        path for path in accessed_paths if not any(map(path.is_relative_to, ignored_directories))
    ]
    file_hashes = {str(path): hash_path(path) for path in input_paths}
    if any(path.is_file() and path.stat().st_mtime_ns >= start_time for path in input_paths):
        return
    cells = [
        {"outputs": cell.outputs, "execution_count": cell.execution_count}
        for cell in _list_code_cells(notebook)
    ]
    store_result(key, json.dumps({"files": file_hashes, "cells": cells}).encode())


def _list_code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]
