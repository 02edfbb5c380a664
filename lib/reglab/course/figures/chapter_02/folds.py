"""Cross-validation with its folds drawn: on `ring`, and on the sorted penguins."""

import math
from functools import cache

import numpy as np

from reglab.course.figures.chapter_02.holdout import (
    ROWS,
    clickable,
    draw_split,
    score_text,
    split_off,
)
from reglab.course.figures.tables import configure_dataset_axes, load_xy
from reglab.datasets import load_columns
from reglab.interactive.controls import Control, create_slider, create_switch
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_area_handle, add_handle
from reglab.plotting.layout import Axes, Grid, is_narrow, reserve_readout_space
from reglab.plotting.marks import (
    add_footnote,
    draw_label,
    draw_line,
    draw_model_curve,
    draw_readout,
    draw_rectangle,
    draw_segments,
    stack_points,
)
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import BLUE, GREEN, GREY, MODEL, ORANGE, PURPLE, TEST, TRAIN, Style
from reglab.solver.cross_validation import CrossValidation, cross_validate
from reglab.solver.model import fit
from reglab.solver.splitting import folds

MOST_FOLDS = 10
SPECIES_COLOURS = (PURPLE, GREEN, ORANGE)
GRID = Grid("AB", (1.1, 1), narrow_strips=(("A", 3.2), ("B", 2.8)))


def _empty_plan(plan: Axes, m: int) -> None:
    """A column for each of `m` rows, and room for the round's number and score beside them."""
    room = 0.45 if is_narrow(plan) else 0.36
    plan.set(xlim=(0.5 - 0.16 * m, 0.5 + (1 + room) * m), ylim=(MOST_FOLDS + 0.6, -0.6))
    plan.set(xlabel="Zeile der Tabelle", ylabel="Durchgang", yticks=[])
    plan.grid(False)
    plan.tick_params(length=0)
    plan.spines[:].set_visible(False)
    plan.text(1, 0, "Test-R²", transform=plan.get_yaxis_transform(), ha="right", va="center")
    reserve_readout_space(plan, 2)


def _levels(k: int) -> np.ndarray:
    """Where the lines of `k` rounds stand, so that they fill the plan."""
    return 0.5 + (np.arange(k) + 0.5) * MOST_FOLDS / k


def _draw_plan(
    plan: Panel, ax: Panel, tests: list[np.ndarray], cv: CrossValidation, fold: int, mark: Style
) -> np.ndarray:
    """Mark each round's test rows and score, and frame round `fold`. Returns its test rows."""

    def picked(to: PointerEvent) -> dict[str, int]:
        return {"fold": int(np.argmin(abs(levels - to.y))) + 1}

    k = len(tests)
    if fold > k:
        add_footnote(plan, f"Es gibt nur {k} Durchgänge; gezeigt ist der letzte")
    fold = min(fold, k)
    levels, height = _levels(k), min(MOST_FOLDS / k, 1.6)
    band = levels[fold - 1] + np.array([-height, height]) / 2
    draw_rectangle(plan, plan.xlim, band, {"facecolor": BLUE, "alpha": 0.14})
    add_area_handle(plan, picked, picked)
    (numbers, _), (_, right) = plan.locate_fraction(0.05, 0), plan.xlim
    add_handle(plan, numbers, levels[fold - 1], picked, radius=9)
    rounds = np.repeat(levels, [len(rows) for rows in tests])
    draw_line(plan, np.concatenate(tests) + 1, rounds, TEST | mark)
    scores = ["–" if math.isnan(score) else score_text(score) for score in cv.r2_folds]
    for j, (level, score) in enumerate(zip(levels, scores, strict=True), start=1):
        draw_label(plan, numbers, level, str(j), ha="center", va="center", size=11)
        draw_label(plan, right, level, score, (-2, 0), ha="right", va="center", size=11)
    draw_readout(ax, (TRAIN, "Trainingsdaten"), (TEST, "Testblock des Durchgangs"))
    draw_readout(
        plan,
        f"Mittel der Blöcke: R² {_equals(cv.r2_folds.mean())}",
        f"alle Vorhersagen zusammen: R² {_equals(cv.r2_pooled)}",
    )
    return tests[fold - 1]


def _controls(fold: int) -> dict[str, Control]:
    return {
        "k": create_slider("Blöcke k", range(2, MOST_FOLDS + 1), 5),
        "fold": create_slider("Durchgang", range(1, MOST_FOLDS + 1), fold),
        "shuffle": create_switch("Zeilen mischen"),
    }


def _equals(score: float) -> str:
    return "nicht definiert" if math.isnan(score) else f"= {score_text(score)}"


def _ring_backdrop(plan: Axes, ax: Axes) -> None:
    _empty_plan(plan, len(ROWS))
    plan.set_xticks(ROWS)
    configure_dataset_axes(ax, "ring")


def _ring(plan: Panel, ax: Panel, k: int, fold: int, shuffle: bool) -> None:
    cv, tests = cross_validate(*load_xy("ring"), k, shuffle=shuffle), folds(len(ROWS), k, shuffle)
    draw_line(plan, np.tile(ROWS, k), np.repeat(_levels(k), len(ROWS)), TRAIN)
    test = _draw_plan(plan, ax, tests, cv, fold, {"markersize": 12})
    split = split_off(tuple(test + 1))
    draw_split(ax, split)
    round_of = {index + 1: j for j, rows in enumerate(tests, start=1) for index in rows}
    clickable(ax, np.compress(~split.is_test, ROWS).tolist(), lambda i: {"fold": round_of[i]})
    if np.isnan(cv.r2_folds).any():
        add_footnote(plan, "Strich: kein R², denn im Block ist Σ(y − ȳ)² = 0")


RING_FOLDS = Scene(
    title="Kreuzvalidierung: Jede Zeile ist genau einmal Testzeile",
    alt="Links für jeden Durchgang die zehn Zeilen, der Testblock rot, mit seinem Test-R². "
    "Rechts die Ringdaten mit der Geraden des gewählten Durchgangs.",
    backdrop=_ring_backdrop,
    foreground=_ring,
    controls=_controls(fold=1),
    height=4.8,
    grid=GRID,
)


@cache
def _penguins() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    table = load_columns("penguins")
    weighed = np.isfinite(table["Masse (g)"])
    x, y, species = (table[name][weighed] for name in ("Schnabellänge (mm)", "Masse (g)", "Art"))
    return x, y, species


def _penguin_backdrop(plan: Axes, ax: Axes) -> None:
    _, y, species = _penguins()
    _empty_plan(plan, len(y))
    plan.set_xticks([1, 100, 200, 300])
    for name, colour in zip(dict.fromkeys(species), SPECIES_COLOURS, strict=True):
        rows = np.flatnonzero(species == name) + 1
        plan.barh(-0.05, len(rows), 0.9, rows[0] - 0.5, color=colour, alpha=0.3)
        plan.text(rows.mean(), 0, name.removesuffix("pinguin"), ha="center", va="center", size=11)
    ax.set(xlim=(30, 62), ylim=(2300, 7200), xlabel="Schnabellänge (mm)", ylabel="Masse (g)")


def _sorted_penguins(plan: Panel, ax: Panel, k: int, fold: int, shuffle: bool) -> None:
    x, y, _ = _penguins()
    cv = cross_validate(x, y, k, shuffle=shuffle)
    thickness = 11 if k > 6 else 18
    bar: Style = {"color": GREY, "alpha": 0.35, "linewidth": thickness, "solid_capstyle": "butt"}
    draw_segments(plan, stack_points(0.5, _levels(k)), stack_points(len(y) + 0.5, _levels(k)), bar)
    stroke: Style = {"marker": "|", "markersize": thickness, "markeredgewidth": 0.9}
    stroke["markeredgecolor"] = TEST["color"]
    rows = _draw_plan(plan, ax, folds(len(y), k, shuffle), cv, fold, stroke)
    test = np.isin(np.arange(len(y)), rows)
    small = {"markersize": 4.5, "markeredgewidth": 0.3}
    draw_line(ax, x[~test], y[~test], TRAIN | small)
    draw_line(ax, x[test], y[test], TEST | small)
    draw_model_curve(ax, fit(x[~test], y[~test]), MODEL | {"zorder": 5})


PENGUIN_FOLDS = Scene(
    title="Sortierte Daten: Pinguine mit und ohne Mischen",
    alt="Links die Testblöcke in einer nach Arten sortierten Tabelle. Rechts Masse über "
    "Schnabellänge: Ohne Mischen liegt der letzte Testblock weit unter der Geraden.",
    backdrop=_penguin_backdrop,
    foreground=_sorted_penguins,
    controls=_controls(fold=5),
    height=4.8,
    grid=GRID,
)
