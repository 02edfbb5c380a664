"""Discovery of the content that modules named `chapter_NN` define, and look-up by name."""

import difflib
import importlib
import pkgutil
from collections.abc import Mapping
from typing import Any

from reglab.errors import InvalidValueError

_MODULE_PREFIX = "chapter_"


def collect_by_chapter(package: str, attribute: str) -> dict[int, dict[Any, Any]]:
    """Return the dictionary `attribute` of each module `chapter_NN` in `package`, by chapter."""
    modules = pkgutil.iter_modules(importlib.import_module(package).__path__)
    items_by_chapter = {}
    for name in sorted(module.name for module in modules):
        if name.startswith(_MODULE_PREFIX):
            module = importlib.import_module(f"{package}.{name}")
            items_by_chapter[int(name.removeprefix(_MODULE_PREFIX))] = getattr(module, attribute)
    return items_by_chapter


def merge_chapters[T](items_by_chapter: Mapping[int, Mapping[Any, T]]) -> dict[Any, T]:
    """Return the items of all chapters in one dictionary, in order."""
    return {name: item for items in items_by_chapter.values() for name, item in items.items()}


def get_by_name[T](name: object, items: Mapping[Any, T], noun: str) -> T:
    """Return `items[name]`, or raise `InvalidValueError` with the closest names.

    `noun` is the feminine German noun for an item in that message, such as "Abbildung".
    """
    if isinstance(name, int | str) and name in items:
        return items[name]
    known_names = [repr(known_name) for known_name in items]
    if matches := difflib.get_close_matches(repr(name), known_names):
        suggestion = f"Meinten Sie {' oder '.join(matches)}?"
    else:
        suggestion = f"Es gibt: {', '.join(known_names)}."
    raise InvalidValueError(f"Es gibt keine {noun} {name!r}. {suggestion}")
