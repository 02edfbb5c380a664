"""The question whether rows are independent, asked where blocks or groups score far worse."""

import math
from typing import NamedTuple

import numpy as np

from reglab.errors import InvalidValueError
from reglab.formatting import format_literal, format_number
from reglab.solver.inputs import Array, Mask
from reglab.solver.splitting import RowIndices, get_file_positions
from reglab.workflow.dataset import Dataset
from reglab.workflow.selection import ModelSelection
from reglab.workflow.validation import FOLD_COUNT, Fold, complete_folds, create_group_folds

MAX_RMSE_RATIO = 1.5
MIN_T_VALUE = 2.5  # so that neither chance nor one outlier decides
MIN_ROWS = 20  # with fewer, the ratio is mostly chance
MIN_UNEXPLAINED_SHARE = 0.01  # of the variance of y; below it both errors say the same
MAX_SUGGESTED_COLUMNS = 2
MIN_GROUP_COUNT = 5
MIN_MEAN_GROUP_SIZE = 3


class Answer(NamedTuple):
    """An argument of `tune` that settles the question."""

    label: str  # German
    keyword: str
    value: str | bool

    @property
    def code(self) -> str:
        return (
            f"{self.keyword}={format_literal(self.value) if isinstance(self.value, str) else True}"
        )


class DependentRowsError(InvalidValueError):
    """`tune` cannot tell whether random folds are honest. Each of `answers` settles it."""

    def __init__(
        self,
        random_rmse: float,
        block_rmse: float,
        answers: list[Answer],
        block_description: str = "zusammenhängenden Abschnitten der Tabelle",
    ) -> None:
        self.random_rmse, self.block_rmse, self.answers = random_rmse, block_rmse, answers
        self.question = (
            "Hängen die Zeilen voneinander ab, als Gruppen oder in der Zeit? Bei zufällig "
            f"gezogenen Zeilen ist der RMSE {format_number(random_rmse, digits=4)}, bei "
            f"{block_description} aber {format_number(block_rmse, digits=4)}. Für neue Gruppen "
            "oder spätere Zeiten wäre die erste Zahl geschönt."
        )
        lines = [
            self.question,
            "Ergänzen Sie in reglab.tune eine Angabe; groups und time am besten auch in "
            "reglab.split:",
            *(f"  {answer.label}: {answer.code}" for answer in answers),
            '  Die Gruppe oder Zeit steht in einer anderen Spalte: groups=table["Name der Spalte"] '
            'oder time=table["Name der Spalte"]',
        ]
        super().__init__("\n".join(lines))


@np.errstate(over="ignore", invalid="ignore")
def require_independent_rows(selection: ModelSelection) -> None:
    """Raise `DependentRowsError` if the random folds of `selection` seem to flatter its model."""
    if len(selection.train.y) >= MIN_ROWS:
        _require_independent_blocks(selection)
        _require_independent_repeats(selection)


def _require_independent_blocks(selection: ModelSelection) -> None:
    """Cross-validate on five consecutive blocks, and compare with the random folds.

    Raises `DependentRowsError` if the RMSE is over `MAX_RMSE_RATIO` times as large. In a table that
    is merely sorted by a feature, the outer blocks are extrapolations and do that too. So the inner
    three blocks must confirm it, or else neighbouring rows must have correlated residuals. A row
    whose level occurs in its own block only is not counted.
    """
    train, row_count = selection.train, len(selection.train.y)
    order = np.argsort(get_file_positions(train.index, row_count), kind="stable")
    blocks = np.array_split(order, FOLD_COUNT)
    residuals, is_counted = _cross_validate(selection, blocks)

    unit = train.y.std()  # in which no square overflows
    random_residuals = selection.winner.residuals / unit
    squares = np.array([random_residuals, residuals / unit]) ** 2
    inner = np.concatenate(blocks[1:-1])
    if len(inner := inner[is_counted[inner]]) < 2 or not _are_blocks_worse(squares[:, is_counted]):
        return
    is_confirmed = _are_blocks_significantly_worse(squares[:, inner])
    if is_confirmed or _is_autocorrelated(random_residuals[order], train.X[order]):
        random_rmse, block_rmse = (unit * np.sqrt(squares[:, is_counted].mean(axis=1))).tolist()
        raise DependentRowsError(random_rmse, block_rmse, _list_answers(train, order))


def _require_independent_repeats(selection: ModelSelection) -> None:
    """Cross-validate on the groups of rows that share a number's value, in whatever order.

    Raises `DependentRowsError` if the RMSE is over `MAX_RMSE_RATIO` times that of the random folds.
    The rows of the lowest and the highest value stay in training, so none is an extrapolation.
    """
    train, unit = selection.train, selection.train.y.std()
    for j in _find_repeating_features(train):
        x, name = train.X[:, j], train.feature_names[j]
        if sum(len(np.unique(x[rows])) for rows in selection.folds) == len(np.unique(x)):
            continue  # the random folds already keep these groups together
        inner = np.flatnonzero((x > x.min()) & (x < x.max()))
        test_folds = [inner[fold.test] for fold in create_group_folds(x[inner])]
        residuals, is_counted = _cross_validate(selection, test_folds)
        squares = (np.array([selection.winner.residuals, residuals])[:, is_counted] / unit) ** 2
        if is_counted.sum() > 1 and _are_blocks_significantly_worse(squares):
            random_rmse, group_rmse = (unit * np.sqrt(squares.mean(axis=1))).tolist()
            independent = Answer("Die Zeilen sind unabhängig", "independent", True)
            answers = [_create_group_answer(name), independent]
            raise DependentRowsError(random_rmse, group_rmse, answers, f"neuen Werten von „{name}“")


def _cross_validate(selection: ModelSelection, test_folds: list[RowIndices]) -> tuple[Array, Mask]:
    """Return each row's out-of-fold residual, (m,), and whether it counts.

    A row counts if it is in one of `test_folds` and the other rows have all its levels.
    """
    train, row_count = selection.train, len(selection.train.y)
    residuals, is_counted = np.full(row_count, np.nan), np.zeros(row_count, bool)
    for fold in complete_folds(test_folds, row_count):
        y_hat = selection.predict_after_refit(fold.train, train.X[fold.test])
        residuals[fold.test] = train.y[fold.test] - y_hat
        is_counted[fold.test] = ~_has_unseen_level(train, fold)
    return residuals, is_counted


def _find_repeating_features(train: Dataset) -> list[int]:
    """Return the indices of the repeating numbers within whose values y varies least."""
    variances, y = {}, train.y / train.y.std()
    for j in np.flatnonzero(~train.is_category).tolist():
        _, codes, counts = np.unique(train.X[:, j], return_inverse=True, return_counts=True)
        if MIN_GROUP_COUNT <= len(counts) <= len(y) / MIN_MEAN_GROUP_SIZE:
            means = np.bincount(codes, y) / counts
            variances[j] = np.sum((y - means[codes]) ** 2) / (len(y) - len(counts))
    return sorted(variances, key=variances.__getitem__)[:MAX_SUGGESTED_COLUMNS]


def _has_unseen_level(train: Dataset, fold: Fold) -> Mask:
    """Return whether each test row of `fold` has a level that its training rows lack."""
    is_unseen = np.zeros(len(fold.test), bool)
    for codes in train.X.T[train.is_category]:
        is_unseen |= ~np.isin(codes[fold.test], codes[fold.train])
    return is_unseen


def _are_blocks_significantly_worse(squares: Array) -> bool:
    """Like `_are_blocks_worse`, but the rows' paired differences must also pass a t test."""
    differences = squares[1] - squares[0]
    standard_error = differences.std() / math.sqrt(len(differences))
    return bool(differences.mean() > MIN_T_VALUE * standard_error) and _are_blocks_worse(squares)


def _are_blocks_worse(squares: Array) -> bool:
    """Compare the squared errors of random folds and of blocks, (2, rows), in variances of y."""
    random_mse, block_mse = squares.mean(axis=1)
    return bool(block_mse > max(MAX_RMSE_RATIO**2 * random_mse, MIN_UNEXPLAINED_SHARE))


def _is_autocorrelated(residuals: Array, X: Array) -> bool:
    """Test neighbours with different features, since equal rows share a fold and its error."""
    centered, differs = residuals - residuals.mean(), (X[1:] != X[:-1]).any(axis=1)
    products = (centered[1:] * centered[:-1])[differs]
    return bool(products.sum() > MIN_T_VALUE * math.sqrt(np.sum(products**2)))


def _create_group_answer(name: str) -> Answer:
    return Answer(f"Zeilen mit gleichem Wert in „{name}“ gehören zusammen", "groups", name)


def _list_answers(train: Dataset, order: np.ndarray) -> list[Answer]:
    """Suggest as groups the features that come in runs, and as time those that are sorted."""
    groups, times = [], []
    for feature, x in zip(train.features, train.X[order].T, strict=True):
        name, steps, value_count = feature.name, np.diff(x), len(np.unique(x))
        has_runs = np.count_nonzero(steps) < 1.2 * value_count and 3 <= value_count <= len(x) / 2
        is_sorted = steps.min() >= 0 or steps.max() <= 0
        if has_runs and feature.kind != "date":
            groups.append(_create_group_answer(name))
        elif feature.kind == "date" or (is_sorted and not feature.levels and value_count > 2):
            times.append(Answer(f"„{name}“ ist die Zeit", "time", name))
    return [
        *groups[:MAX_SUGGESTED_COLUMNS],
        *times[:MAX_SUGGESTED_COLUMNS],
        Answer("Die Zeilen stehen in zeitlicher Reihenfolge", "time", True),
        Answer("Die Zeilen sind unabhängig und nur sortiert", "independent", True),
    ]
