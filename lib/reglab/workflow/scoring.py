"""The final score on test rows, without help from rows that training should not have had."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from reglab.errors import InvalidValueError
from reglab.formatting import format_count, format_number
from reglab.solver import inputs
from reglab.solver.inputs import Array
from reglab.solver.scores import compute_r2
from reglab.workflow.dataset import (
    Dataset,
    encode_complete_columns,
    find_first_equal_rows,
    read_targets,
    split_into_columns,
)
from reglab.workflow.features import UNSEEN_LEVEL, format_level
from reglab.workflow.report import Report, quote_names
from reglab.workflow.selection import ModelSelection
from reglab.workflow.validation import Fold, create_group_folds

MIN_RELIABLE_TEST_ROWS = 30
RETUNE_ADVICE = "Führen Sie die Zelle mit reglab.tune noch einmal aus."


class Evaluation(NamedTuple):
    """The targets that count, their predictions, the mean model's prediction, and German notes."""

    y: Array
    y_hat: Array
    baseline: float
    notes: list[str]


def encode_test_rows(train: Dataset, X: Any, y: Any) -> tuple[Array, Array, list[str]]:
    """Return the encoded `X`, `y`, and a note for each category with unseen levels.

    Raises `InvalidValueError` for other columns, or for another split of the training table.
    """
    targets, given = read_targets(X, y), split_into_columns(X, train.feature_names)
    # A feature may be constant in one of the two tables, and `examples` has then left it out.
    constants = getattr(X, "attrs", {}).get("constant_features", {})
    columns = {name: np.full(len(targets), value) for name, value in constants.items()} | given
    known = {*train.feature_names, *train.excluded, *train.attrs.get("constant_features", {})}
    (target,) = inputs.get_column_names(y) or [train.target]
    if str(target) != train.target or given.keys() - known or set(train.feature_names) - {*columns}:
        raise InvalidValueError(f"Das Modell ({train.heading}) hat andere Spalten. {RETUNE_ADVICE}")
    rows = encode_complete_columns(train.features, columns)
    if hasattr(X, "iloc"):
        _require_new_rows(train, X.index, rows, targets)

    notes = []
    for feature, codes in zip(train.features, rows.T, strict=True):
        if feature.kind == "category" and (is_unseen := codes == UNSEEN_LEVEL).any():
            cells = np.asarray(columns[feature.name], object)[is_unseen]
            levels = list(dict.fromkeys(map(format_level, cells)))
            notes.append(
                f"In {format_count(len(cells), 'Testzeile', 'Testzeilen')} hat „{feature.name}“ "
                f"einen Wert, der im Training nicht vorkam: {quote_names(levels[:5])}"
                f"{', …' * (len(levels) > 5)}. Dort gilt das Mittel der bekannten Werte."
            )
    return rows, targets, notes


def _require_new_rows(train: Dataset, index: Any, X: Array, y: Array) -> None:
    if train.index is None or not (train.index.is_unique and index.is_unique):
        return
    positions = train.index.get_indexer(index)  # another table has other rows at these labels
    is_equal = (train.X[positions] == X).all(axis=1) & (train.y[positions] == y)
    if (is_shared := positions >= 0).any() and is_equal[is_shared].all():
        raise InvalidValueError(
            f"Das Modell kennt {is_shared.sum()} dieser {len(X)} Zeilen aus dem Training; die Note "
            f"wäre geschönt. Haben Sie neu aufgeteilt? {RETUNE_ADVICE}"
        )


def evaluate_independent_rows(selection: ModelSelection, X: Array, y: Array) -> Evaluation:
    """Predict a copy of a training row by a model that was fitted without that row."""
    train, y_hat = selection.train, selection.predict_values(X)
    duplicates = train.find_duplicate_rows(X, y)
    if duplicates.max() < 0:
        return Evaluation(y, y_hat, train.y.mean(), [])
    note = (
        f"Testzeilen mit einem Zwilling im Training: {sum(duplicates >= 0)} von {len(y)}. Die "
        "Note gilt ohne diese Hilfe: Solche Zeilen sagt ein Modell voraus, das ihren Zwilling "
        f"nicht kennt. Mit ihm wäre der RMSE {_format_rmse(y, y_hat)}."
    )
    folds = create_group_folds(find_first_equal_rows(train.X))
    y_hat = _predict_without_relatives(selection, folds, duplicates, X, y_hat)
    return Evaluation(y, y_hat, train.y.mean(), [note])


def evaluate_groups(
    selection: ModelSelection, X: Array, y: Array, train_groups: np.ndarray, groups: np.ndarray
) -> Evaluation:
    """Predict a row whose group occurs in training by a model that was fitted without the group."""
    y_hat, baseline = selection.predict_values(X), selection.train.y.mean()
    training_rows = {group: row for row, group in enumerate(train_groups.tolist())}
    relatives = np.array([training_rows.get(group, -1) for group in groups.tolist()])
    if relatives.max() < 0:
        return Evaluation(y, y_hat, baseline, ["Keine Gruppe der Testzeilen kam im Training vor."])
    note = (
        f"Testzeilen, deren Gruppe auch im Training vorkommt: {sum(relatives >= 0)} von {len(y)}. "
        "Die Note gilt für neue Gruppen: Solche Zeilen sagt ein Modell voraus, das ihre Gruppe "
        f"nicht kennt. Mit ihr wäre der RMSE {_format_rmse(y, y_hat)}. Geben Sie groups auch in "
        "reglab.split an."
    )
    folds = create_group_folds(train_groups)
    return Evaluation(
        y, _predict_without_relatives(selection, folds, relatives, X, y_hat), baseline, [note]
    )


def _predict_without_relatives(
    selection: ModelSelection, folds: list[Fold], relatives: np.ndarray, X: Array, y_hat: Array
) -> Array:
    """Return `y_hat`, with each row predicted anew by the fold that holds out its relative."""
    y_hat = y_hat.copy()
    for fold in folds:
        if (is_related := np.isin(relatives, fold.test)).any():
            y_hat[is_related] = selection.predict_after_refit(fold.train, X[is_related])
    return y_hat


def evaluate_later_rows(
    selection: ModelSelection, X: Array, y: Array, train_times: np.ndarray, times: np.ndarray
) -> Evaluation:
    """Unless the test rows follow the training rows, split all by time and tune again."""
    train, y_hat = selection.train, selection.predict_values(X)
    if times.min() > train_times.max():
        return Evaluation(y, y_hat, train.y.mean(), ["Alle Testzeilen liegen nach dem Training."])
    all_X, all_y, all_times = np.r_[train.X, X], np.r_[train.y, y], np.r_[train_times, times]
    is_late = all_times >= max(np.sort(all_times)[-len(y)], np.unique(all_times)[1])
    early = replace(train, X=all_X[~is_late], y=all_y[~is_late], index=None)
    # The degree and λ of `selection` were validated on the late rows, so they are selected anew.
    earlier = ModelSelection(
        early, selection.degrees, time=all_times[~is_late], log_target=selection.log_target
    )
    note = (
        "Die Testzeilen liegen nicht alle nach dem Training; auf ihnen wäre der RMSE "
        f"{_format_rmse(y, y_hat)}. Die Note gilt darum für die {is_late.sum()} spätesten aller "
        f"Zeilen, mit einem Modell nur aus den früheren ({earlier.setting}). Geben Sie time auch "
        "in reglab.split an."
    )
    late_y_hat = earlier.predict_values(all_X[is_late])
    return Evaluation(all_y[is_late], late_y_hat, early.y.mean(), [note])


def create_score_report(
    selection: ModelSelection, X: Array, evaluation: Evaluation, above: list[str]
) -> Report:
    """Return the table of RMSE and R² for the encoded test rows `X`, beside the mean model's."""
    train, (y, y_hat, mean, notes) = selection.train, evaluation
    baseline, notes = np.full(len(y), mean), [*train.leak_questions, *notes]
    rmse, r2 = _compute_rmse(y, y_hat), compute_r2(y, y_hat)
    mean_rmse, mean_r2 = _compute_rmse(y, baseline), compute_r2(y, baseline)
    table = [
        ["Modell", "RMSE", "R²"],
        [selection.setting, format_number(rmse, digits=4), format_number(r2, 3)],
        ["Mittelwertmodell", format_number(mean_rmse, digits=4), format_number(mean_r2, 3)],
    ]
    is_far = train.is_implausible_target(selection.predict_values(X))
    if far_count := int(np.count_nonzero(is_far & train.is_out_of_range(X).any(axis=1))):
        rows = format_count(far_count, "Testzeile", "Testzeilen")
        notes.append(f"Bei {rows} extrapoliert das Modell weit.")
    if rmse >= mean_rmse:
        notes.append("Das Modell ist hier nicht besser als das Mittelwertmodell.")
    if len(y) < MIN_RELIABLE_TEST_ROWS:
        notes.append("Bei so wenigen Testzeilen hängt die Note stark vom Zufall ab.")
    return Report(above, table, notes, rmse=rmse, r2=r2, mean_rmse=mean_rmse, mean_r2=mean_r2)


def _compute_rmse(y: Array, y_hat: Array) -> float:
    return math.sqrt(np.mean((y - y_hat) ** 2))


def _format_rmse(y: Array, y_hat: Array) -> str:
    return format_number(_compute_rmse(y, y_hat), digits=4)
