"""The four figures of a table with categories, dates and a log target."""

from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reglab
from reglab.interactive.frame_renderer import FrameRenderer
from reglab.plotting.primitives import Area, Line
from reglab.workflow.axes import DATA_POINT, FAINT_POINT
from reglab.workflow.date_ticks import compute_date_ticks
from reglab.workflow.scenes import LEVEL_MEAN
from support.figure_driver import collect_texts, encode_position, generate_boundary_values


@pytest.fixture(scope="module")
def sales():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "Tag": pd.date_range("2020-01-01", periods=200, freq="5D"),
            "Filiale": rng.choice(["Nord", "Süd", "West"], 200, p=[0.5, 0.3, 0.2]),
            "Preis": rng.uniform(1, 3, 200),
        }
    )
    log_y = np.linspace(5, 6, 200) + (X["Filiale"] == "Süd") - X["Preis"] / 2
    return X, np.exp(log_y + rng.normal(0, 0.1, 200)).rename("Umsatz")


@pytest.fixture(scope="module")
def tuned(sales):
    return reglab.tune(*sales, [1, 2], time="Tag", log_target=True)


def draw_panel(figure, **values):
    scene = figure.scene
    (panel,) = scene.draw_foreground(scene.render_layout().panels, scene.defaults | values)
    return panel


def get_points(panel, style):
    return next(m.points for m in panel.marks if isinstance(m, Line) and m.style == style)


def test_a_category_shows_its_levels_with_their_means(sales):
    X, y = sales
    panel = draw_panel(reglab.plot_examples(X, y), feature=2)
    assert list(collect_texts([panel]))[:4] == ["Nord", "Süd", "West", "Filiale"]
    expected = np.c_[[1 / 6, 3 / 6, 5 / 6], y.groupby(X["Filiale"]).mean()]
    assert get_points(panel, LEVEL_MEAN) == pytest.approx(expected)


def test_a_date_axis_shows_dates(sales):
    texts = set(collect_texts([draw_panel(reglab.plot_examples(*sales), feature=1)]))
    assert {"01/2021", "07/2021", "01/2022"} <= texts


def test_many_levels_are_labelled_without_overlap():
    X = pd.DataFrame({"Kreis": [f"Landkreis Nummer {i % 40}" for i in range(200)]})
    *labels, _, _, footnote = collect_texts([draw_panel(reglab.plot_examples(X, range(200)))])
    assert len(labels) == 10
    assert "jede 4. von 40 Kategorien" in footnote


def test_residuals_of_a_log_target_are_on_the_log_scale_without_the_earliest_rows(tuned):
    panel = draw_panel(tuned.plot_residuals())
    residuals = get_points(panel, DATA_POINT)[:, 1]
    assert len(residuals) == sum(map(len, tuned.folds)) < 200
    assert residuals.std() == pytest.approx(0.1, abs=0.03)  # the simulated noise


@pytest.mark.parametrize(("x0", "level"), [(-50, "Nord"), (50, "Süd"), (150, "West")])
def test_the_slice_of_a_category_has_the_intervals_of_forecast(tuned, x0, level):
    panel = draw_panel(tuned.plot_forecast(), feature=2, x0=x0)
    expected = tuned.forecast(tuned.typical_values | {"Filiale": level})
    assert f"Bei {level}: ŷ = {expected.value:.4g}".replace(".", ",") in collect_texts([panel])
    (band,) = (mark for mark in panel.marks if isinstance(mark, Area))
    bounds = band.polygons[["Nord", "Süd", "West"].index(level)][:, 1]
    assert (bounds.min(), bounds.max()) == pytest.approx((expected.lower, expected.upper))


def test_the_slice_fades_the_rows_that_its_curve_does_not_describe(sales, tuned):
    X, y = sales
    panel = draw_panel(tuned.plot_forecast(), feature=3)
    is_reference = X["Filiale"] == "Nord"
    assert get_points(panel, DATA_POINT)[:, 1].tolist() == y[is_reference].tolist()
    assert get_points(panel, FAINT_POINT)[:, 1].tolist() == y[~is_reference].tolist()


@pytest.mark.parametrize("narrow", [False, True])
def test_every_control_gives_a_frame(sales, tuned, narrow):
    figures = tuned.plot_search(), tuned.plot_residuals(), tuned.plot_forecast()
    for scene in (figure.scene for figure in (reglab.plot_examples(*sales), *figures)):
        positions = [encode_position(scene, values) for values in generate_boundary_values(scene)]
        renderer = FrameRenderer(scene)
        for position in positions:
            (frame,) = renderer.handle_request({"positions": [position], "narrow": narrow})[
                "frames"
            ]
            assert "error" not in frame, frame["error"]


def test_year_ticks_fall_on_the_first_of_january():
    low, high, first = ((date(year, 1, 1) - date(1970, 1, 1)).days for year in (1881, 2024, 1900))
    ticks, labels = compute_date_ticks(low, high, 6)
    assert (ticks[0], labels) == (first, ["1900", "1950", "2000"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.floats(-1e5, 1e5), st.floats(-3, 5), st.integers(4, 8))
def test_any_period_gets_a_few_distinct_ticks(low, exponent, max_intervals):
    high = low + 10**exponent
    ticks, labels = compute_date_ticks(low, high, max_intervals)
    assert 1 <= len(ticks) == len(set(labels)) <= max_intervals + 1
    assert low - 2e-5 <= ticks[0] <= ticks[-1] <= high + 2e-5
