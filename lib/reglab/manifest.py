"""The manifest: a hidden file that lists which files of its directory reglab wrote.

`.reglab-files.json` holds {"version": 1, "files": {relative POSIX path: SHA-256}}, so that edits
can be detected. `.reglab-site.json` holds {"version": 1, "files": [relative POSIX path]}, since a
website's files are replaced whether or not they were edited. `.reglab-results.json` has the first
format and lists a student's results, which must not replace a file that the course has delivered.
"""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from reglab.errors import InvalidValueError
from reglab.files import write_file

MANIFEST_NAME = ".reglab-files.json"
SITE_MANIFEST_NAME = ".reglab-site.json"
RESULTS_MANIFEST_NAME = ".reglab-results.json"
VERSION = 1


def compute_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_manifest(directory: Path, manifest_name: str = MANIFEST_NAME) -> dict[str, str | None]:
    """Return the digest by path of each recorded file, or None where only the path is recorded.

    A missing or corrupt manifest records no files. Raises `InvalidValueError` if its version is
    newer than `VERSION`.
    """
    path = directory / manifest_name
    try:
        manifest = json.loads(path.read_bytes())
    except OSError, ValueError:
        return {}
    match manifest:
        case {"version": int(version)} if version > VERSION:
            raise InvalidValueError(f"„{path}“ stammt aus einer neueren Version von reglab.")
        case {"version": int(), "files": dict(digests)}:
            return digests
        case {"version": int(), "files": list(names)} if all(isinstance(n, str) for n in names):
            return dict.fromkeys(names)
    return {}


def serialize_manifest(files: dict[str, str | None] | list[str]) -> bytes:
    """Return the content of a manifest of `files`: digests by path, or paths alone."""
    return json.dumps({"version": VERSION, "files": files}, indent=1, sort_keys=True).encode()


def record_digests(
    directory: Path, digests: Mapping[str, str], manifest_name: str = MANIFEST_NAME
) -> None:
    """Add `digests` to the manifest of `directory`. Writes only if that changes the manifest."""
    recorded_digests = read_manifest(directory, manifest_name)
    updated_digests = {**recorded_digests, **digests}
    if updated_digests != recorded_digests:
        write_file(directory / manifest_name, serialize_manifest(updated_digests))
