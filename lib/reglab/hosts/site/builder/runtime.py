"""Packs Python for the browser: the interpreter, its libraries and a part of this package.

Modules are precompiled without docstrings, which makes them smaller and saves seconds at each
start. The archives are gzipped here, because not every web server compresses.
"""

import gzip
import io
import shutil
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

from reglab.hosts.site.builder.browser_package import copy_browser_package
from reglab.hosts.site.builder.pyodide_scripts import compile_modules
from reglab.hosts.site.builder.result_cache import ensure_result, hash_directory
from reglab.hosts.site.builder.toolchain import (
    ensure_cached_directory,
    ensure_node_modules,
    ensure_wheels,
    run_node,
)
from reglab.resources import FRONTEND

# No figure or exercise needs these, and they would take the download past 10 MB.
_EXCLUDED_PATTERNS = {
    "stdlib": """_pyrepl _pyio.py _pydatetime.py doctest.py imaplib.py mailbox.py multiprocessing
        optparse.py pdb.py pydoc.py smtplib.py unittest wsgiref xmlrpc cp[15-9]*.py iso*.py
        mac_*.py""",
    "libraries": """tests testing f2py include licenses bin RECORD _examples _pyinstaller *.a *.pxd
        *.pyi *_tests.* lapack_lite.* __pycache__""",
}
_PYODIDE_FILES = {"interpreter": "pyodide.asm.wasm", "glue": "pyodide.asm.mjs"}


def pack_runtime(package_root: Path, output_directory: Path) -> None:
    """Write the .bin files that `worker.js` starts from to `output_directory`.

    The compiled reglab package stays in the new directory `package_root`.
    """
    base_directory = _ensure_base_runtime()
    for path in base_directory.glob("*.bin"):
        shutil.copy(path, output_directory)
    with tempfile.TemporaryDirectory() as directory_name:
        source_root = Path(directory_name)
        copy_browser_package(source_root / "reglab")
        key = "course", base_directory.name, hash_directory(source_root)
        archive = ensure_result(key, lambda: _compile_and_archive(source_root))
    (output_directory / "course.bin").write_bytes(archive)
    zipfile.ZipFile(io.BytesIO(gzip.decompress(archive))).extractall(package_root)


def run_in_browser_python(script: Path, argument: str, package_root: Path) -> str:
    """Like `run_in_pyodide`, with exactly the modules that `pack_runtime` has packed.

    The result is cached, so `script` must not read anything else.
    """
    base_directory = _ensure_base_runtime()
    stdlib_archive = package_root.with_suffix(".zip")
    stdlib_archive.write_bytes(gzip.decompress((base_directory / "stdlib.bin").read_bytes()))
    directories = [package_root, base_directory / "libraries"]
    key = script.read_bytes(), argument, base_directory.name, hash_directory(package_root)
    return ensure_result(
        key, lambda: run_in_pyodide(script, argument, directories, stdlib_archive).encode()
    ).decode()


def run_in_pyodide(
    script: Path, argument: str, directories: Sequence[Path], stdlib_archive: Path | None = None
) -> str:
    """Return what `main(argument)` of `script` returns in Pyodide under Node.js.

    `directories` are mounted as /0, /1 and so on, and are importable. `stdlib_archive` defaults
    to Pyodide's full standard library. Raises `InvalidValueError` if the script raises.
    """
    stdlib_archive = stdlib_archive or ensure_node_modules() / "pyodide" / "python_stdlib.zip"
    runner = FRONTEND / "site" / "in_pyodide.cjs"
    return run_node(runner, script, stdlib_archive, *directories, input=argument)


def compress_bytes(content: bytes) -> bytes:
    """Return `content` gzipped without a timestamp, so that equal input gives equal output."""
    return gzip.compress(content, mtime=0)


def _ensure_base_runtime() -> Path:
    """Return the cache directory with the parts that do not change with the course."""
    pyodide_directory = ensure_node_modules() / "pyodide"
    wheel_directory = ensure_wheels()

    def pack_base_runtime(directory: Path) -> None:
        for name, file_name in _PYODIDE_FILES.items():
            content = (pyodide_directory / file_name).read_bytes()
            (directory / f"{name}.bin").write_bytes(compress_bytes(content))
        full_stdlib = directory / "full_stdlib"
        shutil.unpack_archive(pyodide_directory / "python_stdlib.zip", full_stdlib)
        for name, source in {"stdlib": full_stdlib, "libraries": wheel_directory}.items():
            ignore = shutil.ignore_patterns(*_EXCLUDED_PATTERNS[name].split())
            shutil.copytree(source, directory / name, ignore=ignore)
            (directory / f"{name}.bin").write_bytes(_compile_and_archive(directory / name))

    build_code = [Path(file).read_bytes() for file in (__file__, compile_modules.__file__)]
    cache_key = pyodide_directory, wheel_directory, build_code
    return ensure_cached_directory("python", cache_key, pack_base_runtime)


def _compile_and_archive(directory: Path) -> bytes:
    """Compile the modules in `directory` in place, and return a reproducible gzipped zip of it."""
    run_in_pyodide(Path(compile_modules.__file__), "/0", [directory])
    buffer = io.BytesIO()
    # The entries are stored uncompressed: one gzip stream over all of them is smaller.
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(filter(Path.is_file, directory.rglob("*"))):
            entry = zipfile.ZipInfo(path.relative_to(directory).as_posix())
            archive.writestr(entry, path.read_bytes())
    return compress_bytes(buffer.getvalue())
