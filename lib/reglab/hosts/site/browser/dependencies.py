"""Finds the earlier statements that a piece of code depends on."""

import ast
from collections.abc import Sequence

from reglab.notebook_io.cell_analysis import PREDEFINED_NAMES, NameUsage, analyze_names


def find_dependencies(code: Sequence[ast.AST], earlier: Sequence[ast.stmt]) -> list[ast.stmt]:
    """Return the statements of `earlier`, in order, that `code` needs directly or indirectly."""
    usages = [analyze_names(statement) for statement in [*earlier, *code]]
    # The check that follows `code` may call any function that `code` defines.
    defined = set[str]().union(*(usage.bound for usage in usages[len(earlier) :]))
    required = _add_callee_globals(defined, usages) - defined - PREDEFINED_NAMES
    selected = []
    for index, usage in reversed(list(enumerate(usages))):
        is_earlier = index < len(earlier)
        if is_earlier and not required & (usage.bound | usage.mutated):
            continue
        if is_earlier:
            selected.append(earlier[index])
        read = _add_callee_globals(usage.read, usages[:index])
        required = (required - usage.bound | read) - PREDEFINED_NAMES
    return selected[::-1]


def _add_callee_globals(names: set[str], usages: Sequence[NameUsage]) -> set[str]:
    """Return `names` and the globals of the functions that they refer to after `usages`.

    A function looks up its globals when it is called, so they may be bound below its definition.
    """
    definitions = {name: usage for usage in usages for name in usage.bound}
    found, pending = set(names), list(names)
    while pending:
        if definition := definitions.get(pending.pop()):
            pending += definition.deferred - found
            found |= definition.deferred
    return found
