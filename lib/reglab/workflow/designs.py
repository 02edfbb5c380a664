"""How encoded rows reach the solver: as a full polynomial, or as selected terms."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from reglab.formatting import format_number
from reglab.solver.inputs import Array, Mask
from reglab.solver.least_squares import factorize_examples, predict_rows, solve_problem
from reglab.solver.model import Model
from reglab.workflow.dataset import Dataset, encode_complete_columns
from reglab.workflow.features import Feature
from reglab.workflow.report import Report
from reglab.workflow.terms import TermEncoder, select_terms

type Design = PolynomialDesign | TermDesign


class PolynomialDesign:
    """All products of up to `degree` features, which are counted from `origin`, (n,)."""

    standardize = True

    def __init__(self, origin: Array, degree: int) -> None:
        self.origin, self.solver_degree = origin, degree

    def build_inputs(self, X: Array) -> Array:
        return X - self.origin


class TermDesign:
    """Dummies, and the terms of up to `degree` factors that `select_terms` finds in `X` and `y`."""

    standardize = False  # scaling a rare dummy up would free it from the penalty

    def __init__(self, features: list[Feature], X: Array, y: Array, degree: int) -> None:
        self.encoder, self.solver_degree = TermEncoder(features, X), min(degree, 1)
        self.terms = select_terms(self.encoder, X, y, degree)

    def build_inputs(self, X: Array) -> Array:
        return self.encoder.build_columns(X, self.terms or [(0,)])  # the solver needs a column


class PenaltyPath:
    """The fits of one `design` to `X` and `y`, one for each λ in `lams`."""

    def __init__(self, design: Design, X: Array, y: Array, lams: Sequence[float]) -> None:
        inputs = design.build_inputs(X)
        problem = factorize_examples(inputs[None], y[None, :, None], design.solver_degree)
        self.design = design
        self._solution = solve_problem(problem, np.array(lams, float), design.standardize)

    @property
    def is_unique(self) -> Mask:
        return self._solution.is_unique

    @property
    def parameter_count(self) -> int:
        return self._solution.problem.basis.parameter_count

    def predict(self, X: Array) -> Array:
        """Return the predictions for the encoded rows `X`, (lam_count, rows)."""
        return predict_rows(self._solution, self.design.build_inputs(X)[None])[0].T


class TermModel:
    """`tuned.model` for a table with categories or dates. Shows as a table of coefficients."""

    def __init__(self, train: Dataset, design: TermDesign, solver_model: Model, degree: int):
        self._train, self._design, self._solver_model = train, design, solver_model
        self.degree, self.lam, self.unique = degree, solver_model.lam, solver_model.unique
        names, self._scales = design.encoder.describe_columns(design.terms)
        self.names = ("Konstante", *names)

    @cached_property
    def theta(self) -> Array:
        """The coefficient of each column in `names`, in the table's own units."""
        return self._solver_model.theta / np.r_[1, self._scales]

    def predict(self, X: Any) -> Array:
        """Return one prediction for each row of the table `X`, which may have no missing value."""
        rows = encode_complete_columns(self._train.features, self._train.select_columns(X))
        return self._solver_model.predict(self._design.build_inputs(rows))

    def _create_report(self) -> Report:
        rows = [[name, format_number(x)] for name, x in zip(self.names, self.theta, strict=True)]
        above = [
            "h(x) ist die Summe aus Koeffizient mal Spalte. […] ist 1, wo es zutrifft, sonst 0."
        ]
        below = ["Was ein Merkmal insgesamt ausmacht, steht in .effects."]
        return Report(above, [["Spalte", "Koeffizient"], *rows], below)

    def __repr__(self) -> str:
        return repr(self._create_report())

    def _repr_html_(self) -> str:
        return self._create_report()._repr_html_()
