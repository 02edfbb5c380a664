"""The attachments (pasted images) of Markdown cells, which a cell's checksum does not cover."""

import json
from typing import Any

from reglab.manifest import compute_digest
from reglab.notebook_io.document import Cell

type Digests = dict[str, str]  # by attachment name


def get_attachment_digests(cell: Cell) -> Digests:
    return {name: _hash_bundle(bundle) for name, bundle in (cell.get("attachments") or {}).items()}


def _hash_bundle(bundle: dict[str, Any]) -> str:
    """Editors store the same data as one string or as a list of lines."""
    joined = {mime_type: "".join(data).strip() for mime_type, data in bundle.items()}
    return compute_digest(json.dumps(joined, sort_keys=True).encode())[:10]


def find_edited_attachments(
    cell: Cell, base_digests: Digests | None, new_cell: Cell | None
) -> set[str]:
    """Return the names of the attachments that the student added or replaced in `cell`.

    The result is empty if `base_digests` is None.
    """
    if base_digests is None:
        return set()
    new_digests = get_attachment_digests(new_cell or {})
    digests = get_attachment_digests(cell).items()
    return {
        name
        for name, digest in digests
        if digest not in (base_digests.get(name), new_digests.get(name))
    }


def update_attachments(cell: Cell, new_cell: Cell | None, edited_names: set[str]) -> Cell:
    """Return `cell` with the new version of each attachment that is not in `edited_names`."""
    current, new = cell.get("attachments") or {}, (new_cell or {}).get("attachments") or {}
    updates = {name: new[name] for name in (current.keys() & new.keys()) - edited_names}
    return cell | {"attachments": current | updates} if updates else cell
