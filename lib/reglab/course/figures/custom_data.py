"""The figures that can show a lecturer's data instead of D*."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from reglab.course.figures.chapter_04 import stern
from reglab.course.figures.chapter_05 import polynomials
from reglab.errors import InvalidValueError
from reglab.formatting import format_number
from reglab.interactive.scene import Scene
from reglab.workflow.scatter_data import ScatterData

SCENE_FACTORIES: dict[int, Callable[[ScatterData], Scene]] = {
    11: stern.create_gallery_scene,
    13: stern.create_test_data_scene,
    14: stern.create_scores_scene,
    15: polynomials.create_ridge_scene,
}
FIGURES_WITH_TEST_ROWS = (13, 14)


def require_data_support(name: object) -> int:
    """Return `name` if it is a key of `SCENE_FACTORIES`, or raise `InvalidValueError`."""
    if not (isinstance(name, int) and name in SCENE_FACTORIES):
        raise InvalidValueError(
            f"Eigene Daten nehmen nur Abbildung 11, 13, 14 und 15, nicht Abbildung {name!r}."
        )
    return name


def create_custom_scene(number: int, data: ScatterData) -> Scene:
    """Return Abbildung `number` for `data`. Its `source` has no row that the figure omits.

    Raises `InvalidValueError` if the figure needs a test R² and that is undefined.
    """
    if number not in FIGURES_WITH_TEST_ROWS:
        data = replace(data, test=None)
    source = {"number": number, "data": data.to_json()}
    return replace(SCENE_FACTORIES[number](data), number=number, source=source)


def describe_embedded_data(source: dict[str, Any]) -> str:
    """Return in German which rows and columns the `source` of a custom scene contains."""
    data = ScatterData.from_json(source["data"])
    row_sets = [rows for rows in (data.train, data.test) if rows]
    plotted_count = sum(len(rows.x) for rows in row_sets)
    is_sample = plotted_count < sum(rows.row_count for rows in row_sets)
    return (
        f"Abbildung {source['number']} Ihre Daten: {format_number(plotted_count, 0)} Zeilen der "
        f"Spalten „{data.x_name}“ und „{data.y_name}“"
        + (", dazu Kennzahlen über alle Zeilen" if is_sample else "")
    )
