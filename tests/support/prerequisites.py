"""Programs and files that a test needs, and that a developer's machine may lack."""

import os
import shutil
from pathlib import Path

import pytest

REPOSITORY_ROOT = Path(__file__).resolve().parents[2]


def skip_or_fail(reason):
    """Skip the running test, or fail it if the environment variable CI is set."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require_program(*names):
    """Return the path of the first of `names` on PATH. Call `skip_or_fail` if there is none."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        skip_or_fail(f"{names[0]} is not on PATH")
    return path
