"""Draws a scene's backdrop with matplotlib, and converts it to SVG and plain values."""

import io
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from reglab.plotting.layout import (
    FOOTER_HEIGHT,
    HEADER_HEIGHT,
    NARROW_WIDTH,
    TEXT_PANEL,
    WIDE_WIDTH,
    Grid,
    Layout,
    Strip,
)
from reglab.plotting.style import format_css_color
from reglab.plotting.theme import localize_ticks, use_course_style

Backdrop = Callable[..., Any]  # takes the axes of each panel

_COLOR_IN_TAG = re.compile(r"#[0-9a-f]{6}\b(?=[^<>]*>)")  # never matches in a label's text


@lru_cache(maxsize=1)  # the static output reuses the figure that `render_layout` has just drawn
def draw_backdrop(
    backdrop: Backdrop, grid: Grid, height: float, narrow: bool
) -> tuple[list[Figure], list[Axes]]:
    """Return one figure per strip, and each panel's axes at their final position.

    `height` is that of the wide layout in inches, including the title and the footnote.
    """
    if narrow:
        strips, ratios = grid.get_narrow_strips(), {}
    else:
        strips = ((grid.mosaic, height - HEADER_HEIGHT - FOOTER_HEIGHT),)
        ratios = {"width_ratios": grid.widths, "height_ratios": grid.heights}
    figures = []
    axes_by_name: dict[str, Axes] = {}
    with use_course_style():
        for mosaic, strip_height in strips:
            figure = _create_figure(strip_height, narrow)
            axes_by_name |= figure.subplot_mosaic(mosaic, **ratios)  # type: ignore[call-overload]
            figures.append(figure)
        if TEXT_PANEL in axes_by_name:
            axes_by_name[TEXT_PANEL].set_axis_off()
        axes = [axes_by_name[name] for name in grid.panel_names]
        backdrop(*axes)
        for figure in figures:
            for ax in figure.axes:
                localize_ticks(ax)
            _freeze_layout(figure)
    return figures, axes


def render_layout(backdrop: Backdrop, grid: Grid, height: float, narrow: bool) -> Layout:
    """Return the result of `draw_backdrop` as SVG strips and panel geometry."""
    figures, axes = draw_backdrop(backdrop, grid, height, narrow)
    visibility = [inches > 0 for _, inches in grid.get_narrow_strips()] if narrow else [True]
    strips = [
        Strip(_render_svg(figure), figure.bbox.height) if is_visible else Strip("", 0)
        for figure, is_visible in zip(figures, visibility, strict=True)
    ]
    panels = [
        get_panel_geometry(ax) | {"strip": figures.index(ax.figure), "narrow": narrow}  # type: ignore[arg-type]
        for ax in axes
    ]
    return Layout(figures[0].bbox.width, strips, panels)


def get_panel_geometry(ax: Axes) -> dict[str, Any]:
    """Return the keyword arguments of the `Panel` that has the position and limits of `ax`."""
    bounds = ax.get_position()
    width, height = ax.figure.bbox.size
    box = bounds.x0 * width, (1 - bounds.y1) * height, bounds.width * width, bounds.height * height
    return {
        "box": tuple(map(float, box)),
        "xlim": tuple(map(float, ax.get_xlim())),
        "ylim": tuple(map(float, ax.get_ylim())),
        "log": (ax.get_xscale() == "log", ax.get_yscale() == "log"),
    }


def _create_figure(height: float, narrow: bool) -> Figure:
    # A strip of height 0 is never rendered, but matplotlib needs a positive size.
    figure = Figure((NARROW_WIDTH if narrow else WIDE_WIDTH, height or 1), dpi=72)
    FigureCanvasAgg(figure)
    content_rect = (0, 0, 1, 1) if narrow else (0.005, 0, 0.985, 1)
    figure.set_layout_engine("constrained", rect=content_rect, h_pad=0.07, w_pad=0.07)
    return figure


def _freeze_layout(figure: Figure) -> None:
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)


def _render_svg(figure: Figure) -> str:
    """Return `figure` as an inline <svg> element whose colours follow the page's theme."""
    buffer = io.StringIO()
    empty_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    with use_course_style():
        figure.savefig(buffer, format="svg", dpi=200, metadata=empty_metadata)
    document = buffer.getvalue()
    svg = document[document.index("<svg") :]
    svg = _COLOR_IN_TAG.sub(lambda match: format_css_color(match[0]), svg)
    return re.sub(r">\s+<", "><", svg)
