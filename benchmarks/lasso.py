"""The cross-validated lasso path beside scikit-learn, in CPU time. Prints a Markdown table.

Usage: python benchmarks/lasso.py

All sides get the same standardised table and the same five folds, choose λ, and return θ for it.
`LassoCV` tries the same 100 values as reglab; `LassoLarsCV` tries the breakpoints of its folds.
"""

import statistics
import time
import warnings
from collections.abc import Callable, Iterator

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LassoCV, LassoLarsCV
from threadpoolctl import threadpool_limits

import reglab
from reglab.solver.lasso import DEFAULT_LAM_COUNT, DEFAULT_LAM_RATIO

FOLD_COUNT = 5
MIN_ROUND_COUNT = 5
TIME_BUDGET_SECONDS = 3  # of CPU time for each table


def generate_table(row_count: int, column_count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return features with a pairwise correlation of 0.2, and a target that depends on ten."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(row_count, column_count)) + 0.5 * rng.normal(size=(row_count, 1))
    return X, X[:, :10] @ rng.normal(size=10) + rng.normal(size=row_count)


def iterate_tables() -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    diabetes = reglab.load("diabetes").to_numpy()
    yield "`diabetes`", diabetes[:, :-1], diabetes[:, -1]
    yield "large", *generate_table(100_000, 50)
    yield "wide", *generate_table(100, 500)
    # The solver was not tuned on these shapes.
    yield "medium", *generate_table(2000, 30)
    yield "many columns", *generate_table(500, 150)
    yield "small and wide", *generate_table(40, 120)


def create_sides(X: np.ndarray, y: np.ndarray) -> dict[str, Callable[[], np.ndarray]]:
    """Return a function for each side that runs its search and returns θ₁, θ₂, …"""
    rows = np.arange(len(y))
    cv = [(np.delete(rows, test), test) for test in reglab.folds(len(y), FOLD_COUNT)]

    def run_reglab() -> np.ndarray:
        path = reglab.compute_lasso_path(X, y)
        return path.compute_theta(path.cross_validate(k=FOLD_COUNT).lam)[1:]

    return {
        "reglab": run_reglab,
        "LassoCV": lambda: (
            LassoCV(eps=DEFAULT_LAM_RATIO, alphas=DEFAULT_LAM_COUNT, cv=cv).fit(X, y).coef_
        ),
        "LassoLarsCV": lambda: LassoLarsCV(cv=cv).fit(X, y).coef_,
    }


def measure_sides(sides: dict[str, Callable[[], np.ndarray]]) -> list[float]:
    """Return each side's median CPU time in milliseconds, from rounds in which each runs once."""
    durations: dict[str, list[float]] = {name: [] for name in sides}
    deadline = time.process_time() + TIME_BUDGET_SECONDS
    while len(durations["reglab"]) < MIN_ROUND_COUNT or time.process_time() < deadline:
        for name, run_side in sides.items():
            start = time.process_time()
            run_side()
            durations[name].append(1000 * (time.process_time() - start))
    return [statistics.median(values) for values in durations.values()]


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    print("| Table | reglab (ms) | `LassoCV` (ms) | `LassoLarsCV` (ms) | Lead over the faster |")
    print("|---|---|---|---|---|")
    for name, X, y in iterate_tables():
        sides = create_sides(reglab.standardize(X), y)
        # The chosen λ may differ slightly, because scikit-learn scales it by a fold's size.
        theta, *peer_thetas = (run_side() for run_side in sides.values())
        for peer_theta in peer_thetas:
            np.testing.assert_allclose(theta, peer_theta, atol=0.1 * abs(theta).max())
        reglab_ms, *peer_ms = measure_sides(sides)
        times = " | ".join(f"{value:,.1f}" for value in (reglab_ms, *peer_ms))
        lead = min(peer_ms) / reglab_ms
        print(f"| {name}, {len(y):,} × {X.shape[1]} | {times} | {lead:.1f}× |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):  # waiting BLAS threads would count as CPU time
        main()
