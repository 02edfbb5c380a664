"""Each number is compared at its own scale, and rounding error never fails an answer."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab import Exercise, check

CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "dict": lambda values: dict(zip("abcd", values, strict=False)),
    "ragged": lambda values: [values, 1.0],
    "matrix": lambda values: [values, values],
    "mixed": lambda values: [*values, "Bias"],
}
magnitudes = st.builds(
    lambda sign, mantissa, exponent: sign * mantissa * 10.0**exponent,
    st.sampled_from([-1, 1]),
    st.floats(1, 9),
    st.integers(-40, 40),
)


def is_accepted(solution, answer, **options):
    return check(Exercise(solution, **options), answer).passed


@pytest.mark.parametrize(
    ("solution", "answer"),
    [
        ("e = 1.602e-19", 0),
        ("e = 1.602e-19", 1.602e-18),
        ("e = 1.602 * 10**-19", 0),
        ("energy = 6.626e-34 * 5e14", 0),
        ("p = 0.5**100", 0),
        ("p = np.exp(-50)", 0),
        ("eps = np.finfo(float).eps", 0),
        ("q = 4.8e-19 - 3.2e-19", 0),
        ("q = np.array([1.6e-19, 3e-19])\ntotal = q[q == 1.6e-19].sum()", 0),
        ("theta = [2.5e7, -3.1, 0.004]", [2.5e7, -3.1, -0.004]),
        ("theta = np.array([2.5e7, -3.1, 0.004])", [2.5e7, -3.11, 0.004]),
        ("theta = [2.5e7, 0]", [2.5e7, 0.001]),
        ("theta = [1e12, 0]", [1e12, 1]),
        ("charges = [1.6e-19, 0]", [1.6e-19, 1.6e-19]),
        ("charges = {1.6e-19, 3e8}", {0, 3e8}),
        ("charges = {1.6e-19, 3e8}", np.array(0)),
        ("z = 1", 1 + 5j),
        ("z = 1 + 2j", 1 - 2j),
    ],
)
def test_a_wrong_small_number_fails(solution, answer):
    assert not is_accepted(solution, answer)


@pytest.mark.parametrize(
    ("solution", "answer"),
    [
        ("e = 1.602e-19", 1602 * 1e-22),
        ("zero = 0", 0.1 + 0.2 - 0.3),
        ("zero = 0.1 + 0.2 - 0.3", 0),
        ("zero = 0.1 + 0.2 - 0.3", 0.3 - 0.2 - 0.1),
        ("zero = np.sin(np.pi)", 0),
        ("zero = sum((0.1, 0.2, -0.3))", 0),
        ("zero = sum(value for value in (0.1, 0.2, -0.3))", 0),
        ("zero = np.linspace(-1, 1, 8).sum()", 0),
        ("zero = pd.DataFrame({'a': [0.1, 0.2, -0.3]}).a.sum()", 0),
        ("zero = reglab.standardize(np.array([1, 2, 4.3])).mean()", 0),
        ("zero = {'sum': sum([0.1, 0.2, -0.3]), 'e': 1.6e-19}", {"sum": 0, "e": 1.6e-19}),
        ("zero = {0.1 + 0.2 - 0.3, 0.5}", [0.5, 0]),
        ("theta = np.polyfit([1, 2, 3], [2, 4, 6], 1)", [2, 0]),
        ("x = np.arange(1, 8)\nintercept = np.polyfit(x, 3 * x, 1)[1]", 0),
        ("y = np.array([1.1, 2.3, 4.7])[[0, 1, 2]]\nmean = (y - y.mean()).mean()", 0),
        ("y = pd.Series([1.1e7, 2.3e7, 4.7e7]) / 7\ntotal = (y - y.mean()).sum()", 0),
        ("x = np.arange(5.0)\nL = ((np.polyval(np.polyfit(x, x / 3, 2), x) - x / 3)**2).sum()", 0),
        ("theta = [2.5e7, -3.1, 0.004]", [2.5e7, -3.1, 0.004 + 3e-8]),
        ("theta = [3000, 0]", [3000, -2e-9]),
        ("limits = [np.inf, np.nan, 0]", [np.inf, np.nan, 1e-17]),
    ],
)
def test_rounding_error_passes(solution, answer):
    assert is_accepted(solution, answer)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    st.lists(magnitudes, min_size=1, max_size=4),
    st.sampled_from(list(CONTAINERS)),
    st.sampled_from([0, -1, 1.01, 10]),
    st.booleans(),
)
def test_each_entry_is_compared_at_any_scale(values, container, factor, as_function):
    def is_accepted_with(entries):
        expected, answer = CONTAINERS[container](values), CONTAINERS[container](entries)
        if as_function:
            return is_accepted(f"def f():\n    return {expected!r}", lambda: answer, trials=[()])
        return is_accepted(f"a = {expected!r}", answer)

    assert is_accepted_with([value * (1 + 1e-9) for value in values])
    assert not is_accepted_with([factor * values[0], *values[1:]])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 10**6), st.integers(-25, 6))
def test_another_algorithm_passes_where_the_exact_result_is_zero(seed, exponent):
    x = np.random.default_rng(seed).uniform(1, 9, size=8)
    options = {"trials": [(x, 3 * x * 10.0**exponent)]}
    solution = (
        "def f(x, y):\n"
        "    slope, intercept = np.polyfit(x, y, 1)\n"
        "    return [intercept, slope], (y - intercept - slope * x).sum()"
    )

    def solve_normal_equations(x, y):
        X = np.column_stack([np.ones_like(x), x])
        theta = np.linalg.solve(X.T @ X, X.T @ y)
        return theta, sum(y - X @ theta)

    assert is_accepted(solution, solve_normal_equations, **options)
    assert is_accepted(solution, lambda x, y: ([0, y[0] / x[0]], 0), **options)
    assert not is_accepted(solution, lambda x, y: ([0, -y[0] / x[0]], 0), **options)


def test_the_message_names_only_the_wrong_entry():
    exercise = Exercise("a = [2.5e7, 0.1 + 0.2 - 0.3, 0, 0.004]")
    message = check(exercise, [2.5e7, 0, 1e-8, -0.004]).verdict.message
    assert message.endswith("einmal: Wert 4.")


def test_a_failed_trial_shows_small_entries():
    exercise = Exercise("def f(n):\n    return n * 1.602e-19", trials=[(np.array([1, 2]),)])
    assert "[1.602e-19, 3.204e-19]" in check(exercise, lambda n: 0.0 * n).verdict.detail


def test_a_mistake_is_matched_at_its_own_scale():
    exercise = Exercise("e = 1.602e-19", mistakes={"Vorzeichen": -1.602e-19})
    assert check(exercise, -1.602e-19).verdict.message == "Vorzeichen"
    assert check(exercise, 0).verdict.message == "Prüfen Sie Ihre Antwort noch einmal."


def test_a_mistake_that_is_zero_up_to_rounding_is_matched():
    exercise = Exercise(
        "def f(y):\n    return np.abs(y - y.mean()).sum()",
        mistakes={"Betrag": lambda y: (y - y.mean()).sum()},
        trials=[(np.array([0.1, 0.7, 2.3]),)],
    )
    assert check(exercise, lambda y: y.sum() - 3 * y.mean()).verdict.message == "Betrag"


def test_a_solution_that_iterates_to_exact_convergence_terminates():
    solution = """
        x, previous = 1.0, 0.0
        while x != previous:
            previous, x = x, (x + 4 / x) / 2
        root = x
    """
    assert not is_accepted(solution, 2.001)


def test_tolerance_applies_to_a_set():
    assert is_accepted("a = {1 / 3, 2}", {0.33, 2}, tolerance=0.005)
