"""A polynomial through a lab's measurements, with standard errors. All rows are used: no split."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from reglab.errors import InvalidValueError
from reglab.formatting import format_count, format_number, format_subscript, format_superscript
from reglab.solver import inputs
from reglab.solver.inputs import Array, Mask
from reglab.solver.model import Model
from reglab.workflow.dataset import describe_provenance, get_source
from reglab.workflow.quantities import format_coefficient_unit, format_measurement, parse_unit

MAX_SCATTER_RATIO = 2  # of the residuals to the given σ, above which a note says so


class LabFit:
    """The least squares fit of `y` on `x`. `reglab.plot_fit` documents the parameters.

    Attributes:
        x, y: The complete rows, each (row_count,).
        sigma: Their measurement errors, (row_count,), or None.
        incomplete_row_count: The number of rows left out for a missing value.
        provenance: German paragraphs on the file of `y` and how it was read; empty without one.
        parameters: The solver's summary, with units in its names.
    """

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        degree: int = 1,
        sigma: ArrayLike | None = None,
        intercept: bool = True,
        known_sigma: bool = True,
    ) -> None:
        self.x_name, self.y_name = _get_column_name(x, "x"), _get_column_name(y, "y")
        self.provenance = describe_provenance(y)
        if "source" in getattr(y, "attrs", {}):
            self.provenance.insert(0, f"Quelle: {get_source(y)}.")
        columns, is_complete = _to_columns(x, y, sigma)
        self.incomplete_row_count = int(np.count_nonzero(~is_complete))
        self.x, self.y = columns["x"][is_complete], columns["y"][is_complete]
        self.sigma = None if sigma is None else columns["sigma"][is_complete]
        self.known_sigma = bool(known_sigma) and sigma is not None

        self.powers = range(0 if intercept else 1, inputs.to_degree(degree, 1) + 1)
        distinct_count = len(np.unique(self.x if intercept else self.x[self.x != 0]))
        if distinct_count < len(self.powers):
            raise InvalidValueError(
                f"„{self.x_name}“ hat zu wenige verschiedene Werte: Für Grad {degree} braucht es "
                f"mindestens {len(self.powers)}, brauchbar sind {distinct_count}."
            )
        weights = None if self.sigma is None else self.sigma**-2
        self.model = Model(self.x, self.y, degree, 0.0, False, weights, intercept)
        self.residuals = self.y - self.model.predict(self.x)
        self.degrees_of_freedom = len(self.y) - len(self.powers)

        summary = self.model.summarize_parameters(known_sigma=self.known_sigma)
        labels = [(self._get_name(power), self._get_unit(power)) for power in self.powers]
        names = tuple(f"{name} ({unit})" if unit else name for name, unit in labels)
        self.parameters = replace(summary, names=names)

    @property
    def curve_name(self) -> str:
        if self.model.degree != 1:
            return f"Polynom vom Grad {self.model.degree}"
        return "Ausgleichsgerade" if self.model.intercept else "Ursprungsgerade"

    @property
    def has_varying_sigma(self) -> bool:
        return self.sigma is not None and bool(np.ptp(self.sigma))

    def compute_band(
        self, x: Array, kind: Literal["prediction", "confidence"]
    ) -> tuple[Array, Array]:
        """Return the 95 % bounds at `x`. A new measurement's σ is interpolated between the rows."""
        weights = None
        if self.sigma is not None:
            distinct_x, group, counts = np.unique(self.x, return_inverse=True, return_counts=True)
            mean_sigma = np.bincount(group, self.sigma) / counts
            weights = np.interp(x, distinct_x, mean_sigma) ** -2
        return self.model.predict_interval(
            x, kind=kind, weights=weights, known_sigma=self.known_sigma
        )

    def format_equation(self) -> str:
        """Return for example "y = θ₀ + θ₁·x + θ₂·x²", with an ellipsis beyond four terms."""
        factors = {0: "", 1: "·x"}
        terms = [
            f"θ{format_subscript(power)}{factors.get(power, f'·x{format_superscript(power)}')}"
            for power in self.powers
        ]
        return f"y = {' + '.join(terms if len(terms) <= 4 else [*terms[:2], '…', terms[-1]])}"

    def format_estimates(self) -> list[str]:
        """Return one line per parameter, such as "Steigung = (1,982 ± 0,019) V/A"."""
        summary = self.parameters
        return [
            f"{self._get_name(power)} = {format_measurement(value, error, self._get_unit(power))}"
            for power, value, error in zip(
                self.powers, summary.estimate, summary.standard_error, strict=True
            )
        ]

    def format_scatter(self) -> str:
        """Return χ² if σ is given, and otherwise the standard deviation of the residuals."""
        freedom = format_count(self.degrees_of_freedom, "Freiheitsgrad", "Freiheitsgrade")
        if self.sigma is not None:
            return f"χ² = {format_number(self._chi_squared, digits=3)} ({freedom})"
        deviation = np.linalg.norm(self.residuals) / self.degrees_of_freedom**0.5
        quantity = f"{format_number(deviation, digits=3)} {parse_unit(self.y_name)}".rstrip()
        return f"Streuung s = {quantity} ({freedom})"

    def list_notes(self) -> list[str]:
        """Return what a reader must know about omitted rows, and about a σ that is too small."""
        notes = []
        if self.incomplete_row_count:
            rows = format_count(self.incomplete_row_count, "Zeile", "Zeilen")
            notes.append(f"Wegen einer Lücke ausgelassen: {rows}")
        if self.known_sigma and self.degrees_of_freedom:
            ratio = (self._chi_squared / self.degrees_of_freedom) ** 0.5
            if ratio > MAX_SCATTER_RATIO:
                notes.append(
                    f"Die Punkte streuen {format_number(ratio, 1)}-mal so stark, wie σ angibt: "
                    "Das Modell passt nicht, oder σ ist zu klein. known_sigma=False schätzt die "
                    "Fehler aus der Streuung"
                )
        return notes

    @property
    def _chi_squared(self) -> float:
        return float(np.sum((self.residuals / (1 if self.sigma is None else self.sigma)) ** 2))

    def _get_name(self, power: int) -> str:
        if self.model.degree == 1:
            return "Steigung" if power else "Achsenabschnitt"
        return f"θ{format_subscript(power)}"

    def _get_unit(self, power: int) -> str:
        return format_coefficient_unit(parse_unit(self.y_name), parse_unit(self.x_name), power)


def _get_column_name(column: Any, default: str) -> str:
    return str(next(iter(inputs.get_column_names(column)), default))


def _to_columns(x: Any, y: Any, sigma: Any) -> tuple[dict[str, Array], Mask]:
    """Return the given arguments as equally long vectors by name, and which rows are complete."""
    arguments = {"x": x, "y": y} | ({} if sigma is None else {"sigma": sigma})
    columns = {name: _to_vector_with_gaps(values, name) for name, values in arguments.items()}
    if sigma is not None and np.ndim(sigma) == 0:
        columns["sigma"] = np.full(len(columns["x"]), columns["sigma"].item())
    for name, values in arguments.items():
        inputs.require_same_length(columns["x"], columns[name], f"x und {name}")
        if hasattr(x, "iloc") and hasattr(values, "iloc") and not x.index.equals(values.index):
            raise InvalidValueError(f"x und {name} enthalten nicht dieselben Zeilen der Tabelle.")
    if sigma is not None and (columns["sigma"] <= 0).any():
        row = int(np.argmax(columns["sigma"] <= 0))
        raise InvalidValueError(
            f"sigma muss größer als 0 sein, ist aber in Zeile {row + 1} "
            f"{format_number(columns['sigma'][row])}."
        )
    is_complete = ~np.isnan(np.stack([*columns.values()])).any(axis=0)
    if not is_complete.any():
        raise InvalidValueError(f"Jede Zeile hat eine Lücke in {' oder '.join(columns)}.")
    return columns, is_complete


def _to_vector_with_gaps(values: Any, name: str) -> Array:
    """Like `inputs.to_vector`, but a missing value becomes NaN."""
    if isinstance(values, str):
        raise InvalidValueError(
            f'{name} braucht die Spalte selbst, nicht ihren Namen: etwa tabelle["{values}"].'
        )
    cells = inputs.flatten_column(np.atleast_1d(np.asarray(values, object)), name)
    is_missing = np.array([np.ndim(cell) == 0 and inputs.is_missing_value(cell) for cell in cells])
    return np.where(is_missing, np.nan, inputs.to_vector(np.where(is_missing, 0, cells), name))
