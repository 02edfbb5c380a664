"""Runs and grades a student's code. In the browser, this has an interpreter of its own."""

import ast
import contextlib
import io
import linecache
import symtable
import traceback
from collections.abc import Sequence
from typing import Any, override

from reglab.assessment.grading.decimal_comma import find_comma_literal
from reglab.assessment.grading.grader import grade_answer
from reglab.assessment.grading.syntax_advice import find_notation_error
from reglab.assessment.grading.verdict import Verdict
from reglab.errors import UserFacingError, format_error
from reglab.hosts.site.browser.card_factory import load_exercise
from reglab.hosts.site.browser.dependencies import find_dependencies
from reglab.hosts.site.browser.deserialization import create_namespace, deserialize_value
from reglab.hosts.site.browser.protocol import EarlierCell, EmbeddedCard
from reglab.notebook_io.cell_analysis import analyze_names

CELL_FILE_NAME = "<Zelle>"
MAX_PRINTED_LENGTH = 10_000
MISSING_LIBRARY_NOTE = (
    "\nAuf dieser Website gibt es numpy und reglab, aber weder pandas noch matplotlib."
)


def run_exercise(
    card: EmbeddedCard, code: str, earlier_cells: Sequence[EarlierCell]
) -> tuple[Verdict, str]:
    """Return the verdict on `code` and its printed output. An exception gives a wrong verdict."""
    exercise = load_exercise(card["spec"])
    solve = (lambda *_: deserialize_value(card["value"])) if card["mode"] == "value" else None
    output = _TruncatedOutput()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        try:
            answer = find_notation_error(code) or _compute_answer(card["name"], code, earlier_cells)
            comma_literal = find_comma_literal(code, card["name"])
            verdict = grade_answer(exercise.name, exercise, answer, comma_literal, solve)
        except BaseException as error:  # includes SystemExit
            detail = _explain_error(error, CELL_FILE_NAME)
            verdict = Verdict("wrong", "Ihr Code bricht mit einem Fehler ab.", detail)
    return verdict, output.getvalue()


def _compute_answer(name: str, code: str, earlier_cells: Sequence[EarlierCell]) -> Any:
    """Run `code` in a new namespace, and return the value of the variable `name`."""
    namespace = create_namespace()
    _register_source(CELL_FILE_NAME, code)
    compiled = compile(code, CELL_FILE_NAME, "exec", optimize=0)
    _run_dependencies(ast.parse(code).body, earlier_cells, namespace)
    exec(compiled, namespace)
    if name not in namespace:
        raise NameError(f"name {name!r} is not defined")
    return namespace[name]


def _run_dependencies(
    code: Sequence[ast.stmt], earlier_cells: Sequence[EarlierCell], namespace: dict[str, Any]
) -> None:
    """Run only those statements of `earlier_cells` that `code` needs, and print whose they are.

    As in a notebook, a failure above does not prevent `code` from running.
    """
    cell_indices = {
        statement: index
        for index, cell in enumerate(earlier_cells)
        for statement in _parse_cell(cell["source"])
    }
    notices, failures = [], []
    for statement in find_dependencies(code, list(cell_indices)):
        cell = earlier_cells[cell_indices[statement]]
        file_name = f"<Zelle {cell_indices[statement]}>"
        _register_source(file_name, cell["source"])
        origin = f"Ihr Code für {cell['name']}" if "name" in cell else "Code aus dem Kapitel"
        if "name" in cell:
            notices.append(f"Von weiter oben verwendet: {origin}.")
        try:
            with contextlib.redirect_stdout(None):
                exec(compile(ast.Module([statement]), file_name, "exec", optimize=0), namespace)
        except Exception as error:
            failures.append(f"{origin} bricht ab:\n{_explain_error(error, file_name)}")
            usage = analyze_names(statement)
            for name in usage.bound | usage.mutated:  # their values are outdated or incomplete
                namespace.pop(name, None)
    for notice in [*dict.fromkeys(notices), *failures[:1]]:
        print(notice)


def _parse_cell(source: str) -> list[ast.stmt]:
    """Return no statements if `source` does not compile: such a cell defines nothing."""
    try:
        symtable.symtable(source, CELL_FILE_NAME, "exec")
        return ast.parse(source).body
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return []


def _register_source(file_name: str, source: str) -> None:
    """Make `source` available to tracebacks."""
    linecache.cache[file_name] = len(source), None, source.splitlines(keepends=True), file_name


def _explain_error(error: BaseException, file_name: str) -> str:
    if isinstance(error, UserFacingError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"Zeile {error.lineno}:\n" + "".join(traceback.format_exception_only(error)[1:])
    # `format_error` takes the file name from a function's code object.
    message = format_error(error, eval(compile("lambda: 0", file_name, "eval")))
    if isinstance(error, ImportError) or getattr(error, "name", "") in ("pd", "plt"):
        return message + MISSING_LIBRARY_NOTE
    return message


class _TruncatedOutput(io.StringIO):
    """Keeps `MAX_PRINTED_LENGTH` characters, so that an infinite loop cannot exhaust the memory."""

    @override
    def write(self, text: str) -> int:
        if (capacity := MAX_PRINTED_LENGTH - self.tell()) >= 0:
            super().write(text if len(text) <= capacity else f"{text[:capacity]}\n… (gekürzt)")
        return len(text)
