"""Each chapter has running scikit-learn in its core, and the text beside it is true."""

import contextlib
import io
import re

import numpy as np
import pytest

import reglab
from reglab.assessment.outline import is_core_section
from reglab.notebook_io.sections import iterate_cells_with_headings
from support.course_files import read_chapter_notebook


def run_cell(chapter, cell_id="sklearn-code"):
    """Return the decimal numbers that the cell prints, and its variables."""
    (cell,) = [cell for cell in read_chapter_notebook(chapter).cells if cell.id == cell_id]
    variables = {"np": np, "reglab": reglab}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(cell.source, variables)
    return list(map(float, re.findall(r"-?\d+\.\d+", output.getvalue()))), variables


@pytest.mark.parametrize("chapter", range(1, 8))
def test_the_core_runs_scikit_learn_on_a_real_table(chapter):
    cells = iterate_cells_with_headings(read_chapter_notebook(chapter).cells)
    (code,) = [c.source for c, titles in cells if is_core_section(titles) and "sklearn" in c.source]
    assert re.search(r'reglab\.load\("(auto|penguins|diabetes)"\)', code)


def test_the_penguins_line():
    assert run_cell(1)[0] == [-5780.8, 49.7]


def test_nested_cross_validation_detects_pure_noise():
    (winner_r2, nested_r2), variables = run_cell(2, "geschachtelt-code")
    assert nested_r2 < 0 < winner_r2
    assert variables["fit_count"] == 605


def test_the_largest_held_out_error_on_ring():
    x, y = reglab.load("ring").to_numpy().T
    errors = [
        np.polyval(np.polyfit(np.delete(x, rows), np.delete(y, rows), 1), x[rows]) - y[rows]
        for rows in np.array_split(np.arange(10), 5)
    ]
    assert round(np.abs(errors).max(), 1) == 1.4


def test_the_parabola_wins_on_cars():
    line_r2, parabola_r2 = run_cell(3)[0]
    assert line_r2 < parabola_r2
    assert run_cell(4)[1]["search"].best_params_ == {"polynomialfeatures__degree": 2}


def test_only_a_huge_penalty_matters_on_diabetes():
    small, moderate, huge = run_cell(5)[0]
    assert abs(small - moderate) < 0.02
    assert huge < 0.1


def test_bias_and_variance_on_cars():
    *rows, observed_mean = run_cell(6)[0]
    (line_mean, line_variance), (mean, variance), (_, high_variance) = np.reshape(rows, (3, 2))
    assert line_mean - observed_mean > 1
    assert abs(mean - observed_mean) < 0.2
    assert 2 * variance < min(line_variance, high_variance)


def test_the_usual_ridge_formula_equals_ours_on_centered_data():
    table = reglab.load("note").to_numpy()
    centered = table - table.mean(axis=0)
    X, y = centered[:, :2], centered[:, 2]
    slopes = np.linalg.solve(X.T @ X + 5 * np.eye(2), X.T @ y)
    intercept = table[:, 2].mean() - table[:, :2].mean(axis=0) @ slopes
    theta = reglab.fit(table[:, :2], table[:, 2], lam=5).theta
    np.testing.assert_allclose(theta, [intercept, *slopes])
