"""The numbers that chapter 10's figures show, and what its text says about them."""

import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_selection import SelectKBest, SequentialFeatureSelector, f_regression
from sklearn.linear_model import ElasticNet, LassoLars, LinearRegression, Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler, scale

import reglab
from reglab.course.figures.chapter_10 import constraints, paths, selection, twins
from support.course_files import get_code_cells
from support.figure_driver import perform_gesture, read_text, read_title

DIABETES = reglab.load("diabetes")
X, Y = DIABETES.to_numpy()[:, :-1], DIABETES.to_numpy()[:, -1]


def read_numbers(name, label, /, **values):
    """Return each number that follows the pattern `label` in the figure's foreground."""
    matches = re.findall(label + r" ?[=:]? (−?\d+(?:,\d+)?)", read_text(name, **values))
    return [float(text.translate(str.maketrans("−,", "-."))) for text in matches]


def read_output(source_fragment):
    (cell,) = [cell for cell in get_code_cells(10) if source_fragment in cell.source]
    return "".join(output.text for output in cell.outputs)


def draw_step(name):
    return st.sampled_from(constraints.DIAMOND_AND_CIRCLE.controls[name].values)


@pytest.mark.parametrize(
    ("lam", "ridge", "lasso", "cost"), [(0, 2, 2, 10), (10, 1, 1.5, 27.5), (40, 0.4, 0, 50)]
)
def test_kink_shows_the_hand_calculation(lam, ridge, lasso, cost):
    assert read_numbers("lasso_knick", "θ₁", lam=lam) == [2, ridge, lasso]
    assert read_numbers("lasso_knick", "Summe", lam=lam) == [cost]


def test_dragging_the_minimum_or_the_line_sets_lam():
    assert perform_gesture("lasso_knick", (1.5, 27.5), (0.5, 27.5), panel=1) == {"lam": 30}
    assert perform_gesture("lasso_knick", (5.7, 10.05), (5.7, 6)) == {"lam": 40}


@pytest.mark.parametrize(
    ("z", "expected"), [(5, [4, 1.667]), (1, [0, 0.333]), (-1, [0, -0.333]), (-1.1, [-0.1, -0.367])]
)
def test_threshold_subtracts_and_ridge_divides(z, expected):
    assert read_numbers("lasso_schwelle", "θ", z=z) == expected


@settings(max_examples=300, derandomize=True, deadline=None)
@given(*map(draw_step, ["budget", "z1", "z2", "correlation"]))
def test_constrained_solutions_meet_the_optimality_conditions(budget, z1, z2, correlation):
    z, gram = np.array([z1, z2]), np.array([[1, correlation], [correlation, 1]])
    theta, lam = constraints.solve_on_diamond(gram, z, budget)
    gains = 2 * gram @ (z - theta)
    assert abs(theta).sum() == pytest.approx(min(budget, abs(z).sum()))
    assert gains[theta != 0] == pytest.approx(lam * np.sign(theta[theta != 0]), abs=1e-9)
    assert (abs(gains) <= lam + 1e-9).all()
    theta, lam = constraints.solve_on_circle(gram, z, budget)
    assert np.hypot(*theta) == pytest.approx(min(budget, np.hypot(*z)))
    assert lam >= 0
    assert gram @ (z - theta) == pytest.approx(lam * theta, abs=1e-9)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"z2": 0.3}, "θ = (1,00; 0)"),
        ({"z2": 1.4}, "θ = (1,00; 0)"),
        ({"z1": 2.0, "z2": 2.0}, "θ = (0,50; 0,50)"),
        ({"budget": 1.5}, "θ = (1,50; 0)"),
        ({"budget": 1.6}, "θ = (1,55; 0,05)"),
    ],
)
def test_the_diamond_is_touched_where_the_text_says(values, expected):
    assert expected in read_text("lasso_raute", **values)


def test_a_sufficient_budget_changes_the_title():
    assert "reicht" in read_title("lasso_raute", z1=0.5, z2=0.5)
    assert "reicht" not in read_title("lasso_raute")


@pytest.mark.parametrize("lam", paths.LAMS)
def test_paths_agree_with_scikit_learn(lam):
    expected = LassoLars(lam / (2 * len(Y))).fit(scale(X), Y).coef_
    shown = [
        read_numbers("lasso_pfade", rf"\n{re.escape(name)}:", lam=lam)[0]
        for name in DIABETES.columns[:-1]
    ]
    assert shown == pytest.approx(expected, abs=0.051)
    assert read_numbers("lasso_pfade", "(?:Lasso|Ridge):", lam=lam) == [np.sum(expected != 0), 10]


def test_paths_keep_the_features_that_the_text_names():
    def find_kept(lam):
        return re.findall(r"\n(\w+)[^\n:]*: −?\d+,\d", read_text("lasso_pfade", lam=lam))

    assert find_kept(10_000) == ["BMI", "Blutdruck", "HDL", "Triglyzeride"]
    assert find_kept(20_000) == ["BMI", "Triglyzeride"]
    assert "Cholesterin" not in find_kept(5000)
    hdl = [read_numbers("lasso_pfade", r"\nHDL:", lam=lam)[0] for lam in (1, 70, 1000)]
    assert np.sign(hdl).tolist() == [1, 0, -1]


def test_the_cross_validation_on_degree_two_agrees_with_scikit_learn():
    X_train, X_test, y_train, y_test = reglab.split(X, Y)
    distinct_columns = np.arange(65) != 20  # Geschlecht² is a twin of Geschlecht
    train, test = (
        PolynomialFeatures(2, include_bias=False).fit_transform(part)[:, distinct_columns]
        for part in (X_train, X_test)
    )
    lasso = make_pipeline(StandardScaler(), LassoLars(300 / (2 * len(train)))).fit(train, y_train)
    plain = make_pipeline(StandardScaler(), Ridge(1e-9)).fit(train, y_train)
    output = read_output("compute_lasso_path")
    assert np.count_nonzero(lasso[-1].coef_) == 14
    assert "300:  14 Spalten" in output
    assert f"λ = 300: {lasso.score(test, y_test):.2f}" in output
    assert f"λ = 0: {plain.score(test, y_test):.2f}" in output
    assert round(LinearRegression().fit(X_train, y_train).score(X_test, y_test), 2) == 0.52


@pytest.mark.parametrize(("lam_1", "lam_2"), [(5, 0), (2.5, 2.5), (0.25, 4.75)])
@pytest.mark.parametrize("correlation", [0.0, 0.999])
def test_elastic_net_agrees_with_scikit_learn(correlation, lam_1, lam_2):
    samples = twins.draw_samples(correlation)
    alpha = (lam_1 / 2 + lam_2) / twins.ROW_COUNT
    model = ElasticNet(alpha, l1_ratio=lam_1 / (lam_1 + 2 * lam_2), tol=1e-12, max_iter=10**6)
    expected = np.array([model.fit(*sample).coef_.copy() for sample in zip(*samples, strict=True)])
    thetas = twins.solve_elastic_net(*samples, lam_1, lam_2)
    assert thetas == pytest.approx(expected, abs=1e-6)
    assert ((thetas == 0) == (expected == 0)).all()


def test_twins_show_the_numbers_of_the_text():
    assert read_numbers("lasso_zwillinge", "Stichproben,") == [45]
    assert read_numbers("lasso_zwillinge", "Stichproben,", correlation=0.0) == [1]
    assert read_numbers("lasso_zwillinge", "von θ₁") == [0.88]
    assert read_numbers("lasso_zwillinge", "von θ₁", l1_ratio=0.5) == [0.14]
    assert perform_gesture("lasso_zwillinge", (0.5, 0.5), (0.9, 0.9))["l1_ratio"] == 0


@pytest.mark.parametrize("method", ["forward", "backward"])
def test_stepwise_selection_agrees_with_scikit_learn(method):
    all_rows = np.arange(len(Y))
    selector = SequentialFeatureSelector(
        LinearRegression(), n_features_to_select=5, direction=method, cv=[(all_rows, all_rows)]
    )
    expected = selector.fit(X, Y).get_support(indices=True)
    assert selection.select_subsets(method)[5] == set(expected)
    assert read_numbers("auswahl_schrittweise", "R²", size=5, method=method) == [0.5, 0.509]


def test_stepwise_selection_misses_the_best_subset_only_at_five_features():
    def compute_error(columns):
        return np.linalg.lstsq(scale(X)[:, columns], Y - Y.mean())[1]

    best = selection.select_subsets("best")
    for size in (4, 5):
        assert best[size] == set(min(combinations(range(10), size), key=compute_error))
    assert list(DIABETES.columns[sorted(best[4] ^ best[5])]) == ["Geschlecht", "Cholesterin", "HDL"]
    forward = selection.select_subsets("forward")
    assert forward == selection.select_subsets("backward")
    assert [size for size in best if best[size] != forward[size]] == [5]


def test_leakage_agrees_with_scikit_learn_and_with_the_notebook():
    features, y = selection.draw_noise(1)
    features, selector = features[:, :1000], SelectKBest(f_regression, k=10)
    leaky = cross_val_predict(
        LinearRegression(), selector.fit_transform(features, y), y, cv=KFold()
    )
    honest = cross_val_predict(make_pipeline(selector, LinearRegression()), features, y, cv=KFold())
    expected = [round(r2_score(y, predictions), 2) for predictions in (leaky, honest)]
    assert read_numbers("auswahl_datenleck", "R²") == expected
    assert read_output("strongest") == f"R² = {expected[0]}\n" == "R² = 0.63\n"


@pytest.mark.parametrize("sample", range(1, 21))
def test_leakage_improves_the_score_of_each_sample_unless_nothing_is_selected(sample):
    leaky, honest = read_numbers("auswahl_datenleck", "R²", sample=sample)
    assert leaky > 0.3
    assert honest < 0
    leaky, honest = read_numbers("auswahl_datenleck", "R²", sample=sample, feature_count=10)
    assert leaky == honest
