"""Sliders, switches and drop-down lists. Their steps are discrete, so frames can be prefetched.

A foreground receives values. The page knows only steps: a step is the JSON encoding of a value,
here its index. A position is a list of one step per control.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Literal

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.formatting import format_number

LAMBDAS = (
    0.0,
    *(float(f"{mantissa}e{exponent}") for exponent in range(-6, 6) for mantissa in (1, 2, 5)),
    1e6,
)

_MAX_LISTED_VALUES = 12  # in an error message


@dataclass(frozen=True)
class Control:
    """A choice among `values`. Raises `InvalidValueError` if `default` is not one of them.

    Attributes:
        label: The German name.
        values: The value of each step.
        texts: The display text of each step.
        default: The initial value, to which "Zurücksetzen" returns.
        kind: The type of input element.
        collapsed: Whether the control is inside "Weitere Regler".
        button: The caption of a button that advances one step, or "" for no button.
        original_default_step: The course's default step, once `replace_default` has replaced it.
    """

    label: str
    values: tuple[Any, ...]
    texts: tuple[str, ...]
    default: Any
    kind: Literal["slider", "switch", "choice"] = "slider"
    collapsed: bool = False
    button: str = ""
    original_default_step: int | None = None

    def __post_init__(self) -> None:
        if self.default not in self.values:
            raise InvalidValueError(f"Der Regler „{self.label}“ hat keine Stufe {self.default!r}.")

    @property
    def default_step(self) -> int:
        return self.values.index(self.default)

    @property
    def is_continuous(self) -> bool:
        """Whether `replace_default` accepts any number between the first and the last value."""
        return self.kind == "slider" and all(isinstance(value, float) for value in self.values)

    def decode_step(self, step: Any) -> Any:
        """Return the value of `step`, or the default for an invalid one, as in an outdated link."""
        is_valid = isinstance(step, int) and 0 <= step < len(self.values)
        return self.values[step] if is_valid else self.default

    def encode_value(self, value: Any) -> int:
        """Return the step of `value`.

        Raises `InvalidTypeError` for an array or list, and `InvalidValueError` for another value
        that is not in `values`.
        """
        if getattr(value, "ndim", 0) or (isinstance(value, list) and value not in self.values):
            raise InvalidTypeError(f"„{self.label}“ braucht einen einzelnen Wert, nicht {value!r}.")
        if value not in self.values:
            raise InvalidValueError(
                f"„{self.label}“ nimmt die Werte {self._format_values()}, nicht {value!r}."
            )
        return self.values.index(value)

    def find_nearest_step(self, value: Any) -> int:
        """Return the step whose value is nearest to `value`, which a handle has returned."""
        if value in self.values:
            return self.values.index(value)
        return min(range(len(self.values)), key=lambda step: abs(self.values[step] - value))

    def advance_step(self, step: int) -> int:
        """Return the step after a press of the button; the last one wraps around to the first."""
        return (step + 1) % len(self.values)

    def format_setting(self, value: Any) -> str:
        """Return for example "λ = 0,3", or "" if `value` is the course's default."""
        if value == self._original_default:
            return ""
        separator = " = " if self.kind == "slider" else ": "
        return f"{self.label}{separator}{self.texts[self.values.index(value)]}"

    def replace_default(self, value: Any) -> Control:
        """Return a copy whose default is `value`. A continuous slider gains a step if necessary.

        Raises `InvalidValueError` for a number out of range, and otherwise as `encode_value` does.
        """
        needs_step = self.is_continuous and isinstance(value, Real) and value not in self.values
        control = self._insert_step(value) if needs_step else self
        return replace(
            control,
            default=control.values[control.encode_value(value)],
            original_default_step=control.values.index(self._original_default),
        )

    @property
    def _original_default(self) -> Any:
        step = self.original_default_step
        return self.default if step is None else self.values[step]

    def _insert_step(self, value: Any) -> Control:
        if not self.values[0] < value < self.values[-1]:
            raise InvalidValueError(
                f"„{self.label}“ nimmt Zahlen von {self.texts[0]} bis {self.texts[-1]}, "
                f"nicht {value!r}."
            )
        steps = [*zip(self.values, self.texts, strict=True), (float(value), _format_value(value))]
        values, texts = zip(*sorted(steps), strict=True)
        return replace(self, values=values, texts=texts)

    def _format_values(self) -> str:
        texts = [repr(value) for value in self.values]
        if len(texts) > _MAX_LISTED_VALUES:
            texts = [*texts[:3], "…", texts[-1]]
        return ", ".join(texts)


def create_range(first: float, last: float, spacing: float) -> tuple[float, ...]:
    """Return the values from `first` to `last` inclusive, rounded to 10 decimals.

    The rounding gives 0.3 instead of 0.30000000000000004, and adding 0.0 turns −0.0 into 0.0.
    """
    interval_count = round((last - first) / spacing)
    return tuple(round(first + index * spacing, 10) + 0.0 for index in range(interval_count + 1))


def create_slider(
    label: str, values: Iterable[Any], default: Any, *, collapsed: bool = False
) -> Control:
    """Return a slider with one step for each of `values`."""
    values = tuple(values)
    return Control(label, values, tuple(map(_format_value, values)), default, collapsed=collapsed)


def create_switch(label: str, default: bool = False, *, collapsed: bool = False) -> Control:
    """Return a checkbox, with the values False and True."""
    return Control(label, (False, True), ("aus", "an"), default, "switch", collapsed)


def create_dropdown(
    label: str, options: Mapping[Any, str], default: Any, *, collapsed: bool = False
) -> Control:
    """Return a drop-down list; `options` maps each value to its German text."""
    return Control(label, tuple(options), tuple(options.values()), default, "choice", collapsed)


def create_degree_slider(
    default: int = 1, *, max_degree: int = 9, collapsed: bool = False
) -> Control:
    """Return the slider for the polynomial degree, from 1 to `max_degree`."""
    return create_slider("Grad", range(1, max_degree + 1), default, collapsed=collapsed)


def create_lam_slider(default: float = 0.0, *, collapsed: bool = False) -> Control:
    """Return the slider for the ridge penalty, with the values `LAMBDAS`."""
    return create_slider("λ", LAMBDAS, default, collapsed=collapsed)


def create_sample_slider(label: str = "Stichprobe", *, collapsed: bool = False) -> Control:
    """Return a slider for a random seed from 1 to 20, with a button that selects the next."""
    slider = create_slider(label, range(1, 21), 1, collapsed=collapsed)
    return replace(slider, button=f"Neue {label}")


def _format_value(value: Any) -> str:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return format_number(float(value)) if is_number else str(value)
