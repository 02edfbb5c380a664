"""Compares answers by value, whatever their container: a list equals an array or a column."""

from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

import numpy as np

RELATIVE_TOLERANCE = 1e-6
# An entry may differ by this multiple of its spread over the perturbed runs of the solution.
SPREAD_FACTOR = 100
# A larger spread comes from a discontinuity, such as a tie in `argmin`, and not from rounding.
MAX_SPREAD = 1e-4

# Returns the expected value as each perturbed run computed it (rounding.py). It reruns the
# solution, so it is called only if the answer is close to the expected value.
type GetSamples = Callable[[], list[Any]]


def convert_to_array(value: Any) -> np.ndarray | None:
    """Return `value` as a squeezed float or complex array, or None if it is not numeric."""
    try:
        array = np.asarray(value)
        if array.dtype.kind in "US" or value is None:
            return None
        return array.astype(complex if array.dtype.kind == "c" else float).squeeze()
    except TypeError, ValueError, OverflowError:
        return None


def get_items(value: Any) -> dict[Any, Any] | None:
    """Return the items of a sequence by index or of a mapping by key, or None for other values."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, list | tuple | range):
        return dict(enumerate(value))
    if getattr(value, "ndim", 0) > 0:
        return dict(enumerate(np.asarray(value)))
    return None


def contains_placeholder(answer: Any) -> bool:
    """Return whether `answer` is or contains the `...` of the exercise's template."""
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    if isinstance(answer, list | tuple | set):
        return any(map(contains_placeholder, answer))
    return answer is ...


def is_equivalent(
    actual: Any, expected: Any, tolerance: float = 0.0, get_samples: GetSamples = list
) -> bool:
    """Return whether `actual` equals `expected`, in which `...` is a wildcard.

    Strings are compared case-insensitively, and numbers within the absolute `tolerance` plus their
    rounding error.
    """
    if expected is ...:
        return True
    if isinstance(expected, str):
        return isinstance(actual, str) and actual.strip().casefold() == expected.casefold()
    if isinstance(expected, set):
        is_array = isinstance(actual, np.ndarray) and actual.ndim > 0
        return (is_array or isinstance(actual, set | list | tuple)) and is_equivalent(
            _sort_items(actual),
            _sort_items(expected),
            tolerance,
            lambda: [_sort_items(sample) for sample in get_samples()],
        )
    actual_array, expected_array = convert_to_array(actual), convert_to_array(expected)
    if actual_array is not None and expected_array is not None:
        if actual_array.shape != expected_array.shape:
            return False
        return bool(_match_entries(actual_array, expected_array, tolerance, get_samples).all())
    actual_items, expected_items = get_items(actual), get_items(expected)
    if actual_items is None or expected_items is None:
        return False
    return actual_items.keys() == expected_items.keys() and all(
        is_equivalent(actual_items[key], item, tolerance, _select_item(get_samples, key))
        for key, item in expected_items.items()
    )


def find_mismatched_keys(
    actual: Any, expected: Any, tolerance: float, get_samples: GetSamples = list
) -> list[Any]:
    """Return the indices or keys of the items of `expected` that `actual` lacks or differs in."""
    actual_items, expected_items = get_items(actual) or {}, get_items(expected) or {}
    actual_array, expected_array = convert_to_array(actual), convert_to_array(expected)
    if (
        expected_items
        and actual_array is not None
        and expected_array is not None
        and actual_array.shape == expected_array.shape
    ):
        matches = _match_entries(actual_array, expected_array, tolerance, get_samples)
        rows = matches.reshape(len(expected_items), -1)
        return [index for index, row in enumerate(rows) if not row.all()]
    return [
        key
        for key, item in expected_items.items()
        if key not in actual_items
        or not is_equivalent(actual_items[key], item, tolerance, _select_item(get_samples, key))
    ]


def _select_item(get_samples: GetSamples, key: Any) -> GetSamples:
    """Narrow each sample to its item at `key`, an index or a dictionary key."""
    return lambda: [(get_items(sample) or {}).get(key) for sample in get_samples()]


def _sort_items(items: Any) -> list[Any]:
    return sorted(
        items, key=lambda item: (0, item) if isinstance(item, Real) else (1, str(item).casefold())
    )


def _match_entries(
    actual: np.ndarray, expected: np.ndarray, tolerance: float, get_samples: GetSamples
) -> np.ndarray:
    """Return for each entry whether it is within `tolerance` plus its own rounding error."""

    def match_within(rounding_error: np.ndarray | float) -> np.ndarray:
        absolute_tolerance = tolerance + rounding_error
        return np.isclose(actual, expected, RELATIVE_TOLERANCE, absolute_tolerance, equal_nan=True)

    matches = match_within(_bound_rounding_error(expected, 0.0))
    if not (match_within(SPREAD_FACTOR * MAX_SPREAD) & ~matches).any():
        return matches
    samples = [
        sample
        for sample in map(convert_to_array, get_samples())
        if sample is not None and sample.shape == expected.shape
    ]
    if not samples:
        return matches
    spread = np.abs(np.array(samples) - samples[0]).max(axis=0)
    measured_error = np.where(spread <= MAX_SPREAD, SPREAD_FACTOR * spread, 0.0)
    return matches | match_within(_bound_rounding_error(expected, measured_error))


def _bound_rounding_error(expected: np.ndarray, measured_error: np.ndarray | float) -> np.ndarray:
    """Return the absolute error that another algorithm may leave in each entry of `expected`.

    Entries that are computed together share the error of the largest: 1e-9 of it, capped at 1e-6
    as far as double precision resolves that. A nonzero entry still keeps three significant digits.
    """
    magnitudes = np.where(np.isfinite(expected), np.abs(expected), 0.0)
    is_zero = magnitudes <= measured_error
    scale = magnitudes[~is_zero].max(initial=0.0) or 1.0
    shared_error = min(1e-9 * scale, max(1e-6, 1e-14 * scale))
    entry_error = np.where(is_zero, shared_error, np.minimum(shared_error, 1e-3 * magnitudes))
    return np.maximum(entry_error, measured_error)
