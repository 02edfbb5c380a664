"""The course's matplotlib settings, and German tick labels."""

import math
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import Formatter, LogFormatter, NullFormatter, ScalarFormatter

from reglab.formatting import format_number, format_superscript
from reglab.plotting.style import BLACK, BLUE, GREEN, GREY, GRID_COLOR, ORANGE, PURPLE, RED

RC_PARAMS: Any = {
    "font.family": "DejaVu Sans",  # ships with matplotlib, and has θ, λ, ² and ᵢ
    "font.size": 12,
    "text.parse_math": False,  # a "$" in a column name is a dollar sign
    "text.color": BLACK,
    "text.hinting": "no_hinting",  # as wide as in a browser, at any resolution
    "figure.facecolor": "white",
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "figure.titlesize": 13,
    "figure.titleweight": "bold",
    "savefig.facecolor": "white",
    "savefig.bbox": "standard",
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.labelcolor": BLACK,
    "axes.titlesize": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={[BLUE, ORANGE, GREEN, PURPLE, RED, GREY]})",
    "grid.color": GRID_COLOR,
    "xtick.color": BLACK,
    "ytick.color": BLACK,
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
    "legend.fontsize": 11,
    "legend.frameon": False,
    "svg.fonttype": "none",  # <text> elements instead of glyph paths
    "svg.hashsalt": "reglab",  # makes the output reproducible
    "svg.image_inline": True,
}

# rcParams are global, and some JupyterLab settings deliver widget messages in a second thread.
_RC_PARAMS_LOCK = threading.RLock()


@contextmanager
def use_course_style() -> Iterator[None]:
    """Apply `RC_PARAMS` within the block, and restore the user's settings afterwards."""
    with _RC_PARAMS_LOCK, matplotlib.rc_context(RC_PARAMS):
        yield


def localize_ticks(ax: Axes) -> None:
    """Replace matplotlib's default tick formatters by German ones. Custom formatters are kept."""
    for axis in (ax.xaxis, ax.yaxis):
        if isinstance(axis.get_major_formatter(), ScalarFormatter):
            axis.set_major_formatter(_LinearTickFormatter())
        elif isinstance(axis.get_major_formatter(), LogFormatter):
            axis.set_major_formatter(_format_log_tick)
            axis.set_minor_formatter(NullFormatter())


class _LinearTickFormatter(Formatter):
    """Formats all ticks with a decimal comma and the same, smallest sufficient precision."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return format_number(x)

    def format_ticks(self, values: Sequence[float]) -> list[str]:
        tolerance = 1e-6 * (np.ptp(values) if len(values) > 1 else 1)
        for decimals in range(6):
            if np.allclose(np.round(values, decimals), values, rtol=0, atol=tolerance):
                return [format_number(value, decimals) for value in values]
        return [format_number(value if abs(value) > tolerance else 0, digits=9) for value in values]


def _format_log_tick(value: float, _tick_index: float) -> str:
    exponent = math.log10(value) if value > 0 else math.nan
    if exponent.is_integer() and abs(exponent) > 2:
        return f"10{format_superscript(int(exponent))}"
    return format_number(value)
