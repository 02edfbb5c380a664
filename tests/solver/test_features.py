import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import reglab

X = np.random.default_rng(0).normal(3, 2, (8, 3))


@pytest.mark.parametrize(("degree", "columns"), [(1, 3), (2, 9), (4, 34)])
def test_columns_come_in_scikit_learns_order(degree, columns):
    features = reglab.polynomial_features(X, degree)
    assert features.shape == (8, columns)
    assert_allclose(features, PolynomialFeatures(degree, include_bias=False).fit_transform(X))


def test_integers_do_not_overflow():
    assert_allclose(reglab.polynomial_features([2025], 15)[0, -1], float(2025**15))


def test_standardize_learns_from_like():
    assert_allclose(reglab.standardize(X), StandardScaler().fit_transform(X))
    expected = StandardScaler().fit(X[:5]).transform(X[5:])
    assert_allclose(reglab.standardize(X[5:], like=X[:5]), expected)
    table = pd.DataFrame(X, columns=list("abc"))
    assert_allclose(reglab.standardize(table[5:][list("cab")], like=table[:5]), expected)


def test_flat_stays_flat_at_any_scale():
    assert reglab.standardize([1e200, 3e200]).tolist() == pytest.approx([-1, 1])


def test_a_single_example_written_flat_comes_back_as_a_row():
    assert reglab.standardize([2, 30], like=[[0, 0], [2, 20]]).tolist() == [[1, 2]]


def test_a_constant_column_becomes_zero():
    assert_array_equal(reglab.standardize([0.1] * 3), [0, 0, 0])
