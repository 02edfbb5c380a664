"""The covariance as a sum of signed rectangles, and the correlation of constructed points."""

import numpy as np

from reglab.formatting import format_number
from reglab.interactive.controls import create_dropdown, create_range, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle
from reglab.plotting.layout import Axes, create_sidebar_grid
from reglab.plotting.marks import draw_line, draw_readout, draw_rectangle
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLACK, BLUE, GUIDE, MODEL, PURPLE, SELECTED, TRAIN, Style
from reglab.solver.model import fit
from reglab.solver.scores import r2

# The (x, y) of the eight fixed points. The movable point is the ninth.
PATTERNS = {
    "steigend": ((2, 3, 4, 5, 7, 8, 9, 10), (3, 5, 9, 4, 10, 5, 11, 12)),
    "parabel": ((2, 3, 4, 5, 7, 8, 9, 10), (1.6, 4.4, 6.4, 7.6, 7.6, 6.4, 4.4, 1.6)),
    "wolke": ((4, 5, 5, 6, 6, 7, 7, 8), (8, 7, 9, 6, 10, 7, 9, 8)),
}
COORDINATES = create_range(0, 16, 0.5)
LINE: Style = MODEL | {"color": BLACK, "linewidth": 2}
LEGEND_PATCH: Style = {"linewidth": 10, "solid_capstyle": "butt", "alpha": 0.35}


def _draw_backdrop(ax: Axes, sidebar: Axes) -> None:
    ticks = range(0, 17, 4)
    ax.set(xlim=(-0.7, 16.7), ylim=(-0.9, 16.9), xlabel="x", ylabel="y", xticks=ticks, yticks=ticks)


def _draw_foreground(
    panel: Panel, sidebar: Panel, pattern: str, point_x: float, point_y: float
) -> None:
    x, y = np.column_stack([PATTERNS[pattern], (point_x, point_y)])
    products = (x - x.mean()) * (y - y.mean())
    for x_value, y_value, product in zip(x, y, products, strict=True):
        color = BLUE if product > 0 else PURPLE
        style = {"facecolor": color, "edgecolor": color, "alpha": 0.16}
        draw_rectangle(panel, (x.mean(), x_value), (y.mean(), y_value), style)
    draw_line(panel, x.mean(), panel.ylim, GUIDE)
    draw_line(panel, panel.xlim, y.mean(), GUIDE)
    model = fit(x, y)
    draw_line(panel, panel.xlim, model.predict(panel.xlim), LINE)
    draw_line(panel, x[:-1], y[:-1], TRAIN)
    draw_line(panel, point_x, point_y, SELECTED)
    add_handle(panel, point_x, point_y, lambda event: {"point_x": event.x, "point_y": event.y})

    positive_sum, negative_sum = products.clip(min=0).sum(), products.clip(max=0).sum()
    correlation = np.corrcoef(x, y)[0, 1]
    draw_readout(
        sidebar,
        (GUIDE, "Mittelwerte"),
        (LEGEND_PATCH | {"color": BLUE}, f"positiv: {format_number(positive_sum, 1)}"),
        (LEGEND_PATCH | {"color": PURPLE}, f"negativ: {format_number(negative_sum, 1)}"),
        f"Summe Sxy = {format_number(products.sum(), 1)}",
        anchor=(0, 1),
    )
    draw_readout(
        sidebar,
        f"Korrelation r = {format_number(correlation, 3)}",
        f"r² = {format_number(correlation**2, 3)}",
        anchor=(0, 1),
        line_offset=5,
    )
    draw_readout(
        sidebar,
        (LINE, "beste Gerade"),
        f"Steigung = {format_number(model.theta[1], 2)}",
        f"R² = {format_number(r2(y, model.predict(x)), 3)}",
        anchor=(0, 1),
        line_offset=8,
    )


CORRELATION = Scene(
    title="Jeder Punkt trägt ein Rechteck zur Kovarianz bei",
    alt="Neun konstruierte Punkte und ihre beste Gerade. Jeder Punkt spannt mit dem Schwerpunkt "
    "ein Rechteck auf. Die Rechtecke rechts oben und links unten zählen positiv, die anderen "
    "negativ.",
    backdrop=_draw_backdrop,
    foreground=_draw_foreground,
    controls={
        "pattern": create_dropdown(
            "Muster", {"steigend": "steigend", "parabel": "Parabel", "wolke": "Wolke"}, "steigend"
        ),
        "point_x": create_slider("x der Raute", COORDINATES, 6.0),
        "point_y": create_slider("y der Raute", COORDINATES, 8.0),
    },
    grid=create_sidebar_grid(2.4),
)
