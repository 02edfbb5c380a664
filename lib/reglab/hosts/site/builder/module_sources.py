"""Collects the source of the modules that a notebook imports from its own directory."""

import ast
import sys
from collections.abc import Iterable, Iterator
from importlib.util import decode_source, resolve_name
from pathlib import Path

from reglab.hosts.site.browser.lecturer_modules import list_module_paths


def collect_module_sources(module_names: Iterable[str]) -> dict[str, str]:
    """Return by relative path the source of the local `module_names`, and of their local imports.

    A module is local if its file is in the current directory. Others are ignored.
    """
    sources = {}
    pending, visited = set(module_names), set()
    while pending:
        visited.add(name := pending.pop())
        if path := find_local_path(name):
            # A namespace package has no file.
            source = decode_source(Path(path).read_bytes()) if Path(path).is_file() else ""
            sources[path] = source
            parent = name.rpartition(".")[0]
            package = name if Path(path).stem == "__init__" else parent
            pending |= {parent, *find_imports(ast.parse(source), package)} - visited
    return dict(sorted(sources.items()))


def find_local_path(module_name: str) -> str | None:
    """Return the relative path of a module in the current directory, or else None."""
    if module_name.partition(".")[0] in ("", "__main__", "reglab"):
        return None
    paths = list_module_paths(module_name)
    if path := next((path for path in paths if Path(path).is_file()), None):
        return path
    directory = Path(paths[0]).parent.resolve()
    search_path = getattr(sys.modules.get(module_name), "__path__", ())
    return paths[0] if any(Path(entry).resolve() == directory for entry in search_path) else None


def find_imports(tree: ast.AST, package: str = "") -> Iterator[str]:
    """Yield the absolute name of each module that `tree`, which is in `package`, may import."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            yield (base := resolve_name("." * node.level + (node.module or ""), package))
            yield from (f"{base}.{alias.name}" for alias in node.names)
