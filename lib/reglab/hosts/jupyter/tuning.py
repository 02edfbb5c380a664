"""`reglab.tune` and `reglab.plot_examples`: the workflow, with its scenes as live figures."""

from collections.abc import Iterable
from typing import Any

from numpy.typing import ArrayLike

from reglab.hosts.jupyter.figure_widget import LiveFigure
from reglab.workflow import scenes
from reglab.workflow.dataset import Dataset
from reglab.workflow.tuning import Tuned


def tune(
    X: ArrayLike,
    y: ArrayLike,
    degrees: Iterable[int] | None = None,
    *,
    groups: Any = None,
    time: Any = None,
    independent: bool = False,
    log_target: bool = False,
) -> Tuned[LiveFigure]:
    """Choose degree and λ by five-fold cross-validation, and fit.

    `X` has shape (row_count, feature_count) and, as a DataFrame, may hold text, booleans and dates.
    `y` has shape (row_count,). The lowest degree whose MSE is within 5 % or one standard error of
    the minimum is selected. Models that oscillate far outside the range of `y` between the rows
    are excluded. The default `degrees` depend on the size of `X`.

    `groups` keeps each group in one fold, and `time` validates on later rows only; both are given
    as in `split`. With `log_target` the model is fitted to ln y and reports in the unit of `y`.

    Raises `DependentRowsError` if the rows look dependent and none of `groups`, `time` and
    `independent` is given, and `ValueError` or `TypeError` for invalid data.
    """
    return Tuned(
        X,
        y,
        degrees,
        LiveFigure,
        groups=groups,
        time=time,
        independent=independent,
        log_target=log_target,
    )


def plot_examples(X: ArrayLike, y: ArrayLike) -> LiveFigure:
    """Return a scatter plot of `y` over one selectable column of `X`."""
    return LiveFigure(scenes.create_examples_scene(Dataset.from_table(X, y)))
