"""Rejection sampling with random numbers that depend on the seed alone."""

import random
from collections.abc import Callable, Iterable, Sequence

MAX_SAMPLE_COUNT = 100_000


class SampleRejectedError(Exception):
    """The sampled numbers are unsuitable for the task."""


def require_conditions(*conditions: object) -> None:
    """Raise `SampleRejectedError` unless all `conditions` are true."""
    if not all(conditions):
        raise SampleRejectedError


def sample_until_accepted[T](create_sample: Callable[[], T]) -> T:
    """Call `create_sample` until it does not raise `SampleRejectedError`, and return its result.

    Raises `RuntimeError` after `MAX_SAMPLE_COUNT` calls.
    """
    for _ in range(MAX_SAMPLE_COUNT):
        try:
            return create_sample()
        except SampleRejectedError:
            continue
    raise RuntimeError(f"The template's conditions rejected all {MAX_SAMPLE_COUNT} samples.")


class SeededRandom:
    """A generator whose output for `seed_parts` is the same on every platform and version."""

    def __init__(self, *seed_parts: object) -> None:
        # `random()` is the only method whose sequence Python guarantees across versions.
        self._draw_float = random.Random(" ".join(map(str, seed_parts))).random

    def draw_integer(self, low: int, high: int) -> int:
        """Return an integer from `low` to `high`, both inclusive."""
        return low + int(self._draw_float() * (high - low + 1))

    def draw_integers(self, count: int, low: int, high: int) -> list[int]:
        """Return `count` independent results of `draw_integer`."""
        return [self.draw_integer(low, high) for _ in range(count)]

    def draw_distinct_integers(self, count: int, low: int, high: int) -> list[int]:
        """Return `count` distinct integers from `low` to `high`, in ascending order."""
        return sorted(self.shuffle_items(range(low, high + 1))[:count])

    def draw_nonzero(self, max_magnitude: int) -> int:
        """Return an integer from -`max_magnitude` to `max_magnitude` other than 0."""
        return self.draw_item([-1, 1]) * self.draw_integer(1, max_magnitude)

    def draw_item[T](self, items: Sequence[T]) -> T:
        return items[self.draw_integer(0, len(items) - 1)]

    def shuffle_items[T](self, items: Iterable[T]) -> list[T]:
        """Return a new list of `items` in random order."""
        return sorted(items, key=lambda _: self._draw_float())
