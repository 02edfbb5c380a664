import numpy as np
import pytest
from matplotlib.figure import Figure

from reglab.interactive.controls import LAMBDAS
from reglab.plotting.lam_axis import (
    compute_lam_edges,
    compute_lam_line,
    compute_lam_position,
    configure_lam_axis,
)


def test_positions_are_logarithmic_with_zero_separated():
    assert compute_lam_position([0.01, 1, 1000]) == pytest.approx([-2, 0, 3])
    spacings = np.diff(compute_lam_position(LAMBDAS))
    assert spacings[0] > 3 * spacings[1:].max() > 0


def test_a_line_is_broken_after_zero():
    x, y = compute_lam_line((0, 1, 10), [[5, 6], [3, 4], [1, 2]])
    np.testing.assert_array_equal(y[:, 0], [5, 5, 5, np.nan, 3, 1])
    assert x[0] < compute_lam_position(0) < x[2]
    assert compute_lam_line((1, 10), [3, 1])[0] == pytest.approx([0, 1])


def test_each_step_lies_inside_its_cell():
    edges, x = compute_lam_edges(LAMBDAS), compute_lam_position(LAMBDAS)
    assert np.all((edges[:-1] < x) & (x < edges[1:]))


@pytest.mark.parametrize("which", "xy")
def test_tick_positions_match_their_labels(which):
    axis = getattr(configure_lam_axis(Figure((9, 4)).subplots(), which), f"{which}axis")
    ticks = {
        label.get_text(): label.get_position()[which == "y"] for label in axis.get_ticklabels()
    }
    for text, lam in {"0": 0, "10⁻⁶": 1e-6, "0,01": 0.01, "1": 1, "10⁶": 1e6}.items():
        assert ticks[text] == pytest.approx(compute_lam_position(lam))
