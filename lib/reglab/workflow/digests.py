"""Digests of the content of notebook variables and files. Imports neither numpy nor pandas."""

import hashlib
import sys
from collections.abc import Hashable
from numbers import Number
from pathlib import Path, PurePath
from types import CodeType, FunctionType
from typing import Any

MAX_DEPTH = 4  # of nested containers; also ends the recursion on a cyclic one


class InteractiveValue:
    """An object that the user can change between two cell executions, such as a form."""

    def get_content(self) -> Hashable:
        """Return the current value."""
        raise NotImplementedError


def is_table(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame | pandas.Series)


def compute_digest(value: Any, depth: int = 0) -> Hashable:
    """Return an immutable value that is equal for objects with equal content.

    The digest of a table is a frozenset with one item per column, so that added columns give a
    superset. Objects of an unsupported type have their type name as digest, and never differ.
    """
    numpy = sys.modules.get("numpy")
    if is_table(value):
        columns = value.items() if value.ndim == 2 else [(value.name, value)]
        return frozenset((str(name), _hash_column(column)) for name, column in columns)
    if numpy is not None and isinstance(value, numpy.ndarray):
        content = repr(value.tolist()).encode() if value.dtype.hasobject else value.tobytes()
        return value.shape, hashlib.sha256(content).digest()
    match value:
        case InteractiveValue():
            return value.get_content()
        case None | str() | bytes() | range() | PurePath():
            return value
        case Number():
            return str(value) if isinstance(value, float) else value  # NaN != NaN
        case FunctionType():
            return compute_digest((value.__code__, value.__defaults__), depth)
        case CodeType():
            return value.co_code, value.co_names, compute_digest(value.co_consts, depth)
        case dict() if depth < MAX_DEPTH:
            return compute_digest(list(value.items()), depth)
        case list() | tuple() | set() | frozenset() if depth < MAX_DEPTH:
            return tuple(compute_digest(item, depth + 1) for item in value)
    return type(value).__name__


def compute_file_digest(path: Path) -> bytes | None:
    """Return the SHA-256 of a regular file, or None if there is none or it cannot be read."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return None


def _hash_column(column: Any) -> bytes:
    hash_rows = sys.modules["pandas"].util.hash_pandas_object
    # An object column may hold unhashable values, such as lists.
    row_hashes = hash_rows(column.astype(str) if column.dtype == object else column)
    return hashlib.sha256(row_hashes.to_numpy().tobytes()).digest()
