"""Chapter 8's figure on dummies and interactions: mass by flipper length and species."""

import numpy as np

from reglab.datasets import load_columns
from reglab.formatting import format_number
from reglab.interactive.controls import create_dropdown
from reglab.interactive.scene import Scene
from reglab.plotting.layout import Axes, reserve_readout_space
from reglab.plotting.marks import draw_line, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLUE, GREEN, MODEL, ORANGE, TRAIN, Style
from reglab.solver.inputs import Array
from reglab.solver.model import fit
from reglab.solver.scores import compute_r2

SPECIES = ["Adeliepinguin", "Eselspinguin", "Zügelpinguin"]
POINT_STYLES: list[Style] = [
    TRAIN | {"color": color, "marker": marker, "markersize": 6, "alpha": 0.55, "zorder": 2}
    for color, marker in ((BLUE, "o"), (ORANGE, "s"), (GREEN, "^"))
]
REFERENCE_LENGTH = 200  # mm, at which the readout gives each line's height
TERMS = {
    "length": "nur Flossenlänge",
    "dummies": "mit Indikatorspalten",
    "interactions": "mit Wechselwirkungen",
}

_columns = load_columns("penguins")
_is_complete = np.isfinite(_columns["Masse (g)"])
_LENGTH, _MASS, _SPECIES = (
    _columns[name][_is_complete] for name in ("Flossenlänge (mm)", "Masse (g)", "Art")
)


def _build_columns(length: Array, species: np.ndarray, terms: str, reference: int) -> Array:
    """Return the model's features, shape (row_count, 1), (row_count, 3) or (row_count, 5)."""
    x = (length - REFERENCE_LENGTH)[:, None]
    dummies = species[:, None] == np.delete(SPECIES, reference)
    return np.hstack([x, dummies, x * dummies][: 1 + list(TERMS).index(terms)])


def _draw_backdrop(ax: Axes) -> None:
    ax.set(xlim=(168, 235), ylim=(2500, 6500), xlabel="Flossenlänge (mm)", ylabel="Masse (g)")
    for name, style in zip(SPECIES, POINT_STYLES, strict=True):
        ax.plot(_LENGTH[name == _SPECIES], _MASS[name == _SPECIES], **style)
    reserve_readout_space(ax, 5)


def _draw_foreground(panel: Panel, terms: str, reference: int) -> None:
    X = _build_columns(_LENGTH, _SPECIES, terms, reference)
    model = fit(X, _MASS)
    species_lines = []
    for name, style in zip(SPECIES, POINT_STYLES, strict=True):
        lengths = _LENGTH[name == _SPECIES]
        x = np.array([lengths.min(), lengths.max(), REFERENCE_LENGTH, REFERENCE_LENGTH + 1])
        mass = model.predict(_build_columns(x, np.full(len(x), name), terms, reference))
        draw_line(panel, x[:2], mass[:2], MODEL | {"color": style["color"]})
        height, slope = format_number(mass[2], 0), format_number(mass[3] - mass[2], 1)
        text = f"{name}: {height} g bei {REFERENCE_LENGTH} mm, {slope} g/mm"
        species_lines.append((style | {"alpha": 1}, text))
    theta = "; ".join(format_number(value, 1) for value in model.theta)
    r2 = format_number(compute_r2(_MASS, model.predict(X)), 3)
    draw_readout(panel, *species_lines, f"θ = ({theta})", f"R² = {r2}")


SCENE = Scene(
    "Eine Gerade je Pinguinart",
    "Die Masse von 342 Pinguinen über ihrer Flossenlänge, nach Art gefärbt. Indikatorspalten geben "
    "jeder Art eine eigene Höhe, Wechselwirkungen auch eine eigene Steigung.",
    _draw_backdrop,
    _draw_foreground,
    {
        "terms": create_dropdown("Modell", TERMS, "dummies"),
        "reference": create_dropdown("Referenz", dict(enumerate(SPECIES)), 0),
    },
    height=5.4,
)
