"""The styles and the soft thresholding function that the chapter's figures share."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.plotting.layout import Axes
from reglab.plotting.style import GREEN, GREY, MODEL, Style

LASSO: Style = MODEL
RIDGE: Style = MODEL | {"color": GREEN, "linestyle": "--", "linewidth": 2}
UNPENALIZED: Style = MODEL | {"color": GREY, "linestyle": "-.", "linewidth": 1.6}


def apply_soft_threshold(z: ArrayLike, threshold: ArrayLike) -> np.ndarray:
    """Return sign(z)·max(|z| − `threshold`, 0), elementwise."""
    values = np.asarray(z, float)
    return np.sign(values) * np.maximum(np.abs(values) - np.asarray(threshold, float), 0)


def draw_zero_lines(ax: Axes) -> None:
    """In a backdrop, draw the lines x = 0 and y = 0."""
    ax.axhline(0, color=GREY, linewidth=0.8)
    ax.axvline(0, color=GREY, linewidth=0.8)
