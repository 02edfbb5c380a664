"""Makes the Python files beside a lecturer's notebook importable from their source."""

import sys
from collections.abc import Mapping
from importlib.machinery import ModuleSpec
from pathlib import PurePosixPath
from types import ModuleType


class _SourceImporter:
    """A finder and loader for `sys.meta_path`."""

    def __init__(self) -> None:
        self.sources: dict[str, str] = {}  # by relative path

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        for path in list_module_paths(name):
            if path in self.sources:
                is_package = PurePosixPath(path).stem == "__init__"
                return ModuleSpec(name, self, origin=path, is_package=is_package)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Return None, which selects the default."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None and module.__spec__.origin is not None
        path = module.__spec__.origin
        exec(compile(self.sources[path], path, "exec", optimize=0), vars(module))


_IMPORTER = _SourceImporter()


def list_module_paths(name: str) -> list[str]:
    """Return the relative paths at which the module `name` may be, in order of precedence."""
    stem = name.replace(".", "/")
    return [f"{stem}/__init__.py", f"{stem}.py"]


def register_modules(sources: Mapping[str, str]) -> None:
    """Let `import` find the files in `sources`, which maps a relative path to its source."""
    _IMPORTER.sources |= sources
    if sources and _IMPORTER not in sys.meta_path:
        sys.meta_path.insert(0, _IMPORTER)
