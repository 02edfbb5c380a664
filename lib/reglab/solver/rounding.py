"""Telling rounding errors from values."""

from typing import Any

import numpy as np

from reglab.solver.inputs import Array

ROUNDING_ERROR = 1e-13  # the relative error that a chain of float operations is allowed


def compute_range(low: Any, high: Any) -> Any:
    """Return `high` − `low`, or 0 where they differ only as 0.1 + 0.2 does from 0.3.

    Takes floats or arrays. Integers count as exact, however large they are.
    """
    return (high - low) * (high - low > np.minimum(ROUNDING_ERROR / 10 * abs(low), 0.25))


def zero_below(values: Array, rounding_error: Array) -> Array:
    """Return `values` with exact zeros where they are no larger than their `rounding_error`."""
    return np.where(abs(values) <= rounding_error, 0, values)
