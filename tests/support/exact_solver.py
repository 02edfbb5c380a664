"""Least squares and ridge in exact arithmetic: the reference for the solver's tests."""

from fractions import Fraction
from itertools import combinations_with_replacement, compress, product
from math import prod

import numpy as np


def _to_fraction(value):
    return value if isinstance(value, Fraction) else Fraction(float(value))


def build_exact_design_matrix(X, degree):
    """Return X_D as fractions: the column of ones, then the unscaled powers of X."""
    rows = np.asarray(X, object).reshape(len(X), -1).tolist()
    return np.array(
        [
            [
                prod(factors, start=Fraction(1))
                for d in range(degree + 1)
                for factors in combinations_with_replacement([_to_fraction(v) for v in row], d)
            ]
            for row in rows
        ]
    )


def solve_exactly(X, y, degree=1, lam=0, standardize=False):
    """Solve the normal equations. Raises ZeroDivisionError if they are singular."""
    A = build_exact_design_matrix(X, degree)
    m, p = A.shape
    system = A.T @ np.column_stack([A, [Fraction(float(value)) for value in y]])
    for i in range(1, p):
        variance = system[i, i] / m - (system[0, i] / m) ** 2
        system[i, i] += Fraction(lam) * ((variance or 1) if standardize else 1)
    return solve_system(system)


def solve_system(system):
    """Solve the augmented matrix `system` in place."""
    p = len(system)
    for i in range(p):  # positive definite, so no row needs swapping
        system[i, i:] /= system[i, i]
        system[i + 1 :, i:] -= np.outer(system[i + 1 :, i], system[i, i:])
    solution = system[:, p]
    for i in reversed(range(p)):
        solution[:i] -= system[:i, i] * solution[i]
    return solution


def predict_exactly(theta, X, degree):
    return (build_exact_design_matrix(X, degree) @ theta).astype(float)


def recenter_polynomial(theta, center, degree):
    """Return the coefficients of the same polynomial in the powers of x − center."""
    features = range(len(center))
    terms = [t for d in range(degree + 1) for t in combinations_with_replacement(features, d)]
    coefficients = dict.fromkeys(terms, Fraction(0))
    for term, value in zip(terms, theta, strict=True):
        for is_variable in product([True, False], repeat=len(term)):  # xⱼ = (xⱼ − cⱼ) + cⱼ
            constants = [center[j] for j, flag in zip(term, is_variable, strict=True) if not flag]
            coefficients[tuple(compress(term, is_variable))] += value * prod(constants)
    return np.array(list(coefficients.values()))
