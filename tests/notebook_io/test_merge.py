import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell

from reglab.notebook_io import checksums
from reglab.notebook_io.merge import merge_cells


def create_cells(*texts):
    """Return one code cell for each source, whose first character becomes its id."""
    return [new_code_cell(text, id=text[0]) for text in texts]


def merge_sources(base, student, new):
    """Return the sources after the merge, with "!" for each inserted note."""
    result = merge_cells(
        checksums.compute_cell_checksums({"cells": create_cells(*base)}),
        create_cells(*student),
        create_cells(*new),
    )
    return ["!" if c["cell_type"] == "markdown" else c["source"] for c in result.cells]


@pytest.mark.parametrize(
    ("student_sources", "new_sources", "expected"),
    [
        (["a", "b meins"], ["a neu", "c", "b"], ["a neu", "c", "b meins"]),
        (["x", "a", "y", "b"], ["b", "a"], ["x", "b", "a", "y"]),
        (["a meins", "b"], ["a neu", "b"], ["a neu", "!", "a meins", "b"]),
        (["a neu", "b"], ["a neu", "b"], ["a neu", "b"]),
        (["a", "b meins", "y"], ["a"], ["a", "!", "b meins", "y"]),
        (["b"], ["a", "b neu"], ["b neu"]),
        (["b"], ["a neu", "b"], ["a neu", "b"]),
        (
            ["a", "b=1; reglab.check('b')"],
            ["c; reglab.check('b')", "a"],
            ["!", "b=1; reglab.check('b')", "a"],
        ),
        (
            ["b=1; reglab.check(own, b)"],
            ["b=...; reglab.check(own, b)"],
            ["!", "b=1; reglab.check(own, b)"],
        ),
        (  # matched by its exercise, although the id differs
            ["x=1; reglab.check(name='b', answer=x)"],
            ["c; reglab.check('b', answer=x)"],
            ["!", "x=1; reglab.check(name='b', answer=x)"],
        ),
        (  # a commented-out call does not make a cell the answer
            ["x=1  # reglab.check('b', x)"],
            ["c; reglab.check('b', x)"],
            ["x=1  # reglab.check('b', x)", "c; reglab.check('b', x)"],
        ),
        (  # an answer with a syntax error is still the answer
            ["x=0,05; reglab.check('b', x)"],
            ["c; reglab.check('b', x)"],
            ["!", "x=0,05; reglab.check('b', x)"],
        ),
        (  # a correction of the exercise itself has to run
            ["b=own=1; reglab.check(own, b)"],
            ["b=own=2; reglab.check(own, b)"],
            ["b=own=2; reglab.check(own, b)", "!", "b=own=1; reglab.check(own, b)"],
        ),
    ],
)
def test_merge_rules(student_sources, new_sources, expected):
    assert merge_sources(["a", "b"], student_sources, new_sources) == expected


@pytest.mark.parametrize(
    ("source", "is_missing"),
    [
        ("def f(x):\n    return ring.x + x", True),
        ("print([ring for _ in 'ab'])", True),
        ("ring = 2; print(ring)", False),
        ("def f(ring):\n    return ring + stern", False),
        ("print(never_there)", False),
        ("%time ring", False),
        ("ring += 1", True),
        ("ring = ring + 1", True),
        ("never_there += 1", False),
    ],
)
def test_removed_variable_is_reported(source, is_missing):
    base = create_cells("a = ring = stern = 1")
    student, new = [*base, new_code_cell(source)], create_cells("a = stern = 1")
    result = merge_cells(checksums.compute_cell_checksums({"cells": base}), student, new)
    assert ["`ring`" in remark for remark in result.messages] == [True] * is_missing
    assert ("`ring`" in result.cells[-2]["source"]) == is_missing


SOURCE_LISTS = st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("012")).map("".join))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    *(SOURCE_LISTS.map(lambda texts: list({t[0]: t for t in texts}.values())),) * 2, SOURCE_LISTS
)
def test_merge_keeps_the_changes_of_both_sides(base, new, student):
    result = merge_cells(
        checksums.compute_cell_checksums({"cells": create_cells(*base)}),
        create_cells(*student),
        create_cells(*new),
    ).cells
    assert (set(student) | set(new)) - set(base) <= {cell["source"] for cell in result}
    assert len({cell["id"] for cell in result}) == len(result)
