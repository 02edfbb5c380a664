"""Every template over many seeds, solved again from its text with numpy and scikit-learn."""

import re
from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

import numpy as np
import pytest
from scipy import special, stats
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score, zero_one_loss
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from reglab.assessment.practice.marking import grade_field, grade_fields
from reglab.assessment.practice.plot import render_svg
from reglab.assessment.practice.task import ChoiceField, NumberField
from reglab.course.practice.catalogue import CATALOGUE, KINDS
from support.practice_cards import format_entry
from support.task_plot import parse_series
from support.task_text import evaluate_symbol, evaluate_tex, find_integer, parse_tables

SEED_COUNT = 150
MODEL = r"h_\theta(x)"
every_kind = pytest.mark.parametrize("kind", KINDS)


@cache
def create_tasks(kind):
    return [CATALOGUE.create_task(kind, seed) for seed in range(SEED_COUNT)]


def list_number_fields(kind):
    return [
        field
        for task in create_tasks(kind)
        for field in task.fields
        if isinstance(field, NumberField)
    ]


def solve_fehler(text):
    (rows,), i = parse_tables(text), find_integer(text, "für Beispiel #") - 1
    y_hat = evaluate_symbol(text, MODEL, **rows)
    return y_hat[i], rows["y"][i] - y_hat[i], mean_squared_error(rows["y"], y_hat) * len(y_hat)


def solve_normalengleichungen(text):
    (rows,) = parse_tables(text)
    X = np.vander(rows["x"], 2, increasing=True)
    theta, error, rank, _ = np.linalg.lstsq(X, rows["y"])
    assert rank == 2 and error > 0.1
    return *(X.T @ X)[:, 1], *X.T @ rows["y"], *theta


def solve_abstieg(text):
    (rows,), theta = parse_tables(text), np.array(evaluate_symbol(text, r"\theta"))

    def error(theta):
        return np.sum((theta[0] + theta[1] * rows["x"] - rows["y"]) ** 2)

    gradient = np.array([error(theta + step) - error(theta - step) for step in np.eye(2)]) / 2
    new = theta - evaluate_symbol(text, r"\eta") * gradient
    assert error(new) < error(theta)
    return error(theta), *gradient, *new


def solve_standardisieren(text):
    x = parse_tables(text)[0]["x"]
    scaler = StandardScaler().fit(x[:, None])
    asked = [[x[find_integer(text, "dann Beispiel #") - 1]], [evaluate_symbol(text, "x")]]
    return *scaler.mean_, *scaler.scale_, *scaler.transform(asked).ravel()


def solve_r2(text):
    train, test = parse_tables(text)
    line = np.polynomial.Polynomial.fit(train["x"], train["y"], 1)
    assert np.allclose(
        line(train["x"]), evaluate_symbol(text, MODEL, **train)
    )  # it was learnt, as is said
    results = []
    for rows in (train, test):
        assert rows["y"].std() > 0
        results += [
            np.sum((rows["y"] - line(rows["x"])) ** 2),
            r2_score(rows["y"], line(rows["x"])),
        ]
    return *results, "besser" if results[2] < test["y"].var() * 3 else "schlechter"


def solve_kreuzvalidierung(text):
    (rows,) = parse_tables(text)
    y, blocks = rows["y"], rows.get("Block", rows["Beispiel"])
    model = LinearRegression() if "Gerade" in text else DummyRegressor()
    y_hat = cross_val_predict(model, rows.get("x", y)[:, None], y, cv=KFold(int(blocks.max())))
    results = [y_hat[find_integer(text, "dabei Beispiel #") - 1], mean_squared_error(y, y_hat)]
    results.append(r2_score(y, y_hat))
    if "Block" in rows:
        results.append(np.mean([r2_score(y[blocks == j], y_hat[blocks == j]) for j in set(blocks)]))
    return results


def solve_polynomspalten(text):
    a, b = evaluate_symbol(text, "x")
    n, d = find_integer(text, "hat # Merkmale"), find_integer(text, "Grad # erweitert")
    powers = PolynomialFeatures(d, include_bias=False).fit(np.ones((1, n))).powers_
    mixed = np.sum(np.count_nonzero(powers, axis=1) > 1)
    return a * b, evaluate_symbol(text, MODEL, x_1=a, x_2=b), len(powers), mixed, len(powers) + 1


def solve_gradwahl(text):
    (rows,) = parse_tables(text)
    errors = {name: -rows[name] if "R²" in text else rows[name] for name in "AB"}
    (train,) = [name for name in "AB" if np.all(np.diff(errors[name]) < 0)]
    valid = errors["AB".replace(train, "")]
    assert np.all(valid > errors[train]) and np.sum(valid == valid.min()) == 1
    best = valid.argmin() + 1
    asked = find_integer(text, "Grade # und"), find_integer(text, r"Grade \d und #")
    gap = abs(rows["A"] - rows["B"])[find_integer(text, "bei Grad #") - 1]
    return train, best, *("unterangepasst" if d < best else "überangepasst" for d in asked), gap


def solve_ridge(text):
    (rows,) = parse_tables(text)
    strengths = 0, evaluate_symbol(text, r"\lambda"), 1e14
    free, penalized, flat = (Ridge(lam).fit(rows["x"][:, None], rows["y"]) for lam in strengths)
    return *free.coef_, *penalized.coef_, penalized.intercept_, flat.intercept_


def solve_erwartungswert(text):
    (rows,) = parse_tables(text)
    X = np.repeat(rows["x"], np.rint(rows["P(X = x)"] * 100).astype(int))
    assert len(X) == 100
    Y = evaluate_symbol(text, "Y", X=X)
    return X.mean(), np.mean(X**2), X.var(), Y.mean(), Y.var()


def solve_schaetzer(text):
    mu, sigma = evaluate_symbol(text, r"\mu"), evaluate_symbol(text, r"\sigma")
    samples = np.transpose(list(product([mu - sigma, mu + sigma], repeat=3)))
    T = evaluate_symbol(text, "T", **{f"X_{i + 1}": item for i, item in enumerate(samples)})
    return T.mean(), T.mean() - mu, T.var(), mu / T.mean()


def solve_bias_varianz(text):
    y_hat, truth, sigma = (
        parse_tables(text)[0][r"\hat y"],
        evaluate_symbol(text, "f(x_0)"),
        evaluate_symbol(text, r"\sigma"),
    )
    error = np.mean([(truth + noise - y_hat) ** 2 for noise in (-sigma, sigma)])
    return y_hat.mean(), y_hat.mean() - truth, y_hat.var(), error


def solve_parameterzahl(text):
    p, m = find_integer(text, "(?:Grad|Modell mit) #") + 1, find_integer(text, "an # Beispiele")
    noise = evaluate_symbol(text, r"\sigma") ** 2
    bias2, goal = map(evaluate_tex, re.findall(r"(?:gleich|noch) \$(.+?)\$", text))
    X = np.random.default_rng(0).normal(size=(m, p))
    hat = X @ np.linalg.pinv(X)
    variance, left = (noise * np.sum(weights**2) / m for weights in (hat, np.eye(m) - hat))
    return p, variance, noise + variance + bias2, left + bias2, m * variance / goal


def solve_hesse(text):
    q = np.array(evaluate_symbol(text, "q"))
    if "Klassifikator" in text:
        corners = np.eye(len(q), len(q) + 1)  # the unit vectors and the origin
        *ends, origin = evaluate_symbol(
            text, MODEL, **{f"x_{j + 1}": c for j, c in enumerate(corners)}
        )
        v = np.array(ends) - origin
        a = np.linalg.lstsq([v], [-origin])[0]
    else:
        v, a = np.array(evaluate_symbol(text, "v")), np.array(evaluate_symbol(text, "a"))
    nearest, perpendicular = (np.linalg.lstsq([v], [v @ vector])[0] for vector in (a, q - a))
    beta = v / np.linalg.norm(v)
    return (
        beta[0],
        beta @ a,
        np.linalg.norm(nearest),
        np.sign(perpendicular @ v) * np.linalg.norm(perpendicular),
    )


def solve_klassifikation(text):
    (rows,) = parse_tables(text)
    h, y = evaluate_symbol(text, MODEL, **rows), rows["y"]
    y_hat = np.where(h >= 0, 1, -1)
    predicted = "+1" if y_hat[find_integer(text, "für Beispiel #") - 1] > 0 else "−1"
    counts = zero_one_loss(y, y_hat, normalize=False), zero_one_loss(y, y_hat)
    return predicted, *counts, np.abs(y - h).sum(), np.sum((y - h) ** 2)


def count_nested_fits(m, outer, inner, candidate_count):
    """Return the number of training rows of each fit, from a run of the procedure."""
    row_counts = []
    for outer_rows, _ in KFold(outer).split(range(m)):
        for inner_rows, _ in KFold(inner).split(outer_rows):
            row_counts += [len(inner_rows)] * candidate_count
        row_counts.append(len(outer_rows))
    return row_counts


def solve_geschachtelt(text):
    m, outer, inner, degree_count, lam_count = (
        find_integer(text, pattern)
        for pattern in ("hat # Beispiele", "außen #", "innen #", "# Grade", "# Werte")
    )
    candidates = list(product(range(degree_count), range(lam_count)))
    row_counts = count_nested_fits(m, outer, inner, len(candidates))
    return len(candidates), row_counts.index(max(row_counts)), len(row_counts), row_counts[0]


def solve_residuenplot(text, svg):
    ((x, residuals),) = parse_series(svg).values()
    y_hat = evaluate_symbol(text, MODEL, x=x)
    y = y_hat + residuals
    parabola_r2 = r2_score(residuals, np.polynomial.Polynomial.fit(x, residuals, 2)(x))
    second_largest, largest = np.sort(np.abs(residuals))[-2:]
    findings = {
        ("Krümmung fehlt", "Grad erhöhen"): parabola_r2 > 0.7,
        ("Streuung wächst", "Beispiele gewichten"): residuals[-5:].std() > 2 * residuals[:5].std()
        and second_largest > 3,
        ("ein Ausreißer", "Messwert prüfen"): largest > 4 * second_largest,
        ("kein Muster", "nichts ändern"): largest <= 2 and parabola_r2 < 0.15,
    }
    (finding,) = [finding for finding, applies in findings.items() if applies]
    return *finding, *y[x == evaluate_symbol(text, "x")], np.sum(y_hat > y)


def solve_lernkurven(text, svg):
    curves, noise = parse_series(svg), evaluate_symbol(text, r"\sigma^2")
    (name,) = [name for name, (_, errors) in curves.items() if np.all(np.diff(errors) >= 0)]
    (m, train), (_, validation) = curves[name], curves["AB".replace(name, "")]
    assert np.all(validation > train) and np.all(np.diff(validation) <= 0)
    (gap,) = (validation - train)[m == find_integer(text, "bei # Beispielen")]
    # Training and validation error lie about symmetrically around noise plus squared bias.
    variance = (validation[-1] - train[-1]) / 2
    squared_bias = train[-1] + variance - noise
    finding = ("Varianz", "mehr Daten")
    if squared_bias > variance:
        finding = ("Verzerrung", "ein biegsameres Modell")
    return name, gap, validation[-1] - noise, *finding


def fit_reference_lasso(X, y, lam):
    return Lasso(lam / (2 * len(y)), tol=1e-14).fit(X, y)


def find_smallest_zeroing_lam(X, y):
    """Return the smallest integer λ at which the reference lasso has only zeros."""
    return bisect_left(
        range(512), True, lo=1, key=lambda lam: np.allclose(fit_reference_lasso(X, y, lam).coef_, 0)
    )


def solve_soft_thresholding(text):
    X = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]) / 2
    y, lam = X @ evaluate_symbol(text, "z"), evaluate_symbol(text, r"\lambda")
    ridge = Ridge(lam).fit(X, y)
    return *fit_reference_lasso(X, y, lam).coef_, ridge.coef_[0], find_smallest_zeroing_lam(X, y)


def solve_lasso(text):
    (rows,) = parse_tables(text)
    X, y = rows["x"][:, None], rows["y"]
    model = fit_reference_lasso(X, y, evaluate_symbol(text, r"\lambda"))
    sxy = np.cov(rows["x"], y)[0, 1] * (len(y) - 1)
    return sxy, *model.coef_, model.intercept_, find_smallest_zeroing_lam(X, y)


def solve_huber(text):
    (rows,) = parse_tables(text)
    y, y_hat = rows["y"], rows[r"\hat y"]
    losses = special.huber(evaluate_symbol(text, r"\delta"), y - y_hat)
    best_constant = min(range(50), key=lambda constant: np.abs(y - constant).sum())
    loss = losses[find_integer(text, "für Beispiel #") - 1]
    return mean_absolute_error(y, y_hat), loss, losses.mean(), best_constant


def solve_likelihood(text):
    (rows,), sigma = parse_tables(text), evaluate_symbol(text, r"\sigma")
    residuals = rows["y"] - evaluate_symbol(text, MODEL, **rows)
    rounding = evaluate_symbol(text, r"\log(2\pi\sigma^2)") - np.log(2 * np.pi * sigma**2)
    assert abs(rounding) <= 0.005
    other_residuals = [evaluate_symbol(text, "L") ** 0.5, 0, 0, 0]
    first, second = (stats.norm.logpdf(r, scale=sigma).sum() for r in (residuals, other_residuals))
    _, best_sigma = stats.norm.fit(residuals, floc=0)
    return residuals @ residuals, first - 2 * rounding, first - second, best_sigma**2


def solve_mini_batch(text):
    (rows,), theta = parse_tables(text), np.array(evaluate_symbol(text, r"\theta"))
    numbers = re.findall(r"\d", re.search(r"die Beispiele (.*?)\.", text)[1])
    x, y = (rows[name][[int(number) - 1 for number in numbers]] for name in "xy")

    def compute_mse(theta):
        return np.mean((theta[0] + theta[1] * x - y) ** 2)

    gradient = np.array([compute_mse(theta + e) - compute_mse(theta - e) for e in np.eye(2)]) / 2
    batch_starts = range(0, find_integer(text, "bei # Beispielen"), find_integer(text, "größe #"))
    return *gradient, *(theta - evaluate_symbol(text, r"\eta") * gradient), len(batch_starts)


def solve_standardfehler(text):
    m = find_integer(text, "an # Beispiele")
    slope, loss, sxx, quantile = (
        evaluate_symbol(text, symbol) for symbol in (r"\hat\theta_1", "L", "S_{xx}", "t^*")
    )
    assert quantile == round(stats.t.ppf(0.975, m - 2), 2)
    # A data set with these statistics, from orthonormal polynomials.
    _, linear, quadratic = np.linalg.qr(np.vander(np.arange(m), 3, increasing=True))[0].T
    x, residuals = linear * sxx**0.5, quadratic * loss**0.5
    result = stats.linregress(x, slope * x + residuals)
    limits = result.slope + np.array([-1, 1]) * quantile * result.stderr
    verdict = "ja" if result.pvalue < 0.05 else "nein"
    return residuals.var(ddof=2), result.stderr, result.slope / result.stderr, *limits, verdict


def solve_dummys(text):
    def predict_rent(x, district):
        formula = text.replace(r"\,", "*").replace("+ *", "+ ").replace("- *", "- ")
        return evaluate_symbol(formula, "h", x=x, b=district == "B", c=district == "C")

    x, count = find_integer(text, "für # m²"), find_integer(text, "für # Stadtteile")
    rent = predict_rent(x, "B")
    dummy_count = np.linalg.matrix_rank(np.column_stack([np.ones(count), np.eye(count)])) - 1
    return rent, predict_rent(x + 1, "B") - rent, predict_rent(x, "C") - rent, dummy_count


@every_kind
def test_the_text_alone_leads_to_the_answers(kind):
    for task in create_tasks(kind):
        statement = [task.text, render_svg(task.plot)] if task.plot else [task.text]
        solution = globals()[f"solve_{kind}"](*statement)
        for field, expected in zip(task.fields, solution, strict=True):
            if isinstance(field, ChoiceField):
                assert field.answer == expected and expected in field.options
            else:
                assert float(field.answer) == pytest.approx(expected, abs=1e-9), task.text


@every_kind
def test_every_equation_in_the_worked_solution_holds_and_the_answers_are_in_it(kind):
    for task in create_tasks(kind):
        step_values, equation_count = [], 0
        steps = "\n".join(task.steps).replace("$\N{ZERO WIDTH SPACE}${}+", " +")
        for line in steps.splitlines():
            sides = []
            for side in re.findall(r"\$(?:\{\}= )?(.+?)\$", line) if "${}=" in line else []:
                exact, _, approximate = side.partition(r"\approx")
                try:
                    sides.append(evaluate_tex(exact))
                except NameError:
                    continue
                assert not approximate or abs(evaluate_tex(approximate) - sides[-1]) < 0.00501
            for left, right in pairwise(sides):
                assert np.allclose(left, right, rtol=0, atol=1e-9), line
                equation_count += 1
            step_values += [number for side in sides for number in np.ravel(side)]
        assert equation_count
        in_prose = re.findall(r"\d+", re.sub(r"\$.*?\$", "", " ".join(task.steps)))
        rows = re.findall(r"^\|.*y\$ \|.*\n", "".join(task.steps), re.MULTILINE)
        in_tables = [
            cell for row in rows for cells in parse_tables(row)[0].values() for cell in cells
        ]
        known = np.array([*step_values, *map(int, in_prose), *in_tables])
        for field in task.fields:
            assert isinstance(field, ChoiceField) or np.isclose(known, float(field.answer)).any()


@every_kind
def test_no_named_mistake_is_right_and_each_gets_its_own_message(kind):
    for field in list_number_fields(kind):
        assert field.possible_mistakes and grade_field(field, format_entry(field)).is_correct
        assert grade_field(field, f"{field.answer.numerator}/{field.answer.denominator}").is_correct
        for message, mistake_value in field.possible_mistakes:
            grade = grade_field(field, f"{float(mistake_value):.2f}")
            assert (grade.is_correct, grade.message) == (False, message)


@every_kind
def test_the_numbers_are_simple_and_vary(kind):
    assert len({task.full_text for task in create_tasks(kind)}) > 0.93 * SEED_COUNT
    assert (
        len({task.points for task in create_tasks(kind)}) == 1
    )  # or groups would differ in points
    for field_index in range(min(len(task.fields) for task in create_tasks(kind))):
        answers = Counter(task.fields[field_index].answer for task in create_tasks(kind))
        assert max(answers.values()) < 0.8 * SEED_COUNT
    for field in list_number_fields(kind):
        assert abs(field.answer) <= 1500 and field.tolerance < 0.1
    for task in create_tasks(kind):
        assert not re.search(r"\d\.\d|\d(,|\{,\})\d{3}|[+-] -|≈", task.text)
        assert not re.search(r"\d\.\d|[+-] -|\| ≈", " ".join(task.steps))


@every_kind
def test_each_formula_leads_from_the_right_entries_to_the_answer(kind):
    for task in create_tasks(kind):
        fields = {i: field for i, field in enumerate(task.fields) if isinstance(field, NumberField)}
        entries = {i: Fraction(field.answer) for i, field in fields.items()}
        assert all(
            formula(entries) == field.answer
            for field in fields.values()
            for formula in field.formulas
        )


@every_kind
def test_the_first_mistake_always_costs_and_zeros_earn_nothing(kind):
    for task, guess in product(create_tasks(kind)[:30], ["", "0", "1"]):
        grades = grade_fields(task.fields, [guess] * len(task.fields))
        assert not all(item.earns_points for item in grades)
        assert guess == "1" or not any(item.is_carried_error for item in grades)


@pytest.mark.parametrize(
    ("kind", "entry_text", "expected"),
    [  # r is right, w wrong, and c carries a mistake on
        ("standardisieren", "18 5,48 -0,55 0,36", "rwcc"),  # divided by m − 1
        ("standardisieren", "18 5,48 -0,6 0,5", "rwrw"),
        ("standardisieren", "18 5 -0,55 0,36", "rrww"),
        ("bias_varianz", "7 4 8,2 33,2", "rrwc"),
        ("bias_varianz", "7 4 8,2 27,2", "rrww"),  # and σ for σ²
        ("parameterzahl", "3 1,5 27,5 24,5 188", "wcccc"),  # θ₀ not counted
        ("ridge", "-1 -0,4 9,2 8", "rwcr"),
        ("hesse", "0,6 -3,6 3,6 2", "rwrc"),
    ],
)
def test_a_result_that_follows_from_a_wrong_one_is_distinguished_from_a_new_mistake(
    kind, entry_text, expected
):
    grades = grade_fields(CATALOGUE.create_task(kind, 447627).fields, entry_text.split())
    assert (
        "".join("r" if m.is_correct else "c" if m.is_carried_error else "w" for m in grades)
        == expected
    )


def test_entries_that_leave_no_solution_are_just_wrong():
    fields = CATALOGUE.create_task("normalengleichungen", 1).fields
    assert not any(
        item.earns_points for item in grade_fields(fields, ["3", "3", "1", "1", "7", "7"])
    )


def test_rounding_the_normal_vector_first_is_no_mistake():
    for task in create_tasks("hesse"):
        if "Klassifikator" not in task.text:
            v, a, q = (np.array(evaluate_symbol(task.text, name)) for name in "vaq")
            beta = (v / np.linalg.norm(v)).round(2)
            results = beta[0], beta @ a, abs(beta @ a), beta @ (q - a)
            for field, result in zip(task.fields, results, strict=True):
                assert grade_field(field, f"{result:.2f}").is_correct


def fit_penalizing_intercept(X, y, lam):
    return Ridge(lam, fit_intercept=False).fit(X, y).coef_


@pytest.mark.parametrize(
    ("kind", "field_index", "message_part", "compute_mistake"),
    [
        ("ridge", 1, "volle Einheitsmatrix", lambda *data: fit_penalizing_intercept(*data)[1]),
        ("ridge", 2, "volle Einheitsmatrix", lambda *data: fit_penalizing_intercept(*data)[0]),
        ("ridge", 1, "neben dem MSE", lambda X, y, lam: Ridge(lam * len(y)).fit(X, y).coef_[1]),
        ("normalengleichungen", 5, "Ursprung", lambda X, y, _: np.linalg.lstsq(X[:, 1:], y)[0][0]),
    ],
)
def test_the_faulty_method_gives_the_named_mistake(
    kind, field_index, message_part, compute_mistake
):
    for task in create_tasks(kind)[:30]:
        (rows,) = parse_tables(task.text)
        lam = evaluate_symbol(task.text, r"\lambda") if kind == "ridge" else 0
        result = compute_mistake(np.vander(rows["x"], 2, increasing=True), rows["y"], lam)
        assert message_part in grade_field(task.fields[field_index], f"{result:.2f}").message
