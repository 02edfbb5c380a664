"""What the chapter's figures share: an axis of degrees, and many thin curves as one mark."""

import numpy as np

from reglab.plotting.handles import add_x_handle
from reglab.plotting.layout import Axes, is_narrow
from reglab.plotting.marks import draw_curve, draw_label, draw_line
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLACK, MODEL, ORANGE, Style

DEGREES = range(1, 10)

BEST: Style = {
    "color": BLACK,
    "marker": "o",
    "markersize": 16,
    "markerfacecolor": "none",
    "linestyle": "",
}
PICKED: Style = {"color": ORANGE, "linewidth": 14, "alpha": 0.25, "solid_capstyle": "butt"}
ONE_OF_MANY: Style = MODEL | {"linewidth": 1, "alpha": 0.45, "zorder": 2}


def configure_degree_axis(ax: Axes, degrees: range = DEGREES) -> Axes:
    ticks = degrees[::2] if is_narrow(ax) and len(degrees) > 9 else degrees
    ax.set(xlim=(degrees[0] - 0.5, degrees[-1] + 0.5), xticks=ticks, xlabel="Grad d")
    return ax


def draw_draggable_band(ax: Panel, control: str, x: float, *, on_top: bool = False) -> None:
    """A band behind the place that a control points at. It can be dragged along the axis."""
    draw_line(ax, x, ax.ylim, PICKED | {"zorder": 0})
    _, y = ax.locate_fraction(0, 1 - 12 / ax.size[1])
    add_x_handle(ax, lambda to: {control: to.x}, x, y if on_top else None)


def name_degree(ax: Panel, degree: int) -> None:
    """On a phone a readout stands between two panels, so the panel says which one it is."""
    if ax.narrow:
        draw_label(
            ax,
            *ax.locate_fraction(0.5, 0),
            f"Grad {degree}",
            (0, 5),
            size=11,
            ha="center",
            halo=True,
        )


def curves(ax: Panel, x: np.ndarray, rows: np.ndarray, style: Style = ONE_OF_MANY) -> None:
    """One curve over `x` for each row."""
    gaps = np.full((len(rows), 1), np.nan)
    draw_curve(ax, np.tile(np.append(x, np.nan), len(rows)), np.hstack([rows, gaps]).ravel(), style)
