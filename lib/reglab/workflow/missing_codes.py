"""Values such as −999 that may stand for "unknown", and the question about them."""

import re
from itertools import product

import numpy as np
import pandas as pd

from reglab.errors import InvalidValueError
from reglab.formatting import format_literal
from reglab.workflow.report import format_value

CODE_PATTERN = re.compile(r"-?(9+[78]?|99+\.9+|77+|88+)")
MAX_ADJACENT_CODES = 5  # as in 77, 88, 99


def find_missing_codes(column: pd.Series) -> set[float]:
    """Return the values at the column's ends that lie apart from the rest, as such codes do.

    The distance is judged by the width and the steps of the rest, so doses of 1, 10, 100, 1000 are
    no codes. It takes two of three signs: a value is far out, recurs, or is spelled like a code.
    """
    values, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    codes = set[float]()
    for order, end_count in product(
        (1, -1), range(1, min(MAX_ADJACENT_CODES + 1, len(values) - 1))
    ):
        ends, rest = np.split(values[::order], [end_count])
        steps = abs(np.diff(rest[: max(4, len(rest) * 9 // 10)]))  # without codes at the other end
        distance, width = abs(rest[0] - ends[-1]), steps.sum()
        is_far = end_count < 3 < len(rest) and distance > max(
            2 * np.ptp(rest), 12 * abs(np.diff(rest)).max()
        )
        recurs = counts[::order][:end_count] > 1
        if ends[-1] < 0 <= rest.min() and end_count < len(rest) and not any(ends % 1):
            skips_zero = rest.min() > 0 and recurs.all() and distance > 1.8 * steps.max()
            is_far |= skips_zero or distance > 12 * steps.mean()
        is_code_like = np.array([bool(CODE_PATTERN.fullmatch(f"{value:.15g}")) for value in ends])
        is_code_like &= sum(~is_code_like) < 2 and distance > max(width / 2, 3 * steps.max())
        codes.update(ends[int(is_far) + is_code_like + recurs > 1].tolist())
    return codes


def require_no_missing_codes(numbers: pd.DataFrame, trusted: list[float]) -> None:
    """Raise `InvalidValueError`, with the possible answers, at a likely code not in `trusted`."""
    for name, column in numbers.items():
        if codes := sorted(find_missing_codes(column).difference(trusted)):
            found = " und ".join(
                f"{sum(column == code)}-mal {format_value(code)}" for code in codes
            )
            cells, listed = f"table[{format_literal(str(name))}]", _format_list(codes)
            masking_code = f"{cells} = {cells}.mask({cells}.isin({listed}))"
            raise InvalidValueError(
                f"In „{name}“ steht {found}, abseits der übrigen Werte. Heißt das „unbekannt“?\n"
                f"Ja, in allen Spalten: Ergänzen Sie in reglab.open_table missing={listed}.\n"
                f"Ja, nur hier: Schreiben Sie darunter {masking_code}\n"
                "Nein, gemessen: Ergänzen Sie in reglab.examples "
                f"trust={_format_list(trusted + codes)}."
            )


def _format_list(values: list[float]) -> str:
    return re.sub(r"\.0\b", "", str(values))
