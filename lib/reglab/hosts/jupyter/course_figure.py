"""`reglab.figure`, which displays one of the course's scenes in a notebook."""

from typing import Any

from reglab.course.figures import get_scene
from reglab.course.figures.custom_data import create_custom_scene, require_data_support
from reglab.errors import InvalidTypeError
from reglab.hosts.jupyter.figure_widget import LiveFigure
lazy from reglab.workflow.scatter_tables import create_scatter_data  # pandas is slow to import


def figure(
    name: int | str, /, *, data: Any = None, test_data: Any = None, **values: Any
) -> LiveFigure:
    """Return Abbildung 1 to 15 by number, or another figure by name. `values` set the controls.

    Abbildung 11, 13, 14 and 15 show the DataFrame `data` instead of D*. Its last column is the
    target. Without the DataFrame `test_data`, a random fifth of its rows is held out for testing.

    Raises `ValueError` or `TypeError` for an unknown figure or control, or an unusable table.
    """
    if data is None and test_data is None:
        return LiveFigure(get_scene(name).apply_keywords(values))
    number = require_data_support(name)
    if data is None:
        raise InvalidTypeError("Zu test_data gehören Trainingsdaten: Ergänzen Sie data=….")
    scene = create_custom_scene(number, create_scatter_data(data, test_data))
    return LiveFigure(scene.apply_keywords(values))
