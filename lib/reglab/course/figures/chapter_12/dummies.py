"""The penguins' mass from flipper length and species: one line, parallel lines, or interactions."""

from functools import cache

import numpy as np

from reglab.datasets import load_columns
from reglab.formatting import format_number
from reglab.interactive.controls import create_dropdown, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_x_handle
from reglab.plotting.layout import Axes, create_sidebar_grid
from reglab.plotting.marks import draw_line, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLACK, BLUE, GREEN, GUIDE, MODEL, PURPLE, Style
from reglab.solver.model import fit
from reglab.solver.scores import r2

FEATURE, TARGET = "Flossenlänge (mm)", "Masse (g)"
SPECIES_STYLES: dict[str, Style] = {
    "Adeliepinguin": {"color": BLUE, "marker": "o"},
    "Eselspinguin": {"color": GREEN, "marker": "^"},
    "Zügelpinguin": {"color": PURPLE, "marker": "s"},
}
SHORT_NAMES = {"Adeliepinguin": "Adelie", "Eselspinguin": "Esel", "Zügelpinguin": "Zügel"}
MODEL_NAMES = {"ohne": "ohne Art", "dummys": "mit Dummys", "interaktion": "mit Interaktion"}
# The columns are the flipper length, two dummies, and their products with the flipper length.
COLUMN_COUNTS = {"ohne": 1, "dummys": 3, "interaktion": 5}


@cache
def _load_penguins() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return flipper length, species (a key of `SPECIES_STYLES`) and mass, each (342,)."""
    columns = load_columns("penguins")
    is_weighed = ~np.isnan(columns[TARGET])
    return columns[FEATURE][is_weighed], columns["Art"][is_weighed], columns[TARGET][is_weighed]


def _draw_backdrop(ax: Axes, sidebar: Axes) -> None:
    ax.set(xlim=(168, 235), ylim=(2400, 6500), xlabel=FEATURE, ylabel=TARGET)
    lengths, species, masses = _load_penguins()
    for name, style in SPECIES_STYLES.items():
        mask = species == name
        ax.plot(lengths[mask], masses[mask], linestyle="", markersize=3.5, alpha=0.35, **style)


def _draw_foreground(
    panel: Panel, sidebar: Panel, model: str, reference: str, flipper_length: int
) -> None:
    dummy_names = [name for name in SPECIES_STYLES if name != reference]

    def build_columns(lengths: np.ndarray, species: np.ndarray) -> np.ndarray:
        dummies = species[:, None] == dummy_names
        columns = np.column_stack([lengths, dummies, lengths[:, None] * dummies])
        return columns[:, : COLUMN_COUNTS[model]]

    lengths, species, masses = _load_penguins()
    X = build_columns(lengths, species)
    fitted_model = fit(X, masses)
    line_x = np.array([*panel.xlim, flipper_length])
    prediction_lines = []
    for name, style in SPECIES_STYLES.items():
        *end_values, prediction = fitted_model.predict(build_columns(line_x, np.full(3, name)))
        color = BLACK if model == "ohne" else style["color"]
        draw_line(panel, panel.xlim, end_values, MODEL | {"color": color, "linewidth": 2})
        point_style = style | {"linestyle": "", "markersize": 8, "zorder": 5}
        draw_line(panel, flipper_length, prediction, point_style)
        prediction_lines.append((point_style, f"{name}: {format_number(prediction, 0)} g"))
    draw_line(panel, flipper_length, panel.ylim, GUIDE)
    add_x_handle(panel, lambda event: {"flipper_length": event.x}, flipper_length)

    short_names = [SHORT_NAMES[name] for name in dummy_names]
    names = ["θ₀", "Flosse", *short_names, *(f"Flosse · {name}" for name in short_names)]
    parameter_lines = [
        f"{name}: {format_number(value, 1)}"
        for name, value in zip(names, fitted_model.theta, strict=False)
    ]
    draw_readout(sidebar, f"bei {flipper_length} mm:", *prediction_lines, anchor=(0, 1))
    draw_readout(
        sidebar,
        f"R² = {format_number(r2(masses, fitted_model.predict(X)), 3)}, Parameter:",
        *parameter_lines,
        anchor=(0, 1),
        line_offset=5,
    )


PENGUINS = Scene(
    title="Dummys verschieben die Gerade, Interaktionen drehen sie",
    alt="Die Masse von 342 Pinguinen über ihrer Flossenlänge. Mit Dummys hat jede der drei Arten "
    "eine eigene Gerade, und die drei Geraden sind parallel.",
    backdrop=_draw_backdrop,
    foreground=_draw_foreground,
    controls={
        "model": create_dropdown("Modell", MODEL_NAMES, "dummys"),
        "reference": create_dropdown(
            "Referenz", {name: name for name in SPECIES_STYLES}, "Adeliepinguin"
        ),
        "flipper_length": create_slider(FEATURE, range(170, 233), 205),
    },
    grid=create_sidebar_grid(2.2),
)
