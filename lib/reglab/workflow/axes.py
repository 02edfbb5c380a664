"""Axes, points and bands for a table of any scale, size and column names."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from reglab.formatting import format_number
from reglab.plotting.layout import Axes, reserve_readout_space
from reglab.plotting.marks import (
    add_footnote,
    draw_curve,
    draw_label,
    draw_line,
    draw_polygons,
    stack_points,
)
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLUE, GRID_COLOR, TRAIN, Style
from reglab.plotting.ticks import compute_ticks, estimate_text_width
from reglab.solver.inputs import Array, Mask
from reglab.workflow.date_ticks import compute_date_ticks
from reglab.workflow.features import Feature
from reglab.workflow.report import format_value, truncate_text

MAX_POINTS = 1500
MIN_POINTS_FOR_SMALL_MARKERS = 50
JITTER = 0.25  # to each side, in units of the distance between two levels

# In points.
TICK_FONT_SIZE = 11
CHARACTER_WIDTH = 7.5
MIN_LEVEL_LABEL_WIDTH = 45
DATE_LABEL_WIDTH = 85

DATA_POINT: Style = TRAIN | {"markersize": 5, "markeredgewidth": 0, "alpha": 0.55, "zorder": 2}
FAINT_POINT: Style = DATA_POINT | {"alpha": 0.15}
GRID_LINE: Style = {"color": GRID_COLOR, "linewidth": 0.8, "zorder": 0}
_BAND: Style = {"color": BLUE, "linewidth": 11, "solid_capstyle": "butt"}
CONFIDENCE_BAND: Style = _BAND | {"alpha": 0.35}
PREDICTION_BAND: Style = _BAND | {"alpha": 0.14}


def compute_limits(values: Array, margin: float = 0.05) -> tuple[float, float]:
    """Return the range of `values`, widened at each end by the fraction `margin` of its length."""
    padding = margin * (np.ptp(values) or abs(values[0]) or 1)
    return values.min() - padding, values.max() + padding


def configure_y_axis(
    ax: Axes, label: str, limits: tuple[float, float], readout_line_count: int
) -> None:
    """In a backdrop, set up the y axis. The x axis runs from 0 to 1, for a `FeatureAxis`."""
    ax.set(xlim=(0, 1), xticks=[], ylim=limits, ylabel=truncate_text(label, 26))
    ax.set_xlabel(" ", labelpad=26)
    reserve_readout_space(ax, readout_line_count)


@dataclass(frozen=True)
class FeatureAxis:
    """An x axis that the foreground draws, because it changes with the selected feature.

    A position is a fraction of the panel's width. `limits` are the encoded values at 0 and 1.
    """

    feature: Feature
    limits: tuple[float, float]

    @classmethod
    def from_values(cls, feature: Feature, values: Array, margin: float = 0.05) -> FeatureAxis:
        """Return the axis for `values` with a `margin`, or for all levels of a category."""
        if feature.kind == "category":
            return cls(feature, (-0.5, len(feature.levels) - 0.5))
        if feature.kind == "date" and not np.ptp(values):
            return cls(feature, (values[0] - 1, values[0] + 1))
        return cls(feature, compute_limits(values, margin))

    def to_position(self, values: ArrayLike) -> Array:
        low, high = self.limits
        return (np.asarray(values, float) - low) / (high - low)

    def draw(self, panel: Panel) -> None:
        """Draw the tick labels, the grid lines and the feature's name."""
        bottom, width = panel.ylim[0], panel.size[0]
        ticks, labels = self._compute_ticks(panel)
        for position, label in zip(self.to_position(ticks), labels, strict=True):
            draw_line(panel, position, panel.ylim, GRID_LINE)
            half_width = estimate_text_width(label, TICK_FONT_SIZE) / 2
            if min(position, 1 - position) * width > half_width - 8:  # else it would be cut off
                draw_label(
                    panel, position, bottom, label, (0, -16), size=TICK_FONT_SIZE, ha="center"
                )
        name = truncate_text(self.feature.name, int(width / CHARACTER_WIDTH))
        draw_label(panel, 0.5, bottom, name, (0, -35), ha="center")

    def draw_points(self, panel: Panel, x: Array, y: Array, is_faint: Mask | None = None) -> None:
        """Draw a sample of the points. Those of a category are jittered around their level."""
        shown = sample_points(panel, x, y)
        x, y = x[shown], y[shown]
        if self.feature.kind == "category":
            x = x + np.random.default_rng(0).uniform(-JITTER, JITTER, len(x))
        size: Style = {"markersize": 8} if len(x) < MIN_POINTS_FOR_SMALL_MARKERS else {}
        is_faint = np.zeros(len(x), bool) if is_faint is None else is_faint[shown]
        for rows, style in ((is_faint, FAINT_POINT), (~is_faint, DATA_POINT)):
            if rows.any():
                draw_curve(panel, self.to_position(x[rows]), y[rows], style | size)

    def _compute_ticks(self, panel: Panel) -> tuple[Array, list[str]]:
        width = panel.size[0]
        if self.feature.kind == "category":
            return self._compute_level_ticks(panel)
        if self.feature.kind == "date":
            return compute_date_ticks(*self.limits, max(int(width // DATE_LABEL_WIDTH), 2))
        labels = map(format_value, compute_ticks(*self.limits))
        label_width = 15 + max(estimate_text_width(label, TICK_FONT_SIZE) for label in labels)
        ticks = compute_ticks(*self.limits, int(np.clip(width // label_width, 2, 8)))
        return ticks, list(map(format_value, ticks))

    def _compute_level_ticks(self, panel: Panel) -> tuple[Array, list[str]]:
        levels = self.feature.levels
        level_width = panel.size[0] / len(levels)
        required_width = 6 + max(estimate_text_width(level, TICK_FONT_SIZE) for level in levels)
        stride = math.ceil(min(required_width, MIN_LEVEL_LABEL_WIDTH) / level_width)
        if stride > 1:
            add_footnote(panel, f"Beschriftet ist jede {stride}. von {len(levels)} Kategorien")
        indices = np.arange(stride // 2, len(levels), stride)
        labels = [_fit_label(levels[index], stride * level_width - 6) for index in indices]
        return indices.astype(float), labels


def compute_spaced_ticks(
    limits: tuple[float, float], width: float, is_date: bool
) -> tuple[Array, list[str]]:
    """Return the densest ticks, with labels, that do not collide on an axis of `width` points.

    Ticks are skipped only if no spacing fits without that. There are two or more if they fit.
    """
    candidates = []
    for max_intervals in range(2, 25):
        if is_date:
            ticks, labels = compute_date_ticks(*limits, max_intervals)
        else:
            ticks = compute_ticks(*limits, max_intervals)
            labels = list(map(format_value, ticks))
        if len(ticks) < 2:
            continue
        label_width = 12 + max(estimate_text_width(label, TICK_FONT_SIZE) for label in labels)
        stride = math.ceil(label_width / (np.diff(ticks).min() / np.ptp(limits) * width))
        if stride == 1 and max_intervals <= 8:
            candidates = [(ticks, labels)]
        else:
            candidates.append((ticks[::stride], labels[::stride]))
    readable = (candidate for candidate in candidates if len(candidate[0]) >= 2)
    return next(readable, candidates[0] if candidates else (ticks, labels))


def _fit_label(text: str, max_width: float) -> str:
    """Return the longest truncation of `text` that is at most `max_width` points wide."""
    candidates = (truncate_text(text, length) for length in range(min(len(text), 40), 1, -1))
    fitting = (c for c in candidates if estimate_text_width(c, TICK_FONT_SIZE) <= max_width + 1e-6)
    return next(fitting, text[:1])


def sample_points(panel: Panel, x: Array, y: Array) -> np.ndarray:
    """Return the indices of at most `MAX_POINTS` points, which include the outermost ones."""
    if len(x) <= MAX_POINTS:
        return np.arange(len(x))
    add_footnote(panel, f"Auswahl aus {format_number(len(x), 0)} Punkten")
    return sample_indices(x, y, MAX_POINTS)


def sample_indices(x: Array, y: Array, count: int) -> np.ndarray:
    """Return `count` distinct indices: those of the outermost points, and a seeded sample."""
    priorities = np.random.default_rng(0).random(len(x))
    priorities[[x.argmin(), x.argmax(), y.argmin(), y.argmax()]] = -1
    return np.argsort(priorities, kind="stable")[:count]


def draw_band(panel: Panel, x: Array, lower: Array, upper: Array, style: Style) -> None:
    """Fill the area between `lower` and `upper`, except where a bound is NaN.

    `style` is the band's sample in a readout.
    """
    is_defined = ~(np.isnan(lower) | np.isnan(upper))
    runs = np.split(np.arange(len(x)), np.flatnonzero(np.diff(is_defined)) + 1)
    outlines = [
        stack_points(
            np.append(x[run], x[run][::-1]),
            np.append(lower[run], upper[run][::-1]).clip(*panel.ylim),
        )
        for run in runs
        if is_defined[run[0]]
    ]
    draw_polygons(panel, outlines, {"facecolor": style["color"], "alpha": style["alpha"]})
