"""`reglab site` rejects bad arguments, and keeps the previous site and the user's files."""

import errno
import json
import os
import socket
import subprocess
import sys
import urllib.request

import pytest

from reglab import cli
from reglab.errors import InvalidValueError
from reglab.hosts.site.builder.publish import list_files, publish_site
from reglab.manifest import SITE_MANIFEST_NAME
from support.course_files import write_notebook
from support.processes import start_reglab


def create_files(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)
    return directory


def read_files(directory):
    names = set(list_files(directory)) - {SITE_MANIFEST_NAME}
    return {name: (directory / name).read_text() for name in names}


OLD_SITE = {"index.html": "old", "live-1/a.js": "a", "figures/b.bin": "b", ".nojekyll": ""}
NEW_SITE = {"index.html": "new", "live-2/a.js": "a", ".nojekyll": ""}
USER_FILES = {"CNAME": "mine", "figures/mine.png": "mine", ".git/HEAD": "mine"}


@pytest.fixture
def output_directory(tmp_path):
    output_directory = create_files(tmp_path / "www", USER_FILES)
    publish_site(create_files(tmp_path / "old", OLD_SITE), output_directory)
    return output_directory


def test_a_new_site_replaces_the_old_and_nothing_else(output_directory, tmp_path):
    publish_site(create_files(tmp_path / "new", NEW_SITE), output_directory)
    assert (
        read_files(output_directory) == NEW_SITE | USER_FILES
        and not (output_directory / "live-1").exists()
    )


def test_a_user_file_is_not_overwritten(output_directory, tmp_path):
    with pytest.raises(InvalidValueError, match="CNAME“ stammt nicht von reglab"):
        publish_site(create_files(tmp_path / "new", NEW_SITE | {"CNAME": "ours"}), output_directory)
    assert read_files(output_directory) == OLD_SITE | USER_FILES


def test_a_full_disk_leaves_the_old_site(output_directory, tmp_path, monkeypatch):
    def raise_disk_full(*_, **__):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr("os.fsync", raise_disk_full)
    with pytest.raises(OSError):
        publish_site(create_files(tmp_path / "new", NEW_SITE), output_directory)
    assert read_files(output_directory) == OLD_SITE | USER_FILES


def test_the_manifest_cannot_name_a_file_outside(output_directory, tmp_path):
    outside = create_files(tmp_path, {"thesis.txt": "mine"}) / "thesis.txt"
    manifest = {"version": 1, "files": [*OLD_SITE, "../thesis.txt", str(outside)]}
    (output_directory / SITE_MANIFEST_NAME).write_text(json.dumps(manifest))
    publish_site(create_files(tmp_path / "new", NEW_SITE), output_directory)
    assert outside.exists()


@pytest.mark.node
def test_a_failing_notebook_is_named_and_the_last_site_stays(
    output_directory, tmp_path, monkeypatch, capsys
):
    for slow_step in ("pack_runtime", "bundle_frontend"):
        monkeypatch.setattr(f"reglab.hosts.site.builder.pipeline.{slow_step}", lambda *_: None)
    (course_directory := tmp_path / "course").mkdir()
    write_notebook(course_directory / "00_start.ipynb", "pass")
    monkeypatch.setattr("reglab.notebook_io.originals.NOTEBOOKS", course_directory)
    (lecturer_directory := tmp_path / "own").mkdir()
    write_notebook(lecturer_directory / "kaputt.ipynb", "x = 1", "y = x / 0")
    assert cli.main(["site", str(output_directory), "--from", str(lecturer_directory)]) == 2
    stderr = capsys.readouterr().err
    assert all(part in stderr for part in ("kaputt.ipynb", "y = x / 0", "ZeroDivisionError"))
    assert read_files(output_directory) == OLD_SITE | USER_FILES


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({"www/index.html": "mine"}, [], "index.html“ stammt nicht von reglab"),
        ({"www.zip": "mine"}, ["--zip"], "www.zip“ stammt nicht von reglab"),
        ({"www": "a file"}, [], "lässt sich nicht schreiben"),
        ({}, ["--from", "nirgends"], "nirgends"),
        ({"own/a.txt": ""}, ["--from", "own"], "kein Notebook"),
        ({"own/a.ipynb": "{"}, ["--from", "own"], "a.ipynb"),
    ],
)
@pytest.mark.node
def test_invalid_arguments_are_rejected(files, arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(create_files(tmp_path, files))
    assert cli.main(["site", "www", *arguments]) == 2
    assert message in capsys.readouterr().err and read_files(tmp_path) == files


def test_a_port_in_use_is_reported(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = str(listener.getsockname()[1])
        assert cli.main(["site", str(tmp_path), "--serve", "--port", port]) == 2
    assert "schon belegt" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("version", "cause"), [(None, "node steht nicht im PATH"), ("v24.19.0", "Version 24.19.0")]
)
def test_a_missing_or_old_node_is_named(tmp_path, version, cause):
    if version:
        (tmp_path / "node").write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / "node").chmod(0o755)
    command = [sys.executable, "-m", "reglab", "site", tmp_path / "www"]
    environment = os.environ | {"PATH": str(tmp_path)}
    result = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 2
    assert cause in result.stderr
    assert "Node.js 26" in result.stderr
    assert not (tmp_path / "www").exists()


def test_serve_serves_the_output_directory(output_directory, tmp_path):
    main_without_build = (
        "import reglab.cli, reglab.hosts.site.command as command\n"
        "command._build_and_publish = lambda *_: None\n"
        "reglab.cli.main()"
    )
    program = sys.executable, "-c", main_without_build
    arguments = "site", "www", "--serve", "--port=0", "--no-browser"
    with start_reglab(tmp_path, *arguments, program=program) as (_, url):
        assert urllib.request.urlopen(url).read() == b"old"
