"""The directories of the package, its frontend, and the course's data and notebooks."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries both directories inside the package; a checkout keeps them at its root.
_ROOT = PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parents[1]

FRONTEND = PACKAGE / "frontend"
DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"
