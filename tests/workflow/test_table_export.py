"""`reglab.write_table`, read back with calamine, and the protection of existing files."""

import datetime
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import reglab
from reglab.manifest import compute_digest, record_digests

TABLE = pd.DataFrame({"x": [1.5]})


def write_and_read(table, directory):
    saved = reglab.write_table(table, directory / "tabelle.xlsx")
    with CalamineWorkbook.from_path(saved.path) as workbook:
        return workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()


def test_text_stays_text(tmp_path):
    texts = ["=1+1", "{=A1}", "@x", "+49 30", "007", "1-2", "1,5", "Größe €", " a\nb ", "WAHR"]
    texts += ["https://example.org", "<r><t>a</t>&</r>", "_x0041_"]
    rows = write_and_read(pd.DataFrame({"=Name": texts}), tmp_path)
    assert rows == [[text] for text in ["=Name", *texts]]
    with zipfile.ZipFile(tmp_path / "tabelle.xlsx") as archive:
        sheet = archive.read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.lists(st.text(st.characters(exclude_categories=["C"]), min_size=1), min_size=1))
def test_any_printable_text_is_read_back_unchanged(tmp_path_factory, texts):
    rows = write_and_read(pd.DataFrame({"a": texts}), tmp_path_factory.mktemp("text"))
    assert [text for (text,) in rows[1:]] == texts


def test_each_type_keeps_its_value(tmp_path):
    table = pd.DataFrame(
        {
            "Zahl": [1234.5, np.nan, np.inf],
            "Kennung": pd.array([7, None, 12345678901234567], "Int64"),
            "Ja": pd.array([True, None, False], "boolean"),
            "Tag": pd.to_datetime(["2024-02-01", None, "1881-01-01"]),
            "Zeit": pd.to_datetime(["2024-02-01 13:30"] * 3).tz_localize("Europe/Berlin"),
            "Art": pd.Categorical(["a", None, "b"]),
        }
    )
    time = datetime.datetime(2024, 2, 1, 13, 30)
    assert write_and_read(table, tmp_path)[1:] == [
        [1234.5, 7, True, datetime.date(2024, 2, 1), time, "a"],
        ["", "", "", "", time, ""],
        ["inf", "12345678901234567", False, "1881-01-01 00:00:00", time, "b"],
    ]


def test_the_index_is_written_unless_it_only_numbers_the_rows(tmp_path):
    assert write_and_read(TABLE.set_axis([17]), tmp_path) == [["x"], [1.5]]
    named = TABLE.set_axis(pd.Index([17], name="x"))
    assert write_and_read(named, tmp_path) == [["x", "x"], [17, 1.5]]
    assert write_and_read(TABLE.set_axis(["Bonn"]), tmp_path)[1] == ["Bonn", 1.5]


@pytest.mark.parametrize("origin", ["user", "course", "edited result"])
def test_only_an_unedited_result_is_replaced(tmp_path, origin):
    path = tmp_path / "tabelle.xlsx"
    if origin == "edited result":
        reglab.write_table(TABLE, path)
    path.write_bytes(b"Messwerte")
    if origin == "course":
        record_digests(tmp_path, {path.name: compute_digest(b"Messwerte")})
    with pytest.raises(ValueError, match="gibt es schon"):
        reglab.write_table(TABLE, path)
    assert path.read_bytes() == b"Messwerte"


@pytest.mark.parametrize(
    ("table", "name", "message"),
    [
        (TABLE, "a.csv", "muss auf .xlsx enden, etwa „a.xlsx“"),
        (TABLE, "fehlt/a.xlsx", "Den Ordner .* gibt es nicht"),
        (TABLE, "", "ist ein Ordner"),
        ([1.5], "a.xlsx", "DataFrame"),
        (pd.DataFrame({"a": ["x" * 32_768]}), "a.xlsx", "Zeile 1, Spalte „a“ ist zu lang"),
        (pd.DataFrame({"a": np.zeros(2**20, bool)}), "a.xlsx", "Excel fasst"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(tmp_path, table, name, message):
    with pytest.raises((ValueError, TypeError), match=message):
        reglab.write_table(table, tmp_path / name)
    assert not list(tmp_path.iterdir())
