"""A panel: the geometry of one matplotlib axes as plain values, and the marks of one frame.

Page coordinates are in points (1/72 inch) from the strip's top left corner, with y downwards.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from reglab.plotting.primitives import Handle, Mark, Note, NoteKind

Box = tuple[float, float, float, float]  # left, top, width and height in page coordinates

MAX_PAGE_COORDINATE = 1e8


@dataclass
class Panel:
    """The drawing target of a foreground.

    Attributes:
        box: The position on the page.
        xlim, ylim: The axis limits that the backdrop has set.
        log: Whether the x axis and the y axis are logarithmic.
        strip: The index of the strip that contains the panel.
        narrow: Whether the panel belongs to the narrow layout.
        marks: The marks in the order in which they were added.
        size: The width and height in points, (2,).
    """

    box: Box
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    log: tuple[bool, bool] = (False, False)
    strip: int = 0
    narrow: bool = False
    marks: list[Mark] = field(default_factory=list)

    def __post_init__(self) -> None:
        left, top, width, height = self.box
        lower_limits, upper_limits = self._apply_log_scale(np.array([self.xlim, self.ylim]).T)
        self.size = np.array([width, height])
        self._lower_limits = lower_limits
        self._page_origin = np.array([left, top + height])
        self._scale = self.size * (1, -1) / (upper_limits - lower_limits)

    def to_page(self, points: ArrayLike) -> np.ndarray:
        """Convert `points`, (…, 2), to page coordinates, clamped to ±`MAX_PAGE_COORDINATE`."""
        with np.errstate(over="ignore"):
            offsets = (self._apply_log_scale(points) - self._lower_limits) * self._scale
            return (self._page_origin + offsets).clip(-MAX_PAGE_COORDINATE, MAX_PAGE_COORDINATE)

    def to_data(self, page_points: ArrayLike) -> np.ndarray:
        """Convert `page_points`, (…, 2), to data coordinates."""
        offsets = np.asarray(page_points, float) - self._page_origin
        points = self._lower_limits + offsets / self._scale
        if not any(self.log):
            return points
        return np.where(self.log, 10 ** points.clip(-300, 300), points)

    def locate_fraction(self, x_fraction: float, y_fraction: float) -> tuple[float, float]:
        """Return the data coordinates at fractions of the panel; (0, 0) is its bottom left."""
        x, y = self.to_data(self._page_origin + self.size * (x_fraction, -y_fraction))
        return x, y

    def contains(self, points: ArrayLike) -> np.ndarray:
        """Return whether each of `points`, (…, 2), is within the axis limits."""
        offsets = (self.to_page(points) - self._page_origin) * (1, -1)
        return ((offsets >= -1e-6) & (offsets <= self.size + 1e-6)).all(axis=-1)

    def _apply_log_scale(self, points: ArrayLike) -> np.ndarray:
        points = np.asarray(points, float)
        if not any(self.log):
            return points
        return np.where(self.log, np.log10(np.maximum(points, 1e-300)), points)


def collect_handles(panels: Iterable[Panel]) -> list[tuple[Panel, Handle]]:
    """Return each handle with its panel. A gesture identifies a handle by its index in the list."""
    return [(panel, mark) for panel in panels for mark in panel.marks if isinstance(mark, Handle)]


def collect_notes(panels: Iterable[Panel], kind: NoteKind) -> list[str]:
    """Return the texts of the notes of one `kind`, in the order in which they were added."""
    marks = (mark for panel in panels for mark in panel.marks)
    return [mark.text for mark in marks if isinstance(mark, Note) and mark.kind == kind]


def format_footnote(panels: list[Panel], include_hints: bool = True) -> str:
    """Return the line below the figure: the footnotes and then the hints, without duplicates."""
    notes = collect_notes(panels, "footnote")
    if include_hints:
        notes += collect_notes(panels, "hint")
    return "   ·   ".join(dict.fromkeys(notes))
