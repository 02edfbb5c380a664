import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reglab
from reglab.course import figures
from reglab.interactive.frame_renderer import FrameRenderer
from support import figure_driver


def read_text(points, **values):
    return figure_driver.read_text("spielwiese", points=tuple(points), **values)


def test_numbers_worked_out_by_hand():
    shown = read_text([(1, 1), (2, 3), (3, 2), (4, 4)])  # leave-one-out: 65/49
    for line in ("θ₀ = 0,5", "θ₁ = 0,8", "L = 1,8", "R² = 0,640", "MSE = 1,327"):
        assert line in shown.splitlines()


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ([], "Ohne Punkte kein Modell"),
        ([(1, 2)], "Ein Punkt allein"),
        ([(1, 2), (1, 5), (1, 6)], "Alle x sind gleich"),
        ([(1, 2), (2, 2), (3, 2)], "kein R²"),
        ([(1, 2), (2, 3)], "zu wenige Punkte"),
    ],
)
def test_too_little_data_says_so(points, words):
    assert words in read_text(points)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 10), st.integers(1, 9)), max_size=12),
    st.integers(1, 9),
    st.sampled_from([0.0, 1e-6, 1.0, 1e6]),
    st.booleans(),
)
def test_any_points_give_a_picture_in_german(points, degree, lam, standardize):
    shown = read_text(points, degree=degree, lam=lam, standardize=standardize, squares=True)
    assert not re.search(r"nan|inf|nicht definiert|\d\.\d", shown)


def test_a_tap_adds_or_removes_and_a_drag_moves():
    points = ((1.0, 2.0), (9.0, 8.0))

    def after(*way):
        return figure_driver.perform_gesture("spielwiese", *way, points=points)["points"]

    assert after((5, 3)) == (*points, (5, 3))
    assert after((1.1, 2)) == ((9, 8),)
    assert after((9.1, 8), (4.1, 1)) == ((1, 2), (4, 1))
    assert after((9, 8), (9, 500)) == ((1, 2), (9, 10))


def test_own_points_and_labels_come_in_and_go_out_unchanged(tmp_path):
    table = pd.DataFrame({"Preis $ <b>netto</b> $": [1e6 / 3, 2e6, 3e6], "y": [0.1, 0.2, 0.7]})
    live = reglab.playground(table.iloc[:, :1], table["y"], degree=2)
    assert np.array_equal(live.points, table.to_numpy().T)
    assert "Preis $ &lt;b&gt;netto&lt;/b&gt; $" in live.description["first"]["stage"]
    again = FrameRenderer(figures.get_scene(live.scene.source)).handle_request(
        {"positions": [live.position], "press": 4}
    )
    live.position = again["frames"][0]["position"]
    assert (live.x[0], len(live.y)) == (1e6 / 3, 4)
    live.save(tmp_path / "own.svg")
    saved = (tmp_path / "own.svg").read_text(encoding="utf-8")
    assert "Grad = 2; Punkte verändert" in saved
    assert "Klicken" not in saved


@pytest.mark.parametrize("x", [[], [5], [0, 0], [1e-9, 2e-9], [1.7e9, 1.7e9 + 1], [-1e100, 1e100]])
def test_any_scale_has_a_window(x):
    (frame,) = reglab.playground(x, x).description["first"]["frames"]
    assert "error" not in frame


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        ([1, 2], None, "x und y"),
        ([[1, 2], [3, 4]], [1, 2], "ein Merkmal"),
        (range(501), range(501), "500 Punkte"),
    ],
)
def test_what_does_not_fit_is_refused(x, y, words):
    with pytest.raises(ValueError, match=words):
        reglab.playground(x, y)
