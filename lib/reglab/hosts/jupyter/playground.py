"""`reglab.playground`: a figure with editable points, which Python can read back."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reglab.course.figures import playground_scene
from reglab.errors import InvalidValueError
from reglab.hosts.jupyter.figure_widget import LiveFigure
from reglab.hosts.jupyter.stored_points import StoredPoints, find_stored_points
from reglab.interactive.scene import Scene
from reglab.solver.inputs import to_examples

SAVE_FAILED_WARNING = (
    "Ihre Punkte lassen sich in diesem Ordner nicht speichern. Sie gelten nur bis zum Neustart des "
    "Kernels. Arbeiten Sie am besten in einer Kopie des Ordners."
)


class Playground(LiveFigure):
    """A live figure with editable points. In a notebook, it restores the last edited ones."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        if stored_points := find_stored_points(scene):
            self._connect_storage(stored_points)

    def _connect_storage(self, stored_points: StoredPoints) -> None:
        """Restore the points from `stored_points`, and save each later change to it."""
        index = list(self.scene.controls).index("points")
        # `decode_step` returns the default for missing or invalid points.
        self.controls["points"].value = self.scene.controls["points"].decode_step(
            stored_points.load_points()
        )
        if self.position != self.description["start"]:
            first_reply = self._renderer.handle_request({"positions": [self.position]})
            self.description = self.description | {"first": first_reply}

        def save_points(change: Any) -> None:
            if change.new[index] != change.old[index]:
                self.warning = (
                    "" if stored_points.save_points(change.new[index]) else SAVE_FAILED_WARNING
                )

        self.observe(save_points, "position")

    @property
    def points(self) -> tuple[np.ndarray, np.ndarray]:
        """The current (x, y) of the points, each of shape (point_count,)."""
        x, y = np.reshape(self.values["points"], (-1, 2)).T
        return x, y

    @property
    def x(self) -> np.ndarray:
        return self.points[0]

    @property
    def y(self) -> np.ndarray:
        return self.points[1]


def playground(x: ArrayLike | None = None, y: ArrayLike | None = None, **values: Any) -> Playground:
    """Return a figure whose points can be added, dragged and removed while the fit updates.

    `x` and `y`, each of shape (point_count,), are the initial points, and `values` set the
    controls. Raises `InvalidValueError` for `x` without `y`, several features or too many points.
    """
    if x is None and y is None:
        return Playground(playground_scene.create_scene().replace_defaults(values))
    if x is None or y is None:
        raise InvalidValueError("Die Spielwiese braucht x und y, oder keins von beiden.")
    labels = _get_column_name(x, "x"), _get_column_name(y, "y")
    return Playground(
        playground_scene.create_scene(_convert_to_points(x, y), labels).replace_defaults(values)
    )


def _convert_to_points(x: Any, y: Any) -> list[tuple[float, float]]:
    if all(hasattr(values, "__len__") and len(values) == 0 for values in (x, y)):
        return []
    features, targets = to_examples(x, y)
    if features.shape[1] != 1:
        raise InvalidValueError(
            f"Die Spielwiese zeigt ein Merkmal, x hat aber {features.shape[1]} Spalten."
        )
    if len(targets) > playground_scene.MAX_POINTS:
        raise InvalidValueError(
            f"Auf die Spielwiese passen {playground_scene.MAX_POINTS} Punkte, nicht "
            f"{len(targets)}. "
            "Nehmen Sie eine Auswahl, etwa mit table.sample(100)."
        )
    return list(zip(features[:, 0].tolist(), targets.tolist(), strict=True))


def _get_column_name(values: Any, default: str) -> str:
    """Return the name of a Series or of a DataFrame's only column, or else `default`."""
    name = next(iter(values.columns), None) if hasattr(values, "columns") else None
    name = getattr(values, "name", None) if name is None else name
    return default if name is None else str(name)
