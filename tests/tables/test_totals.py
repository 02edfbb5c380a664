"""Rows that sum up others are no examples, and honest rows stay."""

import numpy as np
import pandas as pd
import pytest

from reglab.errors import InvalidValueError
from tables.small_files import capture_question, get_columns, get_notes, read_text

ABC = "A;1;10 / B;2;14 / C;6;18"
KOELN, BONN = "Köln;50;600 / Köln;70;900", "Bonn;40;450 / Bonn;90;1000"
LANDS = "A;1312;70,5 / B;2977;35,7 / C;685;47,6 / D;4109;21,1"


@pytest.mark.parametrize(
    ("rows", "x"),
    [
        (f"{ABC} / MW;3;14 / SD;2,6;4", [1, 2, 6]),
        (f"{ABC} / Min;1;10 / Max;6;18 / Mittel;3;14 / Median;2;14", [1, 2, 6]),
        (f"{ABC} /  / Summe;9;42 / Ø;3;14 / Anzahl;3;3", [1, 2, 6]),
        (f"{ABC} / Summe aller Orte;9;", [1, 2, 6]),
        (f"Bund;9;42 / {ABC}", [1, 2, 6]),
        (f"{ABC} / Mittelwert;3;14 / Spannweite;5;8", [1, 2, 6]),
        ("A;170;61 / B;182;84 / C;163;55 / Spannweite;19;29", [170, 182, 163]),
        (f"{KOELN} / Summe;120;1500 / {BONN} / Summe;130;1450 / Alles;250;2950", [50, 70, 40, 90]),
        (f"{ABC} / Median;2;14", [1, 2, 6]),
        (f"Insgesamt;9;42 / {ABC}", [1, 2, 6]),
        (f"{KOELN} / Köln Ergebnis;120;1500 / {BONN} / Bonn Ergebnis;130;1450", [50, 70, 40, 90]),
        (f"{KOELN} / Summe;120;1500 / {BONN} / Summe;130;1450 / Total;250;2950", [50, 70, 40, 90]),
        (f"{ABC} / n;3;3 / Summe;9;42 / Varianz;7;16", [1, 2, 6]),
        (f"{ABC} / count;3;3 / mean;3;14 / std;2,65;4 / min;1;10 / 25%;1,5;12", [1, 2, 6]),
        (f"Köln gesamt;120;1500 / {KOELN} / Bonn gesamt;130;1450 / {BONN}", [50, 70, 40, 90]),
        (f"{KOELN} / Köln Σ;120;1500 / Ulm;30;200 / Ulm Ergebnis;30;200", [50, 70, 30]),
        (f"{KOELN} / MW;60;750 / SD;14,1;212 / {BONN} / MW;65;725 / SD;35,4;389", [50, 70, 40, 90]),
        (f"{LANDS} / Bund;9083;174,9", [1312, 2977, 685, 4109]),
        (f"Bund;9083;174,9 / {LANDS}", [1312, 2977, 685, 4109]),
        (f"{LANDS} / Nord;9083;174,9 / E;5;7 / F;20;3", [1312, 2977, 685, 4109, 5, 20]),
        (f"{ABC} / Gesamtdurchschnitt;3;14", [1, 2, 6]),
        (f"{KOELN} / Summe;120;1500 / {BONN} / Summe;130;1450 / Summe;250;2950", [50, 70, 40, 90]),
    ],
)
def test_totals_go_and_last_keeps_them(rows, x):
    text = f"P;x;y / {rows}"
    table = read_text(text)
    assert get_columns(table)["x"] == x
    last = text.count(" / ") + 1
    assert f"weggelassen, als Summe oder Kennzahl anderer Zeilen; last={last}" in get_notes(table)
    assert len(read_text(text, last=last)) == len([row for row in rows.split(" / ") if row])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"P;x;y / {ABC} / Zentrum;3;14 / Streuung;2,6;4", 5),
        (f"P;x;y / {ABC} / Zentrum;3;14", 5),
        (f"P;x;y / {ABC} / Insgesamt;100;400", 5),
        (f"P;x;y / {ABC} / Total;100;400", 5),
        (f"P;x;y / {LANDS} / Zentrum;2270,75;43,725", 6),
        ("Marke;Preis / Aral;1,79 / Esso;1,75 / Total;1,82", 4),
        ("n;y / a;1 / Summe;9 / b;2 / c;5", 3),
        ("x;y / 1;10 / 2;14 / 6;18 / 3;14", 5),
        (f"P;x;y / {KOELN} / ;120;1500 / {BONN} / ;130;1450", 4),
        ("P;x;y / A;50;600 / B;70;900 / West;120;1500 / C;40;450 / D;90;1000 / Ost;130;1450", 4),
        ("P;x;y / A;19;4317,81 / B;52;876,85 / C;55;8464,22 / typisch;42;4553", 5),
        ("n;y / A;20 / B;51 / C;65 / Mittel;45,3", 5),
        (f"P;x;y / {LANDS} / Bund;9084;175,0", 6),
        ("P;x;q;r / A;1234;5,1;44 / B;2345;3,2;43 / C;3456;6,6;45 / Bund;7035;5,4;44", 5),
        ("n;y / Bund;7 / A;1 / B;2 / C;4", 2),
        ("n;y / A;1,3 / B;2,7 / C;4,0 / D;2,0 / E;1,7 / ;2,34", 7),
        ("n;y / A;1,3 / B;2,7 / C;4,0 / D;2,0 / E;1,7 / Klassenschnitt;2,3", 7),
        (f"P;x;y / {LANDS} / Deutschland insgesamt;2840;41,2", 6),
        (f"P;x;y / {ABC} / Total Recall;65;261", 5),
    ],
)
def test_a_doubtful_total_is_a_question(text, line):
    last = text.count(" / ") + 1
    question = capture_question(text)
    assert question.lines[0] == line and f"Zeile {line} " in str(question)
    drop, keep = (read_text(text, **answer.arguments) for answer in question.answers)
    assert len(keep) - len(drop) == len(question.lines)
    assert len(read_text(text, last=last)) == last - 1


@pytest.mark.parametrize(
    "text",
    [
        "x;y / 1;2 / 2;4 / 3;6",
        "m;s;F / 50;24,5;0,491 / 100;49,1;0,981 / 150;73,6;1,472 / 200;98,2;1,962",
        "n;t;k / a;0;5 / a;20,202;5 / a;40,404;5 / a;60,606;5 / a;80,808;5",
        "Name;Alter;Größe / Jan;22;167 / Ida;19;175 / Min;30;156 / Max;26;188",
        "Name;Alter;Größe / JB;20;186 / TF;28;164 / MW;19;177 / SD;18;165",
        "ja;x / n;0 / n;0 / n;0 / n;0 / n;0 / n;0",
        "x;y / " + " / ".join(f"{2**k};{2**k * 4}" for k in range(13)),
        "x;y / 1;3 / 2;5 / 3;8 / 4;9",
        "x;y / 10;21 / 30;61 / 20;41",
        "x;y / 1;5 / 2;3 / 3;9 / 6;4",
        "x;y / 1;3,2 / 2;4,1 / 4;7,7 / 8;12,9 / 15;20,4",
        "x / 100 / 300 / 200",
        "x;y / 1;1 / 1;1 / 1;1 / 1;1",
        "x;y / -1;-3 / 1;3 / 0;0",
        "x;y / 1;2 / 2;4 / ;6 / 4;8",
        "n;x / A;1 / A;2 / B;3 / B;5",
        "Name;Note / Anna;1 / Ben;3 / Max;3",
        "Name;Alter;Note / Anna;20;1 / Ben;22;3 / Max;22;3 / Ida;21;1",
        "Name;Semester;Note / Anna;5;5 / Ben;2;2 / Cem;6;2 / Dora;4;4 / Emil;5;2 / Max;5;2",
        "Wahl;x / Ergebnis Köln;31 / Ergebnis Bonn;47 / Ergebnis Ulm;39 / Ergebnis Hof;19",
        "Staat;x;y / ND;7;12 / OH;11;40 / SD;8;19",
        "Größe;x;y / klein;1;10 / groß;3;30 / mittel;2;20 / klein;2;11",
        "Note;x / gut;1 / gut;5 / Average;3 / Average;7 / Average;4 / schlecht;9",
        "P;x;y / A;170;61 / B;182;84 / C;176;77 / D;163;55 / E;168;66 / F;0;0",
        "Art;x / Gesamtschule;5 / Gymnasium;7 / Gesamtschule;12",
    ],
)
def test_data_rows_are_not_taken_for_totals(text):
    assert len(read_text(text)) == text.count(" / ")


def test_an_unknown_statistic_below_known_ones_is_a_question_whose_advice_drops_them_all():
    text = f"P;x;y / {ABC} / MW;3;14 / SD;2,6;4 / VK;88;29"
    drop, _ = capture_question(text).answers
    assert get_columns(read_text(text, **drop.arguments))["x"] == [1, 2, 6]


def test_results_set_apart_below_the_data_are_a_question_whose_advice_drops_them():
    text = "Nr;x;y / 1;12;2,1 / 2;19;3,9 / 3;31;6,2 /  / Steigung;0,2 / Achsenabschnitt;-0,1"
    drop, _ = capture_question(text).answers
    assert get_columns(read_text(text, **drop.arguments))["x"] == [12, 19, 31]


def test_a_label_counts_behind_empty_columns():
    assert get_columns(read_text(";;;n;y / ;;;a;1 / ;;;b;2 / ;;;Summe;3"))["y"] == [1, 2]


def test_last_keeps_a_doubtful_total_with_a_warning():
    table = read_text("n;y / a;1 / Summe;9 / b;2 / c;5", last=5)
    assert len(table) == 4
    assert "wohl Summen zwischen den Daten: Zeile 3" in get_notes(table)


@pytest.mark.parametrize("label", ["Summe", "Bund", ""])
@pytest.mark.parametrize("statistic", ["sum", "mean"])
@pytest.mark.parametrize("first", [False, True])
def test_the_total_of_a_long_table(label, statistic, first):
    table = pd.DataFrame(np.random.default_rng(0).gamma(2, 50, (1500, 3)).round(2))
    table = table.add_prefix("x").rename("Ort {}".format)
    total = table.agg([statistic]).round(2).set_axis([label])
    text = pd.concat([total, table] if first else [table, total]).to_csv()
    is_doubtful = statistic == "mean" and label != "Summe"
    options = capture_question(text).answers[0].arguments if is_doubtful else {}
    assert read_text(text, **options).iloc[:, 1:].to_numpy().tolist() == table.to_numpy().tolist()


def test_random_tables_lose_no_row_and_seldom_draw_a_question():
    rng, questions = np.random.default_rng(0), 0
    for _ in range(200):
        values = rng.integers(1, rng.choice([6, 30, 1000]), rng.integers([3, 1], [15, 4]))
        try:
            table = read_text(pd.DataFrame(values).add_prefix("x").to_csv(index=False))
        except InvalidValueError:
            questions += 1
        else:
            assert table.to_numpy().tolist() == values.tolist()
    assert questions <= 3
