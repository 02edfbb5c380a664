"""A batch of predictions: its intervals, and the reasons to distrust a row."""

import math
from typing import NamedTuple

import numpy as np

from reglab.solver.distributions import compute_critical_value
from reglab.solver.inputs import Array, Mask
from reglab.workflow.dataset import Dataset


class Prediction(NamedTuple):
    """One entry for each row, in the unit of the target."""

    value: Array
    lower: Array
    upper: Array
    extrapolates: Mask
    reasons: np.ndarray  # German: why the row extrapolates or has no value; otherwise empty


def compute_error_quantile(errors: Array, level: float) -> float:
    """Return the bound that a new absolute error stays below with probability `level`.

    It is the conformal quantile of the held-out `errors`. Where they are too few for one, the t
    distribution extends them.
    """
    sizes, rank = np.sort(abs(errors)), math.ceil(level * (len(errors) + 1))
    if rank <= len(sizes):
        return float(sizes[rank - 1])
    rmse = np.hypot.reduce(sizes) / math.sqrt(len(sizes))
    return float(max(sizes[-1], compute_critical_value(level, len(sizes)) * rmse))


def list_warning_reasons(
    train: Dataset, X: Array, y_hat: Array, has_high_leverage: Mask
) -> np.ndarray:
    """Return for each encoded row of `X` the first reason to distrust `y_hat`, or empty text."""
    checks = []
    for feature, is_new in zip(train.features, train.is_out_of_range(X).T, strict=True):
        if feature.kind == "category":
            reason = f"Der Wert von „{feature.name}“ kam im Training nicht vor."
        else:
            reason = f"So weit reichen die Trainingsdaten von „{feature.name}“ nicht."
        checks.append((is_new, reason))
    subject = "Diese Kombination" if len(train.features) > 1 else "Dieser Wert"
    checks += [
        (has_high_leverage, f"{subject} liegt abseits der Trainingsdaten."),
        (
            train.is_implausible_target(y_hat),
            "Die Vorhersage liegt weit außerhalb aller bekannten Zielwerte.",
        ),
    ]
    reasons = np.full(len(X), "", object)
    for applies, reason in reversed(checks):
        reasons[applies] = reason
    return reasons
