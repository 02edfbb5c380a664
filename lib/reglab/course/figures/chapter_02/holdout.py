"""One split of `ring` into training and test rows, and the luck of that split."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from reglab.course.figures.tables import configure_dataset_axes, load_xy
from reglab.formatting import format_number
from reglab.interactive.controls import create_degree_slider, create_lam_slider, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle, add_x_handle
from reglab.plotting.layout import Axes, create_row_grid, create_sidebar_grid, reserve_readout_space
from reglab.plotting.marks import (
    draw_curve,
    draw_label,
    draw_line,
    draw_model_curve,
    draw_readout,
    draw_residuals,
    format_theta_lines,
    set_title,
)
from reglab.plotting.panel import Panel
from reglab.plotting.style import GREY, GUIDE, MODEL, RED, SELECTED, TEST, TRAIN, Style
from reglab.solver.inputs import Notice
from reglab.solver.model import Model, fit
from reglab.solver.scores import r2, squared_error

ROWS = range(1, 11)
FIRST_TITLE, FIRST_SPLIT = "Trainings- und Testdaten der Ringtabelle", (2, 9)
TEST_MEAN = GUIDE | {"color": RED, "linewidth": 1.6}
# Where a row's number stands, in points, if a neighbour or the line lies above its point.
LABEL_OFFSETS = {2: (11, -11), 4: (11, -11), 6: (11, -11), 8: (0, -17), 10: (18, -6)}


@dataclass(frozen=True)
class Split:
    is_test: np.ndarray
    model: Model
    train_r2: float
    test_r2: float


def split_off(rows: tuple[int, ...], degree: int = 1, lam: float = 0.0) -> Split:
    """Fit `ring` without `rows`, which are counted from 1."""
    x, y = load_xy("ring")
    test = np.isin(ROWS, rows)
    model = fit(x[~test], y[~test], degree, lam)
    y_hat = model.predict(x)
    return Split(test, model, r2(y[~test], y_hat[~test]), r2(y[test], y_hat[test]))


def clickable(ax: Panel, rows: Sequence[int], clicked: Callable[[int], dict[str, int]]) -> None:
    """A ring around the points of these rows. `clicked` gets the row, counted from 1."""
    x, y = (column[np.subtract(rows, 1)] for column in load_xy("ring"))
    add_handle(ax, x, y, on_tap=lambda at: clicked(rows[at.point_index]), radius=7)


def draw_split(ax: Panel, split: Split) -> None:
    x, y = load_xy("ring")
    test = split.is_test
    draw_model_curve(ax, split.model)
    draw_residuals(ax, x[test], y[test], split.model.predict(x[test]))
    draw_curve(ax, x[~test], y[~test], TRAIN)
    draw_curve(ax, x[test], y[test], TEST)
    for index, across, up in zip(ROWS, x, y, strict=True):
        offset = LABEL_OFFSETS.get(index, (-10, 11))
        draw_label(ax, across, up, str(index), offset, ha="center", va="center", size=11, halo=True)


def score_text(score: float) -> str:
    """Three places, or more where those would hide the sign."""
    return format_number(score, digits=1) if 0 < abs(score) < 0.0005 else format_number(score, 3)


def _test_lines(split: Split) -> list[str]:
    """The test R² with its fraction, or the reason why there is none."""
    x, y = (column[split.is_test] for column in load_xy("ring"))
    if not math.isnan(split.test_r2):
        return [
            f"R² = {score_text(split.test_r2)}",
            f"Σ(y − ŷ)² = {format_number(squared_error(y, split.model.predict(x)), 3)}",
            f"Σ(y − ȳ)² = {format_number(len(y) * y.var(), 3)}",
        ]
    reason = (
        ["Ein einzelner Wert ist", "sein eigenes Mittel,"]
        if len(y) == 1
        else ["Beide Testwerte", f"sind {format_number(y[0])} mm,"]
    )
    return ["R² ist nicht definiert:", *reason, "also ist Σ(y − ȳ)² = 0."]


def _holdout_backdrop(ax: Axes, side: Axes) -> None:
    configure_dataset_axes(ax, "ring")


def _holdout(ax: Panel, side: Panel, degree: int, lam: float, first: int, second: int) -> None:
    def clicked(index: int) -> dict[str, int]:
        """A training row pushes the older test row out. A test row goes back to training."""
        if index not in rows:
            return {"first": second, "second": index}
        return dict.fromkeys(["first", "second"], second if index == first else first)

    rows = tuple(sorted({first, second}))
    split = split_off(rows, degree, lam)
    draw_split(ax, split)
    clickable(ax, ROWS, clicked)
    if rows == FIRST_SPLIT:  # Abbildung 8 is then no other split
        set_title(ax, FIRST_TITLE)
    draw_curve(ax, ax.xlim, [load_xy("ring")[1][split.is_test].mean()] * 2, TEST_MEAN)
    tested = f"nur Zeile {first}" if first == second else f"Zeilen {rows[0]} und {rows[1]}"
    draw_readout(side, (MODEL, "Modell"), *format_theta_lines(split.model.theta), anchor=(0, 1.02))
    draw_readout(
        side,
        (TRAIN, f"Training: {len(ROWS) - len(rows)} Zeilen"),
        f"R² = {score_text(split.train_r2)}",
        anchor=(0, 0.69),
    )
    draw_readout(side, (TEST, f"Test: {tested}"), *_test_lines(split), anchor=(0, 0.48))
    draw_readout(side, (TEST_MEAN, "ȳ der Testdaten"), anchor=(0, 0.06))


def holdout_scene(title: str, first: int, second: int) -> Scene:
    return Scene(
        title=title,
        alt="Die zehn Ringdaten mit ihren Zeilennummern. Die Testzeilen sind rote Quadrate, die "
        "Gerade ist an die übrigen angepasst. Daneben stehen θ und beide R².",
        backdrop=_holdout_backdrop,
        foreground=_holdout,
        controls={
            "degree": create_degree_slider(collapsed=True),
            "lam": create_lam_slider(collapsed=True),
            "first": create_slider("erste Testzeile", ROWS, first),
            "second": create_slider("zweite Testzeile", ROWS, second),
        },
        grid=create_sidebar_grid(2),
    )


@cache
def _ranking() -> list[tuple[tuple[int, ...], Split]]:
    """Every pair of test rows, the best test R² first and the undefined one last."""
    with warnings.catch_warnings(action="ignore", category=Notice):  # one pair has no R²
        splits = [(rows, split_off(rows)) for rows in combinations(ROWS, 2)]
    return sorted(splits, key=lambda item: np.nan_to_num(-item[1].test_r2, nan=np.inf))


def _transform_score(score: ArrayLike) -> np.ndarray:
    """A score's place on the axis: itself down to −1, and below that one unit a power of ten."""
    return np.maximum(score, -1) - np.log10(np.maximum(-np.asarray(score), 1))


def _draw_split_scores_backdrop(scores: Axes, ax: Axes) -> None:
    train, test = np.array([(split.train_r2, split.test_r2) for _, split in _ranking()]).T
    ranks = np.arange(1, len(test) + 1)
    scores.set(
        xlim=(-0.5, 46.5), ylim=(_transform_score(-300), 1.2), xticks=[1, 10, 20, 30, 40, 45]
    )
    scores.set(xlabel="Aufteilung, nach Test-R² geordnet", ylabel="R² (unter −1 gestaucht)")
    ticks = (1, 0.5, 0, -0.5, -1, -10, -100)
    scores.set_yticks(_transform_score(ticks), [format_number(tick) for tick in ticks])
    scores.axhspan(-4, 0, color=RED, alpha=0.06, lw=0)
    scores.axhline(0, color=GREY, lw=1)
    for places, style in ((train, TRAIN), (_transform_score(test), TEST)):
        small: Style = style | {"markersize": 5.5}
        scores.plot(ranks, places, **small)
    below = f"{np.sum(test < 0)} von {len(test)} Aufteilungen:\nTest-R² unter 0"
    scores.text(1.5, -2.5, below, color=RED, va="center")
    reserve_readout_space(scores, 2)
    configure_dataset_axes(ax, "ring")


def _draw_split_scores(scores: Panel, ax: Panel, rank: int) -> None:
    def clicked(index: int) -> dict[str, int]:
        """On to the next split that tests this row."""
        ranks = [i for i, (pair, _) in enumerate(_ranking(), start=1) if index in pair]
        return {"rank": next((i for i in ranks if i > rank), ranks[0])}

    rows, split = _ranking()[rank - 1]
    undefined, place = math.isnan(split.test_r2), float(_transform_score(split.test_r2))
    draw_line(scores, rank, scores.ylim, GUIDE)
    draw_line(scores, rank, place, SELECTED)
    add_x_handle(scores, lambda to: {"rank": to.x}, rank, 0 if undefined else place)
    draw_split(ax, split)
    clickable(ax, ROWS, clicked)
    draw_readout(
        scores,
        (TRAIN, f"Trainings-R²: {score_text(split.train_r2)}"),
        (TEST, f"Test-R²: {score_text(split.test_r2)}"),
    )
    values = " und ".join(format_number(value, 1) for value in load_xy("ring")[1][split.is_test])
    draw_readout(
        ax,
        f"Testzeilen {rows[0]} und {rows[1]}",
        f"{values} mm" + (": Der Nenner ist 0." if undefined else ""),
    )


LUCK = Scene(
    title="Das Glück der Aufteilung: alle 45 Paare von Testzeilen",
    alt="Links Trainings- und Test-R² aller 45 Aufteilungen. Das Trainings-R² ändert sich wenig, "
    "das Test-R² fällt von 0,92 bis auf −143. Rechts die gewählte Aufteilung mit ihrer Geraden.",
    backdrop=_draw_split_scores_backdrop,
    foreground=_draw_split_scores,
    controls={"rank": create_slider("Aufteilung", range(1, 46), 44)},
    grid=create_row_grid(1.15, 1),
)
