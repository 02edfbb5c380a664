"""Tick positions and label widths for axes that change with the frame, without matplotlib."""

import math

import numpy as np

_NARROW_CHARACTERS = "fijlrt.,;:()/ \u202f"
_WIDE_CHARACTERS = "mwMW−=+"


def compute_ticks(low: float, high: float, max_intervals: int = 6) -> np.ndarray:
    """Return the ticks in [low, high], spaced by 1, 2 or 5 times a power of ten.

    The spacing is the smallest that divides the range into at most `max_intervals` intervals.
    """
    min_spacing = (high - low) / max_intervals
    magnitude = 10.0 ** math.floor(math.log10(min_spacing))
    candidates = (magnitude * factor for factor in (1, 2, 5, 10))
    spacing = next(value for value in candidates if value >= min_spacing * (1 - 1e-9))
    first, last = math.ceil(low / spacing - 1e-9), math.floor(high / spacing + 1e-9)
    return np.arange(first, last + 1) * spacing


def estimate_text_width(text: str, font_size: float) -> float:
    """Return the approximate width of `text` in DejaVu Sans, in points."""
    return font_size * sum(
        0.35 if character in _NARROW_CHARACTERS else 0.9 if character in _WIDE_CHARACTERS else 0.64
        for character in text
    )
