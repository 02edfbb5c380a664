"""Encoded examples with their names, and what they alone say about new rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.formatting import format_count, format_number
from reglab.solver import inputs
from reglab.solver.features import standardize
from reglab.solver.inputs import Array, Mask
from reglab.solver.model_stack import fit_path
from reglab.solver.scores import compute_r2
from reglab.solver.splitting import RowIndices
from reglab.workflow.features import (
    POOLED_LEVEL,
    Feature,
    detect_kind,
    is_identifier,
    list_level_labels,
)
from reglab.workflow.report import quote_names, truncate_text

EXAMPLE_SOURCE = "Auto MPG"
LEAK_R2 = 0.99
MAX_LEAK_SAMPLE_ROWS = 5000


def get_source(data: Any) -> str:
    """Return the name of the file that a table, column or data set comes from."""
    return str(getattr(data, "attrs", {}).get("source", "Ihre Tabelle"))


def describe_provenance(data: Any) -> list[str]:
    """Return German paragraphs on how `data` was read, and on what `examples` has left out."""
    attrs = getattr(data, "attrs", {})
    arguments, reading = attrs.get("arguments"), " ".join(attrs.get("reading", []))
    paragraphs = [reading, arguments and f"Angaben zum Lesen: {arguments}"]
    return [*filter(None, paragraphs), *attrs.get("omissions", [])]


def find_first_equal_rows(values: Array) -> RowIndices:
    """Return for each row of `values`, (m, n), the index of the first row that is equal to it."""
    rows = np.ascontiguousarray(values + 0.0)  # adding 0 turns −0 into 0
    keys = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return first[inverse]


def split_into_columns(X: Any, default_names: list[str]) -> dict[str, Any]:
    """Return the columns of a DataFrame, Series or array by name.

    Columns without names take `default_names` if their number fits, and else x1, x2, …
    """
    if hasattr(X, "columns"):
        columns = [column for _, column in X.items()]
    elif hasattr(X, "iloc"):
        columns = [X]
    else:
        is_mixed = isinstance(X, np.ndarray) and X.dtype == np.dtype(object) and X.ndim == 2
        columns = list((X if is_mixed else inputs.to_matrix(X)).T)
    names = list(map(str, inputs.get_column_names(X)))
    if not names:
        has_default_names = len(default_names) == len(columns)
        names = default_names if has_default_names else [f"x{j + 1}" for j in range(len(columns))]
    if len(set(names)) < len(names):
        raise InvalidValueError(
            "Zwei Spalten der Tabelle heißen gleich. Benennen Sie eine davon um."
        )
    return dict(zip(names, columns, strict=True))


def read_targets(X: Any, y: Any) -> Array:
    """Return `y` as (m,). Raises `InvalidValueError` unless it belongs to the rows of `X`."""
    targets = inputs.to_vector(y).copy()
    inputs.require_same_length(X if np.ndim(X) else [X], targets)
    if hasattr(X, "iloc") and hasattr(y, "iloc") and not X.index.equals(y.index):
        raise InvalidValueError("X und y enthalten nicht dieselben Zeilen. Teilen Sie neu auf.")
    return targets


def encode_complete_columns(features: list[Feature], columns: dict[str, Any]) -> Array:
    """Return the encoded `columns`, (m, n). Raises an error that names the first invalid cell."""
    X = np.column_stack([feature.encode_column(columns[feature.name]) for feature in features])
    for row, j in np.argwhere(np.isnan(X))[:1]:
        cell = np.asarray(columns[features[j].name], object)[row]
        location = f"in Zeile {row + 1}, Spalte „{features[j].name}“"
        if inputs.is_missing_value(cell) or features[j].kind == "category":
            raise InvalidValueError(f"X enthält eine Lücke (NaN) {location}.")
        if isinstance(cell, float) and np.isinf(cell):
            raise InvalidValueError(f"X enthält einen unendlichen Wert (∞) {location}.")
        expected = "eines Datums" if features[j].kind == "date" else "einer Zahl"
        raise InvalidTypeError(f"X enthält „{cell}“ statt {expected} {location}.")
    return X


def _quote_first_levels(levels: Sequence[str]) -> str:
    return quote_names(truncate_text(level, 30) for level in levels[:3]) + ", …" * (len(levels) > 3)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Training rows. `X`, (m, n), holds each column as its entry in `features` encodes it."""

    X: Array
    y: Array
    features: list[Feature]
    target: str
    index: Any = None  # of a pandas table
    attrs: dict[str, Any] = field(default_factory=dict)  # of a pandas table
    excluded: dict[str, str] = field(default_factory=dict)  # columns that are no feature, and why
    column_labels: inputs.Names = ()  # as the table has them, which need not be text

    @classmethod
    def from_table(cls, X: Any, y: Any, group_name: str | None = None) -> Self:
        """Encode `X` and `y`. A text column is left out if it is an ID or called `group_name`.

        Raises `ValueError` or `TypeError` for missing values, unequal rows, or no usable column.
        """
        columns, targets, excluded = split_into_columns(X, []), read_targets(X, y), {}
        for name, column in columns.items():
            if detect_kind(column) == "category":
                labels = list_level_labels(column)
                if name == group_name:
                    excluded[name] = "bezeichnet die Gruppen"
                elif is_identifier(labels):
                    excluded[name] = "ist eine Kennung, denn die meisten Werte stehen nur einmal da"
                elif len(set(labels)) == 1:
                    excluded[name] = "ist im Training konstant"
        features = [
            Feature.from_column(*item) for item in columns.items() if item[0] not in excluded
        ]
        if not features:
            reasons = "".join(f" „{name}“ {reason}." for name, reason in excluded.items())
            raise InvalidValueError(f"X enthält kein brauchbares Merkmal.{reasons}")
        (target,) = inputs.get_column_names(y) or ["y"]
        index, attrs = X.index if hasattr(X, "iloc") else None, dict(getattr(X, "attrs", {}))
        values = encode_complete_columns(features, columns)
        return cls(
            values,
            targets,
            features,
            str(target),
            index,
            attrs,
            excluded,
            inputs.get_column_names(X),
        )

    @property
    def feature_names(self) -> list[str]:
        return [feature.name for feature in self.features]

    @property
    def source(self) -> str:
        return get_source(self)

    @property
    def heading(self) -> str:
        return f"{self.source}: „{self.target}“ aus {quote_names(self.feature_names)}"

    @cached_property
    def is_category(self) -> Mask:
        return np.array([feature.kind == "category" for feature in self.features])

    @cached_property
    def has_single_row_level(self) -> Mask:
        """Whether each cell of `X`, (m, n), holds a level that no other row has."""
        is_single = np.zeros(self.X.shape, bool)
        for j in np.flatnonzero(self.is_category):
            codes = self.X[:, j].astype(int)
            is_single[:, j] = np.bincount(codes)[codes] == 1
        return is_single

    @property
    def typical_row(self) -> Array:
        """Each feature's median or reference level, (n,)."""
        return np.where(self.is_category, 0, np.median(self.X, axis=0))

    @cached_property
    def associations(self) -> Array:
        """Each feature's correlation with the target, (n,); for a category, that of its means."""
        columns = self.X.copy()
        for j in np.flatnonzero(self.is_category):
            codes = self.X[:, j].astype(int)
            columns[:, j] = (np.bincount(codes, self.y) / np.bincount(codes).clip(1))[codes]
        return standardize(columns).T @ standardize(self.y) / len(self.y)

    @property
    def notes(self) -> list[str]:
        """A German sentence for each excluded column, and for each category's rare levels."""
        notes = [f"„{name}“ ist kein Merkmal: Es {why}." for name, why in self.excluded.items()]
        for j, feature in enumerate(self.features):
            codes = np.sort(self.X[self.has_single_row_level[:, j], j])
            if single := [feature.format_value(code) for code in codes]:
                notes.append(
                    f"In „{feature.name}“ beruht der Effekt bei "
                    f"{format_count(len(single), 'Wert', 'Werten')} auf einer einzigen "
                    f"Trainingszeile und ist sehr unsicher ({_quote_first_levels(single)})."
                )
            if rare := feature.rare_levels:
                notes.append(
                    f"In „{feature.name}“ sind {format_count(len(rare), 'Wert', 'Werte')} zu "
                    f"selten für einen eigenen Effekt ({_quote_first_levels(rare)}). Sie zählen "
                    f"zusammen als {POOLED_LEVEL}."
                )
        return notes

    @cached_property
    def leak_questions(self) -> list[str]:
        """A question for each feature whose cubic, or whose levels, give the target away."""
        X, y = (values[:: 1 + len(values) // MAX_LEAK_SAMPLE_ROWS] for values in (self.X, self.y))
        questions = []
        for feature, x, association in zip(self.features, X.T, self.associations, strict=True):
            if feature.kind == "category":
                r2 = association**2
            else:
                r2 = compute_r2(y, fit_path(x, y, 3, [0]).predict(x)[0])
            if r2 >= LEAK_R2:
                questions.append(
                    f"„{feature.name}“ allein ergibt schon R² = {format_number(r2, 3)}. Ist dieser "
                    f"Wert bekannt, bevor „{self.target}“ feststeht? Sonst ist das ein Datenleck, "
                    "und das Merkmal muss weg."
                )
        return questions

    def select_columns(self, table: Any) -> dict[str, Any]:
        """Return the features' columns of `table`. Raises `InvalidValueError` if one is missing."""
        columns = split_into_columns(table, self.feature_names)
        if missing := [name for name in self.feature_names if name not in columns]:
            raise InvalidValueError(f"In der Tabelle fehlen diese Spalten: {quote_names(missing)}.")
        return {name: columns[name] for name in self.feature_names}

    def encode_table(self, table: Any) -> Array:
        """Return the features of `table`, (rows, n), as `Feature.encode_column` gives them."""
        columns = self.select_columns(table)
        return np.column_stack([f.encode_column(columns[f.name]) for f in self.features])

    def find_duplicate_rows(self, X: Array, y: Array) -> RowIndices:
        """Return for each new row the index of the training row that it copies, or −1.

        Where equal features mostly come with different targets, an equal row is no copy.
        """
        rows, row_count = np.r_[np.c_[self.X, self.y], np.c_[X, y]], len(self.y)
        same_features, same_row = find_first_equal_rows(rows[:, :-1]), find_first_equal_rows(rows)
        has_varying_target = np.isin(same_features, same_features[same_row != same_features])
        is_copy = ((same_row < row_count) & ~has_varying_target)[row_count:]
        known_count = np.count_nonzero(same_features[row_count:] < row_count)
        return np.where(is_copy & (is_copy.sum() > known_count / 2), same_row[row_count:], -1)

    def is_out_of_range(self, X: Array) -> Mask:
        """Return whether each cell of `X` is outside its training range or an unseen level."""
        return (self.X.min(axis=0) > X) | (self.X.max(axis=0) < X)

    def is_implausible_target(self, y_hat: Array) -> Mask:
        """Return whether each prediction leaves the range of y by more than half of it."""
        return ~(abs(y_hat - (self.y.min() + self.y.max()) / 2) <= np.ptp(self.y))
