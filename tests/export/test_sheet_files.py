from xml.etree.ElementTree import parse

import pytest
from pypdf import PdfReader

from reglab.cli import main
from reglab.course.practice.catalogue import CATALOGUE


def extract_pdf_text(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def read_files(output_directory):
    return {path.name: path.read_bytes() for path in output_directory.glob("[!.]*")}


def run_sheet_command(output_directory, *options):
    return main(["sheet", str(output_directory), "--variants", "2", *options])


def test_a_sheet_its_key_and_the_question_bank(tmp_path):
    output_directory = tmp_path / "Übung 3"
    kinds = ["--kind", "normalengleichungen", "ridge", "--kind", "ridge"]
    assert run_sheet_command(output_directory, "--seed", "1", *kinds) == 0
    assert set(read_files(output_directory)) == {"aufgaben.pdf", "loesungen.pdf", "moodle.xml"}
    tasks, key = (
        extract_pdf_text(output_directory / "aufgaben.pdf"),
        extract_pdf_text(output_directory / "loesungen.pdf"),
    )
    assert "Aufgabe 3: Eine Ridge-Gerade" in tasks and "Aufgabe 4" not in tasks
    for secret in ("Determinante", "Startwert 1", "1,5"):  # the slope through the three points
        assert secret in key and secret not in tasks
    assert len(parse(output_directory / "moodle.xml").findall("question[@type='cloze']")) == 4


def test_an_exam_in_groups(tmp_path):
    run_sheet_command(tmp_path, "--seed", "8", "--exam", "--groups", "2", "--chapter", "6", "7")
    a, b = (extract_pdf_text(tmp_path / f"klausur_{group}.pdf") for group in "AB")
    assert "Gruppe B" in extract_pdf_text(tmp_path / "klausur_loesungen_B.pdf")
    assert a.replace("Gruppe A", "Gruppe B") != b
    for number, task in enumerate(CATALOGUE.compose_exam(8, [6, 7]), start=1):
        assert all(f"Aufgabe {number}: {task.title}" in group for group in (a, b))
    categories = [
        category.text for category in parse(tmp_path / "moodle.xml").iterfind("*/category/text")
    ]
    assert {path.split("/")[2][0] for path in categories} == {"6", "7"}


def test_the_printed_seed_gives_the_same_files(tmp_path, capsys):
    run_sheet_command(tmp_path / "a", "--chapter", "3")
    seed = capsys.readouterr().out.split()[-1].rstrip(".")
    run_sheet_command(tmp_path / "b", "--chapter", "3", "--seed", seed)
    assert extract_pdf_text(tmp_path / "a/loesungen.pdf") == extract_pdf_text(
        tmp_path / "b/loesungen.pdf"
    )
    assert read_files(tmp_path / "a")["moodle.xml"] == read_files(tmp_path / "b")["moodle.xml"]


def test_overwriting_requires_the_option(tmp_path, capsys):
    (tmp_path / "moodle.xml").write_bytes(b"meins")
    (tmp_path / "notizen.txt").write_bytes(b"auch meins")
    assert run_sheet_command(tmp_path, "--kind", "fehler") == 2
    assert "--overwrite" in capsys.readouterr().err
    assert read_files(tmp_path) == {"moodle.xml": b"meins", "notizen.txt": b"auch meins"}
    assert run_sheet_command(tmp_path, "--kind", "fehler", "--overwrite") == 0
    assert read_files(tmp_path)["moodle.xml"].startswith(b"<?xml")
    assert read_files(tmp_path)["notizen.txt"] == b"auch meins"
    assert read_files(tmp_path)["moodle.vorher.xml"] == b"meins"


def test_a_title_stays_text(tmp_path):
    title = '#panic("x") $a$ *b* \\ ] <c> @d'
    run_sheet_command(tmp_path, "--kind", "fehler", "--title", title)
    assert extract_pdf_text(tmp_path / "aufgaben.pdf").startswith(title)


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ("--kind rige", "Meinten Sie 'ridge'"),
        ("--kind ridge --chapter 1", "gehört zu Kapitel 5"),
        ("--kind ridge --exam", "--chapter statt --kind"),
        ("--chapter 8", "Zu Kapitel 8 gibt es keine Aufgaben"),
        ("--chapter 13", "von 1 bis 12"),
        ("--groups 0", "von 1 bis 26"),
        ("--variants 1000", "von 1 bis 100"),
        ("--seed 1,5", "keine ganze Zahl"),
        ("--title " + "x" * 101, "höchstens 100 Zeichen"),
        ("--kind fehler --title 線形回帰", "Schrift"),
        ("--kind" + " r2" * 101, "höchstens 100 Aufgaben"),
    ],
)
def test_invalid_options_write_nothing(tmp_path, capsys, options, expected_message):
    assert run_sheet_command(tmp_path / "neu", *options.split()) == 2
    assert expected_message in capsys.readouterr().err
    assert not (tmp_path / "neu").exists()


def test_the_output_path_is_a_file(tmp_path, capsys):
    (tmp_path / "datei").touch()
    assert run_sheet_command(tmp_path / "datei", "--kind", "fehler") == 2
    assert "liegt schon eine Datei" in capsys.readouterr().err
