"""Updates of a student's notebook file. `data_files.py` updates all other files."""

from pathlib import Path

from reglab.errors import InvalidValueError
from reglab.files import BACKUP_LABEL, create_sibling, replace_file
from reglab.notebook_io.checksums import Baseline, is_outdated, read_baseline
from reglab.notebook_io.document import Notebook, parse_notebook, serialize_notebook
from reglab.notebook_io.merge import merge_cells
from reglab.notebook_io.originals import read_original

_IN_USE_MESSAGE = (
    "Es ist in Jupyter geöffnet. Speichern Sie es, beenden Sie Jupyter (oder den Kernel dieses "
    "Notebooks) und wiederholen Sie den Befehl."
)


def is_notebook_outdated(path: Path, original_path: Path) -> bool:
    """Whether `original_path` has changed since it was copied to `path`.

    Raises `InvalidValueError` if the two cannot be merged.
    """
    copy = parse_notebook(path.read_bytes())
    original = parse_notebook(read_original(original_path))
    return _get_outdated_baseline(copy, original, original_path.name) is not None


def update_notebook_file(path: Path, content: bytes, original_path: Path, *, is_open: bool) -> str:
    """Merge the original into the copy at `path`, which held `content`, after a backup.

    Returns the message for the student. Raises `InvalidValueError` if the two cannot be merged, or
    if the copy is outdated and either `is_open` or no longer holds `content`.
    """
    original = parse_notebook(read_original(original_path))
    copy = parse_notebook(content)
    baseline = _get_outdated_baseline(copy, original, original_path.name)
    if baseline is None:
        return "aktuell"
    if is_open:
        raise InvalidValueError(_IN_USE_MESSAGE)
    result = merge_cells(
        baseline["cells"], copy["cells"], original["cells"], baseline.get("attachments")
    )
    metadata = original["metadata"] | copy["metadata"] | {"reglab": original["metadata"]["reglab"]}
    new_content = serialize_notebook(original | {"cells": result.cells, "metadata": metadata})
    backup_path = create_sibling(path, BACKUP_LABEL, content)
    if not replace_file(path, content, new_content):
        raise InvalidValueError(_IN_USE_MESSAGE)
    summary = "aktualisiert"
    if result.edited_cell_count:
        summary += f", Zellen von Ihnen übernommen: {result.edited_cell_count}"
    summary += f". Die alte Fassung heißt {backup_path.name}"
    return "\n    ".join([summary, *result.messages])


def _get_outdated_baseline(copy: Notebook, original: Notebook, file_name: str) -> Baseline | None:
    """Return the baseline of `copy`, or None if `original` has not changed since."""
    baseline = read_baseline(copy, file_name, original)
    new_baseline = original["metadata"]["reglab"]
    if baseline.get("own") and not new_baseline.get("own"):
        raise InvalidValueError(
            "Es stammt aus Ihrer Lehrveranstaltung. Nennen Sie deren Ordner mit --from."
        )
    return baseline if is_outdated(copy, baseline, new_baseline) else None
