"""Splits a cell's source into the code that a page shows, puts into an editor, or hides."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from reglab.hosts.site.browser.dependencies import find_dependencies
from reglab.notebook_io.cell_analysis import analyze_names, parse_statements
from reglab.notebook_io.check_calls import find_check_calls

_TASK_CLASS_NAMES = ("Exercise", "Quiz", "TaskTemplate")


@dataclass(frozen=True)
class ExerciseCell:
    """A cell that ends with `reglab.check(task, answer_name)`."""

    answer_name: str
    template: str  # the editor's text in mode "run": all but the check and `task_definitions`
    task_definitions: list[ast.stmt]  # the statements that create a `Quiz` or an `Exercise`
    value_template: str  # the editor's text in mode "value": the answer's assignment, or ""
    other_statements: list[ast.stmt]  # those that do not bind `answer_name`


def parse_exercise_cell(source: str, earlier: Sequence[ast.stmt]) -> ExerciseCell | None:
    """Return None unless the last statement of `source` checks a variable.

    `earlier` holds the statements of the cells above, which may import `check` under another name.
    """
    statements = parse_statements(source)
    if not statements:
        return None
    *body, last = statements
    checks = {(call.line, call.column): call for call in find_check_calls(source, earlier=earlier)}
    check = checks.get((last.lineno, last.col_offset))
    if check is None or not isinstance(check.answer, ast.Name):
        return None
    answer_name = check.answer.id
    task_definitions = [statement for statement in body if is_task_definition(statement)]
    other_statements = [
        statement for statement in statements if answer_name not in analyze_names(statement).bound
    ]
    # Starting at the assignment also drops the comments on the removed statements.
    _, assignment, rest = _remove_statements(source, other_statements).partition(f"{answer_name} =")
    return ExerciseCell(
        answer_name=answer_name,
        template=_remove_statements(source, [*task_definitions, last]),
        task_definitions=task_definitions,
        value_template=assignment + rest,
        other_statements=other_statements,
    )


def is_task_definition(statement: ast.stmt) -> bool:
    """Return whether `statement` creates one of `_TASK_CLASS_NAMES`, and so reveals answers."""
    callees = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return any(ast.unparse(callee).split(".")[-1] in _TASK_CLASS_NAMES for callee in callees)


def is_display_only(source: str) -> bool:
    """Return whether `source` computes nothing of interest to a reader, like `reglab.figure(2)`."""
    return all(
        isinstance(statement, ast.Import | ast.Expr) or is_task_definition(statement)
        for statement in parse_statements(source)
    )


def extract_definitions(statements: Sequence[ast.stmt]) -> str:
    """Return the source of those `statements` that bind or mutate a name."""
    usages = {statement: analyze_names(statement) for statement in statements}
    return "\n".join(
        ast.unparse(statement)
        for statement, usage in usages.items()
        if usage.bound or usage.mutated
    )


def extract_required_definitions(names: Sequence[str], statements: Sequence[ast.stmt]) -> str:
    """Return the source of those `statements` on which the values of `names` depend."""
    if not names:
        return ""
    reads = [ast.Expr(ast.Name(name)) for name in names]
    return "\n".join(map(ast.unparse, find_dependencies(reads, statements)))


def _remove_statements(source: str, statements: Sequence[ast.stmt]) -> str:
    removed_line_numbers = {
        number
        for statement in statements
        for number in range(statement.lineno, (statement.end_lineno or 0) + 1)
    }
    lines = enumerate(source.splitlines(), start=1)
    return "\n".join(line for number, line in lines if number not in removed_line_numbers).strip()
