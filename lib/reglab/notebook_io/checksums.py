"""The baseline of a notebook copy: a checksum of each cell as it was distributed.

The baseline is stored in the notebook's metadata, so it stays valid when the file is moved, or is
overwritten by an editor that still had the old version open. Its keys, under "reglab":

    format       2. Format 1 stored no baseline; `format_1_checksums.json` has its checksums.
    cells        {cell id: checksum}
    attachments  {cell id: {attachment name: digest}}; optional
    own          true for a lecturer's notebook; optional
    layout       a checksum of the order and tags of a lecturer's cells; optional
"""

import itertools
import json
from pathlib import Path
from typing import NotRequired, TypedDict

from reglab.errors import InvalidValueError
from reglab.manifest import compute_digest
from reglab.notebook_io.attachments import Digests, get_attachment_digests
from reglab.notebook_io.document import Cell, Notebook, get_cell_source

FORMAT_VERSION = 2
FORMAT_1_CHECKSUMS_PATH = Path(__file__).with_name("format_1_checksums.json")
_CHECKSUM_LENGTH = 10
_MIN_NBFORMAT_MINOR = 5  # nbformat 4.5 introduced cell ids


class Baseline(TypedDict):
    format: NotRequired[int]
    cells: dict[str, str]
    attachments: NotRequired[dict[str, Digests]]
    own: NotRequired[bool]
    layout: NotRequired[str]


def compute_cell_checksum(cell: Cell) -> str:
    """Return a checksum of the type and source of `cell`, without surrounding whitespace."""
    return _compute_checksum(f"{cell['cell_type']}:{get_cell_source(cell).strip()}")


def compute_cell_checksums(notebook: Notebook) -> dict[str, str]:
    """Return the checksum of each cell by its id."""
    return {cell["id"]: compute_cell_checksum(cell) for cell in notebook["cells"]}


def assign_unique_ids(cells: list[Cell]) -> list[Cell]:
    """Return `cells` with each missing or duplicate id derived from the cell's checksum."""
    cells_by_id: dict[str, Cell] = {}
    for cell in cells:
        checksum = compute_cell_checksum(cell)
        cell_id = cell.get("id") or checksum
        suffixes = itertools.count(1)
        while cell_id in cells_by_id:
            cell_id = f"{checksum}-{next(suffixes)}"
        cells_by_id[cell_id] = cell | {"id": cell_id}
    return list(cells_by_id.values())


def add_baseline(notebook: Notebook, *, is_from_lecturer: bool = False) -> Notebook:
    """Return a copy of `notebook` with unique cell ids, and its current state as the baseline."""
    cells = assign_unique_ids(notebook["cells"])
    baseline = Baseline(format=FORMAT_VERSION, cells=compute_cell_checksums({"cells": cells}))
    attachments = {
        cell["id"]: digests for cell in cells if (digests := get_attachment_digests(cell))
    }
    if attachments:
        baseline["attachments"] = attachments
    if is_from_lecturer:
        layout = [[cell["id"], cell["metadata"].get("tags", [])] for cell in cells]
        baseline["own"] = True
        baseline["layout"] = _compute_checksum(json.dumps(layout))
    return notebook | {
        "cells": cells,
        "metadata": notebook["metadata"] | {"reglab": baseline},
        "nbformat_minor": max(notebook.get("nbformat_minor", 0), _MIN_NBFORMAT_MINOR),
    }


def read_baseline(copy: Notebook, file_name: str, original: Notebook) -> Baseline:
    """Return the baseline of `copy`, a student's version of the notebook `file_name`.

    If none is stored, it is that of format 1 or of `original`, whichever shares more cells with
    `copy`. Raises `InvalidValueError` if neither shares a cell, or if the format is unknown.
    """
    match stored := copy["metadata"].get("reglab"):
        case {"format": version} if version != FORMAT_VERSION:
            raise InvalidValueError("Es stammt aus einer neueren Version von reglab.")
        case {"cells": dict()}:
            return stored
    copy_checksums = set(map(compute_cell_checksum, copy["cells"]))
    candidates = [
        json.loads(FORMAT_1_CHECKSUMS_PATH.read_bytes()).get(file_name, {}),
        compute_cell_checksums(original),
    ]
    best_match = max(candidates, key=lambda cells: len(copy_checksums & set(cells.values())))
    if copy_checksums.isdisjoint(best_match.values()):
        raise InvalidValueError("Es hat mit dem Kapitel dieses Namens keine Zelle gemeinsam.")
    return Baseline(cells=best_match)


def is_outdated(copy: Notebook, baseline: Baseline, new_baseline: Baseline) -> bool:
    """Whether `new_baseline` has a change that `copy`, made from `baseline`, lacks."""
    if baseline["cells"] != new_baseline["cells"]:
        return True
    if baseline.get("layout") not in (None, new_baseline.get("layout")):
        return True
    new_attachments = new_baseline.get("attachments", {})
    if "attachments" in baseline:
        return baseline["attachments"] != new_attachments
    # The key is optional, so without it the copy's attachments stand in for the baseline's.
    return any(
        get_attachment_digests(cell).get(name) != digest
        for cell in copy["cells"]
        for name, digest in new_attachments.get(cell.get("id"), {}).items()
    )


def _compute_checksum(text: str) -> str:
    return compute_digest(text.encode(errors="replace"))[:_CHECKSUM_LENGTH]
