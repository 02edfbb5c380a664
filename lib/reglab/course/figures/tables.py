"""The course's data sets as figures need them: as arrays, and as a scatter plot on fixed axes."""

from functools import cache

import numpy as np

from reglab.datasets import load_columns
from reglab.plotting.layout import Axes
from reglab.plotting.marks import draw_line
from reglab.plotting.panel import Panel
from reglab.plotting.style import TRAIN, Style

# (xlim, ylim) by data set. All chapters use the same limits, so their figures are comparable.
AXIS_LIMITS = {
    "ring": ((150, 185), (44, 56)),
    "houses": ((50, 450), (-700_000, 4_500_000)),
    "stern": ((0, 11), (-10, 130)),
}


@cache
def load_xy(name: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the features, (m,) or (m, n), and the target, (m,), of the numeric data set `name`.

    The arrays are read-only, because all figures share them.
    """
    table = np.column_stack(list(load_columns(name).values()))
    table.flags.writeable = False
    return table[:, :-1].squeeze(), table[:, -1]


def configure_dataset_axes(ax: Axes, name: str) -> Axes:
    """In a backdrop, set the limits and labels for `name`, a key of `AXIS_LIMITS`. Returns `ax`."""
    xlabel, ylabel = load_columns(name)
    xlim, ylim = AXIS_LIMITS[name]
    ax.set(xlim=xlim, ylim=ylim, xlabel=xlabel, ylabel=ylabel)
    return ax


def draw_dataset(panel: Panel, name: str, style: Style = TRAIN) -> None:
    """Draw the one-feature data set `name` as a scatter plot."""
    draw_line(panel, *load_xy(name), style)
