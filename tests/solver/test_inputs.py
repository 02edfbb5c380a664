from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import reglab
from reglab import fit
from reglab.errors import InvalidTypeError, InvalidValueError

x, y = [1, 2, 3], [3, 5, 7]
REFUSALS = [
    (lambda: fit([1, np.nan, 3], y), r"X enthält eine Lücke \(NaN\) in Zeile 2"),
    (lambda: fit([1, None, 3], y), "Lücke"),
    (lambda: fit(pd.DataFrame({"a": x, "b": pd.array([1, 2, None])}), y), "Lücke.*3, Spalte „b“"),
    (lambda: fit(x, [3, 5, np.inf]), "y enthält einen unendlichen Wert"),
    (lambda: fit([], []), "leer"),
    (lambda: fit(x, [3, 5]), "verschieden lang: 3 und 2"),
    (lambda: fit([[1, 2], [3]], [3, 5]), "nicht alle gleich lang"),
    (lambda: fit([1, "2", 3], y), "Text statt einer Zahl in Zeile 2"),
    (lambda: fit(pd.DataFrame({"a": x, "Art": list("uvw")}), y), "Text.*Spalte „Art“"),
    (lambda: fit(pd.date_range("2020", periods=3), y), "Datums"),
    (lambda: fit([1j, 2, 3], y), "complex"),
    (lambda: fit(np.ones((3, 1, 1)), y), "Tabelle"),
    (lambda: fit(x, np.ones((3, 2))), "einzelne Spalte"),
    (lambda: fit(x, y, lam=-1), "λ.*negativ"),
    (lambda: fit(x, y, lam=np.nan), "λ.*endlich"),
    (lambda: fit(x, y, lam="1"), "λ.*Zahl"),
    (lambda: fit(x, y, degree=2.5), "Grad.*ganze Zahl"),
    (lambda: fit(x, y, degree=-1), "Grad.*von 0 bis 30"),
    (lambda: fit(np.ones((3, 50)), y, degree=9), "12565671260 Spalten.*Grenze.*2000"),
    (lambda: fit(np.add(x, 1e14), y, degree=30, lam=1), "zu groß.*Mittelwert"),
    (lambda: fit(x, y).predict([[1, 2]]), "Spalten.*2 statt 1"),
    (lambda: reglab.fit_many(x, y), "Formen"),
    (lambda: reglab.polynomial_features(np.ones((3, 50)), 9), "Grenze"),
    (lambda: reglab.polynomial_features([1e200], 2), "zu groß"),
    (lambda: reglab.r2(y, [1, 2]), "verschieden lang"),
    (lambda: reglab.cross_validate(x, y, k=4), r"\(k\).*von 2 bis 3"),
    (lambda: reglab.cross_validate(x, y, k=2, seed=-1), "seed"),
    (lambda: reglab.cross_validate(range(20_000), range(20_000), k=20_000), "Grenze.*5000"),
    (lambda: reglab.search(x, y, lams=[], k=3), "lams ist leer"),
    (lambda: reglab.split(x, y, test_share=20), "zwischen 0 und 1"),
    (lambda: reglab.split([1], [1]), "zwei Zeilen"),
    (lambda: reglab.descend(x, y, -1), "Lernrate"),
    (lambda: reglab.descend(x, y, 0.1, start=[1]), "start braucht 2"),
    (lambda: reglab.decompose([[1, 2]], [1, 2, 3], 1), "Formen"),
    (lambda: reglab.bias_variance(np.sin, x, 1, -1), "σ"),
    (lambda: reglab.bias_variance(np.sin, x, 1, 1, sets=10**9), "sets"),
    (lambda: reglab.bias_variance(y, x, 1, 1), "Funktion"),
    (lambda: reglab.fit_classifier(x, list("abc")), "zwei Klassen, hat aber 3"),
    (lambda: reglab.fit_classifier(x, ["a", np.nan, "b"]), "Lücke"),
    (lambda: reglab.fit_classifier(x, ["a", 1, 1]), "verschiedener Art"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS, ids=[case[1] for case in REFUSALS])
def test_refusals_name_the_cause(call, message):
    with pytest.raises((InvalidValueError, InvalidTypeError), match=message):
        call()


@pytest.mark.parametrize(
    "X",
    [
        range(1, 4),
        [[1], [2], [3]],
        np.array(x, np.uint8),
        np.array(x, np.float32),
        [Fraction(1), Decimal(2), np.int64(3)],
        pd.Series(x, index=[9, 0, 4], dtype="Int64"),
        pd.DataFrame({"a": x}),
    ],
)
def test_kinds_of_input(X):
    assert_allclose(fit(X, pd.DataFrame({"y": y}), degree=np.float64(1)).theta, [1, 2])


def test_true_and_false_beside_numbers():
    X = pd.DataFrame({"a": x, "b": [True, False, False]})
    assert_allclose(fit(X, [13, 5, 7]).theta, [1, 2, 10])


def test_a_masked_value_is_a_gap():
    x = np.ma.masked_equal([1, 2, -999, 4], -999)
    with pytest.raises(ValueError, match="Lücke.*Zeile 3"):
        reglab.fit(x, [2, 4, 6, 8])
    assert reglab.fit(x[:2], [2, 4]).theta == pytest.approx([0, 2])
