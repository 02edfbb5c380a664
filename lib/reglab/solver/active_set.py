"""The lasso's active columns A_S, factorised so that adding or removing one takes one reflection.

Q is orthogonal, and its axes are of two kinds: as many as there are active columns span them, and
the others are free. On the spanning axes QᵀA_S is a square matrix, whose inverse is stored. Each
active column has a slot, its row in that inverse. The first axis of each array counts data sets.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reglab.solver.inputs import Array, Mask

type Indices = NDArray[np.intp]

NULL_COLUMN = -1  # a column of zeros appended to A, to which the empty slots refer


class Candidates(NamedTuple):
    """One column of each data set, projected onto the active ones."""

    columns: Indices  # (sets,)
    coefficients: Array  # (sets, slots), of the projection
    remainder: Array  # (sets, axes), the rest of the column; 0 on the spanning axes
    is_explained: Mask  # (sets,), whether the remainder is a rounding error
    is_active: Mask  # (sets,)


class ActiveSet:
    def __init__(self, A: Array, row_scales: Array, relative_error: Array) -> None:
        """Start without active columns. The parameters are those of `trace_path`."""
        set_count, row_count, column_count = A.shape
        axis_count, slot_count = max(row_count, 1), max(min(row_count, column_count), 1)
        self.sets = np.arange(set_count)
        self._values = np.zeros((set_count, column_count + 1, row_count))  # Aᵀ
        self._values[:, :NULL_COLUMN] = A.mT
        self._relative_error = relative_error
        self._slot_values = np.zeros((set_count, slot_count, row_count))  # A_Sᵀ
        self.Q: Array = np.tile(np.eye(row_count, axis_count), (set_count, 1, 1))
        # The rounding error of a column's entry on each axis. An axis starts as a row of A.
        self._axis_errors = relative_error[:, None] * np.vecmat(row_scales, self.Q)
        self.is_free = np.ones((set_count, axis_count), bool)
        self.inverse: Array = np.zeros((set_count, slot_count, axis_count))  # 0 on the free axes
        self.columns = np.full((set_count, slot_count), NULL_COLUMN)
        self.signs: Array = np.zeros((set_count, slot_count))  # times the penalty weights
        # False for a column that the active ones were found to explain.
        self.is_candidate = np.ones((set_count, column_count + 1), bool)

    def correlate_columns(self, *vectors: Array) -> Array:
        """Return AᵀQ·vector, (vectors, sets, columns + 1), for `vectors` of (sets, axes)."""
        # With the vectors on the inner axis, each set's A is still in the cache for the second.
        unrotated = np.matvec(self.Q[:, None], np.array(vectors).swapaxes(0, 1))
        correlations: Array = np.matvec(self._values[:, None], unrotated, order="C")
        return correlations.swapaxes(0, 1)

    def solve(self, rotated_fit: Array) -> tuple[Array, Array]:
        """Return v, (sets, slots), and A_S·v, (sets, rows), where QᵀA_S·v = `rotated_fit`."""
        slopes, fitted = np.matvec(self.inverse, rotated_fit), np.matvec(self.Q, rotated_fit)
        # A product with an inverse is backward stable only after a step of iterative refinement.
        error = fitted - np.vecmat(slopes, self._slot_values)
        return slopes + np.matvec(self.inverse, np.vecmat(error, self.Q)), fitted

    def project_columns(self, columns: Indices) -> Candidates:
        """Return the projection of each set's entry of `columns`, (sets,)."""
        rotated = np.vecmat(self._values[self.sets, columns], self.Q)
        coefficients, remainder = np.matvec(self.inverse, rotated), rotated * self.is_free
        amplification = 1 + abs(coefficients).sum(axis=1, keepdims=True)
        is_explained = (abs(remainder) <= self._axis_errors * amplification).all(axis=1)
        is_active = (self.columns == columns[:, None]).any(axis=1)
        return Candidates(columns, coefficients, remainder, is_explained, is_active)

    def explains_any_inactive(self, is_selected: Mask) -> bool:
        """Return whether an inactive column in `is_selected`, (sets, columns + 1), is explained."""
        is_selected = is_selected.copy()
        is_selected[self.sets[:, None], self.columns] = False
        return any(
            self.project_columns(np.full_like(self.sets, column)).is_explained[index]
            for index, column in np.argwhere(is_selected)
        )

    def toggle_columns(self, candidates: Candidates, signs: Array, is_selected: Mask) -> None:
        """In each set that `is_selected`, remove an active candidate, or add it with its sign."""
        (adding,) = (is_selected & ~candidates.is_active).nonzero()
        if len(adding):
            self._add_columns(adding, candidates, signs)
        for index in (is_selected & candidates.is_active).nonzero()[0].tolist():
            self._remove_column(index, candidates.columns[index])

    def _add_columns(self, sets: Indices, candidates: Candidates, signs: Array) -> None:
        """Reflect each remainder onto one free axis, which becomes a spanning one."""
        columns, slots = candidates.columns[sets], self.columns.argmin(axis=1)[sets]
        normals = np.zeros(self.is_free.shape)  # zeros leave the other sets as they are
        normals[sets], axes, lengths = _compute_reflections(candidates.remainder[sets])
        _apply_reflections(self.Q, normals)
        self.is_free[sets, axes] = False
        self.inverse[sets, :, axes] = candidates.coefficients[sets] / -lengths[:, None]
        self.inverse[sets, slots, axes] = 1 / lengths
        self.columns[sets, slots], self.signs[sets, slots] = columns, signs[sets]
        self._slot_values[sets, slots] = self._values[sets, columns]

    def _remove_column(self, index: int, column: int) -> None:
        """In set `index`, reflect `column`'s row of the inverse onto one axis, and free that axis.

        That row is orthogonal to all other active columns.
        """
        Q, inverse = self.Q[index], self.inverse[index]
        slot = (self.columns[index] == column).argmax()
        (normal,), (axis,), _ = _compute_reflections(inverse[None, slot])
        _apply_reflections(Q, normal)
        _apply_reflections(inverse, normal)
        inverse[slot] = inverse[:, axis] = self.signs[index, slot] = 0
        self.columns[index, slot] = NULL_COLUMN
        error = self._relative_error[index] * abs(self._values[index] @ Q[:, axis]).max()
        self._axis_errors[index, axis] = max(self._axis_errors[index, axis], error)
        self.is_free[index, axis] = self.is_candidate[index] = True


def _compute_reflections(vectors: Array) -> tuple[Array, Indices, Array]:
    """Return normals n such that I − nnᵀ maps each of `vectors`, (count, axes), onto one axis.

    Also returns that axis and the signed length on it. Pivoting on the largest entry keeps rows of
    very different size exact.
    """
    indices, axes = np.arange(len(vectors)), abs(vectors).argmax(axis=1)
    pivots = vectors[indices, axes]
    normals = vectors / pivots[:, None]
    norms = np.sqrt(np.vecdot(normals, normals))
    normals[indices, axes] = pivot_entries = 1 + norms
    return normals / np.sqrt(norms * pivot_entries)[:, None], axes, -pivots * norms


def _apply_reflections(matrices: Array, normals: Array) -> None:
    """Multiply `matrices`, (..., rows, axes), by I − nnᵀ from the right, in place."""
    matrices -= np.matvec(matrices, normals)[..., None] * normals[..., None, :]
