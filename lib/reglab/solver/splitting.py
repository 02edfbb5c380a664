"""Choosing which rows are held out: a test set, or k folds."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.solver import inputs

type RowIndices = NDArray[np.intp]


def split(
    X: Any,
    y: Any,
    test_share: float = 0.2,
    seed: int = 0,
    *,
    groups: Any = None,
    time: Any = None,
) -> tuple[Any, Any, Any, Any]:
    """Return X_train, X_test, y_train and y_test, with `test_share` of the rows drawn for testing.

    With `groups`, whole groups are drawn. With `time`, the latest rows are the test set, and both
    sides are sorted by time. Either is given as `read_row_labels` describes, and the share is met
    as closely as whole groups or times allow.

    Neither side is empty, and pandas objects stay pandas. Raises `ValueError` for unequal lengths,
    fewer than two rows, groups or times, or a `test_share` outside (0, 1).
    """
    X, y = (part if hasattr(part, "iloc") else np.atleast_1d(part) for part in (X, y))
    inputs.require_same_length(X, y)
    row_count = len(y)
    if not 0 < inputs.to_nonnegative_float(test_share, "Der Testanteil (test_share)") < 1:
        raise InvalidValueError(
            f"Der Testanteil muss zwischen 0 und 1 liegen, ist aber {test_share}."
        )
    if row_count < 2:
        raise InvalidValueError("Zum Aufteilen braucht es mindestens zwei Zeilen.")
    test_count = min(max(round(test_share * row_count), 1), row_count - 1)
    generator, (group_labels, times) = (
        inputs.create_generator(seed),
        read_row_labels(X, groups, time),
    )
    if times is not None:
        train, test = _cut_between_labels(times, row_count - test_count, "time")
    elif group_labels is not None:
        labels, codes = np.unique(group_labels, return_inverse=True)
        shuffled_codes = generator.permutation(len(labels))[codes]
        test, train = _cut_between_labels(shuffled_codes, test_count, "groups")
    else:
        test, train = np.split(generator.permutation(row_count), [test_count])
    X, y = getattr(X, "iloc", X), getattr(y, "iloc", y)
    return X[train], X[test], y[train], y[test]


def _cut_between_labels(labels: np.ndarray, count: int, keyword: str) -> list[RowIndices]:
    """Sort the rows by `labels`, and cut at the change of label that is nearest to `count`."""
    order = np.argsort(labels, kind="stable")
    cuts = 1 + np.flatnonzero(labels[order][1:] != labels[order][:-1])
    if not len(cuts):
        raise InvalidValueError(f"Zum Aufteilen braucht {keyword} zwei verschiedene Werte.")
    return np.split(order, [cuts[abs(cuts - count).argmin()]])


def get_file_positions(index: Any, row_count: int) -> np.ndarray:
    """Return values that sort rows as in their file: a pandas `index` of integers or dates."""
    if index is None or index.dtype.kind not in "iuM" or not index.is_unique:
        return np.arange(row_count)
    return np.asarray(index)


def read_row_labels(X: Any, groups: Any, time: Any) -> tuple[np.ndarray | None, np.ndarray | None]:
    """Return the group and the time of each row of `X`, each (m,), or None where not given.

    Each is the name of a column of `X`, a Series that is matched by index, or one value for each
    row. `time=True` stands for the order of the file. Case and spaces in a group's name are
    ignored. Raises `ValueError` for a missing value or for both at once, and `TypeError` for a time
    that is neither a number nor a date.
    """
    time = None if time is False else time
    if groups is not None and time is not None:
        raise InvalidValueError(
            "Geben Sie nur eines an: groups für Vorhersagen über neue Gruppen, oder time für "
            "Vorhersagen über spätere Zeiten."
        )
    if groups is not None:
        labels = _select_labels(X, groups, "groups")
        if labels.dtype.kind in "OUT":
            labels = np.array([" ".join(str(label).split()).casefold() for label in labels])
        return labels, None
    if time is None:
        return None, None
    if time is True:
        return None, get_file_positions(X.index if hasattr(X, "iloc") else None, len(X))
    times = _select_labels(X, time, "time")
    if isinstance(times[0], str):
        raise InvalidTypeError(
            f"time braucht Zahlen oder Datumswerte, enthält aber Text wie „{times[0]}“. Stehen die "
            "Zeilen in zeitlicher Reihenfolge, genügt time=True."
        )
    return None, times


def _select_labels(X: Any, labels: Any, keyword: str) -> np.ndarray:
    if isinstance(labels, str):
        if labels not in inputs.get_column_names(X):
            raise InvalidValueError(
                f"{keyword}: X hat keine Spalte „{labels}“. Eine Spalte, die kein Merkmal ist, "
                f"geben Sie so an: {keyword}=table[{labels!r}]"
            )
        labels = X[labels] if X.ndim == 2 else X
    elif hasattr(labels, "iloc") and hasattr(X, "iloc") and not labels.index.equals(X.index):
        if not (labels.index.is_unique and X.index.isin(labels.index).all()):
            raise InvalidValueError(f"{keyword} und X stammen nicht aus derselben Tabelle.")
        labels = labels.loc[X.index]
    if np.ndim(labels) != 1:
        raise InvalidTypeError(f"{keyword} muss ein Spaltenname oder eine einzelne Spalte sein.")
    values = np.asarray(labels)
    inputs.require_same_length(X, values, f"X und {keyword}")
    if missing_count := sum(map(inputs.is_missing_value, values.tolist())):
        raise InvalidValueError(
            f"{keyword} hat in {missing_count} von {len(values)} Zeilen eine Lücke. Füllen Sie die "
            "Lücken, oder lassen Sie diese Zeilen mit table.dropna(subset=…) weg."
        )
    return values


def folds(m: int, k: int = 5, shuffle: bool = True, seed: int = 0) -> list[RowIndices]:
    """Return the test rows of each of `k` folds of `m` rows, counted from 0.

    The folds' sizes differ by one at most. Raises `ValueError` unless 2 ≤ `k` ≤ `m`.
    """
    m = inputs.to_integer(m, "Die Zahl der Zeilen (m)", 2)
    k = inputs.to_integer(k, f"Bei {m} Zeilen: Die Zahl der Blöcke (k)", 2, m)
    order = inputs.create_generator(seed).permutation(m) if shuffle else np.arange(m)
    return [np.sort(rows) for rows in np.array_split(order, k)]
