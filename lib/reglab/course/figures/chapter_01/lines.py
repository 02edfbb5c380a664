"""Abbildung 1, 3 and 5: the ring sizes, lines by hand, and the best line."""

import numpy as np

from reglab.course.figures.chapter_01.shared import (
    GUESSED,
    caption,
    faint,
    in_focus,
    parameters,
    signed,
)
from reglab.course.figures.manual_fit import add_manual_fit_handles, draw_straight_line
from reglab.course.figures.tables import configure_dataset_axes, draw_dataset, load_xy
from reglab.formatting import format_number, format_subscript
from reglab.interactive.controls import (
    create_degree_slider,
    create_dropdown,
    create_lam_slider,
    create_range,
    create_slider,
)
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_area_handle, add_handle, add_x_handle
from reglab.plotting.layout import Axes, create_sidebar_grid
from reglab.plotting.marks import (
    draw_curve,
    draw_line,
    draw_model_curve,
    draw_readout,
    draw_residuals,
    set_title,
)
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import GREY, GUIDE, MODEL, RESIDUAL, SELECTED, TRAIN, USER_MODEL, Style
from reglab.solver.model import fit
from reglab.solver.scores import squared_error

# Over raw θ₀ and θ₁, nearly every slider position would miss the picture. So a line by hand
# turns about its point at this height.
PIVOT = 160
GRIP = 175  # where no point is in the way of the ring that turns it
GUESSES = {
    "f1": ("47 + x/100", (47.0, 1 / 100)),
    "f2": ("−4 + x/3", (-4.0, 1 / 3)),
    "f3": ("9 + x/4", (9.0, 1 / 4)),
}
LEVEL, SLOPE = 49.0, 0.25  # f₃
HALO: Style = TRAIN | {"markersize": 16, "markerfacecolor": "none", "markeredgecolor": GREY}
HEIGHT = create_slider("Größe (cm)", create_range(151, 184, 1), 172.0)


def _backdrop(ax: Axes, side: Axes) -> None:
    configure_dataset_axes(ax, "ring")


def _people(ax: Panel, side: Panel) -> None:
    draw_dataset(ax, "ring")
    draw_readout(side, (TRAIN, "eine Person"), anchor=(0, 1))


def _read_off(ax: Panel, height: float, size: float) -> None:
    """A chosen point, with guides to both axes."""
    (left, _), (low, high) = ax.xlim, ax.ylim
    draw_line(ax, [height, height, left], np.clip([low, size, size], low, high), GUIDE)
    draw_curve(ax, [height], [size], SELECTED)


def _data(ax: Panel, side: Panel, height: float, guess: float) -> None:
    def guessed(to: PointerEvent) -> dict[str, float]:
        return {"height": to.x, "guess": to.y}

    x, y = load_xy("ring")
    _people(ax, side)
    add_area_handle(ax, on_tap=guessed)
    add_handle(ax, height, guess, guessed)
    _read_off(ax, height, guess)
    draw_readout(
        side,
        (SELECTED, "Ihr Tipp"),
        f"{format_number(height)} cm → {format_number(guess, 1)} mm",
        anchor=(0, 0.85),
    )
    nearest = sorted(np.argsort(abs(x - height), kind="stable")[:2], key=lambda row: x[row])
    draw_line(ax, x[nearest], y[nearest], HALO)
    neighbours = (
        f"{format_number(x[row], 1)} cm → {format_number(y[row], 1)} mm" for row in nearest
    )
    draw_readout(side, (HALO, "ähnlichste Größen"), *neighbours, anchor=(0, 0.62))


def _by_hand(ax: Panel, side: Panel, shown: str, level: float, slope: float) -> None:
    x, y = load_xy("ring")
    lines = {
        key: (style, f"f{format_subscript(i + 1)} = {text}", theta)
        for i, ((key, (text, theta)), style) in enumerate(
            zip(GUESSES.items(), GUESSED, strict=True)
        )
    }
    moved = (level, slope) != (LEVEL, SLOPE)
    focus = in_focus(shown, moved)
    if moved:
        intercept = round(level - slope * PIVOT, 9)
        lines["own"] = (
            USER_MODEL,
            f"h = {format_number(intercept)} {signed(slope)}·x",
            (intercept, slope),
        )
    else:
        draw_readout(side, (USER_MODEL, "Ihre Gerade"), "startet auf f₃", anchor=(0, 0.3))
    for row, (key, (style, text, (theta0, theta1))) in enumerate(lines.items()):
        y_hat = theta0 + theta1 * x
        look = style | {"alpha": 0.25, "linewidth": 1.5} if faint(key, focus) else style
        draw_straight_line(ax, theta0, theta1, look)
        error = f"L = {format_number(squared_error(y, y_hat), 3)}"
        draw_readout(side, (look, text), error, anchor=(0, 0.87 - 0.19 * row))
        if key == focus:
            draw_residuals(ax, x, y, y_hat)
            draw_readout(side, (RESIDUAL, "Residuen"), anchor=(0, 0.11))
    _people(ax, side)
    add_manual_fit_handles(ax, (PIVOT, level), slope, GRIP, lambda a, b: {"level": a, "slope": b})


def _best(ax: Panel, side: Panel, degree: int, lam: float, height: float) -> None:
    x, y = load_xy("ring")
    model = fit(x, y, degree, lam)
    y_hat, (size,) = model.predict(x), model.predict([height])
    draw_model_curve(ax, model)
    draw_residuals(ax, x, y, y_hat)
    _people(ax, side)
    _read_off(ax, height, size)
    add_x_handle(ax, lambda to: {"height": to.x}, height, size)
    if degree > 1 or lam:
        set_title(ax, f"{caption(model, 'Gerade')} für die Ringdaten")
    draw_readout(side, (MODEL, caption(model, "Gerade")), *parameters(model), anchor=(0, 0.87))
    draw_readout(
        side,
        (RESIDUAL, "Residuen"),
        f"L = {format_number(squared_error(y, y_hat), 6)}",
        anchor=(0, 0.46),
    )
    prediction = format_number(size, 2 if abs(size) < 1e3 else None, digits=2)
    draw_readout(
        side,
        (SELECTED, "Vorhersage"),
        f"h({format_number(height)}) = {prediction}",
        anchor=(0, 0.24),
    )


DATA = Scene(
    title="Körpergröße und Ringfingerumfang",
    alt="Zehn Punkte, die von links unten nach rechts oben ansteigen: Größere Personen haben "
    "meist einen größeren Ringfingerumfang. Eine Raute markiert den eigenen Tipp.",
    backdrop=_backdrop,
    grid=create_sidebar_grid(2.3),
    foreground=_data,
    controls={
        "height": HEIGHT,
        "guess": create_slider("Ihr Tipp (mm)", create_range(44.5, 55.5, 0.5), 46.0),
    },
)
BY_HAND = Scene(
    title="Geraden von Hand und ihr quadratischer Fehler",
    alt="Zehn Punkte und drei Geraden. Die erste ist fast waagerecht, die zweite liegt meist zu "
    "hoch, die dritte folgt den Punkten am besten und hat den kleinsten Fehler.",
    backdrop=_backdrop,
    grid=create_sidebar_grid(2.3),
    foreground=_by_hand,
    controls={
        "shown": create_dropdown(
            "Gerade", {"all": "alle", "f1": "f₁", "f2": "f₂", "f3": "f₃"}, "all"
        ),
        "level": create_slider(f"Wert bei {PIVOT} cm", create_range(45.5, 51.5, 0.1), LEVEL),
        "slope": create_slider("Steigung", create_range(-0.1, 0.5, 0.01), SLOPE),
    },
)
BEST = Scene(
    title="Die beste Gerade",
    alt="Die Gerade mit dem kleinsten quadratischen Fehler läuft mitten durch die zehn Punkte. "
    "Kurze senkrechte Strecken zeigen die Residuen, eine Raute zeigt eine Vorhersage.",
    backdrop=_backdrop,
    grid=create_sidebar_grid(2.3),
    foreground=_best,
    controls={
        "degree": create_degree_slider(collapsed=True),
        "lam": create_lam_slider(collapsed=True),
        "height": HEIGHT,
    },
)
