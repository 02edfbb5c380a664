"""Two classes, told apart by a regression on the labels −1 and +1."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.solver import inputs
from reglab.solver.model import Model, fit
from reglab.solver.rounding import ROUNDING_ERROR


@dataclass(frozen=True, eq=False)
class Classifier:
    classes: tuple[Any, Any]  # sorted: the first stands for −1, the second for +1
    model: Model

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The second class where h(x) ≥ 0, else the first. Rounding does not decide a tie."""
        return np.where(self.model.predict(X) >= -ROUNDING_ERROR, self.classes[1], self.classes[0])

    def __repr__(self) -> str:
        return f"„{self.classes[1]}“ für h(x) ≥ 0, sonst „{self.classes[0]}“\n{self.model}"


def fit_classifier(
    X: ArrayLike, labels: ArrayLike, degree: int = 1, lam: float = 0.0, standardize: bool = False
) -> Classifier:
    """Fit a model to `labels`, which may be any two values."""
    labels = inputs.flatten_column(np.asarray(labels, dtype=object), "labels")
    classes = list(set(labels))
    if any(map(inputs.is_missing_value, classes)):
        raise InvalidValueError("labels enthält eine Lücke (NaN): Jede Zeile braucht eine Klasse.")
    if len(classes) != 2:
        raise InvalidValueError(f"labels braucht genau zwei Klassen, hat aber {len(classes)}.")
    try:
        first, second = sorted(classes)
    except TypeError:
        raise InvalidTypeError(
            "labels mischt Werte verschiedener Art, etwa Text und Zahlen."
        ) from None
    y = np.where(labels == second, 1.0, -1.0)
    return Classifier((first, second), fit(X, y, degree, lam, standardize))
