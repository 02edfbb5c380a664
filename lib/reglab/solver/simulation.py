"""The expected error at x₀ as σ² + Bias² + variance, for targets y = f(x) + noise."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.formatting import format_number
from reglab.solver import inputs
from reglab.solver.basis import Basis
from reglab.solver.inputs import Array
from reglab.solver.model_stack import fit_many

Function = Callable[[Array], ArrayLike]
PerPoint = Any  # a float for a single x₀, an array for several

MIN_FRESH_TARGETS = (
    20_000  # at least, over all sets and points: the error is then good to about 1 %
)
MAX_VALUES = 10**7  # sets × (inputs + points)


@dataclass(frozen=True, eq=False)
class Decomposition:
    bias2: PerPoint
    variance: PerPoint
    noise: float

    @property
    def total(self) -> PerPoint:
        return self.bias2 + self.variance + self.noise

    def __repr__(self) -> str:
        parts = (self.bias2, self.variance, self.noise, self.total)
        bias2, variance, noise, total = (_format_mean(part) for part in parts)
        head = f"Im Mittel über {np.size(self.bias2)} Stellen: " if np.size(self.bias2) > 1 else ""
        return f"{head}Bias² {bias2} + Varianz {variance} + Rauschen {noise} = {total}"


@dataclass(frozen=True, eq=False)
class Simulation(Decomposition):
    predictions: Array  # (sets,) or (sets, points)
    error: PerPoint  # measured on fresh noisy targets

    def __repr__(self) -> str:
        return f"{super().__repr__()}; gemessener Fehler {_format_mean(self.error)}"


def _format_mean(values: PerPoint) -> str:
    return format_number(float(np.mean(values)), 4)


def decompose(predictions: ArrayLike, truth: ArrayLike, sigma: float) -> Decomposition:
    """Split the error of many fits' predictions, (sets,) or (sets, points), around f(x₀)."""
    predictions = inputs.to_float_array(predictions, "predictions")
    truth = inputs.to_float_array(truth, "truth")
    if predictions.ndim not in (1, 2) or truth.shape not in ((), predictions.shape[1:]):
        raise InvalidValueError(
            f"Die Formen von predictions {predictions.shape} und truth {truth.shape} passen nicht: "
            "Es braucht eine Zeile je Datensatz und einen wahren Wert je Spalte."
        )
    bias2, variance = (predictions.mean(axis=0) - truth) ** 2, predictions.var(axis=0)
    return Decomposition(_unwrap_scalar(bias2), _unwrap_scalar(variance), _to_sigma(sigma) ** 2)


def bias_variance(
    f: Function,
    x: ArrayLike,
    x0: ArrayLike,
    sigma: float,
    degree: int = 1,
    lam: float = 0.0,
    standardize: bool = False,
    sets: int = 200,
    seed: int = 0,
) -> Simulation:
    """Fit many noisy training sets. x is (m,) for fixed inputs, or has one row for each set."""
    x, x0, sigma = inputs.to_float_array(x, "x"), _to_points(x0), _to_sigma(sigma)
    if x.ndim not in (1, 2):
        raise InvalidValueError(
            f"x braucht die Form (m,) oder (Datensätze, m), hat aber {x.shape}."
        )
    m = x.shape[-1]
    sets = len(x) if x.ndim == 2 else sets
    sets = inputs.to_integer(sets, "Die Zahl der Datensätze (sets)", 1, MAX_VALUES // (m + x0.size))
    # Independent streams, because the caller may have drawn x with the same seed.
    training, fresh = inputs.create_generator(seed).spawn(2)
    Y = _evaluate_function(f, x) + sigma * training.standard_normal((sets, m))
    predictions = fit_many(x, Y, degree, lam, standardize).predict(x0).reshape(sets, *x0.shape)
    truth, repeats = _evaluate_function(f, x0), -(-MIN_FRESH_TARGETS // predictions.size)
    targets = truth + sigma * fresh.standard_normal((repeats, *predictions.shape))
    error = np.mean((targets - predictions) ** 2, axis=(0, 1))
    parts = decompose(predictions, truth, sigma)
    return Simulation(parts.bias2, parts.variance, parts.noise, predictions, _unwrap_scalar(error))


def bias_variance_exact(
    f: Function,
    x: ArrayLike,
    x0: ArrayLike,
    sigma: float,
    degree: int = 1,
    lam: float = 0.0,
    standardize: bool = False,
) -> Decomposition:
    """Return the limit of `bias_variance` for fixed inputs `x`, (m,), and ever more sets."""
    x, x0, sigma = inputs.to_vector(x, "x"), _to_points(x0), _to_sigma(sigma)
    # A prediction is linear in y. So its mean is the fit to f itself, and noise adds σ² times the
    # squared response to each of m orthonormal directions. Only the p that span Z get a response.
    Y = np.vstack(
        [_evaluate_function(f, x), compute_orthonormal_basis(x, inputs.to_degree(degree, 1)).T]
    )
    mean, *curves = fit_many(x, Y, degree, lam, standardize).predict(x0).reshape(-1, *x0.shape)
    bias2, variance = (
        (mean - _evaluate_function(f, x0)) ** 2,
        sigma**2 * np.square(curves).sum(axis=0),
    )
    return Decomposition(_unwrap_scalar(bias2), _unwrap_scalar(variance), sigma**2)


def compute_orthonormal_basis(x: Array, degree: int) -> Array:
    """Return orthonormal columns whose first d + 1 span the polynomials of degree d at `x`."""
    return np.linalg.qr(Basis.from_rows(x[:, None], degree).build_design_matrix(x[:, None])).Q


def _evaluate_function(f: Function, x: Array) -> Array:
    if not callable(f):
        raise InvalidTypeError("f muss eine Funktion sein, zum Beispiel np.sin.")
    values = inputs.to_float_array(f(x), "f(x)")
    if values.shape not in ((), x.shape):
        raise InvalidValueError(
            f"f muss zu jedem x einen Wert liefern: {values.shape} statt {x.shape}."
        )
    return np.broadcast_to(values, x.shape)


def _to_points(x0: ArrayLike) -> Array:
    x0 = inputs.to_float_array(x0, "x0")
    return inputs.flatten_column(x0, "x0") if x0.ndim else x0


def _to_sigma(sigma: float) -> float:
    return inputs.to_nonnegative_float(sigma, "σ (sigma)")


def _unwrap_scalar(values: Array) -> PerPoint:
    return values if values.ndim else float(values)
