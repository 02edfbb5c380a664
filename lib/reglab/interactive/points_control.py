"""The control for a set of points that the user adds, moves and removes with handles."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from reglab.errors import InvalidValueError

Point = tuple[float, float]
Limits = tuple[float, float]
PointsStep = list[list[float]]

_INVERSE_GOLDEN_RATIO = 0.618034


@dataclass(frozen=True)
class PointsControl:
    """Has the methods of `Control`, but no input element. Its step is the list of points itself.

    Attributes:
        default: The initial points.
        limits: The permitted range of x and of y.
        max_count: The maximum number of points.
        button: The caption of the button that adds a point.
        collapsed: Whether the button is inside "Weitere Regler".
    """

    default: tuple[Point, ...]
    limits: tuple[Limits, Limits]
    max_count: int
    button: str = "Punkt hinzufügen"
    collapsed: bool = False

    @property
    def default_step(self) -> PointsStep:
        return self.encode_value(self.default)

    def decode_step(self, step: Any) -> tuple[Point, ...]:
        """Return the points of `step`, or the default if it is invalid."""
        try:
            return tuple((x, y) for x, y in self.encode_value(step))
        except InvalidValueError:
            return self.default

    def encode_value(self, value: Any) -> PointsStep:
        """Return the points `value` as JSON-serializable lists.

        Raises `InvalidValueError` unless they are at most `max_count` pairs within `limits`.
        """
        try:
            points = [[float(x), float(y)] for x, y in value]
        except TypeError, ValueError:
            raise InvalidValueError(
                "Punkte sind Paare von Zahlen, etwa [(1, 2), (3, 5)]."
            ) from None
        (x_min, x_max), (y_min, y_max) = self.limits
        is_within_limits = all(x_min <= x <= x_max and y_min <= y <= y_max for x, y in points)
        if len(points) > self.max_count or not is_within_limits:
            raise InvalidValueError(
                f"Es passen bis zu {self.max_count} Punkte, und nur in den Ausschnitt."
            )
        return points

    def find_nearest_step(self, value: Iterable[Point]) -> PointsStep:
        """Round and clamp each point that is not in `default`, and drop those past `max_count`."""
        default_points = set(self.default)
        x_limits, y_limits = self.limits
        points = [
            (x, y)
            if (x, y) in default_points
            else (_snap_coordinate(x, x_limits), _snap_coordinate(y, y_limits))
            for x, y in value
        ]
        return self.encode_value(points[: self.max_count])

    def advance_step(self, step: PointsStep) -> PointsStep:
        """Add a point on the diagonal. The golden ratio spreads successive points evenly."""
        fraction = 0.1 + 0.8 * ((0.5 + _INVERSE_GOLDEN_RATIO * len(step)) % 1)
        x, y = (low + fraction * (high - low) for low, high in self.limits)
        return self.find_nearest_step([*self.decode_step(step), (x, y)])

    def format_setting(self, value: tuple[Point, ...]) -> str:
        return "" if value == self.default else "Punkte verändert"

    def replace_default(self, value: Any) -> PointsControl:
        """Return a copy whose default is `value`. Raises as `encode_value` does."""
        return replace(self, default=self.decode_step(self.encode_value(value)))


def _snap_coordinate(value: float, limits: Limits) -> float:
    """Round `value` to a decimal resolution of at most 1/200 of the range, within `limits`."""
    low, high = limits
    decimals = -math.floor(math.log10((high - low) / 200))
    return min(max(round(value, decimals), low), high)
