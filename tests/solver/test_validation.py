import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import reglab
from reglab.solver import cross_validation, grid_search
from reglab.solver.inputs import Notice

pytestmark = pytest.mark.filterwarnings("error", "ignore::reglab.solver.inputs.Notice")
X = np.random.default_rng(0).normal(2, 1, (33, 2))
y = X[:, 0] * X[:, 1] + np.random.default_rng(1).normal(0, 0.3, 33)


def test_split_keeps_pandas_and_rows_together():
    table = pd.DataFrame({"a": range(10), "b": list("abcdefghij")}, index=range(50, 60))
    X_train, X_test, y_train, y_test = reglab.split(table[["a"]], table.b, 0.3)
    assert (len(X_train), len(X_test)) == (7, 3)
    parts = [X_train.join(y_train, how="inner"), X_test.join(y_test, how="inner")]
    pd.testing.assert_frame_equal(pd.concat(parts).sort_index(), table)


def test_split_follows_its_seed_and_leaves_no_side_empty():
    first, again, other = (reglab.split(X, y, seed=seed)[3] for seed in (0, 0, 1))
    assert list(first) == list(again) != list(other)
    assert [len(reglab.split([1, 2, 3], [1, 2, 3], share)[1]) for share in (0.01, 0.99)] == [1, 2]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(k=st.integers(2, 20), more=st.integers(0, 50), shuffle=st.booleans())
def test_folds_share_out_the_rows_evenly(k, more, shuffle):
    tests = reglab.folds(k + more, k, shuffle)
    assert len(tests) == k
    assert sorted(np.concatenate(tests)) == list(range(k + more))
    assert np.ptp([len(rows) for rows in tests]) <= 1


def test_leave_one_out_by_hand():
    cv = reglab.cross_validate([1, 2, 3, 4], [1, 3, 2, 4], k=4)
    assert_allclose(cv.predictions, [2, 12 / 7, 23 / 7, 3])
    assert_allclose([cv.mse, cv.r2_pooled], [65 / 49, -3 / 49])
    assert np.isnan(cv.r2_folds).all()
    with pytest.warns(Notice, match="Zielwerte sind gleich"):
        assert np.isnan(cv.r2_mean)
    assert repr(cv) == (
        "4-fache Kreuzvalidierung: MSE 1,3265; R² im Mittel der Blöcke nicht definiert; "
        "R² über alle Vorhersagen −0,061"
    )


def test_cross_validation_equals_scikit_learn():
    peer = make_pipeline(PolynomialFeatures(3, include_bias=False), StandardScaler(), Ridge(0.5))
    cv = reglab.cross_validate(X, y, 5, degree=3, lam=0.5, standardize=True, shuffle=False)
    assert_allclose(cv.predictions, cross_val_predict(peer, X, y, cv=KFold(5)))
    assert_allclose(cv.r2_folds, cross_val_score(peer, X, y, cv=KFold(5)))


@pytest.mark.parametrize(("degree", "lam"), [(3, 0), (3, 1), (9, 0)])
def test_test_rows_never_change_a_fit(degree, lam):
    x, targets = np.r_[1:10, 1e6], y[:10]
    cv = reglab.cross_validate(x, targets, 5, degree, lam, standardize=True, shuffle=False)
    alone = reglab.fit(x[:8], targets[:8], degree, lam, standardize=True)
    assert_allclose(cv.predictions[8:], alone.predict(x[8:]))


def test_one_notice_for_all_folds():
    with pytest.warns(Notice, match="nicht eindeutig") as caught:
        reglab.cross_validate(X[:11], y[:11], degree=4)
    assert len(caught) == 1


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("batch", [1, cross_validation.MAX_BATCH_SIZE])
def test_search_equals_cross_validation_cell_by_cell(standardize, batch, monkeypatch):
    monkeypatch.setattr(cross_validation, "MAX_BATCH_SIZE", batch)
    degrees, lams = [2, 0, 1, 6], [1, 0, 1e-2]  # degree 6 has more parameters than a fold has rows
    result = reglab.search(X, y, degrees, lams, standardize=standardize, seed=3)
    for (i, j), mse in np.ndenumerate(result.mse):
        cv = reglab.cross_validate(X, y, 5, degrees[i], lams[j], standardize, seed=3)
        assert_allclose([mse, result.r2_pooled[i, j]], [cv.mse, cv.r2_pooled], rtol=1e-6)
    assert result.mse[degrees.index(result.degree), lams.index(result.lam)] == result.mse.min()


def test_ties_go_to_the_simpler_model():
    x = np.arange(20) / 7
    result = reglab.search(x, 1 + 3 * x**2, degrees=range(6, 0, -1))
    assert (
        repr(result) == "Beste von 156 Kombinationen: Grad 2, λ = 0; R² über alle Vorhersagen 1,000"
    )
    assert reglab.search(X, y, degrees=[0], lams=[0, 5, 1]).lam == 5


def test_undefined_fold_scores_do_not_disturb_the_search():
    result = reglab.search([1, 2, 3, 4], [1, 3, 2, 4], degrees=[0, 1], lams=[0], k=4)
    assert_allclose(result.mse, [[20 / 9], [65 / 49]])
    assert result.degree == 1


def test_nan_never_wins():
    errors = np.array([[np.nan, 2], [1, np.nan]])
    assert grid_search._find_simplest_best(errors, np.array([1, 2]), np.array([0, 1])) == (1, 0)


def test_an_overflow_at_high_degrees_does_not_affect_low_ones():
    x = np.r_[np.arange(19.0), 1e60]
    result = reglab.search(x, y[:20], degrees=[0, 9], lams=[1], standardize=True)
    assert result.degree == 0
    assert_allclose(result.mse[0], reglab.cross_validate(x, y[:20], degree=0).mse)


def test_equal_targets():
    with pytest.warns(Notice, match="Zielwerte sind gleich"):
        result = reglab.search(X, np.full(33, 0.1), degrees=[1, 2])
    assert result.degree == 1
    assert_array_equal(result.mse, 0)
    assert np.isnan(result.r2_pooled).all()


def test_progress_counts_up_to_its_total():
    calls = []
    reglab.search(X, y, degrees=[1, 2], progress=lambda *call: calls.append(call))
    assert len(calls) > 1
    assert calls == sorted(set(calls))
    assert calls[-1] == (10, 10)


def test_search_on_a_tall_table_equals_scikit_learn():
    rng = np.random.default_rng(0)
    x = rng.random((140_003, 1))
    targets = np.sin(6 * x[:, 0]) + rng.standard_normal(len(x))
    peer = make_pipeline(PolynomialFeatures(3, include_bias=False), Ridge(2))
    expected = np.mean((targets - cross_val_predict(peer, x, targets, cv=KFold(2))) ** 2)
    assert_allclose(reglab.search(x, targets, [3, 5], [2], k=2, shuffle=False).mse[0], expected)


@pytest.mark.parametrize(
    ("m", "n", "highest"), [(10, 1, 9), (30, 2, 4), (400, 5, 3), (400, 10, 2), (100, 50, 1)]
)
def test_search_tries_the_degrees_that_suit_the_table(m, n, highest):
    X = np.random.default_rng(0).normal(size=(m, n))
    result = reglab.search(X, X.sum(axis=1), lams=[1])
    assert list(result.degrees) == list(range(1, highest + 1))


def test_folds_of_any_sizes():
    tests = np.split(np.arange(33), [3, 20, 23])
    predictions, unique = cross_validation.predict_out_of_fold(X, y, tests, 1, [0, 2])
    cv = [(np.setdiff1d(np.arange(33), test), test) for test in tests]
    assert_allclose(predictions, [cross_val_predict(Ridge(lam), X, y, cv=cv) for lam in (0, 2)])
    assert unique.all()
