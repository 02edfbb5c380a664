"""Writes a student's results without replacing a file that someone else made or has edited."""

import os
from dataclasses import dataclass
from pathlib import Path

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.files import create_file, describe_os_error, write_file
from reglab.manifest import RESULTS_MANIFEST_NAME, compute_digest, read_manifest, record_digests

type PathLike = str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class SavedFile:
    """A written file. It is path-like, and displays as a confirmation."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Gespeichert: {self.path}"


def to_result_path(path: PathLike, suffix: str) -> Path:
    """Return `path`, with `suffix` appended if it has none.

    Raises `InvalidTypeError` if `path` is no path, and `InvalidValueError` for another suffix or a
    missing directory.
    """
    if not isinstance(path, str | os.PathLike):
        raise InvalidTypeError(
            f'path muss ein Dateiname wie "ergebnis{suffix}" sein, nicht vom Typ '
            f"{type(path).__name__}."
        )
    result_path = Path(path).expanduser()
    if not result_path.name or result_path.is_dir():
        raise InvalidValueError(f'„{path}“ ist ein Ordner, kein Dateiname wie "ergebnis{suffix}".')
    if result_path.suffix.lower() not in ("", suffix):
        raise InvalidValueError(
            f"Der Dateiname muss auf {suffix} enden, etwa „{result_path.stem}{suffix}“."
        )
    if not result_path.parent.is_dir():
        raise InvalidValueError(f"Den Ordner „{result_path.parent}“ gibt es nicht.")
    return result_path if result_path.suffix else result_path.with_suffix(suffix)


def write_result_file(path: Path, content: bytes) -> SavedFile:
    """Create `path`, or replace it if it is an earlier result that has not been edited.

    Raises `InvalidValueError`, and changes nothing, for any other existing file or an `OSError`.
    """
    try:
        recorded_digest = read_manifest(path.parent, RESULTS_MANIFEST_NAME).get(path.name)
        if not create_file(path, content):
            if not _is_unedited_result(path, recorded_digest):
                cause = "wurde bearbeitet" if recorded_digest else "ist kein Ergebnis von reglab"
                raise InvalidValueError(
                    f"Die Datei „{path}“ gibt es schon, und sie {cause}. Sie bleibt, wie sie ist. "
                    "Wählen Sie einen anderen Namen, oder löschen Sie die Datei."
                )
            write_file(path, content)
        record_digests(path.parent, {path.name: compute_digest(content)}, RESULTS_MANIFEST_NAME)
    except OSError as error:
        # Windows reports a file that is open in Excel as a missing permission.
        may_be_open = isinstance(error, PermissionError) and os.path.lexists(path)
        question = " Ist die Datei noch in einem anderen Programm geöffnet?" if may_be_open else ""
        raise InvalidValueError(
            f"„{path}“ lässt sich nicht schreiben: {describe_os_error(error)}.{question}"
        ) from None
    return SavedFile(path)


def _is_unedited_result(path: Path, recorded_digest: str | None) -> bool:
    if recorded_digest is None or not path.is_file():
        return False
    # "r+b" fails for a write-protected file, and keeps the file out of the cell's data sources.
    with path.open("r+b") as file:
        return compute_digest(file.read()) == recorded_digest
