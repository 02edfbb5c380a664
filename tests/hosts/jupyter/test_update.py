"""`reglab update` applies the course's changes, and keeps all of a student's edits."""

import json
import os
import urllib.request
from urllib.parse import urlsplit

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from reglab.cli import main
from reglab.hosts.jupyter import work_directory
from support.course_files import NOTEBOOK_PATHS
from support.processes import start_reglab
from support.releases import read_released_file

pytestmark = pytest.mark.usefixtures("isolated_jupyter_runtime")

FORMAT_1_NAMES = [path.name for path in NOTEBOOK_PATHS[:9]]
NOTEBOOK_NAME = "10_eigenes.ipynb"


def read_notebook(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return notebook


def read_sources(path):
    return [cell.source for cell in read_notebook(path).cells]


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir() if path.is_file()}


def create_cells(*texts):
    """Return one code cell for each source, whose first character becomes its id."""
    return [new_code_cell(text, id=text[0]) for text in texts]


@pytest.fixture
def released_directory(tmp_path):
    directory = tmp_path / "Übung 1"
    directory.mkdir()
    for name in FORMAT_1_NAMES:
        (directory / name).write_text(read_released_file(f"notebooks/{name}"), encoding="utf-8")
    return directory


@pytest.fixture
def outdated_course(tmp_path):
    """A work directory with an answer in an outdated lecturer's notebook, and its updater."""
    lecturer_directory, directory = tmp_path / "Vorlesung", tmp_path / "kurs"
    (lecturer_directory / "daten").mkdir(parents=True)
    (lecturer_directory / "daten/miete.csv").write_text("x;y")
    nbformat.write(
        new_notebook(cells=create_cells("a falsch", "b = ...")), lecturer_directory / NOTEBOOK_NAME
    )
    assert main([str(directory), "--from", str(lecturer_directory), "--copy-only"]) == 0
    copy = read_notebook(directory / NOTEBOOK_NAME)
    copy.cells[1].source = "b = 42"
    nbformat.write(copy, directory / NOTEBOOK_NAME)
    nbformat.write(
        new_notebook(cells=create_cells("a richtig", "b = ...")), lecturer_directory / NOTEBOOK_NAME
    )
    return directory, lambda: main(["update", str(directory), "--from", str(lecturer_directory)])


def test_unedited_released_copies_become_current(released_directory, capsys):
    main([str(released_directory), "--copy-only"])
    assert f"gibt es von: {FORMAT_1_NAMES[0]}" in capsys.readouterr().out
    assert main(["update", str(released_directory)]) == 0
    for path in NOTEBOOK_PATHS:
        assert read_notebook(released_directory / path.name).cells == read_notebook(path).cells
    capsys.readouterr()
    main([str(released_directory), "--copy-only"])
    assert "neuere Fassung" not in capsys.readouterr().out


@pytest.mark.parametrize("has_ids", [True, False])
def test_released_copies_keep_every_answer_under_its_task(released_directory, has_ids):
    answer_sources = {}
    for name in FORMAT_1_NAMES:
        notebook = read_notebook(released_directory / name)
        answers = [c for c in notebook.cells if c.cell_type == "code" and ".check(" in c.source]
        for cell in answers:
            cell.source = cell.source.replace("...", "42") + "  # meins"
        notebook.cells.insert(notebook.cells.index(answers[0]) + 1, new_markdown_cell("Notiz"))
        if not has_ids:
            notebook.nbformat_minor = 4
            for cell in notebook.cells:
                del cell["id"]
        nbformat.write(notebook, released_directory / name)
        answer_sources[name] = [cell.source for cell in answers]
    before = read_files(released_directory)

    assert main(["update", str(released_directory)]) == 0
    for path in NOTEBOOK_PATHS[:9]:
        updated_cells, course_cells = (
            read_notebook(released_directory / path.name).cells,
            read_notebook(path).cells,
        )
        texts = [cell.source for cell in updated_cells]
        assert texts[texts.index(answer_sources[path.name][0]) + 1] == "Notiz"
        answer_ids = {cell.id for cell in updated_cells if cell.source in answer_sources[path.name]}
        assert len(answer_ids) == len(answer_sources[path.name])
        assert all(
            "raises-exception" in c.metadata.tags for c in updated_cells if c.id in answer_ids
        )
        order = [cell.id for cell in course_cells]
        assert [cell.id for cell in updated_cells if cell.id in order] == order
        assert all(cell.source in texts for cell in course_cells if cell.id not in answer_ids)
        backup = released_directory / f"{path.stem}.vorher.ipynb"
        assert backup.read_bytes() == before[path.name]

    after_first_update = read_files(released_directory)
    assert main(["update", str(released_directory)]) == 0
    assert read_files(released_directory) == after_first_update


@pytest.mark.parametrize("path", NOTEBOOK_PATHS[:10], ids=lambda path: path.stem)
def test_copy_of_e5b8d58_keeps_its_answers(tmp_path, path):
    notebook = nbformat.reads(read_released_file(f"notebooks/{path.name}", "e5b8d58"), as_version=4)
    answers = [c for c in notebook.cells if c.cell_type == "code" and ".check(" in c.source]
    for cell in answers:
        cell.source = cell.source.replace("...", "42") + "  # meins"
    notebook.cells.append(added_cell := new_markdown_cell("Notiz"))
    nbformat.write(notebook, tmp_path / path.name)

    assert main(["update", str(tmp_path)]) == 0
    expected = {cell.id: cell.source for cell in [*read_notebook(path).cells, *answers, added_cell]}
    actual = {cell.id: cell.source for cell in read_notebook(tmp_path / path.name).cells}
    assert expected.items() <= actual.items()


def test_broken_pipe_is_not_reported_as_a_write_error(outdated_course, monkeypatch):
    def raise_broken_pipe(*_):
        raise BrokenPipeError

    monkeypatch.setattr(work_directory, "print", raise_broken_pipe, raising=False)
    with pytest.raises(BrokenPipeError):
        work_directory.update_work_directory(outdated_course[0])


def test_lecturer_correction_is_merged(outdated_course):
    directory, run_update = outdated_course
    assert (directory / "daten/miete.csv").read_text() == "x;y"
    assert run_update() == 0
    assert read_sources(directory / NOTEBOOK_NAME) == ["a richtig", "b = 42"]


def test_lecturer_notebook_is_skipped_without_from(tmp_path, capsys):
    lecturer_directory, directory = tmp_path / "Vorlesung", tmp_path / "kurs"
    lecturer_directory.mkdir()
    nbformat.write(
        new_notebook(cells=create_cells("anders")), lecturer_directory / FORMAT_1_NAMES[1]
    )
    main([str(directory), "--from", str(lecturer_directory), "--copy-only"])
    assert main(["update", str(directory)]) == 2
    assert "--from" in capsys.readouterr().out
    assert read_sources(directory / FORMAT_1_NAMES[1]) == ["anders"]


@pytest.mark.parametrize("write_count", [0, 1])
def test_interrupted_write_changes_nothing(outdated_course, monkeypatch, write_count):
    directory, run_update = outdated_course
    before, remaining_writes = (directory / NOTEBOOK_NAME).read_bytes(), iter(range(write_count))

    def raise_interrupt(_):
        if next(remaining_writes, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", raise_interrupt)
        assert run_update() == 130
    assert (directory / NOTEBOOK_NAME).read_bytes() == before
    assert run_update() == 0
    assert sorted(p.name for p in directory.glob("*10_eigenes*")) == [
        NOTEBOOK_NAME,
        "10_eigenes.vorher.ipynb",
    ]


def test_concurrent_save_is_not_overwritten(outdated_course, monkeypatch):
    directory, run_update = outdated_course
    monkeypatch.setattr(
        os, "fsync", lambda _: (directory / NOTEBOOK_NAME).write_bytes(b"gerade gespeichert")
    )
    assert run_update() == 2
    assert (directory / NOTEBOOK_NAME).read_bytes() == b"gerade gespeichert"


def test_old_version_saved_over_the_update_is_merged_again(outdated_course):
    directory, run_update = outdated_course
    editor_buffer = (directory / NOTEBOOK_NAME).read_text()
    run_update()
    (directory / NOTEBOOK_NAME).write_text(editor_buffer.replace("42", "43"))
    assert run_update() == 0
    assert read_sources(directory / NOTEBOOK_NAME) == ["a richtig", "b = 43"]
    assert len(list(directory.glob("*.vorher*"))) == 2


def test_open_notebook_is_skipped(outdated_course, tmp_path, capsys):
    directory, run_update = outdated_course
    with start_reglab(tmp_path, "--no-browser") as (process, url):
        text_before_url = process.startup_output.rsplit("http", 1)[0]
        assert "token=" not in text_before_url  # the URL is printed once
        server = urlsplit(url)
        session = json.dumps({"path": NOTEBOOK_NAME, "type": "notebook", "kernel": {}}).encode()
        urllib.request.urlopen(
            f"http://{server.netloc}/api/sessions?{server.query}", session
        ).close()
        assert run_update() == 2
    assert "in Jupyter geöffnet" in capsys.readouterr().out
    assert read_sources(directory / NOTEBOOK_NAME) == ["a falsch", "b = 42"]
    assert run_update() == 0


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        (b'{"cells": [', "kein lesbares Notebook"),
        (
            nbformat.writes(new_notebook(cells=create_cells("fremd"))).encode(),
            "keine Zelle gemeinsam",
        ),
        (b'{"cells": [], "metadata": {"reglab": {"format": 3}}}', "neueren Version"),
    ],
)
def test_unmergeable_file_is_skipped_and_the_others_are_updated(
    outdated_course, capsys, content, expected_message
):
    directory, run_update = outdated_course
    (directory / FORMAT_1_NAMES[1]).write_bytes(content)
    assert run_update() == 2
    assert expected_message in capsys.readouterr().out
    assert (directory / FORMAT_1_NAMES[1]).read_bytes() == content
    assert read_sources(directory / NOTEBOOK_NAME)[0] == "a richtig"


def test_missing_directory_is_not_created(tmp_path, capsys):
    assert main(["update", str(tmp_path / "nirgends")]) == 2
    assert main([str(tmp_path / "kurs"), "--from", str(tmp_path / "nirgends")]) == 2
    assert capsys.readouterr().err.count("nirgends") == 2
    assert list(tmp_path.iterdir()) == []
