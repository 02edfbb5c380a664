"""What the penalty does to a straight line: its slope, its intercept, and its units."""

import numpy as np

from reglab.course.figures.chapter_05.polynomials import BAND, DASHES
from reglab.course.figures.tables import configure_dataset_axes, draw_dataset, load_xy
from reglab.formatting import format_number
from reglab.interactive.controls import LAMBDAS, create_lam_slider, create_slider, create_switch
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle
from reglab.plotting.layout import Axes, create_row_grid, create_sidebar_grid, reserve_readout_space
from reglab.plotting.marks import (
    add_footnote,
    draw_curve,
    draw_model_curve,
    draw_readout,
    set_title,
)
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import GREY, GUIDE, MODEL, PURPLE, SELECTED, TRAIN
from reglab.solver.model import fit
from reglab.solver.model_stack import fit_path
from reglab.solver.scores import r2, squared_error

ERROR = MODEL | {"color": GREY, "linewidth": 1.8, "linestyle": "-."}
PENALTY = MODEL | {"color": PURPLE, "linewidth": 1.8, "linestyle": "--", "zorder": 3.5}
MINIMUM = SELECTED | MODEL | {"linestyle": "-", "markerfacecolor": SELECTED["color"]}
SLOPES = np.arange(-40, 281) / 20
PER_CENTIMETRE = {"mm": (10, BAND), "cm": (1, MODEL), "m": (0.01, DASHES)}


def _errors() -> np.ndarray:
    """L for each of `SLOPES`, with the best θ₀: the line then passes through (x̄, ȳ)."""
    x, y = load_xy("stern")
    return np.sum((np.outer(SLOPES, x - x.mean()) - (y - y.mean())) ** 2, axis=1)


def _compromise_backdrop(left: Axes, right: Axes) -> None:
    configure_dataset_axes(left, "stern")
    right.set(xlim=SLOPES[[0, -1]], ylim=(0, 13_000), xlabel="Steigung θ₁", ylabel="Kosten")
    right.set_xticks(range(-2, 15, 2))
    reserve_readout_space(left, 3)


def _lam_for(slope: float, table: str = "stern", standardize: bool = False) -> dict[str, float]:
    slopes = fit_path(*load_xy(table), 1, LAMBDAS, standardize).theta[:, 1]
    return {"lam": LAMBDAS[np.argmin(abs(slopes - slope))]}


def _line_handle(ax: Panel, table: str, lam: float, standardize: bool = False) -> None:
    """Turning the ridge line about (x̄, ȳ) finds the λ that gives it this slope."""
    x, y = load_xy(table)
    held, _ = ax.locate_fraction(0.95, 0)

    def turned(to: PointerEvent) -> dict[str, float]:
        return _lam_for((to.y - y.mean()) / (held - x.mean()), table, standardize)

    add_handle(ax, held, fit(x, y, lam=lam, standardize=standardize).predict([held]), turned)


def _compromise(left: Panel, right: Panel, lam: float) -> None:
    x, y = load_xy("stern")
    model = fit(x, y, lam=lam)
    intercept, slope = model.theta
    error, penalty = squared_error(y, model.predict(x)), lam * slope**2
    draw_model_curve(left, fit(x, y), ERROR)
    draw_model_curve(left, model)
    draw_dataset(left, "stern")
    _line_handle(left, "stern", lam)
    if lam == 0:
        set_title(left, "Ohne Strafe bestimmt der Fehler die Steigung")
    draw_readout(
        left,
        (TRAIN, "Trainingsdaten D*"),
        (ERROR, "beste Gerade ohne Strafe"),
        (
            MODEL,
            f"λ = {format_number(lam)}: θ = ({format_number(intercept, 2)}; "
            f"{format_number(slope, 2)})",
        ),
    )
    draw_curve(right, SLOPES, _errors(), ERROR)
    draw_curve(right, SLOPES, lam * SLOPES**2, PENALTY)
    draw_curve(right, SLOPES, _errors() + lam * SLOPES**2)
    draw_curve(right, [slope, slope], [0, error + penalty], GUIDE)
    draw_curve(right, [slope], [error + penalty], SELECTED)
    add_handle(right, slope, error + penalty, lambda to: _lam_for(to.x))
    draw_readout(
        right,
        (ERROR, f"Fehler L = {format_number(error, 1)}"),
        (PENALTY, f"Strafe λθ₁² = {format_number(penalty, 1)}"),
        (MINIMUM, f"Minimum der Summe = {format_number(error + penalty, 1)}"),
    )


def _intercept_backdrop(ax: Axes, side: Axes) -> None:
    configure_dataset_axes(ax, "stern").set(
        ylim=(-110, 330), ylabel="y + c", xticks=range(0, 11, 2)
    )
    ax.axhline(0, color=GREY, linewidth=0.8)


def _intercept(ax: Panel, side: Panel, lam: float, shift: int) -> None:
    x, y = load_xy("stern")
    y = y + shift
    X = np.column_stack([np.ones_like(x), x])
    # The solver never penalises θ₀, so the wrong way is written out here.
    penalised = np.linalg.solve(X.T @ X + lam * np.eye(2), X.T @ y)
    fits = (MODEL, "θ₀ frei", fit(x, y, lam=lam).theta), (PENALTY, "θ₀ mitbestraft", penalised)
    grid = np.linspace(*ax.xlim, 60)
    for place, (style, name, theta) in enumerate(fits):
        draw_curve(ax, grid, theta[0] + theta[1] * grid, style)
        draw_readout(
            side,
            (style, name),
            f"θ₀ = {format_number(theta[0], 2)}",
            f"θ₁ = {format_number(theta[1], 2)}",
            f"R² = {format_number(r2(y, X @ theta), 3)}",
            anchor=(0, 0.76 - 0.38 * place),
        )
    draw_curve(ax, x, y, TRAIN)
    add_handle(ax, x, y, lambda way: {"shift": shift + way.dy}, radius=8)
    draw_readout(
        side, (TRAIN, f"D*, c = {format_number(shift)}"), f"λ = {format_number(lam)}", anchor=(0, 1)
    )


def _units_backdrop(ax: Axes, side: Axes) -> None:
    configure_dataset_axes(ax, "ring")


def _units(ax: Panel, side: Panel, lam: float, standardize: bool) -> None:
    x, y = load_xy("ring")
    grid = np.linspace(*ax.xlim, 60)
    for place, (unit, (factor, style)) in enumerate(PER_CENTIMETRE.items()):
        model = fit(factor * x, y, lam=lam, standardize=standardize)
        draw_curve(ax, grid, model.predict(factor * grid), style)
        draw_readout(
            side,
            (style, f"Größe in {unit}"),
            f"θ₁ = {format_number(model.theta[1], digits=3)}",
            f"R² = {format_number(r2(y, model.predict(factor * x)), 3)}",
            anchor=(0, 0.82 - 0.29 * place),
        )
    draw_dataset(ax, "ring")
    _line_handle(ax, "ring", lam, standardize)
    scaling = "standardisiert" if standardize else "nicht standardisiert"
    draw_readout(side, f"λ = {format_number(lam)}", scaling, anchor=(0, 1.02))
    if standardize:
        add_footnote(ax, "θ₁ ist auf die jeweilige Einheit zurückgerechnet")


COMPROMISE = Scene(
    title="Fehler und Strafe ziehen an der Steigung",
    alt="Links eine Gerade durch zehn Punkte, flacher als die beste Gerade ohne Strafe. Rechts "
    "Fehler, Strafe und ihre Summe über der Steigung. Das Minimum der Summe liegt zwischen dem "
    "der Strafe bei null und dem des Fehlers.",
    backdrop=_compromise_backdrop,
    foreground=_compromise,
    controls={"lam": create_lam_slider(50.0)},
    height=4.8,
    grid=create_row_grid(1, 1),
)
INTERCEPT = Scene(
    title="Warum θ₀ frei bleibt",
    alt="Zehn nach oben verschobene Punkte. Die Gerade mit freiem θ₀ folgt ihnen. Die Gerade "
    "mit bestraftem θ₀ beginnt zu tief und steigt zu steil.",
    backdrop=_intercept_backdrop,
    foreground=_intercept,
    controls={
        "lam": create_lam_slider(10.0),
        "shift": create_slider("Verschiebung c", range(-100, 201, 10), 100),
    },
    grid=create_sidebar_grid(2.5),
)
UNITS = Scene(
    title="Dieselben Daten, dasselbe λ, drei Einheiten",
    alt="Ringfingerumfang über der Körpergröße mit drei Ridge-Geraden. In Millimetern gerechnet "
    "bleibt die Gerade steil, in Zentimetern wird sie flacher, in Metern fast waagerecht.",
    backdrop=_units_backdrop,
    foreground=_units,
    controls={"lam": create_lam_slider(200.0), "standardize": create_switch("Standardisieren")},
    grid=create_sidebar_grid(2.2),
)
