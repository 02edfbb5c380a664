"""Copies a built site to the output directory, and changes only files that a build wrote there."""

import io
import os
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from reglab.errors import InvalidValueError
from reglab.files import write_file, write_files
from reglab.manifest import SITE_MANIFEST_NAME, read_manifest, serialize_manifest

ZIP_COMMENT = SITE_MANIFEST_NAME.encode()  # marks an archive that reglab wrote
SERVICE_WORKER_NAME = "sw.js"


def list_files(directory: Path) -> list[str]:
    """Return the sorted relative POSIX paths of all files below `directory`."""
    paths = filter(Path.is_file, directory.rglob("*"))
    return sorted(path.relative_to(directory).as_posix() for path in paths)


def publish_site(site_directory: Path, output_directory: Path) -> None:
    """Replace the previous build in `output_directory` with the content of `site_directory`.

    Raises `InvalidValueError`, before any change, if that would overwrite a user's file.
    """
    names = list_files(site_directory)
    previous_names = _read_published_names(output_directory)
    check_overwritable(output_directory, [name for name in names if name != ".nojekyll"])
    if ".nojekyll" not in previous_names and (output_directory / ".nojekyll").exists():
        names.remove(".nojekyll")  # the user's file has the same effect
    for name in names:
        (output_directory / name).parent.mkdir(parents=True, exist_ok=True)
    # The manifest is renamed first and lists both builds, so it stays valid after an interruption.
    contents = {SITE_MANIFEST_NAME: serialize_manifest(sorted({*previous_names, *names}))}
    # Pages follow their assets. The service worker, which announces the version, comes last.
    names.sort(key=lambda name: (name == SERVICE_WORKER_NAME, name.endswith(".html")))
    contents |= {name: (site_directory / name).read_bytes() for name in names}
    write_files(output_directory, contents)
    for name in previous_names - set(names):
        _remove_with_empty_parents(output_directory, name)
    write_file(output_directory / SITE_MANIFEST_NAME, serialize_manifest(sorted(names)))


def check_overwritable(output_directory: Path, names: Iterable[str]) -> None:
    """Raise `InvalidValueError` if a path in `names` exists, but no build wrote it."""
    published_names = _read_published_names(output_directory)
    for name in names:
        if name not in published_names and os.path.lexists(output_directory / name):
            raise InvalidValueError(
                f"„{output_directory / name}“ stammt nicht von reglab site und würde "
                "überschrieben. Wählen Sie einen anderen Ordner."
            )


def write_archive(site_directory: Path, path: Path, extra_files: Mapping[str, str]) -> None:
    """Zip the content of `site_directory`, and `extra_files` (text by name), to `path`."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for member in sorted(site_directory.rglob("*")):
            archive.write(member, member.relative_to(site_directory))
        for name, text in extra_files.items():
            archive.writestr(name, text)
        archive.comment = ZIP_COMMENT
    write_file(path, buffer.getvalue())


def check_archive_overwritable(path: Path) -> None:
    """Raise `InvalidValueError` if `path` exists, but `write_archive` did not write it."""
    if path.exists() and not (path.is_file() and path.read_bytes().endswith(ZIP_COMMENT)):
        raise InvalidValueError(f"„{path}“ stammt nicht von reglab site und würde überschrieben.")


def _read_published_names(output_directory: Path) -> set[str]:
    """Return the files of the last build, except paths that lead out of `output_directory`."""
    root = output_directory.resolve()
    names = read_manifest(output_directory, SITE_MANIFEST_NAME)
    return {name for name in names if root in (root / name).resolve().parents}


def _remove_with_empty_parents(output_directory: Path, name: str) -> None:
    (output_directory / name).unlink(missing_ok=True)
    for parent in Path(name).parents[:-1]:
        directory = output_directory / parent
        if directory.is_dir() and not any(directory.iterdir()):
            directory.rmdir()
