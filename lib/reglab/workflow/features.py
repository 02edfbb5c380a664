"""Numbers, dates and categories as columns of floats.

A date is encoded as days since 1970, and a category as the index of its level. Needs no pandas.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from numbers import Real
from typing import Any, Literal, Self

import numpy as np

from reglab.solver.inputs import Array, is_missing_value
from reglab.workflow.report import format_value

type Kind = Literal["number", "date", "category"]

UNSEEN_LEVEL = -1
MAX_LEVELS = 200
POOLED_LEVEL = "(seltene Werte)"
NO_SPELLINGS, YES_SPELLINGS = {"nein", "no", "false", "falsch"}, {"ja", "yes", "true", "wahr"}
EPOCH = np.datetime64("1970-01-01", "us")
DAY = np.timedelta64(1, "D")


def detect_kind(column: Any) -> Kind:
    """Return the kind of a Series or a flat array. Booleans are a category."""
    dtype = column.dtype
    if dtype.kind in "iuf":
        return "number"
    if dtype.kind in "Mm":
        return "date" if dtype.kind == "M" else "number"
    if dtype != np.dtype(object):
        return "category"
    types = {type(value) for value in np.asarray(column) if not is_missing_value(value)}
    if all(issubclass(value_type, Real) and value_type is not bool for value_type in types):
        return "number"
    return "date" if all(issubclass(value_type, date) for value_type in types) else "category"


def format_level(value: Any) -> str:
    """Return a cell as text with single spaces; empty for a missing value."""
    if is_missing_value(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return "ja" if value else "nein"
    return f"{float(value):.15g}" if isinstance(value, Real) else " ".join(str(value).split())


def list_level_labels(column: Any) -> list[str]:
    """Return each cell's level: of `Ja`, `ja ` and `JA`, the most frequent spelling for all."""
    cells = np.asarray(column, object).tolist()
    spellings, labels = dict[str, str](), {}
    for cell, _ in Counter(cells).most_common():
        text = format_level(cell)
        labels[cell] = spellings.setdefault(text.casefold(), text)
    return [labels[cell] for cell in cells]


def is_identifier(labels: list[str]) -> bool:
    """Return whether over half of the filled cells are the only ones with their level."""
    counts = Counter(filter(None, labels))
    return 2 * sum(count == 1 for count in counts.values()) > counts.total()


def encode_dates(column: Any) -> Array:
    """Return days since 1970, (m,); NaN for a cell that is no date or ISO 8601 text."""
    if column.dtype.kind == "M":
        return (np.asarray(column, "datetime64[us]") - EPOCH) / DAY
    return np.array([_encode_date(value) for value in np.asarray(column, object)], float)


def _encode_date(value: Any) -> float:
    if is_missing_value(value) or not isinstance(value, date | np.datetime64 | str):
        return np.nan
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    try:
        return float((np.datetime64(value, "us") - EPOCH) / DAY)
    except ValueError:
        return np.nan


def encode_numbers(column: Any) -> Array:
    """Return floats, (m,), and durations in days; NaN for a cell that is no finite number."""
    if column.dtype.kind == "m":
        return np.asarray(column) / DAY
    cells = np.asarray(column)
    if cells.dtype.kind not in "biuf":
        cells = np.array([x if isinstance(x, Real | np.bool_) else np.nan for x in cells.tolist()])
    return np.where(np.isfinite(values := cells.astype(float)), values, np.nan)


@dataclass(frozen=True, eq=False)
class Feature:
    """A column's name and encoding, as learnt from the training rows."""

    name: str
    kind: Kind = "number"
    levels: tuple[str, ...] = ()  # of a category; the reference level comes first
    rare_levels: tuple[str, ...] = ()  # beyond `MAX_LEVELS`; they share the last, `POOLED_LEVEL`
    _codes: dict[str, int] = field(default_factory=dict, repr=False)  # by case-folded label

    @classmethod
    def from_column(cls, name: str, column: Any) -> Self:
        """Learn the encoding of a Series or a flat array.

        The reference level is the first of an ordered `Categorical`, "no" in a yes/no column, and
        otherwise the most frequent.
        """
        if (kind := detect_kind(column)) != "category":
            return cls(name, kind)
        counts = Counter(filter(None, list_level_labels(column)))
        ranked = sorted(counts, key=lambda label: (-counts[label], label.casefold()))
        # A single level beyond the limit has nothing to be pooled with.
        levels = ranked if len(ranked) == MAX_LEVELS + 1 else ranked[:MAX_LEVELS]
        rare_levels = ranked[len(levels) :]

        keys = {label.casefold() for label in levels}
        is_yes_no = len(keys) == 2 and bool(keys & NO_SPELLINGS and keys & YES_SPELLINGS)
        if getattr(column.dtype, "ordered", False):
            order = [format_level(value).casefold() for value in column.dtype.categories]
            levels.sort(key=lambda label: order.index(label.casefold()))
        elif is_yes_no:
            levels.sort(key=lambda label: label.casefold() in YES_SPELLINGS)

        codes = dict.fromkeys(map(str.casefold, rare_levels), len(levels))
        codes |= {label.casefold(): code for code, label in enumerate(levels)}
        if is_yes_no:  # a new table may spell them as booleans or as 0 and 1
            for digit, spellings in (("0", NO_SPELLINGS), ("1", YES_SPELLINGS)):
                codes = dict.fromkeys([digit, *spellings], codes[min(keys & spellings)]) | codes
        if rare_levels:
            levels = [*levels, POOLED_LEVEL]
        return cls(name, kind, tuple(levels), tuple(rare_levels), codes)

    @property
    def reference(self) -> str:
        """The level of a category that the others are compared with."""
        return self.levels[0]

    def encode_column(self, column: Any) -> Array:
        """Return floats, (m,): NaN for an empty or invalid cell, `UNSEEN_LEVEL` for a new level."""
        if self.kind != "category":
            return encode_dates(column) if self.kind == "date" else encode_numbers(column)
        cells = np.asarray(column, object).tolist()
        keys = {cell: format_level(cell).casefold() for cell in set(cells)}
        codes = {
            cell: self._codes.get(key, UNSEEN_LEVEL) if key else np.nan
            for cell, key in keys.items()
        }
        return np.array([codes[cell] for cell in cells], float)

    def decode_value(self, value: float) -> Any:
        """Return a cell that `encode_column` turns into `value`."""
        if self.kind == "category":
            label = self.levels[int(value)]
            return self.rare_levels[0] if self.rare_levels and label == POOLED_LEVEL else label
        if self.kind == "date":
            return (EPOCH + np.timedelta64(round(value * 86_400), "s")).item()
        return float(value)

    def format_value(self, value: float) -> str:
        """Return an encoded `value` as German text."""
        if self.kind == "date":
            return f"{self.decode_value(value):%d.%m.%Y %H:%M}".removesuffix(" 00:00")
        return self.levels[int(value)] if self.kind == "category" else format_value(value)
