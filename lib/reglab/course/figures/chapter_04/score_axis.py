"""An R² axis that the foreground draws, so that it can grow when λ lowers the scores."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.formatting import format_number
from reglab.plotting.layout import Axes
from reglab.plotting.marks import draw_label, draw_line
from reglab.plotting.panel import Panel
from reglab.plotting.ticks import compute_ticks
from reglab.solver.inputs import Array
from reglab.workflow.axes import GRID_LINE, TICK_FONT_SIZE

MIN_VISIBLE_SCORE = -1.0  # a lower R² gets an overflow marker, so that the others stay readable
MIN_SCORE_RANGE = 0.05
MARGIN = 0.06  # at each end, as a fraction of the range
TICK_LABEL_WIDTH = 38  # in points


def configure_score_axis(ax: Axes) -> None:
    """In a backdrop, let the y axis run from 0 to 1, with room for the tick labels."""
    ax.set(ylim=(0, 1), yticks=[])
    ax.set_ylabel("R²", labelpad=TICK_LABEL_WIDTH)


def draw_score_axis(panel: Panel, scores: ArrayLike) -> Array:
    """Draw ticks and grid lines that cover `scores`, and return the scores' y positions."""
    scores = np.asarray(scores, float)
    high = scores.max()
    low = min(max(scores.min(), MIN_VISIBLE_SCORE), high - MIN_SCORE_RANGE)
    low, high = low - MARGIN * (high - low), high + MARGIN * (high - low)
    ticks = compute_ticks(low, high, 7)
    decimals = next(count for count in range(4) if np.allclose(ticks, ticks.round(count)))
    for tick in ticks:
        position, label = (tick - low) / (high - low), format_number(tick, decimals)
        draw_line(panel, panel.xlim, position, GRID_LINE)
        draw_label(panel, panel.xlim[0], position, label, (-6, -4), size=TICK_FONT_SIZE, ha="right")
    return (scores - low) / (high - low)
