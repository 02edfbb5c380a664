"""What is written comes back, and a row far down is read like one near the top."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.errors import InvalidValueError
from reglab.tables import read_table
from reglab.tables.questions import ReadingQuestion

quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)
cents = st.integers(-(10**9), 10**9)
words = st.text('äöüßÄ€abc ;,"\n', max_size=8).map(lambda text: f"W{text}t")


@quick
@given(
    rows=st.lists(st.tuples(words, cents, cents), min_size=1, max_size=3),
    sep=st.sampled_from(";,\t"),
    german=st.booleans(),
    grouping=st.sampled_from(["", ","]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    title=st.sampled_from(["", "Preise, netto\r\n", "Preise 2024\r\n\r\n"]),
)
def test_what_is_written_comes_back(rows, sep, german, grouping, encoding, title):
    signs = str.maketrans(",.", ".," if german else ",.")
    file = io.StringIO()
    writer = csv.writer(file, delimiter=sep)
    writer.writerow(["Name", "Größe", "Preis €"])
    for word, *numbers in rows:
        writer.writerow([word, *(f"{n / 100:{grouping}.2f}".translate(signs) for n in numbers)])
    table = read_table((title + file.getvalue()).encode(encoding))
    assert list(table) == ["Name", "Größe", "Preis €"]
    assert table.to_numpy().tolist() == [[word, a / 100, b / 100] for word, a, b in rows]


@settings(quick, max_examples=300)
@given(st.text('01259,.;\t "\n\n-ax%#€e', max_size=40))
def test_any_text_gives_a_table_or_a_message_of_our_own(text):
    try:
        table = read_table(text.encode())
    except InvalidValueError as error:
        assert "Zeile" in str(error) or "Datei" in str(error) or "Daten" in str(error)
    else:
        assert len(table) > 0 and table.columns.is_unique


@quick
@given(
    rows=st.lists(st.tuples(*[st.floats(allow_nan=False)] * 3), min_size=1, max_size=4),
    spelling=st.sampled_from(["%.18e", "%.17g", "%12.4E", "%+.8g"]),
    delimiter=st.sampled_from([" ", "\t", "\t\t", "   ", ",", ", "]),
    header=st.sampled_from(["t x y", "Lauf 3, am Montag gemessen\n"]),
)
def test_what_savetxt_writes_is_read_as_loadtxt_reads_it(rows, spelling, delimiter, header):
    file = io.StringIO()
    np.savetxt(file, rows, spelling, delimiter, header=header)
    text = file.getvalue()
    expected = np.loadtxt(io.StringIO(text), delimiter="," if "," in delimiter else None, ndmin=2)
    table = read_table(text.encode(), last=text.count("\n"))  # random rows may be totals
    assert table.to_numpy(float).tolist() == expected.tolist()


@quick
@given(st.text("äöüßÄÖÜé€°µ²§–„“−≤λ", min_size=1, max_size=4))
def test_the_encoding_does_not_depend_on_the_language(name):
    text = f"{name}n;y\n1;2\n"
    for encoding in ["utf-8", "utf-8-sig", "utf-16", "cp1252"]:
        data = text.encode(encoding, "replace")
        # Two letters of cp1252 may by accident be one of UTF-8, which then has to win.
        if encoding != "cp1252" or "\ufffd" in data.decode(errors="replace"):
            assert read_table(data).columns[0] == data.decode(encoding).split(";")[0]


CELLS = ["", "1", "2", "3", "2,5", "1.200", "2020", "-", "a", "b", "kg", "Summe", "MW", "x"]


@settings(quick, max_examples=200)
@given(
    rows=st.lists(st.lists(st.sampled_from(CELLS), max_size=3), min_size=1, max_size=7),
    sep=st.sampled_from("; "),
    choices=st.randoms(use_true_random=False),
)
def test_no_answer_leads_back_to_its_question(rows, sep, choices):
    data, arguments, asked = "\n".join(map(sep.join, rows)).encode(), {}, []
    while True:
        try:
            read_table(data, **arguments)
        except ReadingQuestion as question:
            assert (question.text, arguments) not in asked
            asked.append((question.text, arguments))
            arguments = arguments | choices.choice(question.answers).arguments
        except InvalidValueError as error:
            assert "Daten" in str(error) or "leer" in str(error)
            return
        else:
            return


def make_long_file(line):
    rows = [f"Ort {i};{i},5;{i % 7}" for i in range(220)]
    return "\n".join(["Titel", "n;x;k", *rows, line]).encode()


def test_a_regular_file_is_read_as_pandas_reads_it():
    data = make_long_file('"a;b";;3')
    expected = pd.read_csv(io.BytesIO(data), sep=";", decimal=",", skiprows=1)
    pd.testing.assert_frame_equal(read_table(data), expected)


@pytest.mark.parametrize("after", ["", "\nz;1,5;2"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("a;2.25;1", ["a", "2.25", 1]),
        ("a;1.200;1", ["a", 1200, 1]),
        ("a;1;1.200", ["a", 1, 1200]),
        ("a;1;007", ["a", 1, "007"]),
        ("a;- ;1", ["a", None, 1]),
        ("a;nan;1", ["a", None, 1]),
        ("a;inf;1", ["a", float("inf"), 1]),
        ("a;1", ["a", 1, None]),
        ("a;1;2;;", ["a", 1, 2]),
        ("a;;", ["a", None, None]),
        ('"a\nb";1;2', ["a\nb", 1, 2]),
        ('27";1;2', ['27"', 1, 2]),
        (" a ; 1 ; 2 ", ["a", 1, 2]),
        ("a;1;12345678901234567", ["a", 1, "12345678901234567"]),
        ("a;0,000000000000000000123;1", ["a", 1.23e-19, 1]),
        ("a;True;1", ["a", "True", 1]),
        ("a\0b;1;2", ["a\ufffdb", 1, 2]),
        ("NA;1;2", ["NA", 1, 2]),
        (";1;2", [None, 1, 2]),
        ("\n;;\n;\t;\na;1;2", ["a", 1, 2]),
    ],
)
def test_a_row_below_the_sample(line, expected, after):
    table = read_table(make_long_file(line + after))
    assert len(table) == 221 + bool(after)
    assert [None if pd.isna(cell) else cell for cell in table.iloc[220]] == expected


@pytest.mark.parametrize("line", [";;", "Summe;24200;654", "n;x;k", "Quelle: Amt", "©;a;b;c;d"])
def test_a_footer_below_the_sample(line):
    pd.testing.assert_frame_equal(read_table(make_long_file(line)), read_table(make_long_file("")))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a;1;1,200", "„k“.*Zeile 223.*decimal="),
        ("a;1;2;3", "Zeile 223 hat 4 Zellen"),
        ("a;1\nb;1;2;3", "Zeile 224 hat 4 Zellen"),
        ('"a\nb";1;2\n;;;3', "Zeile 225 hat 4 Zellen"),
        ("n;y;k", "Zeile 223.*zweite Tabelle"),
        ('"a;1;2', "Zeile 223.*Anführungszeichen"),
    ],
)
def test_a_question_below_the_sample(line, message):
    with pytest.raises(ValueError, match=message):
        read_table(make_long_file(line + "\nz;1,5;2"))
