"""The columns of a model with categories or dates: dummies, powers and interactions.

A term is a sorted tuple of feature indices: (0,) is a main effect, (0, 0) a square and (0, 2) an
interaction. It has one column for each combination of its categories' dummies.
"""

import math
from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import numpy as np

from reglab.formatting import format_superscript
from reglab.solver.basis import Basis
from reglab.solver.inputs import Array
from reglab.workflow.features import UNSEEN_LEVEL, Feature

type Term = tuple[int, ...]

MAX_INTERACTION_FEATURES = {2: 14, 3: 5}  # the strongest so many, by the number of factors
MAX_CANDIDATE_COLUMNS = 400
MAX_ADDED_COLUMNS = 80
MAX_SELECTION_ROWS = 4000
MIN_ROWS_PER_COLUMN = 3


class TermEncoder:
    """Builds the columns of terms, on the scale of the training rows `X`, (m, n).

    Numbers are standardised and dummies are 0 or 1. A level that is not in `X` gets the shares of
    those that are. In a power or interaction, a number is clipped to its training range, so that
    the model continues linearly beyond the data.
    """

    def __init__(self, features: list[Feature], X: Array) -> None:
        self.features, self.low, self.high = features, X.min(axis=0), X.max(axis=0)
        self._level_shares = {
            j: np.bincount(X[:, j].astype(int), minlength=len(feature.levels)) / len(X)
            for j, feature in enumerate(features)
            if feature.kind == "category"
        }
        basis = Basis.from_rows(X, 1)  # by way of [−1, 1], so that no square overflows
        mapped, radius = basis.map_rows(X), basis.radius[0]
        deviation = mapped.std(axis=0)
        self.scale = radius * np.where(deviation > 0, deviation, 1)
        step = 10.0 ** np.floor(np.log10(self.scale) - 1)  # few digits keep the formula short
        self.center = np.round((basis.center[0] + radius * mapped.mean(axis=0)) / step) * step

    def count_columns(self, term: Term) -> int:
        return math.prod(max(len(self.features[j].levels) - 1, 1) for j in term)

    def build_columns(self, X: Array, terms: list[Term]) -> Array:
        """Return the columns of `terms` side by side, (m, p), for the encoded rows `X`."""
        clipped = {j: self._build_factor(X, j, clip=True) for j in {j for t in terms for j in t}}
        Z, start = np.empty((sum(map(self.count_columns, terms)), len(X))), 0
        for term in terms:
            block = clipped[term[0]] if len(term) > 1 else self._build_factor(X, term[0], False)
            for j in term[1:]:
                block = (block[:, None] * clipped[j]).reshape(-1, len(X))
            Z[start : start + len(block)] = block
            start += len(block)
        return Z.T

    def _build_factor(self, X: Array, j: int, clip: bool) -> Array:
        """Return feature `j` as (dummy_count, m), or as (1, m) for a number."""
        x, feature = X[:, j], self.features[j]
        if feature.kind != "category":
            x = x.clip(self.low[j], self.high[j]) if clip else x
            return ((x - self.center[j]) / self.scale[j])[None]
        dummies = (x == np.arange(1, len(feature.levels))[:, None]).astype(float)
        shares = self._level_shares[j]
        dummies[:, (x == UNSEEN_LEVEL) | (shares[x.astype(int)] == 0)] = shares[1:, None]
        return dummies

    def describe_columns(self, terms: list[Term]) -> tuple[list[str], Array]:
        """Return each column's name in the table's own units, and the scale it was divided by."""
        names, scales = [], []
        for term in terms:
            factors = [self._name_factor(j, power) for j, power in Counter(term).items()]
            names += ["·".join(parts) for parts in product(*factors)]
            scale = math.prod(self.scale[j] for j in term if not self.features[j].levels)
            scales += [scale] * self.count_columns(term)
        return names, np.array(scales)

    def _name_factor(self, j: int, power: int) -> list[str]:
        feature, center = self.features[j], self.center[j]
        if feature.kind == "category":
            return [f"[{feature.name} = {level}]" for level in feature.levels[1:]]
        if feature.kind == "date":
            name = f"({feature.name}: Tage seit {feature.format_value(center)})"
        else:
            name = (
                f"({feature.name} {'+' if center < 0 else '−'} {feature.format_value(abs(center))})"
            )
        return [name + (format_superscript(power) if power > 1 else "")]


def select_terms(encoder: TermEncoder, X: Array, y: Array, degree: int) -> list[Term]:
    """Return the main effects, and the terms of up to `degree` factors that pay for their columns.

    This is forward selection by the extended BIC, on the Gram matrix of at most
    `MAX_SELECTION_ROWS` rows. A term enters together with the terms that it contains.
    """
    main_effects: list[Term] = [(j,) for j in range(X.shape[1])]
    if degree < 2:
        return main_effects[: degree * len(main_effects)]
    if len(y) > MAX_SELECTION_ROWS:
        sample = np.random.default_rng(0).choice(len(y), MAX_SELECTION_ROWS, replace=False)
        X, y = X[sample], y[sample]
    y = (y - y.mean()) / (np.ptp(y) or 1)
    candidates = _list_candidates(encoder, X, y, degree)
    gram, columns = _compute_gram_matrix(encoder, X, y, main_effects + candidates)

    def list_columns(terms: list[Term]) -> list[int]:
        return [column for term in terms for column in columns[term]]

    selected, row_count = list(main_effects), len(y)
    gram, rank = _project_out(gram, list_columns(selected))
    max_rank = min(rank + MAX_ADDED_COLUMNS, row_count // MIN_ROWS_PER_COLUMN)
    while candidates and gram[-1, -1] > 1e-10:  # the residual sum of squares, 1 at the start
        options = []
        for term in candidates:
            missing = [part for part in _list_subterms(term) if part not in selected]
            factor = _compute_whitening(gram, block := list_columns(missing))
            explained = np.sum((gram[-1, block] @ factor) ** 2) / gram[-1, -1]
            gain = -(row_count - rank) * math.log(max(1 - explained, 1e-12))
            cost = factor.shape[1] * math.log(row_count) + math.log(len(columns))
            if rank + factor.shape[1] <= max_rank and gain > cost:
                options.append((gain - cost, missing))
        if not options:
            break
        _, missing = max(options)
        gram, added_rank = _project_out(gram, list_columns(missing))
        selected, rank = selected + missing, rank + added_rank
        candidates = [term for term in candidates if term not in missing]
    return sorted(selected, key=lambda term: (len(term), term))


def _list_subterms(term: Term) -> list[Term]:
    sizes = range(2, len(term) + 1)
    return sorted({part for size in sizes for part in combinations(term, size)})


def _list_candidates(encoder: TermEncoder, X: Array, y: Array, degree: int) -> list[Term]:
    """Return powers and interactions, the simplest first, until `MAX_CANDIDATE_COLUMNS` are full.

    A number with k different values gets powers below k, and a category none.
    """
    max_powers, strengths = [], []
    for j, feature in enumerate(encoder.features):
        max_powers.append(1 if feature.levels else len(np.unique(X[:, j])) - 1)
        Z = encoder.build_columns(X, [(j,)])
        Z = Z - Z.mean(axis=0)
        strengths.append(np.sum((y @ Z) ** 2 / np.square(Z).sum(axis=0).clip(1e-12)))
    ranked = np.argsort(-np.array(strengths), kind="stable").tolist()

    candidates, free_columns = dict[Term, None](), MAX_CANDIDATE_COLUMNS
    for size in range(2, degree + 1):
        strongest = ranked[: MAX_INTERACTION_FEATURES.get(size, 0)]
        powers = [(j,) * size for j in ranked]
        for factors in (*powers, *combinations_with_replacement(strongest, size)):
            term = tuple(sorted(factors))
            is_valid = all(term.count(j) <= max_powers[j] for j in term)
            has_subterms = all(part in candidates or part == term for part in _list_subterms(term))
            width = encoder.count_columns(term)
            is_affordable = width <= min(free_columns, MAX_ADDED_COLUMNS)
            if is_valid and has_subterms and is_affordable and term not in candidates:
                candidates[term], free_columns = None, free_columns - width
    return list(candidates)


def _compute_gram_matrix(
    encoder: TermEncoder, X: Array, y: Array, terms: list[Term]
) -> tuple[Array, dict[Term, range]]:
    """Return the correlation matrix of the terms' columns and `y`, and each term's indices."""
    A = np.c_[encoder.build_columns(X, terms), y]
    A -= A.mean(axis=0)
    A /= np.where((norms := np.linalg.norm(A, axis=0)) > 1e-9, norms, np.inf)
    ends = np.cumsum([0, *map(encoder.count_columns, terms)]).tolist()
    return A.T @ A, {term: range(ends[i], ends[i + 1]) for i, term in enumerate(terms)}


def _compute_whitening(gram: Array, block: list[int]) -> Array:
    """Return W, (len(block), rank), that makes the columns in `block` orthonormal."""
    eigenvalues, eigenvectors = np.linalg.eigh(gram[block][:, block])
    is_independent = eigenvalues > 1e-9
    return eigenvectors[:, is_independent] / np.sqrt(eigenvalues[is_independent])


def _project_out(gram: Array, block: list[int]) -> tuple[Array, int]:
    """Return the Gram matrix of what the columns in `block` leave unexplained, and their rank."""
    coordinates = gram[:, block] @ _compute_whitening(gram, block)
    return gram - coordinates @ coordinates.T, coordinates.shape[1]
