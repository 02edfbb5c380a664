"""Renders marks with matplotlib, for the image in a saved notebook and for exported files."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path as MatplotlibPath
from matplotlib.patheffects import Normal, Stroke
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

from reglab.plotting.clipping import clip_polyline
from reglab.plotting.layout import FOOTER_HEIGHT, HEADER_HEIGHT, LINE_HEIGHT, WIDE_WIDTH
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import Area, Label, Line, Mark, Readout
from reglab.plotting.style import (
    AREA_DEFAULTS,
    BASELINE_OFFSETS,
    GREY,
    LABEL_DEFAULTS,
    LINE_DEFAULTS,
    WHITE,
    Style,
    resolve_style,
)
from reglab.plotting.theme import use_course_style

DPI = 200  # twice the pixel density of an ordinary screen

_NOTE_LINE_HEIGHT = 14  # points
_NOTE_LINE_LENGTH = 104  # characters
_NO_MARKER: Style = {"marker": ""}
_NO_LINE: Style = {"linestyle": ""}


def save_figure(
    figure: Figure,
    panels: list[tuple[Axes, Panel]],
    title: str,
    notes: list[str],
    file: Path | str | IO[bytes],
    **savefig_options: Any,
) -> None:
    """Save the backdrop `figure` with the marks of `panels`, `title` above and `notes` below.

    The added artists are removed afterwards, so `figure` can be reused.
    """
    width, height = figure.bbox.size
    page_transform = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + figure.transFigure
    note_lines = [line for note in notes for line in textwrap.wrap(note, _NOTE_LINE_LENGTH)]
    footer_height = FOOTER_HEIGHT + _NOTE_LINE_HEIGHT / 72 * max(len(note_lines) - 1, 0)
    bounds = Bbox([[0, -footer_height], [WIDE_WIDTH, height / 72 + HEADER_HEIGHT]])
    with use_course_style():
        artists: list[Artist] = [Text(6.5, -6, title, size=13, weight="bold", zorder=200)]
        for index, line in enumerate(note_lines):
            baseline = height + 11 + _NOTE_LINE_HEIGHT * index
            artists.append(Text(6.5, baseline, line, size=11, color=GREY, zorder=200))
        for ax, panel in panels:
            for mark in panel.marks:
                for artist in create_artists(panel, mark):
                    artist.set_clip_box(ax.bbox)
                    artist.set_zorder(artist.get_zorder() + 100)  # above the backdrop, as in SVG
                    artists.append(artist)
        try:
            for artist in artists:
                artist.set_transform(page_transform)
                figure.add_artist(artist)
            figure.savefig(file, dpi=DPI, bbox_inches=bounds, **savefig_options)
        finally:
            figure.artists[:] = [artist for artist in figure.artists if artist not in artists]
        # Each Text references the renderer that last drew it, 7 MB at `DPI`, and figures are
        # garbage-collected late. This replaces that renderer by a small one at 72 dpi.
        figure.draw_without_rendering()


def create_artists(panel: Panel, mark: Mark) -> Iterator[Artist]:
    """Yield the artists for `mark`, in page coordinates. Notes and handles have none."""
    match mark:
        case Line():
            yield from _create_line_artists(panel, mark)
        case Area(polygons) if polygons:
            yield _create_area_artist(panel, mark)
        case Label():
            yield _create_label_artist(panel, mark)
        case Readout():
            yield from _create_readout_artists(mark)


def _create_line_artists(panel: Panel, line: Line) -> Iterator[Artist]:
    style = resolve_style(line.style, LINE_DEFAULTS)
    page_points = panel.to_page(line.points)
    if style["linestyle"]:
        vertices, starts_subpath = clip_polyline(page_points, panel.box)
        separated_vertices = np.insert(vertices, np.flatnonzero(starts_subpath), np.nan, axis=0)
        yield Line2D(*separated_vertices.T, **style | _NO_MARKER)
    if style["marker"]:
        yield Line2D(*page_points.T, **style | _NO_LINE)


def _create_area_artist(panel: Panel, area: Area) -> Artist:
    subpaths = (
        MatplotlibPath(panel.to_page([*polygon, polygon[0]]), closed=True)
        for polygon in area.polygons
    )
    path = MatplotlibPath.make_compound_path(*subpaths)
    return PathPatch(path, joinstyle="round", **resolve_style(area.style, AREA_DEFAULTS))


def _create_label_artist(panel: Panel, label: Label) -> Artist:
    style = resolve_style(label.style, LABEL_DEFAULTS)
    angle = np.radians(style["rotation"])
    baseline_offset = BASELINE_OFFSETS[style.pop("va")] * style["size"]
    x, y = panel.to_page(label.point) + baseline_offset * np.array([np.sin(angle), np.cos(angle)])
    effects = [Stroke(linewidth=3, foreground=WHITE), Normal()] if style.pop("halo") else []
    return Text(
        x, y, label.text, rotation_mode="anchor", path_effects=effects, clip_on=False, **style
    )


def _create_readout_artists(readout: Readout) -> Iterator[Artist]:
    left, top = readout.corner
    indent = 30 if any(sample for sample, _ in readout.lines) else 0
    for index, (sample, text) in enumerate(readout.lines):
        center_y = top + LINE_HEIGHT * (index + 0.5)
        if sample:
            style: dict[str, Any] = sample | {"markevery": [1], "clip_on": False, "zorder": 7}
            yield Line2D([left, left + 12, left + 24], [center_y] * 3, **style)
        baseline = center_y + BASELINE_OFFSETS["center"] * readout.font_size
        yield Text(left + indent, baseline, text, size=readout.font_size, zorder=7, clip_on=False)
