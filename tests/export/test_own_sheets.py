"""`reglab sheet` with a lecturer's templates, course name and due date, and as Typst source."""

import re
import runpy
import shutil
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import parse

import pytest
import typst
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

import reglab
from reglab.cli import main
from reglab.export.due_date import format_due_date
from reglab.export.typesetting import convert_to_typst

EXAMPLE = Path(__file__).parents[2] / "examples" / "eigene_aufgaben.py"


def extract_text(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def run_sheet_command(output_directory, *options):
    return main(["sheet", str(output_directory), "--variants=2", "--seed=4711", *map(str, options)])


def write_template(directory, body):
    path = directory / "meine.py"
    source = f"import reglab\ndef define(task):\n    task.add_field('y', 1)\n    {body}\n"
    path.write_text(source + "tasks = [reglab.TaskTemplate('a', 'A/B', define)]", encoding="utf-8")
    return path


def read_categories(directory):
    return [item.text for item in parse(directory / "moodle.xml").iterfind("*/category/text")]


def test_a_file_gives_the_tasks_of_practice_and_categories_with_points(tmp_path, capsys):
    assert run_sheet_command(tmp_path, "--tasks", EXAMPLE) == 0
    assert "Zufallsfrage 1 Punkt" in capsys.readouterr().out
    task = reglab.practice(runpy.run_path(str(EXAMPLE))["rmse"], 4711).attempt.task
    text = extract_text(tmp_path / "aufgaben.pdf")
    assert re.search(r"Residuen, in .*", task.text)[0] in text
    assert "Aufgabe 2: MSE und RMSE 4 Punkte" in text and "Aufgabe 3" not in text
    assert read_categories(tmp_path) == [
        "top/reglab 4711/1 Grundlagen/Die Steigung (2 Punkte)",
        "top/reglab 4711/2 Evaluation/MSE und RMSE (4 Punkte)",
    ]


@pytest.mark.parametrize(
    ("options", "expected_titles"),
    [
        ("--kind rmse ridge rmse", ["MSE und RMSE", "Eine Ridge-Gerade", "MSE und RMSE"]),
        ("--chapter 1", ["Die Steigung"]),
    ],
)
def test_templates_mix_with_the_course(tmp_path, options, expected_titles):
    run_sheet_command(tmp_path, "--tasks", EXAMPLE, *options.split())
    pattern = r"Aufgabe \d+: (MSE und RMSE|Die Steigung|Eine Ridge-Gerade)"
    assert re.findall(pattern, extract_text(tmp_path / "aufgaben.pdf")) == expected_titles


def test_a_question_as_label_gets_no_colon(tmp_path):
    body = "task.add_text('Text'); task.add_choice('Steigt sie?', 'ja', ['ja', 'nein'])"
    assert run_sheet_command(tmp_path, "--tasks", write_template(tmp_path, body)) == 0
    bank = (tmp_path / "moodle.xml").read_text(encoding="utf-8")
    assert "y: {1:NUMERICAL" in bank and "Steigt sie? {1:MULTICHOICE" in bank
    assert "?:" not in bank


def test_groups_of_an_exam_have_the_template_with_other_numbers(tmp_path):
    run_sheet_command(tmp_path, "--tasks", EXAMPLE, "--exam", "--groups=2", "--due=2027-02-01")
    a, b = (extract_text(tmp_path / f"klausur_{group}.pdf") for group in "AB")
    pattern = "diese Residuen, in .*? Berechnen"
    assert re.search(pattern, a)[0] != re.search(pattern, b)[0]
    assert "Termin: Montag, 1. Februar 2027" in a


def test_the_source_compiles_alone_to_the_same_pages_and_reveals_nothing(tmp_path):
    course = '#panic("x") $a$ \\ ] // "Kurs"'
    options = [
        "--kind",
        "rmse",
        "residuenplot",
        "herleiten",
        "--course",
        course,
        "--due",
        "15.1.27",
    ]
    run_sheet_command(tmp_path / "out", "--tasks", EXAMPLE, "--typst", *options)
    for stem in ("loesungen", "aufgaben"):
        path = Path(shutil.copy(tmp_path / "out" / f"{stem}.typ", tmp_path))
        pages = PdfReader(BytesIO(typst.compile(path))).pages
        expected_pages = PdfReader(tmp_path / "out" / f"{stem}.pdf").pages
        assert [page.extract_text() for page in pages] == [
            page.extract_text() for page in expected_pages
        ]
    text = extract_text(tmp_path / "out" / "aufgaben.pdf")
    assert text.startswith(course) and "Abgabe: Freitag, 15. Januar 2027" in text
    source = path.read_text(encoding="utf-8")
    assert not re.search('4711|erst die Summe|answer: "[^"]', source)
    assert "Es gibt 15 Punkte" in text
    path.write_text(source.replace('"MSE", points: 2', '"MSE", points: 9'), encoding="utf-8")
    assert "Es gibt 22 Punkte" in extract_text(BytesIO(typst.compile(path)))


def test_an_edited_source_survives_overwriting(tmp_path):
    run_sheet_command(tmp_path, "--kind=fehler", "--typst")
    (tmp_path / "aufgaben.typ").write_text("meins")
    run_sheet_command(tmp_path, "--kind=fehler", "--typst", "--overwrite")
    assert (tmp_path / "aufgaben.vorher.typ").read_text() == "meins"


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(
        st.text("\\#[]()$*_`<>@~'\"/-+=.;:?1au ", min_size=1, max_size=8), min_size=2, max_size=2
    )
)
def test_text_stays_text(fragments):
    first, second = (re.sub(r"[^a-z0-9 ]", r"\\\g<0>", text.strip()) for text in fragments)
    source = "#set text(ligatures: false)\n" + convert_to_typst(f"{first} **b** {second}")
    pdf = typst.compile(source.encode(), ignore_system_fonts=True)
    assert extract_text(BytesIO(pdf)).replace(" ", "") == "b".join(fragments).replace(" ", "")


def test_common_markdown_and_tex_is_printed(tmp_path):
    text = r"""# Kopf
*a*(b) `c` [d](https://example.org)

- eins
  1. zwei

> $\sqrt[3]{x} \tilde x \vec x \overline{xy} \underbrace{a}_{c} \mathbb{R} \mathrm{d} \# \& \_$

$$\sum_{i=1}^n \left|\frac{[0,1)}{a:b}\right| \begin{cases} 1 & x \\ 0 & \text{sonst} \end{cases}$$

$$\begin{aligned} a &= \boxed{b} \\ c &\overset{!}{=} \phantom{d} \end{aligned}$$"""
    path = write_template(tmp_path, f"task.add_text({text!r})")
    assert run_sheet_command(tmp_path, "--tasks", path) == 0
    assert re.search(r"a\s?\(b\).*zwei.*sonst", extract_text(tmp_path / "aufgaben.pdf"))
    assert read_categories(tmp_path) == ["top/reglab 4711/Eigene Aufgaben/A//B (1 Punkt)"]


@pytest.mark.parametrize(
    ("body", "expected_message"),
    [
        ("task.add_text(", "meine.py, Zeile 4: SyntaxError"),
        ("pass\nimport gibt_es_nicht", "meine.py, Zeile 5: ModuleNotFoundError"),
        ("pass\nreglab.TaskTemplate('', 'A', define)", "meine.py, Zeile 5: Der Name"),
        ("task.require(False)", "meine.py, Zeile 4: In 5000 Versuchen"),
        ("task.add_text('線形')", "Aufgabe „A/B“ ein Zeichen"),
        ("task.add_text('![a](b.png)')", "nicht drucken lässt (img)"),
    ],
)
def test_a_faulty_file_writes_nothing(tmp_path, capsys, body, expected_message):
    assert run_sheet_command(tmp_path / "neu", "--tasks", write_template(tmp_path, body)) == 2
    assert expected_message in capsys.readouterr().err
    assert not (tmp_path / "neu").exists()


def test_a_missing_file_an_empty_one_and_an_impossible_date(tmp_path, capsys):
    (tmp_path / "leer.py").touch()
    for option, expected_message in [
        (f"--tasks={tmp_path / 'fehlt.py'}", "gibt es nicht"),
        (f"--tasks={tmp_path / 'leer.py'}", "keine Vorlage"),
        ("--due=29.2.2027", "„29.2.2027“ gibt es nicht"),
    ]:
        assert run_sheet_command(tmp_path / "neu", option) == 2
        assert expected_message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("15.1.2027", "Freitag, 15. Januar 2027"),
        ("15. 01. 2027, 12 Uhr", "Freitag, 15. Januar 2027, 12 Uhr"),
        ("01.03.27 12:00", "Montag, 1. März 2027, 12:00"),
        ("2027-01-15T12:00", "Freitag, 15. Januar 2027, 12:00"),
        ("15.1. 12 Uhr", "15. Januar, 12 Uhr"),
        ("29.2.", "29. Februar"),
        ("15. 1. 27", "Freitag, 15. Januar 2027"),
        ("15.1.2027.", "Freitag, 15. Januar 2027"),
        ("15.01.2027 – 23:59 Uhr", "Freitag, 15. Januar 2027, 23:59 Uhr"),
        ("15.1.2027 um 12.30 Uhr", "Freitag, 15. Januar 2027 um 12.30 Uhr"),
        ("15.1. (in der Übung)", "15. Januar (in der Übung)"),
        ("15.1., vor der Übung", "15. Januar, vor der Übung"),
        ("15.1.-20.1.2027", "15.1.-20.1.2027"),
        ("15. Januar", "15. Januar"),
        ("Fr, 15.1., vor der Übung", "Fr, 15.1., vor der Übung"),
    ],
)
def test_due_dates(text, expected):
    assert format_due_date(text) == expected
