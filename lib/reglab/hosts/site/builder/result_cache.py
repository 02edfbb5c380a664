"""Stores the results of build steps in the user's cache directory, so a rebuild can skip them.

An entry's file name is the hash of its key, which must hold all inputs of the step. A lecturer's
data can be part of a result, so only the user can read the directory. A cache that cannot be read
or written only costs time.
"""

import contextlib
import gzip
import hashlib
import platform
import sys
import zlib
from collections.abc import Callable, Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

import platformdirs

from reglab.files import write_file
from reglab.resources import DATA, FRONTEND, PACKAGE

MAX_CACHE_BYTES = 200_000_000  # one build of the course stores about a tenth of that
# Only the last steps of a build read these, and they are never cached.
_PAGE_SOURCE_DIRECTORIES = [FRONTEND / "site", Path(__file__).with_name("templates")]


def load_result(key: object) -> bytes | None:
    """Return what was stored for `repr(key)`, or None if it is missing or corrupt."""
    try:
        path = _get_entry_path(key)
        content = gzip.decompress(path.read_bytes())
        path.touch()  # `prune_results` goes by the modification time
    except OSError, EOFError, zlib.error:
        return None
    return content or None


def store_result(key: object, content: bytes) -> None:
    """Store `content` for `repr(key)`."""
    with contextlib.suppress(OSError):
        write_file(_get_entry_path(key), gzip.compress(content, compresslevel=1))


def ensure_result(key: object, compute: Callable[[], bytes]) -> bytes:
    """Return what was stored for `repr(key)`; if there is nothing, `compute` and store it."""
    if (content := load_result(key)) is None:
        store_result(key, content := compute())
    return content


def prune_results(max_bytes: int = MAX_CACHE_BYTES) -> None:
    """Delete the least recently used entries until the rest take at most `max_bytes`."""
    with contextlib.suppress(OSError):
        entries = [(path.stat(), path) for path in _ensure_directory().iterdir()]
        total_bytes = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
            total_bytes += status.st_size
            if total_bytes > max_bytes:
                path.unlink(missing_ok=True)


@cache
def hash_environment() -> str:
    """Return a hash of the versions of Python and of all installed distributions."""
    versions = {f"{package.name} {package.version}" for package in metadata.distributions()}
    return _hash_key([sys.version, sys.platform, platform.machine(), sorted(versions)])


@cache
def hash_package() -> str:
    """Return a hash of all code and data of reglab that a notebook can use."""
    excluded_directories = [*_PAGE_SOURCE_DIRECTORIES, PACKAGE / "notebooks"]
    return _hash_key([hash_directory(PACKAGE, excluded_directories), hash_directory(DATA)])


def hash_directory(directory: Path, excluded_directories: Iterable[Path] = ()) -> str:
    """Return a hash of the relative paths and contents of the files below `directory`."""
    excluded = set(excluded_directories)
    hashes = {}
    for parent, subdirectory_names, file_names in directory.walk():
        subdirectory_names[:] = [
            name
            for name in subdirectory_names
            if name != "__pycache__" and parent / name not in excluded
        ]
        for path in (parent / name for name in file_names):
            hashes[path.relative_to(directory).as_posix()] = hash_path(path)
    return _hash_key(sorted(hashes.items()))


def hash_path(path: Path) -> str | None:
    """Return a hash of a file's content or of a directory's visible names; None for neither."""
    with contextlib.suppress(OSError):
        if path.is_dir():
            return _hash_key(sorted(child.name for child in path.glob("[!._]*")))
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def _hash_key(key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()


def _get_entry_path(key: object) -> Path:
    return _ensure_directory() / f"{_hash_key(key)}.gz"


def _ensure_directory() -> Path:
    directory = platformdirs.user_cache_path("reglab", ensure_exists=True) / "results-1"
    directory.mkdir(mode=0o700, exist_ok=True)
    return directory
