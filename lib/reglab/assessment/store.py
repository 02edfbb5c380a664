"""Stores the states of cards and playgrounds by key.

`FileStore` writes one file per key and replaces it atomically, so two kernels need no lock and a
corrupt file loses one answer. A file holds {"version": 1, "key": …, "state": …}; further fields
are ignored.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import Any, Protocol

from reglab.files import write_file

FORMAT_VERSION = 1
PROGRESS_DIRECTORY_NAME = ".reglab-progress"
PROGRESS_ENV_VAR = "REGLAB_PROGRESS"  # with the value "off", no file is read or written

type State = dict[str, Any]


class StateStore(Protocol):
    """The storage that a host injects into a `CardSession`."""

    def load_state(self, key: str) -> State:
        """Return the state stored under `key`, or an empty one if there is no readable state."""

    def save_state(self, key: str, state: State) -> bool:
        """Store `state` under `key`. Return False if it could not be written."""


class MemoryStore:
    """A `StateStore` backed by the dictionary `states`."""

    def __init__(self) -> None:
        self.states: dict[str, State] = {}

    def load_state(self, key: str) -> State:
        return self.states.get(key, {})

    def save_state(self, key: str, state: State) -> bool:
        self.states[key] = state
        return True


class FileStore:
    """A `StateStore` in a hidden subdirectory of `notebook_directory`.

    States stay in memory if `notebook_directory` is None, if `PROGRESS_ENV_VAR` is "off", or if
    writing fails.
    """

    def __init__(self, notebook_directory: Path | None) -> None:
        self.notebook_directory = notebook_directory
        self._directory: Path | None = None
        if notebook_directory is not None and os.environ.get(PROGRESS_ENV_VAR) != "off":
            self._directory = notebook_directory / PROGRESS_DIRECTORY_NAME
        self._unwritten_states: dict[str, State] = {}

    def load_state(self, key: str) -> State:
        if key in self._unwritten_states or self._directory is None:
            return self._unwritten_states.get(key, {})
        match _read_entry(self._directory / _get_file_name(key)):
            case {"version": version, "state": dict(state)} if version == FORMAT_VERSION:
                return state
            case _:
                return {}

    def save_state(self, key: str, state: State) -> bool:
        self._unwritten_states[key] = state
        if self._directory is None:
            return True
        path = self._directory / _get_file_name(key)
        stored_version = _read_entry(path).get("version")
        if isinstance(stored_version, int) and stored_version > FORMAT_VERSION:
            return False  # never replace a file of a later release
        entry = {"version": FORMAT_VERSION, "key": key, "state": state}
        try:
            self._directory.mkdir(exist_ok=True)
            (self._directory / ".gitignore").write_text("*\n")
            write_file(path, json.dumps(entry).encode())
        except OSError:
            return False
        del self._unwritten_states[key]
        return True


def _get_file_name(key: str) -> str:
    """Return a name that is valid on every file system, whatever characters `key` contains."""
    return hashlib.sha256(key.encode()).hexdigest()[:20] + ".json"


def _read_entry(path: Path) -> dict[str, Any]:
    """Return the JSON object in `path`, or an empty one if the file is missing or corrupt."""
    try:
        entry = json.loads(path.read_bytes())
    except OSError, ValueError:
        return {}
    return entry if isinstance(entry, dict) else {}
