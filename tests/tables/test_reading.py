"""Small files with their right readings. In `read_text`, " / " separates lines."""

import ast
import re
from datetime import datetime

import pytest

from reglab.errors import InvalidValueError
from reglab.tables import limits, read_table
from tables.small_files import get_columns, get_notes, read_text

XY = {"x": [1.5, 2.5], "y": [3, 4]}
FEBRUARY = [datetime(2024, 2, 1), datetime(2024, 2, 15)]


@pytest.mark.parametrize(
    "text",
    [
        "x;y / 1,5;3 / 2,5;4",
        "x;y / 1.5;3 / 2.5;4",
        "x,y / 1.5,3 / 2.5,4",
        'x,y / "1,5",3 / "2,5",4',
        "x\ty / 1,5\t3 / 2,5\t4",
        "x|y / 1.5|3 / 2.5|4",
        "  x    y /  1.5   3 /  2.5   4",
        "# x y / 1.5 3 / 2.5 4",
        "x\t\ty\t / 1.5\t3\t\t / 2.5\t4\t\t",
        "  x    y / -------- / 1.5    3 / 2.5    4 / ========",
        "x   y / --  ---- / 1.5  3 / 2.5  4",
        "x|y / ---|--- / 1.5|3 / 2.5|4",
        "| x | y | / |:---|--:| / | 1.5 | 3 | / | 2.5 | 4 |",
        '"x,y" / "1.5,3" / "2.5,4"',
        '"x,""y""" / """1,5"",3" / """2,5"",4"',
        "x y / 1,5 3 / 2,5 4",
        "x, y / 1.5, 3 / 2.5, 4",
        "x ;y ; / 1,5 ;3; / 2,5 ;4;",
        ";x;y / ;1,5;3 / ;2,5;4",
        "sep=; / x;y / 1,5;3 / 2,5;4",
        "sep=: / x:y / 1,5:3 / 2,5:4",
        "x;y\r1,5;3\r\n2,5;4\r",
        "x;y /  / 1,5;3 / ; /     / 2,5;4 / ;; / ",
        "Preise, Mengen, Kosten / Stand, 2024 /  / x;y / 1,5;3 / 2,5;4",
        "x,y\r\r / 1.5,3\r\r / 2.5,4\r\r / ",
        "# Gerät: A, B / x,y / 1.5,3 / 2.5,4",
        "x,y / 1.5,3 / 2.5,4 / Source: Office, 2024",
        "Titel; / x;y / 1,5;3 / 2,5;4",
        "Quelle:;Amt / Stand:;01.02.2024 /  / x;y / 1,5;3 / 2,5;4",
        "Anzahl;2 / x;y / 1,5;3 / 2,5;4",
        'x;y / 1,5;3 / 2,5;4 / ____ / "Eine Fußnote /  / über drei Zeilen" / © Amt, 2024',
        "x;y / 1,5;3 / 2,5;4 /  / Quelle:;Amt",
        "x;y / 1,5;3 / 2,5;4 /  / Quelle: Amt / Stand:;01.02.2024",
        "x;y / 1,5;3 / 2,5;4 / Summe;7 / Mittelwert;3,5",
        "#x,y / # / 1.5,3 / #2,9 / 2.5,4",
        '# Lauf 7, "kalt / #  / # x\ty / 1.5\t3 # gut / 2.5\t4',
        "x\ty / 1.5\t\t3 / 2.5\t4",
        "x\t\ty / 1.5\t3 / 2.5\t4",
        "x\ty / 1.5\t\t3 / 2.5\t\t4",
        "x y / 1.5 \t3 / \t2.5  4\t",
        "x\ty / 1.5 3 / 2.5 4",
        "% Export vom Montag / % x y / 1.5 3 / 2.5 4",
        "# x, y / 1.5 3 / 2.5 4",
        "Messung vom 3. Mai / x y / 1.5 3 / 2.5 4",
        '"x" "y" / 1.5 3 / 2.5 4',
        '"x", "y" / "1.5", "3" / "2.5", "4"',
        '"Der Preis" und mehr / x;y / 1,5;3 / 2,5;4',
        "x;y / 1,5\u00a0;\u00a03 / 2,5;4",
    ],
)
def test_one_table_in_many_forms(text):
    assert get_columns(read_text(text)) == XY


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1.234,50 / 987,25", [1234.5, 987.25]),
        ("1,234.50 / 987.25", [1234.5, 987.25]),
        ("1.200.000 / 1.200", [1200000, 1200]),
        ("1\u202f234,5 / 1 000 / 1'500", [1234.5, 1000, 1500]),
        ("0.200 / 1.200", [0.2, 1.2]),
        ("1,200 / 2,500", [1.2, 2.5]),
        ("−1,5 / +2 / –3 / ,5", [-1.5, 2, -3, 0.5]),
        ("1,5E+03 / 2e-2", [1500, 0.02]),
        ("5 % / 7,5%", [5, 7.5]),
        ("1.234,50 € / -3 €", [1234.5, -3]),
        ("$1,234.50 / -$3", [1234.5, -3]),
        ("12,5 kg / 3 kg", [12.5, 3]),
        ("30 km/h / 7,5 km/h", [30, 7.5]),
        ("500,- € / -   € / 12,50 EUR / 3", [500, 0, 12.5, 3]),
        ("500,– / 1.200,-- / 12,50-", [500, 1200, -12.5]),
        ("(1,234.50) / 3.25 / 7.5-", [-1234.5, 3.25, -7.5]),
        ("(12,5) / 3", ["(12,5)", "3"]),
        ("Ko\u0308ln / Ulm", ["Köln", "Ulm"]),
        ("1e−2 / 2", [0.01, 2]),
        ("€ 5 / -€ 7,5 / € -", [5, -7.5, 0]),
        ("50kg / 7,5kg / 0", [50, 7.5, 0]),
        ("50 m2 / 75 m2", [50, 75]),
        ("9,5 €/m² / 11 €/m²", [9.5, 11]),
        ("5,3 l/100km / 7 l/100km", [5.3, 7]),
        ("1.200e3 / 2.500e3", [1200, 2500]),
        ("23 Jahre / 41 Jahre", [23, 41]),
        ("1 Jahr / 2 Jahre", [1, 2]),
        ("12 Euro / 15 €", [12, 15]),
        ("9,81 m/s^2 / 9,8 m/s^2", [9.81, 9.8]),
        ("5 mW / 7 MW", ["5 mW", "7 MW"]),
        ("5 ms / 7 m", ["5 ms", "7 m"]),
        ("+1,5 / ±0", [1.5, 0]),
        ("−3 °C / 4,5°C", [-3, 4.5]),
        ("1. / 2. / 10.", [1, 2, 10]),
        ("1.e+02 / 2.5D-01 / -inf", [100, 0.25, float("-inf")]),
        ("01 / 07 / 12", [1, 7, 12]),
        ("WAHR / FALSCH / true", [1, 0, 1]),
        ("1 / n.a. / K.A. / --- / -nan / 2", [1, None, None, None, None, 2]),
        ("1 / : / Err:502 / n.b. / \\N / 2", [1, None, None, None, None, 2]),
        ("2+ / 1- / 3", ["2+", "1-", "3"]),
        ("5 % / 0,07", ["5 %", "0,07"]),
        ("01.01 / 02.01", ["01.01", "02.01"]),
        ("12.03.65 / 1.3.29", [datetime(1965, 3, 12), datetime(2029, 3, 1)]),
        ("1. März 2024 / 02. Mrz 24", [datetime(2024, 3, 1), datetime(2024, 3, 2)]),
        ("Donnerstag, 1. Februar 2024 / 15-Feb-2024", FEBRUARY),
        ("Februar 2024 / Feb 15, 2024", FEBRUARY),
        ("2/1/2024 12:00 AM / 2/15/2024 1:30 PM", [FEBRUARY[0], datetime(2024, 2, 15, 13, 30)]),
        ("Feb 24 / Mrz 24", [FEBRUARY[0], datetime(2024, 3, 1)]),
        ("Feb 24 / Feb 25", ["Feb 24", "Feb 25"]),
        ("02/2024 / 3/2024", [FEBRUARY[0], datetime(2024, 3, 1)]),
        ("1900-01 / 2100-12", [datetime(1900, 1, 1), datetime(2100, 12, 1)]),
        ("4711-01 / 4712-02", ["4711-01", "4712-02"]),
        ("2010-01 / 1020-02", ["2010-01", "1020-02"]),
        ("1/4711 / 2/4711", ["1/4711", "2/4711"]),
        ("01FEB2024 / 15FEB2024", FEBRUARY),
        ("2024-02-01 01:00:00 +0100 / 15.02.2024 - 00:00", FEBRUARY),
        ("01.2024 / 10.2024", ["01.2024", "10.2024"]),
        ("1 / - / k. A. / #DIV/0! / 2", [1, None, None, None, 2]),
        ("01067 / 80331", ["01067", "80331"]),
        ("12345678901234567 / 12345678901234568", ["12345678901234567", "12345678901234568"]),
        ("1,5 / 2.25", ["1,5", "2.25"]),
        ("1 kg / 500 g", ["1 kg", "500 g"]),
        ("DE / NA / -", ["DE", "NA", "-"]),
        ('"zwei / Zeilen" / "a;""b"""', ["zwei\nZeilen", 'a;"b"']),
        ('"1 / 2" / 3 / 4', ["1\n2", "3", "4"]),
        ("01.02.2024 / 15.2.2024", FEBRUARY),
        ("01.02.24 / 15.02.24", FEBRUARY),
        ("01/02/2024 / 15/02/2024", FEBRUARY),
        ("2/1/2024 / 2/15/2024", FEBRUARY),
        ("2024-02-01 / 2024-02-15", FEBRUARY),
        ("2024/02/01 / 2024/02/15", FEBRUARY),
        ("2024/2/1 / 2024-2-15", FEBRUARY),
        ("01.02.2024 / 15.02.2024 13:30", [FEBRUARY[0], datetime(2024, 2, 15, 13, 30)]),
        ("2024-02-01T01:00+01:00 / 2024-02-15T00:00Z", FEBRUARY),
        ("01.02.2024 / 31.02.2024", ["01.02.2024", "31.02.2024"]),
    ],
)
def test_what_a_column_means(cells, values):
    rows = [f"{7 + i % 2};{cell}" for i, cell in enumerate(re.split(r' / (?!Zeilen"|2")', cells))]
    assert get_columns(read_text(" / ".join(["n;x", *rows])))["x"] == values


def test_other_columns_settle_a_thousands_point():
    table = read_text("Datum;Preis;Menge / 01.02.2024;1.234,50;1.200 / 15.02.2024;987,25;950")
    assert get_columns(table) == {
        "Datum": FEBRUARY,
        "Preis": [1234.5, 987.25],
        "Menge": [1200, 950],
    }
    assert [dtype.kind for dtype in table.dtypes] == ["M", "f", "i"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,5;3 / 2,5;4", {"Spalte 1": [1.5, 2.5], "Spalte 2": [3, 4]}),
        ("Titel / a;3 / b;4", {"Spalte 1": ["a", "b"], "Spalte 2": [3, 4]}),
        ("Preis / 1,5 / 2 / 2,5", {"Preis": [1.5, 2, 2.5]}),
        ("Preis netto / 1.5 / 2", {"Preis netto": [1.5, 2]}),
        ("Preis / 1.234,50 / 2,5 / - / 3", {"Preis": [1234.5, 2.5, None, 3]}),
        ("1.5 / 2", {"Spalte 1": [1.5, 2]}),
        ("x,y / 1,5 / 2,5", {"x": [1, 2], "y": [5, 5]}),
        ("a;b / u;v", {"a": ["u"], "b": ["v"]}),
        ("Ort;2020;2021 / Ulm;3;4", {"Ort": ["Ulm"], "2020": [3], "2021": [4]}),
        (
            ";A;;B / ;2020;2021;2020 / u;3;4;5",
            {"Spalte 1": ["u"], "A 2020": [3], "A 2021": [4], "B 2020": [5]},
        ),
        ("x;y / cm;kg / 1;2", {"x cm": [1], "y kg": [2]}),
        ("Ort;y / ;kg / Ulm;2", {"Ort": ["Ulm"], "y kg": [2]}),
        ("Ort;a;b / ;1000;1000 EUR / Ulm;2;3", {"Ort": ["Ulm"], "a 1000": [2], "b 1000 EUR": [3]}),
        (
            "Ort;a;a / ;2010;2020 / ;1000;1000 / Ulm;2;3",
            {"Ort": ["Ulm"], "a 2010 1000": [2], "a 2020 1000": [3]},
        ),
        ("Ort;a;b / ;1;2 / Ulm;7;3", {"Ort": ["Ulm"], "a 1": [7], "b 2": [3]}),
        ("Ort;a;b / ;5;2 / Ulm;7;3", {"Ort": [None, "Ulm"], "a": [5, 7], "b": [2, 3]}),
        (
            "n;a;b / A;<1;ca. 5 / B;2;41 / C;3;48",
            {"n": ["A", "B", "C"], "a": ["<1", "2", "3"], "b": ["ca. 5", "41", "48"]},
        ),
        (
            "Ort;a;b / ;1970; / Ulm;1988;2",
            {"Ort": [None, "Ulm"], "a": [1970, 1988], "b": [None, 2]},
        ),
        ("x;g / ;w / 31;m / 27;w", {"x": [None, 31, 27], "g": ["w", "m", "w"]}),
        ('"t [s]" "Weg" / 0.5 2 / 1.5 7', {"t [s]": [0.5, 1.5], "Weg": [2, 7]}),
        ("Ort  y / Bad Honnef  12 / Ulm  5", {"Ort": ["Bad Honnef", "Ulm"], "y": [12, 5]}),
        (
            "Zeit  T  rel. F / 2024-02-01 00:00  5.5  80 / 2024-02-15 00:00  6.5  75",
            {"Zeit": FEBRUARY, "T": [5.5, 6.5], "rel. F": [80, 75]},
        ),
        ("n Ort  y / A Ulm  5 / B Hof  7", {"n": ["A", "B"], "Ort": ["Ulm", "Hof"], "y": [5, 7]}),
        ('"Preis, netto" / "1,2" / "3"', {"Preis, netto": [1.2, 3]}),
        ("x;y / 1;5 / ####;6 / #ÜBERLAUF!;9 / 2;7", {"x": [1, None, None, 2], "y": [5, 6, 9, 7]}),
        ("x;x;x (2); / 1;2;3;4", {"x": [1], "x (3)": [2], "x (2)": [3], "Spalte 4": [4]}),
        ("Preis $ <b>netto</b> $;y / 1;2", {"Preis $ <b>netto</b> $": [1], "y": [2]}),
        ("n;y / Anna; / Ben;2 / Cem;", {"n": ["Anna", "Ben", "Cem"], "y": [None, 2, None]}),
        ("x;y / -;- / 1;2 / ...;...", {"x": [None, 1, None], "y": [None, 2, None]}),
        ("n;y / A;krank / B;2 / C;3", {"n": ["A", "B", "C"], "y": ["krank", "2", "3"]}),
        ("n;y / A;2 / B;3 / C;krank", {"n": ["A", "B", "C"], "y": ["2", "3", "krank"]}),
        ("x;y / 1;? / ca. 2;3 / 4;5", {"x": ["1", "ca. 2", "4"], "y": [None, 3, 5]}),
        ("x;y / ca. 1;2 / 3;4 / 5;6", {"x": ["ca. 1", "3", "5"], "y": [2, 4, 6]}),
        ("Name;x / A;1 / B;x / C;2", {"Name": ["A", "B", "C"], "x": [1, None, 2]}),
        ("x,y /  / 1,2.5 /  / 4,1", {"x": [1, 4], "y": [2.5, 1]}),
        ("n;y / a;1 / Hinweis: kalt;5", {"n": ["a", "Hinweis: kalt"], "y": [1, 5]}),
        ("x / 1 / 2", {"x": [1, 2]}),
        ("Probe  Masse / A  12,5 / B  15,1", {"Probe": ["A", "B"], "Masse": [12.5, 15.1]}),
        ("Rate: 100 / 0.5 1.5 / 1 2.5", {"Spalte 1": [0.5, 1], "Spalte 2": [1.5, 2.5]}),
        (
            "4.198\t287.702 / 19.469\t9.491",
            {"Spalte 1": [4.198, 19.469], "Spalte 2": [287.702, 9.491]},
        ),
        ("x;y / 2.25;1.125 / 3.5;2.375", {"x": [2.25, 3.5], "y": [1.125, 2.375]}),
        ("n;Diesel / a;1,789 € / b;1,812 €", {"n": ["a", "b"], "Diesel": [1.789, 1.812]}),
        ("1 100 / 2 150 / 3 170", {"Spalte 1": [1, 2, 3], "Spalte 2": [100, 150, 170]}),
        ("1 100,5 / 2 150,25", {"Spalte 1": [1, 2], "Spalte 2": [100.5, 150.25]}),
        ("1990 1995 / 2000 2500", {"Spalte 1": [1990, 2000], "Spalte 2": [1995, 2500]}),
        (";n / 1;a / 2;b", {"Spalte 1": [1, 2], "n": ["a", "b"]}),
        ("Preis / 1 200 / 950", {"Preis": [1200, 950]}),
        ("Masse / 5 kg / 7 kg", {"Masse": [5, 7]}),
        ("# Messung am Montag / 1.5 / 2.5", {"Spalte 1": [1.5, 2.5]}),
        ("# Messung am Montag / 1.500 3 / 2.125 4", {"Spalte 1": [1.5, 2.125], "Spalte 2": [3, 4]}),
        ("#x,y / 1,5 / 2,7", {"x": [1, 2], "y": [5, 7]}),
        ("#;y / 1;5 / 2;7", {"#": [1, 2], "y": [5, 7]}),
        ("Nr;y / #1;5 / #2;7", {"Nr": ["#1", "#2"], "y": [5, 7]}),
        ("x;y / 1;5 / #NV;6 / 2;7", {"x": [1, None, 2], "y": [5, 6, 7]}),
        ('x;n / 1;"a / # b" / 2;c', {"x": [1, 2], "n": ["a\n# b", "c"]}),
        (
            "Zeit s  Weg  Kraft / 0.5  2.5  30 / 1.5  4.5  41",
            {"Zeit s": [0.5, 1.5], "Weg": [2.5, 4.5], "Kraft": [30, 41]},
        ),
        ("t [s] v in m/s / 0.5 2 / 1.5 4", {"t [s]": [0.5, 1.5], "v in m/s": [2, 4]}),
        ('"a" "b" / "1" 0.5 2 / "2" 1.5 7', {"Spalte 1": [1, 2], "a": [0.5, 1.5], "b": [2, 7]}),
        ("a\tb\tc / 1\t\t2 / 3\t4\t", {"a": [1, 3], "b": [None, 4], "c": [2, None]}),
        (
            "Name;100m;200m / A;11;23 / B;12;25",
            {"Name": ["A", "B"], "100m": [11, 12], "200m": [23, 25]},
        ),
        ("1,2,3 / 4,5,7", {"Spalte 1": [1, 4], "Spalte 2": [2, 5], "Spalte 3": [3, 7]}),
        ("x;y / 1,125;3 / 2;4", {"x": [1.125, 2], "y": [3, 4]}),
        (
            "Einkommen;Stand;Ort / $50,000 oder mehr;ledig;A / $10,000 bis $20,000;ledig;B / "
            "$75,000 oder mehr;ledig;C",
            {
                "Einkommen": ["$50,000 oder mehr", "$10,000 bis $20,000", "$75,000 oder mehr"],
                "Stand": ["ledig"] * 3,
                "Ort": ["A", "B", "C"],
            },
        ),
        (
            "n;a;b / A;1;2 / B;fehlt;fehlt / C;3;4",
            {"n": ["A", "B", "C"], "a": ["1", "fehlt", "3"], "b": ["2", "fehlt", "4"]},
        ),
        ("Ort;a;b / ;-;$ / Ulm;2;3", {"Ort": ["Ulm"], "a": [2], "b $": [3]}),
        ("x,y / 1,2 / 3,4 / ___ / © Amt, 2024", {"x": [1, 3], "y": [2, 4]}),
        ("n;y / Müller, Hans;1,5", {"n": ["Müller, Hans"], "y": [1.5]}),
        ("n,y / fiat 128 sport,1 / a;b,2", {"n": ["fiat 128 sport", "a;b"], "y": [1, 2]}),
    ],
)
def test_where_the_table_lies(text, expected):
    assert get_columns(read_text(text)) == expected


@pytest.mark.parametrize(
    ("text", "message", "options", "expected"),
    [
        ("x;y / 1.200;3 / 2.500;4", "„x“.*Zeile 2.*decimal=", {"decimal": ","}, [1200, 2500]),
        ("x;y / 1.200;3 / 2.500;4", "„x“.*Zeile 2.*decimal=", {"decimal": "."}, [1.2, 2.5]),
        ('x,y / "1,200",3', "„x“.*Zeile 2.*decimal=", {"decimal": "."}, [1200]),
        ("x;y / 01/02/2024;3", "„x“, Zeile 2.*dayfirst=", {"dayfirst": True}, FEBRUARY[:1]),
        ("x;y / 02/01/2024;3", "„x“, Zeile 2.*dayfirst=", {"dayfirst": False}, FEBRUARY[:1]),
        ("x;y / 1,200;3,5 / 950;4", "„x“.*Zeile 2.*decimal=", {"decimal": "."}, [1200, 950]),
        ("n;2020;2021 / a;1;2 /  / n;2022;2023 / b;3;4", "Zeile 4.*last=3", {"last": 3}, ["a"]),
        ("Ort;10;20;50 / A;1,5;2;1", "Zeile 1.*header=1", {"header": 1}, ["A"]),
        ("n;y / A;1 / B;2 / C;4 / Bund;7", r"Zeile 5.*skip=\[5]", {"last": 4}, ["A", "B", "C"]),
        ("n,y / A,1.5 / B,2 /  / Amt, 2024", r"Zeile 5.*skip=\[5]", {"last": 4}, ["A", "B"]),
        ("1,5 / 2,5", "„1,5“.*sep=", {"sep": ";"}, [1.5, 2.5]),
        ("Preis / 1 100 / 2 150", "„1 100“.*sep=", {"sep": ";"}, [1100, 2150]),
        ("a b / 1 0.5 2 / 2 1.5 7", "Zeile 2.*header=False", {"header": False}, [1, 2]),
        ("Zeit s  Weg / 1  0.5  2 / 2  1.5  7", "header=False", {"header": False}, [1, 2]),
        (
            "   Zimmer  Miete kalt / 0  2  600 / 1  3  750",
            "header=False",
            {"header": False},
            [0, 1],
        ),
        ("t [s] Weg / 1 0.5 2 / 2 1.5 7", "header=False", {"header": False}, [1, 2]),
        ("n;Uhr / 1.013;08.30 / 2.417;14.45", "„n“.*decimal=", {"decimal": ","}, [1013, 2417]),
        ("n;Tag / 1.013;1.1. / 2.417;2.1.", "„n“.*decimal=", {"decimal": ","}, [1013, 2417]),
        ("Zeit s Weg / 0.5 2 / 1.5 7", "Zeile 2.*header=False", {"header": False}, [0.5, 1.5]),
        (
            "Leute;Breite / 12.345;51.96 / 812;52.03",
            "„Leute“.*decimal=",
            {"decimal": ","},
            [12345, 812],
        ),
        (
            "Leute,Breite / 12.345,51.96 / 812,52.03",
            "„Leute“.*decimal=",
            {"decimal": ","},
            [12345, 812],
        ),
        (
            "Gäste;Tag / 1.013;01.01 / 32.696;02.01",
            "„Gäste“.*decimal=",
            {"decimal": ","},
            [1013, 32696],
        ),
        (
            "Gäste;Tag / 1.013;10.11 / 32.696;11.11",
            "„Gäste“.*decimal=",
            {"decimal": ","},
            [1013, 32696],
        ),
        (
            "Preis\tl\tAuto / 12.500\t1.6\tGolf / 8.900\t1.2\tPolo",
            "„Preis“.*decimal=",
            {"decimal": ","},
            [12500, 8900],
        ),
        ("km,n / 120.000,5 / 85.000,7", "„km“.*decimal=", {"decimal": ","}, [120000, 85000]),
        ("Preis;Breite / 1,250;51.96", "„Preis“.*decimal=", {"decimal": ","}, [1.25]),
        ("Lohn;n / $50,000;a / $7,500;b", "„Lohn“.*decimal=", {"decimal": "."}, [50000, 7500]),
        ("Preis,n / 250.000 €,a", "„Preis“.*decimal=", {"decimal": ","}, [250000]),
        ("Leute;b / 320.946;51.96 / 48.607;51.5", "„Leute“", {"decimal": ","}, [320946, 48607]),
        ("Gäste;Tag / 1.013;1.10 / 2.417;2.10", "„Gäste“", {"decimal": ","}, [1013, 2417]),
        ("n;260;280 / A;0,1;0,25 / B;0,2;0,4", "Zeile 1.*header=1", {"header": 1}, ["A", "B"]),
        ("d;y / 24-02-01;1 / 24-02-15;5", "„d“.*dayfirst=", {"dayfirst": False}, FEBRUARY),
        ("Ort;2020 / Ulm;3", "Zeile 1.*header=1", {"header": 1}, ["Ulm"]),
        ("0,1,2 / 0.5,3,4", "Zeile 1.*header=False", {"header": False}, [0, 0.5]),
        ("x;y / 1;2 / 3;4 /  / a;b / 5;6", "Zeile 5.*last=4", {"last": 4}, [1, 3]),
        ("a;b / 1;2 / 3;4 / a;b / 5;6", "Zeile 4.*header=", {"header": 4}, [5]),
        ("x;y / 1;2 /  / Teil 2 / 5;6", "Zeile 4.*last=3", {"last": 3}, [1]),
        (
            "x;y / 1;2 / 3;4 /  / a;b;c / 5;6;7 / 5;6;8 / 5;6;9",
            "Zeile 5.*last=4",
            {"last": 4},
            [1, 3],
        ),
        ("x;y / 1;2 / 3;4;5 / 6;7", "Zeile 3 hat 3 Zellen.*last=", {"last": 2}, [1]),
        ("x;y / 1;2 / 2;5 / 4;6 / 7;13", "Zeile 5.*Summe.*skip=", {"skip": 5}, [1, 2, 4]),
        ("x;y / 1;2 / 2;5 / 4;6 / ;13", "Zeile 5.*Summe.*keep=", {"keep": 5}, [1, 2, 4, None]),
    ],
)
def test_a_question_and_its_answer(text, message, options, expected):
    with pytest.raises(InvalidValueError, match=message):
        read_text(text)
    assert next(iter(get_columns(read_text(text, **options)).values())) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    data = "Größe;Preis €\r\n1,5;2\r\n".encode(encoding)
    assert get_columns(read_table(memoryview(data))) == {"Größe": [1.5], "Preis €": [2]}


def test_rare_signs_do_not_garble_utf8():
    text = "Ort,Preis / Köln,1234.5 / Bad Tölz,987.25 / Kiel,−2.5"
    assert get_columns(read_text(text))["Ort"] == ["Köln", "Bad Tölz", "Kiel"]


def test_an_official_export_and_the_account_of_it(tmp_path):
    path = tmp_path / "Übung 1.csv"
    lines = "Tabelle 1\nErnte;;;\n;;Menge;Änderung\n;;t;in (%)\n2023;Mai;60,5;.\n;Juni;61,0;0,8\n"
    path.write_bytes(f"{lines};Juli;...;...\n______\n© Amt, 2024\n".encode("cp1252"))
    table = read_table(path)
    assert get_columns(table) == {
        "Spalte 1": [2023, None, None],
        "Spalte 2": ["Mai", "Juni", "Juli"],
        "Menge t": [60.5, 61, None],
        "Änderung in (%)": [None, 0.8, None],
    }
    assert table.attrs["reading"] == [
        "Trennzeichen: Semikolon.",
        "Über der Tabelle übersprungen: Zeilen 1 bis 2 („Tabelle 1“ …).",
        "Spaltennamen: Zeilen 3, 4.",
        "Unter der Tabelle übersprungen: Zeilen 8 bis 9 („______“ …).",
        "Dezimalzeichen ist das Komma.",
        "Als Lücke gelesen: „.“, „...“.",
        "Spalte „Spalte 2“ ist Text.",
    ]


def test_a_stray_word_is_named_with_its_line():
    text = 'n;y / "zwei / Zeilen";1 /  / a;2 / b;defekt / c;3'
    assert "„y“ bleibt Text: „defekt“ in Zeile 6" in get_notes(read_text(text))
    assert get_columns(read_text(text, missing=["defekt"]))["y"] == [1, 2, None, 3]


def test_a_mark_with_a_thousands_point():
    assert get_columns(read_text("x;y / 1,5;-9.999 / 2;1.200", decimal=",", missing=-9999))[
        "y"
    ] == [
        None,
        1200,
    ]


def test_the_unit_is_reported_as_written():
    assert "„l/100km“" in get_notes(read_text("n;x / a;5,3 l/100km / b;7 l/100km"))


def test_a_numeric_mark_does_not_match_other_numbers_of_its_shape():
    table = read_text("x;y / -999;5 kg / -123;-999 / 7;2 kg", missing=[-999])
    assert get_columns(table) == {"x": [None, -123, 7], "y": [5, None, 2]}
    assert "Als Lücke gelesen: „-999“." in get_notes(table)


@pytest.mark.parametrize("missing", [[-999], -999, "-999", [-999.0], ["-999,0"]])
def test_a_number_as_a_mark_has_many_spellings(missing):
    table = read_text("t;T / 1;12,5 / 2;-999,0 / 3;−999,00", missing=missing)
    assert get_columns(table)["T"] == [12.5, None, None]
    assert "Achtung" not in get_notes(table)


def test_marks_reach_text_and_dates_and_an_idle_one_is_reported():
    text = "n;Tag / a;01.02.2024 / leer;31.12.9999 / c;15.02.2024"
    table = read_text(text, missing=["leer", "31.12.9999", -99])
    assert get_columns(table) == {"n": ["a", None, "c"], "Tag": [FEBRUARY[0], None, FEBRUARY[1]]}
    assert "in keiner Zelle: „-99“." in get_notes(table)


@pytest.mark.parametrize("word", ["nicht  da", "zu\u00a0alt", "it's", "<0,5", "a\\b", "lang" * 20])
def test_advice_works_when_copied_from_a_page(word):
    text = f"n;y / a;1 / b;{word} / c;weg / d;kaputt / e;5 / f;9 / g;2"
    shown = " ".join(get_notes(read_text(text, missing="weg")).split())
    advice = ast.literal_eval(re.search(r"missing=(\[.*\])", shown)[1])
    assert get_columns(read_text(text, missing=advice))["y"] == [1, None, None, None, 5, 9, 2]


def test_short_rows_are_named():
    table = read_text("x;y;z / 1;2;3 / 4;5 / 6;7;9")
    assert get_columns(table)["z"] == [3, None, 9]
    assert "aufgefüllt: Zeile 3" in get_notes(table)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"", {}, "leer"),
        (b" \n;;\n", {}, "leer"),
        (b"x;y\n", {}, "keine Daten"),
        (bytes(range(256)), {}, "weder Text"),
        (bytes(range(128)), {}, "weder Text"),
        (b'x;y\n"1;2\n3;4\n', {}, "Zeile 2.*Anführungszeichen"),
        (b'x;y\n"a;2\n"b;4\n', {}, "Zeile 2.*Anführungszeichen"),
        (b"x,y\n1,5,2,5\n3,5,4,5\n", {}, "Zeile 2 hat 4 Zellen"),
        (b"x  y  z\n1  2  3\n4     6\n7  8  2\n", {}, "Zeile 3 fehlt eine Zelle"),
        (b"x;y\n1;2\n", {"header": 9}, "Zeile 9"),
        (b"x;y\n1;2\n", {"header": 0}, "ab 1"),
        (b"x;y\n1;2\n", {"decimal": ";"}, "decimal"),
        (b"x;y\n1;2\n", {"sep": ";;"}, "sep"),
        (b"1;" * 2001, {}, "2000 Spalten"),
        (b"1;" * 1999 + b"\n1" * 13_000, {}, "000 Zellen"),
        (b"1\n" * 2_000_001, {}, "000 Zeilen"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refusals(data, options, message):
    with pytest.raises(InvalidValueError, match=message):
        read_table(data, **options)


def test_a_wide_table_is_not_measured_by_its_decimal_commas():
    assert read_text(" / ".join([";".join(["1,5"] * 2000), ";".join(["2,25"] * 2000)])).shape == (
        2,
        2000,
    )


def test_the_lines_outside_header_and_last_are_reported_and_not_parsed():
    table = read_text('"offen / x;y / 1,5;3 / 2,5;4 / 7;8 / "auch', header=2, last=4)
    assert get_columns(table) == XY
    assert "Über der Tabelle übersprungen: Zeile 1" in get_notes(table)
    assert "Unter der Tabelle übersprungen: Zeilen 5 bis 6" in get_notes(table)


def test_a_missing_or_oversized_file(tmp_path):
    path = tmp_path / "daten.csv"
    with pytest.raises(FileNotFoundError, match="daten.csv"):
        read_table(path)
    with path.open("wb") as file:
        file.truncate(limits.MAX_MEGABYTES * 10**6 + 1)
    with pytest.raises(InvalidValueError, match="200 MB"):
        read_table(path)


def test_an_unlabelled_row_of_dashes_below_the_names_holds_units():
    table = read_text("Ort;x;y / ;-;- / Köln;1;5 / Bonn;4;7", zero="-")
    assert get_columns(table) == {"Ort": ["Köln", "Bonn"], "x": [1, 4], "y": [5, 7]}


def test_a_year_in_the_first_row_of_each_group_draws_advice_that_fills_it():
    table = read_text("Jahr;Monat;y / 2023;Jan;5 / ;Feb;7 / ;Mär;4 / 2024;Jan;9 / ;Feb;3")
    exec(get_notes(table).partition("füllt ")[2].partition(" die Lücken")[0], {"table": table})
    assert table["Jahr"].tolist() == [2023, 2023, 2023, 2024, 2024]
    assert "ffill" not in get_notes(read_text("Jahr;y / 2023;5 / ;7 / 2024;9"))


def test_a_whole_column_is_never_suggested_as_missing():
    assert "missing=" not in get_notes(read_text("Saison;y / 2008-09;1 / 2009-10;5 / 2010-11;2"))
