"""Input validation: what a user passes becomes finite floats, or an error that names the cause.

Each `to_…` function raises `InvalidTypeError` for a value of the wrong type and `InvalidValueError`
for one out of range. Its `name` is how the German message refers to the parameter.
"""

import math
import numbers
import warnings
from collections.abc import Hashable, Sized
from itertools import filterfalse
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reglab.errors import InvalidTypeError, InvalidValueError

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Names = tuple[Hashable, ...]

MAX_DEGREE = 30
MAX_COLUMNS = 2000


class Notice(UserWarning):
    """A warning about a result that is valid but needs an explanation."""

    text = ""

    @classmethod
    def warn_unless(cls, condition: object, prefix: str = "") -> None:
        if not condition:  # warnings.warn would add a file path and a line of source code
            warnings.warn_explicit(prefix + cls.text, cls, filename="reglab", lineno=0)


def to_float_array(values: ArrayLike, name: str) -> Array:
    """Return `values` as floats of the same shape, without a copy where they already are."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise InvalidValueError(f"Die Zeilen von {name} sind nicht alle gleich lang.") from None
    if array.size == 0:
        raise InvalidValueError(
            f"{name} ist leer: Es braucht mindestens eine Zeile und eine Spalte."
        )
    if array.dtype.kind in "mM":
        raise InvalidTypeError(f"{name} enthält Datums- oder Zeitangaben statt Zahlen.")
    if array.dtype.kind not in "biuf":
        array = np.asarray(values, object)
        if invalid_types := set(filterfalse(_is_real_number_type, set(map(type, array.flat)))):
            index = next(i for i, value in np.ndenumerate(array) if type(value) in invalid_types)
            raise _create_value_error(array[index], index, name, get_column_names(values))
    array = array.astype(float, copy=False)
    if hasattr(values, "recordmask"):  # a masked array, whose mask `asarray` has dropped
        array = np.where(np.ma.getmask(values), np.nan, array)
    if not np.isfinite(array).all():
        index = tuple(np.argwhere(~np.isfinite(array))[0])
        raise _create_value_error(array[index], index, name, get_column_names(values))
    return array


def _is_real_number_type(value_type: type) -> bool:
    return hasattr(value_type, "__float__") and not issubclass(value_type, np.flexible | complex)


def _create_value_error(
    value: object, index: tuple[int, ...], name: str, columns: Names
) -> Exception:
    location = f" in Zeile {index[0] + 1}" if index else ""
    if len(index) == 2:
        location += f", Spalte „{columns[index[1]]}“" if columns else f", Spalte {index[1] + 1}"
    if is_missing_value(value) or isinstance(value, float):
        description = (
            "eine Lücke (NaN)" if is_missing_value(value) else "einen unendlichen Wert (∞)"
        )
        return InvalidValueError(f"{name} enthält {description}{location}.")
    description = "Text" if isinstance(value, str) else f"einen Wert vom Typ {type(value).__name__}"
    return InvalidTypeError(f"{name} enthält {description} statt einer Zahl{location}: „{value}“.")


def is_missing_value(value: object) -> bool:
    """Return whether `value` is None, NaN or one of pandas' marks for a missing value."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def get_column_names(X: Any) -> Names:
    """Return the names of a DataFrame's columns or of a Series; empty for anything else."""
    if hasattr(X, "iloc") and X.ndim == 2:
        return tuple(X.columns)
    return (X.name,) if isinstance(getattr(X, "name", None), str) else ()


def to_matrix(X: ArrayLike, name: str = "X") -> Array:
    """Return `X` as floats of shape (m, n). A flat `X` is a single feature."""
    array = to_float_array(X, name)
    if array.ndim > 2:
        raise InvalidValueError(f"{name} muss eine Tabelle sein, hat aber die Form {array.shape}.")
    return array if array.ndim == 2 else array.reshape(-1, 1)


def to_matching_matrix(X: Any, feature_count: int, names: Names = (), name: str = "X") -> Array:
    """Return new rows as (m, `feature_count`), matched by name if `X` has column names too."""
    if names and hasattr(X, "iloc") and (X.ndim == 2 or feature_count > 1):
        given = tuple(X.columns if X.ndim == 2 else X.index)
        missing = [f"„{column}“" for column in names if column not in given]
        if missing:
            raise InvalidValueError(f"In {name} fehlen diese Spalten: {', '.join(missing)}.")
        X = X if given == names else X[list(names)]
    array = to_matrix(X, name)
    if array.shape == (feature_count, 1) and np.ndim(X) == 1:  # a single example, written flat
        array = array.T
    if array.shape[1] != feature_count:
        raise InvalidValueError(
            f"Die Zahl der Spalten passt nicht: {name} hat {array.shape[1]} statt {feature_count}."
        )
    return array


def to_vector(y: ArrayLike, name: str = "y") -> Array:
    """Return `y`, flat or a single column, as floats of shape (m,)."""
    return flatten_column(to_float_array(y, name), name)


def flatten_column(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.shape[1:] not in ((), (1,)):
        raise InvalidValueError(
            f"{name} muss eine einzelne Spalte sein, hat aber die Form {array.shape}."
        )
    return array.reshape(-1)


def to_examples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Return `X` as (m, n) and `y` as (m,)."""
    X, y = to_matrix(X), to_vector(y)
    require_same_length(X, y)
    return X, y


def to_weights(weights: ArrayLike, row_count: int) -> Array:
    """Return `weights` as (`row_count`,). None may be negative, and one must be positive."""
    array = to_vector(weights, "weights")
    require_same_length(range(row_count), array, "X und weights")
    if (array < 0).any():
        row = int((array < 0).argmax())
        raise InvalidValueError(f"weights ist in Zeile {row + 1} negativ: {array[row]}.")
    if not array.any():
        raise InvalidValueError("weights ist überall 0: Mindestens eine Zeile muss zählen.")
    return array


def to_level(level: Any) -> float:
    """Return the confidence `level`, which lies strictly between 0 and 1."""
    if not 0 < to_nonnegative_float(level, "Das Niveau (level)") < 1:
        raise InvalidValueError(
            f"Das Niveau (level) muss zwischen 0 und 1 liegen, etwa 0.95, ist aber {level}."
        )
    return float(level)


def require_same_length(first: Sized, second: Sized, names: str = "X und y") -> None:
    if len(first) != len(second):
        raise InvalidValueError(
            f"{names} sind verschieden lang: {len(first)} und {len(second)} Zeilen."
        )


def to_nonnegative_float(value: Any, name: str) -> float:
    if not isinstance(value, numbers.Real):
        raise InvalidTypeError(f"{name} muss eine Zahl sein, nicht {value!r}.")
    if not 0 <= float(value) < math.inf:
        raise InvalidValueError(
            f"{name} muss endlich und darf nicht negativ sein, ist aber {value}."
        )
    return float(value)


def to_integer(value: Any, name: str, low: int = 0, high: float = math.inf) -> int:
    if not isinstance(value, numbers.Real):
        raise InvalidTypeError(f"{name} muss eine ganze Zahl sein, nicht {value!r}.")
    if not (float(value).is_integer() and low <= float(value) <= high):
        allowed_range = f"ab {low}" if high == math.inf else f"von {low} bis {high}"
        raise InvalidValueError(
            f"{name} muss eine ganze Zahl {allowed_range} sein, ist aber {value}."
        )
    return int(math.floor(value))


def to_lams(lams: Any) -> Array:
    return np.array(
        [to_nonnegative_float(lam, "λ (lam)") for lam in to_nonempty_list(lams, "lams")]
    )


def to_nonempty_list(values: Any, name: str) -> list[Any]:
    values = list(values) if np.iterable(values) else [values]
    if not values:
        raise InvalidValueError(f"{name} ist leer: Es braucht mindestens einen Wert.")
    return values


def to_degree(degree: int, feature_count: int) -> int:
    """Return `degree` as an integer, if it gives at most `MAX_COLUMNS` polynomial columns."""
    degree = to_integer(degree, "Der Grad (degree)", 0, MAX_DEGREE)
    column_count = math.comb(feature_count + degree, degree) - 1
    if column_count > MAX_COLUMNS:
        raise InvalidValueError(
            f"{feature_count} Merkmale ergeben bei Grad {degree} schon {column_count} Spalten; "
            f"die Grenze liegt bei {MAX_COLUMNS}. "
            "Wählen Sie einen kleineren Grad oder weniger Merkmale."
        )
    return degree


def create_generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(to_integer(seed, "Der Startwert (seed)"))
