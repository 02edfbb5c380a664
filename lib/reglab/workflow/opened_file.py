"""A file that `open_table` has read, and the user's choices on how to read its content."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from reglab.tables.options import format_arguments
from reglab.tables.reader import Role

MAX_RECENT_FILES = 3  # each holds its content


@dataclass
class Choices:
    """What the user has clicked for one content."""

    arguments: dict[str, Any] = field(default_factory=dict)  # None removes an argument
    # Per argument, the source of the value in the user's code at the time of the click.
    replaced_sources: dict[str, str] = field(default_factory=dict)
    roles: dict[int, Role] = field(default_factory=dict)  # of the lines in `skip`


# Both last as long as the kernel, because Run All replaces every card.
CHOICES: dict[tuple[str, str], Choices] = {}  # by content hash and the code's `sheet`
RECENT_FILES: dict[str, OpenedFile] = {}  # by `OpenedFile.key`, oldest first


class OpenedFile:
    """The `content` from `path`, and the `code_arguments` that `open_table` was given."""

    def __init__(self, path: str, content: bytes, code_arguments: Mapping[str, Any]) -> None:
        self.path = path
        self.content = content
        self.code_arguments = dict(code_arguments)
        self._content_hash = hashlib.sha256(content).hexdigest()
        self._choices_key = self._content_hash, str(code_arguments.get("sheet"))

    @property
    def key(self) -> str:
        """Identifies the content together with the arguments that apply now."""
        return f"{self._content_hash} {format_arguments(self.arguments)}"

    @property
    def choices(self) -> Choices:
        return CHOICES.setdefault(self._choices_key, Choices())

    @property
    def chosen_arguments(self) -> dict[str, Any]:
        """The clicked arguments, except those that the user's code has changed since."""
        return {
            name: value
            for name, value in self.choices.arguments.items()
            if self.choices.replaced_sources[name] == self._format_code_argument(name)
        }

    @property
    def arguments(self) -> dict[str, Any]:
        """The arguments of `read_table` that apply now."""
        return merge_arguments(self.code_arguments, self.chosen_arguments)

    def choose_arguments(self, arguments: Mapping[str, Any]) -> None:
        """Apply `arguments` to every later opening of the same content."""
        for name, value in arguments.items():
            self.choices.arguments[name] = value
            self.choices.replaced_sources[name] = self._format_code_argument(name)

    def reset_choices(self) -> None:
        CHOICES.pop(self._choices_key, None)

    def register(self) -> str:
        """Add this file to `RECENT_FILES`, and return its key there."""
        RECENT_FILES.pop(self.key, None)
        RECENT_FILES[self.key] = self
        for key in list(RECENT_FILES)[:-MAX_RECENT_FILES]:
            del RECENT_FILES[key]
        return self.key

    def _format_code_argument(self, name: str) -> str:
        return format_arguments({name: self.code_arguments.get(name)})


def merge_arguments(arguments: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return `arguments` updated by `changes`, without the values None."""
    return {name: value for name, value in {**arguments, **changes}.items() if value is not None}
