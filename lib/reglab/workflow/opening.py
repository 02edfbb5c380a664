"""`open_table`: reads a path, the upload or the example, with the choices clicked for it."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from reglab.datasets import load
from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.tables.options import format_arguments
from reglab.tables.reading import load_content, read_table
from reglab.workflow.cell_history import CELL_HISTORY
from reglab.workflow.dataset import EXAMPLE_SOURCE
from reglab.workflow.opened_file import OpenedFile
from reglab.workflow.reading_card import ReadingCard, attempt_reading
from reglab.workflow.uploaded_file import REUPLOAD_ADVICE, UPLOADED_FILE

LINE_OPTIONS = {"header", "last", "skip", "keep"}


def open_table(path: str | os.PathLike[str] | None = None, **options: Any) -> pd.DataFrame:
    """Read the file at `path`, or else the uploaded one, or else Auto MPG, and print which.

    `options` are those of `read_table`. The choices clicked in `overview` for the same content are
    added to them. If the content cannot be read, the `InvalidValueError` has the attribute `card`,
    which a notebook displays so that a click can answer it.
    """
    known_options = read_table.__kwdefaults__ or {}
    if unknown_options := options.keys() - known_options:
        raise InvalidTypeError(
            f"Die Angabe {min(unknown_options)}= gibt es nicht. "
            f"Zur Wahl: {', '.join(known_options)}."
        )
    if path is not None:
        content, name, origin = load_content(path), Path(path).name, "Pfad"
        if UPLOADED_FILE.name:
            origin = f"über den Pfad, nicht die hochgeladene „{UPLOADED_FILE.name}“"
        table, notes = _read_file(name, OpenedFile(os.fspath(path), content, options))
    elif UPLOADED_FILE.partial_content is not None:
        raise InvalidValueError(
            "Ihre Datei wird noch übertragen. Führen Sie die Zelle gleich erneut aus. "
            f"Bleibt es dabei, ist die Verbindung abgerissen. {REUPLOAD_ADVICE}"
        )
    elif UPLOADED_FILE.name:
        name, origin = UPLOADED_FILE.name, "hochgeladen"
        table, notes = _read_file(name, OpenedFile(name, UPLOADED_FILE.content, options))
    elif options:  # they were written for an upload, which a restart has probably discarded
        raise InvalidValueError(
            f"Die Angabe {next(iter(options))}= gilt für eine eigene Datei, aber es ist keine "
            f"hochgeladen. Ein Neustart des Kernels vergisst sie. {REUPLOAD_ADVICE}"
        )
    else:
        table, name, notes = load("auto"), EXAMPLE_SOURCE, []
        origin = "Beispiel, solange Sie keine eigene Datei angeben"
    if path is None:
        CELL_HISTORY.record_source("Die hochgeladene Datei", lambda: hash(UPLOADED_FILE.content))
    table.attrs["source"] = name
    print(f"In Gebrauch: {name} ({origin})", *notes, sep="\n")
    return table


def _read_file(name: str, file: OpenedFile) -> tuple[pd.DataFrame, list[str]]:
    """Return the table of `file`, and the German notes to print with it."""
    CELL_HISTORY.record_source(f"Die Lesart von „{name}“", lambda: repr(file.arguments))
    attempt = attempt_reading(file.content, file.arguments)
    if attempt.error:
        attempt.error.card = ReadingCard(name, file, attempt)  # type: ignore[attr-defined]
        raise attempt.error
    assert attempt.table is not None
    attempt.table.attrs["opened_file"] = file.register()
    notes = []
    if file.chosen_arguments:
        notes.append(
            f"Gelesen nach Ihrer Wahl: {format_arguments(file.arguments) or 'ohne Angaben'}"
        )
    if file.code_arguments.keys() & LINE_OPTIONS:  # they may be left over from another file
        notes += attempt.table.attrs["reading"]
    return attempt.table, notes
