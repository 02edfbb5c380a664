import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from reglab.assessment.store import PROGRESS_DIRECTORY_NAME, PROGRESS_ENV_VAR, FileStore


@pytest.fixture(autouse=True)
def enable_progress_files(monkeypatch):
    monkeypatch.delenv(PROGRESS_ENV_VAR, raising=False)


def test_concurrent_stores_lose_no_state_and_read_no_partial_file(tmp_path):
    FileStore(tmp_path).save_state("shared", {"by": "nobody"})

    def write_states(writer):
        store = FileStore(tmp_path)
        for index in range(40):
            store.save_state(f"{writer}{index}", {"done": True})
            store.save_state("shared", {"by": writer * 5000})
            assert store.load_state("shared")["by"]

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write_states, "ab"))
    keys = [f"{writer}{index}" for writer in "ab" for index in range(40)]
    assert all(FileStore(tmp_path).load_state(key) for key in keys)


@pytest.mark.parametrize(
    "content", [b"", b'{"version": 1, "sta', b"\xff\x00", b"[]", b'{"version": 1, "state": 3}']
)
def test_a_corrupt_file_loses_only_its_own_state(tmp_path, content):
    store = FileStore(tmp_path)
    store.save_state("a", {"done": True})
    (path,) = (tmp_path / PROGRESS_DIRECTORY_NAME).glob("*.json")
    store.save_state("b", {"done": True})
    path.write_bytes(content)
    assert (store.load_state("a"), store.load_state("b")) == ({}, {"done": True})
    assert store.save_state("a", {"hints": 1})
    assert FileStore(tmp_path).load_state("a") == {"hints": 1}


def test_a_file_of_a_later_version_is_neither_read_nor_replaced(tmp_path):
    FileStore(tmp_path).save_state("a", {"done": True})
    (path,) = (tmp_path / PROGRESS_DIRECTORY_NAME).glob("*.json")
    content = json.dumps({"version": 2, "state": {"done": True}})
    path.write_text(content)
    assert FileStore(tmp_path).load_state("a") == {}
    assert not FileStore(tmp_path).save_state("a", {"hints": 1})
    assert path.read_text() == content
