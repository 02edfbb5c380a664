"""Standard errors and intervals of a least squares fit.

With Z = QR and independent noise of variance σ², the weights w have the covariance σ²·R⁻¹R⁻ᵀ. Any
linear function cᵀw, such as a coefficient θⱼ or a prediction, thus has the standard error σ·‖R⁻ᵀc‖.
"""

from dataclasses import dataclass

import numpy as np

from reglab.formatting import format_count, format_number
from reglab.markup.templates import render_html
from reglab.solver.distributions import compute_critical_value, compute_p_value
from reglab.solver.inputs import Array
from reglab.solver.problem import Problem
from reglab.solver.stacks import fill_zero_diagonal
from reglab.solver.tall_tables import split_into_blocks

MAX_UNEXPLAINED = 1e-6  # of a dependent column, relative to the row's largest entry


def compute_leverages(problem: Problem, X: Array) -> Array:
    """Return zᵀ(ZᵀZ)⁻¹z for the design row z of each row of `X`, (m,), in a single data set.

    It is infinite for a row that breaks a dependence between the training columns.
    """
    inverse, is_dependent = np.linalg.inv(fill_zero_diagonal(problem.R))[0], problem.is_dependent
    leverages = []
    for rows in split_into_blocks(X, problem.basis):
        Z = problem.basis.build_design_matrix(X[None, rows])[0]
        tolerance = MAX_UNEXPLAINED * abs(Z).max(axis=1, keepdims=True)
        Z[:, 0] = problem.has_intercept
        coordinates = Z @ inverse
        is_outside = (abs(coordinates[:, is_dependent.ravel()]) > tolerance).any(axis=1)
        leverages.append(np.where(is_outside, np.inf, np.square(coordinates).sum(axis=1)))
    return np.concatenate(leverages)


def compute_theta_deviations(problem: Problem, offset: Array) -> Array:
    """Return each θⱼ's standard error for σ = 1, (p,), in powers of x + `offset`."""
    theta_of_unit_noise = problem.basis.translate(offset).to_theta(np.linalg.inv(problem.R))
    return np.hypot.reduce(theta_of_unit_noise[0], axis=1, initial=0)


@dataclass(frozen=True, eq=False)
class ParameterSummary:
    """One entry for each estimated parameter, in the order of θ. Shows as a table."""

    names: tuple[str, ...]
    estimate: Array
    standard_error: Array
    level: float
    degrees_of_freedom: float  # infinite if σ is known

    @property
    def lower(self) -> Array:
        return self.estimate - self._half_width

    @property
    def upper(self) -> Array:
        return self.estimate + self._half_width

    @property
    def t_value(self) -> Array:
        with np.errstate(divide="ignore", invalid="ignore"):  # a perfect fit has no noise
            return self.estimate / self.standard_error

    @property
    def p_value(self) -> Array:
        """The two-sided p value of the hypothesis θⱼ = 0."""
        return np.array([compute_p_value(t, self.degrees_of_freedom) for t in self.t_value])

    @property
    def _half_width(self) -> Array:
        return compute_critical_value(self.level, self.degrees_of_freedom) * self.standard_error

    def __repr__(self) -> str:
        rows = self._format_rows()
        name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [
            "   ".join([name.ljust(name_width), *map(str.rjust, cells, widths, strict=True)])
            for name, *cells in rows
        ]
        return "\n".join([*lines, self._format_caption()])

    def _repr_html_(self) -> str:
        header, *rows = self._format_rows()
        head = [t"<th>{title}</th>" for title in header]
        body = [
            t'<tr><th scope="row">{name}</th>{[t"<td>{cell}</td>" for cell in cells]}</tr>'
            for name, *cells in rows
        ]
        table = t"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        # Without the class, MathJax would take "$ … $" in a column name for a formula.
        return render_html(
            t'<div class="mathjax_ignore">{table}<p>{self._format_caption()}</p></div>'
        )

    def _format_rows(self) -> list[list[str]]:
        interval = f"{format_number(100 * self.level)}-%-Intervall"
        rows = [["Parameter", "Schätzwert", "Standardfehler", interval, "t-Wert", "p-Wert"]]
        columns = self.estimate, self.standard_error, self.lower, self.upper
        for name, t_value, p_value, *values in zip(
            self.names, self.t_value, self.p_value, *columns, strict=True
        ):
            estimate, error, lower, upper = _format_at_precision(values, error=values[1])
            p_text = "< 0,0001" if p_value < 1e-4 else format_number(p_value, digits=3)
            bounds = f"{lower} bis {upper}"
            rows.append([name, estimate, error, bounds, format_number(t_value, 2), p_text])
        return rows

    def _format_caption(self) -> str:
        if np.isinf(self.degrees_of_freedom):
            return "Die Messunsicherheiten gelten als bekannt (Normalverteilung)."
        count = format_count(self.degrees_of_freedom, "Freiheitsgrad", "Freiheitsgrade")
        return f"σ ist aus den Residuen geschätzt ({count})."


def _format_at_precision(values: list[float], error: float) -> list[str]:
    """Return `values` rounded at the third significant digit of their standard `error`."""
    if not 1e-13 * max(map(abs, values)) < error < np.inf:
        return [format_number(value) for value in values]
    exponent = int(np.floor(np.log10(error))) - 2
    if -7 <= exponent <= 0:
        return [format_number(value, -exponent) for value in values]
    return [format_number(round(value, -exponent), digits=15) for value in values]
