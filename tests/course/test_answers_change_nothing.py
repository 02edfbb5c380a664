"""Whatever a student answers or skips, the course's own cells show what they show without.

The cells run in this process. Figures are recorded with their arguments instead of drawn.
"""

import ast
import contextlib
import io
import re
from functools import cache
from types import FunctionType, ModuleType
from unittest.mock import patch

import matplotlib.pyplot as plt
import pytest

import reglab
from reglab.assessment.outline import is_core_section
from reglab.notebook_io.sections import iterate_cells_with_headings
from reglab.registry import collect_by_chapter, merge_chapters
from support.course_files import NOTEBOOK_PATHS, read_chapter_notebook

EXERCISES = merge_chapters(collect_by_chapter("reglab.course.exercises", "EXERCISES"))
CHECK = re.compile(r'^reglab\.check\(\s*"(\w+)"', re.MULTILINE)
every_notebook = pytest.mark.parametrize(
    "chapter", range(len(NOTEBOOK_PATHS)), ids="chapter_{:02}".format
)


class Kernel:
    def __init__(self):
        self.names = {"__name__": "__main__"}
        self.live = []  # the functions that a slider will call again

    def run(self, code):
        """What the cell prints and shows, as text."""
        *statements, last = ast.parse(code).body
        if isinstance(last, ast.Expr):
            last = ast.parse(f"display({ast.unparse(last)})").body[0]
        with contextlib.ExitStack() as stack:
            printed = stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
            stack.enter_context(patch("builtins.display", lambda v: print(repr(v)), create=True))
            stack.enter_context(patch.object(plt, "show", lambda: print("a plot")))
            for name in {"figure", "explore", "playground"} & set(reglab.__all__):
                stack.enter_context(patch.object(reglab, name, self.record))
            stack.callback(plt.close, "all")
            exec(compile(ast.Module([*statements, last], []), "<cell>", "exec"), self.names)
        return re.sub(r"0x[0-9a-f]+", "", printed.getvalue())

    def record(self, *arguments, **options):
        self.live += [a for a in arguments if isinstance(a, FunctionType)]
        return f"figure {arguments} {options}"

    def variables(self):
        own = (name for name, value in self.names.items() if not isinstance(value, ModuleType))
        return [name for name in own if not name.startswith("__")]


def run(chapter, exercise=Kernel.run, core_only=False):
    """What each cell shows, by its id. `exercise(kernel, code)` runs the exercise cells."""
    kernel, shown = Kernel(), {}
    for cell, titles in iterate_cells_with_headings(read_chapter_notebook(chapter).cells):
        if (
            cell.cell_type == "code"
            and cell.source.strip()
            and (is_core_section(titles) or not core_only)
        ):
            try:
                runner = exercise if CHECK.search(cell.source) else Kernel.run
                shown[cell.id] = runner(kernel, cell.source)
            except Exception as error:
                pytest.fail(f"{error!r} under {titles[-1]!r} in\n{cell.source}", pytrace=False)
    return shown


@cache
def untouched(chapter):
    return run(chapter)


def assert_as_untouched(chapter, shown):
    for cell in read_chapter_notebook(chapter).cells:
        if shown.get(cell.id) is not None:
            assert shown[cell.id] == untouched(chapter)[cell.id], cell.source


@every_notebook
def test_with_every_solution_entered(chapter):
    def solve(kernel, code):
        check = CHECK.search(code)
        solution = EXERCISES[check[1]].code
        entered = f"{code[: check.start()]}\n{solution}\n{code[check.start() :]}"
        assert "✓ Richtig!" in kernel.run(entered)

    assert_as_untouched(chapter, run(chapter, solve))


@every_notebook
def test_with_answers_that_spoil_every_variable_and_then_raise(chapter):
    def spoil(kernel, code):
        for function in kernel.live:
            reads = set(function.__code__.co_names) & set(kernel.variables())
            assert not reads, f"the sliders of {function.__name__} would show the answer's {reads}"
        before = set(kernel.names)
        shown = kernel.run(code)
        for name in kernel.variables():
            kernel.names[name] = "Unsinn"
        for name in set(kernel.names) - before:  # a cell that raises binds nothing, imports neither
            del kernel.names[name]
        return shown

    assert_as_untouched(chapter, run(chapter, spoil))


@every_notebook
def test_the_core_without_the_rest(chapter):
    assert_as_untouched(chapter, run(chapter, core_only=True))
