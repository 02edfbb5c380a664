"""Atomic file writes, and German messages for operating system errors.

Every write goes to a temporary file beside its target, which is then renamed. An interruption or
a full disk therefore never leaves a truncated file.
"""

import errno
import itertools
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from reglab.errors import InvalidValueError

BACKUP_LABEL = ".vorher"  # the backup of a.csv is a.vorher.csv

_MESSAGES_BY_ERRNO = {
    errno.EACCES: "keine Berechtigung",
    errno.EPERM: "keine Berechtigung",
    errno.EROFS: "das Laufwerk ist schreibgeschützt",
    errno.ENOSPC: "das Laufwerk ist voll",
    errno.EEXIST: "unter diesem Namen liegt schon eine Datei",
    errno.ENOTDIR: "ein Teil des Pfads ist eine Datei",
    errno.ENOENT: "es gibt nichts unter diesem Namen",
    errno.EISDIR: "das ist ein Ordner",
    errno.EADDRINUSE: "er ist schon belegt",
}


def write_file(path: Path, content: bytes) -> None:
    """Create or overwrite `path` with `content`."""
    write_files(path.parent, {path.name: content})


def write_files(directory: Path, contents: Mapping[str, bytes]) -> None:
    """Create or overwrite the files in `contents`, whose keys are paths relative to `directory`.

    All temporary files are written before the first rename, so a full disk changes no existing
    file. The renames follow the order of `contents`. The parent directories must exist.
    """
    with ExitStack() as stack:
        temporary_paths = {
            name: stack.enter_context(_write_temporary_file(directory / name, content))
            for name, content in contents.items()
        }
        for name, temporary_path in temporary_paths.items():
            temporary_path.replace(directory / name)


def create_file(path: Path, content: bytes) -> bool:
    """Create `path` with `content`. Return False, and change nothing, if `path` exists."""
    with _write_temporary_file(path, content) as temporary_path:
        try:
            # Unlike a rename, a hard link fails if a concurrent process has created `path`.
            path.hardlink_to(temporary_path)
        except OSError:
            if os.path.lexists(path):
                return False
            temporary_path.rename(path)  # FAT and some network file systems have no hard links
    return True


def create_sibling(path: Path, label: str, content: bytes) -> Path:
    """Write `content` as STEM + `label` + SUFFIX beside `path`, and return the new path.

    If that name holds other content, "-2", "-3" and so on is appended to `label`.
    """
    sibling = path.with_name(f"{path.stem}{label}{path.suffix}")
    numbers = itertools.count(2)
    while not (create_file(sibling, content) or has_content(sibling, content)):
        sibling = path.with_name(f"{path.stem}{label}-{next(numbers)}{path.suffix}")
    return sibling


def replace_file(path: Path, expected_content: bytes, new_content: bytes) -> bool:
    """Overwrite `path`, following symlinks and keeping its permissions.

    Return False, and change nothing, if the file no longer holds `expected_content`.
    """
    path = path.resolve()
    with _write_temporary_file(path, new_content) as temporary_path:
        shutil.copymode(path, temporary_path)
        if path.read_bytes() != expected_content:
            return False
        temporary_path.replace(path)
    return True


def has_content(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def create_writable_directory(directory: Path) -> None:
    """Create `directory` if it is missing. Raises `OSError` if no file can be created in it."""
    directory.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=directory).close()


def describe_os_error(error: OSError) -> str:
    """Return the cause of `error` as a German clause, or else the system's own message."""
    return _MESSAGES_BY_ERRNO.get(error.errno or 0, error.strerror or str(error))


def create_write_error(directory: Path, error: OSError) -> InvalidValueError:
    """Return the user-facing error for a write to `directory` that failed with `error`."""
    reason = describe_os_error(error)
    return InvalidValueError(f"In „{directory}“ lässt sich nicht schreiben: {reason}.")


@contextmanager
def _write_temporary_file(path: Path, content: bytes) -> Iterator[Path]:
    """Yield a hidden sibling of `path` that holds `content`. It is deleted unless renamed."""
    temporary_path = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with temporary_path.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield temporary_path
    finally:
        temporary_path.unlink(missing_ok=True)
