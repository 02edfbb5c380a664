import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import reglab
from reglab.solver.inputs import Notice

TO_PYTHON = str.maketrans("−·,⁻⁰¹²³⁴⁵⁶⁷⁸⁹₁₂₃", "-*.-0123456789123", "\u202f")


def test_a_model_shows_as_its_formula():
    ring = reglab.load("ring")
    model = reglab.fit(ring["Körpergröße (cm)"], ring["Ringfingerumfang (mm)"])
    assert repr(model) == "h(x) = 5,36235 + 0,268641·x\nmit x = Körpergröße (cm)"


def test_a_rounding_error_is_shown_as_zero():
    x = np.arange(7) / 10
    assert repr(reglab.fit(x, -0.3 * x**2, 3)) == "h(x) = 0 + 0·x − 0,3·x² + 0·x³"


def test_small_coefficients_that_matter_are_kept():
    assert repr(reglab.fit([0, 1e20], [0, 3])) == "h(x) = 0 + 3·10⁻²⁰·x"


def test_names_stay_text():
    X = pd.DataFrame({"Preis $ <b>netto</b> $": [0, 1, 0], "{b}": [0, 0, 1]})
    expected = "h(x) = 1 + 2·x₁ − 1·x₂\nmit x₁ = Preis $ <b>netto</b> $, x₂ = {b}"
    assert repr(reglab.fit(X, [1, 3, 0])) == expected


def test_long_formulas_are_abridged():
    X = np.random.default_rng(0).normal(size=(40, 3))
    expected = "h(x) = 0 + 0·x₁ + 1·x₂ + 0·x₃ + 0·x₁² + … + 2·x₃³  (20 Parameter)"
    assert repr(reglab.fit(X, X[:, 1] + 2 * X[:, 2] ** 3, 3)) == expected


def test_one_of_many_says_so():
    with pytest.warns(Notice):
        assert "eine von vielen" in repr(reglab.fit([1, 1], [2, 4]))


def evaluate_formula(model, X):
    """Return what the printed formula gives at the rows of X, in floating point."""
    line = repr(model).splitlines()[0].removeprefix("h(x) = ")
    line = re.sub("[⁻⁰¹²³⁴-⁹]+", r"**\g<0>", line).translate(TO_PYTHON)
    columns = np.reshape(X, (len(X), -1)).T.astype(float)
    names = {f"x{j + 1}": column for j, column in enumerate(columns)}
    return eval(line.replace("10**", "10.0**"), {"x": columns[0], **names})


def test_the_formula_over_years_gives_the_prediction():
    model = reglab.fit(range(2019, 2024), [12, 15, 21, 31, 43], 2)
    assert evaluate_formula(model, [2021]).round(3) == 21.257


def test_the_formula_over_timestamps_is_centered():
    steps = np.arange(-5, 6)
    model = reglab.fit(1_700_000_300 + 60 * steps, 7 + 216 * steps**3, 3)
    shifted = "(x − 1,7000003·10⁹)"
    assert repr(model) == f"h(x) = 7 + 0·{shifted} + 0·{shifted}² + 0,001·{shifted}³"


@pytest.mark.filterwarnings("ignore::reglab.solver.inputs.Notice")
@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    seed=st.integers(0, 10**6),
    shape=st.sampled_from([(1, degree) for degree in range(10)] + [(2, 1), (2, 3), (3, 2)]),
    scale=st.sampled_from([(0, 1), (2000, 1), (45_000, 30), (1.7e9, 60), (-1e-3, 1e-6)]),
    row_count=st.sampled_from([5, 12, 400]),
    y_offset=st.sampled_from([0, 1e6]),
    penalty=st.sampled_from([(0, False), (0.1, False), (0.1, True)]),
)
def test_the_formula_gives_the_predictions(seed, shape, scale, row_count, y_offset, penalty):
    rng, (feature_count, degree) = np.random.default_rng(seed), shape
    X = scale[0] + scale[1] * rng.uniform(0, 10, (row_count, feature_count))
    y = y_offset + rng.normal(size=row_count)
    model = reglab.fit(X, y, degree, *penalty)
    assert_allclose(evaluate_formula(model, X), model.predict(X), rtol=0, atol=2e-4 * np.ptp(y))


def test_a_flat_model_needs_no_further_digits():
    assert repr(reglab.fit([1, 2, 3], [1, 2, 4], degree=0)) == "h(x) = 2,33333"
    assert repr(reglab.fit([1, 2, 3], [1, 2, 4], lam=1e12)) == "h(x) = 2,33333 + 3·10⁻¹²·x"
