"""`reglab.figure` and `reglab.explore`, without a browser."""

import base64
import io

import matplotlib
import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as open_widgets
from PIL import Image

import reglab
from reglab.hosts.jupyter.server_extension import WIDGET_VIEW_MIME_TYPE, remove_widget_views

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def request_frame(live, position):
    replies = []
    live.send = replies.append
    live._handle_custom_msg({"id": 7, "positions": [position], "staged": True}, [])
    assert replies[0]["id"] == 7
    return replies[0]["frames"][0]


def test_keywords_set_the_controls_and_reset_restores_them():
    live = reglab.figure(15, degree=np.int64(3), lam=0.3)
    live.controls["degree"].value, live.controls["lam"].value = 7, 10
    live.reset()
    assert live.values == {"degree": 3, "lam": 0.3, "standardize": False}
    assert reglab.figure(15).values == {"degree": 9, "lam": 0.2, "standardize": False}


@pytest.mark.parametrize(
    ("name", "values", "expected_message"),
    [
        (16, {}, "keine Abbildung 16"),
        (15, {"degree": 2.5}, "„Grad“ nimmt die Werte 1, 2"),
        (15, {"lam": -1}, "Zahlen von 0 bis"),
        (15, {"lam": [1, 2]}, "einzelnen Wert"),
        (15, {"grad": 2}, "Sie hat: degree, lam, standardize"),
    ],
)
def test_bad_arguments_name_the_cause(name, values, expected_message):
    with pytest.raises((TypeError, ValueError), match=expected_message):
        reglab.figure(name, **values)


def test_output_has_widget_and_image_and_is_saved_without_the_widget():
    data, metadata = reglab.figure(15)._repr_mimebundle_()
    assert Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).width == 1800
    assert WIDGET_VIEW_MIME_TYPE in data
    other_output = {"data": {WIDGET_VIEW_MIME_TYPE: {}}, "metadata": {}}
    remove_widget_views(
        {"cells": [{"outputs": [{"data": data, "metadata": metadata}, other_output]}]}
    )
    assert set(data) == {"image/png", "text/plain"}
    assert WIDGET_VIEW_MIME_TYPE in other_output["data"]


def test_explore_preserves_the_users_matplotlib_settings(tmp_path):
    with matplotlib.rc_context({"font.size": 23, "axes.grid": False}):
        before = dict(matplotlib.rcParams)
        reglab.explore(lambda ax: ax.plot([1])).save(tmp_path / "own.png")
        assert dict(matplotlib.rcParams) == before


def test_a_closed_figure_leaves_no_widget():
    before = set(open_widgets)
    live = reglab.figure(15)
    assert set(open_widgets) > before
    live.close()
    assert set(open_widgets) == before


def test_invalid_value_is_rejected_and_changes_nothing():
    live = reglab.figure(15)
    with pytest.raises(ValueError, match="„Grad“ nimmt"):
        live.controls["degree"].value = 12
    assert live.values["degree"] == 9


@pytest.mark.parametrize("position", [[], [99, -1, "x"], [None, 0.5, [1]], [8, 17, 0, 4]])
def test_invalid_position_renders_the_defaults(position):
    assert request_frame(reglab.figure(15), position)["position"] == [8, 17, 0]


def test_saved_file_lists_non_default_settings(tmp_path):
    live, path = reglab.figure(15, lam=0.3), tmp_path / "ridge.svg"
    live.controls["standardize"].value = True
    live.save(path)
    assert "Eingestellt: λ = 0,3; Standardisieren: an<" in path.read_text(encoding="utf-8")
    reglab.figure(15, lam=0.2).save(path)
    assert "Eingestellt" not in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "expected_message"), [("a/b.png", "Ordner"), ("b.docx", "docx")])
def test_save_errors_name_the_cause(tmp_path, name, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        reglab.figure(15).save(tmp_path / name)


def test_explore_passes_the_values_and_reports_exceptions():
    calls = []

    def draw(ax, a, grid):
        calls.append((a, grid))
        ax.set_title("Preis $ <b>#123456</b> $ \\frac{")
        ax.plot([0, 1 / a])

    live = reglab.explore(draw, a=[1, 2, 0], grid=True)
    frame = request_frame(live, [1, 0])
    assert calls[-1] == (2, False)
    assert "Preis $ &lt;b&gt;#123456&lt;/b&gt; $ \\frac{" in frame["stage"]
    assert "ax.plot([0, 1 / a])\nZeroDivisionError" in request_frame(live, [2, 0])["error"]
    assert request_frame(live, [1, 0]) == frame


def test_explore_figures_share_no_artists():
    reglab.explore(lambda ax: ax.figure.suptitle("Geheim"))
    assert "Geheim" not in request_frame(reglab.explore(lambda ax: ax.plot([1])), [])["stage"]


def test_explore_accepts_start_label_and_arbitrary_steps():
    a = {"steps": [0.0, 1.0], "start": 0.25, "label": "Steigung <a>"}
    live = reglab.explore(lambda ax, a, f, on: None, a=a, f=[np.sin, None], on={"start": True})
    live.controls["f"].value = None
    assert live.values == {"a": 0.25, "f": None, "on": True}
    assert "Steigung &lt;a&gt;" in live.description["controls"]


def test_explore_keeps_a_frame_of_100_000_points_below_1_mb():
    points = np.random.default_rng(0).normal(size=(2, 100_000))
    assert len(request_frame(reglab.explore(lambda ax: ax.scatter(*points)), [])["stage"]) < 1e6


@pytest.mark.parametrize("steps", [3, "abc", [], range(10**9)])
def test_explore_rejects_invalid_steps(steps):
    with pytest.raises((TypeError, ValueError), match="Stufen"):
        reglab.explore(lambda ax, a: None, a=steps)
