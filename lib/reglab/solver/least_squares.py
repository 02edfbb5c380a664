"""The fit: minimise ‖Zw − y‖² + λ·(θ₁² + θ₂² + …).

1. Design matrix. Z is chapter 3's X_D for features mapped to [−1, 1]. Its weights w describe the
   same curve as θ does for the raw features, with far smaller rounding errors. y is mapped too, so
   that a large offset costs no digits and no square overflows.
2. QR. With Z = QR and b = Qᵀy, ‖Zw − y‖² is ‖Rw − b‖² plus a constant: p rows replace all m.
3. Penalty. For λ = 0, solve Rw = b. For λ > 0, solve chapter 5's (AᵀA + λI)θ = Aᵀb.
4. Prediction. Build Z for the new rows, and multiply by w.

Each line marked "Hard case" can be skipped on a first reading. So can the first axis of each array,
which counts data sets; `.mT` transposes the matrix of each.
"""

import numpy as np

from reglab.solver import dependent_columns, raw_powers, tall_tables
from reglab.solver.basis import Basis, pin_intercept
from reglab.solver.inputs import Array
from reglab.solver.problem import Problem, Solution
from reglab.solver.stacks import pad_rows


def factorize_examples(
    X: Array, Y: Array, degree: int, row_weights: Array | None = None, intercept: bool = True
) -> Problem:
    """Steps 1 and 2, for features `X`, (sets, m, n), and targets `Y`, (sets, m, targets).

    `row_weights`, (m,) or (sets, m) with a mean near 1, multiply the rows' squared errors.
    """
    basis, y_basis = Basis.from_rows(X, degree, intercept), Basis.from_rows(Y, 1, intercept)
    row_count = X.shape[1]

    def build_rows(rows: slice) -> tuple[Array, Array]:
        Z, y = basis.build_design_matrix(X[:, rows]), y_basis.map_rows(Y[:, rows])
        if row_weights is None:
            return Z, y
        row_scales = np.sqrt(row_weights[..., rows, None])
        return Z * row_scales, y * row_scales

    if tall_tables.is_tall(Y, basis):  # Hard case: fewer rows with the same ZᵀZ and Zᵀy.
        Z, y = tall_tables.compress_rows(build_rows, tall_tables.split_into_blocks(X, basis))
    else:
        Z, y = build_rows(slice(None))
    if not intercept:  # Hard case: θ₀ = 0.
        Z, y = pin_intercept(Z, y, row_count)
    return factorize_design(Z, y, basis, y_basis, row_count, intercept)


def factorize_design(
    Z: Array, y: Array, basis: Basis, y_basis: Basis, row_count: int, intercept: bool = True
) -> Problem:
    """Step 2, for `Z` and `y` in their bases. They stand for `row_count` examples."""
    Q, R = np.linalg.qr(Z)
    b = Q.mT @ y
    residual_norm = np.linalg.norm(y[0, :, 0] - Q[0] @ b[0, :, 0]) * y_basis.radius[0, 0, 0]

    # Hard case: columns that others explain, as with fewer rows than parameters.
    R, b = pad_rows(R, basis.parameter_count), pad_rows(b, basis.parameter_count)
    R, b, null_space = dependent_columns.reveal_rank(R, b, basis, row_count)
    b, offset = b * y_basis.radius, y_basis.center
    return Problem(basis, R, b, offset, null_space, intercept, float(residual_norm))


def solve_problem(problem: Problem, lams: Array, standardize: bool) -> Solution:
    """Step 3, for each λ in `lams` and within it for each target."""
    w = solve_without_penalty(problem) if (lams == 0).any() else None
    ridge_fits = solve_ridge(problem, lams[lams > 0], standardize) if (lams > 0).any() else None
    return Solution.from_fits(problem, lams > 0, w, ridge_fits)


def solve_without_penalty(problem: Problem) -> Array:
    """Return the least squares weights w, (sets, p, targets)."""
    if problem.is_dependent.any():  # Hard case: many w are equally good.
        return dependent_columns.solve_least_norm(problem)
    return np.linalg.solve(problem.R, problem.b)


@np.errstate(all="ignore")  # `raw_powers` checks for overflow
def solve_ridge(problem: Problem, lams: Array, standardize: bool) -> tuple[Array, Array]:
    """Return w and θ, each (sets, p, fits), for the positive penalties `lams`."""
    # The penalty is on θ, so A holds the raw or standardised powers, reduced by Q like b. They are
    # centred, which leaves θ₀ out of the equations and free of the penalty.
    centered = raw_powers.build_centered_powers(problem, standardize)
    powers = raw_powers.factor_powers(centered)  # Hard case: nearly parallel powers.
    A, b = powers.A, centered.b
    gram, moments = A.mT @ A, A.mT @ b

    slopes = []
    for lam in raw_powers.batch_lams(lams, gram):
        # (AᵀA + λI)θ = Aᵀb. Hard case: each unknown is scaled, so that no power overflows.
        # With `scale` and `unscale` set to 1, and `scaled_penalty` to λ, this is the plain formula.
        scale, scaled_penalty, unscale = powers.compute_scaling(lam)
        system = scale.mT * gram * scale + scaled_penalty * np.eye(A.shape[2])
        slopes += list(np.linalg.solve(system, scale.mT * moments) * unscale.mT)
    return powers.convert_slopes(np.concatenate(slopes, axis=2))


def predict_rows(solution: Solution, X: Array) -> Array:
    """Step 4: return each fit's predictions at the rows of `X`, (sets, m, fits)."""
    basis, predictions = solution.problem.basis, []
    for rows in tall_tables.split_into_blocks(X, basis):
        Z = basis.build_design_matrix(X[..., rows, :])
        if solution.has_unbounded_weights:  # Hard case: ridge on dependent columns.
            predictions.append(dependent_columns.multiply_weights(Z, solution))
        else:
            predictions.append(Z @ solution.w)
    return np.concatenate(predictions, axis=1)
