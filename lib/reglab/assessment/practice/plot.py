"""The plot of a task, and its SVG, which the card, the PDF and Moodle all show.

It is monochrome, so that it suits a dark theme and a printer: series differ in their markers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from string.templatelib import Template

from reglab.formatting import format_number
from reglab.markup.templates import Html, render_html

# In SVG user units. The text stays legible when the plot shrinks to a phone's width.
WIDTH, HEIGHT = 420, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 392, 12, 252
_FONT_SIZE = 15
_MARKER_RADIUS = 4


@dataclass(frozen=True)
class Axis:
    label: str
    gridlines: range  # the first and last are the limits
    tick_stride: int = 1  # every so many gridlines has a tick label, beginning with the first

    def scale_value(self, value: int, start: int, end: int) -> float:
        """Map `value` linearly, so that the limits become `start` and `end`."""
        low, high = self.gridlines[0], self.gridlines[-1]
        return round(start + (value - low) * (end - start) / (high - low), 1)


@dataclass(frozen=True)
class Series:
    points: Sequence[tuple[int, int]]
    name: str = ""  # a short label; a series with one is a curve, and one without is a scatter


@dataclass(frozen=True)
class Plot:
    x_axis: Axis
    y_axis: Axis
    series: Sequence[Series]  # the first has circles and a solid line, any other squares and dashes

    @property
    def alt_text(self) -> str:
        """The axes and all coordinates: enough to solve the task, and no interpretation."""
        sentences = [f"Diagramm. Waagerecht: {self.x_axis.label}. Senkrecht: {self.y_axis.label}."]
        for series in self.series:
            points = ", ".join(
                f"({format_number(x)}; {format_number(y)})" for x, y in series.points
            )
            sentences.append(f"{f'Kurve {series.name}' if series.name else 'Punkte'}: {points}.")
        return " ".join(sentences)


def render_svg(plot: Plot) -> Html:
    """Return `plot` in the current text color, valid both inline and as a file."""
    series = [_render_series(plot, item, index == 0) for index, item in enumerate(plot.series)]
    return render_html(
        t'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" '
        t'height="{HEIGHT}" role="img" aria-label="{plot.alt_text}" '
        t'style="display:block;max-width:100%;height:auto" fill="currentColor" '
        # The second font is the one that the PDF's typesetter bundles.
        t'font-family="system-ui, Libertinus Serif, sans-serif" font-size="{_FONT_SIZE}">'
        t"{_render_axes(plot)}{series}</svg>"
    )


def _render_axes(plot: Plot) -> Template:
    x_axis, y_axis = plot.x_axis, plot.y_axis
    columns = {value: x_axis.scale_value(value, _LEFT, _RIGHT) for value in x_axis.gridlines}
    rows = {value: y_axis.scale_value(value, _BOTTOM, _TOP) for value in y_axis.gridlines}
    grid = [t"M{x} {_TOP}V{_BOTTOM}" for x in columns.values()]
    grid += [t"M{_LEFT} {y}H{_RIGHT}" for y in rows.values()]
    zero_line = t"M{_LEFT} {rows[0]}H{_RIGHT}" if 0 in rows else None
    x_ticks = [
        t'<text x="{columns[value]}" y="{_BOTTOM + 19}">{format_number(value)}</text>'
        for value in x_axis.gridlines[:: x_axis.tick_stride]
    ]
    y_ticks = [
        t'<text x="{_LEFT - 7}" y="{rows[value]}" dy="5">{format_number(value)}</text>'
        for value in y_axis.gridlines[:: y_axis.tick_stride]
    ]
    return (
        t'<g fill="none" stroke="currentColor"><path d="{grid}" stroke-opacity="0.22"/>'
        t'<path d="M{_LEFT} {_TOP}V{_BOTTOM}H{_RIGHT}{zero_line}"/></g>'
        t'<g class="x-ticks" text-anchor="middle">{x_ticks}</g>'
        t'<g class="y-ticks" text-anchor="end">{y_ticks}</g><g text-anchor="middle">'
        t'<text x="{(_LEFT + _RIGHT) // 2}" y="{HEIGHT - 6}">{x_axis.label}</text>'
        t'<text transform="translate(15 {(_TOP + _BOTTOM) // 2}) rotate(-90)">{y_axis.label}</text>'
        t"</g>"
    )


def _render_series(plot: Plot, series: Series, is_first: bool) -> Template:
    positions = [
        (plot.x_axis.scale_value(x, _LEFT, _RIGHT), plot.y_axis.scale_value(y, _BOTTOM, _TOP))
        for x, y in series.points
    ]
    radius = _MARKER_RADIUS
    markers = [
        t'<rect x="{x - radius:.1f}" y="{y - radius:.1f}" width="{2 * radius}" '
        t'height="{2 * radius}" rx="{radius if is_first else 0}"/>'
        for x, y in positions
    ]
    curve = None
    if series.name:
        last_x, last_y = positions[-1]
        curve = (
            t'<polyline points="{[t"{x},{y} " for x, y in positions]}" fill="none" '
            t'stroke="currentColor" stroke-width="1.5" '
            t'stroke-dasharray="{"none" if is_first else "6 4"}"/>'
            t'<text x="{last_x + 10}" y="{last_y}" dy="5" font-weight="bold">{series.name}</text>'
        )
    return t'<g class="series">{curve}{markers}</g>'
