"""`reglab figures` and `reglab sheet` replace their own files, and destroy no others."""

import pytest
from matplotlib.figure import Figure

from reglab.cli import main

SHEET_OPTIONS = ["--kind", "fehler", "--variants", "1", "--overwrite"]
FORMATS = ["png", "pdf", "svg"]


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.glob("[!.]*")}


def export_figure(directory, *options):
    return main(["figures", str(directory), "--figure", "5", *options])


def write_sheet(directory, *options):
    assert main(["sheet", str(directory), *SHEET_OPTIONS, *options]) == 0


@pytest.mark.parametrize("suffix", FORMATS)
def test_foreign_figure_is_refused_before_anything_is_written(tmp_path, capsys, suffix):
    Figure().savefig(tmp_path / f"abbildung_06.{suffix}")
    before = read_files(tmp_path)
    assert export_figure(tmp_path, "--figure", "6", "--format", suffix) == 2
    assert f"abbildung_06.{suffix}" in capsys.readouterr().err
    assert read_files(tmp_path) == before


def test_own_figure_is_replaced_until_it_is_edited(tmp_path):
    assert export_figure(tmp_path) == 0
    first = read_files(tmp_path)
    assert export_figure(tmp_path, "--degree", "4") == 0
    assert read_files(tmp_path) != first
    with (tmp_path / "abbildung_05.png").open("ab") as file:
        file.write(b"edited")
    assert export_figure(tmp_path) == 2
    assert read_files(tmp_path)["abbildung_05.png"].endswith(b"edited")


def test_symlink_is_not_followed(tmp_path):
    (tmp_path / "abbildung_05.png").symlink_to(tmp_path / "target")
    assert export_figure(tmp_path) == 2
    assert not (tmp_path / "target").exists()


@pytest.mark.parametrize("suffix", FORMATS)
def test_figure_of_the_release_is_replaced(tmp_path, run_released_command, suffix):
    run_released_command("figures", tmp_path, "--figure", "5", "--format", suffix)
    before = read_files(tmp_path)
    assert export_figure(tmp_path, "--format", suffix, "--degree", "4") == 0
    assert read_files(tmp_path) != before


@pytest.mark.parametrize("is_released", [False, True])
def test_overwrite_removes_groups_of_an_earlier_run(tmp_path, run_released_command, is_released):
    if is_released:
        run_released_command("sheet", tmp_path, *SHEET_OPTIONS, "--groups", "3")
    else:
        write_sheet(tmp_path, "--groups", "3")
    write_sheet(tmp_path, "--groups", "2")
    expected = {f"{stem}_{group}.pdf" for stem in ("aufgaben", "loesungen") for group in "AB"}
    assert read_files(tmp_path).keys() == expected | {"moodle.xml"}
    write_sheet(tmp_path)
    assert read_files(tmp_path).keys() == {"aufgaben.pdf", "loesungen.pdf", "moodle.xml"}


def test_overwrite_keeps_and_names_foreign_and_edited_groups(tmp_path, capsys):
    write_sheet(tmp_path, "--groups", "2")
    edited = (tmp_path / "loesungen_B.pdf").read_bytes() + b"% annotated"
    kept = {"loesungen_B.pdf": edited, "aufgaben_X.pdf": b"foreign"}
    for name, content in kept.items():
        (tmp_path / name).write_bytes(content)
    capsys.readouterr()
    write_sheet(tmp_path)
    assert kept.items() <= read_files(tmp_path).items()
    output = capsys.readouterr().out
    assert all(name in output for name in kept)
