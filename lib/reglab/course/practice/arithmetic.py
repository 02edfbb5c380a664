"""The course's formulas in exact fractions, and small data sets on which they come out even."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import Rational

HALF = Fraction(1, 2)
TENTH = Fraction(1, 10)


def dot(a: Iterable[Rational], b: Iterable[Rational]) -> Rational:
    return sum(u * v for u, v in zip(a, b, strict=True))


def difference(a: Iterable[Rational], b: Iterable[Rational]) -> list[Rational]:
    return [u - v for u, v in zip(a, b, strict=True)]


def square_sum(values: Sequence[Rational]) -> Fraction:
    return Fraction(dot(values, values))


def largest(values: Iterable[Rational]) -> Rational:
    """Whatever its sign."""
    return max(max(value, -value) for value in values)


def mean(values: Sequence[Rational]) -> Fraction:
    return Fraction(sum(values), len(values))


def centred(values: Sequence[Rational]) -> list[Rational]:
    centre = mean(values)
    return [value - centre for value in values]


def scatter(values: Sequence[Rational]) -> Fraction:
    return square_sum(values) - sum(values) * mean(values)


def predict(theta: Sequence[Rational], *features: Sequence[Rational]) -> list[Rational]:
    return [theta[0] + dot(theta[1:], row) for row in zip(*features, strict=True)]


def best_line(x: Sequence[Rational], y: Sequence[Rational], lam: Rational = 0) -> list[Rational]:
    m = len(x)  # Sxy / (Sxx + λ), expanded by m to stay in whole numbers, which are quick
    slope = Fraction(m * dot(x, y) - sum(x) * sum(y), m * (dot(x, x) + lam) - sum(x) ** 2)
    return [mean(y) - slope * mean(x), slope]


def zero_sum(rng: SeededRandom, count: int, size: int) -> list[int]:
    """Deviations from a mean: whole numbers up to `size`, not all 0, that add up to 0."""
    values = rng.draw_integers(count - 1, -size, size)
    require_conditions(any(values), abs(sum(values)) <= size)
    return [*values, -sum(values)]


@cache
def _residuals(x: tuple[int, ...]) -> list[tuple[int, ...]]:
    """All small ones that meet the normal equations. Drawing them would seldom hit one."""
    candidates = product(range(-3, 4), repeat=len(x))
    return [r for r in candidates if sum(r) == 0 and dot(x, r) == 0 and any(r)]


def around_a_line(rng: SeededRandom, x: Sequence[int]) -> list[int]:
    """Small whole targets whose best line has whole parameters and misses some of them."""
    require_conditions(possible := _residuals(tuple(x)))
    residuals = rng.draw_item(possible)
    intercept, slope = rng.draw_nonzero(9), rng.draw_nonzero(3)
    y = [intercept + slope * u + r for u, r in zip(x, residuals, strict=True)]
    require_conditions(min(y) >= -6, max(y) <= 16)
    return y
