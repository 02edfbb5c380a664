"""A playground's points in the progress store, by notebook, cell and given data."""

import json
from itertools import count
from types import SimpleNamespace

import pytest

import reglab
from reglab.assessment.store import PROGRESS_DIRECTORY_NAME, PROGRESS_ENV_VAR, FileStore
from reglab.hosts.jupyter import stored_points

X, Y = [1, 2, 3], [2, 1, 4]
MESSAGE_IDS = count()


@pytest.fixture
def run_cell(tmp_path, monkeypatch):
    """Return a function that creates a playground as a cell in a fresh kernel would."""
    monkeypatch.delenv(PROGRESS_ENV_VAR)

    def run_cell(x=X, y=Y, notebook="a.ipynb", cell_id="cell", **controls):
        (tmp_path / notebook).touch()
        request = {"metadata": {"cellId": cell_id}, "header": {"msg_id": next(MESSAGE_IDS)}}
        shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: request))
        monkeypatch.setattr(stored_points, "get_ipython", lambda: shell)
        monkeypatch.setattr(stored_points, "get_kernel_store", lambda: FileStore(tmp_path))
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / notebook))
        return reglab.playground(x, y, **controls)

    return run_cell


def set_points(playground, *points):
    playground.controls["points"].value = points


def test_points_return_in_the_first_frame_and_reset_discards_them(run_cell):
    set_points(run_cell(), (2, 3))
    restored = run_cell(degree=2)
    assert (list(restored.x), list(restored.y), restored.values["degree"]) == ([2], [3], 2)
    assert restored.description["first"]["frames"][0]["position"][-1] == [[2, 3]]
    restored.reset()
    assert list(run_cell().x) == X


def test_no_points_at_all_are_restored_too(run_cell):
    set_points(run_cell())
    assert list(run_cell().x) == []


@pytest.mark.parametrize(
    "difference",
    [{"y": [2, 2, 4]}, {"cell_id": "other"}, {"notebook": "copy.ipynb"}, {"cell_id": None}],
)
def test_another_playground_neither_gets_nor_replaces_the_points(run_cell, difference):
    set_points(run_cell(), (2, 3))
    other = run_cell(**difference)
    assert list(other.x) == X
    set_points(other, (1, 2))
    assert list(run_cell().x) == [2]


def test_points_follow_a_renamed_notebook(run_cell, tmp_path):
    set_points(run_cell(), (2, 3))
    (tmp_path / "a.ipynb").unlink()
    assert list(run_cell(notebook="b.ipynb").x) == [2]


def test_a_slider_writes_nothing(run_cell, tmp_path):
    run_cell().controls["degree"].value = 3
    assert not (tmp_path / PROGRESS_DIRECTORY_NAME).exists()


@pytest.mark.parametrize("notebooks", [3, {"a.ipynb": "text"}, {"a.ipynb": [[1e9, 0]]}])
def test_corrupt_state_falls_back_to_the_initial_points(run_cell, tmp_path, notebooks):
    set_points(run_cell(), (2, 3))
    (path,) = (tmp_path / PROGRESS_DIRECTORY_NAME).glob("*.json")
    path.write_text(json.dumps({"version": 1, "state": {"version": 1, "notebooks": notebooks}}))
    assert list(run_cell().x) == X


def test_a_later_state_version_is_kept_and_the_playground_warns(run_cell, tmp_path):
    set_points(run_cell(), (2, 3))
    (path,) = (tmp_path / PROGRESS_DIRECTORY_NAME).glob("*.json")
    path.write_text(content := json.dumps({"version": 1, "state": {"version": 2}}))
    set_points(playground := run_cell(), (1, 1))
    assert "nicht speichern" in playground.warning
    assert path.read_text() == content
