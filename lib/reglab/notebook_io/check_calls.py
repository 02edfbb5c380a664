"""Finds the calls of `reglab.check` and `reglab.quiz` in a cell. Also runs in the browser."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from reglab.notebook_io.cell_analysis import parse_statements

_MAX_RECOVERED_CALL_LENGTH = 1000
# The first three alternatives consume comments and strings, so that no call is matched in them.
_CALL_START = re.compile(
    r"""  \#[^\n]*
        | (?P<triple>"{3}|'{3}) .*? (?P=triple)
        | (?P<quote>["']) (?:\\.|[^\\\n])*? (?P=quote)
        | (?<![\w.]) (?<!def[ ]) (?P<callee>\w+(?:\.\w+)?) \(
    """,
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class CheckCall:
    """One call of `reglab.check(task, answer)` or `reglab.quiz(task)`."""

    function: str  # "check" or "quiz"
    callee: str  # as written: "reglab.check", "check", "rl.check"
    task: ast.expr
    answer: ast.expr | None  # None for a quiz, and for an answer that does not parse
    line: int  # from 1
    column: int  # from 0

    @property
    def task_name(self) -> str | None:
        """The name of a course task, as in `check("warm_up", a)`."""
        match self.task:
            case ast.Constant(str(name)):
                return name
        return None

    @property
    def task_variable(self) -> str | None:
        """The variable that holds a lecturer's task, as in `check(task, a)`."""
        return self.task.id if isinstance(self.task, ast.Name) else None


def find_check_calls(
    source: str, *, include_quizzes: bool = False, earlier: Iterable[ast.stmt] = ()
) -> list[CheckCall]:
    """Return the calls of `reglab.check` in `source`, in source order.

    Arguments may be positional or keywords. Comments and strings contain no calls. If `source`
    does not parse, each call is parsed by itself, and only its first argument has to be valid.

    Args:
        include_quizzes: Also return the calls of `reglab.quiz`.
        earlier: The statements of the cells above, which may import reglab under an alias or
            define another function named `check`.
    """
    statements = parse_statements(source)
    functions = ["check", "quiz"] if include_quizzes else ["check"]
    functions_by_callee = _resolve_callees(functions, [*earlier, *statements])
    if statements:
        nodes = (node for statement in statements for node in ast.walk(statement))
        call_nodes = [node for node in nodes if isinstance(node, ast.Call)]
    else:
        call_nodes = list(_recover_calls(source, set(functions_by_callee)))
    calls = []
    for node in call_nodes:
        callee = ast.unparse(node.func)
        keywords = {keyword.arg: keyword.value for keyword in node.keywords}
        task = node.args[0] if node.args else keywords.get("name")
        answer = node.args[1] if len(node.args) > 1 else keywords.get("answer")
        if callee in functions_by_callee and task is not None:
            function = functions_by_callee[callee]
            calls.append(CheckCall(function, callee, task, answer, node.lineno, node.col_offset))
    return sorted(calls, key=lambda call: (call.line, call.column))


def _resolve_callees(functions: list[str], statements: list[ast.stmt]) -> dict[str, str]:
    """Map each expression that refers to one of `functions` after `statements` to its name."""
    callees = {prefix + function: function for prefix in ("reglab.", "") for function in functions}
    for statement in statements:
        match statement:
            case ast.Import(aliases):
                names = [alias.asname for alias in aliases if alias.name == "reglab"]
                callees |= {f"{name}.{f}": f for name in names if name for f in functions}
            case ast.ImportFrom("reglab", aliases):
                callees |= {a.asname or a.name: a.name for a in aliases if a.name in functions}
            case ast.FunctionDef(name):
                callees.pop(name, None)
    return callees


def _recover_calls(source: str, callees: set[str]) -> Iterator[ast.Call]:
    """Yield the calls of `callees` in a `source` that has a syntax error or a %magic."""
    for match in _CALL_START.finditer(source):
        start = match.start()
        if match["callee"] not in callees:
            continue
        if call := _parse_leading_call(source[start : start + _MAX_RECOVERED_CALL_LENGTH]):
            call.lineno = source.count("\n", 0, start) + 1
            call.col_offset = start - (source.rfind("\n", 0, start) + 1)
            yield call


def _parse_leading_call(code: str) -> ast.Call | None:
    """Parse the call with which `code` starts, or else that call with its first argument only."""
    for delimiter in (r"\)", ","):
        for match in re.finditer(delimiter, code):
            match parse_statements(code[: match.start()] + ")"):
                case [ast.Expr(ast.Call() as call)]:
                    return call
    return None
