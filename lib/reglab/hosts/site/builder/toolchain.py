"""Downloads the build's pinned packages with npm and pip into a cache, and runs Node.js."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from reglab.errors import InvalidValueError

NPM_MANIFEST = Path(__file__).parents[1] / "package.json"
# These must match the Python version and the platform of the Pyodide in `NPM_MANIFEST`.
PIP_TARGET_OPTIONS = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
WHEEL_REQUIREMENTS = [
    "contourpy==1.4.0",
    "lazy-loader==0.6",
    "markdown-it-py==4.4.0",
    "mdit-py-plugins==0.8.0",
    "mdurl==0.1.2",
    "numpy==2.6.0",
]
MIN_NODE_VERSION = 26
NODE_REQUIRED_MESSAGE = (
    f"Zum Bauen der Website braucht reglab Node.js {MIN_NODE_VERSION} oder neuer mit npm. "
    "Sie bekommen es auf https://nodejs.org; öffnen Sie danach ein neues Terminal."
)
MAX_REPORTED_STDERR_LENGTH = 1500


@cache
def find_node() -> str:
    """Return the path of `node`. Raises `InvalidValueError` if it is missing or too old."""
    executable = _find_program("node")
    output = _run_command("Der Aufruf node --version", [executable, "--version"])
    version = output.strip().removeprefix("v")
    if int(version.partition(".")[0]) < MIN_NODE_VERSION:
        raise InvalidValueError(f"{executable} hat die Version {version}. {NODE_REQUIRED_MESSAGE}")
    return executable


def run_node(script: Path, *arguments: object, **options: Any) -> str:
    """Run `script`, which can `require` the packages of `NPM_MANIFEST`, and return its stdout.

    `options` go to `subprocess.run`. Raises `InvalidValueError` if the script fails.
    """
    environment = os.environ | {"NODE_PATH": str(ensure_node_modules())}
    command = [find_node(), str(script), *map(str, arguments)]
    return _run_command(f"Der Schritt {script.name}", command, env=environment, **options)


def ensure_node_modules() -> Path:
    """Return the node_modules directory for `NPM_MANIFEST`, installing it on first use."""

    def install_packages(directory: Path) -> None:
        shutil.copy(NPM_MANIFEST, directory)
        options = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-package-lock"]
        command = [_find_program("npm"), "install", *options]
        _run_command("Das Herunterladen mit npm", command, cwd=directory)

    cache_key = NPM_MANIFEST.read_bytes(), sys.platform
    return ensure_cached_directory("npm", cache_key, install_packages) / "node_modules"


def ensure_wheels() -> Path:
    """Return a directory with `WHEEL_REQUIREMENTS` for Pyodide, installing them on first use."""

    def install_wheels(directory: Path) -> None:
        options = ["--no-deps", "--no-compile", "--no-user", "--only-binary=:all:"]
        options += [*PIP_TARGET_OPTIONS, f"--target={directory}"]
        command = [sys.executable, "-m", "pip", "install", *options, *WHEEL_REQUIREMENTS]
        _run_command("Das Herunterladen mit pip", command)

    cache_key = WHEEL_REQUIREMENTS, PIP_TARGET_OPTIONS
    return ensure_cached_directory("wheels", cache_key, install_wheels)


def ensure_cached_directory(name: str, cache_key: object, populate: Callable[[Path], None]) -> Path:
    """Return the cache directory for `name` and `repr(cache_key)`; if missing, `populate` it.

    It is populated under a temporary name, so an interrupted build leaves no partial entry.
    """
    cache_root = platformdirs.user_cache_path("reglab", ensure_exists=True)
    directory = cache_root / f"{name}-{compute_fingerprint(repr(cache_key).encode())}"
    if directory.is_dir():
        return directory
    with tempfile.TemporaryDirectory(dir=cache_root) as temporary_root:
        temporary_directory = Path(temporary_root, name)
        temporary_directory.mkdir()
        populate(temporary_directory)
        try:
            temporary_directory.rename(directory)
        except OSError:
            if not directory.is_dir():  # otherwise a concurrent build has created it
                raise
    return directory


def compute_fingerprint(content: bytes) -> str:
    """Return a short hash of `content`, for use in a file name."""
    return hashlib.sha256(content).hexdigest()[:12]


def _find_program(name: str) -> str:
    if executable := shutil.which(name):
        return executable
    raise InvalidValueError(f"Das Programm {name} steht nicht im PATH. {NODE_REQUIRED_MESSAGE}")


def _run_command(step_label: str, command: Sequence[str], **options: Any) -> str:
    """Return the stdout of `command`. Raises `InvalidValueError` with `step_label` if it fails."""
    result = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", **options
    )
    if result.returncode:
        stderr = result.stderr.strip()[-MAX_REPORTED_STDERR_LENGTH:]
        raise InvalidValueError(f"{step_label} ist gescheitert. Die Meldung dazu:\n{stderr}")
    return result.stdout
