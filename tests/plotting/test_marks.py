import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reglab.plotting import marks, svg
from reglab.plotting.backdrop import get_panel_geometry
from reglab.plotting.clipping import CLIP_MARGIN, clip_polyline
from reglab.plotting.panel import Panel, format_footnote
from reglab.plotting.primitives import Area, Line
from reglab.plotting.style import MODEL, format_css_color
from reglab.plotting.theme import localize_ticks
from reglab.plotting.ticks import compute_ticks


@pytest.fixture
def panel():
    return Panel((10, 20, 600, 100), (0, 6), (0, 1))


def test_a_curve_inside_the_panel_gets_no_overflow_marker(panel):
    marks.draw_curve(panel, [0, 6], [0, 1])
    assert len(panel.marks) == 1


def test_each_run_outside_gets_a_triangle_and_the_figure_one_footnote(panel):
    marks.draw_curve(panel, range(7), [2, 2, 2, 0.5, -1e300, 0.5, np.inf])
    lines = [mark for mark in panel.marks[1:] if isinstance(mark, Line)]
    markers = {line.style["marker"]: line.points.tolist() for line in lines}
    assert markers == {"^": [[1, 1], [6, 1]], "v": [[4, 0]]}
    assert format_footnote([panel]) == marks.OUT_OF_RANGE_NOTE
    assert len(svg.render_marks([panel])) < 1000


@pytest.mark.parametrize("scale", ["linear", "log"])
def test_a_panel_puts_points_where_matplotlib_does(scale):
    axes = Figure((4, 3), 72).add_subplot(xlim=(5, -1), ylim=(0.1, 300), yscale=scale)
    panel, points = Panel(**get_panel_geometry(axes)), [(0, 1), (7, 2000), (4.5, 0.01)]
    expected = axes.transData.transform(points) * (1, -1) + (0, 216)
    assert panel.to_page(points) == pytest.approx(expected)
    assert panel.to_data(expected) == pytest.approx(np.array(points))


def test_a_line_is_clipped_along_its_own_direction_and_keeps_its_gaps():
    line = np.array([(0, 0), (10, 10), (1e7 + 10, 5e6 + 10), (np.nan, 0), (1, 2), (3, 4)])
    corners, starts_subpath = clip_polyline(line, (0, 0, 100 - CLIP_MARGIN, 100))
    assert corners == pytest.approx(np.array([(0, 0), (10, 10), (100, 55), (1, 2), (3, 4)]))
    assert starts_subpath.tolist() == [True, False, False, True, False]


def test_squares_are_square_on_the_page(panel):
    marks.draw_residual_squares(panel, [1, 5], [0.5, 0.1], [0.2, 0.6])
    sides = [
        np.ptp(panel.to_page(m.polygons[0]), axis=0) for m in panel.marks if isinstance(m, Area)
    ]
    assert sides == [pytest.approx([30, 30]), pytest.approx([50, 50])]


def test_label_and_readout_text_is_escaped(panel):
    marks.draw_label(panel, 1, 1, "<b>$ & %d</b>")
    marks.draw_readout(panel, (MODEL, "<b>$ & %d</b>"))
    for html in (svg.render_marks([panel]), svg.render_readouts([panel])):
        assert "&lt;b&gt;$ &amp; %d&lt;/b&gt;" in html


def test_an_unknown_style_key_raises(panel):
    marks.draw_line(panel, 0, 0, {"hatch": "/"})
    with pytest.raises(KeyError, match="hatch"):
        svg.render_marks([panel])


def test_white_becomes_the_dark_theme_s_background():
    assert format_css_color("#ffffff") == "light-dark(#ffffff,#111111)"


@settings(derandomize=True, max_examples=100)
@given(st.integers(-1000, 1000), st.integers(1, 999), st.integers(-6, 6))
def test_round_ticks_are_round_inside_and_about_as_many_as_matplotlib_s(start, span, power):
    low, high = start * 10.0**power, (start + span) * 10.0**power
    ticks, locator = compute_ticks(low, high), MaxNLocator(6, steps=[1, 2, 5, 10])
    assert 2 <= len(ticks) <= 7
    assert low - 1e-6 * (high - low) <= ticks[0] and ticks[-1] <= high + 1e-6 * (high - low)
    assert ticks[1] - ticks[0] == pytest.approx(np.diff(locator.tick_values(low, high))[0])


@pytest.mark.parametrize(
    ("scale", "ticks", "labels"),
    [
        ("linear", [-0.5, 0, 0.25], ["−0,50", "0,00", "0,25"]),
        ("linear", [2020, 2021], ["2020", "2021"]),
        ("linear", [1e6, 2e6], ["1\u202f000\u202f000", "2\u202f000\u202f000"]),
        ("log", [1e-6, 0.1, 1e4], ["10⁻⁶", "0,1", "10⁴"]),
    ],
)
def test_ticks_are_german(scale, ticks, labels):
    ax = Figure().add_subplot(xlim=(ticks[0], ticks[-1]), xscale=scale, xticks=ticks)
    localize_ticks(ax)
    assert [label.get_text() for label in ax.get_xticklabels()] == labels
