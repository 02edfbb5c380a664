"""`reglab.explore`: sliders for a user's matplotlib function."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from itertools import islice
from typing import Any

from matplotlib.axes import Axes

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.hosts.jupyter.figure_widget import LiveFigure
from reglab.interactive.controls import Control, create_slider, create_switch
from reglab.interactive.scene import Scene
from reglab.plotting.layout import is_narrow

MAX_STEP_COUNT = 10_000
MAX_VECTOR_POINT_COUNT = 3000  # larger artists are rasterized, since their SVG would block the page
CONTROL_OPTION_NAMES = {"steps", "start", "label"}


def explore(
    draw: Callable[..., Any], title: str = "Eigene Abbildung", /, **controls: Any
) -> LiveFigure:
    """Return a figure that calls `draw(ax, **values)` for each position of its controls.

    Each keyword in `controls` is a slider's steps, a bool for a switch, or a dictionary with
    "steps", "start" and "label". Frames are cached, so `draw` must depend only on its arguments.
    Raises `InvalidTypeError` or `InvalidValueError` for an invalid `draw` or control.
    """
    if not callable(draw):
        raise InvalidTypeError(
            "explore braucht zuerst die Zeichenfunktion: ihren Namen, ohne Klammern."
        )

    @wraps(draw)
    def draw_backdrop(ax: Axes, /, **values: Any) -> None:
        if not is_narrow(ax):  # fixed margins, wide enough for a y label beside "−4 000 000"
            ax.figure.set_layout_engine(None)  # type: ignore[union-attr]
            ax.figure.subplots_adjust(left=0.16, bottom=0.14, right=0.97, top=0.86)
        draw(ax, **values)
        _rasterize_large_artists(ax)

    scene_controls = {name: _create_control(name, spec) for name, spec in controls.items()}
    labels = ", ".join(control.label for control in scene_controls.values())
    alt_text = f"Regler: {labels or 'keine'}."
    return LiveFigure(Scene(str(title), alt_text, draw_backdrop, None, scene_controls))


def _rasterize_large_artists(ax: Axes) -> None:
    artists_with_points: list[tuple[Any, Any]] = [
        *((line, line.get_xydata()) for line in ax.lines),
        *((collection, collection.get_offsets()) for collection in ax.collections),
    ]
    for artist, points in artists_with_points:
        if len(points) > MAX_VECTOR_POINT_COUNT:
            artist.set_rasterized(True)


def _create_control(name: str, spec: Any) -> Control:
    """Return the control for the keyword `name=spec` of `explore`."""
    options = dict(spec) if isinstance(spec, Mapping) else {"steps": spec}
    if unknown_names := options.keys() - CONTROL_OPTION_NAMES:
        raise InvalidValueError(
            f"„{name}“ kennt steps, start und label, aber nicht {unknown_names.pop()!r}."
        )
    steps = options.get("steps", options.get("start"))
    label = str(options.get("label", name))
    if isinstance(steps, bool):
        return create_switch(label, bool(options.get("start", steps)))
    if isinstance(steps, str) or not isinstance(steps, Iterable):
        raise InvalidTypeError(f"„{name}“ braucht eine Liste von Stufen, etwa {name}=[1, 2, 3].")
    values = list(islice(steps, MAX_STEP_COUNT + 1))
    if not 1 <= len(values) <= MAX_STEP_COUNT:
        raise InvalidValueError(
            f"„{name}“ braucht mindestens eine und höchstens {MAX_STEP_COUNT} Stufen."
        )
    control = create_slider(label, values, values[0])
    return control.replace_default(options["start"]) if "start" in options else control
