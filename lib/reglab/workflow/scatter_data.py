"""Training and test rows with one feature, as a figure of polynomial fits needs them.

Needs no pandas. Its size is bounded whatever the number of rows, so a web page can embed it.
"""

from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Self

from reglab.solver.inputs import Array
from reglab.solver.model import Model
from reglab.solver.quadrature import WeightedPoints
from reglab.workflow.axes import sample_indices

MAX_DEGREE = 9
MAX_PLOTTED_TRAIN_ROWS = 400  # Abbildung 11 draws them nine times per frame
MAX_PLOTTED_TEST_ROWS = 200


@dataclass(frozen=True, eq=False)
class RowSet:
    """The training or the test rows.

    Attributes:
        x, y: The plotted rows.
        row_count: The number of all rows.
        points: Stands for all rows in fits and scores.
    """

    x: list[float]
    y: list[float]
    row_count: int
    points: WeightedPoints

    @classmethod
    def from_rows(cls, x: Array, y: Array, max_plotted_rows: int = MAX_PLOTTED_TRAIN_ROWS) -> Self:
        """Keep the finite `x` and `y`, (m,), or a sample of them if m > `max_plotted_rows`."""
        if len(x) <= max_plotted_rows:
            return cls(x.tolist(), y.tolist(), len(x), WeightedPoints.from_rows(x, y))
        sample = sample_indices(x, y, max_plotted_rows)
        points = WeightedPoints.compress_rows(x, y, MAX_DEGREE)
        return cls(x[sample].tolist(), y[sample].tolist(), len(x), points)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        return cls(fields["x"], fields["y"], fields["row_count"], WeightedPoints(*fields["points"]))


@dataclass(frozen=True, eq=False)
class ScatterData:
    """One feature and the target.

    Attributes:
        train, test: The rows. `test` is None for a figure that does not show it.
        x_name, y_name: The names of the columns.
        xlim, ylim: The axis limits.
        is_date: Whether x holds days since 1970.
        notes: German sentences on how the rows were selected, for the footnote.
    """

    train: RowSet
    test: RowSet | None
    x_name: str
    y_name: str
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    is_date: bool = False
    notes: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        """The inverse of `to_json`."""
        fields = fields.copy()
        for key in ("train", "test"):
            fields[key] = fields[key] and RowSet.from_json(fields[key])
        return cls(**fields)

    def to_json(self) -> dict[str, Any]:
        """Return the attributes as JSON-serializable values."""
        return asdict(self)

    def get_test_rows(self) -> RowSet:
        """Return `test`. Raises `ValueError` if it is None."""
        if self.test is None:
            raise ValueError("This ScatterData has no test rows")
        return self.test

    def fit_model(self, degree: int, lam: float, standardize: bool = False) -> Model:
        """Return the fit to all training rows, for a `degree` up to `MAX_DEGREE`. It is cached."""
        return _fit_model(self.train, degree, lam, standardize)


@lru_cache(maxsize=2 * MAX_DEGREE)  # one frame needs each degree for at most two λ
def _fit_model(rows: RowSet, degree: int, lam: float, standardize: bool) -> Model:
    return rows.points.fit_model(degree, lam, standardize)


def compute_score(rows: RowSet, model: Model) -> float:
    """Return the R² of `model` on all of `rows`, or NaN for a constant target."""
    return rows.points.compute_r2(model)
