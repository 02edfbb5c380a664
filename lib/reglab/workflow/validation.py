"""The folds of `tune`: random, by group, or forward in time."""

from typing import NamedTuple

import numpy as np

from reglab.errors import InvalidValueError
from reglab.solver.inputs import Array
from reglab.solver.splitting import RowIndices, folds
from reglab.workflow.dataset import find_first_equal_rows

FOLD_COUNT = 5


class Fold(NamedTuple):
    train: RowIndices
    test: RowIndices


def complete_folds(test_folds: list[RowIndices], row_count: int) -> list[Fold]:
    """Return folds that train on all rows outside their test rows."""
    return [Fold(np.delete(np.arange(row_count), test), test) for test in test_folds]


def create_group_folds(groups: np.ndarray) -> list[Fold]:
    """Return up to five folds that divide no group; those of `folds` for groups 0, 1, …"""
    labels, codes = np.unique(groups, return_inverse=True)
    if len(labels) < 2:
        raise InvalidValueError("groups braucht im Training mindestens zwei Gruppen.")
    drawn = folds(len(labels), min(FOLD_COUNT, len(labels)))
    return complete_folds([np.flatnonzero(np.isin(codes, fold)) for fold in drawn], len(codes))


def create_random_folds(X: Array) -> list[Fold]:
    """Return random folds in which equal rows of `X`, (m, n), stay together."""
    groups, (row_count, feature_count) = find_first_equal_rows(X), X.shape
    # So few different rows are categories, and the others tell nothing of one that is held out.
    is_categorical = len(np.unique(groups)) <= feature_count + FOLD_COUNT
    return create_group_folds(np.arange(row_count) if is_categorical else groups)


def create_time_folds(times: np.ndarray) -> list[Fold]:
    """Cut `times` into six periods, and test each but the first on the periods before it."""
    labels, ranks = np.unique(times, return_inverse=True)
    if len(labels) < 2:
        raise InvalidValueError("time braucht im Training mindestens zwei verschiedene Zeitpunkte.")
    periods = np.array_split(np.arange(len(labels)), min(FOLD_COUNT + 1, len(labels)))
    return [
        Fold(np.flatnonzero(ranks < period[0]), np.flatnonzero(np.isin(ranks, period)))
        for period in periods[1:]
    ]
