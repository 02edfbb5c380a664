"""Distinguishes the output of `reglab figures` and `reglab sheet` from the user's files."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from reglab.files import has_content, write_files
from reglab.manifest import compute_digest, read_manifest, record_digests

# Releases up to 0.2.0 wrote no manifest. Their output matches one of these, from its first byte:
# matplotlib's figures at the course's width of 9 inches, the sheets, and the question bank.
UNRECORDED_SIGNATURES = [
    rb"\x89PNG.{8}IHDR\x00\x00\x07\x08.{17}tEXtSoftware\x00Matplotlib version",
    rb'<\?xml[^>]*>\s*<!DOCTYPE svg[^>]*>\s*<svg xmlns:xlink="[^"]*" width="648pt".*Matplotlib v',
    rb"%PDF(?!.*/Prev )(?=.*/MediaBox \[ 0 0 648 ).*/Producer \(Matplotlib pdf backend",
    rb"%PDF(?!.*/Prev )(?=.*<xmp:CreatorTool>Typst )(?=.*<pdfaid:conformance>U<)"
    rb".*/Title(?:\(Aufgabe 1: |<FEFF"
    + "Aufgabe 1: ".encode("utf-16-be").hex().upper().encode()
    + rb")",
    rb"<\?xml version='1.0' encoding='UTF-8'\?>\s*<quiz>\s*<question type=\"category\">\s*"
    rb"<category>\s*<text>top/reglab \d+/",
]


def find_foreign_files(directory: Path, names: Iterable[str]) -> list[str]:
    """Return those of `names` that exist, and that reglab did not write or someone has edited."""
    manifest = read_manifest(directory)
    existing = (name for name in names if os.path.lexists(directory / name))
    return [
        name for name in existing if not _is_unedited_output(directory / name, manifest.get(name))
    ]


def _is_unedited_output(path: Path, recorded_digest: str | None) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes()
    if recorded_digest is not None:
        return compute_digest(content) == recorded_digest
    return any(re.match(signature, content, re.DOTALL) for signature in UNRECORDED_SIGNATURES)


def write_output_files(directory: Path, contents: Mapping[str, bytes]) -> None:
    """Write and record `contents`, by file name. The caller has ruled out foreign files."""
    directory.mkdir(parents=True, exist_ok=True)
    try:
        write_files(directory, contents)
    finally:  # after an interruption, record the files that were already renamed
        written_digests = {
            name: compute_digest(content)
            for name, content in contents.items()
            if has_content(directory / name, content)
        }
        record_digests(directory, written_digests)
