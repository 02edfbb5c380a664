"""Keeps a notebook's variables as they were when a drawing function was displayed.

The lecture view draws after all cells have run. By then a later cell may have rebound, mutated or
deleted what the function reads.
"""

import contextlib
import gc
import sys
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import wraps
from types import CodeType, FunctionType
from typing import Any


def bind_snapshot(function: Any, namespace: dict[str, Any]) -> Callable[..., Any]:
    """Return a wrapper that calls `function` with the current state of `namespace`.

    The snapshot also holds the closures and defaults of `function` and of the functions defined in
    `namespace`, and the attributes of its classes. Each call installs the snapshot and leaves it
    there, so call the wrapper only once no more cells run.
    """
    functions = [function, *_find_functions(namespace)]
    global_names = {name for item in functions for name in _find_names(item.__code__)}
    memo: dict[int, Any] = {id(module): module for module in list(sys.modules.values())}
    variables = {
        name: _copy_value(value, memo) if name in global_names else value
        for name, value in namespace.items()
    }
    attributes = [
        (owner, name, _copy_value(value, memo))
        for owner, name, value in _find_attributes(functions, namespace)
    ]

    @wraps(function)
    def call_with_snapshot(*arguments: Any, **keywords: Any) -> Any:
        namespace.clear()
        namespace.update(variables)
        for owner, name, value in attributes:
            setattr(owner, name, value)
        return function(*arguments, **keywords)

    return call_with_snapshot


def _find_functions(namespace: dict[str, Any]) -> list[FunctionType]:
    """Return all functions whose globals are `namespace`, including methods and lambdas."""
    return [
        referrer
        for referrer in gc.get_referrers(namespace)
        if isinstance(referrer, FunctionType) and referrer.__globals__ is namespace
    ]


def _find_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _find_names(constant)


def _find_attributes(
    functions: list[FunctionType], namespace: dict[str, Any]
) -> Iterator[tuple[Any, str, Any]]:
    """Yield (owner, attribute name, value) for the state that is outside `namespace` itself."""
    for function in functions:
        yield function, "__defaults__", function.__defaults__
        yield function, "__kwdefaults__", function.__kwdefaults__
        for cell in function.__closure__ or ():
            with contextlib.suppress(ValueError):  # the cell is empty
                yield cell, "cell_contents", cell.cell_contents
    for owner in namespace.values():
        # A metaclass, such as that of Enum, may forbid assignment.
        if type(owner) is type and owner.__module__ == namespace["__name__"]:
            for name, value in vars(owner).items():
                if not name.startswith("__"):
                    yield owner, name, value


def _copy_value(value: Any, memo: dict[int, Any]) -> Any:
    """Return a deep copy, or `value` itself if it has none, as an open file or a generator."""
    trial_memo = dict(memo)  # a failed copy leaves incomplete objects in its memo
    try:
        copied = deepcopy(value, trial_memo)
    except Exception:
        return value
    memo.update(trial_memo)
    return copied
