"""The committed JavaScript and CSS bundles."""

import json
import subprocess

import pytest

from reglab.resources import BUNDLE_DIRECTORY
from support.prerequisites import REPOSITORY_ROOT, skip_or_fail


def read_bundles(directory):
    return {path.name: path.read_text(encoding="utf-8") for path in directory.iterdir()}


@pytest.mark.node
def test_bundles_are_built_from_the_current_sources(tmp_path):
    if not (REPOSITORY_ROOT / "node_modules" / "temml").exists():
        skip_or_fail("needs `npm install`")
    subprocess.run(["node", "tools/build_bundles.mjs", tmp_path], cwd=REPOSITORY_ROOT, check=True)
    committed, rebuilt = read_bundles(BUNDLE_DIRECTORY), read_bundles(tmp_path)
    outdated_names = {name for name, _ in committed.items() ^ rebuilt.items()}
    assert not outdated_names, "run `npm run bundle`"


def test_temml_bundles_have_the_pinned_version_and_its_licence():
    version = json.loads((REPOSITORY_ROOT / "package.json").read_bytes())["devDependencies"][
        "temml"
    ]
    bundles = read_bundles(BUNDLE_DIRECTORY)
    for name in ("tex_converter.js", "temml.css"):
        assert f"Temml {version}" in bundles[name]
        assert "Permission is hereby granted" in bundles[name]
    site_pins = json.loads((REPOSITORY_ROOT / "lib/reglab/hosts/site/package.json").read_bytes())
    assert site_pins["dependencies"]["temml"] == version  # the site takes its stylesheet from it
