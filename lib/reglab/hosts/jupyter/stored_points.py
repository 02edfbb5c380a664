"""Keeps a playground's points in the progress store.

The key is "playground:CELL_ID:INDEX:DIGEST". DIGEST identifies the given points, and INDEX counts
the playgrounds with that digest in one execution of the cell. A copy of a notebook has the same
cell ids, so the state is {"version": 1, "notebooks": {FILE_NAME: [[x, y], …]}}.
"""

import hashlib
import json
import os
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from IPython import get_ipython

from reglab.assessment.store import FileStore
from reglab.hosts.jupyter.kernel_store import get_kernel_store
from reglab.interactive.scene import Scene

STATE_VERSION = 1


@dataclass(frozen=True)
class StoredPoints:
    store: FileStore
    key: str
    notebook_path: Path

    def load_points(self) -> Any:
        """Return the stored points, not validated, or None if there are none."""
        points_by_notebook = self._load_state().get("notebooks")
        if not isinstance(points_by_notebook, dict):
            return None
        return points_by_notebook.get(self._find_entry_name(points_by_notebook))

    def save_points(self, points: list[list[float]]) -> bool:
        """Return False if `points` could not be written."""
        state = self._load_state()
        if not state and self.store.load_state(self.key).get("version") is not None:
            return False  # a state of a later version is never replaced
        stored = state.get("notebooks")
        points_by_notebook = dict(stored) if isinstance(stored, dict) else {}
        points_by_notebook.pop(self._find_entry_name(points_by_notebook), None)
        points_by_notebook[self.notebook_path.name] = points
        return self.store.save_state(
            self.key, {"version": STATE_VERSION, "notebooks": points_by_notebook}
        )

    def _load_state(self) -> dict[str, Any]:
        state = self.store.load_state(self.key)
        return state if state.get("version") == STATE_VERSION else {}

    def _find_entry_name(self, points_by_notebook: dict[str, Any]) -> str:
        """Return this notebook's name, or its former one if it was renamed since the last save."""
        name, directory = self.notebook_path.name, self.notebook_path.parent
        if name in points_by_notebook:
            return name
        missing_names = (
            stored_name
            for stored_name in reversed(points_by_notebook)
            if not (directory / stored_name).exists()
        )
        return next(missing_names, name)


def find_stored_points(scene: Scene) -> StoredPoints | None:
    """Return the storage for a new playground, or None outside a notebook cell."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    cell_id = request.get("metadata", {}).get("cellId")
    progress_store = get_kernel_store()
    if not cell_id or progress_store.notebook_directory is None:
        return None
    given_data = json.dumps([scene.source, scene.defaults["points"]], sort_keys=True)
    digest = hashlib.sha256(given_data.encode()).hexdigest()[:20]
    playground_counts = _get_playground_counts(request["header"]["msg_id"])
    key = f"playground:{cell_id}:{playground_counts[digest]}:{digest}"
    playground_counts[digest] += 1
    notebook_name = Path(os.environ.get("JPY_SESSION_NAME", "")).name
    return StoredPoints(progress_store, key, progress_store.notebook_directory / notebook_name)


@lru_cache(maxsize=1)
def _get_playground_counts(message_id: str) -> Counter[str]:
    """Return the counter, by digest, of the cell execution that `message_id` requested."""
    return Counter()
