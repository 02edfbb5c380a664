"""An IPython extension that logs which files a kernel accesses, through Python's audit events.

The log has one JSON value per line: an absolute path, or null for an access whose result cannot
be checked later, such as a download or a subprocess.
"""

import contextlib
import json
import os
import site
import sys
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from reglab.resources import DATA, PACKAGE

LOG_PATH_ENV_VAR = "REGLAB_ACCESS_LOG"
_PATH_EVENTS = {"open", "os.listdir", "os.scandir", "sqlite3.connect"}
_UNTRACEABLE_EVENTS = {
    "os.forkpty",
    "os.fork",
    "os.posix_spawn",
    "os.system",
    "socket.connect",
    "subprocess.Popen",
}


def load_ipython_extension(_shell: object) -> None:
    """Log all further accesses to the file that `LOG_PATH_ENV_VAR` names."""
    descriptor = os.open(os.environ[LOG_PATH_ENV_VAR], os.O_WRONLY | os.O_CREAT | os.O_APPEND)

    def log_access(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _UNTRACEABLE_EVENTS:
            os.write(descriptor, b"null\n")
        elif event in _PATH_EVENTS and not isinstance(arguments[0], int):
            path = Path(os.fsdecode(arguments[0] or ".")).absolute()
            if event == "open" and path.is_dir():
                return  # `shutil.rmtree` opens a parent directory without listing it
            os.write(descriptor, f"{json.dumps(str(path))}\n".encode())

    sys.addaudithook(log_access)


def read_accessed_paths(log_path: Path) -> set[Path] | None:
    """Return the logged paths outside of Python's libraries and reglab; None if one is null."""
    entries = set(map(json.loads, log_path.read_text(encoding="utf-8").splitlines()))
    if None in entries:
        return None
    libraries = [Path(os.__file__).parent, *site.getsitepackages(), site.getusersitepackages()]
    ignored_directories = [
        Path(str(name)) for name in [*libraries, PACKAGE, DATA, "/dev", "/proc", "/sys"]
    ]
    paths = set()
    for path in map(Path, entries):
        if any(map(path.is_relative_to, ignored_directories)):
            continue
        if path.parent.name == "__pycache__":  # an import that finds bytecode opens no source
            with contextlib.suppress(ValueError):
                paths.add(Path(source_from_cache(path)))
        else:
            paths.add(path)
    return paths
