"""Choosing λ on D*: scores on test data, scores by cross-validation, and the map of both knobs."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from reglab.course.figures.chapter_05.sweep import cursor, r2_over_lam
from reglab.course.figures.tables import configure_dataset_axes, draw_dataset, load_xy
from reglab.formatting import format_number
from reglab.interactive.controls import (
    LAMBDAS,
    create_degree_slider,
    create_lam_slider,
    create_sample_slider,
    create_slider,
    create_switch,
)
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_area_handle, add_handle
from reglab.plotting.lam_axis import (
    compute_lam_edges,
    compute_lam_line,
    compute_lam_position,
    configure_lam_axis,
    find_nearest_lam,
)
from reglab.plotting.layout import Axes, create_row_grid, is_narrow, reserve_readout_space
from reglab.plotting.marks import (
    add_footnote,
    draw_curve,
    draw_model_curve,
    draw_polygons,
    draw_readout,
    draw_residuals,
    set_title,
)
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import (
    BLACK,
    GUIDE,
    MODEL,
    SELECTED,
    TEST,
    TEST_SCORE,
    TRAIN_SCORE,
    VALIDATION_SCORE,
    WHITE,
    Style,
)
from reglab.solver.cross_validation import cross_validate
from reglab.solver.grid_search import Search, search
from reglab.solver.model import Model, fit
from reglab.solver.scores import compute_r2
from reglab.solver.splitting import folds

BEST: Style = SELECTED | {"color": WHITE, "markeredgecolor": BLACK, "marker": "*", "markersize": 15}
HELD_OUT: Style = VALIDATION_SCORE | {"linestyle": "", "marker": "X", "markersize": 10}
MEAN: Style = GUIDE | {"linewidth": 1.6}
DEGREES = tuple(range(1, 10))
LEAVE_ONE_OUT = 10
CLEARLY = 0.01  # in R²: a smaller loss at an end of the λ axis is not worth a name
AMBIGUOUS = "Fehlt ein Block, ist die Lösung hier nicht eindeutig"
LEVELS = (0, 0.5, 0.8, 0.9, 0.94)  # finer near the top, where the choice is made
SHADES = ("#ffffd9", "#d6efb3", "#73c8bd", "#2498c1", "#234da0", "#081d58")  # below, between, above


@lru_cache(maxsize=64)
def _search(degrees: tuple[int, ...], standardize: bool, k: int, seed: int = 0) -> Search:
    return search(*load_xy("stern"), degrees, LAMBDAS, k, standardize, seed=seed)


def _score(model: Model, table: str) -> float:
    x, y = load_xy(table)
    return compute_r2(y, model.predict(x))


def _is_underdetermined(degree: int, lam: float, k: int) -> bool:
    """Whether some fold leaves fewer rows than parameters, with no penalty to settle the rest."""
    m = len(load_xy("stern")[1])
    return lam == 0 and m - max(map(len, folds(m, k))) <= degree


def _show_model(ax: Panel, degree: int, lam: float, standardize: bool) -> tuple[Model, str]:
    """Draw the fit to D*, and return it with its name."""
    model = fit(*load_xy("stern"), degree, lam, standardize)
    draw_model_curve(ax, model)
    draw_dataset(ax, "stern")
    return model, f"Grad {degree}, λ = {format_number(lam)}"


def _show_scores(ax: Panel, scores: list[float], lam: float, score: float, style: Style) -> None:
    draw_curve(ax, *compute_lam_line(LAMBDAS, scores), style | {"marker": ""})
    draw_curve(ax, [compute_lam_position(lam)], [score], style | {"markersize": 9})


def _scores_backdrop(left: Axes, right: Axes) -> None:
    configure_lam_axis(right).set(ylim=(-0.3, 1.05), ylabel="R²")
    right.axhline(0, **MEAN)
    reserve_readout_space(left, 2)
    configure_dataset_axes(left, "stern")


def _both_ends(left: Panel, right: Panel, degree: int, lam: float, standardize: bool) -> None:
    model, name = _show_model(left, degree, lam, standardize)
    draw_dataset(left, "stern_test", TEST)
    mean = load_xy("stern")[1].mean()
    draw_curve(left, left.xlim, [mean, mean], MEAN)
    draw_readout(left, (MODEL, name), (MEAN, f"Mittelwert ȳ = {format_number(mean)}"))
    cursor(right, lam)
    lines = []
    for table, style, label in (
        ("stern", TRAIN_SCORE, "Trainings-R²"),
        ("stern_test", TEST_SCORE, "Test-R²"),
    ):
        score = _score(model, table)
        _show_scores(right, r2_over_lam(table, degree, standardize), lam, score, style)
        lines.append((style, f"{label} = {format_number(score, 3)}"))
    draw_readout(right, *lines)
    tested = r2_over_lam("stern_test", degree, standardize)
    overfits, underfits = max(tested) - np.take(tested, [0, -1]) > CLEARLY
    if not (overfits and underfits):
        set_title(right, "Trainings- und Test-R² über λ")
    add_footnote(left, "Die Testdaten sind für diesen Kurs konstruiert")


def _validation_backdrop(left: Axes, right: Axes) -> None:
    _scores_backdrop(left, right)
    right.set_ylim(-0.3, 1.1)
    reserve_readout_space(left, 3)


def _validation(
    left: Panel, right: Panel, degree: int, lam: float, standardize: bool, k: int, sample: int
) -> None:
    x, y = load_xy("stern")
    model, name = _show_model(left, degree, lam, standardize)
    held_out = cross_validate(x, y, k, degree, lam, standardize, seed=sample)
    draw_residuals(left, x, y, held_out.predictions.clip(*left.ylim))
    draw_curve(left, x, held_out.predictions, HELD_OUT)
    draw_readout(left, (MODEL, name), (HELD_OUT, "Vorhersage ohne eigenen Block"))
    found = _search((degree,), standardize, k, sample)
    scores, trained = found.r2_pooled[0], _score(model, "stern")
    cursor(right, lam)
    _show_scores(right, r2_over_lam("stern", degree, standardize), lam, trained, TRAIN_SCORE)
    _show_scores(right, list(scores), lam, held_out.r2_pooled, VALIDATION_SCORE)
    draw_curve(right, [compute_lam_position(found.lam)], [scores.max()], BEST)
    draw_readout(
        right,
        (TRAIN_SCORE, f"Trainings-R² = {format_number(trained, 3)}"),
        (
            VALIDATION_SCORE,
            f"Kreuzvalidierung, k = {k}: R² = {format_number(held_out.r2_pooled, 3)}",
        ),
        (BEST, f"bestes λ = {format_number(found.lam)}: R² = {format_number(scores.max(), 3)}"),
    )
    if _is_underdetermined(degree, lam, k):
        add_footnote(left, AMBIGUOUS)
    elif k == LEAVE_ONE_OUT:
        add_footnote(left, "Bei k = 10 sind alle Aufteilungen gleich")


def _map_backdrop(left: Axes, right: Axes) -> None:
    from matplotlib import cm, colors

    configure_lam_axis(right, tick_step=3).set(ylim=(0.5, 9.5), yticks=DEGREES, ylabel="Grad d")
    right.grid(False)
    shades, levels = colors.from_levels_and_colors(LEVELS, SHADES, extend="both")
    scale = cm.ScalarMappable(levels, shades)
    name = "R² (k = 10)" if is_narrow(right) else "R² der Kreuzvalidierung (k = 10)"
    bar = right.figure.colorbar(scale, ax=right, label=name, pad=0.02)
    bar.set_ticks(LEVELS, labels=[format_number(level) for level in LEVELS])
    reserve_readout_space(left, 2)
    configure_dataset_axes(left, "stern").set_xticks(range(0, 11, 2))


def _cells(ax: Panel, scores: np.ndarray) -> None:
    """Neighbours of one shade in a row make one rectangle."""
    edges, shades = compute_lam_edges(LAMBDAS), np.digitize(scores, LEVELS)
    rectangles: list[list[Any]] = [[] for _ in SHADES]
    for degree, cells in zip(DEGREES, shades, strict=True):
        low, high = degree - 0.5, degree + 0.5
        for first, end in pairwise([0, *np.flatnonzero(np.diff(cells)) + 1, len(cells)]):
            a, b = edges[first], edges[end]
            rectangles[cells[first]].append([(a, low), (b, low), (b, high), (a, high)])
    for shade, polygons in zip(SHADES, rectangles, strict=True):
        draw_polygons(ax, polygons, {"facecolor": shade, "edgecolor": shade, "linewidth": 0.4})


def _cell_at(to: PointerEvent) -> dict[str, float]:
    return {"lam": find_nearest_lam(to.x, LAMBDAS), "degree": to.y}


def _map(left: Panel, right: Panel, degree: int, lam: float, standardize: bool) -> None:
    model, name = _show_model(left, degree, lam, standardize)
    draw_readout(left, (MODEL, name), f"Trainings-R² = {format_number(_score(model, 'stern'), 3)}")
    found = _search(DEGREES, standardize, LEAVE_ONE_OUT)
    _cells(right, found.r2_pooled)
    add_area_handle(right, _cell_at, _cell_at)
    add_handle(right, compute_lam_position(lam), degree, _cell_at)
    draw_curve(right, [compute_lam_position(found.lam)], [found.degree], BEST)
    draw_curve(right, [compute_lam_position(lam)], [degree], SELECTED | {"markeredgewidth": 1.5})
    chosen = cross_validate(*load_xy("stern"), LEAVE_ONE_OUT, degree, lam, standardize)
    best = (
        f"Grad {found.degree}, λ = {format_number(found.lam)}: R² = "
        f"{format_number(found.r2_pooled.max(), 3)}"
    )
    draw_readout(
        right,
        (SELECTED, f"Ihre Wahl: R² = {format_number(chosen.r2_pooled, 3)}"),
        (BEST, f"Bestes Feld: {best}"),
    )
    if _is_underdetermined(degree, lam, LEAVE_ONE_OUT):
        add_footnote(left, AMBIGUOUS)


_CONTROLS = {
    "degree": create_degree_slider(9),
    "lam": create_lam_slider(0.1),
    "standardize": create_switch("Standardisieren", True),
}

BOTH_ENDS = Scene(
    title="Von der Überanpassung zur Unteranpassung",
    alt="Links ein Ridge-Polynom mit Trainings- und Testdaten. Rechts R² über λ: Auf den "
    "Trainingsdaten fällt es von 1 auf 0, auf den Testdaten steigt es zuerst und fällt dann.",
    backdrop=_scores_backdrop,
    foreground=_both_ends,
    controls=_CONTROLS,
    height=4.7,
    grid=create_row_grid(1, 1.2),
)
VALIDATION = Scene(
    title="λ durch Kreuzvalidierung wählen",
    alt="Links zu jedem Punkt die Vorhersage eines Modells, das ihn nicht kannte. Rechts das R² "
    "dieser Vorhersagen über λ, mit einem Stern am besten Wert bei λ = 0,1.",
    backdrop=_validation_backdrop,
    foreground=_validation,
    controls=_CONTROLS
    | {
        "lam": create_lam_slider(2.0),
        "k": create_slider("Blöcke k", range(2, 11), LEAVE_ONE_OUT),
        "sample": create_sample_slider("Aufteilung"),
    },
    height=4.9,
    grid=create_row_grid(1, 1.2),
)
MAP = Scene(
    title="Grad und λ auf einer Karte",
    alt="Eine Karte mit λ nach rechts und dem Grad nach oben, gefärbt nach dem R² der "
    "Kreuzvalidierung. Viele Felder sind fast gleich gut. Schlecht sind große λ und hohe Grade "
    "ohne Strafe. Daneben steht die Kurve des gewählten Felds.",
    backdrop=_map_backdrop,
    foreground=_map,
    controls=_CONTROLS,
    height=4.8,
    grid=create_row_grid(1, 1.6),
)
