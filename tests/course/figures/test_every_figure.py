"""nbval never moves a slider, so these tests drive every control and handle of every figure."""

import itertools
import json
import re
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

from reglab.course import figures
from reglab.interactive.controls import Control
from reglab.plotting import backdrop, static_output
from reglab.plotting.panel import collect_handles
from reglab.plotting.primitives import Label, Readout
from reglab.plotting.theme import use_course_style
from reglab.registry import merge_chapters
from support import figure_driver

SCENES = merge_chapters(figures.get_scenes_by_chapter())

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
every_scene = pytest.mark.parametrize(
    "scene",
    [
        pytest.param(scene, id=f"chapter_{chapter:02}-{name}")
        for chapter, scenes in figures.get_scenes_by_chapter().items()
        for name, scene in scenes.items()
    ],
)


def collect_backdrop_texts(figure, monkeypatch):
    """Each text that a backdrop really puts on the page, with its box."""
    recorded_texts = []
    draw = Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            recorded_texts.append((text.get_text(), Text.get_window_extent(text, renderer), text))

    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", record)
        figure.canvas.draw()
    return recorded_texts


def collect_foreground_texts(figure, panels, kinds):
    for panel in panels:
        for mark in filter(lambda mark: isinstance(mark, kinds), panel.marks):
            for text in static_output.create_artists(panel, mark):
                if isinstance(text, Text) and text.get_text().strip():
                    text.set_figure(figure)
                    text.set_transform(Affine2D().scale(1, -1).translate(0, figure.bbox.height))
                    yield text.get_text(), text.get_window_extent(), text


def test_numbers_one_to_fifteen_exist_and_no_name_is_used_twice():
    assert sorted(name for name in SCENES if isinstance(name, int)) == list(range(1, 16))
    assert len(SCENES) == sum(map(len, figures.get_scenes_by_chapter().values()))


@pytest.mark.parametrize("name", [5, 6, 7, 8, 9, 10, 11, 13, 14, 15])
def test_fitted_models_take_degree_first_and_lam_second(name):
    controls = SCENES[name].controls
    assert list(controls)[:2] == ["degree", "lam"]
    assert {0, 1e-6, 0.1, 0.2, 1e6} <= set(controls["lam"].values)


@pytest.mark.parametrize("narrow", [False, True], ids=["wide", "narrow"])
@every_scene
def test_text_is_german_whole_large_and_clear_of_other_text(scene, narrow, monkeypatch):
    layout = figure_driver.get_renderer(scene.source).get_layout(narrow)
    strips, _ = backdrop.draw_backdrop(scene.backdrop, scene.grid, scene.height, narrow)
    kinds = Label if narrow else Label | Readout  # there, the browser wraps the readouts
    with use_course_style():
        fixed = [collect_backdrop_texts(figure, monkeypatch) for figure in strips]
        for values in figure_driver.generate_test_values(scene):
            panels = scene.draw_foreground(layout.panels, values)
            for words in [scene.format_caption(panels), *figure_driver.collect_texts(panels)]:
                assert not re.search(r"\d\.\d|\bnan\b|\binf\b|\de[-+]\d", words), (words, values)
            for strip, figure in enumerate(strips):
                here = [panel for panel in panels if panel.strip == strip]
                texts = [*fixed[strip], *collect_foreground_texts(figure, here, kinds)]
                assert_no_overlap(texts, figure.bbox.width, layout.strips[strip].height, values)


def assert_no_overlap(texts, width, height, values):
    page = Bbox([[-1, -2], [width + 1, height + 6]])
    for words, box, text in texts:
        assert not re.search(r"\d\.\d", words), words
        assert text.get_size() >= 11, (words, "too small")
        assert page.count_contains(box.corners()) == 4, (words, "cut off", values)
    upright = [(words, box.extents) for words, box, text in texts if text.get_rotation() % 90 == 0]
    for (one, a), (other, b) in itertools.combinations(upright, 2):
        apart = min(a[2], b[2]) - max(a[0], b[0]) < 0.5 or min(a[3], b[3]) - max(a[1], b[1]) < 2.2
        assert apart, (one, "overlaps", other, values)


@every_scene
def test_each_control_can_change_the_picture(scene):
    frame = figure_driver.get_renderer(scene.source).render_frame

    def changes(name, base):
        values = scene.controls[name].values
        tried = (values[0], values[-1], values[len(values) // 3])
        return len({str(frame(base | {name: value})) for value in tried}) > 1

    for name, control in scene.controls.items():
        if isinstance(control, Control):
            assert any(changes(name, base) for base in figure_driver.generate_test_values(scene)), (
                name
            )


@every_scene
def test_a_frame_depends_on_the_controls_alone(scene):
    frame = figure_driver.get_renderer(scene.source).render_frame
    before = frame(scene.defaults)
    for values in itertools.islice(figure_driver.generate_test_values(scene), 1, None, 3):
        frame(values)
    assert frame(scene.defaults) == before


@every_scene
def test_each_handle_moves_a_control_and_survives_any_way(scene):
    show, start = figure_driver.get_renderer(scene.source), figure_driver.encode_position(scene, {})
    ways = [(0, 0), (60, 25), (-45, -70), (5000, -5000), (-5000, 5000)]
    for number, (panel, handle) in enumerate(
        collect_handles(figure_driver.draw_panels(scene.source))
    ):
        points = panel.to_page(handle.points)
        drag_start = points[0] if handle.kind == "point" else np.nanmean(points, axis=0)
        reached = []
        for way, tap in [*((way, False) for way in ways), (ways[0], True), (ways[1], True)]:
            first = drag_start + way if tap else drag_start
            gesture = {
                "handle": number,
                "from": 10 * first,
                "to": 10 * (drag_start + way),
                "tap": tap,
            }
            (frame,) = show.handle_request({"positions": [start], "gesture": gesture})["frames"]
            assert "error" not in frame, (number, way, frame["error"])
            reached.append(frame["position"])
        assert any(position != start for position in reached), number
        assert handle.kind == "area" or reached[0] == start, (number, "jumps when it is grabbed")


WITHOUT_LIBRARIES = """
import json, sys
for name in ("matplotlib", "pandas", "PIL", "IPython", "ipywidgets", "anywidget"):
    sys.modules[name] = None
from reglab.course import figures
from reglab.interactive.frame_renderer import FrameRenderer
for name, layouts, positions in json.load(sys.stdin):
    show = FrameRenderer(figures.get_scene(name), layouts.__getitem__)
    for narrow in (False, True):
        for position in positions:
            (frame,) = show.handle_request({"positions": [position], "narrow": narrow})["frames"]
            assert "slots" in frame, (name, frame)
            print(name)
"""


@pytest.mark.parametrize("chapter", figures.get_scenes_by_chapter(), ids="chapter_{:02}".format)
def test_foregrounds_need_neither_matplotlib_nor_pandas(chapter):
    jobs = [
        (
            name,
            [figure_driver.get_renderer(name).get_layout(narrow) for narrow in (False, True)],
            [
                figure_driver.encode_position(scene, values)
                for values in figure_driver.generate_boundary_values(scene)
            ],
        )
        for name, scene in figures.get_scenes_by_chapter()[chapter].items()
    ]
    command = [sys.executable, "-c", WITHOUT_LIBRARIES]
    done = subprocess.run(command, input=json.dumps(jobs), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert len(done.stdout.split()) == 2 * sum(len(positions) for *_, positions in jobs) > 0
