"""Hard case: converting w to θ cancels digits, so a small table's θ is refined.

One Newton step, with a gradient computed in exact fractions, restores the digits that QR lost. The
conversion to θ is exact too.
"""

from fractions import Fraction
from typing import Any

import numpy as np

from reglab.solver.basis import Basis
from reglab.solver.inputs import Array
from reglab.solver.problem import Solution

MAX_REFINED_SIZE = 1000  # rows × parameters; up to here the step takes milliseconds

_to_fractions: Any = np.frompyfunc(Fraction, 1, 1)


def can_refine(solution: Solution, row_count: int) -> bool:
    """Return whether the single fit in `solution` is unpenalised, unique and small enough."""
    is_plain = not solution.penalized.item() and solution.is_unique.item()
    return is_plain and row_count * solution.w.size <= MAX_REFINED_SIZE


def refine_theta(
    solution: Solution, X: Array, y: Array, row_weights: Array, offset: Array
) -> Array:
    """Return the coefficients, (p,), of the powers of x + `offset` for the fit to `X` and `y`."""
    R, (center, radius, degree) = solution.problem.R, solution.problem.basis
    basis = Basis(_to_fractions(center), _to_fractions(radius), degree)
    Z, w = basis.build_design_matrix(_to_fractions(X)), _to_fractions(solution.w)
    residuals = (Z @ w - _to_fractions(y[:, None])) * _to_fractions(row_weights[:, None])
    gradient = (Z.mT @ residuals).astype(float)
    gradient[:, 0] *= solution.problem.has_intercept
    w -= _to_fractions(np.linalg.solve(R, np.linalg.solve(R.mT, gradient)))
    theta = basis.translate(_to_fractions(offset)).to_theta(w).ravel()
    return np.select([theta > 1e308, theta < -1e308], [np.inf, -np.inf], theta).astype(float)
