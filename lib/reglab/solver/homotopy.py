"""The exact lasso path: minimise ‖Av − b‖² + λ·Σ|vⱼ| for every λ.

While the set S of nonzero coefficients and their signs s stay the same, the minimum solves
A_SᵀA_S·v = A_Sᵀb − (λ/2)·s, which is linear in λ. So λ is lowered from breakpoint to breakpoint. At
each, one coefficient reaches 0 and leaves S, or one column's correlation with the residual reaches
λ/2 and it joins S. `ActiveSet` updates an orthogonal factorisation of A_S along the way.

The first axis of each array counts data sets. Each step takes every set to its own next breakpoint,
so the folds of a cross-validation share the overhead of numpy's calls.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reglab.errors import InvalidValueError
from reglab.solver.active_set import ActiveSet, Candidates, Indices
from reglab.solver.inputs import Array

MAX_STEPS_PER_COLUMN = 100


@dataclass(frozen=True)
class Path:
    lams: Array  # (sets, steps), descending; a breakpoint with several events is repeated
    slopes: Array  # (sets, steps, columns)
    fitted: Array  # (sets, steps, rows): A @ slopes, without the cancellation of that product
    is_unique: bool  # whether the minima on the last step's segments are the only ones

    def interpolate(self, lams: Array) -> tuple[Array, Array]:
        """Return slopes, (sets, columns, lams), and fitted values, (sets, rows, lams)."""
        sets = np.arange(len(self.lams))[:, None]
        reached_count = (self.lams[:, None] >= lams[:, None]).sum(axis=2)
        upper = np.maximum(reached_count - 1, 0)
        lower = np.minimum(reached_count, self.lams.shape[1] - 1)
        lower_lams = self.lams[sets, lower]
        width = self.lams[sets, upper] - lower_lams
        # Measured from the lower end, so that a tiny λ on a long segment keeps its digits.
        share = np.divide(lams - lower_lams, width, np.ones_like(width), where=width > 0)[..., None]
        slopes, fitted = (
            (share * values[sets, upper] + (1 - share) * values[sets, lower]).mT
            for values in (self.slopes, self.fitted)
        )
        return slopes, fitted


class _Step(NamedTuple):
    half_lam: Array  # (sets,)
    event_column: Indices  # (sets,), the column that joins or leaves, unless `half_lam` is 0
    slot_columns: Indices  # (sets, slots)
    slot_slopes: Array  # (sets, slots)
    fitted: Array  # (sets, rows)


@np.errstate(divide="ignore", invalid="ignore", over="ignore")
def trace_path(
    A: Array, norms: Array, b: Array, row_scales: Array, relative_error: Array, min_lam: float
) -> Path:
    """Return the path for the columns `A`·`norms`, from v = 0 to a breakpoint ≤ `min_lam`.

    `A`, (sets, rows, columns), has unit columns or zeros, and `norms` is (sets, columns). `b` and
    `row_scales` are (sets, rows). The rounding error of A's entries is their row's scale times
    `relative_error`, (sets,). Raises `InvalidValueError` if the path cycles.
    """
    active = ActiveSet(A, row_scales, relative_error)
    sets, slot_sets = active.sets, active.sets[:, None]
    penalty_weights = np.column_stack([1 / norms, np.ones(len(A))])  # ones for the null column
    half_lam, steps = np.full(len(A), np.inf), []
    for _ in range(MAX_STEPS_PER_COLUMN * (A.shape[2] + 1)):
        # On this segment, v = at_zero − (λ/2)·rate, and Aᵀ(b − Av) = offset + (λ/2)·slope.
        rotated_b = np.vecmat(b, active.Q)
        direction = np.vecmat(active.signs, active.inverse)
        residual = rotated_b * active.is_free
        at_zero, rate = np.matvec(active.inverse, rotated_b), np.matvec(active.inverse, direction)
        offset, slope = active.correlate_columns(residual, direction)

        offset_signs = np.sign(offset)
        margin = penalty_weights - offset_signs * slope
        events = np.where(active.is_candidate & (margin > 0), abs(offset) / margin, 0)
        events[slot_sets, active.columns] = np.where(active.signs * rate < 0, at_zero / rate, 0)
        half_lam, candidates = _find_next_events(np.minimum(events, half_lam[:, None]), active)
        columns = candidates.columns

        slopes, fitted = active.solve(rotated_b - residual - half_lam[:, None] * direction)
        slopes[slopes * active.signs < 0] = 0  # rounding where several events coincide
        steps.append(_Step(half_lam, columns, active.columns.copy(), slopes, fitted))
        if 2 * half_lam.max() <= min_lam:
            is_tied = abs(slope) >= penalty_weights * (1 - 1e-9)
            return _build_path(steps, penalty_weights, not active.explains_any_inactive(is_tied))

        signs = offset_signs[sets, columns] * penalty_weights[sets, columns]
        active.toggle_columns(candidates, signs, half_lam > 0)
    raise InvalidValueError(
        "Der Lasso-Pfad lässt sich nicht berechnen, weil die Spalten fast linear abhängig sind. "
        "Wählen Sie einen kleineren Grad oder ziehen Sie von X den Mittelwert ab."
    )


def _find_next_events(events: Array, active: ActiveSet) -> tuple[Array, Candidates]:
    """Return each set's largest entry of `events`, (sets, columns + 1), and its column.

    A column that the active ones explain cannot join them, and is struck from the candidates.
    """
    while True:
        columns = events.argmax(axis=1)
        half_lam, candidates = events[active.sets, columns], active.project_columns(columns)
        is_rejected = candidates.is_explained & ~candidates.is_active & (half_lam > 0)
        if not is_rejected.any():
            return half_lam, candidates
        rejected = is_rejected, columns[is_rejected]
        events[rejected], active.is_candidate[rejected] = 0, False


def _build_path(steps: list[_Step], penalty_weights: Array, is_unique: bool) -> Path:
    half_lams, event_columns, slot_columns, slot_slopes, fitted = (
        np.array(values).swapaxes(0, 1) for values in zip(*steps, strict=True)
    )
    sets, step_indices = np.arange(len(half_lams))[:, None], np.arange(len(steps))
    slopes = np.zeros((*half_lams.shape, penalty_weights.shape[1]))
    slopes[sets[..., None], step_indices[:, None], slot_columns] = slot_slopes
    # Steps at the same λ share the first one's solution, with exact zeros for all their events.
    first_steps = (half_lams[:, None] > half_lams[..., None]).sum(axis=2)
    slopes[sets, first_steps, np.where(half_lams > 0, event_columns, -1)] = 0
    slopes = slopes[sets, first_steps] * penalty_weights[:, None]
    return Path(2 * half_lams, slopes[..., :-1], fitted[sets, first_steps], is_unique)
