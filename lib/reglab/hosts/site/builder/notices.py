"""Collects the licence notices of the third-party data and software that the site contains."""

import json
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from reglab.hosts.site.builder.toolchain import NPM_MANIFEST, ensure_node_modules, ensure_wheels
from reglab.resources import DATA

# The site contains scripts and styles from these.
THEME_DISTRIBUTIONS = ["sphinx", "myst-nb", "furo", "pygments", "accessible-pygments"]


class LicenceNotice(NamedTuple):
    title: str
    text: str


def collect_licence_notices() -> str:
    """Return the content of lizenzen.txt."""
    data_notice = LicenceNotice("Datensätze", (DATA / "README.md").read_text(encoding="utf-8"))
    notices = [data_notice, *_collect_npm_notices(), *_collect_pypi_notices()]
    rule = "=" * 78
    return "".join(f"{rule}\n{title}\n{rule}\n\n{text}\n\n" for title, text in notices)


def _collect_npm_notices() -> Iterator[LicenceNotice]:
    for name, version in _read_json(NPM_MANIFEST)["dependencies"].items():
        directory = ensure_node_modules() / name
        texts = [path.read_text(encoding="utf-8") for path in _find_licence_files(directory)]
        if not texts:  # Pyodide's package only names its licence
            package = _read_json(directory / "package.json")
            texts = [f"Source: {package['homepage']}", _read_spdx_licence(package["license"])]
        yield LicenceNotice(f"{name} {version}", "\n\n".join(texts))
    yield LicenceNotice("Python, as part of Pyodide", _read_spdx_licence("Python-2.0.1"))


def _find_licence_files(package_directory: Path) -> list[Path]:
    # Pagefind's LICENSE is a directory.
    paths = [*package_directory.glob("LICEN*"), *package_directory.glob("LICEN*/*")]
    return sorted(path for path in paths if path.is_file())


def _read_spdx_licence(identifier: str) -> str:
    path = ensure_node_modules() / "spdx-license-list" / "licenses" / f"{identifier}.json"
    return _read_json(path)["licenseText"]


def _collect_pypi_notices() -> Iterator[LicenceNotice]:
    wheels = metadata.distributions(path=[str(ensure_wheels())])
    distributions = sorted(wheels, key=lambda distribution: distribution.name)
    distributions += map(metadata.distribution, THEME_DISTRIBUTIONS)
    for distribution in distributions:
        texts = [
            file.read_text(encoding="utf-8")
            for file in distribution.files or []
            if file.parts[0].endswith(".dist-info")
            and file.name.upper().startswith(("LICEN", "COPYING"))
        ]
        texts = texts or distribution.metadata.get_all("License-Expression") or []
        yield LicenceNotice(f"{distribution.name} {distribution.version}", "\n\n".join(texts))


def _read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
