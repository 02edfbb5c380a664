"""What the steps of `least_squares` pass to each other: a reduced problem, and its solution."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from reglab.solver.basis import Basis
from reglab.solver.inputs import Array, Mask


@dataclass(frozen=True)
class Problem:
    """Minimise ‖Rw − b‖². The fitted curve is then `offset` + Zw."""

    basis: Basis
    R: Array  # (sets, p, p), upper triangular, with a row of zeros for each dependent column
    b: Array  # (sets, p, targets)
    offset: Array  # (sets, 1, targets), the middle of y's range
    # (sets, p, p). For each dependent column, the combination of columns that is 0 in training.
    null_space: Array
    has_intercept: bool
    residual_norm: float  # ‖Zw − y‖ at full rank and λ = 0, for the first data set and target

    @cached_property
    def is_dependent(self) -> Mask:
        """Which columns of Z the earlier columns explain, (sets, p, 1)."""
        return self.R.diagonal(0, 1, 2)[..., None] == 0


@dataclass(frozen=True)
class Solution:
    """One fit for each λ, and within it for each target."""

    problem: Problem
    w: Array  # (sets, p, fits), the weights of Z's columns; the first includes the offset
    penalized_theta: Array  # (sets, p, fits), the coefficients of the raw powers where `penalized`
    penalized: Mask  # (fits,)

    @classmethod
    def from_fits(
        cls,
        problem: Problem,
        is_positive: Mask,
        unpenalized_w: Array | None,
        penalized_fits: tuple[Array, Array] | None,
    ) -> Self:
        """Put the fits in the order of the λ, and add y's offset to their intercepts.

        `penalized_fits` has w and θ for each λ that `is_positive`; `unpenalized_w` serves the rest.
        """
        set_count, parameter_count, target_count = problem.b.shape
        penalized = np.repeat(is_positive, target_count)
        w, theta = np.zeros((2, set_count, parameter_count, len(penalized)))
        if unpenalized_w is not None:
            w[..., ~penalized] = np.tile(unpenalized_w, np.count_nonzero(~is_positive))
        if penalized_fits is not None:
            w[..., penalized], theta[..., penalized] = penalized_fits
        offset = np.tile(problem.offset, len(is_positive))
        w[:, :1] += offset
        theta[:, :1] += offset
        return cls(problem, w, theta, penalized)

    @property
    def is_unique(self) -> Mask:
        """Whether each fit is the only minimum, (fits,)."""
        return self.penalized | ~self.problem.is_dependent.any()

    @property
    def has_unbounded_weights(self) -> bool:
        """Whether ridge met dependent columns, whose weights can then be arbitrarily large."""
        return bool(self.penalized.any() and self.problem.is_dependent.any())

    @np.errstate(all="ignore")  # at extreme scales θ itself lies outside the range of floats
    def compute_theta(self) -> Array:
        """Return the coefficients of the raw powers of x, (sets, p, fits)."""
        # Ridge's θ is small, so converting w would cancel its digits.
        return np.where(self.penalized, self.penalized_theta, self.problem.basis.to_theta(self.w))

    def expand_around(self, center: Array) -> Array:
        """Return the coefficients of the powers of x − `center`, (sets, p, fits)."""
        problem = self.problem
        ridge_w = self.w * ~problem.is_dependent + problem.null_space @ self.w
        return problem.basis.translate(-center).to_theta(np.where(self.penalized, ridge_w, self.w))
