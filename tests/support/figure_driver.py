"""Reads a course figure's marks and texts and performs gestures on it, without a browser.

`name` is a figure's number or name, and `values` override the defaults of its controls.
"""

import random
from functools import cache

import numpy as np

from reglab.course import figures
from reglab.interactive.frame_renderer import FrameRenderer
from reglab.interactive.points_control import PointsControl
from reglab.plotting.panel import collect_handles, format_footnote
from reglab.plotting.primitives import Label, Line, Readout
from reglab.plotting.svg_geometry import UNITS_PER_POINT

HIT_RADIUS = 12  # points


@cache
def get_renderer(name):
    return FrameRenderer(figures.get_scene(name))


def draw_panels(name, **values):
    renderer = get_renderer(name)
    geometries = renderer.get_layout(False).panels
    return renderer.scene.draw_foreground(geometries, renderer.scene.defaults | values)


def find_marks(name, mark_type, **values):
    """Return the marks of `mark_type`: `Line`, `Area`, `Label`, `Readout` or `Handle`."""
    marks = (mark for panel in draw_panels(name, **values) for mark in panel.marks)
    return [mark for mark in marks if isinstance(mark, mark_type)]


def collect_texts(panels):
    """Yield each line of the readouts and labels, and then the footnote."""
    for mark in (mark for panel in panels for mark in panel.marks):
        if isinstance(mark, Readout):
            yield from (text for _, text in mark.lines)
        elif isinstance(mark, Label):
            yield mark.text
    yield format_footnote(panels)


def read_text(name, **values):
    """Return the foreground's texts, one per line, with ASCII spaces as thousands separators."""
    return "\n".join(collect_texts(draw_panels(name, **values))).replace("\u202f", " ")


def read_title(name, **values):
    return get_renderer(name).scene.format_caption(draw_panels(name, **values))


def read_curves(name, **values):
    """Return the (x, y) of each foreground line that has more than 50 points."""
    return [line.points.T for line in find_marks(name, Line, **values) if len(line.points) > 50]


def encode_position(scene, values):
    values = scene.defaults | values
    return [control.encode_value(values[name]) for name, control in scene.controls.items()]


def perform_gesture(name, start, end=None, /, panel=0, **values):
    """Drag from `start` to `end`, or tap at `start`, and return the new values.

    Both points are in the data coordinates of the panel with the index `panel`.
    """
    renderer, panels = get_renderer(name), draw_panels(name, **values)
    target_panel = panels[panel]
    page_start, page_end = target_panel.to_page([start, start if end is None else end])
    _, topmost_index = max(
        (handle.kind, index)  # the kinds are stacked in alphabetical order
        for index, (handle_panel, handle) in enumerate(collect_handles(panels))
        if handle_panel is target_panel and _is_hit(target_panel, handle, page_start)
    )
    gesture = {
        "handle": topmost_index,
        "from": UNITS_PER_POINT * page_start,
        "to": UNITS_PER_POINT * page_end,
        "tap": end is None,
    }
    request = {"positions": [encode_position(renderer.scene, values)], "gesture": gesture}
    (frame,) = renderer.handle_request(request)["frames"]
    assert "error" not in frame, frame["error"]
    return renderer.decode_position(frame["position"])


def _is_hit(panel, handle, page_point):
    if handle.kind == "area":
        return True
    handle_points = panel.to_page(handle.points)
    if handle.kind == "line":
        handle_points = np.linspace(handle_points[:-1], handle_points[1:], 2000).reshape(-1, 2)
    return (np.linalg.norm(handle_points - page_point, axis=1) < HIT_RADIUS).any()


def generate_boundary_values(scene):
    """Yield the defaults, each slider at both ends, and each option of the other controls."""
    yield scene.defaults
    for name, control in scene.controls.items():
        if isinstance(control, PointsControl):
            candidates = [(), control.default[:1]]
        elif control.kind == "slider":
            candidates = [control.values[0], control.values[-1]]
        else:
            candidates = control.values
        for value in candidates:
            if value != control.default:
                yield scene.defaults | {name: value}


def generate_test_values(scene):
    """Yield the boundary values, and seeded combinations of extreme and of arbitrary steps."""
    yield from generate_boundary_values(scene)
    choose = random.Random(0).choice
    options = {
        name: getattr(control, "values", [control.default])
        for name, control in scene.controls.items()
    }
    for _ in range(4):
        yield {name: choose([values[0], values[-1]]) for name, values in options.items()}
        yield {name: choose(values) for name, values in options.items()}
