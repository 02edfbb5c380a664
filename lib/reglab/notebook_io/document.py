"""Notebooks as plain JSON objects. nbformat would validate and repair a student's file."""

import json
from typing import Any

from reglab.errors import InvalidValueError

type Cell = dict[str, Any]
type Notebook = dict[str, Any]


def parse_notebook(content: bytes) -> Notebook:
    """Raises `InvalidValueError` unless `content` has the fields that reglab reads."""
    try:
        notebook = json.loads(content)
    except ValueError:
        notebook = None
    match notebook:
        case {"cells": list(cells), "metadata": dict()} if all(map(_is_valid_cell, cells)):
            return notebook
    raise InvalidValueError("Die Datei ist kein lesbares Notebook.")


def serialize_notebook(notebook: Notebook) -> bytes:
    """Return `notebook` with the indentation and key order that Jupyter writes."""
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")  # a lone surrogate becomes a JSON escape


def get_cell_source(cell: Cell) -> str:
    """Return the source of `cell`, which editors store as a string or as a list of lines."""
    return "".join(cell["source"])


def get_cell_code(cell: Cell) -> str:
    """Return the source of a code cell, and "" for any other cell."""
    return get_cell_source(cell) if cell["cell_type"] == "code" else ""


def _is_valid_cell(cell: Any) -> bool:
    match cell:
        case {"cell_type": _, "metadata": dict(), "source": source} if _is_text(source):
            attachments = cell.get("attachments") or {}
            return isinstance(attachments, dict) and all(
                isinstance(bundle, dict) and all(map(_is_text, bundle.values()))
                for bundle in attachments.values()
            )
    return False


def _is_text(value: Any) -> bool:
    """Whether "".join accepts `value`: a string, or JSON lines or keys that are strings."""
    is_collection = isinstance(value, list | dict)
    return all(isinstance(part, str) for part in value) if is_collection else isinstance(value, str)
