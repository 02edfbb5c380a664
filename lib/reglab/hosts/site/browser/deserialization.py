"""Loads the values that `builder/serialization.py` wrote. They come only from the site's pages."""

import base64
import importlib
import io
import pickle
from types import CodeType, FunctionType
from typing import Any, override

import numpy as np

import reglab
from reglab.hosts.site.browser.lecturer_modules import register_modules

NAMESPACE_ID = "<namespace>"  # the persistent ID of the notebook's globals; any other is a name
MODULE_SEPARATOR = ":"  # follows the sources of a lecturer's modules, if a value needs any


def create_namespace() -> dict[str, Any]:
    """Return the globals with which notebook code starts on the website."""
    return {"__name__": "__main__", "np": np, "reglab": reglab}


def deserialize_value(text: str, definitions: str = "") -> Any:
    """Return the value in `text`, after running the notebook code `definitions` that it refers to.

    Raises `ImportError` if either needs a library that the browser does not have.
    """
    encoded_modules, _, encoded_value = text.rpartition(MODULE_SEPARATOR)
    if encoded_modules:
        register_modules(pickle.loads(base64.b64decode(encoded_modules)))
    namespace = create_namespace()
    exec(compile(definitions, "<string>", "exec", optimize=0), namespace)
    return _NotebookUnpickler(base64.b64decode(encoded_value), namespace).load()


class _NotebookUnpickler(pickle.Unpickler):
    def __init__(self, content: bytes, namespace: dict[str, Any]) -> None:
        super().__init__(io.BytesIO(content))
        self._namespace = namespace

    @override
    def persistent_load(self, persistent_id: str) -> Any:
        if persistent_id == NAMESPACE_ID:
            return self._namespace
        return self._namespace[persistent_id]


def compile_function(source: str, namespace: dict[str, Any] | str) -> FunctionType:
    """Return the lambda or `def` in `source`, without evaluating its defaults and decorators.

    `namespace` holds its globals, or is the name of the module that does.
    """
    if isinstance(namespace, str):
        namespace = vars(importlib.import_module(namespace))
    module_code = compile(source, "<string>", "exec", optimize=0)
    # Lambdas among the defaults, and the annotations, are compiled before the function's body.
    *_, code = (constant for constant in module_code.co_consts if isinstance(constant, CodeType))
    return FunctionType(code, dict(namespace))


def restore_function_state(function: FunctionType, state: tuple[Any, Any, dict[str, Any]]) -> None:
    """Set the defaults, keyword defaults and closure variables of a `compile_function` result.

    Compiled outside its enclosing scope, the function looks up closure variables as globals.
    """
    function.__defaults__, function.__kwdefaults__, closure_variables = state
    function.__globals__.update(closure_variables)
