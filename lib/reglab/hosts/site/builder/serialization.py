"""Pickles notebook values for the browser, including functions that the notebook defines.

Bytecode does not carry over from one Python version to another. So a top-level function or class
is referred to by name, and a lambda or local function by its source. The modules beside the
notebook that a value needs precede it, as source, in a pickle of their own.
"""

import ast
import base64
import importlib
import inspect
import io
import linecache
import pickle
import sys
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, override

from reglab.hosts.site.browser.deserialization import (
    MODULE_SEPARATOR,
    NAMESPACE_ID,
    compile_function,
    restore_function_state,
)
from reglab.hosts.site.builder.exercise_cells import extract_required_definitions
from reglab.hosts.site.builder.module_sources import (
    collect_module_sources,
    find_imports,
    find_local_path,
)
from reglab.notebook_io.cell_analysis import analyze_names, parse_statements

PICKLE_PROTOCOL = 5


class SerializedValue(NamedTuple):
    text: str  # for `deserialize_value`
    global_names: list[str]  # the notebook's globals that must be defined when it is loaded


def serialize_value(value: object, namespace: dict[str, Any] | None = None) -> SerializedValue:
    """Serialize `value`, which may contain functions and classes of the notebook's `namespace`.

    Raises `pickle.PicklingError` or `TypeError` if a part of `value` cannot be pickled.
    """
    buffer = io.BytesIO()
    pickler = _NotebookPickler(buffer, namespace or {})
    pickler.dump(value)
    global_names = sorted(pickler.global_names)
    module_names = pickler.module_names | _find_required_imports(global_names, namespace or {})
    pickles = [buffer.getvalue()]
    if sources := collect_module_sources(module_names):
        pickles.insert(0, pickle.dumps(sources, PICKLE_PROTOCOL))
    text = MODULE_SEPARATOR.join(base64.b64encode(content).decode() for content in pickles)
    return SerializedValue(text, global_names)


def _find_required_imports(global_names: list[str], namespace: dict[str, Any]) -> set[str]:
    """Return the modules that the definitions of `global_names` in IPython's history import."""
    if not global_names:
        return set()
    statements = [item for cell in namespace.get("_ih", []) for item in parse_statements(cell)]
    return set(find_imports(ast.parse(extract_required_definitions(global_names, statements))))


class _NotebookPickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, namespace: dict[str, Any]) -> None:
        super().__init__(file, PICKLE_PROTOCOL)
        self.global_names: set[str] = set()
        self.module_names: set[str] = set()
        self._namespace = namespace

    @override
    def persistent_id(self, value: Any) -> str | None:
        if value is self._namespace:
            return NAMESPACE_ID
        if callable(value) and getattr(value, "__module__", None) == "__main__":
            name = getattr(value, "__qualname__", "")
            if self._namespace.get(name) is value:
                self.global_names.add(name)
                return name
        return None

    @override
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            self.module_names.add(value.__name__)
            return importlib.import_module, (value.__name__,)
        if isinstance(value, FunctionType) and value.__globals__ is self._namespace:
            return self._reduce_function(value, self._namespace)
        module_name = getattr(value, "__module__", None) if callable(value) else None
        if isinstance(module_name, str) and find_local_path(module_name):
            self.module_names.add(module_name)
            if isinstance(value, FunctionType):
                exported = getattr(sys.modules.get(module_name), value.__qualname__, None)
                if exported is not value:
                    return self._reduce_function(value, module_name)
        return NotImplemented

    def _reduce_function(
        self, function: FunctionType, namespace: dict[str, Any] | str
    ) -> tuple[Any, ...]:
        """`namespace` is the notebook's, or the name of the module that defines `function`."""
        node = _find_function_node(function.__code__)
        closure_variables = dict(inspect.getclosurevars(function).nonlocals)
        if namespace is self._namespace:
            self.global_names |= analyze_names(node).deferred - closure_variables.keys()
            self.module_names.update(find_imports(node))
        arguments = ast.unparse(node), namespace
        state = function.__defaults__, function.__kwdefaults__, closure_variables
        return compile_function, arguments, state, None, None, restore_function_state


def _find_function_node(code: CodeType) -> ast.Lambda | ast.FunctionDef:
    """Return the innermost function whose body contains an instruction of `code`.

    Unlike `inspect.getsource`, this tells apart several lambdas on one line.
    """
    positions = [
        (line, column)
        for line, _, column, end_column in code.co_positions()
        if line and column is not None and end_column
    ]
    cell = ast.parse("".join(linecache.getlines(code.co_filename)))
    candidates = []
    for node in ast.walk(cell):  # breadth first, so inner functions come last
        if isinstance(node, ast.Lambda | ast.FunctionDef):
            first = node.body if isinstance(node, ast.Lambda) else node.body[0]
            start = first.lineno, first.col_offset
            end = node.end_lineno or 0, node.end_col_offset or 0
            if any(start <= position < end for position in positions):
                candidates.append(node)
    if not candidates:
        raise pickle.PicklingError(f"Der Quelltext von {code.co_name} ist nicht zu finden.")
    return candidates[-1]
