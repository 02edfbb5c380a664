"""The release that benchmarks compare with, installed from the git history."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

BASELINE_COMMIT = "e5b8d58"
REPOSITORY_ROOT = Path(__file__).parents[1]


class Installation(NamedTuple):
    label: str
    python: str
    notebook_directory: Path


CURRENT = Installation("reglab", sys.executable, REPOSITORY_ROOT / "notebooks")


@contextmanager
def install_baseline() -> Iterator[Installation]:
    """Install `BASELINE_COMMIT` into a temporary environment with this Python version."""
    if os.environ.get("PYTHONPATH"):
        raise SystemExit("Unset PYTHONPATH, which could replace the baseline's package.")
    with tempfile.TemporaryDirectory() as directory:
        source, environment = Path(directory, "source"), Path(directory, "environment")
        python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        for command in (
            ["git", "clone", "--quiet", "--no-checkout", REPOSITORY_ROOT, source],
            ["git", "-C", source, "checkout", "--quiet", BASELINE_COMMIT],
            ["uv", "venv", "--quiet", "--python", sys.executable, environment],
            ["uv", "pip", "install", "-q", "--compile-bytecode", "-p", python, f"{source}[site]"],
        ):
            subprocess.run(command, check=True, cwd=directory)
        yield Installation(BASELINE_COMMIT, str(python), source / "notebooks")
