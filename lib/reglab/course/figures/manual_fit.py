"""Straight lines, and the handles with which a reader fits one manually."""

from collections.abc import Callable

import numpy as np

from reglab.plotting.handles import add_handle, add_line_handle
from reglab.plotting.marks import draw_curve
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import Style


def draw_straight_line(panel: Panel, intercept: float, slope: float, style: Style) -> None:
    """Draw y = intercept + slope·x across the panel's x limits."""
    x = np.linspace(*panel.xlim, 60)
    draw_curve(panel, x, intercept + slope * x, style)


def add_manual_fit_handles(
    panel: Panel,
    pivot: tuple[float, float],
    slope: float,
    rotation_handle_x: float,
    compute_values: Callable[[float, float], dict[str, float]],
) -> None:
    """Add handles to the line through the point `pivot` with `slope`.

    Dragging the line or the pivot shifts it vertically. Dragging the ring at `rotation_handle_x`
    rotates it about the pivot. `compute_values(pivot_y, slope)` returns the control values for
    the resulting line.
    """
    pivot_x, pivot_y = pivot
    x_distance = rotation_handle_x - pivot_x

    def shift_line(event: PointerEvent) -> dict[str, float]:
        return compute_values(pivot_y + event.dy, slope)

    def rotate_line(event: PointerEvent) -> dict[str, float]:
        return compute_values(pivot_y, slope + event.dy / x_distance)

    y_at_limits = pivot_y + slope * np.subtract(panel.xlim, pivot_x)
    add_line_handle(panel, panel.xlim, y_at_limits, shift_line)
    add_handle(panel, pivot_x, pivot_y, shift_line)
    add_handle(panel, rotation_handle_x, pivot_y + slope * x_distance, rotate_line)
