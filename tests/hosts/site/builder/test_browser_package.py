"""The part of reglab that is packed for the browser."""

import ast
import re
import tomllib

from reglab.hosts.site.builder.browser_package import BROWSER_MODULES, BROWSER_PACKAGES
from reglab.resources import PACKAGE

PACKED_PATHS = {PACKAGE / name for name in BROWSER_MODULES if name.endswith(".py")} | {
    path for name in BROWSER_PACKAGES for path in (PACKAGE / name).rglob("*.py")
}


def test_ruff_targets_python_3_14_for_exactly_the_code_that_runs_in_pyodide():
    root = PACKAGE.parents[1]
    settings = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    actual = set()
    for pattern, version in settings["tool"]["ruff"]["per-file-target-version"].items():
        assert version == "py314"
        prefix, alternatives, suffix = re.split("[{}]", pattern)
        for alternative in alternatives.split(","):
            actual |= {p for p in root.glob(prefix + alternative + suffix) if p.suffix == ".py"}
    assert actual == PACKED_PATHS | set(PACKAGE.glob("hosts/site/builder/pyodide_scripts/*.py"))


def test_packed_modules_import_only_packed_modules():
    for path in PACKED_PATHS:
        for statement in ast.parse(path.read_bytes()).body:
            if isinstance(statement, ast.ImportFrom) and statement.module.startswith("reglab."):
                imported = PACKAGE.parent / statement.module.replace(".", "/")
                assert {imported.with_suffix(".py"), imported / "__init__.py"} & PACKED_PATHS, path
