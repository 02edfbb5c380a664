"""One argument parser for each command, with German help and errors."""

import argparse
import re
from importlib.metadata import version
from typing import Any, NoReturn

from reglab.cli.argument_types import (
    create_integer_type,
    parse_figure_id,
    parse_image_format,
    parse_path,
    parse_port,
)
from reglab.cli.command_names import COMMANDS
from reglab.errors import InvalidValueError
from reglab.hosts.jupyter.work_directory import get_default_work_directory
from reglab.shell_commands import format_command
lazy from reglab.assessment.practice.catalogue import SEEDS
lazy from reglab.course.figures import get_scenes_by_chapter
lazy from reglab.course.practice.catalogue import CATALOGUE, KINDS, POOLS
lazy from reglab.registry import merge_chapters

# Browsers store answers by origin, so the website's preview keeps one port.
DEFAULT_SITE_PORT = 8642

_ARGPARSE_TRANSLATIONS = {
    "unrecognized arguments": "Unbekannte Angabe",
    "the following arguments are required": "Es fehlt",
    "expected one argument": "Dahinter fehlt ein Wert",
    "expected at least one argument": "Dahinter fehlt ein Wert",
    "expected 2 arguments": "Dahinter gehören zwei Werte",
    "argument ": "",
}


class CommandParser(argparse.ArgumentParser):
    """Raises `InvalidValueError` where argparse would print its usage and exit."""

    def __init__(self, subcommand: str, description: str, epilog: str = "") -> None:
        super().__init__(
            format_command(*subcommand.split()),
            description=description,
            epilog=epilog,
            add_help=False,
            allow_abbrev=False,
        )
        self.add_argument("-h", "--help", action="help", help="diese Hilfe zeigen")

    def error(self, message: str) -> NoReturn:
        for english, german in _ARGPARSE_TRANSLATIONS.items():
            message = message.replace(english, german)
        raise InvalidValueError(f"{message}. Mehr dazu: {self.prog} --help")


def _add_server_options(parser: CommandParser) -> None:
    parser.add_argument("--port", type=parse_port, help="fester Port (sonst ein freier)")
    parser.add_argument("--no-browser", action="store_true", help="nur die Adresse ausgeben")


def _add_work_directory(parser: CommandParser) -> None:
    parser.add_argument(
        "work_directory",
        nargs="?",
        type=parse_path,
        default=get_default_work_directory(),
        metavar="ORDNER",
        help="Ihr Arbeitsordner (sonst kurs, oder der, in dem Sie gerade sind)",
    )


def _add_output_directory(parser: CommandParser) -> None:
    parser.add_argument(
        "output_directory", type=parse_path, metavar="ORDNER", help="wird angelegt, falls nötig"
    )


def _add_lecturer_directory(parser: CommandParser) -> None:
    parser.add_argument(
        "--from",
        dest="lecturer_directory",
        type=parse_path,
        metavar="QUELLE",
        help="Ordner mit Notebooks Ihrer Lehrveranstaltung, die den Kurs ergänzen oder ersetzen",
    )


def create_course_parser() -> CommandParser:
    summaries = (
        f"„{name}“ {command.summary}." for name, command in COMMANDS.items() if name.isalpha()
    )
    parser = CommandParser(
        "",
        "Kopiert die Notebooks in Ihren Arbeitsordner und öffnet den Kurs in JupyterLab. "
        "Was dort schon liegt, wird dabei nie überschrieben.",
        "Anstelle von ORDNER kann ein Befehl stehen: " + " ".join(summaries),
    )
    parser.add_argument(
        "--version",
        action="version",
        version=f"reglab {version('reglab')}",
        help="die Version zeigen",
    )
    parser.add_argument(
        "--copy-only", action="store_true", help="nur kopieren, JupyterLab nicht starten"
    )
    _add_work_directory(parser)
    _add_lecturer_directory(parser)
    _add_server_options(parser)
    return parser


def create_update_parser() -> CommandParser:
    parser = CommandParser(
        "update",
        "Holt die neuen Fassungen der Kapitel in Ihren Arbeitsordner. Ihre Antworten und eigenen "
        "Zellen bleiben erhalten, und die alte Datei bleibt daneben liegen.",
    )
    _add_work_directory(parser)
    _add_lecturer_directory(parser)
    return parser


def create_demo_parser() -> CommandParser:
    parser = CommandParser("demo", "Zeigt Abbildungen und Texte groß und ohne Code.")
    parser.add_argument(
        "file",
        nargs="?",
        type=parse_path,
        metavar="DATEI.ipynb",
        help="Ihr Notebook, Zelle für Zelle (sonst alle Abbildungen des Kurses)",
    )
    parser.add_argument(
        "--example", action="store_true", help="eine Beispielvorlesung hier ablegen und zeigen"
    )
    _add_server_options(parser)
    return parser


def parse_figures_arguments(arguments: list[str]) -> argparse.Namespace:
    """Each control of a figure is an option. The result's `controls` has their values as text."""
    parser = CommandParser(
        "figures",
        "Speichert Abbildung 1 bis 15, oder die gewählten, für Folien und Handouts.",
        "Jeder Regler ist eine Option und gilt für die Abbildungen, die ihn haben: --degree 9, "
        '--lam 0.5, --standardize an, --shown f1, --points "1 2; 3 4,5".',
    )
    _add_output_directory(parser)
    parser.add_argument(
        "--figure",
        type=parse_figure_id,
        action="append",
        metavar="N",
        help="diese Abbildung: Nummer oder Name; auch mehrmals",
    )
    parser.add_argument(
        "--format", type=parse_image_format, default="png", help="png (Standard), pdf oder svg"
    )
    parser.add_argument(
        "--data",
        type=parse_path,
        metavar="DATEI",
        help="Ihre Tabelle (CSV, Excel, ODS) für Abbildung 11 und 13 bis 15; "
        "die letzte Spalte ist die Zielvariable",
    )
    parser.add_argument(
        "--test-data",
        "--test_data",
        type=parse_path,
        metavar="DATEI",
        help="Testdaten dazu (sonst ein zufälliges Fünftel der Zeilen)",
    )
    parser.add_argument(
        "--columns", nargs=2, metavar=("MERKMAL", "ZIEL"), help="diese zwei Spalten der Tabelle"
    )
    parser.add_argument(
        "--list", action="store_true", help="alle Abbildungen mit Namen und Reglern aufzählen"
    )
    scenes = merge_chapters(get_scenes_by_chapter()).values()
    controls = {key: control for scene in scenes for key, control in scene.controls.items()}
    for key, control in controls.items():
        is_switch = getattr(control, "kind", "") == "switch"
        flags = dict.fromkeys([f"--{key}", f"--{key.replace('_', '-')}"])
        optional_value: dict[str, Any] = {"nargs": "?", "const": "an"} if is_switch else {}
        parser.add_argument(*flags, dest=key, help=argparse.SUPPRESS, **optional_value)
    # argparse would parse -0,5 as an option, unless a space precedes it.
    options = parser.parse_args([re.sub(r"^(?=-[\d,.]*\d)", " ", word) for word in arguments])
    if options.data is None and (options.test_data or options.columns):
        parser.error("--test-data und --columns gelten nur zusammen mit --data")
    options.controls = {
        key: text for key, text in vars(options).items() if key in controls and text is not None
    }
    return options


def create_sheet_parser() -> CommandParser:
    parser = CommandParser(
        "sheet",
        "Schreibt ein Übungsblatt und seine Lösungen als PDF, dazu Fragen für Moodle.",
        f"Aufgabenarten: {', '.join([*KINDS, *POOLS])}.",
    )
    repeatable: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
    _add_output_directory(parser)
    parser.add_argument(
        "--seed",
        type=create_integer_type(0, SEEDS[-1]),
        metavar="N",
        help="dasselbe N, dieselben Aufgaben (sonst zufällig)",
    )
    parser.add_argument(
        "--kind", metavar="ART", help="nur diese Arten, jede so oft wie genannt", **repeatable
    )
    parser.add_argument(
        "--chapter",
        type=create_integer_type(1, CATALOGUE.chapters[-1]),
        metavar="K",
        help="nur diese Kapitel",
        **repeatable,
    )
    parser.add_argument(
        "--tasks",
        type=parse_path,
        metavar="DATEI.py",
        help="Ihre eigenen Aufgaben (reglab.TaskTemplate)",
        **repeatable,
    )
    parser.add_argument("--exam", action="store_true", help="eine Klausur von etwa 60 Minuten")
    parser.add_argument(
        "--groups", type=create_integer_type(1, 26), default=1, metavar="N", help="Gruppen A, B, …"
    )
    parser.add_argument(
        "--variants",
        type=create_integer_type(1, 100),
        default=10,
        metavar="N",
        help="in Moodle (sonst 10)",
    )
    parser.add_argument("--title", metavar="TEXT", help="die Überschrift")
    parser.add_argument("--course", default="", metavar="TEXT", help="der Name des Kurses")
    parser.add_argument(
        "--due", default="", metavar="DATUM", help='der Abgabetermin, etwa "15.1.2027 12 Uhr"'
    )
    parser.add_argument(
        "--typst", action="store_true", help="zu jedem PDF auch seinen Typst-Quelltext"
    )
    parser.add_argument("--overwrite", action="store_true", help="vorhandene Dateien ersetzen")
    return parser


def create_site_parser() -> CommandParser:
    parser = CommandParser("site", "Baut den Kurs als Website, die ohne Installation läuft.")
    _add_output_directory(parser)
    parser.add_argument(
        "--zip", action="store_true", help="auch ORDNER.zip schreiben, ein SCORM-Paket für Moodle"
    )
    parser.add_argument(
        "--serve", action="store_true", help="die Website danach auf diesem Rechner zeigen"
    )
    parser.add_argument(
        "--port",
        type=parse_port,
        default=DEFAULT_SITE_PORT,
        help=f"für --serve; Standard: {DEFAULT_SITE_PORT}",
    )
    parser.add_argument("--no-browser", action="store_true", help="nur die Adresse ausgeben")
    parser.add_argument(
        "--no-cache", action="store_true", help="auch unveränderte Notebooks neu ausführen"
    )
    _add_lecturer_directory(parser)
    return parser
