"""Answers found in another way than the worked solutions pass."""

import math

import numpy as np
import pytest
from sklearn.linear_model import RidgeClassifier

import reglab


def compute_distances_by_projection(X, theta):
    """The least squares step from each row to the boundary is the perpendicular."""
    values = [theta[0] + row @ theta[1:] for row in X]
    steps = [np.linalg.lstsq([theta[1:]], [value])[0] for value in values]
    return [math.copysign(math.hypot(*s), value) for s, value in zip(steps, values, strict=True)]


def compute_errors_by_loop(X, y, theta):
    absolute = squared = wrong = 0
    for row, label in zip(X, y, strict=True):
        h = np.dot([1, *row], theta)
        absolute += abs(label - h)
        squared += (label - h) ** 2
        wrong += (h < 0) == (label == 1)
    return [absolute, squared, wrong]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("vector_facts", {"Skalarprodukt": 2, "Kosinus": 0.13, "v normiert": [0.8, 0, -0.6]}),
        ("plane_theta", [-12, 2, -1, 2]),
        ("signed_distances", compute_distances_by_projection),
        ("three_errors", compute_errors_by_loop),
        ("xor_theta", (-1, 2, 2, -4)),
    ],
)
def test_an_independent_answer_passes(name, answer):
    assert reglab.check(name, answer).passed


def test_scikit_learn_finds_the_telling_feature_and_the_counts_of_the_explanation():
    birds = reglab.load("penguins").dropna().query("Art != 'Eselspinguin'")
    wrong = {}
    for column in birds.select_dtypes("number"):
        X, species = birds[[column]].to_numpy(), birds["Art"].to_numpy()
        wrong[column] = sum(RidgeClassifier(alpha=0).fit(X, species).predict(X) != species)
    best = min(wrong, key=wrong.get)
    assert reglab.check("telling_feature", {"Merkmal": best, "Fehler": wrong[best]}).passed
    assert (len(birds), list(wrong.values())) == (214, [9, 68, 57, 68])


def test_the_same_plane_with_its_normal_reversed_is_not_called_a_wrong_constant():
    assert "Die Ebene stimmt" in str(reglab.check("plane_theta", [12, -2, 1, -2]))


@pytest.mark.parametrize("column", ["Schnabellaenge", "schnabellänge", "Schnabellaenge (mm)"])
def test_the_telling_feature_in_other_spellings(column):
    assert reglab.check("telling_feature", {"Merkmal": column, "Fehler": 9}).passed
