"""The names of the commands, and guards against taking a mistyped one for a work directory."""

import difflib
import sys
from pathlib import Path
from typing import NamedTuple

from reglab.errors import InvalidValueError
from reglab.shell_commands import format_command

_MIN_SIMILARITY = 0.75


class Command(NamedTuple):
    summary: str  # completes the German sentence „NAME“ …
    synonyms: list[str]  # not accepted, but answered with the command's name


COMMANDS = {
    "update": Command("holt neue Fassungen der Kapitel", ["upgrade", "aktualisieren"]),
    "demo": Command("öffnet die Hörsaal-Ansicht", ["lecture", "present", "slides"]),
    "figures": Command("speichert Abbildungen", ["export", "plots"]),
    "sheet": Command("schreibt Übungsblätter und Klausuren", ["exam", "practice", "pdf"]),
    "site": Command("baut die Website", ["build", "website", "html"]),
    "--help": Command("zeigt die Hilfe", ["help", "hilfe"]),
    "--version": Command("zeigt die Version", ["version"]),
}


def reject_mistyped_command(word: str) -> None:
    """Raise `InvalidValueError` if `word` resembles a command and is no existing path."""
    if not word.isalpha() or Path(word).exists():
        return
    names_by_synonym = {
        synonym: name for name, command in COMMANDS.items() for synonym in [name, *command.synonyms]
    }
    matches = difflib.get_close_matches(word.lower(), names_by_synonym, cutoff=_MIN_SIMILARITY)
    if matches:
        name = names_by_synonym[matches[0]]
        raise InvalidValueError(
            f"Den Befehl „{word}“ gibt es nicht. „{format_command(name)}“ "
            f"{COMMANDS[name].summary}. Einen Arbeitsordner dieses Namens legt "
            f"„{format_command(f'./{word}')}“ an."
        )


def confirm_new_directory(directory: Path) -> None:
    """On a terminal, ask before a single word becomes a new directory.

    Raises `InvalidValueError` unless the user agrees.
    """
    is_interactive = sys.stdin and sys.stdin.isatty()
    if not is_interactive or not str(directory).isalpha() or directory.exists():
        return
    print(
        f"Den Arbeitsordner „{directory}“ gibt es noch nicht. Anlegen? [j/N] ", end="", flush=True
    )
    if not sys.stdin.readline().strip().lower().startswith(("j", "y")):
        raise InvalidValueError(f"Nichts angelegt. Alle Befehle zeigt: {format_command('--help')}")
