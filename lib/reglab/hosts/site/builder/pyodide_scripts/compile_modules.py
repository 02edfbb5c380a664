"""Compiles modules to the bytecode of the browser's Python."""

import compileall
from pathlib import Path
from py_compile import PycInvalidationMode


def main(directory: str) -> str:
    """Replace each .py file below `directory` with a .pyc file that contains no timestamp."""
    for path in list(Path(directory).rglob("*.py")):
        is_compiled = compileall.compile_file(
            path,
            legacy=True,
            quiet=1,
            stripdir=directory,
            invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
        )
        if not is_compiled:
            raise SyntaxError(path)
        path.unlink()
    return ""
