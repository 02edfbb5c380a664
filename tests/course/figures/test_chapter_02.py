"""The numbers of chapter 2, as its figures and stored outputs show them."""

import itertools
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

import reglab
from support.course_files import get_code_cells
from support.figure_driver import perform_gesture, read_curves, read_text, read_title

pytestmark = pytest.mark.filterwarnings("ignore::reglab.solver.inputs.Notice")

MEAN, LUCK = "r2_und_mittelwertmodell", "glueck_der_aufteilung"
FOLDS, PENGUINS = "kreuzvalidierung_bloecke", "pinguine_mischen"


def parse_numbers_after(label, text):
    """Each number that follows `label`."""
    matches = re.findall(re.escape(label) + r"(−?[\d,]+)", text)
    return [float(number.replace("−", "-").replace(",", ".")) for number in matches]


@pytest.mark.parametrize(
    ("slope", "shift", "score"),
    [(0.0, 0.0, "0,000"), (0.54, 0.0, "−0,018"), (0.27, 0.0, "0,862"), (0.27, 2.0, "−0,074")],
)
def test_own_line_against_the_mean_model(slope, shift, score):
    text = read_text(MEAN, slope=slope, shift=shift)
    assert "49,03 mm" in text
    assert f"R² = {score}" in text


@pytest.mark.parametrize(
    ("name", "theta", "scores"),
    [(7, [9.226192, 0.244834], [0.919, 0.691]), (8, [8.381352, 0.249384], [0.877, 0.783])],
)
def test_numbered_figures_at_their_defaults(name, theta, scores):
    text = read_text(name)
    assert parse_numbers_after("θ₀ = ", text) + parse_numbers_after("θ₁ = ", text) == pytest.approx(
        theta, abs=6e-7
    )
    assert parse_numbers_after("R² = ", text) == scores
    ((x, y),) = read_curves(name)
    assert y == pytest.approx(theta[0] + theta[1] * x, abs=1e-4)


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.sets(st.integers(1, 10), min_size=2, max_size=2).filter(lambda rows: rows != {1, 8}))
def test_any_two_test_rows_score_as_in_scikit_learn(rows):
    table = reglab.load("ring").to_numpy()
    X, y, test = table[:, :1], table[:, 1], np.isin(range(1, 11), list(rows))
    y_hat = LinearRegression().fit(X[~test], y[~test]).predict(X)
    expected = [r2_score(y[part], y_hat[part]) for part in (~test, test)]
    for first, second in itertools.permutations(rows):
        shown = parse_numbers_after("R² = ", read_text(7, first=first, second=second))
        assert shown == pytest.approx(expected, abs=5.1e-4)


@pytest.mark.parametrize("name", [7, 8])
@pytest.mark.parametrize(
    ("first", "second", "training", "reason"),
    [(9, 9, 9, "Ein einzelner Wert"), (1, 8, 8, "sind 47,1 mm"), (8, 1, 8, "sind 47,1 mm")],
)
def test_a_missing_test_score_is_explained(name, first, second, training, reason):
    text = read_text(name, first=first, second=second)
    for part in ("R² ist nicht definiert", reason, "Σ(y − ȳ)² = 0.", f"Training: {training} "):
        assert part in text


def test_what_the_reader_is_told_to_try_with_the_test_rows():
    assert "3,704\nΣ(y − ȳ)² = 12,005" in read_text(7)
    assert parse_numbers_after("R² = ", read_text(7, first=4)) == [0.674, -0.969]
    assert parse_numbers_after("R² = ", read_text(8, second=4)) == [0.746, 0.924]


def test_luck_of_the_split():
    texts = [read_text(LUCK, rank=rank) for rank in range(1, 46)]
    scores = parse_numbers_after("Test-R²: ", "\n".join(texts))
    assert len({re.search(r"Testzeilen .*", text)[0] for text in texts}) == 45
    assert scores == sorted(scores, reverse=True)
    assert (len(scores), sum(score < 0 for score in scores), round(scores[-1])) == (44, 17, -143)
    assert "53,2 und 47,1 mm" in texts[0]
    assert "47,7 und 47,8 mm" in texts[43]
    assert "Test-R²: nicht definiert" in texts[44]
    assert "Testzeilen 1 und 8" in texts[44]


@pytest.mark.parametrize(
    ("values", "mean", "pooled"),
    [
        ({}, "= −8,236", "0,817"),
        ({"k": 3}, "= 0,759", "0,760"),
        ({"k": 6}, "nicht definiert", "0,808"),
        ({"k": 10}, "nicht definiert", "0,782"),
        ({"k": 10, "shuffle": True}, "nicht definiert", "0,782"),
    ],
)
def test_mean_and_pooled_score_of_the_folds(values, mean, pooled):
    text = read_text(FOLDS, **values)
    assert f"Blöcke: R² {mean}" in text
    assert f"zusammen: R² = {pooled}" in text


def test_each_fold_shows_its_score_and_its_own_line():
    assert "1\n−43,678\n2\n0,749\n3\n0,192\n4\n0,888\n5\n0,667" in read_text(FOLDS)
    assert np.allclose(read_curves(FOLDS, fold=4), read_curves(7, first=7, second=8))


@pytest.mark.parametrize("name", [FOLDS, PENGUINS])
@pytest.mark.parametrize("k", [2, 5, 10])
def test_only_the_rounds_that_exist_are_numbered(name, k):
    numbers = [int(line) for line in read_text(name, k=k).splitlines() if line.isdigit()]
    assert numbers == [*range(1, k + 1), *(range(1, 11) if name == FOLDS else ())]  # then rows


def test_a_round_past_the_last_shows_the_last_and_says_so():
    assert "nur 3 Durchgänge" in read_text(FOLDS, k=3, fold=7)
    assert np.array_equal(read_curves(FOLDS, k=3, fold=7), read_curves(FOLDS, k=3, fold=3))


def test_sorted_penguins_need_shuffling():
    assert parse_numbers_after("zusammen: R² = ", read_text(PENGUINS))[0] < 0
    for k in range(2, 11):
        (pooled,) = parse_numbers_after("zusammen: R² = ", read_text(PENGUINS, k=k, shuffle=True))
        assert 0.34 <= pooled <= 0.36


def test_the_last_unshuffled_fold_is_one_species_and_is_overestimated():
    birds = reglab.load("penguins").dropna(subset=["Masse (g)"])
    chinstraps = birds[birds["Art"] == "Zügelpinguin"]
    *_, test, line = read_curves(PENGUINS)
    assert np.array_equal(test.T, chinstraps[["Schnabellänge (mm)", "Masse (g)"]])
    assert (np.interp(test[0], *line) > test[1]).all()
    assert all(birds["Art"].iloc[rows].nunique() == 3 for rows in reglab.folds(len(birds), 5))


@pytest.mark.parametrize(
    "line",
    [
        "Mittelwert: 49.03 mm",
        "Test-R² = -43.678",
        "[-43.678, 0.749, 0.192, 0.888, 0.667]",
        "Mittel der Blöcke: -8.236",
        "R² über alle Vorhersagen: 0.817",
        "20 Testzeilen: R² = 0.20",
        "1000 neuen Zeilen: R² = -",
    ],
)
def test_the_notebook_prints_what_its_prose_quotes(line):
    assert any(line in out.get("text", "") for cell in get_code_cells(2) for out in cell.outputs)


def click_rows(name, *rows):
    values = {}
    for row in rows:
        values = perform_gesture(name, reglab.load("ring").to_numpy()[row - 1], **values)
    return values


@pytest.mark.parametrize(
    ("name", "rows", "tested", "score"),
    [
        (8, [4], "Zeilen 4 und 9", "= −0,969"),
        (8, [4, 8], "Zeilen 4 und 8", "= 0,924"),
        (7, [5, 8], "Zeilen 5 und 8", "= −"),
        (7, [9], "nur Zeile 2", "ist nicht definiert"),
        (7, [2, 9, 8], "Zeilen 8 und 9", "= 0,783"),
    ],
)
def test_a_click_makes_a_test_row_and_another_takes_it_back(name, rows, tested, score):
    assert f"Test: {tested}\nR² {score}" in read_text(name, **click_rows(name, *rows))


def test_abbildung_8_is_no_other_split_at_the_rows_of_abbildung_7():
    assert "anders" in read_title(8)
    assert "anders" not in read_title(8, first=2)


def test_the_line_against_the_mean_is_laid_by_hand():
    assert perform_gesture(MEAN, (162.55, 49.03), (162.55, 51.03)) == {"slope": 0.12, "shift": 2}
    assert perform_gesture(MEAN, (175, 50.52), (175, 52.39)) == {"slope": 0.27, "shift": 0}


def test_clicks_on_one_row_cycle_through_its_nine_splits():
    values, partners = {}, set()
    for _ in range(9):
        values = perform_gesture(LUCK, (179.6, 53.2), panel=1, **values)
        partners.add(
            frozenset(re.search(r"zeilen (\d+) und (\d+)", read_text(LUCK, **values)).groups())
        )
    assert partners == {frozenset({"4", str(row)}) for row in range(1, 11) if row != 4}
    assert perform_gesture(LUCK, (12, 0)) == {"rank": 12}


def test_a_click_in_the_plan_or_on_a_point_picks_the_round():
    assert (
        perform_gesture(FOLDS, (5, 5.5))["fold"]
        == perform_gesture(PENGUINS, (100, 5.5))["fold"]
        == 3
    )
    assert perform_gesture(FOLDS, (165.9, 50.6), panel=1)["fold"] == 4
