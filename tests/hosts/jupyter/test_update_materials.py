"""A lecturer's corrected data files and pictures reach students, and replace no student's edit."""

import json
import os
import subprocess
import sys
import time
import urllib.request
from http.cookiejar import CookieJar

import nbformat
import pytest
from jupyter_server.auth import passwd
from nbformat.v4 import new_markdown_cell, new_notebook

from reglab.cli import main
from support.processes import create_isolated_environment, find_free_port, is_listening
from support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("isolated_jupyter_runtime")

NOTEBOOK = "10_bild.ipynb"
DATA = "daten/d.csv"
OLD_PICTURE, NEW_PICTURE, STUDENT_PICTURE = "YWx0", "bmV1", "bWVpbnM="


class Course:
    def __init__(self, directory, capsys):
        self.source, self.work = directory / "Vorlesung", directory / "kurs"
        self.arguments = [str(self.work), "--from", str(self.source)]
        self.capsys = capsys
        (self.source / "daten").mkdir(parents=True)
        (self.source / DATA).write_text("old")
        picture = new_markdown_cell("![](attachment:a.png)", id="picture")
        picture.attachments = {"a.png": {"image/png": OLD_PICTURE}}
        cells = [picture, new_markdown_cell("Text", id="text")]
        nbformat.write(new_notebook(cells=cells), self.source / NOTEBOOK)

    def list_outdated(self):
        self.capsys.readouterr()
        assert main([*self.arguments, "--copy-only"]) == 0
        names = self.capsys.readouterr().out.partition("gibt es von: ")[2].partition("\n")[0]
        # A released copy also has outdated chapters.
        return ", ".join(name for name in names.split(", ") if not name.startswith("0"))

    def run_update(self):
        return main(["update", *self.arguments])

    def read_data_files(self):
        return {path.name: path.read_text() for path in (self.work / "daten").iterdir()}

    def read_cells(self):
        return nbformat.read(self.work / NOTEBOOK, 4).cells

    def list_pictures(self):
        return [
            c.attachments["a.png"]["image/png"] for c in self.read_cells() if "attachments" in c
        ]


def edit_picture_cell(directory, picture=None, suffix=""):
    notebook = nbformat.read(directory / NOTEBOOK, 4)
    notebook.cells[0].source += suffix
    if picture:
        notebook.cells[0].attachments["a.png"]["image/png"] = picture
    nbformat.write(notebook, directory / NOTEBOOK)


@pytest.fixture
def course(tmp_path, capsys):
    course = Course(tmp_path, capsys)
    assert course.list_outdated() == ""
    return course


@pytest.fixture
def released_course(tmp_path, capsys, run_released_command):
    course = Course(tmp_path, capsys)
    run_released_command(*course.arguments, "--copy-only")
    return course


@pytest.fixture(params=["course", "released_course"])
def any_course(request):
    return request.getfixturevalue(request.param)


def test_corrected_data_file_is_named_and_updated(any_course):
    (any_course.source / DATA).write_text("new")
    os.utime(any_course.source / DATA, (0, 0))  # as after unzipping
    assert any_course.list_outdated() == os.path.normpath(DATA)
    assert any_course.read_data_files() == {"d.csv": "old"}
    assert any_course.run_update() == any_course.run_update() == 0
    assert any_course.read_data_files() == {"d.csv": "new", "d.vorher.csv": "old"}
    assert any_course.list_outdated() == ""


def test_edited_data_file_without_correction_is_current(course):
    (course.work / DATA).write_text("student")
    assert course.list_outdated() == ""
    assert course.run_update() == 0
    assert course.read_data_files() == {"d.csv": "student"}


def test_edited_data_file_stays_beside_each_correction(course):
    (course.work / DATA).write_text("student")
    for content in ("new", "newer"):
        (course.source / DATA).write_text(content)
        assert "d.csv" in course.list_outdated()
        assert course.run_update() == 0
        assert course.list_outdated() == ""
    expected = {"d.csv": "student", "d.neu.csv": "new", "d.neu-2.csv": "newer"}
    assert course.read_data_files() == expected


def test_unrecorded_file_edited_after_its_source_stays(released_course):
    (released_course.work / DATA).write_text("student")
    os.utime(released_course.work / DATA, (time.time() + 60,) * 2)
    assert released_course.run_update() == 0
    assert released_course.read_data_files() == {"d.csv": "student", "d.neu.csv": "old"}


def test_start_records_an_unrecorded_file_that_equals_its_source(released_course):
    assert released_course.list_outdated() == ""
    (released_course.work / DATA).write_text("student")
    (released_course.source / DATA).write_text("new")
    assert released_course.run_update() == 0
    assert released_course.read_data_files() == {"d.csv": "student", "d.neu.csv": "new"}


@pytest.mark.parametrize("content", ["", "[]", '{"version": 1, "files": 3}', '{"version": 2}'])
def test_unusable_manifest_loses_no_edit(course, content):
    (course.work / ".reglab-files.json").write_text(content)
    (course.work / DATA).write_text("student")
    (course.source / DATA).write_text("new")
    assert course.run_update() == (2 if "2" in content else 0)
    assert "student" in course.read_data_files().values()


@pytest.mark.parametrize("student_text", ["", " Notiz"])
def test_corrected_picture_is_named_and_updated(any_course, student_text):
    edit_picture_cell(any_course.work, suffix=student_text)
    assert any_course.list_outdated() == ""
    edit_picture_cell(any_course.source, NEW_PICTURE)
    assert any_course.list_outdated() == NOTEBOOK
    assert any_course.run_update() == 0
    assert any_course.list_pictures() == [NEW_PICTURE]
    assert any_course.read_cells()[0].source == "![](attachment:a.png)" + student_text
    assert any_course.list_outdated() == ""


def test_picture_replaced_by_both_is_kept_twice(course):
    edit_picture_cell(course.work, STUDENT_PICTURE)
    assert course.list_outdated() == ""
    edit_picture_cell(course.source, NEW_PICTURE)
    assert course.run_update() == 0
    assert course.list_pictures() == [NEW_PICTURE, STUDENT_PICTURE]


def test_new_cell_order_and_new_tag_are_updates(course):
    notebook = nbformat.read(course.source / NOTEBOOK, 4)
    for change in (notebook.cells.reverse, lambda: notebook.cells[0].metadata.update(tags=["x"])):
        change()
        nbformat.write(notebook, course.source / NOTEBOOK)
        assert course.list_outdated() == NOTEBOOK
        assert course.run_update() == 0
        assert course.read_cells() == notebook.cells


def test_notebook_open_on_a_password_server_is_not_updated(course, tmp_path, capsys):
    edit_picture_cell(course.source, suffix=" neu")
    port = find_free_port()
    command = [sys.executable, "-m", "jupyter_server", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", f"--ServerApp.root_dir={tmp_path}", "--log-level=ERROR"]
    command += [f"--PasswordIdentityProvider.hashed_password={passwd('geheim')}"]
    cookies = CookieJar()
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(cookies)
    )

    def send_request(path, body=None, method=None):
        headers = {"X-XSRFToken": next((c.value for c in cookies if c.name == "_xsrf"), "")}
        url = f"http://127.0.0.1:{port}/{path}"
        with opener.open(urllib.request.Request(url, body, headers, method=method)) as reply:
            return reply.read()

    server = subprocess.Popen(command, env=create_isolated_environment(tmp_path / ".home"))
    try:
        wait_until(lambda: is_listening(port))
        send_request("login")
        send_request("login?next=/api/status", b"password=geheim")
        session = {"path": f"kurs/{NOTEBOOK}", "name": NOTEBOOK, "type": "notebook", "kernel": {}}
        session = json.loads(send_request("api/sessions", json.dumps(session).encode()))
        assert course.run_update() == 2
        assert "in Jupyter geöffnet" in capsys.readouterr().out
        assert not course.read_cells()[0].source.endswith("neu")
        send_request(f"api/sessions/{session['id']}", method="DELETE")
        assert course.run_update() == 0
        assert course.read_cells()[0].source.endswith("neu")
    finally:
        server.terminate()
        server.wait(30)
