"""A rebuild executes only the notebooks whose inputs have changed."""

import os
import stat
import sys

import nbformat
import pytest

from reglab.hosts.site.builder import notebook_runs, result_cache
from reglab.notebook_io.originals import collect_originals
from support.course_files import write_notebook


@pytest.fixture(autouse=True)
def cache_directory(tmp_path, monkeypatch):
    (directory := tmp_path / "cache").mkdir()
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: directory)
    return directory


@pytest.fixture
def lecturer_directory(tmp_path, monkeypatch):
    monkeypatch.setattr("reglab.notebook_io.originals.NOTEBOOKS", tmp_path / "none")
    (directory := tmp_path / "own").mkdir()
    return directory


def run_notebooks(directory, use_cache=True):
    """Return what the last cell of each notebook in `directory` printed, by stem."""
    notebooks = {path: nbformat.read(path, 4) for path in directory.glob("*.ipynb")}
    source_files = collect_originals(directory, directory / "website")
    notebook_runs.update_outputs(notebooks, source_files, use_cache)
    return {path.stem: notebook.cells[-1].outputs[0].text for path, notebook in notebooks.items()}


PRINT_RUN_ID = "import uuid; print(uuid.uuid4())"


@pytest.mark.integration
def test_only_the_notebook_with_changed_code_is_executed(lecturer_directory):
    for stem in "ab":
        write_notebook(lecturer_directory / f"{stem}.ipynb", f"name = '{stem}'", PRINT_RUN_ID)
    before = run_notebooks(lecturer_directory)
    write_notebook(lecturer_directory / "a.ipynb", "name = 'changed'", PRINT_RUN_ID)
    reworded = nbformat.read(lecturer_directory / "b.ipynb", 4)
    reworded.cells.insert(0, nbformat.v4.new_markdown_cell("Neuer Text"))
    nbformat.write(reworded, lecturer_directory / "b.ipynb")
    after = run_notebooks(lecturer_directory)
    assert after["a"] != before["a"]
    assert after["b"] == before["b"]


@pytest.mark.integration
def test_a_file_outside_the_directory_invalidates_its_reader(lecturer_directory, tmp_path):
    write_notebook(lecturer_directory / "a.ipynb", "print(open('../table.csv').read())")
    for text in ("1", "2"):
        (tmp_path / "table.csv").write_text(text)
        assert run_notebooks(lecturer_directory) == {"a": f"{text}\n"}


@pytest.mark.integration
@pytest.mark.parametrize(
    "side_effect",
    [
        "open('.log', 'a').write('x')",
        "import subprocess, sys; subprocess.run([sys.executable, '-V'])",
    ],
)
def test_a_run_with_a_side_effect_is_not_stored(lecturer_directory, cache_directory, side_effect):
    write_notebook(lecturer_directory / "a.ipynb", side_effect, PRINT_RUN_ID)
    run_notebooks(lecturer_directory)
    assert list(cache_directory.rglob("*.gz")) == []


@pytest.mark.parametrize("change", ["data", "hash_package", "hash_environment", "use_cache", None])
def test_each_input_is_part_of_the_key(lecturer_directory, monkeypatch, change):
    run_ids = iter("12")

    def execute_notebook(notebook, *_, **__):
        notebook.cells[0].outputs = [nbformat.v4.new_output("stream", text=next(run_ids))]

    monkeypatch.setattr(notebook_runs, "execute_notebook", execute_notebook)
    write_notebook(lecturer_directory / "a.ipynb", "pass")
    (lecturer_directory / "table.xlsx").write_text("old")
    assert run_notebooks(lecturer_directory) == {"a": "1"}
    if change == "data":
        (lecturer_directory / "table.xlsx").write_text("new")
    elif change in ("hash_package", "hash_environment"):
        monkeypatch.setattr(notebook_runs, change, lambda: "other")
    assert run_notebooks(lecturer_directory, change != "use_cache") == {"a": "2" if change else "1"}


def test_a_directory_hash_covers_names_and_contents_but_not_bytecode(tmp_path):
    (tmp_path / "__pycache__").mkdir()
    hashes = []
    for name, text in [("a.py", "1"), ("a.py", "2"), ("b.py", ""), ("__pycache__/a.pyc", "")]:
        (tmp_path / name).write_text(text)
        hashes.append(result_cache.hash_directory(tmp_path))
    assert len(set(hashes)) == 3 and hashes[2] == hashes[3]


def test_a_corrupt_entry_is_computed_again(cache_directory):
    result_cache.store_result("key", b"old")
    (path,) = cache_directory.rglob("*.gz")
    path.write_bytes(path.read_bytes()[:-5])
    assert result_cache.ensure_result("key", lambda: b"new") == b"new"
    assert result_cache.ensure_result("key", lambda: b"newer") == b"new"
    assert sys.platform == "win32" or stat.S_IMODE(path.parent.stat().st_mode) == 0o700


def test_pruning_keeps_the_most_recently_used_entries(cache_directory):
    for key in "abc":
        result_cache.store_result(key, b"content")
    for path in cache_directory.rglob("*.gz"):
        os.utime(path, (0, 0))
    result_cache.load_result("b")
    result_cache.prune_results(max_bytes=path.stat().st_size)
    assert [result_cache.load_result(key) for key in "abc"] == [None, b"content", None]
