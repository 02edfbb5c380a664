"""Starting the course never overwrites or truncates a student's file."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from reglab.cli import main
from reglab.course.outline import CHAPTERS
from reglab.hosts.jupyter import work_directory
from reglab.notebook_io import originals
from support.course_files import NOTEBOOK_PATHS

ORIGINALS = {path.name: originals.read_original(path) for path in NOTEBOOK_PATHS}


@pytest.fixture
def directory(tmp_path):
    return tmp_path / "Übung 1" / "mein Kurs"


def copy_course(directory):
    return main([str(directory), "--copy-only"])


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def create_failing_function(error_number):
    def raise_os_error(*_, **__):
        raise OSError(error_number, os.strerror(error_number))

    return raise_os_error


def test_default_directory_is_kurs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["--copy-only"]) == 0
    assert len(ORIGINALS) == len(CHAPTERS) + 2  # with the start and the exam preparation
    assert read_files(tmp_path / "kurs") == ORIGINALS


def test_current_work_directory_is_the_default(directory, monkeypatch):
    copy_course(directory)
    monkeypatch.chdir(directory)
    assert main(["--copy-only"]) == main(["update"]) == 0
    assert sorted(path.name for path in directory.iterdir()) == sorted(ORIGINALS)


def test_directory_of_the_originals_is_not_the_default(monkeypatch):
    monkeypatch.chdir(NOTEBOOK_PATHS[0].parent)
    assert work_directory.get_default_work_directory() == Path("kurs")


def test_second_start_keeps_edits_and_restores_deleted_files(directory):
    copy_course(directory)
    (directory / NOTEBOOK_PATHS[1].name).write_bytes(b"meine Antworten")
    (directory / NOTEBOOK_PATHS[2].name).unlink()
    copy_course(directory)
    assert read_files(directory) == ORIGINALS | {NOTEBOOK_PATHS[1].name: b"meine Antworten"}


def test_newer_release_only_adds_files(directory, tmp_path, monkeypatch):
    copy_course(directory)
    for name in (NOTEBOOK_PATHS[0].name, "10_neu.ipynb"):
        (tmp_path / name).write_bytes(ORIGINALS[NOTEBOOK_PATHS[1].name])
    monkeypatch.setattr(originals, "NOTEBOOKS", tmp_path)
    copy_course(directory)
    assert read_files(directory) == ORIGINALS | {"10_neu.ipynb": ORIGINALS[NOTEBOOK_PATHS[1].name]}


def test_concurrent_starts(directory):
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(work_directory.populate_work_directory, [directory] * 8))
    assert read_files(directory) == ORIGINALS


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_concurrent_save_is_not_overwritten(directory, monkeypatch, has_hard_links):
    if not has_hard_links:
        monkeypatch.setattr(Path, "hardlink_to", create_failing_function(errno.EPERM))
    monkeypatch.setattr(
        os, "fsync", lambda _: (directory / NOTEBOOK_PATHS[0].name).write_bytes(b"meins")
    )
    copy_course(directory)
    assert read_files(directory) == ORIGINALS | {NOTEBOOK_PATHS[0].name: b"meins"}


def test_interrupted_start_leaves_no_partial_file(directory, monkeypatch, capsys):
    def raise_interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", raise_interrupt)
        assert copy_course(directory) == 130
    assert read_files(directory) == {}
    assert "Abgebrochen" in capsys.readouterr().err
    copy_course(directory)
    assert read_files(directory) == ORIGINALS


@pytest.mark.parametrize(
    ("error_number", "expected_message"),
    [(errno.EACCES, "keine Berechtigung"), (errno.ENOSPC, "ist voll")],
)
def test_write_error_names_its_cause(
    directory, monkeypatch, capsys, error_number, expected_message
):
    monkeypatch.setattr(
        os, "fsync", create_failing_function(error_number)
    )  # permissions would not stop root
    assert copy_course(directory) == 2
    assert expected_message in capsys.readouterr().err
    assert read_files(directory) == {}


def test_directory_path_is_a_file(tmp_path, capsys):
    (tmp_path / "kurs").write_bytes(b"wichtig")
    assert copy_course(tmp_path / "kurs") == 2
    assert "schon eine Datei" in capsys.readouterr().err
    assert read_files(tmp_path) == {"kurs": b"wichtig"}
