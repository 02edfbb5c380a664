"""`reglab figures`: writes figures as PNG, PDF or SVG files."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reglab.course import figures
from reglab.course.figures import custom_data
from reglab.errors import InvalidValueError, UserFacingError
from reglab.export.output_files import find_foreign_files, write_output_files
from reglab.files import create_write_error
from reglab.interactive import static_output
from reglab.interactive.controls import Control
from reglab.interactive.scene import AnyControl, Scene
from reglab.number_parsing import parse_number
from reglab.shell_commands import format_command
from reglab.workflow.scatter_data import ScatterData

# These import pandas, which only a lecturer's own data needs.
lazy from reglab.tables import read_table
lazy from reglab.tables.questions import ReadingQuestion
lazy from reglab.workflow.scatter_tables import create_scatter_data

DEFAULT_FIGURES = range(1, 16)
SWITCH_VALUES = {
    **dict.fromkeys(["an", "ja", "on", "true", "1"], True),
    **dict.fromkeys(["aus", "nein", "off", "false", "0"], False),
}


class DataFiles(NamedTuple):
    """A lecturer's tables. `columns` names the feature and the target, or is None."""

    data: Path
    test_data: Path | None = None
    columns: Sequence[str] | None = None


def export_figures(
    output_directory: Path,
    names: Sequence[int | str] | None,
    file_format: str,
    control_arguments: Mapping[str, str],
    data_files: DataFiles | None = None,
) -> None:
    """Write the figures `names`, or `DEFAULT_FIGURES`, and print their paths.

    `control_arguments` holds the command-line text for each control that was set. With
    `data_files`, the default is all figures that support them. An invalid name, value or table, or
    a foreign file in the way, raises `InvalidValueError` before anything is written.
    """
    if data_files is None:
        scenes_by_name = {name: figures.get_scene(name) for name in names or DEFAULT_FIGURES}
    else:
        scenes_by_name = _create_custom_scenes(names or [*custom_data.SCENE_FACTORIES], data_files)
    scenes = {
        f"{_get_file_stem(name)}.{file_format}": scene
        for name, scene in _configure_scenes(scenes_by_name, control_arguments).items()
    }
    try:
        if foreign_names := find_foreign_files(output_directory, scenes):
            raise InvalidValueError(
                f"In „{output_directory}“ würde überschrieben, was nicht von reglab stammt oder "
                f"seither geändert wurde: {', '.join(foreign_names)}. Benennen Sie das um, oder "
                "wählen Sie einen anderen Ordner."
            )
        for number, (file_name, scene) in enumerate(scenes.items(), start=1):
            buffer = io.BytesIO()
            static_output.save_image(scene, scene.defaults, buffer, format=file_format)
            write_output_files(output_directory, {file_name: buffer.getvalue()})
            print(f"[{number}/{len(scenes)}] {output_directory / file_name}")
    except OSError as error:
        raise create_write_error(output_directory, error) from None


def _get_file_stem(name: int | str) -> str:
    return f"abbildung_{name:02}" if isinstance(name, int) else name


def _create_custom_scenes(names: Sequence[int | str], files: DataFiles) -> dict[int | str, Scene]:
    numbers = [custom_data.require_data_support(name) for name in names]
    data = _load_scatter_data(files)
    return {number: custom_data.create_custom_scene(number, data) for number in numbers}


def _load_scatter_data(files: DataFiles) -> ScatterData:
    table = _read_file(files.data)
    test_table = None if files.test_data is None else _read_file(files.test_data)
    try:
        return create_scatter_data(table, test_table, files.columns)
    except UserFacingError as error:
        advice = " Andere Spalten wählt --columns MERKMAL ZIEL." if table.shape[1] > 2 else ""
        raise InvalidValueError(f"{error}{'' if files.columns else advice}") from None


def _read_file(path: Path) -> Any:
    """Return the DataFrame in `path`, and print how it was read."""
    try:
        table = read_table(path)
    except ReadingQuestion as question:
        raise InvalidValueError(
            f"„{path}“: {question} Diese Angaben nimmt reglab.read_table in Python, etwa in "
            'reglab.figure(14, data=reglab.read_table(…)).save("abbildung.png").'
        ) from None
    except InvalidValueError as error:
        message = str(error) if str(path) in str(error) else f"„{path}“: {error}"
        raise InvalidValueError(message) from None
    except OSError as error:
        raise InvalidValueError(f"„{path}“ lässt sich nicht lesen: {error.strerror}") from None
    print(f"„{path}“: {' '.join(table.attrs['reading'])}")
    return table


def _configure_scenes(
    scenes: Mapping[int | str, Scene], control_arguments: Mapping[str, str]
) -> dict[int | str, Scene]:
    """Return `scenes`, each with those arguments applied that it has a control for."""
    configured_scenes = {}
    control_names = dict.fromkeys(key for scene in scenes.values() for key in scene.controls)
    for key in control_arguments:
        if key not in control_names:
            subject = "Diese Abbildung hat" if len(scenes) == 1 else "Diese Abbildungen haben"
            raise InvalidValueError(
                f"{subject} keinen Regler „{key}“, sondern: {', '.join(control_names)}. "
                f"Alle Abbildungen mit ihren Reglern zeigt: {format_command('figures', '--list')}"
            )
    for name, scene in scenes.items():
        try:
            values = {
                key: _parse_control_value(scene.controls[key], text)
                for key, text in control_arguments.items()
                if key in scene.controls
            }
            configured_scenes[name] = scene.apply_keywords(values)
        except UserFacingError as error:
            raise InvalidValueError(f"Abbildung {name}: {error}") from None
    return configured_scenes


def _parse_control_value(control: AnyControl, text: str) -> Any:
    """Convert `text` to the type of value that `control` takes. The scene checks its range."""
    if not isinstance(control, Control):  # points, as in "1 2; 3 4,5"
        points = [point.split() for point in text.split(";") if point.strip()]
        return [[_parse_numeric_argument(coordinate) for coordinate in point] for point in points]
    normalized_text = text.strip().casefold()
    if control.kind == "slider":
        return _parse_numeric_argument(normalized_text)
    if control.kind == "switch":
        if normalized_text not in SWITCH_VALUES:
            raise InvalidValueError(f"„{control.label}“ ist an oder aus, nicht „{text}“.")
        return SWITCH_VALUES[normalized_text]
    for value, label in zip(control.values, control.texts, strict=True):
        if normalized_text in (str(value).casefold(), label.casefold()):
            return value
    return text


def _parse_numeric_argument(text: str) -> int | float:
    number = parse_number(text, allow_exponent=True)
    if number is None:
        raise InvalidValueError(f"„{text}“ ist keine Zahl.")
    return int(number) if number.is_integer() and abs(number) < 1e9 else float(number)
