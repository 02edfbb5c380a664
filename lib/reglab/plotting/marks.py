"""The drawing functions of a foreground. Each appends marks to a panel, in data coordinates."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from reglab.formatting import format_number, format_subscript
from reglab.plotting.layout import LINE_HEIGHT
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import Area, Label, Line, Note, Readout
from reglab.plotting.style import MODEL, RESIDUAL, Style
from reglab.solver.model import Model

OUT_OF_RANGE_NOTE = "▲▼ liegt außerhalb des Ausschnitts"
NOT_UNIQUE_NOTE = "Das Minimum ist nicht eindeutig: eine Lösung von vielen"


def stack_points(x: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Broadcast `x` and `y` against each other and return the points, (n, 2)."""
    points = np.empty((*np.broadcast(x, y).shape, 2))
    points[..., 0], points[..., 1] = x, y
    return points.reshape(-1, 2)


def draw_line(panel: Panel, x: ArrayLike, y: ArrayLike, style: Style) -> None:
    """Draw a polyline, markers or both, according to `style`. `x` and `y` may be scalars."""
    panel.marks.append(Line(stack_points(x, y), style))


def draw_points(panel: Panel, points: ArrayLike, style: Style) -> None:
    """Like `draw_line`, for `points` of shape (2,) or (n, 2)."""
    panel.marks.append(Line(np.asarray(points, float).reshape(-1, 2), style))


def draw_segments(panel: Panel, starts: ArrayLike, ends: ArrayLike, style: Style) -> None:
    """Draw line segments from `starts` to `ends`, both (n, 2), as one mark."""
    starts = np.asarray(starts, float)
    separators = np.full_like(starts, np.nan)
    points = np.stack([starts, np.asarray(ends), separators], axis=1)
    panel.marks.append(Line(points.reshape(-1, 2), style))


def draw_polygons(panel: Panel, polygons: Iterable[ArrayLike], style: Style) -> None:
    """Draw `polygons`, each (n, 2), as one filled shape."""
    panel.marks.append(Area([np.asarray(polygon, float) for polygon in polygons], style))


def draw_rectangle(panel: Panel, x: ArrayLike, y: ArrayLike, style: Style) -> None:
    """Draw the rectangle between the two values of `x` and the two values of `y`."""
    vertices = stack_points(np.take(x, [0, 1, 1, 0]), np.take(y, [0, 0, 1, 1]))
    draw_polygons(panel, [vertices], style)


def draw_label(
    panel: Panel,
    x: float,
    y: float,
    text: str,
    offset: tuple[float, float] = (0, 0),
    **style: object,
) -> None:
    """Draw one line of `text` at (x, y), shifted right and up by `offset` in points."""
    point = panel.to_data(panel.to_page([x, y]) + (offset[0], -offset[1]))
    panel.marks.append(Label(point, text, style))


def draw_readout(
    panel: Panel,
    *lines: str | tuple[Style, str],
    anchor: tuple[float, float] | None = None,
    line_offset: float = 0,
    font_size: float = 12,
) -> None:
    """Draw `lines` of text. A pair (style, text) gets a sample of the style, as in a legend.

    The top left corner is `line_offset` lines below `anchor`, which is in fractions of the panel.
    Without `anchor`, the lines are above the panel; see `reserve_readout_space`. The narrow layout
    ignores the position and puts them below the panel.
    """
    left, top, width, height = panel.box
    x_fraction, y_fraction = anchor or (0, 1)
    y_offset = LINE_HEIGHT * line_offset if anchor else -LINE_HEIGHT * len(lines) - 5
    corner = left + x_fraction * width, top + (1 - y_fraction) * height + y_offset
    styled_lines: list[tuple[Style | None, str]] = [
        (None, line) if isinstance(line, str) else line for line in lines
    ]
    panel.marks.append(Readout(styled_lines, corner, font_size))


def add_footnote(panel: Panel, text: str) -> None:
    """Add `text` to the line below the figure. Duplicates appear once."""
    panel.marks.append(Note(text, "footnote"))


def add_hint(panel: Panel, text: str) -> None:
    """Like `add_footnote`, for usage instructions: static output omits them."""
    panel.marks.append(Note(text, "hint"))


def set_title(panel: Panel, title: str) -> None:
    """Override the scene's title for this frame, where the controls make that title untrue."""
    panel.marks.append(Note(title, "title"))


def draw_curve(panel: Panel, x: ArrayLike, y: ArrayLike, style: Style = MODEL) -> None:
    """Like `draw_line`, with overflow markers where `y` is outside the panel's limits."""
    points = stack_points(x, y)
    panel.marks.append(Line(points, style))
    y_min, y_max = panel.ylim
    overflows = (points[:, 1] > y_max, y_max, "^"), (points[:, 1] < y_min, y_min, "v")
    for is_outside, limit, marker in overflows:
        if not is_outside.any():
            continue
        indices = np.flatnonzero(is_outside)
        if not style.get("marker"):
            indices = _find_run_midpoints(indices)
        marker_x = points[indices, 0].clip(min(panel.xlim), max(panel.xlim))
        draw_overflow_markers(panel, marker_x, limit, marker, style["color"])


def _find_run_midpoints(indices: np.ndarray) -> np.ndarray:
    """Return the middle element of each run of consecutive `indices`."""
    boundaries = np.flatnonzero(np.diff(indices) > 1) + 1
    return indices[(np.append(0, boundaries) + np.append(boundaries, len(indices))) // 2]


def draw_overflow_markers(
    panel: Panel, x: ArrayLike, y: ArrayLike, marker: str, color: str
) -> None:
    """Draw triangles ("^" or "v") that point to values out of range, and add their footnote."""
    style: Style = {"color": color, "marker": marker, "markersize": 8, "zorder": 6}
    draw_line(panel, x, y, style | {"linestyle": "", "clip_on": False})
    add_footnote(panel, OUT_OF_RANGE_NOTE)


def draw_model_curve(panel: Panel, model: Model, style: Style = MODEL) -> None:
    """Draw the predictions of a one-feature `model` across the panel's x limits."""
    x = np.linspace(*panel.xlim, 400)
    draw_curve(panel, x, model.predict(x), style)
    if not model.unique:
        add_footnote(panel, NOT_UNIQUE_NOTE)


def draw_residuals(
    panel: Panel, x: ArrayLike, y: ArrayLike, y_hat: ArrayLike, style: Style = RESIDUAL
) -> None:
    """Draw a vertical segment from each (x, y) to (x, y_hat)."""
    draw_segments(panel, stack_points(x, y), stack_points(x, y_hat), style)


def draw_residual_squares(panel: Panel, x: ArrayLike, y: ArrayLike, y_hat: ArrayLike) -> None:
    """Draw a square, in page coordinates, on each residual, towards the panel's centre."""
    style: Style = {"facecolor": RESIDUAL["color"], "edgecolor": RESIDUAL["color"], "alpha": 0.22}
    center_x = panel.box[0] + panel.box[2] / 2
    observations = panel.to_page(stack_points(x, y))
    predictions = panel.to_page(stack_points(x, y_hat))
    for observed, predicted in zip(observations, predictions, strict=True):
        side = np.copysign(observed[1] - predicted[1], center_x - observed[0]), 0
        vertices = [observed, predicted, predicted + side, observed + side]
        draw_polygons(panel, [panel.to_data(vertices)], style)


def draw_arrow(panel: Panel, start: ArrayLike, end: ArrayLike, style: Style) -> None:
    """Draw an arrow from `start` to `end`, both (2,), unless it is shorter than half a point."""
    tail, tip = panel.to_page([np.asarray(start), np.asarray(end)])
    length = float(np.hypot(*(tip - tail)))
    if length < 0.5:
        return
    head_vector = (tip - tail) / length * min(length, 6 + 2 * style["linewidth"])
    head_base = tip - head_vector
    half_width = head_vector[::-1] * (0.45, -0.45)
    panel.marks.append(Line(panel.to_data([tail, head_base]), style))
    head = panel.to_data([tip, head_base + half_width, head_base - half_width])
    draw_polygons(panel, [head], {"facecolor": style["color"], "zorder": style.get("zorder", 2)})


def format_theta_lines(theta: np.ndarray) -> list[str]:
    """Return the parameters `theta` as at most three lines for a readout."""
    lines = [
        f"θ{format_subscript(index)} = {format_number(value, digits=7)}"
        for index, value in enumerate(theta)
    ]
    return lines if len(lines) <= 3 else [*lines[:2], f"und {len(lines) - 2} weitere"]
