"""A logarithmic axis for λ that also shows λ = 0, left of an axis break."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from reglab.formatting import format_number, format_superscript
from reglab.plotting.layout import Axes, is_narrow
from reglab.plotting.style import GREY

MIN_EXPONENT, MAX_EXPONENT = -6, 6  # of the positive steps of the λ slider
ZERO_POSITION = MIN_EXPONENT - 1.5
BREAK_POSITION = (ZERO_POSITION + MIN_EXPONENT) / 2


def compute_lam_position(lam: ArrayLike) -> np.ndarray:
    """Return the axis coordinate of each `lam`: log₁₀ λ, or `ZERO_POSITION` for 0."""
    return np.log10(np.maximum(lam, 10**ZERO_POSITION))


def find_nearest_lam(position: float, lams: Sequence[float]) -> float:
    """Return the element of `lams` that is nearest to the axis coordinate `position`."""
    return lams[int(np.argmin(abs(compute_lam_position(lams) - position)))]


def compute_lam_line(lams: Sequence[float], values: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Return x and y of a curve over the ascending `lams`; `values` has shape (lam_count, …).

    The value at λ = 0 becomes a short horizontal segment, separated from the rest by NaN.
    """
    x, y = compute_lam_position(lams), np.asarray(values, float)
    if lams[0] > 0:
        return x, y
    zero_segment = [ZERO_POSITION - 0.3, ZERO_POSITION, ZERO_POSITION + 0.3, math.nan]
    return (
        np.concatenate([zero_segment, x[1:]]),
        np.concatenate([[y[0]] * 3, y[:1] * math.nan, y[1:]]),
    )


def compute_lam_edges(lams: Sequence[float]) -> np.ndarray:
    """Return the cell edges, (lam_count + 1,), of a heat map over the ascending `lams`."""
    x = compute_lam_position(lams)
    first_edge, last_edge = 1.5 * x[0] - x[1] / 2, 1.5 * x[-1] - x[-2] / 2
    edges = np.concatenate([[first_edge], (x[:-1] + x[1:]) / 2, [last_edge]])
    if lams[0] == 0:
        edges[:2] = ZERO_POSITION - 0.5, BREAK_POSITION
    return edges


def configure_lam_axis(ax: Axes, which: Literal["x", "y"] = "x", *, tick_step: int = 2) -> Axes:
    """In a backdrop, set the limits, label, ticks and break of one axis, and return `ax`.

    `tick_step` is the number of decades between labelled ticks; the narrow layout always uses 4.
    """
    exponents = range(MIN_EXPONENT, MAX_EXPONENT + 1)
    labelled_exponents = range(-4, 5, 4) if is_narrow(ax) else exponents[::tick_step]
    tick_labels = [
        format_number(10.0**exponent) if abs(exponent) < 3 else f"10{format_superscript(exponent)}"
        for exponent in labelled_exponents
    ]
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_ticks([ZERO_POSITION, *labelled_exponents], ["0", *tick_labels])
    axis.set_ticks(exponents, minor=True)
    limits = ZERO_POSITION - 0.5, MAX_EXPONENT + 0.3
    ax.set(**{f"{which}lim": limits, f"{which}label": "λ (logarithmisch)"})

    if which == "x":
        x, y, transform, rotation = BREAK_POSITION, 0.0, ax.get_xaxis_transform(), 0
    else:
        x, y, transform, rotation = 0.0, BREAK_POSITION, ax.get_yaxis_transform(), 90
    ax.text(
        x, y, "//", transform=transform, ha="center", va="center", color=GREY, rotation=rotation
    )
    return ax
