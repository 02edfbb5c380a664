"""The files to distribute: the course's notebooks, overlaid with a lecturer's directory."""

from pathlib import Path

from reglab.errors import InvalidValueError
from reglab.files import BACKUP_LABEL
from reglab.notebook_io.checksums import add_baseline
from reglab.notebook_io.document import parse_notebook, serialize_notebook
from reglab.resources import NOTEBOOKS
from reglab.shell_commands import format_command

MAX_FILE_COUNT = 1000


def collect_originals(lecturer_directory: Path | None, target_directory: Path) -> dict[Path, Path]:
    """Return the path of each original, keyed and sorted by its path within `target_directory`.

    Skips hidden files, backups, directories that start with "_", and `target_directory` itself.
    Raises `InvalidValueError` if `lecturer_directory` is missing or is `target_directory`, or if
    there are more than `MAX_FILE_COUNT` files.
    """
    originals = {Path(path.name): path for path in NOTEBOOKS.glob("*.ipynb")}
    if lecturer_directory is None:
        return dict(sorted(originals.items()))
    if not lecturer_directory.is_dir():
        raise InvalidValueError(f"Den Ordner „{lecturer_directory}“ gibt es nicht.")
    resolved_target = target_directory.resolve()
    if lecturer_directory.resolve() == resolved_target:
        raise InvalidValueError(
            "--from nennt den Ordner mit den Vorlagen. Ihr Arbeitsordner muss ein anderer sein: "
            + format_command("ORDNER", "--from", lecturer_directory)
        )
    for directory, subdirectory_names, file_names in lecturer_directory.walk():
        subdirectory_names[:] = [
            name
            for name in subdirectory_names
            if not name.startswith((".", "_")) and (directory / name).resolve() != resolved_target
        ]
        for name in file_names:
            path = directory / name
            if not name.startswith(".") and BACKUP_LABEL not in name and path.is_file():
                originals[path.relative_to(lecturer_directory)] = path
        if len(originals) > MAX_FILE_COUNT:
            raise InvalidValueError(
                f"„{lecturer_directory}“ enthält über {MAX_FILE_COUNT} Dateien. "
                "Ist es der richtige Ordner?"
            )
    return dict(sorted(originals.items()))


def read_original(path: Path) -> bytes:
    """Return the content to distribute for `path`; for a notebook, with its baseline added.

    Raises `InvalidValueError` if the file cannot be read or parsed.
    """
    try:
        content = path.read_bytes()
        if path.suffix != ".ipynb":
            return content
        notebook = add_baseline(parse_notebook(content), is_from_lecturer=path.parent != NOTEBOOKS)
    except OSError, InvalidValueError:
        raise InvalidValueError(f"Die Vorlage „{path}“ lässt sich nicht lesen.") from None
    return serialize_notebook(notebook)
