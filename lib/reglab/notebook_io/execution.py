"""Executes a notebook in a fresh kernel. Needs nbclient, from the extra `site`."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

import zmq
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from reglab.errors import InvalidValueError

CELL_TIMEOUT_SECONDS = 600


def execute_notebook(
    notebook: NotebookNode,
    name: str,
    working_directory: Path,
    *,
    environment: Mapping[str, str] | None = None,
    setup_code: str = "",
) -> None:
    """Replace the outputs of `notebook` in place. Stores no timings and no widget state.

    Args:
        name: The notebook's name in error messages.
        working_directory: The kernel's current directory.
        environment: Variables that the kernel gets in addition to those of this process.
        setup_code: Runs before the first cell, and takes the first execution count.

    Raises:
        InvalidValueError: If the kernel dies, a cell exceeds `CELL_TIMEOUT_SECONDS`, or a cell
            without the tag `raises-exception` raises.
    """
    # Without kernel directories, "python3" is this interpreter, whatever else is installed.
    kernel_specs = KernelSpecManager(kernel_dirs=[])
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernel_specs)
    manager.transport_encryption = "auto" if zmq.has("curve") else "disabled"
    client = NotebookClient(
        notebook,
        manager,
        timeout=CELL_TIMEOUT_SECONDS,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
    )
    notebook.cells.insert(0, new_code_cell(setup_code))  # nbclient skips an empty cell
    try:
        client.execute(
            cwd=working_directory, env={**os.environ, **(environment or {})}, cleanup_kc=True
        )
    except CellExecutionError as error:
        raise InvalidValueError(
            f"In „{name}“ bricht diese Zelle ab:\n\n{_extract_cell_source(error)}\n"
            f"{error.ename}: {error.evalue}\n"
            "Soll sie das, so geben Sie ihr das Tag raises-exception."
        ) from None
    except CellTimeoutError, DeadKernelError:
        raise InvalidValueError(
            f"In „{name}“ stürzt eine Zelle ab oder rechnet länger als "
            f"{CELL_TIMEOUT_SECONDS // 60} Minuten."
        ) from None
    finally:
        del notebook.cells[0]


def _extract_cell_source(error: CellExecutionError) -> str:
    """Return the source of the failed cell, which nbclient prints between two dashed lines."""
    plain_traceback = re.sub(r"\x1b\[[\d;]*m", "", error.traceback)
    return plain_traceback.split("------------------\n")[1]
