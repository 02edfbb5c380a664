"""The chapter's labelled examples: fictitious, simulated or constructed, bar the penguins."""

from functools import cache, lru_cache

import numpy as np

from reglab.datasets import load_columns

Examples = tuple[np.ndarray, np.ndarray]  # features, and labels of −1 and +1

SEX = ("männlich", "weiblich")


def people() -> Examples:
    """Weight and height of three fictitious and forty simulated people; women are +1."""
    means = np.repeat([[84, 179], [66, 166]], 20, axis=0)
    spread = np.random.default_rng(2).normal(size=(40, 2)) @ [[9, 0], [4, 7]]
    X = np.vstack([[[91, 190], [60, 170], [41, 160]], (means + spread).round(1)])
    return X, np.concatenate([[-1, 1, 1], np.repeat([-1, 1], 20)])


def separable() -> Examples:
    """Twelve constructed points with a gap between the classes."""
    minus = [(1, 2), (1, 4), (2, 1), (2, 4), (3, 2), (5, 1)]
    plus = [(4, 6), (5, 4), (6, 6), (7, 3), (7, 5), (8, 6)]
    return np.array(minus + plus, float), np.repeat([-1, 1], 6)


def noise(m: int, seed: int) -> Examples:
    """Forty random features that know nothing of the labels."""
    return np.random.default_rng(seed).normal(size=(m, 40)), np.repeat([-1, 1], m // 2)


@lru_cache(maxsize=8)
def pattern(shape: str, m: int, seed: int) -> Examples:
    """Points in a square, labelled by a rule and then shaken, so that the classes overlap."""
    generator = np.random.default_rng(seed)
    X = generator.uniform(-1, 1, (m, 2))
    x1, x2 = X.T
    rules = {"circle": 0.6 - x1**2 - x2**2, "xor": -x1 * x2, "wave": x2 - 0.7 * np.sin(4 * x1)}
    return X + generator.normal(0, 0.05, X.shape), np.where(rules[shape] >= 0, 1, -1)


@cache
def penguins(column: str, classes: tuple[str, str]) -> Examples:
    """Mass and bill depth of the complete rows that have one of `classes` in `column`."""
    table = load_columns("penguins")
    X = np.column_stack([table["Masse (g)"], table["Schnabelhöhe (mm)"]])
    # Every row with a gap lacks the sex too.
    rows = np.isin(table["Geschlecht"], SEX) & np.isin(table[column], classes)
    return X[rows], np.where(table[column][rows] == classes[1], 1, -1)
