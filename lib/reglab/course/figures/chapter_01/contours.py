"""A map of a line's squared error over θ₀ and θ₁."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from reglab.formatting import format_number
from reglab.plotting.layout import Axes
from reglab.plotting.marks import draw_label
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLUE, SELECTED, Style
from reglab.solver.model import fit
from reglab.solver.scores import squared_error

LOWEST: Style = SELECTED | {"color": BLUE, "marker": "*", "markersize": 20, "zorder": 4}
_HIGH, _LOW = (241, 247, 253), (142, 193, 224)  # red, green and blue of the outer and inner shade
_CLEARANCE = 24, 15  # points across and up between the middle of a level's label and a marker


class Contours:
    """L = L_min + m·(θ₀ + θ₁x̄ − ȳ)² + Σ(x − x̄)²·(θ₁ − θ₁*)², so each contour is an ellipse."""

    def __init__(
        self, x: np.ndarray, y: np.ndarray, levels: Sequence[float], label_at: float = 0
    ) -> None:
        """`label_at` is an angle along the contours, in degrees."""
        self.x, self.y, self.levels = x, y, levels[::-1]
        model = fit(x, y)
        self.lowest: tuple[float, float] = model.theta[0], model.theta[1]
        self.least = squared_error(y, model.predict(x))
        # Where a level's label may stand, the best place first.
        self._places = self._outlines(np.radians(label_at + np.array([0, 180, 50, 230])))

    def _outlines(self, angles: np.ndarray) -> np.ndarray:
        x, y = self.x, self.y
        radii = np.sqrt(np.array(self.levels) - self.least)[:, None]
        # Where all x are equal, a very long ellipse stands in for two parallel lines.
        spread = max(np.linalg.norm(x - x.mean()), 1e-3)
        slope = self.lowest[1] + radii * np.sin(angles) / spread
        intercept = y.mean() - slope * x.mean() + radii * np.cos(angles) / np.sqrt(len(x))
        return np.stack([intercept, slope], axis=-1)

    def rings(self) -> Iterator[tuple[np.ndarray, Style]]:
        """Each level's outline and shade, the highest first."""
        edge: Style = {"edgecolor": "#6f9fc4", "linewidth": 0.8, "zorder": 0.2}
        shades = np.linspace(_HIGH, _LOW, len(self.levels)).astype(np.uint8)
        outlines = self._outlines(np.linspace(0, 2 * np.pi, 121))
        for outline, shade in zip(outlines, shades, strict=True):
            yield outline, edge | {"facecolor": f"#{bytes(shade).hex()}"}

    def shade(self, ax: Axes) -> None:
        """In a backdrop: the rings."""
        ax.grid(False)
        for outline, look in self.rings():
            ax.fill(*outline.T, **look)

    def label(self, ax: Panel, clear_of: ArrayLike) -> None:
        """Name each level at the first of its places that is in view, and free of these points."""
        ways = ax.to_page(self._places)[:, :, None] - ax.to_page(clear_of)
        free = ax.contains(self._places) & ~(abs(ways) < _CLEARANCE).all(axis=-1).any(axis=-1)
        for level, places, usable in zip(self.levels, self._places, free, strict=True):
            for x, y in places[usable][:1]:
                draw_label(
                    ax, x, y, format_number(level), size=11, ha="center", va="center", halo=True
                )
