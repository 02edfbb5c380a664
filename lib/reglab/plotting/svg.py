"""Renders marks as SVG, and readouts as HTML, for the interactive figure."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from reglab.markup.templates import Html, render_html
from reglab.plotting.clipping import clip_polyline
from reglab.plotting.panel import Box, Panel
from reglab.plotting.primitives import Area, Handle, Label, Line, Readout
from reglab.plotting.style import (
    AREA_DEFAULTS,
    BASELINE_OFFSETS,
    BLACK,
    LABEL_DEFAULTS,
    LINE_DEFAULTS,
    Style,
    format_css_color,
    resolve_style,
)
from reglab.plotting.svg_geometry import (
    UNITS_PER_POINT,
    convert_to_units,
    format_path_data,
    format_viewport_attributes,
    render_marker_shapes,
)

# Dash lengths in multiples of the line width.
_DASH_PATTERNS = {"": (), "-": (), "--": (3.7, 1.6), ":": (1, 1.65), "-.": (6.4, 1.6, 1, 1.6)}
_LINE_CAPS = {"projecting": "square", "butt": "butt", "round": "round"}
_TEXT_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_HIT_RADIUS = 15  # points around a point handle that respond to the pointer
_MAX_MARKER_COORDINATE = 2000  # points; markers beyond it are off the page and omitted


class _Element(NamedTuple):
    zorder: float
    clip_box: Box | None
    markup: Html


def render_marks(panels: Iterable[Panel]) -> Html:
    """Return the SVG elements for the lines, areas and labels of `panels`, by ascending zorder."""
    elements = []
    for panel in panels:
        for mark in panel.marks:
            if isinstance(mark, Line | Area | Label):
                render_mark, defaults = _RENDERERS[type(mark)]
                style = resolve_style(mark.style, defaults)
                clip_box = panel.box if style.get("clip_on") else None
                elements.append(
                    _Element(style["zorder"], clip_box, render_mark(panel, mark, style))
                )
    elements.sort(key=attrgetter("zorder"))
    return _join_markup(
        _clip_markup(_join_markup(element.markup for element in group), clip_box)
        for clip_box, group in groupby(elements, key=attrgetter("clip_box"))
    )


def render_handles(handles: Iterable[tuple[int, Panel, Handle]]) -> Html:
    """Return the SVG hit areas of `handles`, each given with its index in `collect_handles`."""
    groups = []
    # The alphabetical order of the kinds is their stacking order: area, line, point.
    for index, panel, handle in sorted(handles, key=lambda entry: entry[2].kind):
        classes = f"reglab-{handle.kind} reglab-{'drag' if handle.on_drag else 'tap'}"
        shape = _render_handle_shape(panel, handle)
        groups.append(render_html(t'<g class="{classes}" data-handle="{index}">{shape}</g>'))
    return _join_markup(groups)


def render_readouts(panels: Iterable[Panel]) -> Html:
    """Return the readouts of `panels` as HTML, which can wrap in the narrow layout."""
    blocks: list[Html] = []
    for panel in panels:
        readouts = (mark for mark in panel.marks if isinstance(mark, Readout))
        blocks += map(_render_readout, sorted(readouts, key=attrgetter("corner")))
    return _join_markup(blocks)


def _render_handle_shape(panel: Panel, handle: Handle) -> Html:
    match handle.kind:
        case "area":
            x, y, width, height = convert_to_units(panel.box)
            return render_html(t'<rect x="{x}" y="{y}" width="{width}" height="{height}"/>')
        case "line":
            path_data = format_path_data(*clip_polyline(panel.to_page(handle.points), panel.box))
            return _clip_markup(render_html(t'<path d="{path_data}"/>'), panel.box)
        case "point":
            return _render_rings(panel, handle)


def _render_rings(panel: Panel, handle: Handle) -> Html:
    radius = round(UNITS_PER_POINT * handle.radius)
    centers = convert_to_units(panel.to_page(handle.points))
    aria_labels = handle.aria_labels or ("",) * len(centers)
    # The stroke of a zero-length subpath with round caps is a disc.
    hit_path = Html("".join(f"M{x} {y}h0" for x, y in centers))
    hit_width = 2 * UNITS_PER_POINT * _HIT_RADIUS
    rings = _join_markup(
        _render_ring(x, y, radius, aria_label)
        for (x, y), aria_label in zip(centers, aria_labels, strict=True)
    )
    return render_html(t'<path d="{hit_path}" stroke-width="{hit_width}"/>{rings}')


@lru_cache(maxsize=1024)  # a drag moves one of up to 500 rings
def _render_ring(x: int, y: int, radius: int, aria_label: str) -> Html:
    geometry = Html(f'cx="{x:d}" cy="{y:d}" r="{radius:d}"')
    if not aria_label:
        return render_html(t"<circle {geometry}/>")
    return render_html(t'<circle {geometry} tabindex="0" role="button" aria-label="{aria_label}"/>')


def _render_readout(readout: Readout) -> Html:
    has_samples = any(sample for sample, _ in readout.lines)
    classes = "reglab-readout reglab-indent" if has_samples else "reglab-readout"
    left, top = readout.corner
    css = f"--x:{left:.1f};--y:{top:.1f};--size:{readout.font_size}"
    lines = _join_markup(
        render_html(t"<div>{_render_sample(tuple(sample.items())) if sample else None}{text}</div>")
        for sample, text in readout.lines
    )
    return render_html(t'<div class="{classes}" style="{css}">{lines}</div>')


@lru_cache(maxsize=512)
def _render_sample(style_items: tuple[tuple[str, Any], ...]) -> Html:
    """Return the legend symbol for a line style, given as hashable items."""
    style = resolve_style(dict(style_items), LINE_DEFAULTS)
    css = _format_stroke_css(style["color"], style["solid_capstyle"], style)
    line = t'<path d="M0 85h240" style="{css}"/>' if style["linestyle"] else None
    marker = _render_markers(np.array([[12, 8.5]]), style) if style["marker"] else None
    return render_html(t'<svg viewBox="0 0 240 170" aria-hidden="true">{line}{marker}</svg>')


def _render_line(panel: Panel, line: Line, style: Style) -> Html:
    page_points = panel.to_page(line.points)
    elements = []
    if style["linestyle"]:
        path_data = format_path_data(*clip_polyline(page_points, panel.box))
        if path_data:
            css = _format_stroke_css(style["color"], style["solid_capstyle"], style)
            elements.append(render_html(t'<path d="{path_data}" style="{css}"/>'))
    if style["marker"]:
        visible_points = page_points[(abs(page_points) < _MAX_MARKER_COORDINATE).all(axis=1)]
        if len(visible_points):
            elements.append(_render_markers(visible_points, style))
    return _join_markup(elements)


def _render_markers(page_points: np.ndarray, style: Style) -> Html:
    fill = format_css_color(style["markerfacecolor"] or style["color"])
    stroke = format_css_color(style["markeredgecolor"] or style["color"])
    stroke_width = UNITS_PER_POINT * style["markeredgewidth"]
    css = f"fill:{fill};stroke:{stroke};stroke-width:{stroke_width:g}{_format_opacity_css(style)}"
    shapes = render_marker_shapes(page_points, style["marker"], style["markersize"])
    return render_html(t'<g style="{css}">{shapes}</g>')


def _render_area(panel: Panel, area: Area, style: Style) -> Html:
    if not area.polygons:
        return Html()
    # Repeating each polygon's first vertex closes it.
    parts = [part for polygon in area.polygons for part in (polygon, polygon[:1])]
    vertices = panel.to_page(np.concatenate(parts)).clip(-1e6, 1e6)
    part_offsets = np.cumsum([0, *map(len, parts)])
    starts_subpath = np.zeros(len(vertices), bool)
    starts_subpath[part_offsets[:-1:2]] = True
    path_data = format_path_data(vertices, starts_subpath)
    stroke_css = _format_stroke_css(style["edgecolor"], "round", style)
    css = f"fill:{format_css_color(style['facecolor'])};{stroke_css}"
    return render_html(t'<path d="{path_data}" style="{css}"/>')


def _render_label(panel: Panel, label: Label, style: Style) -> Html:
    x, y = convert_to_units(panel.to_page(label.point))
    font_size = UNITS_PER_POINT * style["size"]
    baseline = round(y + BASELINE_OFFSETS[style["va"]] * font_size)
    attributes = t'x="{x}" y="{baseline}"'
    if style["rotation"]:
        attributes += t' transform="rotate({-style["rotation"]} {x} {y})"'
    if style["halo"]:
        attributes += t' class="reglab-halo"'
    css = f"font-size:{font_size:g}px;text-anchor:{_TEXT_ANCHORS[style['ha']]}"
    if style["weight"] != "normal":
        css += f";font-weight:{style['weight']}"
    if style["color"] != BLACK:
        css += f";fill:{format_css_color(style['color'])}"
    return render_html(t'<text {attributes} style="{css}">{label.text}</text>')


_RENDERERS: dict[type, tuple[Callable[[Panel, Any, Style], Html], Style]] = {
    Line: (_render_line, LINE_DEFAULTS),
    Area: (_render_area, AREA_DEFAULTS),
    Label: (_render_label, LABEL_DEFAULTS),
}


def _format_stroke_css(color: str, cap_style: str, style: Style) -> str:
    width = UNITS_PER_POINT * style["linewidth"]
    css = f"stroke:{format_css_color(color)};stroke-width:{width:g}"
    if dash_pattern := _DASH_PATTERNS[style["linestyle"]]:
        css += ";stroke-dasharray:" + " ".join(f"{width * length:.0f}" for length in dash_pattern)
    else:
        css += f";stroke-linecap:{_LINE_CAPS[cap_style]}"
    return css + _format_opacity_css(style)


def _format_opacity_css(style: Style) -> str:
    alpha = style["alpha"]
    return f";fill-opacity:{alpha:g};stroke-opacity:{alpha:g}" if alpha < 1 else ""


def _clip_markup(markup: Html, box: Box | None) -> Html:
    """Clip `markup` to `box` with a nested <svg>, which needs no unique id as a clip path does."""
    if box is None or not markup:
        return markup
    return render_html(t"<svg {format_viewport_attributes(tuple(box))}>{markup}</svg>")


def _join_markup(parts: Iterable[Html]) -> Html:
    return Html("".join(parts))
