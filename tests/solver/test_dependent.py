"""Dependent columns: every way in gives the curve of exact arithmetic, to 1e-6 of the y range."""

import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.preprocessing import PolynomialFeatures

import reglab
from reglab.formatting import format_number
from reglab.solver.cross_validation import predict_out_of_fold
from reglab.solver.model_stack import fit_path
from support.exact_solver import predict_exactly, recenter_polynomial, solve_exactly

pytestmark = pytest.mark.filterwarnings("error", "ignore::reglab.solver.inputs.Notice")

# The reference gets the true columns, the solver their nearest floats.
KINDS = {
    "alone": lambda x, i: [x],
    "equal": lambda x, i: [x, x],
    "gross": lambda x, i: [x, x * Fraction("1.19")],
    "other unit": lambda x, i: [x, x / 86400],
    "other zero": lambda x, i: [x, x - Fraction("1e7") / 3],
    "constant": lambda x, i: [x, 7],
    "dummy": lambda x, i: [x, i % 2],
    "both dummies": lambda x, i: [x, i % 2, 1 - i % 2],
    "sum": lambda x, i: [x, 1000 * (i * i % 7), x + 1000 * (i * i % 7)],
}
SCALES = [("0", "0.001"), ("20", "0.1"), ("2000", "1"), ("1e5", "27000"), ("1e7", "1000")]
ROWS = {"tall": range(20), "wide": [0, 5, 7, 19], "repeated": [0, 5, 14, 19] * 3}
i = np.arange(30)


def generate_table(kind, scale, rows):
    start, step = map(Fraction, scale)
    X = np.array([KINDS[kind](start + step * i, i) for i in rows], object)
    return X, X.astype(float), np.array([7 * i % 11 + i + n % 2 for n, i in enumerate(rows)], float)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    kind=st.sampled_from(list(KINDS)),
    scale=st.sampled_from(SCALES),
    rows=st.sampled_from(list(ROWS.values())),
    degree=st.integers(1, 3),
    lam=st.sampled_from([2.0**-20, 1, 2.0**14]),
    standardize=st.booleans(),
)
def test_every_way_in(kind, scale, rows, degree, lam, standardize):
    true, X, y = generate_table(kind, scale, rows)
    setup, m = (degree, lam, standardize), len(y)
    theta = solve_exactly(true, y, *setup)
    unseen = np.r_[X, X], np.r_[y, y], [np.arange(m), m + np.arange(m)]
    for curve in (
        reglab.fit(X, y, *setup).predict(X),
        reglab.fit_many([X, X], [-y, y], *setup).fitted[1],
        fit_path(X, y, degree, [0, lam, 5], standardize).predict(X)[1],
        predict_out_of_fold(*unseen, degree, [lam], standardize)[0][0, :m],
    ):
        assert_allclose(curve, predict_exactly(theta, true, degree), rtol=0, atol=1e-6 * np.ptp(y))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("scale", SCALES)
def test_a_tall_table_gives_the_curve_of_its_distinct_rows(kind, scale):
    true, X, y = generate_table(kind, scale, ROWS["tall"])
    for lam in (0, 1):
        curve = predict_exactly(solve_exactly(true, y, 2, lam or Fraction(1, 10**80)), true, 2)
        model = reglab.fit(np.tile(X, (1000, 1)), np.tile(y, 1000), 2, 1000 * lam)
        assert_allclose(model.predict(X), curve, rtol=0, atol=1e-6 * np.ptp(y))
        assert model.unique == (lam > 0 or kind == "alone")


@pytest.mark.parametrize(("degree", "r2"), [(3, 0.8892834), (5, 0.8930693)])
def test_net_and_gross_price(degree, r2):
    net = 100_000 + 27_000 * i + 7 * i**2
    X, y = np.c_[net, 1.19 * net], 7 * i % 11 + i
    curves = reglab.fit(X, y, degree, 1).predict(X), reglab.fit_many([X], [y], degree, 1).fitted[0]
    assert_allclose([reglab.r2(y, curve) for curve in curves], r2, atol=1e-7)


def test_cross_validation_of_equal_large_columns():
    X, y = 1e7 + 1000 * np.c_[i, i], ((i - 14.5) / 9) ** 3
    mse = reglab.cross_validate(X, y, degree=3, lam=1).mse, reglab.search(X, y, [3], [1]).mse.item()
    assert_allclose(mse, 0.5818265, atol=1e-7)


@pytest.mark.parametrize(("lam", "standardize"), [(0, False), (1, False), (1, True)])
def test_a_feature_that_varies_by_rounding_alone_is_constant(lam, standardize):
    steps, y = np.diff(np.arange(31) * 0.1), 7 * i % 11 + i
    expected = predict_exactly(solve_exactly(np.c_[i], y, 1, lam, standardize), [[10]], 1)
    model = reglab.fit(np.c_[i, steps], y, 1, lam, standardize)
    assert_allclose(model.predict([10, 0.1001]), expected)
    assert model.unique == (lam > 0)
    assert_allclose(reglab.standardize(steps), 0, atol=1e-15)
    assert np.isnan(reglab.r2(steps, y))


def test_whole_numbers_are_exact_however_close():
    assert_allclose(reglab.fit(10**15 + i[:4], [1, 3, 5, 7]).predict([10**15 + 5]), 11)


def test_a_point_that_breaks_the_dependence():
    true, X, y = generate_table("gross", ("20", "0.1"), ROWS["tall"])
    expected = predict_exactly(solve_exactly(true, y, 3, 1), [[21, 23]], 3)
    assert_allclose(reglab.fit(X, y, 3, 1).predict([21, 23]), expected)


@pytest.mark.parametrize("offset", [1e-3, 1e-5])
@pytest.mark.parametrize("lam", [0, 2.0**-30, 1])
def test_nearly_dependent_columns_keep_their_difference(offset, lam):
    X, y = np.c_[i, i + offset * (i * i % 7)] * 100, 7 * i % 11 + i
    expected = predict_exactly(solve_exactly(X, y, 2, lam), X, 2)
    assert_allclose(reglab.fit(X, y, 2, lam).predict(X), expected, rtol=0, atol=1e-4 * np.ptp(y))


@pytest.mark.parametrize("kind", ["alone", "equal", "gross", "constant", "dummy", "other zero"])
@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("rows", ROWS)
def test_the_formula_shows_no_wrong_digit(kind, scale, rows):
    true, X, y = generate_table(kind, scale, ROWS[rows])
    line = repr(reglab.fit(X, y, 3, 1)).splitlines()[0].removeprefix("h(x) = ")
    center = [0] * X.shape[1]
    for index, shift in re.findall(r"\(x([₁₂]?) ([^)]+)\)", line):
        center[index == "₂"] = -Fraction(shift.translate(str.maketrans("−,", "-.", " \u202f")))
    terms = re.split(r" (?=[+−] )", re.sub(r"\([^)]+\)", "x", line))
    theta = recenter_polynomial(solve_exactly(true, y, 3, 1), center, 3)
    for term, value in zip(terms, theta.astype(float), strict=True):
        shown = term.split("·x")[0].replace("+ ", "").replace("− ", "−")
        rounded = [format_number(float(f"{value:.{n}e}"), digits=n + 1) for n in range(15)]
        negligible = shown == "0" and abs(value) < 1e-9
        assert shown in (*rounded, "?") or negligible, line


def test_the_solver_needs_numpy_alone():
    code = (
        "import sys; sys.modules.update(pandas=None, matplotlib=None, IPython=None); import reglab;"
        "print(reglab.search(range(9), range(9)).degree, reglab.fit([1, 2], [3, 5]))"
    )
    result = subprocess.run([sys.executable, "-Xutf8", "-c", code], capture_output=True, check=True)
    assert result.stdout.decode().strip() == "1 h(x) = 1 + 2·x"


@pytest.mark.parametrize(("degree", "expected"), [(7, 3.4784922), (8, 3.4785225), (9, 3.4787936)])
def test_least_norm_on_note(degree, expected):
    note = reglab.load("note").to_numpy()
    model = reglab.fit(note[:, :2], note[:, 2], degree)
    assert_allclose(model.predict([200, 2]), expected, rtol=0, atol=1e-7)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    seed=st.integers(0, 10**6),
    row_count=st.integers(2, 9),
    feature_count=st.integers(2, 4),
    degree=st.integers(3, 5),
)
def test_least_norm_agrees_with_lstsq(seed, row_count, feature_count, degree):
    rng = np.random.default_rng(seed)
    sets, y = rng.normal(size=(2, row_count, feature_count)), rng.normal(size=row_count)
    sets[1, 2:, :] = sets[1, 0]  # the second data set has a lower rank
    points = rng.uniform(-1, 1, (5, feature_count))
    stacked = reglab.fit_many(sets, [y, y], degree).predict(points)
    for X, from_stack in zip(sets, stacked, strict=True):
        mapped = (2 * np.r_[X, points] - X.min(0) - X.max(0)) / np.ptp(X, axis=0)
        Z, middle = PolynomialFeatures(degree).fit_transform(mapped), (y.min() + y.max()) / 2
        weights = np.linalg.lstsq(Z[:row_count], y - middle, rcond=1e-12)[0]
        expected = middle + Z[row_count:] @ weights
        for actual in (reglab.fit(X, y, degree).predict(points), from_stack):
            assert_allclose(actual, expected, rtol=1e-8, atol=1e-8)
