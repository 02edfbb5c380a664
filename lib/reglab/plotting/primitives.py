"""The six types of marks. Every drawing function reduces to them, and both outputs render them.

Points are in data coordinates unless a field says otherwise.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from reglab.plotting.style import Style


class PointerEvent(NamedTuple):
    """A drag or a tap on a handle, in data coordinates."""

    x: float  # the dragged point's position; for a line or an area, the pointer's
    y: float
    dx: float  # the displacement since the pointer was pressed
    dy: float
    point_index: int  # the row of `Handle.points` that is dragged or tapped


PointerHandler = Callable[[PointerEvent], Mapping[str, Any]]  # returns new values by control name


@dataclass(frozen=True)
class Line:
    """A polyline through `points`, (n, 2), markers on them, or both. NaN interrupts the line."""

    points: np.ndarray
    style: Style


@dataclass(frozen=True)
class Area:
    """Polygons, each (n, 2), filled as one shape. An inner one of opposite winding is a hole."""

    polygons: list[np.ndarray]
    style: Style


@dataclass(frozen=True)
class Label:
    """One line of text, anchored at `point`, (2,)."""

    point: np.ndarray
    text: str
    style: Style


@dataclass(frozen=True)
class Readout:
    """A legend that changes with the frame: lines of text, each with an optional style sample."""

    lines: list[tuple[Style | None, str]]
    corner: tuple[float, float]  # top left, in page coordinates
    font_size: float


NoteKind = Literal["footnote", "hint", "title"]


@dataclass(frozen=True)
class Note:
    """Text outside the panels. A hint is a footnote that static output omits."""

    text: str
    kind: NoteKind


@dataclass(frozen=True)
class Handle:
    """A target for drags and taps. Static output omits it."""

    kind: Literal["area", "line", "point"]
    points: np.ndarray
    on_drag: PointerHandler | None
    on_tap: PointerHandler | None
    radius: float = 0  # of each point's ring, in points
    aria_labels: tuple[str, ...] = ()  # one per point; makes the points keyboard-focusable


Mark = Line | Area | Label | Readout | Note | Handle
