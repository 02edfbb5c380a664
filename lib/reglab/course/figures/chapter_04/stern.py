"""Polynomials of rising degree: Abbildung 11, 13 and 14 on any data, and one moved point of D*."""

from dataclasses import replace
from functools import partial

import numpy as np

from reglab.course.figures.chapter_04.parts import (
    BEST,
    DEGREES,
    configure_degree_axis,
    draw_draggable_band,
    name_degree,
)
from reglab.course.figures.chapter_04.score_axis import configure_score_axis, draw_score_axis
from reglab.course.figures.scatter_plot import (
    STERN,
    add_data_notes,
    configure_scatter_axes,
    describe_columns,
    describe_points,
    draw_all_rows,
    draw_rows,
    format_axis_labels,
    format_r2,
    format_title,
    format_training_label,
    has_many_points,
)
from reglab.course.figures.tables import configure_dataset_axes, load_xy
from reglab.errors import InvalidValueError
from reglab.formatting import format_number
from reglab.interactive.controls import (
    create_degree_slider,
    create_lam_slider,
    create_slider,
    create_switch,
)
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_area_handle, add_handle
from reglab.plotting.layout import (
    Axes,
    Grid,
    create_row_grid,
    create_sidebar_grid,
    is_narrow,
    reserve_readout_space,
)
from reglab.plotting.marks import (
    add_footnote,
    draw_curve,
    draw_label,
    draw_line,
    draw_model_curve,
    draw_readout,
    draw_rectangle,
    draw_residuals,
)
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import (
    GREY,
    MODEL,
    ORANGE,
    RESIDUAL,
    SELECTED,
    TEST,
    TEST_SCORE,
    TRAIN,
    TRAIN_SCORE,
    WHITE,
    Style,
)
from reglab.solver.model import fit
from reglab.solver.scores import r2
from reglab.workflow.scatter_data import RowSet, ScatterData, compute_score

BEFORE = MODEL | {"color": GREY, "linestyle": "--", "linewidth": 1.5, "zorder": 2}
ORIGINAL_POINT: Style = TRAIN | {
    "markerfacecolor": WHITE,
    "markeredgecolor": GREY,
    "markeredgewidth": 1.2,
}
FRAME: Style = {"edgecolor": ORANGE, "linewidth": 2.5, "clip_on": False}


def _compute_scores(data: ScatterData, rows: RowSet, lam: float) -> list[float]:
    """Return the R² on `rows` for each of `DEGREES`."""
    return [compute_score(rows, data.fit_model(degree, lam)) for degree in DEGREES]


def _find_best_index(scores: list[float]) -> int:
    """Return the index of the highest score; the first of those that differ only by rounding."""
    return int(np.argmax(np.round(scores, 10)))


def _explain_test_score(ax: Panel, data: ScatterData, score: float) -> None:
    """Add a footnote for an undefined or negative test R². For D*, the chapter explains it."""
    if np.isnan(score):
        add_footnote(ax, "Ein Test-R² braucht verschiedene Zielwerte")
    elif score < 0 and data is not STERN:
        add_footnote(ax, "Test-R² unter 0: schlechter als der Mittelwert der Testdaten")


def _add_lam_footnote(ax: Panel, lam: float) -> None:
    """λ is next chapter's topic, so the picture names it only once it has been moved."""
    if lam:
        add_footnote(ax, f"λ = {format_number(lam)}")


def _draw_gallery_backdrop(data: ScatterData, *axes: Axes) -> None:
    narrow = is_narrow(axes[0])
    for ax in axes:
        configure_scatter_axes(ax, data, 100 if narrow else 170, 90)
        if data is STERN:
            ax.set(xticks=range(0, 11, 5 if narrow else 2), yticks=(0, 50, 100))
        else:
            ax.set(xlabel="", ylabel="")
        if narrow or data is not STERN:
            ax.set_title(" ", pad=2)
        ax.label_outer()
    if data is not STERN:  # a column's name is too long for one panel
        xlabel, ylabel = format_axis_labels(data, 230 if narrow else 550, 370)
        axes[0].figure.supxlabel(xlabel, size=12)
        axes[0].figure.supylabel(ylabel, size=12)


def _draw_gallery_panel(
    ax: Panel, data: ScatterData, degree: int, lam: float, chosen: bool
) -> None:
    model = data.fit_model(degree, lam)
    draw_model_curve(ax, model, MODEL | {"linewidth": 2.6 if chosen else 1.3})
    draw_rows(ax, data, data.train, TRAIN | {"markersize": 5.5 if ax.narrow else 7})
    score = f"R² = {format_r2(compute_score(data.train, model), 6)}"
    if ax.narrow:  # nine readouts below the whole would be far from their panels
        name_degree(ax, degree)
        draw_label(ax, *ax.locate_fraction(0, 1), score, (0, 6), size=11)
    elif data is STERN:  # it leaves this corner empty
        draw_readout(ax, f"Grad {degree}: {score}", anchor=(0.22, 0.19), font_size=11)
    else:
        draw_label(ax, *ax.locate_fraction(0, 1), f"Grad {degree}: {score}", (0, 6), size=11)
    if chosen:
        draw_rectangle(ax, ax.xlim, ax.ylim, {"facecolor": ORANGE, "alpha": 0.08})
        draw_rectangle(ax, ax.xlim, ax.ylim, FRAME)
    else:
        add_area_handle(ax, on_tap=lambda _: {"degree": degree})


def _draw_gallery_foreground(data: ScatterData, *axes: Panel, degree: int, lam: float) -> None:
    add_data_notes(axes[0], data)
    for d, ax in zip(DEGREES, axes, strict=True):
        _draw_gallery_panel(ax, data, d, lam, chosen=d == degree)
    _add_lam_footnote(axes[0], lam)


def _describe_gallery(data: ScatterData) -> str:
    first, *_, last = (format_r2(score, 3) for score in _compute_scores(data, data.train, 0.0))
    return (
        f"Neun Felder mit {describe_columns(data)}, darin je "
        f"{describe_points(data.train, 'Trainingspunkt')} und ein Polynom. Ohne Regularisierung "
        f"ist R² bei Grad 1 gleich {first} und bei Grad 9 gleich {last}."
    )


def create_gallery_scene(data: ScatterData, alt: str = "") -> Scene:
    """Return Abbildung 11 for the training rows of `data`. By default, `alt` is derived."""
    return Scene(
        title=format_title("Polynome vom Grad 1 bis 9", data),
        alt=alt or _describe_gallery(data),
        backdrop=partial(_draw_gallery_backdrop, data),
        foreground=partial(_draw_gallery_foreground, data),
        controls={"degree": create_degree_slider(1), "lam": create_lam_slider(collapsed=True)},
        height=5.4 if data is STERN else 6.0,
        grid=Grid("ABC;DEF;GHI", narrow_strips=(("AB;CD;EF;GH;I.", 8.0),)),
    )


GALLERY = create_gallery_scene(
    STERN,
    alt="Neun Felder mit denselben zehn Punkten und je einem Polynom. Mit dem Grad steigt R² von "
    "0,888 auf 1, und die Kurven werden am Rand immer unruhiger.",
)


def _draw_moved_point_backdrop(*axes: Axes) -> None:
    for ax in axes:
        configure_dataset_axes(ax, "stern").set(ylim=(-30, 190))
        ax.label_outer()
        reserve_readout_space(ax, 2)


def _add_point_handles(ax: Panel, shift: int, row: int) -> None:
    """The moved point goes up and down, and any other that is pulled or tapped takes its place."""
    x, y = load_xy("stern")
    others = np.delete(np.arange(len(y)), row - 1)

    def handle_tap(event: PointerEvent) -> dict[str, float]:
        return {"row": int(others[event.point_index]) + 1}

    def handle_drag(event: PointerEvent) -> dict[str, float]:
        return handle_tap(event) | {"shift": event.dy} if event.dy else {}

    add_handle(ax, x[others], y[others], handle_drag, handle_tap, radius=6.5)
    add_handle(ax, x[row - 1], y[row - 1] + shift, lambda event: {"shift": shift + event.dy})


def _draw_moved_point_foreground(*axes: Panel, shift: int, row: int, degree: int) -> None:
    x, y = load_xy("stern")
    is_moved = np.arange(len(y)) == row - 1
    moved = y + shift * is_moved
    inside = np.linspace(x.min(), x.max(), 451)
    for ax, d in zip(axes, (2, degree), strict=True):
        before, after = STERN.fit_model(d, 0.0), fit(x, moved, d)
        draw_model_curve(ax, before, BEFORE)
        draw_model_curve(ax, after)
        change = abs(after.predict(inside) - before.predict(inside)).max()
        draw_readout(
            ax,
            (MODEL, f"Grad {d}: R² = {format_number(r2(moved, after.predict(x)), 3)}"),
            f"größte Änderung: {format_number(change, 1)}",
        )
        draw_line(ax, x[~is_moved], y[~is_moved], TRAIN)
        draw_line(ax, x[is_moved], y[is_moved], ORIGINAL_POINT)
        draw_line(ax, x[is_moved], moved[is_moved], SELECTED)
        name_degree(ax, d)
        _add_point_handles(ax, shift, row)
    draw_readout(
        axes[0],
        (BEFORE, "vorher"),
        (SELECTED, "verschobener Punkt"),
        anchor=(0.03, 1),
        font_size=11,
    )
    add_footnote(axes[0], "Änderung gemessen von x = 1 bis 10")


MOVED_POINT = Scene(
    title="Ein Punkt von D* wird verschoben",
    alt="Der fünfte von zehn Punkten ist um 10 nach oben verschoben. Die Parabel bleibt fast "
    "liegen, das Polynom vom Grad 9 schlägt nahe den Rändern weit aus.",
    backdrop=_draw_moved_point_backdrop,
    foreground=_draw_moved_point_foreground,
    controls={
        "shift": create_slider("Verschiebung", range(-20, 21), 10),
        "row": create_slider("Punkt", range(1, 11), 5),
        "degree": create_slider("Grad im 2. Feld", DEGREES, 9),
    },
    height=4.8,
    grid=create_row_grid(1, 1),
)


def _draw_test_data_backdrop(data: ScatterData, ax: Axes, side: Axes) -> None:
    configure_scatter_axes(ax, data, *((180, 160) if is_narrow(ax) else (380, 230)))


def _draw_test_data_foreground(
    data: ScatterData, ax: Panel, side: Panel, degree: int, lam: float, curve: bool
) -> None:
    draw_readout(side, (TRAIN, format_training_label(data)), (TEST, "Testdaten"), anchor=(0, 1))
    draw_all_rows(ax, data)
    if not curve:
        draw_readout(side, f"Die Kurve vom Grad {degree}", "ist ausgeblendet.", anchor=(0, 0.75))
        return
    model, test = data.fit_model(degree, lam), data.get_test_rows()
    style = RESIDUAL | {"linewidth": 0.7, "alpha": 0.5} if has_many_points(data) else RESIDUAL
    draw_model_curve(ax, model)
    draw_residuals(ax, test.x, test.y, model.predict(test.x), style)
    _explain_test_score(ax, data, compute_score(test, model))
    _add_lam_footnote(ax, lam)
    draw_readout(side, (MODEL, f"Grad {degree}"), (RESIDUAL, "Testresiduen"), anchor=(0, 0.75))
    draw_readout(
        side,
        f"Trainings-R² = {format_r2(compute_score(data.train, model), 3)}",
        f"Test-R² = {format_r2(compute_score(test, model), 3)}",
        anchor=(0, 0.5),
    )


def create_test_data_scene(data: ScatterData) -> Scene:
    """Return Abbildung 13 for the training and test rows of `data`."""
    return Scene(
        title=format_title("Trainings- und Testdaten", data),
        alt=f"{describe_columns(data)}: {describe_points(data.train, 'Trainingspunkt')} in Grau "
        f"und {describe_points(data.get_test_rows(), 'Testpunkt')} in Rot.",
        backdrop=partial(_draw_test_data_backdrop, data),
        foreground=partial(_draw_test_data_foreground, data),
        controls={
            "degree": create_degree_slider(1),  # not 2, which would give the verdict on D* away
            "lam": create_lam_slider(collapsed=True),
            "curve": create_switch("Kurve zeigen"),
        },
        required_switches={"degree": "curve", "lam": "curve"},
        grid=create_sidebar_grid(2.6),
    )


TEST_DATA = replace(
    create_test_data_scene(STERN),
    title="D* und die Testdaten",
    alt="Zehn graue Trainingspunkte bei x = 1 bis 10 und dazwischen neun rote Testpunkte. Beide "
    "folgen demselben Bogen, der erst steil steigt und dann abflacht.",
)


def _draw_scores_backdrop(data: ScatterData, left: Axes, right: Axes) -> None:
    configure_degree_axis(left)
    if data is STERN:
        left.set(ylim=(0.75, 1.01), ylabel="R²")
    else:
        configure_score_axis(left)
    reserve_readout_space(left, 3)
    configure_scatter_axes(right, data, *((180, 160) if is_narrow(right) else (220, 210)))


def _draw_scores_foreground(
    data: ScatterData, left: Panel, right: Panel, degree: int, lam: float
) -> None:
    row_sets = data.train, data.get_test_rows()
    train, test = (_compute_scores(data, rows, lam) for rows in row_sets)
    train_y, test_y = np.array([train, test])
    if data is not STERN:  # the axis also covers λ = 0, so a small λ does not rescale it
        unpenalized = [_compute_scores(data, rows, 0.0) for rows in row_sets]
        train_y, test_y, *_ = draw_score_axis(left, [train, test, *unpenalized])
    best = _find_best_index(test)
    add_data_notes(left, data)
    draw_draggable_band(left, "degree", degree)
    draw_curve(left, DEGREES, train_y, TRAIN_SCORE)
    draw_curve(left, DEGREES, test_y, TEST_SCORE)
    draw_line(left, DEGREES[best], test_y[best], BEST)
    draw_readout(
        left,
        (BEST | {"markersize": 12}, f"höchstes Test-R²: Grad {DEGREES[best]}"),
        (TRAIN_SCORE, f"Trainings-R² = {format_r2(train[degree - 1], 3)}"),
        (TEST_SCORE, f"Test-R² = {format_r2(test[degree - 1], 3)}"),
    )
    draw_model_curve(right, data.fit_model(degree, lam))
    draw_all_rows(right, data)
    _explain_test_score(right, data, test[degree - 1])
    _add_lam_footnote(right, lam)
    draw_readout(right, (MODEL, f"Grad {degree}"))


def _describe_scores(data: ScatterData) -> str:
    scores = _compute_scores(data, data.get_test_rows(), 0.0)
    best = _find_best_index(scores)
    return (
        "Links Trainings- und Test-R² für Grad 1 bis 9. Ohne Regularisierung ist das Test-R² bei "
        f"Grad {DEGREES[best]} mit {format_r2(scores[best], 3)} am höchsten. Rechts "
        f"{describe_columns(data)} mit der gewählten Kurve."
    )


def create_scores_scene(data: ScatterData, alt: str = "") -> Scene:
    """Return Abbildung 14 for `data`. By default, `alt` is derived.

    Raises `InvalidValueError` if the test R² is undefined.
    """
    if not data.get_test_rows().points.y_deviation:
        raise InvalidValueError(
            "Das Test-R² ist nicht definiert: Es braucht mindestens zwei Testzeilen mit "
            f"verschiedenen Werten von „{data.y_name}“."
        )
    return Scene(
        title=format_title("Trainings- und Test-R²", data),
        alt=alt or _describe_scores(data),
        backdrop=partial(_draw_scores_backdrop, data),
        foreground=partial(_draw_scores_foreground, data),
        controls={"degree": create_degree_slider(2), "lam": create_lam_slider(collapsed=True)},
        height=4.8,
        grid=create_row_grid(1.15, 1),
    )


SCORES = create_scores_scene(
    STERN,
    alt="Links steigt das Trainings-R² von Grad 1 bis 9 auf 1. Das Test-R² hat bei Grad 2 seinen "
    "Gipfel von 0,951 und fällt bis Grad 9 auf 0,778. Rechts steht die gewählte Kurve.",
)
