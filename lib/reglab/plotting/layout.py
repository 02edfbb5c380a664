"""The arrangement of a figure's panels, on a wide and on a narrow screen.

A strip is a full-width part of the figure. The wide layout has one strip, and the narrow layout
stacks several.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
else:  # figure modules annotate their backdrops with it, and must load without matplotlib
    Axes = Any

# Sizes in inches. At 72 pixels per inch, text of 11 points is 11 pixels high.
WIDE_WIDTH = 9.0
NARROW_WIDTH = 3.6
HEADER_HEIGHT = 0.34  # for the title
FOOTER_HEIGHT = 0.24  # for the footnote
DEFAULT_STRIP_HEIGHT = 2.8

LINE_HEIGHT = 17  # points between two baselines of a readout
TEXT_PANEL = "T"  # in a mosaic, the panel that has readouts and no axes


@dataclass(frozen=True)
class Grid:
    """The positions of the panels. A scene's functions receive the panels in alphabetical order.

    Attributes:
        mosaic: One letter per panel, such as "AB;AC", as in matplotlib's `subplot_mosaic`.
        widths: The relative widths of the mosaic's columns.
        heights: The relative heights of its rows.
        narrow_strips: The narrow layout from top to bottom, as pairs of a mosaic and its height in
            inches. By default, each panel gets one strip.
    """

    mosaic: str = "A"
    widths: tuple[float, ...] | None = None
    heights: tuple[float, ...] | None = None
    narrow_strips: tuple[tuple[str, float], ...] = ()

    @property
    def panel_names(self) -> list[str]:
        return sorted(set(self.mosaic) - {";", "."})

    def get_narrow_strips(self) -> tuple[tuple[str, float], ...]:
        """Return `narrow_strips`, or its default."""
        return self.narrow_strips or tuple(
            (name, 0 if name == TEXT_PANEL else DEFAULT_STRIP_HEIGHT) for name in self.panel_names
        )


class Strip(NamedTuple):
    """One rendered strip of a backdrop. `height` is in points."""

    svg: str
    height: float


class Layout(NamedTuple):
    """A rendered backdrop. It is JSON-serializable, so the website's build can precompute it."""

    width: float  # points
    strips: list[Strip]
    panels: list[dict[str, Any]]  # the keyword arguments of each `Panel`


def create_row_grid(*widths: float) -> Grid:
    """Return a grid of up to four panels side by side, with the relative `widths`."""
    return Grid("ABCD"[: len(widths)], widths)


def create_sidebar_grid(width_ratio: float) -> Grid:
    """Return a grid of a plot and a panel for readouts; the plot is `width_ratio` times as wide."""
    return Grid("A" + TEXT_PANEL, (width_ratio, 1))


def reserve_readout_space(ax: Axes, line_count: int = 1) -> None:
    """In a backdrop, reserve space above `ax` for a readout of `line_count` lines."""
    if not is_narrow(ax):  # the narrow layout puts readouts below their panel
        ax.set_title(" ", pad=LINE_HEIGHT * line_count - 3)


def is_narrow(ax: Axes) -> bool:
    """In a backdrop, return whether `ax` belongs to the narrow layout."""
    return ax.figure.bbox.width < WIDE_WIDTH * ax.figure.dpi - 1
