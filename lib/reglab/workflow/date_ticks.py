"""Ticks at calendar boundaries, for an axis in days since 1970."""

import datetime
import math
from typing import Any

import numpy as np

from reglab.solver.inputs import Array

SECONDS_PER_DAY = 86_400
# From fine to coarse: numpy's unit, its length in days, the tick spacings, and the label format.
_CALENDAR_UNITS: tuple[tuple[Any, float, tuple[int, ...], str], ...] = (
    ("s", 1 / SECONDS_PER_DAY, (1, 5, 15, 30), "%H:%M:%S"),
    ("m", 1 / 1440, (1, 2, 5, 15, 30), "%H:%M"),
    ("h", 1 / 24, (1, 2, 3, 6, 12), "%d.%m. %H:%M"),
    ("D", 1, (1, 2, 4, 7, 14), "%d.%m.%Y"),
    ("M", 30.44, (1, 2, 3, 6), "%m/%Y"),
    ("Y", 365.25, (1, 2, 5, 10, 20, 50, 100, 200, 500, 10_000), "%Y"),
)


def compute_date_ticks(low: float, high: float, max_intervals: int) -> tuple[Array, list[str]]:
    """Return the ticks in [low, high] and their labels, for about `max_intervals` at most."""
    unit, spacing, label_format = next(
        (unit, spacing, label_format)
        for unit, days, spacings, label_format in _CALENDAR_UNITS
        for spacing in spacings
        if days * spacing >= min((high - low) / max_intervals, 365.25 * 10_000)
    )
    seconds = np.array([math.floor(limit * SECONDS_PER_DAY) for limit in (low, high)], "M8[s]")
    first, last = seconds.astype(f"M8[{unit}]").astype(int)
    phase = (first + (1970 if unit == "Y" else 0)) % spacing
    dates = np.arange(first - phase, last + 1, spacing).astype(f"M8[{unit}]").astype("M8[s]")
    dates = dates[(dates >= np.datetime64(datetime.date.min)) & (dates >= seconds[0])]
    dates = dates[dates <= np.datetime64(datetime.date.max)]
    labels = [date.strftime(label_format) for date in dates.tolist()]
    return dates.astype(float) / SECONDS_PER_DAY, labels
