"""Feature selection: three search strategies, and the leakage of selecting before validating."""

from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from reglab.course.figures.chapter_10.common import UNPENALIZED
from reglab.course.figures.tables import load_xy
from reglab.datasets import load_columns
from reglab.formatting import format_number
from reglab.interactive.controls import create_dropdown, create_sample_slider, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_x_handle
from reglab.plotting.layout import Axes, Grid, create_row_grid, reserve_readout_space
from reglab.plotting.marks import add_footnote, draw_curve, draw_line, draw_points, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import (
    BLUE,
    GREEN,
    GREY,
    PURPLE,
    SELECTED,
    TRAIN,
    TRAIN_SCORE,
    Style,
)
from reglab.solver.features import standardize
from reglab.solver.scores import compute_r2

Subset = frozenset[int]  # of column indices

SIZES = range(1, 11)
METHODS = {"best": "beste Teilmenge", "forward": "vorwärts", "backward": "rückwärts"}
CURSOR: Style = {"color": GREY, "linewidth": 1.2}
MEMBER: Style = TRAIN | {"color": BLUE, "marker": "s", "markersize": 9}
SCORE: Style = TRAIN_SCORE | {"color": BLUE}

ROW_COUNT, FOLD_COUNT = 50, 5
FEATURE_COUNTS = (10, 20, 50, 100, 200, 500, 1000, 2000)


@cache
def _score_subsets() -> dict[Subset, float]:
    """Return the training R² of each subset of the diabetes features."""
    X, y = load_xy("diabetes")
    correlations = np.corrcoef(standardize(X), y, rowvar=False)
    scores = {Subset(): 0.0}
    for size in SIZES:
        columns = np.array(list(combinations(range(X.shape[1]), size)))
        moments = correlations[columns, -1]
        grams = correlations[columns[:, :, None], columns[:, None]]
        values = np.vecdot(np.linalg.solve(grams, moments[..., None])[..., 0], moments)
        scores.update(zip(map(Subset, columns.tolist()), values.tolist(), strict=True))
    return scores


@cache
def select_subsets(method: str) -> dict[int, Subset]:
    """Return the subset of each size that `method`, a key of `METHODS`, selects."""
    scores = _score_subsets()
    selected: dict[int, Subset] = {}
    for size in reversed(SIZES) if method == "backward" else SIZES:
        candidates = [subset for subset in scores if len(subset) == size]
        if method == "forward" and size - 1 in selected:
            candidates = [subset for subset in candidates if subset > selected[size - 1]]
        elif method == "backward" and size + 1 in selected:
            candidates = [subset for subset in candidates if subset < selected[size + 1]]
        selected[size] = max(candidates, key=scores.__getitem__)
    return selected


def _draw_stepwise_backdrop(left: Axes, right: Axes) -> None:
    for ax in (left, right):
        ax.set(xlim=(0.4, 10.6), xticks=SIZES, xlabel="Zahl der Merkmale")
        reserve_readout_space(ax, 2)
    left.set(ylim=(-0.06, 0.56), ylabel="Trainings-R²")
    points = np.array(
        [(len(subset), score) for subset, score in _score_subsets().items() if subset]
    )
    x = points[:, :1] + [-0.22, 0.22, np.nan]
    left.plot(x.ravel(), points[:, 1].repeat(3), color="#b0b0b0", linewidth=0.6)
    right.set_yticks(range(10), list(load_columns("diabetes"))[:-1])
    right.set_ylim(10.4, -0.7)


def _draw_stepwise(left: Panel, right: Panel, size: int, method: str) -> None:
    scores, subsets = _score_subsets(), select_subsets(method)
    for panel in (left, right):
        draw_line(panel, size, panel.ylim, CURSOR)
        add_x_handle(panel, lambda event: {"size": event.x}, size)
    draw_line(left, SIZES, [scores[subsets[count]] for count in SIZES], SCORE)
    draw_line(left, size, scores[subsets[size]], SELECTED)
    draw_readout(
        left,
        (SELECTED, f"gewählt: R² = {format_number(scores[subsets[size]], 3)}"),
        f"bestmöglich: R² = {format_number(scores[select_subsets('best')[size]], 3)}",
    )
    draw_points(right, [(count, column) for count in SIZES for column in subsets[count]], MEMBER)
    draw_line(right, size, sorted(subsets[size]), MEMBER | {"color": SELECTED["color"]})
    model_count = len(scores) if method == "best" else 1 + sum(SIZES)
    draw_readout(right, (MEMBER, METHODS[method]), f"{model_count} Modelle angepasst")
    add_footnote(left, "Jeder graue Strich ist eine Teilmenge der zehn Merkmale")


@lru_cache(maxsize=2)
def draw_noise(sample: int) -> tuple[np.ndarray, np.ndarray]:
    """Return independent standard normal features, (m, 2000), and targets, (m,)."""
    rng = np.random.default_rng(sample)
    y = rng.normal(size=ROW_COUNT)
    return rng.normal(size=(max(FEATURE_COUNTS), ROW_COUNT)).T, y


def _rank_columns(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the column indices by descending absolute correlation with `y`."""
    centered = X - X.mean(axis=0)
    return np.argsort(-(((y - y.mean()) @ centered) ** 2) / np.vecdot(centered.T, centered.T))


def _predict_out_of_fold(X: np.ndarray, y: np.ndarray, size: int) -> np.ndarray:
    """Return the predictions, (m,), for consecutive folds; each selects `size` columns anew."""
    predictions = np.empty(len(y))
    for test in np.array_split(np.arange(len(y)), FOLD_COUNT):
        train = np.delete(np.arange(len(y)), test)
        columns = _rank_columns(X[train], y[train])[:size]
        design = np.column_stack([np.ones(len(y)), X[:, columns]])
        predictions[test] = design[test] @ np.linalg.lstsq(design[train], y[train])[0]
    return predictions


def _draw_leakage_backdrop(left: Axes, right: Axes) -> None:
    limits = -4, 4
    for ax in (left, right):
        ax.set(xlim=limits, ylim=limits, xlabel="Zielwert y", ylabel="Vorhersage")
        ax.plot(limits, limits, **UNPENALIZED)
        reserve_readout_space(ax, 2)


def _draw_leakage(left: Panel, right: Panel, feature_count: int, size: int, sample: int) -> None:
    X, y = draw_noise(sample)
    X = X[:, :feature_count]
    preselected = X[:, _rank_columns(X, y)[:size]]
    for panel, features, color, heading in (
        (left, preselected, PURPLE, "Falsch: Auswahl vorab, mit allen Zeilen"),
        (right, X, GREEN, "Richtig: Auswahl in jedem Durchgang"),
    ):
        predictions = _predict_out_of_fold(features, y, size)
        style = TRAIN | {"color": color, "markersize": 7}
        draw_curve(panel, y, predictions, style)
        score = format_number(compute_r2(y, predictions), 2)
        draw_readout(panel, heading, (style, f"Kreuzvalidierung: R² = {score}"))
    add_footnote(left, f"Simuliert: m = {ROW_COUNT}, kein Merkmal hat etwas mit y zu tun")


STEPWISE = Scene(
    title="Drei Wege, Merkmale der Diabetesdaten auszuwählen",
    alt="Links das Trainings-R² aller Teilmengen über ihrer Größe. Die gewählten liegen am oberen "
    "Rand, der ab sechs Merkmalen kaum noch steigt. Rechts ein Raster, das für jede Größe die "
    "gewählten Merkmale zeigt.",
    backdrop=_draw_stepwise_backdrop,
    foreground=_draw_stepwise,
    controls={
        "size": create_slider("Zahl der Merkmale", SIZES, 3),
        "method": create_dropdown("Verfahren", METHODS, "forward"),
    },
    height=4.9,
    grid=Grid("AB", narrow_strips=(("A", 2.8), ("B", 3.2))),
)
LEAKAGE = Scene(
    title="Vorhersagen aus reinem Rauschen",
    alt="Zweimal die Vorhersagen einer Kreuzvalidierung über den Zielwerten. Links wurden die "
    "Merkmale vorab gewählt, und die Punkte folgen der Diagonalen. Rechts wurden sie in jedem "
    "Durchgang neu gewählt, und die Punkte bilden eine formlose Wolke.",
    backdrop=_draw_leakage_backdrop,
    foreground=_draw_leakage,
    controls={
        "feature_count": create_slider("Merkmale zur Auswahl", FEATURE_COUNTS, 1000),
        "size": create_slider("davon gewählt", SIZES, 10),
        "sample": create_sample_slider(),
    },
    height=4.8,
    grid=create_row_grid(1, 1),
)
