import io
import zipfile
from datetime import date, datetime

import openpyxl
import pandas as pd
import pytest
import xlwt

from reglab.errors import InvalidValueError
from reglab.tables import limits, read_table


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_typed_cells_beside_text_cells():
    rows = [
        [],
        [None, "Titel"],
        [None, "Tag", "x", "PLZ", "y"],
        [None, date(2024, 2, 1), 1.234, "01067", 1],
        [None, datetime(2024, 2, 2, 8, 30), "2,5", "80331", 0],
        [None, "Summe", 3.734],
    ]
    table = read_table(memoryview(workbook(Daten=rows)))
    assert table.to_dict("list") == {
        "Tag": [datetime(2024, 2, 1), datetime(2024, 2, 2, 8, 30)],
        "x": [1.234, 2.5],
        "PLZ": ["01067", "80331"],
        "y": [1, 0],
    }
    assert "Spaltennamen: Zeile 3." in table.attrs["reading"]


def test_cells_survive_the_way_through_text():
    rows = [["Preis\nnetto", "Text"], [1.234, 'a\t"b"\nc'], [1e-7, 1.5], [2, "d"], ["Quelle: Amt"]]
    table = read_table(workbook(Daten=rows), decimal=",")
    assert table.to_dict("list") == {
        "Preis\nnetto": [1.234, 1e-7, 2],
        "Text": ['a\t"b"\nc', "1.5", "d"],
    }
    assert "Unter der Tabelle übersprungen: Zeile 5 („Quelle: Amt“)." in table.attrs["reading"]


def test_no_cell_is_a_comment():
    table = read_table(workbook(Daten=[["#", "y"], [1, 2], ["# 2", 5], [3, "4 # ca."], [4, 7]]))
    assert table.to_dict("list") == {"#": ["1", "# 2", "3", "4"], "y": ["2", "5", "4 # ca.", "7"]}


def test_codes_stay_text_without_a_header():
    table = read_table(workbook(Daten=[["01067", 1.5], ["80331", 2]]))
    assert list(table["Spalte 1"]) == ["01067", "80331"]


def test_years_as_names():
    table = read_table(workbook(Daten=[["Ort", 2020, 2021], ["Ulm", 3, 4.5]]))
    assert table.to_dict("list") == {"Ort": ["Ulm"], "2020": [3], "2021": [4.5]}


def test_a_word_among_numbers_is_named():
    table = read_table(workbook(Daten=[["x", "y"], [1, 2.5], [2, "defekt"], [4, 3]]))
    assert list(table["y"]) == ["2.5", "defekt", "3"]
    assert any("„defekt“ in Zeile 3" in note for note in table.attrs["reading"])


def test_a_number_as_the_mark_for_a_gap():
    table = read_table(workbook(Daten=[["x", "y"], [1, 2.5], [2, -999]]), missing=[-999])
    assert list(table["y"].isna()) == [False, True]


def test_ambiguous_text_among_numbers():
    with pytest.raises(ValueError, match="„y“.*Zeile 3.*decimal="):
        read_table(workbook(Daten=[["x", "y"], [1, 2.5], [2, "1.200"]]))


def test_sheets():
    data = workbook(Leer=[], Info=[["Hinweise"]], A=[["a"], [1], [2]], B=[["b"], [3], [4]])
    table = read_table(data)
    assert list(table) == ["a"]
    assert any("sheet=" in note and "„B“" in note for note in table.attrs["reading"])
    assert list(read_table(data, sheet="B")) == list(read_table(data, sheet=4)) == ["b"]
    with pytest.raises(ValueError, match="„A“, „B“"):
        read_table(data, sheet="C")
    with pytest.raises(ValueError, match="leer"):
        read_table(data, sheet="Leer")


def test_an_archive_that_unpacks_too_large(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_MEGABYTES", 1)
    file = io.BytesIO(workbook(Daten=[["x"], [1]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/filler.xml", b" " * 2_000_000)
    with pytest.raises(ValueError, match="Entpacken"):
        read_table(file.getvalue())


def test_a_far_off_cell():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["AZ1000000"] = 1
    file = io.BytesIO()
    book.save(file)
    with pytest.raises(ValueError, match="Zellen"):
        read_table(file.getvalue())


def ods(**sheets):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="odf") as book:
        for name, rows in sheets.items():
            pd.DataFrame([dict(enumerate(row)) for row in rows]).to_excel(
                book, sheet_name=name, header=False, index=False
            )
    return file.getvalue()


def xls(**sheets):
    book, file = xlwt.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                spelling = "DD.MM.YYYY" if isinstance(cell, date) else "General"
                sheet.write(i, j, cell, xlwt.easyxf(num_format_str=spelling))
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("save", [workbook, ods, xls])
def test_every_format_gives_the_same_table(save):
    rows = [
        ["Messung"],
        ["Tag", "Größe", "Ort", "ok"],
        [date(1965, 3, 12), 1.234, "Köln", True],
        [date(2024, 2, 1), 1200, "Ulm", False],
    ]
    table = read_table(save(Deckblatt=[["Bericht"], ["Jahr", 2024], ["Fassung", 3]], Daten=rows))
    assert table.to_dict("list") == {
        "Tag": [datetime(1965, 3, 12), datetime(2024, 2, 1)],
        "Größe": [1.234, 1200],
        "Ort": ["Köln", "Ulm"],
        "ok": [1, 0],
    }
    assert "Spaltennamen: Zeile 2." in table.attrs["reading"]


@pytest.mark.parametrize(
    "cover",
    [[["Bericht"], [2024], [3]], [["Jahr", 2024, "Nr.", 3]], [["Stand", date(2024, 2, 1)], [7]]],
)
def test_a_cover_is_passed_over(cover):
    assert list(read_table(workbook(A=cover, B=[["x", "y"], [1, 2], [3, 5]]))) == ["x", "y"]


def test_a_small_table_is_no_cover():
    small, large = [["n", "y"], ["a", 1], ["b", 5], ["c", 2]], [["u", "v"], *[[1, 2]] * 50]
    assert list(read_table(workbook(A=small, B=large))) == ["n", "y"]


@pytest.mark.parametrize("save", [workbook, ods, xls])
def test_a_damaged_workbook(save):
    data = save(Daten=[["x"], [1]])
    with pytest.raises(InvalidValueError, match="beschädigt"):
        read_table(data[: len(data) // 3])
