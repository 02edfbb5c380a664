"""The progress store that all cards and playgrounds of one kernel share."""

from functools import cache
from pathlib import Path

from IPython import get_ipython

from reglab.assessment.store import FileStore


@cache
def get_kernel_store() -> FileStore:
    """Return the store in the kernel's start directory, which is the notebook's directory.

    Outside IPython the store writes no file.
    """
    shell = get_ipython()
    return FileStore(Path(shell.starting_dir) if shell else None)
