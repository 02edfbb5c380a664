"""Tests whether a row equals a statistic of other rows, to the decimals that it shows."""

from typing import NamedTuple

import numpy as np

MAX_DECIMALS = 12
MAX_ROUNDING_SHARE = 0.005  # of a sum, that the rounding of its terms may explain
FLOAT_TOLERANCE = 1e-9  # relative


class Match(NamedTuple):
    """Per filled column of a row, which aggregate of the terms it equals."""

    term_counts: np.ndarray
    is_sum: np.ndarray  # allowing for terms that were rounded after the addition
    is_exact_sum: np.ndarray
    is_mean: np.ndarray
    exceeds_terms: np.ndarray  # it is larger than every term, and no term is negative

    @property
    def is_total(self) -> bool:
        """Whether each column is the sum or the mean, or one is a sum above all its terms."""
        in_all_columns = len(self.is_sum) > 0 and (self.is_sum | self.is_mean).all()
        return bool(in_all_columns or (self.is_sum & self.exceeds_terms).any())


def compare_with_terms(row: np.ndarray, terms: np.ndarray) -> Match:
    """Compare `row`, shape (columns,), with `terms`, shape (rows, columns). NaN is missing."""
    is_filled = np.isfinite(row)
    row, terms = row[is_filled], terms[:, is_filled]
    is_known = np.isfinite(terms)
    counts, sums = is_known.sum(axis=0), terms.sum(axis=0, where=is_known)
    tolerance = _compute_tolerance(row)
    # Independent rounding errors of the terms grow with the root of their count.
    rounding_error = np.minimum(2 * tolerance * counts**0.5, MAX_ROUNDING_SHARE * abs(row))
    sum_error = np.where(counts > 0, abs(sums - row), np.inf)
    lowest = terms.min(axis=0, where=is_known, initial=np.inf)
    highest = terms.max(axis=0, where=is_known, initial=-np.inf)
    return Match(
        term_counts=counts,
        is_sum=sum_error <= np.maximum(rounding_error, FLOAT_TOLERANCE * abs(row)),
        is_exact_sum=sum_error <= FLOAT_TOLERANCE * abs(row),
        is_mean=abs(sums / counts - row) <= tolerance,
        exceeds_terms=(lowest >= 0) & (row > highest),
    )


def is_statistic(row: np.ndarray, terms: np.ndarray) -> bool:
    """Return whether one statistic of `terms` gives every filled column of `row`.

    Tried are count, sum, mean, variance, deviation, standard error, range and the quartiles.
    """
    is_filled = np.isfinite(row)
    row, terms = row[is_filled], terms[:, is_filled]
    if len(terms) < 2 or not len(row):
        return False
    counts = np.isfinite(terms).sum(axis=0)
    variances = np.array([np.nanvar(terms, axis=0, ddof=ddof) for ddof in (0, 1)])
    quartiles = np.nanpercentile(terms, range(0, 101, 25), axis=0)
    statistics = np.vstack(
        [
            counts,
            np.nansum(terms, axis=0),
            np.nanmean(terms, axis=0),
            variances,
            variances**0.5,
            (variances / counts) ** 0.5,
            quartiles,
            quartiles[-1] - quartiles[0],
        ]
    )
    return bool((abs(statistics - row) <= _compute_tolerance(row)).all(axis=1).any())


def continues_series(row: np.ndarray, terms: np.ndarray) -> bool:
    """Return whether each column of `row` continues the last two terms' difference or ratio."""
    before, previous = terms[-2:]
    is_next = np.isclose(row, [2 * previous - before, previous**2 / before], atol=0).any(axis=0)
    return bool(is_next.all())


def _compute_tolerance(values: np.ndarray) -> np.ndarray:
    """Return half a unit of each value's last decimal, plus the floating-point error."""
    decimals = sum(values.round(count) != values for count in range(MAX_DECIMALS))
    return 0.5 * 0.1**decimals + FLOAT_TOLERANCE * abs(values)
