"""Which digits of a fit's coefficients are reliable, for the printed formula.

The fit is repeated with artificial rounding errors that are larger than the real ones. Digits that
change are unreliable.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from reglab.solver.inputs import Array, create_generator
from reglab.solver.monomials import compute_monomials
from reglab.solver.problem import Problem, Solution
from reglab.solver.rounding import ROUNDING_ERROR

PERTURBATION = ROUNDING_ERROR / 30
SAFETY_FACTOR = 10


def estimate_coefficient_errors(
    solution: Solution,
    solve_problem: Callable[[Problem], Solution],
    center: Array,
    compute_coefficients: Callable[[Solution], Array],
) -> tuple[Array, Array]:
    """Return the coefficients of a single fit and a bound on each one's error, both (p,).

    `compute_coefficients` gives a solution's coefficients of the powers of x − `center`. A term
    that is within y's rounding error becomes exactly 0, unless it is a penalty that made it small.
    """
    problem, basis = solution.problem, solution.problem.basis
    coefficients = compute_coefficients(solution)
    perturbed = [compute_coefficients(solve_problem(_perturb(problem, seed))) for seed in (0, 1)]
    errors = SAFETY_FACTOR * abs(np.array(perturbed) - coefficients).max(axis=0)
    max_monomials = compute_monomials(abs(basis.center - center) + basis.radius, basis.degree)
    y_radius, y_center = abs(problem.b / problem.R[0, 0, 0]).max(), abs(problem.offset.item())
    y_error = ROUNDING_ERROR * (100 * y_radius + y_center / 100)
    is_zero = abs(coefficients) * max_monomials.ravel() <= y_error
    is_zero &= ~solution.penalized | (abs(coefficients) < SAFETY_FACTOR * errors)
    return np.where(is_zero, 0, coefficients), np.where(is_zero, 0, errors)


def _perturb(problem: Problem, seed: int) -> Problem:
    draw_noise = create_generator(seed).normal
    R = problem.R * draw_noise(1, PERTURBATION, problem.R.shape)
    b = problem.b + draw_noise(0, PERTURBATION, problem.b.shape) * abs(problem.b).max()
    return replace(problem, R=R, b=b * ~problem.is_dependent)
