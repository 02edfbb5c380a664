"""Copies the course into a student's work directory, and updates the copies there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from reglab.errors import InvalidValueError
from reglab.files import create_file, create_writable_directory, create_write_error
from reglab.manifest import compute_digest, read_manifest, record_digests
from reglab.notebook_io.data_files import Status, get_status, update_data_file
from reglab.notebook_io.notebook_files import is_notebook_outdated, update_notebook_file
from reglab.notebook_io.originals import collect_originals, read_original
from reglab.resources import NOTEBOOKS
from reglab.shell_commands import format_command

DEFAULT_DIRECTORY = Path("kurs")
START_NOTEBOOK_NAME = "00_start.ipynb"


def get_default_work_directory() -> Path:
    """Return `DEFAULT_DIRECTORY`, or the current directory if that is a work directory.

    A second, empty course inside a work directory would look as if the answers were lost.
    """
    is_work_directory = (
        Path(START_NOTEBOOK_NAME).exists()
        and Path.cwd().resolve() != NOTEBOOKS.resolve()
        and not DEFAULT_DIRECTORY.exists()
    )
    return Path() if is_work_directory else DEFAULT_DIRECTORY


def populate_work_directory(directory: Path, lecturer_directory: Path | None = None) -> str:
    """Copy the files that `directory` lacks, and overwrite none.

    Returns a report that names the outdated files and the command that updates them.
    """
    originals = collect_originals(lecturer_directory, directory)
    with _guard_writes(directory):
        copied_paths = _copy_missing_files(directory, originals)
    outdated_names = []
    for relative_path, original_path in originals.items():
        with suppress(InvalidValueError, OSError):  # `update_work_directory` reports these
            if _has_newer_version(directory, relative_path, original_path):
                outdated_names.append(str(relative_path))
    report = f"Ihr Arbeitsordner: {directory.resolve()}\nNeu kopierte Dateien: {len(copied_paths)}."
    if len(copied_paths) < len(originals):
        report += " Die vorhandenen bleiben, wie sie sind."
    if outdated_names:
        arguments = [] if directory == get_default_work_directory() else [_format_path(directory)]
        command = _format_update_command(arguments, lecturer_directory)
        report += (
            f"\nEine neuere Fassung gibt es von: {', '.join(outdated_names)}"
            f"\nDieser Befehl holt sie und behält Ihre Antworten: {command}"
        )
    return report


def update_work_directory(directory: Path, lecturer_directory: Path | None = None) -> None:
    """Update every copy in `directory`, and print the result for each.

    Raises `InvalidValueError` if `directory` holds no course, or at the end if a file was skipped.
    """
    # Importing jupyter_server is slow, and `populate_work_directory` does not need it.
    from reglab.hosts.jupyter.open_notebooks import find_open_notebooks

    originals = collect_originals(lecturer_directory, directory)
    if not any((directory / relative_path).exists() for relative_path in originals):
        raise InvalidValueError(
            f"In „{directory}“ liegt kein Kurs. Nennen Sie Ihren Arbeitsordner: "
            + _format_update_command(["ORDNER"], lecturer_directory)
        )
    open_paths = set(find_open_notebooks(directory))
    with _guard_writes(directory):
        copied_paths = _copy_missing_files(directory, originals)
    has_skipped_files = False
    for relative_path, original_path in originals.items():
        message = "neu"
        if relative_path not in copied_paths:
            with _guard_writes(directory):
                try:
                    message = _update_file(directory, relative_path, original_path, open_paths)
                except InvalidValueError as error:
                    message = f"bleibt, wie es ist. {error}"
                    has_skipped_files = True
        print(f"{relative_path}: {message}")  # outside the guard: a closed pipe is an OSError too
    if has_skipped_files:
        raise InvalidValueError("Nicht alles ließ sich aktualisieren; die Gründe stehen oben.")


@contextmanager
def _guard_writes(directory: Path) -> Iterator[None]:
    """Check that `directory` is writable, and turn each `OSError` into `InvalidValueError`."""
    try:
        create_writable_directory(directory)
        yield
    except OSError as error:
        raise create_write_error(directory, error) from None


def _copy_missing_files(directory: Path, originals: dict[Path, Path]) -> list[Path]:
    """Return the relative paths of the files that were created."""
    copied_paths = []
    for relative_path, original_path in originals.items():
        path = directory / relative_path
        if os.path.lexists(path):
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        content = read_original(original_path)
        if create_file(path, content):
            copied_paths.append(relative_path)
            if path.suffix != ".ipynb":
                record_digests(directory, {relative_path.as_posix(): compute_digest(content)})
    return copied_paths


def _has_newer_version(directory: Path, relative_path: Path, original_path: Path) -> bool:
    """Also adds a data file to the manifest if it equals its original."""
    path = directory / relative_path
    if path.suffix == ".ipynb":
        return is_notebook_outdated(path, original_path)
    key = relative_path.as_posix()
    status = get_status(path, original_path, read_manifest(directory).get(key))
    if status is Status.CURRENT:
        record_digests(directory, {key: compute_digest(read_original(original_path))})
    return status.has_newer_version


def _update_file(
    directory: Path, relative_path: Path, original_path: Path, open_paths: set[Path]
) -> str:
    """Return the message for the student. Raises `InvalidValueError` if the file is skipped."""
    path = directory / relative_path
    try:
        content = path.read_bytes()
    except OSError:
        raise InvalidValueError("Die Datei lässt sich nicht lesen.") from None
    if path.suffix == ".ipynb":
        is_open = path.resolve() in open_paths
        return update_notebook_file(path, content, original_path, is_open=is_open)
    key = relative_path.as_posix()
    digest = compute_digest(read_original(original_path))
    message = update_data_file(path, content, original_path, read_manifest(directory).get(key))
    record_digests(directory, {key: digest})
    return message


def _format_update_command(arguments: list[str], lecturer_directory: Path | None) -> str:
    options = ["--from", _format_path(lecturer_directory)] if lecturer_directory else []
    return format_command("update", *arguments, *options)


def _format_path(path: Path) -> str:
    """Return `path` as an argument. A leading hyphen would be parsed as an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)
