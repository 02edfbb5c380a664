"""Three-way merge of a student's cells into a notebook's new version. Drops no student text.

The base is known only by its checksums (see `checksums.py`). docs/updates.md lists the rules.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from reglab.notebook_io.attachments import (
    Digests,
    find_edited_attachments,
    get_attachment_digests,
    update_attachments,
)
from reglab.notebook_io.cell_analysis import find_cell_variables
from reglab.notebook_io.chapter_08 import migrate_cells
from reglab.notebook_io.check_calls import find_check_calls
from reglab.notebook_io.checksums import assign_unique_ids, compute_cell_checksum
from reglab.notebook_io.document import Cell, get_cell_code, get_cell_source

ALLOW_ERRORS_TAG = "raises-exception"  # Run All continues after an error in such a cell
_MAX_PREVIEW_LENGTH = 50


class MergeResult(NamedTuple):
    cells: list[Cell]
    edited_cell_count: int  # cells that the student changed or added
    messages: list[str]  # one for each note that was inserted


def merge_cells(
    base_checksums: dict[str, str],
    student_cells: list[Cell],
    new_cells: list[Cell],
    base_attachments: dict[str, Digests] | None = None,
) -> MergeResult:
    """Return `new_cells` with the edits and additions of `student_cells`.

    Args:
        base_checksums: By cell id, the version from which `student_cells` were copied.
        base_attachments: By cell id, the attachments of that version; None if unknown.
    """
    base_checksums, student_cells, notes_by_id = migrate_cells(
        base_checksums, student_cells, new_cells
    )
    new_cells_by_id = {cell["id"]: cell for cell in new_cells}
    # A cell that the student deleted stays deleted, unless the course has changed it.
    replacements_by_id = {
        cell_id: [] if base_checksums.get(cell_id) == compute_cell_checksum(cell) else [cell]
        for cell_id, cell in new_cells_by_id.items()
    }
    insertions_after_id: dict[str, list[Cell]] = defaultdict(list)
    previous_id = ""  # the start of the notebook
    edited_cell_count = 0
    messages = []

    course_ids = _match_cell_ids(base_checksums, student_cells, new_cells_by_id)
    for cell_id, cell in zip(course_ids, student_cells, strict=True):
        new_cell = new_cells_by_id.get(cell_id)
        if new_cell:
            previous_id = cell_id
        base_checksum = base_checksums.get(cell_id)
        course_checksums = (base_checksum, new_cell and compute_cell_checksum(new_cell))
        base_digests = None if base_attachments is None else base_attachments.get(cell_id, {})
        edited_attachments = find_edited_attachments(cell, base_digests, new_cell)
        if not edited_attachments and compute_cell_checksum(cell) in course_checksums:
            replacements_by_id[cell_id] = [new_cell] if new_cell else []
            continue

        edited_cell_count += 1
        new_digests = get_attachment_digests(new_cell or {})
        has_attachment_conflict = any(
            new_digests.get(name) != (base_digests or {}).get(name) for name in edited_attachments
        )
        cell = update_attachments(cell, new_cell, edited_attachments)
        cells, message = _merge_edited_cell(cell, base_checksum, new_cell, has_attachment_conflict)
        if cell_id in notes_by_id:
            message = notes_by_id[cell_id]
            cells.insert(0, _create_note(message))
        if new_cell:
            replacements_by_id[cell_id] = cells
        else:
            insertions_after_id[previous_id] += cells
        if message:
            messages.append(f"„{_format_preview(cell)}“: {message}")

    merged_cells = insertions_after_id[""]
    for cell_id in new_cells_by_id:
        merged_cells += replacements_by_id[cell_id] + insertions_after_id[cell_id]
    merged_cells, variable_messages = _annotate_missing_variables(merged_cells, student_cells)
    return MergeResult(
        assign_unique_ids(merged_cells), edited_cell_count, messages + variable_messages
    )


def _match_cell_ids(
    base_checksums: dict[str, str], student_cells: list[Cell], new_cells_by_id: dict[str, Cell]
) -> list[str]:
    """Return the course's cell id for each of `student_cells`, or "" for an added cell.

    Pasting and some editors drop ids. Such a cell is matched by checksum or by its exercise.
    """
    new_exercises = {cell_id: _find_exercise(cell) for cell_id, cell in new_cells_by_id.items()}
    ids = [cell.get("id") for cell in student_cells]
    checksums = [compute_cell_checksum(cell) for cell in student_cells]
    exercises = [_find_exercise(cell) for cell in student_cells]
    # In order of priority. An answer whose id was removed looks for its exercise first.
    predicates: list[Callable[[int, str], bool]] = [
        lambda i, cell_id: ids[i] == cell_id and (cell_id in new_cells_by_id or not exercises[i]),
        lambda i, cell_id: checksums[i] == base_checksums.get(cell_id),
        lambda i, cell_id: bool(exercises[i]) and exercises[i] == new_exercises.get(cell_id),
        lambda i, cell_id: ids[i] == cell_id,
    ]
    course_ids = [""] * len(student_cells)
    unmatched_ids = list(base_checksums | new_cells_by_id)
    for is_match in predicates:
        for index in range(len(student_cells)):
            matches = (cell_id for cell_id in unmatched_ids if is_match(index, cell_id))
            if not course_ids[index] and (course_id := next(matches, "")):
                course_ids[index] = course_id
                unmatched_ids.remove(course_id)
    return course_ids


def _merge_edited_cell(
    cell: Cell, base_checksum: str | None, new_cell: Cell | None, has_attachment_conflict: bool
) -> tuple[list[Cell], str]:
    """Return the cells that represent the student's `cell` in the result, and a message or ""."""
    if new_cell is None and base_checksum is None:
        return [_allow_errors(cell)], ""  # an added cell may use variables that were removed
    if new_cell is None:
        message = "Diese Zelle gibt es im Kurs nicht mehr. Ihre Fassung ist erhalten."
        return [_create_note(message), _allow_errors(cell)], message
    merged_cell = cell | {"id": new_cell["id"], "metadata": cell["metadata"] | new_cell["metadata"]}
    if base_checksum == compute_cell_checksum(new_cell) and not has_attachment_conflict:
        return [merged_cell], ""
    if _find_exercise(new_cell):
        message = "Die Vorlage dieser Aufgabe hat sich geändert. Ihre Antwort ist erhalten."
        template = f"Die neue Vorlage lautet:\n\n```python\n{get_cell_source(new_cell)}\n```"
        return [_create_note(f"{message} {template}"), merged_cell], message
    # `new_cell` stays too, because later cells may need what it defines.
    message = "Sie und der Kurs haben diese Zelle geändert. Ihre Fassung steht unter der neuen."
    return [new_cell, _create_note(message), _allow_errors(cell)], message


def _annotate_missing_variables(
    merged_cells: list[Cell], student_cells: list[Cell]
) -> tuple[list[Cell], list[str]]:
    """Return `merged_cells` with a note above each cell that lost a variable, and the messages."""
    cells, messages = [], []
    missing_variables = _find_missing_variables(merged_cells, student_cells)
    for cell, names in zip(merged_cells, missing_variables, strict=True):
        if names:
            message = (
                f"Ihre Zelle braucht {', '.join(f'`{name}`' for name in names)}. Das legt der Kurs "
                "davor nicht mehr an. Kopieren Sie die Zeilen dazu aus der alten Fassung hinein."
            )
            cells.append(_create_note(message))
            messages.append(f"„{_format_preview(cell)}“: {message}")
        cells.append(cell)
    return cells, messages


def _find_missing_variables(
    merged_cells: list[Cell], student_cells: list[Cell]
) -> Iterator[list[str]]:
    """For each merged cell, yield the required names that only `student_cells` define above it."""
    undefined_names: set[str] = set()
    for cell in student_cells:
        variables = find_cell_variables(get_cell_code(cell))
        undefined_names |= variables.assigned - variables.required  # `x += 1` does not define x
    for cell in merged_cells:
        variables = find_cell_variables(get_cell_code(cell))
        yield sorted(variables.required & undefined_names)
        undefined_names -= variables.assigned


def _find_exercise(cell: Cell) -> str:
    """Return the name or variable of the exercise that `cell` answers, or "".

    A cell that also defines its exercise is no mere answer: a correction of it has to run.
    """
    code = get_cell_code(cell)
    calls = find_check_calls(code)
    if not calls or calls[0].task_variable in find_cell_variables(code).assigned:
        return ""
    return calls[0].task_name or calls[0].task_variable or ""


def _allow_errors(cell: Cell) -> Cell:
    """Return a code cell with `ALLOW_ERRORS_TAG`, and any other cell unchanged."""
    if cell["cell_type"] != "code":
        return cell
    tags = list(dict.fromkeys([*cell["metadata"].get("tags", []), ALLOW_ERRORS_TAG]))
    return cell | {"metadata": cell["metadata"] | {"tags": tags}}


def _create_note(message: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": f"**Update:** {message}"}


def _format_preview(cell: Cell) -> str:
    """Return the start of the first line of `cell`, without control characters."""
    first_line = get_cell_source(cell).strip().partition("\n")[0]
    preview = "".join(filter(str.isprintable, first_line[:_MAX_PREVIEW_LENGTH]))
    return f"{preview} …" if len(first_line) > _MAX_PREVIEW_LENGTH else preview
