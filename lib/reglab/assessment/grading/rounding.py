"""Repeats a solution with slightly perturbed operands, to estimate its rounding error.

Size alone cannot tell the result 1.602e-19 from the residue 5.6e-17 of `0.1 + 0.2 - 0.3`.
Perturbation can: the first keeps its leading digits, and the second keeps none.
"""

import ast
import itertools
from collections.abc import Callable
from contextlib import suppress
from types import GeneratorType
from typing import Any

import numpy as np

RELATIVE_PERTURBATION = 1e-14
SAMPLE_COUNT = 3
# Later operands stay unchanged, so that a loop which waits for exact convergence terminates.
MAX_PERTURBED_OPERANDS = 50_000
PERTURB_NAME = "_reglab_perturb"
# Methods in which the entries of the receiver can cancel. Other methods may mutate their receiver.
_REDUCTIONS = {"sum", "cumsum", "mean", "std", "var", "dot", "trace", "cov", "corr"}

type Perturb = Callable[[Any], Any]


def sample_results(evaluate: Callable[[Perturb], Any]) -> list[Any]:
    """Return `SAMPLE_COUNT` results of `evaluate(perturb)`, or none if perturbed operands raise.

    Integer lists and arrays are usually data, but may be indices. They are perturbed unless that
    raises.
    """
    for dtype_kinds in ("fiu", "f"):
        with suppress(Exception):  # `evaluate` runs an author's code, which may raise anything
            return [evaluate(_create_perturb(seed, dtype_kinds)) for seed in range(SAMPLE_COUNT)]
    return []


def _create_perturb(seed: int, dtype_kinds: str) -> Perturb:
    generator = np.random.default_rng(seed)
    operand_counter = itertools.count()

    def add_noise(value: Any) -> Any:
        return value * (1 + RELATIVE_PERTURBATION * generator.uniform(-1, 1, np.shape(value)))

    def perturb_operand(value: Any) -> Any:
        if next(operand_counter) >= MAX_PERTURBED_OPERANDS:
            return value
        if type(value) is tuple:  # its integers are usually a shape
            return tuple(map(perturb_operand, value))
        if isinstance(value, GeneratorType):
            return (perturb_operand(item) for item in value)
        if type(value) is list:
            return [
                add_noise(item)
                if type(item) is int and "i" in dtype_kinds
                else perturb_operand(item)
                for item in value
            ]
        if isinstance(value, float):
            return add_noise(value)
        is_array = hasattr(type(value), "__array__") and value.ndim > 0
        return (
            add_noise(value) if is_array and np.asarray(value).dtype.kind in dtype_kinds else value
        )

    return perturb_operand


def instrument_operands(code: str) -> ast.Module:
    """Parse `code`, and wrap each operand and argument in a call of `PERTURB_NAME`."""

    def wrap_operand(operand: ast.expr) -> ast.expr:
        if isinstance(operand, ast.Starred):
            return operand
        return ast.Call(ast.Name(PERTURB_NAME, ast.Load()), [operand], [])

    module = ast.parse(code)
    for node in list(ast.walk(module)):
        match node:
            case ast.BinOp():
                node.left, node.right = wrap_operand(node.left), wrap_operand(node.right)
            case ast.AugAssign():
                node.value = wrap_operand(node.value)
            case ast.Call():
                for keyword in node.keywords:
                    keyword.value = wrap_operand(keyword.value)
                node.args = [wrap_operand(argument) for argument in node.args]
                if isinstance(node.func, ast.Attribute) and node.func.attr in _REDUCTIONS:
                    node.func.value = wrap_operand(node.func.value)
    return ast.fix_missing_locations(module)
