"""Files that other readers get wrong, each with its correct reading or its question."""

import itertools
from datetime import datetime

import pytest

from reglab.errors import InvalidValueError
from reglab.tables import read_table
from reglab.tables.questions import ReadingQuestion
from tables.small_files import capture_question, get_columns, get_notes, read_text

GRADES = ["Anna;41;keiner", "Ben;krank;entschuldigt", "Cem;35;1", "Dana;48;5", "Eva;22;0"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Datum;Preis;Menge / 01.02.2024;1.234,50;1.200 / 15.02.2024;987,25;950",
            {
                "Datum": [datetime(2024, 2, 1), datetime(2024, 2, 15)],
                "Preis": [1234.5, 987.25],
                "Menge": [1200, 950],
            },
        ),
        ("x;y / 2.25;1 / 3.5;2", {"x": [2.25, 3.5], "y": [1, 2]}),
        ("sep=; / x;y / 1,5;2", {"x": [1.5], "y": [2]}),
        ("x;y;z / 1;;5 / 2;7;3", {"x": [1, 2], "y": [None, 7], "z": [5, 3]}),
        (
            "Jahr;Haushalte mit … Personen;; / ;1;2;3 / 2019;410;352;120 / 2020;422;349;118 / "
            "2021;431;355;121",
            {
                "Jahr": [2019, 2020, 2021],
                "Haushalte mit … Personen 1": [410, 422, 431],
                "Haushalte mit … Personen 2": [352, 349, 355],
                "Haushalte mit … Personen 3": [120, 118, 121],
            },
        ),
        (
            "Firma,Umsatz / A,$12k / B,$34k / C,9000",
            {"Firma": ["A", "B", "C"], "Umsatz": ["$12k", "$34k", "9000"]},
        ),
        (
            "Saison;y / 2008-09;5 / 2009-10;3 / 2010-11;9 / 2011-12;1",
            {"Saison": ["2008-09", "2009-10", "2010-11", "2011-12"], "y": [5, 3, 9, 1]},
        ),
        ("n;Note / A;1,7 / B;2,3-", {"n": ["A", "B"], "Note": ["1,7", "2,3-"]}),
        ("Ort;y / Einheit;kg / Ulm;2", {"Ort Einheit": ["Ulm"], "y kg": [2]}),
        ("Tag;U;I / (d);[V];mA / 1;2;7", {"Tag (d)": [1], "U [V]": [2], "I mA": [7]}),
        (
            "Ort;Männer; / ;jung;alt / Ulm;2;3",
            {"Ort": ["Ulm"], "Männer jung": [2], "Männer alt": [3]},
        ),
        ("Gerät;A7 / Prüfer;Ida /  / x;y / 1;5 / 2;3", {"x": [1, 2], "y": [5, 3]}),
        (
            "n;a;b / A;1; / B;weg; / C;1;2 / D;3;5",
            {"n": list("ABCD"), "a": ["1", "weg", "1", "3"], "b": [None, None, 2, 5]},
        ),
    ],
)
def test_file_is_read_without_a_question(text, expected):
    assert get_columns(read_text(text)) == expected


@pytest.mark.parametrize("rows", list(itertools.permutations(GRADES))[::7])
def test_row_of_words_is_data_in_any_position(rows):
    for ordered in ([*rows, "Finn;30;2"], ["Finn;30;2", *rows]):
        table = read_text(" / ".join(["Name;Klausur;Bonus", *ordered]))
        assert list(table) == ["Name", "Klausur", "Bonus"]
        assert list(table["Name"]) == [row.split(";")[0] for row in ordered]


@pytest.mark.parametrize(
    ("text", "line", "column", "expected_by_answer"),
    [
        ("x;y / 1.200;3 / 2.500;4", 2, "x", [[1200, 2500], [1.2, 2.5]]),
        (
            "Ort;Breite;Einwohner / A;51.96;12.345 / B;52.03;812",
            2,
            "Einwohner",
            [[12345, 812], [12.345, 812]],
        ),
        (
            "Tag;Besucher / 01.01;1.013 / 02.01;32.696 / 03.01;2.417",
            2,
            "Besucher",
            [[1013, 32696, 2417], [1.013, 32.696, 2.417]],
        ),
        (
            "Leistung;Minuten;Preis / Färben;90;65 / Föhnen;20;18 / Waschen;10;8 / Schnitt;35;29",
            5,
            "Preis",
            [[65, 18, 8], [65, 18, 8, 29]],
        ),
        ("t U I / 1 2.5 30 / 4.1 50 / 3 6.2 90 / 4 8.0 110", 3, "t", [[1, 3, 4], [1, 4.1, 3, 4]]),
        ("x;y / lang;breit / 1;5 / 2;3", 2, -1, [[5, 3], ["breit", "5", "3"], [5, 3]]),
        (
            "n;a;b / A;1;2 / B;3;7 / C;krank;weg / D;9;4",
            4,
            -1,
            [[2, 7], [4], [2, 7, 4], ["2", "7", "weg", "4"]],
        ),
        ("n;a;b / A;1;2 / B;3;7 / C;krank;weg", 4, "n", [["A", "B"], ["A", "B", "C"]]),
        ("Jahr;Lohn;; / ;10;20;50 / 2019;4;3;1 / 2020;5;9;2", 2, -1, [[1, 2], [50, 1, 2], [1, 2]]),
    ],
)
def test_each_answer_gives_its_reading(text, line, column, expected_by_answer):
    question = capture_question(text)
    assert question.lines[0] == line
    for answer, expected in zip(question.answers, expected_by_answer, strict=True):
        table = read_text(text, **answer.arguments)
        assert list(table.iloc[:, -1] if column == -1 else table[column]) == expected


def test_decimal_option_that_contradicts_the_file_is_a_question():
    text = "a,b,c / 8.579,1.409,9.71 / 7.123,2.051,3.5"
    follow_file, follow_option = capture_question(text, decimal=",").answers
    assert list(read_text(text, **follow_file.arguments).iloc[0]) == [8.579, 1.409, 9.71]
    assert list(read_text(text, **follow_option.arguments).iloc[0]) == [8579, 1409, 9.71]


def test_answer_includes_the_lines_of_the_option_that_it_replaces():
    text = "n;y / A;2 / Test;99 / B;9 / C;4 / Summe;50"
    assert "skip=[3, 6]" in str(capture_question(text, skip=3))


def test_dash_is_zero_by_option_or_by_the_legend_of_destatis():
    text = "x;y / 1;- / 2;5 / 4;."
    assert get_columns(read_text(text))["y"] == [None, 5, None]
    assert get_columns(read_text(text, zero="-"))["y"] == [0, 5, None]
    official = f"{text} / ____ / © Statistisches Bundesamt (Destatis), 2024"
    assert get_columns(read_text(official))["y"] == [0, 5, None]
    assert "Als null gelesen: „-“" in get_notes(read_text(official))
    assert get_columns(read_text(official, missing="-"))["y"] == [None, 5, None]


def test_header_skip_and_keep_set_the_role_of_any_line():
    text = "Titel / a;b / c;d / 1;5 / 9;9 / #2;7 / 3;4 / Quelle: Amt / Ende"
    table = read_text(text, header=[2, 3], skip=5, keep=[6, 9])
    assert get_columns(table) == {"a c": ["1", "#2", "3", "Ende"], "b d": [5, 7, 4, None]}
    assert "Mit skip= weggelassen: Zeile 5." in get_notes(table)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"skip": [2], "keep": [2]}, "Zeile 2 steht in skip="),
        ({"header": 2, "keep": 1}, "Zeile 1 soll Daten"),
        ({"skip": 99}, "Zeile 99 gibt es nicht"),
        ({"keep": "2"}, "keep ist eine Zeilennummer"),
        ({"skip": [2, 3]}, "keine Daten"),
        ({"zero": "-", "missing": "-"}, "zugleich in zero="),
        ({"decimal": {"z": ","}}, "„z“ aus decimal="),
    ],
)
def test_contradictory_options_are_refused(options, message):
    with pytest.raises(InvalidValueError, match=message) as caught:
        read_table(b"x;y\n1;2\n3;5\n", **options)
    assert not isinstance(caught.value, ReadingQuestion)
