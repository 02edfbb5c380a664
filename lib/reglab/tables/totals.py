"""Finds rows that aggregate other rows. docs/tables.md lists the rules.

A row is a total if its label says so and the arithmetic agrees. One of the two alone is a question,
except for a named row that is an exact sum in several columns.
"""

import warnings
from dataclasses import dataclass, field

import numpy as np

from reglab.tables.aggregates import (
    MAX_ROUNDING_SHARE,
    Match,
    compare_with_terms,
    continues_series,
    is_statistic,
)
from reglab.tables.cells import EMPTY, WORD
from reglab.tables.grid import Grid
from reglab.tables.total_labels import Label, classify_labels

MIN_TERM_COUNT = 3  # without a label; 1, 2, 3 shows how easily two terms add up by chance


@dataclass
class Totals:
    """Row indices of certain totals, and of doubtful ones, each with the German reason."""

    certain: set[int] = field(default_factory=set)
    doubtful: dict[int, str] = field(default_factory=dict)


def find_totals(grid: Grid, columns: list[int], keep: list[int]) -> Totals:
    """Return the totals of `grid`, judged by its numeric `columns`. Lines in `keep` are none."""
    totals = Totals()
    if not columns or len(grid.lines) < 2:
        return totals
    values = grid.values[:, columns]
    values[np.isinf(values)] = np.nan
    is_kept = np.isin(grid.lines, keep)
    labels, label_codes = classify_labels(grid)
    labels[is_kept] = Label.NONE
    first_kinds = grid.kinds[:, grid.kinds.any(axis=0).argmax()]
    has_text_labels = 2 * np.sum(first_kinds == WORD) > len(first_kinds)
    is_named = (first_kinds == WORD) | (first_kinds == EMPTY) & has_text_labels
    rows = np.arange(len(values))
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # for empty columns
        for order in rows, rows[::-1]:  # a total stands below its terms, or above them
            _find_labelled_totals(values, labels, label_codes, order, totals)
        _find_trailing_results(grid, first_kinds, totals)
        remaining = np.delete(rows, [*totals.certain, *totals.doubtful])
        for order in remaining, remaining[::-1]:
            _find_subtotals(values, is_named, order, totals)
            _find_grand_total(values, is_named, order, totals)
    totals.certain = {row for row in totals.certain if not is_kept[row]}
    totals.doubtful = {
        row: reason
        for row, reason in sorted(totals.doubtful.items())
        if row not in totals.certain and not is_kept[row]
    }
    return totals


def _find_labelled_totals(
    values: np.ndarray,
    labels: np.ndarray,
    label_codes: np.ndarray,
    order: np.ndarray,
    totals: Totals,
) -> None:
    """Compare each labelled row with the rows before it in `order`, back to the previous total."""
    if not labels.any():
        return
    values, labels, label_codes = values[order], labels[order], label_codes[order]
    code_counts = np.bincount(label_codes[labels > Label.NONE])
    is_term = np.ones(len(values), bool)
    total_codes, category_codes = set[int](), set[int]()
    group, group_end = slice(0, 0), -1  # the latest total's terms, and the end of its run
    closing_run = range(0)
    for index in np.flatnonzero(labels).tolist():
        label, code, row = labels[index], label_codes[index], values[index]
        if code in category_codes:
            continue
        follows_total = index == group_end
        terms = group if follows_total else slice(max(group_end, 0), index)
        is_last = index == len(values) - 1
        if label == Label.STATISTIC:  # counts only next to another statistic
            precedes_statistic = (
                not is_last and labels[index + 1] and is_statistic(values[index + 1], values[terms])
            )
            is_match = (follows_total or precedes_statistic) and is_statistic(row, values[terms])
        else:
            # One equal row is no evidence, unless the table has totals of longer groups.
            has_terms = terms.stop - terms.start >= (1 if total_codes else 2)
            is_match = has_terms and (
                compare_with_terms(row, values[terms]).is_total
                or ((follows_total or label == Label.TOTAL) and is_statistic(row, values[terms]))
            )
        if not is_match and follows_total and total_codes and labels[index:].all():
            all_terms = values[:index][is_term[:index]]
            is_match = compare_with_terms(row, all_terms).is_total or is_statistic(row, all_terms)

        is_unique = code_counts[code] == 1
        is_at_edge = (is_last or index == 0) and is_unique and label == Label.AMBIGUOUS_TOTAL
        if is_match:
            totals.certain.add(int(order[index]))
            total_codes.add(code)
            closing_run = range(terms.stop, index + 1)
        elif label == Label.TOTAL or is_at_edge or code in total_codes:
            totals.doubtful[int(order[index])] = "heißt wie eine Summe, geht aber nicht auf"
        else:
            category_codes.add(code)
            continue
        is_term[index], group, group_end = False, terms, index + 1

    # Below the only run of totals, fewer rows than above it may be further statistics.
    is_downwards = order[0] == 0
    rest = order[closing_run.stop :]
    if is_downwards and is_term[: closing_run.start].all() and len(rest) < closing_run.start:
        totals.doubtful |= dict.fromkeys(rest.tolist(), "steht unter den Summen der Tabelle")


def _find_trailing_results(grid: Grid, first_kinds: np.ndarray, totals: Totals) -> None:
    """Find rows like "Steigung;0,2": below the last empty line, with words under numbers."""
    start = int(np.flatnonzero(grid.follows_blank).max(initial=0))
    if start and (first_kinds[start:] == WORD).all() and WORD not in first_kinds[:start]:
        reason = "steht abgesetzt unter der Tabelle und beginnt mit einem Wort"
        totals.doubtful |= dict.fromkeys(range(start, len(first_kinds)), reason)


def _find_grand_total(
    values: np.ndarray, is_named: np.ndarray, order: np.ndarray, totals: Totals
) -> None:
    """Compare the last row of `order`, and a named one before it, with all rows before them."""
    for index in range(len(order) - 1, max(len(order) - 3, MIN_TERM_COUNT - 1), -1):
        row_index, is_last = int(order[index]), index == len(order) - 1
        row = values[row_index]
        is_filled = np.isfinite(row)
        if row_index in totals.certain:
            return
        if not (is_last or (is_named[row_index] and is_filled.sum() > 1)) or not is_filled.any():
            return
        terms = values[order[:index]]
        if continues_series(row, terms):
            return
        match = compare_with_terms(row, terms)
        has_enough_terms = match.term_counts >= MIN_TERM_COUNT
        is_large_sum = match.is_sum & match.exceeds_terms & has_enough_terms
        # Rates and years do not add up, so in a named row one column is enough.
        is_sum = is_large_sum.any() and (match.is_sum.all() or (is_named[row_index] and is_last))
        is_duplicate = (terms == row)[:, is_filled].all(axis=1).any()
        is_mean = (match.is_mean & has_enough_terms).all() and not is_duplicate
        if is_sum or is_mean:
            reason = f"enthält {'die Summe' if is_sum else 'den Mittelwert'} anderer Zeilen"
            totals.doubtful |= dict.fromkeys(order[index:].tolist(), reason)
            return


def _find_subtotals(
    values: np.ndarray, is_named: np.ndarray, order: np.ndarray, totals: Totals
) -> None:
    """Find rows that sum, in two or more columns, all rows since the previous such row.

    With fewer than `MIN_TERM_COUNT` terms, such a row counts only if there are several.
    """
    if values.shape[1] < 2 or not len(order):
        return
    values = values[order]
    cumulative = np.nancumsum(values, axis=0)
    matches, start = dict[int, Match](), 0
    while (index := _find_next_subtotal(values, cumulative, start)) is not None:
        matches[int(order[index])] = compare_with_terms(values[index], values[start:index])
        start = index + 1
    for row, match in matches.items():
        has_enough_terms = (match.exceeds_terms & (match.term_counts >= MIN_TERM_COUNT)).sum() > 1
        if has_enough_terms and match.is_exact_sum.all() and is_named[row]:
            totals.certain.add(row)
        elif has_enough_terms or len(matches) > 1:
            totals.doubtful[row] = "enthält die Summe anderer Zeilen"


def _find_next_subtotal(values: np.ndarray, cumulative: np.ndarray, start: int) -> int | None:
    """Return the first index whose row sums the rows from `start`, or None."""
    offset = cumulative[start - 1] if start else 0
    window_start = start + 2
    while window_start < len(values):  # doubling windows keep many short groups linear
        window = slice(window_start, 2 * window_start - start)
        rows = values[window]
        differs = abs(cumulative[window] - offset - 2 * rows) > MAX_ROUNDING_SHARE * abs(rows)
        is_candidate = ~differs.any(axis=1) & ((rows > 0).sum(axis=1) > 1)
        for index in (window_start + np.flatnonzero(is_candidate)).tolist():
            row, terms = values[index], values[start:index]
            match = compare_with_terms(row, terms)
            is_sum = match.is_sum.all() and match.exceeds_terms.sum() > 1
            if is_sum and not continues_series(row, terms):
                return index
        window_start = window.stop
    return None
