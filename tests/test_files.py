import errno
import os
from unittest.mock import Mock

import pytest

from reglab.files import create_sibling, write_files


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def test_full_disk_at_the_last_file_changes_no_file(tmp_path, monkeypatch):
    write_files(tmp_path, {"a": b"old"})
    monkeypatch.setattr(os, "fsync", Mock(side_effect=[None, OSError(errno.ENOSPC, "full")]))
    with pytest.raises(OSError, match="full"):
        write_files(tmp_path, {"a": b"new", "b": b"new"})
    assert read_files(tmp_path) == {"a": b"old"}


def test_sibling_is_numbered_only_for_different_content(tmp_path):
    for content in (b"1", b"2", b"1", b"3"):
        create_sibling(tmp_path / "a.csv", ".neu", content)
    assert read_files(tmp_path) == {"a.neu.csv": b"1", "a.neu-2.csv": b"2", "a.neu-3.csv": b"3"}
