"""Static analysis of a code cell: its statements and global names. Also runs in the browser."""

import ast
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

PREDEFINED_NAMES = {"np", "reglab"}
# Methods that change their object: those of containers, and the draws of a random generator.
_MUTATING_METHODS = {
    *("add", "append", "clear", "discard", "extend", "fill", "insert", "pop", "remove"),
    *("reverse", "setdefault", "sort", "update"),
    *("choice", "integers", "normal", "permutation", "random", "shuffle", "standard_normal"),
    "uniform",
}
# These fields are evaluated before the targets that precede them in the source.
_EVALUATED_FIRST = ("value", "iter", "generators")


@dataclass(frozen=True)
class NameUsage:
    """The global names in one top-level statement."""

    bound: set[str]
    mutated: set[str]  # changed in place, as by `costs.append(1)` or `theta[0] = 1`
    read: set[str]  # before the statement itself binds them
    deferred: set[str]  # read by a function's body, so possibly after later statements have run


@dataclass(frozen=True)
class CellVariables:
    """The global names in one cell. `count += 1` both requires and assigns `count`."""

    assigned: set[str]
    required: set[str]  # must come from another cell, or be built in


def parse_statements(source: str) -> list[ast.stmt]:
    """Return the top-level statements of `source`; none if it has a syntax error or a %magic."""
    try:
        with warnings.catch_warnings(action="ignore"):  # the kernel reports them when it runs
            return ast.parse(source).body
    except SyntaxError, ValueError:
        return []


def find_cell_variables(source: str) -> CellVariables:
    """Return the names that `source` assigns and requires; none if it is not valid Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            usages = [analyze_names(statement) for statement in parse_statements(source)]
    except SyntaxError:
        usages = []
    assigned, required, deferred = set[str](), set[str](), set[str]()
    for usage in usages:
        required |= usage.read - assigned
        assigned |= usage.bound
        deferred |= usage.deferred
    return CellVariables(assigned, required | (deferred - assigned))


def analyze_names(statement: ast.AST) -> NameUsage:
    """Raises `SyntaxError` if `statement` parses but has invalid scopes."""
    module = symtable.symtable(ast.unparse(statement), "<cell>", "exec")
    symbols = [symbol for symbol in module.get_symbols() if not symbol.is_comp_iter()]
    bound = {
        symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()
    }
    deferred: set[str] = set()
    scopes = module.get_children()
    for scope in scopes:
        scopes += scope.get_children()
        deferred |= {s.get_name() for s in scope.get_symbols() if s.is_global()}

    read, mutated, stored = set[str](), set[str](), set[str]()
    for node in _walk_in_evaluation_order(statement):
        match node:
            case ast.AugAssign(ast.Name(name)) | ast.Name(name, ast.Load() | ast.Del()):
                read |= {name} - stored
            case ast.Name(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                stored.add(name)
            case ast.Subscript(target, ctx=ast.Store()) | ast.Attribute(target, ctx=ast.Store()):
                mutated |= _find_root_name(target)
            case ast.Call(ast.Attribute(target, method)) if method in _MUTATING_METHODS:
                mutated |= _find_root_name(target)
    if not isinstance(statement, ast.FunctionDef):  # a lambda or a generator may run at once
        read |= deferred - bound
    return NameUsage(bound, mutated - PREDEFINED_NAMES, read, deferred)


def _walk_in_evaluation_order(node: ast.AST) -> Iterator[ast.AST]:
    """Skips the bodies of functions, which do not run when they are defined."""
    yield node
    is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    fields = sorted(ast.iter_fields(node), key=lambda field: field[0] not in _EVALUATED_FIRST)
    for field_name, value in fields:
        if is_function and field_name == "body":
            continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from _walk_in_evaluation_order(child)


def _find_root_name(node: ast.expr) -> set[str]:
    """Return {"a"} for `a.b[0]`, and an empty set if `node` does not start with a name."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
