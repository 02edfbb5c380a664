"""Migrates a student's edits of chapter 8 from reglab 0.1.0 and 0.2.0, before the cells are merged.

Release 0.1.0 opened and split the table in cells with other ids. Release 0.2.0 wrapped these steps
in the functions `my_table` and `my_split`. A plain merge would keep the student's statements beside
the course's, and compute on Auto MPG.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from textwrap import dedent
from typing import NamedTuple

from reglab.notebook_io.cell_analysis import find_cell_variables, parse_statements
from reglab.notebook_io.checksums import compute_cell_checksum
from reglab.notebook_io.document import Cell, get_cell_source

OPEN_ID, OVERVIEW_ID, PICK_ID = "5d0c41e7", "b55c895a", "51ae9e72"
EXAMPLES_ID, SPLIT_ID, TUNE_ID = "a938f97a", "9be2f6a3", "256778dc"
STEP_IDS = (OPEN_ID, PICK_ID, EXAMPLES_ID, SPLIT_ID, TUNE_ID)
RENAMED_IDS = {"022c2bb0": OPEN_ID, "f5c21759": SPLIT_ID}  # the keys are those of release 0.1.0

SPLIT_VARIABLES = "X_train, X_test, y_train, y_test"
FUNCTIONS = {OPEN_ID: ("my_table", "table"), SPLIT_ID: ("my_split", SPLIT_VARIABLES)}
CALL_REPLACEMENTS = {"my_table()": "table.copy()", "my_split()": f"({SPLIT_VARIABLES})"}
REDUNDANT_STATEMENTS = {
    "table = my_table()",
    "reglab.overview(my_table())",
    f"{SPLIT_VARIABLES} = my_split()",
}
PICKED_OPTIONS = {
    "reglab.split": ("groups", "time"),
    "reglab.tune": ("groups", "time", "independent", "log_target"),
}
STEP_NOTE = "Der Kurs hat diese Zelle umgebaut. Ihre Änderungen sind übernommen."
SCRATCH_TABLE = "own_table"

type Node = ast.stmt | ast.expr | ast.arg | ast.keyword
type Replacement = tuple[Node, str]


class Migration(NamedTuple):
    base_checksums: dict[str, str]
    student_cells: list[Cell]
    notes_by_id: dict[str, str]  # German, for each step cell that was rewritten


def migrate_cells(
    base_checksums: dict[str, str], student_cells: list[Cell], new_cells: list[Cell]
) -> Migration:
    """Return the merge's inputs as if the student had edited the current chapter 8.

    For any other notebook, and for a copy of the current chapter, they are returned unchanged.
    """
    new_checksums = {cell["id"]: compute_cell_checksum(cell) for cell in new_cells}
    has_functions = OPEN_ID in base_checksums and OVERVIEW_ID not in base_checksums
    is_released_copy = has_functions or not RENAMED_IDS.keys().isdisjoint(base_checksums)
    if not is_released_copy or not new_checksums.keys() >= {OVERVIEW_ID, *STEP_IDS}:
        return Migration(base_checksums, student_cells, {})

    course_checksums = {*base_checksums.values(), *new_checksums.values()}

    def is_edited(cell: Cell) -> bool:
        return cell["cell_type"] == "code" and compute_cell_checksum(cell) not in course_checksums

    # A copy of 0.1.0 that release 0.2.0 has updated contains the cells of both releases.
    edited_ids = {cell.get("id") for cell in student_cells if is_edited(cell)}
    renamed_ids = {old: new for old, new in RENAMED_IDS.items() if new not in edited_ids}
    replaced_ids = {new for old, new in renamed_ids.items() if old in edited_ids}
    # With the functions, a global `table` was the student's own, and had no effect on the model.
    has_scratch_table = (
        has_functions
        and OPEN_ID not in replaced_ids
        and any(
            is_edited(cell) and cell.get("id") not in STEP_IDS and _assigns_table(cell)
            for cell in _take_cells_before(student_cells, SPLIT_ID)
        )
    )

    base_checksums, cells, notes_by_id = dict(base_checksums), [], {}
    for cell in student_cells:
        cell_id = renamed_ids.get(cell.get("id", ""), cell.get("id"))
        source = get_cell_source(cell)
        if not is_edited(cell):
            if cell.get("id") not in replaced_ids:
                cells.append(cell)
        elif cell_id in STEP_IDS:
            source = _rewrite_step(cell_id, source)
            # A failing step has to stop Run All, so it loses the tag of an earlier merge.
            tags = [tag for tag in cell["metadata"].get("tags", []) if tag != "raises-exception"]
            metadata = cell["metadata"] | {"tags": tags}
            cells.append(cell | {"id": cell_id, "source": source, "metadata": metadata})
            base_checksums[cell_id] = new_checksums[cell_id]  # so the merge takes only this cell
            notes_by_id[cell_id] = STEP_NOTE
            if cell_id == SPLIT_ID and "reglab.examples(" in source:
                base_checksums[EXAMPLES_ID] = new_checksums[EXAMPLES_ID]  # counts as deleted
        elif has_functions:
            source = _rename_table(source) if has_scratch_table else source
            cells.append(cell | {"source": _replace_calls(source)})
        else:
            cells.append(cell)

    # An unedited step of 0.1.0 stays as the position of the cells that the student put below it.
    for index, cell in enumerate(cells):
        new_id = RENAMED_IDS.get(cell.get("id", ""))
        if new_id and not has_functions and not is_edited(cell):
            cells[index] = cell | {"id": new_id}
            base_checksums[new_id] = base_checksums[cell["id"]]
    return Migration(base_checksums, cells, notes_by_id)


def _take_cells_before(cells: list[Cell], cell_id: str) -> Iterator[Cell]:
    for cell in cells:
        if cell.get("id") == cell_id:
            return
        yield cell


def _assigns_table(cell: Cell) -> bool:
    return "table" in find_cell_variables(_mask_magics(get_cell_source(cell))).assigned


def _rewrite_step(cell_id: str, source: str) -> str:
    """Return a step's `source` without the two functions, and with the picker's options."""
    name, variables = FUNCTIONS.get(cell_id, ("", ""))
    replacements: list[Replacement] = []
    for node in _parse(source):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            replacements.append((node, _unwrap_function(source, node, variables)))
        elif ast.unparse(node) in REDUNDANT_STATEMENTS:
            replacements.append((node, ""))
    source = _replace_calls(_replace_nodes(source, replacements))
    return _add_picked_options(source.strip())


def _unwrap_function(source: str, function: ast.FunctionDef, variables: str) -> str:
    """Return statements that assign the result of `function` to `variables`.

    They are its body, with comments. If that is not equivalent, they define and call the function.
    """
    definition = ast.get_source_segment(source, function) or ""
    body = dedent(definition.partition("\n")[2])
    head, separator, result = f"\n{body}".rpartition("\nreturn ")
    nodes = list(ast.walk(function))
    if (
        not separator  # no top-level return statement
        or function.args.args
        or sum(isinstance(node, ast.Return) for node in nodes) > 1
        or any(isinstance(node, ast.Constant) and node.lineno != node.end_lineno for node in nodes)
    ):
        return f"{definition}\n\n\n{variables} = {function.name}()"
    body = head if result == variables else f"{head}\n{variables} = {result}"
    return body.removeprefix("\ntable = my_table()\n").lstrip()


def _replace_calls(source: str) -> str:
    """Replace the calls of the two functions by their results, unless `source` defines them."""
    calls = ((node, ast.unparse(node)) for node in _walk(source) if isinstance(node, ast.Call))
    return _replace_nodes(
        source,
        [
            (node, CALL_REPLACEMENTS[code])
            for node, code in calls
            if code in CALL_REPLACEMENTS and f"def {code.removesuffix(')')}" not in source
        ],
    )


def _rename_table(source: str) -> str:
    variables = find_cell_variables(_mask_magics(source))
    if "table" not in variables.assigned | variables.required:
        return source
    names: list[Replacement] = []
    for node in _walk(source):
        match node:
            case ast.Name(id="table") | ast.arg(arg="table", annotation=None):
                names.append((node, SCRATCH_TABLE))
    return _replace_nodes(source, names)


def _add_picked_options(source: str) -> str:
    """Pass the picker's settings to each call of `split` and `tune` that has none of them."""
    replacements: list[Replacement] = []
    for node in _walk(source):
        if isinstance(node, ast.Call) and (options := PICKED_OPTIONS.get(ast.unparse(node.func))):
            arguments: list[ast.expr | ast.keyword] = [*node.args, *node.keywords]
            if arguments and not any(keyword.arg in (None, *options) for keyword in node.keywords):
                texts = [ast.get_source_segment(source, arguments[-1]) or ""]
                texts += [f"{option}=picks.{option}" for option in options]
                replacements.append((arguments[-1], ", ".join(texts)))
    return _replace_nodes(source, replacements)


def _mask_magics(source: str) -> str:
    """Turn %magics and !commands into comments of the same length."""
    return re.sub(r"(?m)^[%!]", "#", source)


def _parse(source: str) -> list[ast.stmt]:
    return parse_statements(_mask_magics(source))


def _walk(source: str) -> Iterator[ast.AST]:
    for statement in _parse(source):
        yield from ast.walk(statement)


def _get_span(source: str, node: Node) -> tuple[int, int]:
    """Return the start and end of `node` as offsets into the UTF-8 bytes of `source`."""
    lines = source.encode().splitlines(keepends=True)
    start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
    end = sum(map(len, lines[: (node.end_lineno or 1) - 1])) + (node.end_col_offset or 0)
    return start, end


def _replace_nodes(source: str, replacements: Iterable[Replacement]) -> str:
    """Replace the source of each node by its text. The nodes must not overlap."""
    content = source.encode()
    spans = [(_get_span(source, node), text) for node, text in replacements]
    for (start, end), text in sorted(spans, reverse=True):
        content = content[:start] + text.encode() + content[end:]
    return content.decode()
