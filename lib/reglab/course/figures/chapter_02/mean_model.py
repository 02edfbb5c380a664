"""R² as a comparison: a line of one's own against the mean model."""

import numpy as np

from reglab.course.figures.manual_fit import add_manual_fit_handles, draw_straight_line
from reglab.course.figures.tables import configure_dataset_axes, draw_dataset, load_xy
from reglab.formatting import format_number
from reglab.interactive.controls import create_range, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.layout import Axes, Grid, reserve_readout_space
from reglab.plotting.marks import (
    draw_label,
    draw_overflow_markers,
    draw_readout,
    draw_rectangle,
    draw_residuals,
)
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLACK, GREY, GROUND_TRUTH, LIGHT_GREY, ORANGE, USER_MODEL, Style
from reglab.solver.scores import r2, squared_error

MEAN_MODEL: Style = GROUND_TRUTH | {"color": GREY}


def _backdrop(ax: Axes, bars: Axes) -> None:
    _, y = load_xy("ring")
    configure_dataset_axes(ax, "ring").axhline(y.mean(), **MEAN_MODEL)
    reserve_readout_space(ax, 2)
    total = squared_error(y, np.full_like(y, y.mean()))
    bars.bar_label(
        bars.bar(0, total, 0.6, color=LIGHT_GREY, ec=GREY), [format_number(total, 2)], padding=3
    )
    bars.axhline(total, **MEAN_MODEL)
    bars.set(xlim=(-0.6, 1.6), ylim=(0, 100), ylabel="quadratischer Fehler L (mm²)")
    bars.set_xticks([0, 1], ["Mittelwert-\nmodell", "Ihre\nGerade"])
    bars.grid(False, axis="x")


def _foreground(ax: Panel, bars: Panel, slope: float, shift: float) -> None:
    x, y = load_xy("ring")
    level = y.mean() + shift
    y_hat = level + slope * (x - x.mean())
    draw_straight_line(ax, level - slope * x.mean(), slope, USER_MODEL)
    add_manual_fit_handles(
        ax, (x.mean(), level), slope, 175, lambda a, b: {"shift": a - y.mean(), "slope": b}
    )
    draw_residuals(ax, x, y, y_hat)
    draw_dataset(ax, "ring")
    draw_readout(
        ax,
        (MEAN_MODEL, f"Mittelwertmodell: {format_number(y.mean(), 2)} mm"),
        (USER_MODEL, "Ihre Gerade"),
    )

    error, total = squared_error(y, y_hat), squared_error(y, np.full_like(y, y.mean()))
    _, top = bars.ylim
    draw_rectangle(bars, (0.7, 1.3), (0, min(error, top)), {"facecolor": ORANGE})
    if error > top:
        draw_overflow_markers(bars, 1, top, "^", BLACK)
    inside = error > 0.88 * top  # no room is left above the bar
    offset = 0, -20 if inside else 6
    draw_label(
        bars, 1, min(error, top), format_number(error, 2), offset, ha="center", halo=not inside
    )
    draw_readout(
        bars,
        f"R² = 1 − {format_number(error, 2)} / {format_number(total, 2)}",
        f"R² = {format_number(r2(y, y_hat), 3)}",
    )


AGAINST_THE_MEAN = Scene(
    title="R² vergleicht ein Modell mit dem Mittelwertmodell",
    alt="Links die Ringdaten mit der waagerechten Linie des Mittelwerts und einer verstellbaren "
    "Geraden. Rechts zwei Balken mit den quadratischen Fehlern beider Modelle.",
    backdrop=_backdrop,
    foreground=_foreground,
    controls={
        "slope": create_slider("Steigung (mm/cm)", create_range(-0.12, 0.66, 0.03), 0.12),
        "shift": create_slider("Versatz (mm)", create_range(-3, 3, 0.25), 0.0),
    },
    grid=Grid("AB", (1.7, 1), narrow_strips=(("A", 2.8), ("B", 3.2))),
)
