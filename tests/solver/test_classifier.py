import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import RidgeClassifier

import reglab


@pytest.mark.parametrize(("low", "high"), [("m", "w"), (0, 1), (-1, 1), (False, True), (2.5, 7.0)])
def test_any_two_labels(low, high):
    classifier = reglab.fit_classifier([0, 2], [high, low])
    assert classifier.classes == (low, high)
    assert_allclose(classifier.model.theta, [1, -1])
    assert classifier.predict([0, 1, 2]).tolist() == [high, high, low]
    assert repr(classifier) == f"„{high}“ für h(x) ≥ 0, sonst „{low}“\nh(x) = 1 − 1·x"


def test_three_people():
    X, labels = [[91, 190], [60, 170], [41, 160]], ["m", "w", "w"]
    assert reglab.fit_classifier(X, labels).predict(X).tolist() == labels


def test_degree_2_separates_xor():
    X, labels = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert reglab.fit_classifier(X, labels, 2, lam=1e-3).predict(X).tolist() == labels


def test_penguins_equal_scikit_learn():
    penguins = reglab.load("penguins").dropna()
    X, labels = penguins[["Schnabelhöhe (mm)", "Masse (g)"]], penguins["Geschlecht"]
    classifier, peer = reglab.fit_classifier(X, labels, lam=2), RidgeClassifier(2).fit(X, labels)
    assert_allclose(classifier.model.theta, np.r_[peer.intercept_, peer.coef_.ravel()])
    assert_array_equal(classifier.predict(X), peer.predict(X))
