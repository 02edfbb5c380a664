"""The part of reglab that the browser gets. pyproject.toml holds the same paths to Python 3.14."""

import shutil
from pathlib import Path

from reglab.resources import DATA, PACKAGE

BROWSER_PACKAGES = [
    "assessment",
    "course",
    "hosts/site/browser",
    "interactive",
    "markup",
    "notebook_io",
    "plotting",
    "solver",
    "tables",
    "workflow",
]
BROWSER_MODULES = [
    *sorted(path.name for path in PACKAGE.glob("*.py") if path.name != "__main__.py"),
    "__init__.pyi",  # lazy_loader reads the public names from it
    "hosts/__init__.py",
    "hosts/site/__init__.py",
    "hosts/tasks.py",
]


def copy_browser_package(target: Path) -> None:
    """Copy these packages and modules, and the data sets, to the new directory `target`."""
    for name in BROWSER_PACKAGES:
        shutil.copytree(PACKAGE / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in BROWSER_MODULES:
        shutil.copyfile(PACKAGE / name, target / name)
    shutil.copytree(DATA, target / "data")
    # If this directory exists, resources.py looks for the data inside the package.
    (target / "notebooks").mkdir()
    (target / "notebooks" / "none").touch()
