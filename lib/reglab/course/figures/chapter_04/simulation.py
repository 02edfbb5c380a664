"""Where the truth is known: new samples, Abbildung 12, learning curves and extrapolation."""

from functools import lru_cache

import numpy as np

from reglab.course.figures.chapter_04.parts import (
    BEST,
    ONE_OF_MANY,
    configure_degree_axis,
    curves,
    draw_draggable_band,
    name_degree,
)
from reglab.course.figures.sine_data import (
    SAMPLE_SIZE,
    SET_COUNT,
    SIGMA,
    create_inputs,
    evaluate_true_function,
    simulate_targets,
)
from reglab.formatting import format_number
from reglab.interactive.controls import (
    Control,
    create_degree_slider,
    create_range,
    create_sample_slider,
    create_slider,
    create_switch,
)
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle, add_line_handle, add_x_handle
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
    set_title,
)
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import (
    BLACK,
    BLUE,
    GROUND_TRUTH,
    GUIDE,
    LIGHT_GREY,
    MODEL,
    RED,
    SELECTED,
    TEST_SCORE,
    TRAIN,
    TRAIN_SCORE,
    Style,
)
from reglab.plotting.ticks import estimate_text_width
from reglab.solver.model import fit
from reglab.solver.model_stack import fit_many

DEGREES = range(1, 15)
SIZES = (15, 20, 25, 30, 40, 50, 70, 100, 150, 200)  # the least still determines degree 14
SAMPLES = create_sample_slider()
AVERAGED = f"Simuliert, Mittel über {SET_COUNT} Stichproben"
AS_GOOD = 0.01  # a degree whose test R² is this close to the best is neither under- nor overfitted

Data = tuple[np.ndarray, np.ndarray]  # the inputs, and one row of targets for each sample


@lru_cache(maxsize=2 * len(SIZES))
def _data(m: int, sigma: float) -> tuple[Data, Data]:
    """Training data, and test data with fresh noise at the same inputs and halfway between."""
    x, x_test = create_inputs(m), create_inputs(2 * m - 1)
    return (x, simulate_targets(x, sigma, seed=0)), (
        x_test,
        simulate_targets(x_test, sigma, seed=1),
    )


@lru_cache(maxsize=512)
def _errors(degree: int, m: int, sigma: float) -> np.ndarray:
    """Each sample's training and test MSE, (2, samples)."""
    train, test = _data(m, sigma)
    models = fit_many(*train, degree)
    return np.array([np.mean((Y - models.predict(x)) ** 2, axis=1) for x, Y in (train, test)])


@lru_cache(maxsize=2 * len(SIZES))
def _spreads(m: int, sigma: float) -> np.ndarray:
    """The same for the mean model, so that R² = 1 − errors / spreads."""
    return np.array([Y.var(axis=1) for _, Y in _data(m, sigma)])


def _r2(degree: int, m: int, sigma: float) -> np.ndarray:
    return 1 - _errors(degree, m, sigma) / _spreads(m, sigma)


def _noise_slider(lowest: float, highest: float) -> Control:
    return create_slider("Rauschen σ", create_range(lowest, highest, 0.05), SIGMA)


def _size_slider(default: int = SAMPLE_SIZE) -> Control:
    return create_slider("Beispiele m", SIZES, default)


def _wave(ax: Axes, end: float = 1, height: float = 2.2) -> Axes:
    ax.set(xlim=(-0.03, end + 0.03), ylim=(-height, height), xlabel="x", ylabel="y")
    x = np.linspace(0, end, 200)
    ax.plot(x, evaluate_true_function(x), **GROUND_TRUTH)
    return ax


def _dots(m: int) -> Style:
    """Training points that shrink as they grow in number."""
    return TRAIN | {"markersize": 7 if m <= 30 else 5.5 if m <= 70 else 4.5, "zorder": 2.5}


def _samples_backdrop(*axes: Axes) -> None:
    for ax in axes:
        _wave(ax).set(xticks=(0, 0.5, 1), yticks=range(-2, 3))
        ax.label_outer()
        reserve_readout_space(ax, 3)


def _samples(
    *axes: Panel, sample: int, degree: int, sigma: float, m: int, all_samples: bool
) -> None:
    (x, Y), _ = _data(m, sigma)
    grid = np.linspace(0, 1, 121)
    for ax, d in zip(axes, (1, 3, degree), strict=True):
        rows = fit_many(x, Y[: len(SAMPLES.values)], d).predict(grid)
        if all_samples:
            curves(ax, grid, rows, ONE_OF_MANY | {"alpha": 0.3})
        draw_curve(ax, grid, rows[sample - 1])
        draw_curve(ax, x, Y[sample - 1], _dots(m))
        train, test = _r2(d, m, sigma)[:, sample - 1]
        scores = f"Trainings-R² = {format_number(train, 2)}", f"Test-R² = {format_number(test, 2)}"
        draw_readout(ax, f"Grad {d}", *scores)
        name_degree(ax, d)
    thin = f"; dünn: alle {len(SAMPLES.values)} Stichproben" if all_samples else ""
    add_footnote(axes[0], f"Simuliert; gestrichelt: wahres f{thin}")


NEW_SAMPLE = Scene(
    title="Eine neue Stichprobe, ein neues Modell",
    alt="Dreimal dieselben 20 verrauschten Punkte einer Sinuswelle. Die Gerade verfehlt die Welle, "
    "Grad 3 trifft sie, Grad 12 folgt einzelnen Punkten und fällt in jeder Stichprobe anders aus.",
    backdrop=_samples_backdrop,
    foreground=_samples,
    controls={
        "sample": SAMPLES,
        "degree": create_slider("Grad im 3. Feld", DEGREES, 12),
        "sigma": _noise_slider(0, 0.6),
        "m": _size_slider(),
        "all_samples": create_switch("alle Stichproben", True),
    },
    height=4.8,
    grid=Grid("ABC", narrow_strips=(("A", 2.1), ("B", 2.1), ("C", 2.1))),
)


def _typical_backdrop(ax: Axes) -> None:
    configure_degree_axis(ax, DEGREES)
    ax.set(
        ylim=(0, 1.2), yticks=create_range(0, 1, 0.2), ylabel="R²", xlabel="Komplexität (Grad d)"
    )
    reserve_readout_space(ax, 2)


def _span(degrees: range) -> str:
    first, *rest = degrees
    return f"Grad {first}" + (f" {'bis' if rest[1:] else 'und'} {rest[-1]}" if rest else "")


def _region(ax: Panel, degrees: range, color: str, prefix: str) -> None:
    """Shade these degrees, if there are any, and name them in as much room as they have."""
    if not degrees:
        return
    ends, name = (degrees[0] - 0.5, degrees[-1] + 0.5), f"{prefix}anpassung"
    draw_rectangle(ax, ends, ax.ylim, {"facecolor": color, "alpha": 0.08, "zorder": 0})
    width = ax.size[0] * len(degrees) / len(DEGREES)
    if ax.narrow:
        sample = {"color": color, "alpha": 0.2, "linewidth": 10, "solid_capstyle": "butt"}
        draw_readout(ax, (sample, f"{name}: {_span(degrees)}"))
    elif estimate_text_width(name, 12) < width:
        draw_label(ax, sum(ends) / 2, 1.105, name, ha="center", va="center")
    else:
        middle = min(sum(ends) / 2, DEGREES[-1] - 0.5)
        for text, up in ((f"{prefix}-", 7), ("anpassung", -7)):
            draw_label(ax, middle, 1.105, text, (0, up), ha="center", va="center")


def _typical(ax: Panel, sigma: float, m: int) -> None:
    train, test = np.array([_r2(d, m, sigma).mean(axis=1) for d in DEGREES]).T
    best = DEGREES[int(np.argmax(test))]
    near = np.flatnonzero(test >= test.max() - AS_GOOD)
    good = DEGREES[near[0] : near[-1] + 1]
    draw_line(ax, best, [0, test.max()], GUIDE)
    draw_curve(ax, DEGREES, train, TRAIN_SCORE)
    draw_curve(ax, DEGREES, test, TEST_SCORE)
    draw_line(ax, best, test.max(), BEST)
    draw_readout(ax, (TRAIN_SCORE, "Trainings-R²"), (TEST_SCORE, "Test-R²"))
    others = f" ({_span(good)} fast gleich gut)" if len(good) > 1 else ""
    draw_readout(
        ax,
        (BEST | {"markersize": 12}, f"Optimum: Grad {best}{others}"),
        f"Trainings-R² = {format_number(train[best - 1], 3)}; Test-R² = "
        f"{format_number(test.max(), 3)}",
        anchor=(0.33, 1),
        line_offset=-2.3,
    )
    _region(ax, DEGREES[: near[0]], BLUE, "Unter")
    _region(ax, DEGREES[near[-1] + 1 :], RED, "Über")
    add_footnote(ax, f"{AVERAGED}; m = {m}, σ = {format_number(sigma)}")


TYPICAL_COURSE = Scene(
    title="Der typische Verlauf von Trainings- und Test-R²",
    alt="Das Trainings-R² steigt mit dem Grad immer weiter. Das Test-R² steigt bis zum Optimum bei "
    "Grad 3 und fällt dann. Grad 1 und 2 sind unterangepasst, die Grade ab 6 überangepasst.",
    backdrop=_typical_backdrop,
    foreground=_typical,
    controls={"sigma": _noise_slider(0.05, 1), "m": _size_slider()},
    height=4.8,
)


def _learning_backdrop(left: Axes, right: Axes) -> None:
    left.set(xscale="log", xlim=(13, 230), ylim=(-0.015, 0.55), ylabel="MSE")
    left.set(xticks=(15, 20, 30, 50, 100, 200), xlabel="Beispiele m (logarithmisch)")
    left.minorticks_off()
    reserve_readout_space(left, 3)
    _wave(right)


def _noise_at(to: PointerEvent) -> dict[str, float]:
    return {"sigma": max(to.y, 0) ** 0.5}


def _learning(left: Panel, right: Panel, degree: int, m: int, sigma: float) -> None:
    train, test = np.array([_errors(degree, size, sigma).mean(axis=1) for size in SIZES]).T
    floor: Style = GUIDE | {"color": BLACK, "linewidth": 1.6}
    draw_draggable_band(left, "m", m, on_top=True)
    draw_line(left, left.xlim, sigma**2, floor)
    add_line_handle(left, left.xlim, sigma**2, _noise_at)
    add_handle(left, 17.3, sigma**2, _noise_at, radius=8)
    draw_curve(left, SIZES, train, TRAIN_SCORE)
    draw_curve(left, SIZES, test, TEST_SCORE)
    draw_readout(
        left,
        (TEST_SCORE, f"Test-MSE = {format_number(test[SIZES.index(m)], 3)}"),
        (TRAIN_SCORE, f"Trainings-MSE = {format_number(train[SIZES.index(m)], 3)}"),
        (floor, f"Rauschen σ² = {format_number(sigma**2, 3)}"),
    )
    (x, Y), _ = _data(m, sigma)
    grid = np.linspace(0, 1, 201)
    draw_curve(right, grid, fit(x, Y[0], degree).predict(grid))
    draw_curve(right, x, Y[0], _dots(m))
    draw_readout(right, (MODEL, f"Grad {degree}, m = {m}"), (GROUND_TRUTH, "wahre Funktion f"))
    add_footnote(left, f"{AVERAGED}; an der Welle: die erste davon")


LEARNING_CURVES = Scene(
    title="Lernkurven: Was mehr Daten bewirken",
    alt="Bei Grad 12 fällt der Testfehler mit der Zahl der Beispiele, der Trainingsfehler steigt, "
    "und beide nähern sich dem Rauschen. Rechts steht ein Modell für die gewählte Zahl.",
    backdrop=_learning_backdrop,
    foreground=_learning,
    controls={
        "degree": create_degree_slider(12, max_degree=DEGREES[-1]),
        "m": _size_slider(),
        "sigma": _noise_slider(0, 0.5),
    },
    height=4.8,
    grid=create_row_grid(1.25, 1),
)


def _beyond_backdrop(ax: Axes, side: Axes) -> None:
    _wave(ax, end=1.5, height=4).axvspan(1, 1.53, color=LIGHT_GREY, alpha=0.45, linewidth=0)
    ax.set_title(" ", pad=12)
    size = 11 if is_narrow(ax) else 12
    for x, words in ((0.5, "Interpolation"), (1.265, "Extrapolation")):
        ax.text(x, 4.5, words, ha="center", size=size, in_layout=False)


def _beyond(ax: Panel, side: Panel, x0: float, degree: int, m: int) -> None:
    draw_readout(side, (TRAIN, "Trainingsdaten"), (GROUND_TRUTH, "wahre Funktion f"), anchor=(0, 1))
    (x, Y), _ = _data(m, SIGMA)
    model = fit(x, Y[0], degree)
    y_hat, y_true = model.predict([x0]), evaluate_true_function(np.array([x0]))
    draw_curve(ax, x, Y[0], _dots(m))
    draw_model_curve(ax, model)
    draw_residuals(ax, [x0], y_true, np.clip(y_hat, *ax.ylim))
    draw_curve(ax, [x0], y_hat, SELECTED)
    add_x_handle(ax, lambda to: {"x0": to.x}, x0, y_hat[0])
    if x0 <= 1:
        set_title(ax, "Interpolation: im Bereich der Daten")
    train, test = _r2(degree, m, SIGMA)[:, 0]
    draw_readout(
        side,
        (MODEL, f"Grad {degree}"),
        f"Trainings-R² = {format_number(train, 2)}",
        f"Test-R² = {format_number(test, 2)}",
        anchor=(0, 0.76),
    )
    draw_readout(
        side,
        (SELECTED, f"x₀ = {format_number(x0, 2)}"),
        f"ŷ = {format_number(y_hat[0], 2)}",
        f"f(x₀) = {format_number(y_true[0], 2)}",
        anchor=(0, 0.44),
    )
    add_footnote(ax, "Simuliert; die Testdaten liegen zwischen 0 und 1")


EXTRAPOLATION = Scene(
    title="Extrapolation: jenseits der Daten",
    alt="Zwischen 0 und 1 folgt ein Polynom vom Grad 3 einer Sinuswelle durch 200 Punkte. Rechts "
    "von 1, wo keine Daten liegen, schießt es nach oben, während die Welle weiterschwingt.",
    backdrop=_beyond_backdrop,
    foreground=_beyond,
    controls={
        "x0": create_slider("Stelle x₀", create_range(0, 1.5, 0.05), 1.15),
        "degree": create_degree_slider(3, max_degree=DEGREES[-1]),
        "m": _size_slider(200),
    },
    grid=create_sidebar_grid(2.5),
)
