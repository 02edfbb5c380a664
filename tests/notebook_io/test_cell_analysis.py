import pytest

from reglab.notebook_io.cell_analysis import find_cell_variables


@pytest.mark.parametrize(
    ("source", "assigned", "required"),
    [
        ("a = b", "a", "b"),
        ("a = 1\nb = a", "a b", ""),
        ("a += 1", "a", "a"),
        ("a = a + 1", "a", "a"),
        ("a[0] = b", "", "a b"),
        ("import numpy as np, os.path", "np os", ""),
        ("a = [x * b for x in c]", "a", "b c"),
        ("def f(x):\n    return x + a + b\nb = 1", "f b", "a"),
        ("a = 0,05", "", ""),
        ("%time a = b", "", ""),
        ("nonlocal a", "", ""),
    ],
)
def test_assigned_and_required_names(source, assigned, required):
    variables = find_cell_variables(source)
    assert variables.assigned == set(assigned.split())
    assert variables.required == set(required.split())
