"""Which earlier statements a piece of code depends on."""

import ast

import pytest

from reglab.hosts.site.browser.dependencies import find_dependencies


@pytest.mark.parametrize(
    ("earlier", "code", "expected_indices"),
    [
        ("a = 1; a = 2; b = 3", "c = a", [1]),
        ("a = 1", "a = a + 1", [0]),
        ("a = 1", "a = 2; b = a", []),
        ("i = 1", "for i in range(2): print(i)", []),
        ("i = 1; n = 2", "b = [i for i in range(n)]", [1]),
        ("i = 1; b = [i for i in range(2)]", "c = i", [0]),
        ("x = 1", "def f(x): return x", []),
        ("def f(): return g()\ndef g(): return 1", "def h(): return f()", [0, 1]),
        ("def f(): return a\na = 1\nb = f()\na = 2", "c = b", [0, 1, 2]),
        ("def f(): return a\na = 1\na = 2", "c = f()", [0, 2]),
        ("def f(): return 1\nwhile True: pass\nprint(f())", "c = f()", [0]),
        ("def f(): return 1", "def f(n): return f(n - 1)", []),
        ("a = []\nfor i in range(2): a.append(i)\nprint(a)", "c = a", [0, 1]),
        ("a = [0]; a[0] = 1; a[0] += 1", "c = a", [0, 1, 2]),
        ("r = np.random.default_rng(0); a = r.normal(); b = r.normal()", "c = b", [0, 1, 2]),
        ("from math import sqrt; import pandas as pd", "c = sqrt(2)", [0]),
    ],
)
def test_only_the_needed_statements_are_selected(earlier, code, expected_indices):
    statements = ast.parse(earlier).body
    selected = find_dependencies(ast.parse(code).body, statements)
    assert [statements.index(statement) for statement in selected] == expected_indices
