import json

import pytest

from reglab.errors import InvalidValueError
from reglab.manifest import read_manifest, record_digests, serialize_manifest


@pytest.mark.parametrize(
    ("name", "files", "expected"),
    [
        (".reglab-files.json", {"data/a.csv": "00ff"}, {"data/a.csv": "00ff"}),
        (".reglab-site.json", ["a/b.js", "index.html"], {"a/b.js": None, "index.html": None}),
    ],
)
def test_version_1_is_read_and_written(tmp_path, name, files, expected):
    stored = {"version": 1, "files": files}
    (tmp_path / name).write_text(json.dumps(stored))
    assert read_manifest(tmp_path, name) == expected
    assert json.loads(serialize_manifest(files)) == stored


@pytest.mark.parametrize("content", ["", "[]", "{}", '{"version": 1, "files": [[]]}'])
def test_corrupt_manifest_records_no_files(tmp_path, content):
    (tmp_path / ".reglab-files.json").write_text(content)
    assert read_manifest(tmp_path) == {}


def test_newer_manifest_is_not_overwritten(tmp_path):
    path = tmp_path / ".reglab-files.json"
    path.write_text('{"version": 2}')
    with pytest.raises(InvalidValueError, match="neueren Version"):
        record_digests(tmp_path, {"a.csv": "00ff"})
    assert path.read_text() == '{"version": 2}'
