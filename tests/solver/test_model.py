import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import reglab
from reglab.solver.model import NotUniqueWarning

pytestmark = pytest.mark.filterwarnings("error")
quick = settings(derandomize=True, deadline=None, max_examples=40)
TWINS = [[1, 1], [2, 2], [3, 3]]


def generate_sample(m, n, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(1, 2, (m, n)), rng.normal(size=m)


@pytest.mark.parametrize("degree", [3, 6, 10])
def test_calendar_years_as_integers(degree):
    x = np.arange(2015, 2026)
    assert_allclose(reglab.fit(x, (x - 2020) ** 3, degree).predict([2026]), [216])


def test_theta_is_in_the_units_given():
    assert_allclose(reglab.fit([10, 20, 30], [21, 41, 61], standardize=True).theta, [1, 2])


def test_equal_columns_give_the_least_norm_and_one_notice():
    with pytest.warns(NotUniqueWarning, match="nicht eindeutig") as caught:
        model = reglab.fit(TWINS, [3, 5, 7])
        assert_allclose(model.theta, [1, 1, 1])
    assert not model.unique
    (notice,) = caught
    text = warnings.formatwarning(notice.message, notice.category, notice.filename, notice.lineno)
    assert text == f"reglab:0: NotUniqueWarning: {notice.message}\n"


def test_ridge_makes_equal_columns_unique():
    model = reglab.fit(TWINS, [3, 5, 7], lam=2)
    assert model.unique
    assert_allclose(model.theta, [7 / 3, 2 / 3, 2 / 3])


def test_the_same_feature_in_two_units_is_noticed():
    celsius, y = generate_sample(30, 1)
    with pytest.warns(NotUniqueWarning):
        model = reglab.fit(np.c_[celsius, celsius + 273.15], y)
    assert_allclose(model.predict([5, 278.15]), reglab.fit(celsius, y).predict(5))


def test_theta_0_is_free():
    x, y = [1, 2, 3], [103, 105, 107]
    assert_allclose(reglab.fit(x, y, lam=2).theta, [103, 1])
    assert_allclose(reglab.fit(x, y, lam=1e12).predict([0, 9]), [105, 105])
    assert_allclose(reglab.fit(x, y, lam=1e12).theta[1], 4 / (2 + 1e12))


def test_ring_at_degree_9_passes_through_the_mean_of_each_height():
    ring = reglab.load("ring").set_axis(["x", "y"], axis=1)
    with pytest.warns(NotUniqueWarning):
        model = reglab.fit(ring.x, ring.y, 9)
    assert_allclose(model.predict(ring.x), ring.groupby("x").y.transform("mean"))


def test_scaling_is_learnt_from_the_training_rows():
    assert_allclose(reglab.fit([0, 2], [0, 2], lam=2, standardize=True).predict(10), [5.5])


@pytest.mark.parametrize("constant", [0, 0.1, 1e9])
@pytest.mark.parametrize("standardize", [False, True])
def test_a_constant_column_changes_nothing(constant, standardize):
    x, y = generate_sample(12, 1)
    X = np.c_[x, np.full(12, constant)]
    with pytest.warns(NotUniqueWarning):
        models = {lam: reglab.fit(X, y, 1, lam, standardize) for lam in (0, 3)}
    for lam, model in models.items():
        expected = [*reglab.fit(x, y, 1, lam, standardize).theta, 0]
        assert_allclose(model.theta, expected, atol=1e-12)


def test_one_row():
    with pytest.warns(NotUniqueWarning):
        assert_allclose(reglab.fit([3], [7], 2).predict([3, 5]), [7, 7])


@pytest.mark.parametrize("scale", [1e-200, 1e-30, 1e30, 1e200])
@pytest.mark.parametrize("lam", [0, 1])
def test_extreme_scales(scale, lam):
    x, y = generate_sample(20, 1)
    expected = reglab.fit(x, y, 9, lam, standardize=True).predict(x)
    model = reglab.fit(x * scale, y * scale, 9, lam, standardize=True)
    assert_allclose(model.predict(x * scale) / scale, expected)


def test_raw_ridge_at_extreme_scales_is_all_or_nothing():
    x, y = generate_sample(20, 1)
    assert_allclose(reglab.fit(x * 1e-200, y, 9, 1).predict(x * 1e-200), y.mean())
    assert_allclose(reglab.fit(x * 1e-200, y, 9, 1).theta[0], y.mean())
    free = reglab.fit(x, y, 9).predict(x)
    assert_allclose(reglab.fit(x * 1e200, y, 9, 1).predict(x * 1e200), free)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(("m", "n", "degree"), [(50, 3, 3), (8, 60, 1), (6, 3, 2), (70_001, 4, 2)])
def test_ridge_equals_scikit_learn(m, n, degree, standardize):
    X, y = generate_sample(m, n)
    scaler = StandardScaler(with_mean=False, with_std=standardize)
    peer = make_pipeline(PolynomialFeatures(degree, include_bias=False), scaler, Ridge(0.7))
    model = reglab.fit(X, y, degree, 0.7, standardize)
    assert_allclose(model.predict(X + 1), peer.fit(X, y).predict(X + 1), atol=1e-10)
    slopes = peer[-1].coef_ / (scaler.scale_ if standardize else 1)
    assert_allclose(model.theta, [peer[-1].intercept_, *slopes], atol=1e-10)


def test_diabetes_equals_scikit_learn():
    X = reglab.load("diabetes")
    y = X.pop("Krankheitsverlauf")
    peer = LinearRegression().fit(X, y)
    assert_allclose(reglab.fit(X, y).theta, [peer.intercept_, *peer.coef_])
    peer = make_pipeline(StandardScaler(), Ridge(10)).fit(X, y)
    assert_allclose(reglab.fit(X, y, lam=10, standardize=True).predict(X), peer.predict(X))


def test_columns_are_matched_by_name():
    table = pd.DataFrame({"a": [1, 2, 4], "b": [1, 0, 0], "Text": list("xyz")})
    model = reglab.fit(table[["a", "b"]], [11, 2, 4])
    assert_allclose(model.predict(table[["Text", "b", "a"]]), [11, 2, 4])
    assert_allclose(model.predict(pd.Series({"b": 1, "a": 2})), [12])
    assert_allclose(model.predict([2, 1]), [12])
    with pytest.raises(ValueError, match="fehlen.*„b“"):
        model.predict(table[["a", "Text"]])


def test_changing_the_data_later_leaves_the_model_alone():
    x, y = np.array([1.0, 2, 3]), np.array([3.0, 5, 7])
    model, models = reglab.fit(x, y), reglab.fit_many(x, y[None])
    x[:], y[:] = 0, 0
    assert_allclose(model.theta, [1, 2])
    assert_allclose(models.fitted, [[3, 5, 7]])


@pytest.mark.parametrize("shape", [(12,), (5, 12), (5, 12, 2)])
@pytest.mark.parametrize(("lam", "standardize"), [(0, False), (0.3, False), (0.3, True)])
def test_fit_many_equals_single_fits(shape, lam, standardize):
    rng = np.random.default_rng(0)
    X, Y, new = rng.normal(size=shape), rng.normal(size=(5, 12)), rng.normal(size=(3, *shape[2:]))
    models = reglab.fit_many(X, Y, 2, lam, standardize)
    for i, y in enumerate(Y):
        x = X if X.ndim == 1 else X[i]
        model = reglab.fit(x, y, 2, lam, standardize)
        assert_allclose(models.theta[i], model.theta)
        assert_allclose(models.fitted[i], model.predict(x))
        assert_allclose(models.predict(new)[i], model.predict(new))


def test_fit_many_with_some_singular_sets_gives_one_notice():
    with pytest.warns(NotUniqueWarning) as caught:
        models = reglab.fit_many([[1, 2, 3], [2, 2, 2], [0, 0, 0]], [[3, 5, 7]] * 3)
    assert len(caught) == 1
    assert_allclose(models.theta, [[1, 2], [5, 0], [5, 0]], atol=1e-12)


problems = given(
    seed=st.integers(0, 2**32), n=st.integers(1, 3), degree=st.integers(0, 3), lam=st.floats(0, 1e3)
)


@quick
@problems
def test_the_gradient_vanishes(seed, n, degree, lam):
    X, y = generate_sample(30, n, seed)
    A, theta = PolynomialFeatures(degree).fit_transform(X), reglab.fit(X, y, degree, lam).theta
    assert_allclose(A.T @ (y - A @ theta), [0, *(lam * theta[1:])], atol=1e-7)


@quick
@problems
def test_doubled_rows_in_any_order_need_doubled_lam(seed, n, degree, lam):
    X, y = generate_sample(30, n, seed)
    doubled = reglab.fit(np.r_[X, X[::-1]], np.r_[y, y[::-1]], degree, 2 * lam, True)
    assert_allclose(doubled.theta, reglab.fit(X, y, degree, lam, True).theta, atol=1e-9)


@quick
@problems
def test_units_do_not_matter_once_standardised(seed, n, degree, lam):
    X, y = generate_sample(30, n, seed)
    scaled = X * [1e3, -1e-4, 7][:n]
    expected = 3 * reglab.fit(X, y, degree, lam, True).predict(X) + 100
    assert_allclose(reglab.fit(scaled, 3 * y + 100, degree, lam, True).predict(scaled), expected)


def test_a_moved_model_takes_the_moved_values():
    x = np.arange(9.0)
    model = reglab.fit(x, x**2, 2)
    model.translate_features([100], ["Tag"])
    assert_allclose(model.predict(pd.DataFrame({"a": [0], "Tag": [103]})), [9])
    assert repr(model) == "h(x) = 10\u202f000 − 200·x + 1·x²\nmit x = Tag"


@pytest.mark.parametrize("degree", [0, 2])
def test_ridge_without_a_usable_column_gives_the_mean(degree):
    assert_allclose(reglab.fit([5, 5], [1, 3], degree, 1).theta, [2, 0, 0][: degree + 1])


@pytest.mark.parametrize("noise", [0, 1])
def test_a_tall_table_keeps_its_digits(noise):
    X, y = generate_sample(50_000, 3)
    y = X @ [1, -2, 3] + noise * y
    expected = np.linalg.lstsq(np.c_[np.ones(len(y)), X], y)[0]
    assert_allclose(reglab.fit(X, y).theta, expected, atol=1e-11)
