import numpy as np
import pytest
from numpy.testing import assert_allclose

import reglab

pytestmark = pytest.mark.filterwarnings("error")
x, y = [1, 2, 3], [3, 5, 7]


def test_one_step_by_hand():
    descent = reglab.descend(x, y, rate=0.01, steps=1)
    assert_allclose(descent.thetas, [[0, 0], [0.3, 0.68]])
    assert_allclose(descent.errors, [83, 2.02**2 + 3.34**2 + 4.66**2])
    assert repr(descent) == "Gradientenabstieg, 1 Schritt: L von 83,000 auf 36,952"


def test_it_ends_at_the_minimum_and_stays():
    descent = reglab.descend(x, y, rate=0.05, steps=3000, start=[9, -9])
    assert_allclose(descent.thetas[[0, -1]], [[9, -9], [1, 2]])
    assert not descent.diverged


@pytest.mark.parametrize("steps", [3, 3000])
def test_divergence_is_reported_without_warnings(steps):
    descent = reglab.descend(x, y, rate=1, steps=steps)
    assert descent.diverged
    assert descent.thetas.shape == (steps + 1, 2)
    assert np.all(descent.errors[1:] >= descent.errors[:-1])
    assert "divergiert" in repr(descent)
