"""The solver beside its peers, through the public functions. Prints a Markdown table.

Usage: python benchmarks/solver.py [--scales 0.1 1 10] [--jobs one_fit grid ...]
"""

import argparse
import statistics
import time
import tracemalloc

import numpy as np
import pandas as pd
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import reglab

DEGREES, LAMS = range(1, 10), np.logspace(-4, 3, 40)
MAX_CELL_COUNT = 2 * 10**7
TIME_BUDGET_SECONDS = 1  # for each comparison, after one run of each side for the results


def generate_sine_data(m, sample_count=1):
    rng = np.random.default_rng(0)
    x = np.linspace(-1, 1, m)
    return x, np.sin(3 * x) + 0.3 * rng.standard_normal((sample_count, m))


def make_polynomial_features(degree):
    return PolynomialFeatures(degree, include_bias=False)


def benchmark_one_fit(scale):
    if scale < 1:  # fewer than ten rows have no unique solution to compare
        return
    x, (y,) = generate_sine_data(round(10 * scale))
    X = x[:, None]

    def peer():
        return make_pipeline(make_polynomial_features(9), LinearRegression()).fit(X, y).predict(X)

    job = f"one fit and prediction, {len(y)} rows, degree 9"
    compare_with_peer(job, lambda: reglab.fit(X, y, 9).predict(X), "pipeline", peer)


def benchmark_grid(scale):
    x, (y,) = generate_sine_data(round(400 * scale))
    X, m = x[:, None], len(y)
    cv = [(np.setdiff1d(np.arange(m), test), test) for test in reglab.folds(m, 5)]

    def run_reglab():
        return reglab.search(X, y, DEGREES, LAMS, k=5, standardize=True).mse

    def run_grid_search():
        pipeline = make_pipeline(make_polynomial_features(1), StandardScaler(), Ridge())
        parameter_grid = {"polynomialfeatures__degree": DEGREES, "ridge__alpha": LAMS}
        peer = GridSearchCV(
            pipeline, parameter_grid, cv=cv, scoring="neg_mean_squared_error", refit=False
        )
        return -peer.fit(X, y).cv_results_["mean_test_score"].reshape(len(DEGREES), -1)

    def run_ridge_cv():
        for degree in DEGREES:
            make_pipeline(make_polynomial_features(degree), StandardScaler(), RidgeCV(LAMS)).fit(
                X, y
            )

    job = f"9 degrees × 40 λ × 5 folds, {m:,} rows"
    compare_with_peer(job, run_reglab, "`GridSearchCV`", run_grid_search)
    compare_with_peer(
        job, run_reglab, "`RidgeCV` per degree (time only)", run_ridge_cv, equal=False
    )


def benchmark_many_fits(scale):
    x, Y = generate_sine_data(30, round(1000 * scale))
    jittered_x = x + np.random.default_rng(1).uniform(-0.1, 0.1, Y.shape)
    for inputs, X in (("shared", x), ("separate", jittered_x)):
        rows = np.broadcast_to(X, Y.shape)
        compare_with_peer(
            f"{len(Y):,} simulated fits, 30 rows, degree 5, {inputs} inputs",
            lambda X=X: reglab.fit_many(X, Y, 5).predict(x),
            "loop over `Polynomial.fit`",
            lambda rows=rows: [Polynomial.fit(*pair, 5)(x) for pair in zip(rows, Y, strict=True)],
        )


def benchmark_tall(scale):
    rng, m = np.random.default_rng(0), round(1_000_000 * scale)
    for n in (n for n in (1, 3, 10, 20, 100) if m * n <= MAX_CELL_COUNT):
        rows = rng.standard_normal((m, n))
        y = rows @ rng.standard_normal(n) + rng.standard_normal(m)
        for kind, X in (("array", rows), ("DataFrame", pd.DataFrame(rows))):

            def peer(X=X, y=y):
                model = LinearRegression().fit(X, y)
                return np.r_[model.intercept_, model.coef_]

            job, run_reglab = (
                f"one fit, {m:,} × {n}, {kind}",
                lambda X=X, y=y: reglab.fit(X, y).theta,
            )
            compare_with_peer(job, run_reglab, "`LinearRegression`", peer, memory=True)


def time_call(function):
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def measure_peak_memory(function):
    """Return the peak size of the allocations during the call, which excludes its input."""
    tracemalloc.start()
    function()
    _, size = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{size / 1e6:,.1f} MB"


def compare_with_peer(job, run_reglab, peer_name, peer, *, equal=True, memory=False):
    (reglab_time, reglab_result), (peer_time, peer_result) = time_call(run_reglab), time_call(peer)
    if equal:
        assert_allclose(reglab_result, peer_result, rtol=1e-6, atol=1e-8)
    reglab_times, peer_times = [reglab_time], [peer_time]
    for _ in range(max(int(TIME_BUDGET_SECONDS / (reglab_time + peer_time)), 4)):  # interleaved
        reglab_times.append(time_call(run_reglab)[0])
        if peer_time < TIME_BUDGET_SECONDS:
            peer_times.append(time_call(peer)[0])
    reglab_ms, peer_ms = (1000 * statistics.median(times) for times in (reglab_times, peer_times))
    sizes = (
        f"{measure_peak_memory(run_reglab)} against {measure_peak_memory(peer)}" if memory else ""
    )
    times = f"{reglab_ms:,.2f} | {peer_ms:,.2f} | {peer_ms / reglab_ms:.1f}×"
    print(f"| {job} | {peer_name} | {times} | {sizes} |", flush=True)


def main():
    jobs = {
        "one_fit": benchmark_one_fit,
        "grid": benchmark_grid,
        "many_fits": benchmark_many_fits,
        "tall": benchmark_tall,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scales", type=float, nargs="+", default=[0.1, 1])
    parser.add_argument("--jobs", choices=jobs, nargs="+", default=list(jobs))
    arguments = parser.parse_args()
    print("| Job | Peer | reglab (ms) | Peer (ms) | Faster | Peak memory |")
    print("|---|---|---|---|---|---|")
    for name in arguments.jobs:
        for scale in arguments.scales:
            jobs[name](scale)


if __name__ == "__main__":
    main()
