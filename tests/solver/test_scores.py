import math

import numpy as np
import pytest
from sklearn.metrics import r2_score

import reglab
from reglab.solver.inputs import Notice

y, y_hat = np.array([1.0, 3, 2, 4]), np.array([2.0, 2, 2, 6])


def test_a_column_and_a_flat_vector_do_not_broadcast():
    assert reglab.squared_error(y[:, None], y_hat) == 6
    assert reglab.r2(y[:, None], y_hat) == pytest.approx(-0.2)


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_r2_at_any_scale(scale):
    assert reglab.r2(y * scale, y_hat * scale) == pytest.approx(r2_score(y, y_hat))


def test_r2_of_equal_targets_is_nan_with_the_reason():
    with pytest.warns(Notice, match="Alle Zielwerte sind gleich"):
        assert math.isnan(reglab.r2([0.1, 0.1, 0.1], [0.1, 0.1, 0.2]))
