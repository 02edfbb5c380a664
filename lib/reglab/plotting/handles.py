"""Handles: the parts of a figure that react to drags and taps.

A handler takes a `PointerEvent` and returns new values by control name. Each value then snaps to
its control's nearest step.
"""

import numpy as np
from numpy.typing import ArrayLike

from reglab.plotting.marks import stack_points
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import Handle, PointerEvent, PointerHandler


def add_handle(
    panel: Panel,
    x: ArrayLike,
    y: ArrayLike,
    on_drag: PointerHandler | None = None,
    on_tap: PointerHandler | None = None,
    *,
    radius: float = 10,
    aria_labels: tuple[str, ...] = (),
) -> None:
    """Add a ring of `radius` points around each (x, y), clamped to the axis limits.

    Give `aria_labels`, one per point, if no slider can move the points: they become focusable.
    """
    lower_limits, upper_limits = np.sort([panel.xlim, panel.ylim]).T
    points = stack_points(x, y).clip(lower_limits, upper_limits)
    panel.marks.append(Handle("point", points, on_drag, on_tap, radius, aria_labels))


def add_point_handle(
    panel: Panel, point: ArrayLike, on_drag: PointerHandler, radius: float = 10
) -> None:
    """Like `add_handle`, for one `point` of shape (2,)."""
    x, y = np.asarray(point)
    add_handle(panel, x, y, on_drag, radius=radius)


def add_line_handle(panel: Panel, x: ArrayLike, y: ArrayLike, on_drag: PointerHandler) -> None:
    """Make a polyline draggable. This handle is invisible, so combine it with `add_handle`."""
    panel.marks.append(Handle("line", stack_points(x, y), on_drag, None))


def add_area_handle(
    panel: Panel, on_drag: PointerHandler | None = None, on_tap: PointerHandler | None = None
) -> None:
    """Make the whole panel a handle. A vertical swipe on it scrolls the page as usual."""
    panel.marks.append(Handle("area", stack_points(panel.xlim, panel.ylim), on_drag, on_tap))


def add_x_handle(panel: Panel, on_move: PointerHandler, x: float, y: float | None = None) -> None:
    """Add the handles for a control that is a position on the x axis.

    `on_move` handles drags and taps anywhere in the panel. A ring marks (x, y); by default it is
    12 points above the x axis.
    """
    if y is None:
        _, y = panel.locate_fraction(0, 12 / panel.size[1])
    add_area_handle(panel, on_move, on_move)
    add_handle(panel, x, y, on_move)


def create_pointer_event(
    panel: Panel, handle: Handle, start: ArrayLike, end: ArrayLike
) -> PointerEvent:
    """Return the event for a pointer that has moved from `start` to `end`, in page coordinates.

    For a point handle, the point nearest to `start` moves by the pointer's displacement, so it
    does not jump when the drag begins.
    """
    origin = np.asarray(start, float)
    displacement = np.asarray(end, float) - origin
    point_index = 0
    if handle.kind == "point":
        page_points = panel.to_page(handle.points)
        point_index = int(np.argmin(np.linalg.norm(page_points - origin, axis=1)))
        origin = page_points[point_index]
    (start_x, start_y), (x, y) = panel.to_data([origin, origin + displacement]).tolist()
    return PointerEvent(x, y, x - start_x, y - start_y, point_index)
