"""The command line: parses the arguments, and calls the function that implements the command."""

import io
import os
import sys
from collections.abc import Sequence

from reglab.cli import parsers
from reglab.cli.command_names import confirm_new_directory, reject_mistyped_command
from reglab.errors import InvalidValueError
from reglab.hosts.jupyter.work_directory import populate_work_directory, update_work_directory
from reglab.shell_commands import require_extra

# Each command loads only its own dependencies, some of which are slow to import or optional.
lazy from reglab.course.practice.catalogue import CATALOGUE
lazy from reglab.export import figure_files, sheet_config, sheet_files, template_files
lazy from reglab.hosts.jupyter.server import serve_course
lazy from reglab.hosts.lecture import catalogue as lecture_catalogue
lazy from reglab.hosts.lecture import command as lecture_command
lazy from reglab.hosts.site import command as site_command


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command in `arguments`, by default `sys.argv`, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # not every terminal can encode λ
            stream.reconfigure(errors="replace", line_buffering=True)
    try:
        _run_command(list(sys.argv[1:] if arguments is None else arguments))
    except InvalidValueError as error:
        print(f"reglab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nAbgebrochen.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as in `reglab figures --list | head`; discard the buffered rest
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def _run_command(arguments: list[str]) -> None:
    match arguments:
        case ["update", *command_arguments]:
            _run_update(command_arguments)
        case ["demo", *command_arguments]:
            _run_demo(command_arguments)
        case ["figures", *command_arguments]:
            _run_figures(command_arguments)
        case ["sheet", *command_arguments]:
            _run_sheet(command_arguments)
        case ["site", *command_arguments]:
            _run_site(command_arguments)
        case _:
            _run_course(arguments)


def _run_course(arguments: list[str]) -> None:
    reject_mistyped_command(arguments[0] if arguments else "")
    options = parsers.create_course_parser().parse_args(arguments)
    if not options.copy_only and str(options.work_directory) in arguments:
        confirm_new_directory(options.work_directory)
    print(populate_work_directory(options.work_directory, options.lecturer_directory))
    if not options.copy_only:
        serve_course(options.work_directory, options.port or 0, not options.no_browser)


def _run_update(arguments: list[str]) -> None:
    options = parsers.create_update_parser().parse_args(arguments)
    update_work_directory(options.work_directory, options.lecturer_directory)


def _run_demo(arguments: list[str]) -> None:
    options = parsers.create_demo_parser().parse_args(arguments)
    lecture_command.serve_lecture(
        options.file, options.example, options.port, not options.no_browser
    )


def _run_figures(arguments: list[str]) -> None:
    if "--list" in arguments:
        print(lecture_catalogue.format_catalogue())
        return
    options = parsers.parse_figures_arguments(arguments)
    data_files = None
    if options.data is not None:
        data_files = figure_files.DataFiles(options.data, options.test_data, options.columns)
    figure_files.export_figures(
        options.output_directory, options.figure, options.format, options.controls, data_files
    )


def _run_sheet(arguments: list[str]) -> None:
    options = parsers.create_sheet_parser().parse_args(arguments)
    require_extra("sheet", ["typst"], ["sheet", *arguments])
    config = sheet_config.SheetConfig(
        seed=CATALOGUE.generate_exam_seed() if options.seed is None else options.seed,
        kinds=options.kind,
        chapters=options.chapter,
        is_exam=options.exam,
        group_count=options.groups,
        variant_count=options.variants,
        custom_title=options.title,
        course_name=options.course,
        due_date=options.due,
        templates=template_files.load_templates(options.tasks),
    )
    sheet_files.export_sheet(
        options.output_directory, config, overwrite=options.overwrite, include_source=options.typst
    )


def _run_site(arguments: list[str]) -> None:
    options = parsers.create_site_parser().parse_args(arguments)
    require_extra("site", ["brotli", "furo", "myst_nb"], ["site", *arguments])
    port = options.port if options.serve else None
    site_command.run_site_command(
        options.output_directory,
        options.lecturer_directory,
        options.zip,
        port,
        not options.no_browser,
        not options.no_cache,
    )
