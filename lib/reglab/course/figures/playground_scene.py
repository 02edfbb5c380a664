"""The playground's scene: points that the user adds, drags and removes, and their fit."""

import textwrap
from collections.abc import Sequence

import numpy as np

from reglab.formatting import format_count, format_number, format_subscript
from reglab.interactive.controls import create_degree_slider, create_lam_slider, create_switch
from reglab.interactive.points_control import Limits, Point, PointsControl
from reglab.interactive.scene import Scene
from reglab.plotting import marks
from reglab.plotting.handles import add_area_handle, add_handle
from reglab.plotting.layout import Axes, create_sidebar_grid
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import MODEL, RESIDUAL, TRAIN, Style
from reglab.solver.cross_validation import cross_validate
from reglab.solver.model import Model, fit
from reglab.solver.scores import r2, squared_error

MAX_POINTS = 500
SMALL_MARKER_THRESHOLD = 40  # the point count from which markers and rings are smaller
MAX_LABEL_LENGTH = 30
# Fictitious data.
DEFAULT_POINTS = ((1, 2), (2, 4), (3, 2.8), (4.5, 5.4), (5.5, 4), (6.5, 7), (8, 5.8), (9, 8))
POINTER_HINT = "Klicken setzt oder entfernt einen Punkt, Ziehen bewegt ihn"
KEYBOARD_HINT = "Pfeiltasten verschieben, Entf entfernt"


def create_scene(
    points: Sequence[Point] = DEFAULT_POINTS, labels: Sequence[str] = ("x", "y")
) -> Scene:
    """Return a playground that starts with `points` and has the two axis `labels`."""
    initial_points = tuple((float(x), float(y)) for x, y in points)
    xlim = _compute_limits([x for x, _ in initial_points])
    ylim = _compute_limits([y for _, y in initial_points])

    def draw_backdrop(ax: Axes, sidebar: Axes) -> None:
        xlabel, ylabel = map(_shorten_label, labels)
        ax.set(xlim=xlim, ylim=ylim, xlabel=xlabel, ylabel=ylabel)
        ax.locator_params(axis="x", nbins=5)

    return Scene(
        title="Spielwiese: Die Kurve folgt Ihren Punkten",
        alt="Punkte, die Sie setzen, ziehen und entfernen können, und das Polynom mit dem "
        "kleinsten Fehler. Daneben stehen Fehler, R² und Leave-one-out-Fehler.",
        backdrop=draw_backdrop,
        foreground=_draw_foreground,
        controls={
            "degree": create_degree_slider(1),
            "lam": create_lam_slider(),
            "standardize": create_switch("Standardisieren"),
            "squares": create_switch("Quadrate zeigen"),
            "points": PointsControl(initial_points, (xlim, ylim), MAX_POINTS),
        },
        height=4.8,
        grid=create_sidebar_grid(2.1),
        source={"points": initial_points, "labels": tuple(labels)},
    )


def _shorten_label(label: str) -> str:
    return textwrap.shorten(label, MAX_LABEL_LENGTH, placeholder=" …") or label[:MAX_LABEL_LENGTH]


def _compute_limits(values: list[float]) -> Limits:
    """Return axis limits with a margin around `values`, so a point can be made an outlier."""
    low, high = min(values, default=2), max(values, default=8)
    margin = max((high - low) / 3, 1e-9 * abs(high)) if high > low else max(abs(high) / 2, 1)
    return low - margin, high + margin


def _draw_foreground(
    panel: Panel,
    sidebar: Panel,
    degree: int,
    lam: float,
    standardize: bool,
    squares: bool,
    points: tuple[Point, ...],
) -> None:
    x, y = np.reshape(points, (-1, 2)).T
    marks.draw_line(
        panel, x, y, TRAIN | {"markersize": 8 if len(x) < SMALL_MARKER_THRESHOLD else 5}
    )
    _add_handles(panel, points)
    _draw_sidebar_lines(sidebar, 0, (TRAIN, format_count(len(x), "Punkt", "Punkte")))
    if len(x) == 0:
        _draw_sidebar_lines(sidebar, 1.5, "Ohne Punkte kein Modell.", "Klicken Sie ins Feld.")
        return

    model = fit(x, y, degree, lam, standardize)
    y_hat = model.predict(x)
    marks.draw_model_curve(panel, model)
    marks.draw_residuals(panel, x, y, y_hat)
    if squares:
        marks.draw_residual_squares(panel, x, y, y_hat)

    loss = f"L = {_format_loss(squared_error(y, y_hat), y)}"
    score = f"R² = {format_number(r2(y, y_hat), 3)}" if np.ptp(y) else "kein R²: y streut nicht"
    leave_one_out = _format_leave_one_out_error(x, y, degree, lam, standardize)
    _draw_sidebar_lines(sidebar, 1.5, *_describe_model(model, degree))
    _draw_sidebar_lines(sidebar, 5, (RESIDUAL, loss), score)
    _draw_sidebar_lines(sidebar, 7.5, "Leave-one-out:", leave_one_out)
    if explanation := _explain_underdetermined_fit(x, model, degree):
        _draw_sidebar_lines(sidebar, 10, *explanation)
    elif len(x) < MAX_POINTS:
        marks.add_hint(panel, POINTER_HINT)
    else:
        marks.add_hint(panel, f"Mehr als {MAX_POINTS} Punkte passen nicht")


def _draw_sidebar_lines(
    sidebar: Panel, line_offset: float, *lines: str | tuple[Style, str]
) -> None:
    marks.draw_readout(sidebar, *lines, anchor=(0, 1), line_offset=line_offset)


def _describe_model(model: Model, degree: int) -> list[str | tuple[Style, str]]:
    if degree > 1:
        return [(MODEL, f"Polynom, Grad {degree}"), f"{degree + 1} Parameter"]
    parameters = [
        f"θ{format_subscript(index)} = {format_number(value, digits=4)}"
        for index, value in enumerate(model.theta)
    ]
    return [(MODEL, "Gerade"), *parameters]


def _explain_underdetermined_fit(x: np.ndarray, model: Model, degree: int) -> list[str]:
    """Return two lines on why the points do not determine `model`, or none if they do."""
    distinct_count = len(set(x))
    if distinct_count == 1:
        subject = "Ein Punkt allein" if len(x) == 1 else "Alle x sind gleich, das"
        return [subject, "legt keine Steigung fest."]
    if not model.unique:
        return [f"Nur {distinct_count} verschiedene x", f"für {degree + 1} Parameter."]
    return []


def _format_leave_one_out_error(
    x: np.ndarray, y: np.ndarray, degree: int, lam: float, standardize: bool
) -> str:
    _, counts = np.unique(x, return_counts=True)
    min_distinct_count = len(counts) - (counts == 1).any()  # of x, with one point left out
    # Every fold must determine the curve, or the error of the left-out point is arbitrary.
    if len(x) < 2 or (lam == 0 and min_distinct_count <= degree):
        return "zu wenige Punkte"
    mse = cross_validate(x, y, len(x), degree, lam, standardize).mse
    return f"MSE = {_format_loss(mse, y)}"


def _format_loss(loss: float, y: np.ndarray) -> str:
    """Format `loss`, as 0 if it is only rounding error relative to the targets `y`."""
    return format_number(loss if loss > 1e-20 * np.sum(y**2) else 0, digits=4)


def _add_handles(panel: Panel, points: tuple[Point, ...]) -> None:
    def add_point(event: PointerEvent) -> dict[str, list[Point]]:
        return {"points": [*points, (event.x, event.y)]}

    def move_point(event: PointerEvent) -> dict[str, list[Point]]:
        index = event.point_index
        return {"points": [*points[:index], (event.x, event.y), *points[index + 1 :]]}

    def remove_point(event: PointerEvent) -> dict[str, list[Point]]:
        index = event.point_index
        return {"points": [*points[:index], *points[index + 1 :]]}

    aria_labels = tuple(
        f"Punkt bei {format_number(x)}; {format_number(y)}. {KEYBOARD_HINT}" for x, y in points
    )
    x, y = np.reshape(points, (-1, 2)).T
    radius = 9 if len(points) < SMALL_MARKER_THRESHOLD else 3.5
    add_area_handle(panel, on_tap=add_point)
    add_handle(panel, x, y, move_point, remove_point, radius=radius, aria_labels=aria_labels)
