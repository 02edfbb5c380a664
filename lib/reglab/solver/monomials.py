"""The columns of a polynomial model: 1, x₁, x₂, x₁², x₁x₂, x₂², …

Leading axes (`...`) hold a stack of data sets. Arrays of `Fraction` objects work as well as floats.
"""

from functools import lru_cache
from itertools import combinations_with_replacement, islice

import numpy as np

from reglab.solver.inputs import Array


@lru_cache(maxsize=64)
def index_terms(feature_count: int, degree: int) -> dict[tuple[int, ...], int]:
    """Return the column index of each term: () is the constant, and (0, 0, 1) is x₁²·x₂."""
    features = range(feature_count)
    terms = (term for d in range(degree + 1) for term in combinations_with_replacement(features, d))
    return {term: column for column, term in enumerate(terms)}


def compute_monomials(X: Array, degree: int) -> Array:
    """Return all products of up to `degree` features, ones first: (..., n) becomes (..., p)."""
    feature_count = X.shape[-1]
    columns = index_terms(feature_count, degree)
    products = np.empty((len(columns), *X.T.shape[1:]), X.dtype)
    products[0], products[1 : feature_count + 1] = 1, X.T[: len(columns) - 1]
    for term, column in islice(columns.items(), feature_count + 1, None):
        np.multiply(products[columns[term[:-1]]], products[1 + term[-1]], out=products[column])
    return products.T


def compute_shift_matrix(shift: Array, degree: int) -> Array:
    """Return the binomial expansion S, (..., p, p), for a `shift` of shape (..., 1, n).

    It satisfies `compute_monomials(u + shift) = compute_monomials(u) @ S` for every u.
    """
    feature_count = shift.shape[-1]
    columns, lower_terms = (
        index_terms(feature_count, degree),
        index_terms(feature_count, degree - 1),
    )
    # For each feature j, the column of each lower term once it is multiplied by uⱼ.
    product_columns = [
        [columns[tuple(sorted((*term, j)))] for term in lower_terms] for j in range(feature_count)
    ]
    matrix = np.zeros((len(columns), len(columns), *shift.shape[-3::-1]), shift.dtype)
    matrix[0, 0] = 1
    for term, column in islice(columns.items(), 1, None):  # an earlier term times (uⱼ + shiftⱼ)
        earlier, j = matrix[columns[term[:-1]], : len(lower_terms)], term[-1]
        matrix[column, product_columns[j]] = earlier
        matrix[column, : len(earlier)] += earlier * shift.T[j, 0]
    return matrix.T
