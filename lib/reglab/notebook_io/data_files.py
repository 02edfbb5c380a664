"""Updates of a lecturer's files other than notebooks: data, images, modules."""

from enum import Enum, auto
from pathlib import Path

from reglab.errors import InvalidValueError
from reglab.files import BACKUP_LABEL, create_sibling, replace_file
from reglab.manifest import compute_digest
from reglab.notebook_io.originals import read_original

NEW_VERSION_LABEL = ".neu"


class Status(Enum):
    CURRENT = auto()
    EDITED = auto()  # only the student's copy has changed
    OUTDATED = auto()  # only the original has changed
    CONFLICT = auto()  # both have changed
    UNRECORDED = auto()  # the original is newer, and the manifest has no entry for the copy

    @property
    def has_newer_version(self) -> bool:
        return self not in (Status.CURRENT, Status.EDITED)


def get_status(path: Path, original_path: Path, recorded_digest: str | None) -> Status:
    """Compare the copy at `path` with its original, and with the digest in the manifest."""
    copy_digest = compute_digest(path.read_bytes())
    original_digest = compute_digest(read_original(original_path))
    if copy_digest == original_digest:
        return Status.CURRENT
    if recorded_digest is None:
        # Unzipping restores a file's mtime, but not its ctime.
        original_time = max(original_path.stat().st_mtime_ns, original_path.stat().st_ctime_ns)
        return Status.CONFLICT if path.stat().st_mtime_ns > original_time else Status.UNRECORDED
    if original_digest == recorded_digest:
        return Status.EDITED
    return Status.OUTDATED if copy_digest == recorded_digest else Status.CONFLICT


def update_data_file(
    path: Path, content: bytes, original_path: Path, recorded_digest: str | None
) -> str:
    """Update the copy at `path`, which held `content`, and return the message for the student."""
    status = get_status(path, original_path, recorded_digest)
    if status is Status.CURRENT:
        return "aktuell"
    if status is Status.EDITED:
        return "von Ihnen geändert; eine neuere Fassung gibt es nicht"
    if status is Status.CONFLICT:
        new_path = create_sibling(path, NEW_VERSION_LABEL, read_original(original_path))
        return (
            "Ihre Fassung weicht von der Vorlage ab und bleibt in Gebrauch. "
            f"Die Vorlage liegt daneben als {new_path.name}"
        )
    backup_path = create_sibling(path, BACKUP_LABEL, content)
    if not replace_file(path, content, read_original(original_path)):
        raise InvalidValueError("Die Datei wurde gerade gespeichert. Wiederholen Sie den Befehl.")
    message = f"aktualisiert. Die alte Fassung heißt {backup_path.name}"
    if status is Status.UNRECORDED:
        message += "\n    Falls Sie die Datei selbst geändert hatten, stehen Ihre Änderungen dort."
    return message
