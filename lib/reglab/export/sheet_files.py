"""`reglab sheet`: writes an exercise sheet or exam, its answer key and a Moodle question bank."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_uppercase

from reglab.errors import InvalidValueError
from reglab.export.moodle import build_question_bank
from reglab.export.output_files import find_foreign_files, write_output_files
from reglab.export.pdf import PdfRenderer
from reglab.export.sheet_config import SheetConfig
from reglab.files import BACKUP_LABEL, create_sibling, create_write_error

QUESTION_BANK_NAME = "moodle.xml"
_RANDOM_QUESTION_NOTE = (
    "Moodle gibt jeder Zufallsfrage 1 Punkt. Ändern Sie das im Test unter „Fragen“ mit dem Stift "
    "neben der Punktzahl. Die Punkte der Aufgabe stehen im Namen ihrer Kategorie."
)


def export_sheet(
    output_directory: Path,
    config: SheetConfig,
    *,
    overwrite: bool = False,
    include_source: bool = False,
) -> None:
    """Write the files for `config`, with `include_source` also as Typst, and print their paths.

    Raises `InvalidValueError` if `output_directory` is not writable, or if it has files of a
    previous sheet and `overwrite` is false.
    """
    existing_names = _find_existing_files(output_directory, config)
    if existing_names and not overwrite:
        raise InvalidValueError(
            f"In „{output_directory}“ gibt es schon {', '.join(existing_names)}. Wählen Sie einen "
            "anderen Ordner, oder ersetzen Sie die Dateien mit --overwrite."
        )
    contents = _render_files(config, include_source)
    try:
        _replace_files(output_directory, existing_names, contents)
    except OSError as error:
        raise create_write_error(output_directory, error) from None
    if any(task.fields for task in config.create_tasks()):
        print(_RANDOM_QUESTION_NOTE)
    print(f"Dieselben Aufgaben erhalten Sie wieder mit --seed {config.seed}.")


def _get_file_stems(config: SheetConfig, group_letter: str) -> tuple[str, str]:
    """Return the file names of the tasks and of the answer key, without an extension."""
    suffix = f"_{group_letter}" if group_letter else ""
    if config.is_exam:
        return f"klausur{suffix}", f"klausur_loesungen{suffix}"
    return f"aufgaben{suffix}", f"loesungen{suffix}"


def _find_existing_files(directory: Path, config: SheetConfig) -> list[str]:
    """Return the names in `directory` that a run with any number of groups could write."""
    stems = [stem for letter in ["", *ascii_uppercase] for stem in _get_file_stems(config, letter)]
    names = [stem + extension for stem in stems for extension in (".pdf", ".typ")]
    return [name for name in [*names, QUESTION_BANK_NAME] if os.path.lexists(directory / name)]


def _render_files(config: SheetConfig, include_source: bool) -> dict[str, bytes]:
    """Return the content of each file, by name."""
    renderer = PdfRenderer(config)
    contents = {}
    for group in range(config.group_count):
        letter = ascii_uppercase[group] if config.group_count > 1 else ""
        tasks = config.create_tasks(group)
        for stem, is_key in zip(_get_file_stems(config, letter), (False, True), strict=True):
            contents[f"{stem}.pdf"] = renderer.render_sheet(tasks, letter, is_answer_key=is_key)
            if include_source:
                source = renderer.create_source(tasks, letter, is_answer_key=is_key)
                contents[f"{stem}.typ"] = source.encode(errors="replace")
    contents[QUESTION_BANK_NAME] = build_question_bank(config)
    return contents


def _replace_files(
    directory: Path, existing_names: Sequence[str], contents: Mapping[str, bytes]
) -> None:
    """Write `contents` and delete the rest of `existing_names`. Foreign files are kept."""
    foreign_names = find_foreign_files(directory, existing_names)
    for name in foreign_names:
        path = directory / name
        notice = f"„{path}“ stammt nicht von reglab oder wurde geändert"
        if name in contents:
            backup = create_sibling(path, BACKUP_LABEL, path.read_bytes())
            print(f"{notice} und heißt jetzt {backup.name}.")
        else:
            print(f"{notice}. Die Datei bleibt liegen und gehört nicht zu den neuen Aufgaben.")
    write_output_files(directory, contents)
    for name in existing_names:
        if name not in contents and name not in foreign_names:
            (directory / name).unlink()
            print(f"Entfernt, weil aus einem früheren Aufruf: {directory / name}")
    for name in contents:
        print(directory / name)
