"""The preview of a file's lines: what it shows, and how its clicks reach `open_table`."""

import re
from html import escape, unescape

import numpy as np
import openpyxl
import pytest

import reglab
from reglab.errors import InvalidValueError
from reglab.tables.reader import Role

PRICES = "Preisliste\nLeistung;Minuten;Preis\nFärben;90;65\nFöhnen;20;18\nWaschen;10;8\n"
SHOP = f"{PRICES}Summe;120;91\nQuelle: Aushang\n"


@pytest.fixture
def write_file(tmp_path):
    def write(text, name="t.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def open_card(path, **options):
    try:
        return reglab.overview(reglab.open_table(path, **options))
    except InvalidValueError as error:
        return error.card


def click(card, label):
    (action,) = re.findall(rf'data-action="([^"]*)"[^>]*>{label}<', card.render_html())
    card.handle_action(action, {})


def get_roles(card):
    pressed = re.findall(r'"role:(\d+):(\w+)" aria-pressed="true"', card.render_html())
    return {int(line): role for line, role in pressed}


def run_code(card):
    namespace = {"reglab": reglab}
    exec(unescape(re.search(r"<pre[^>]*>(.*?)</pre>", card.render_html())[1]), namespace)
    return namespace["table"]


def test_preview_shows_each_role(write_file):
    roles = get_roles(open_card(write_file(SHOP)))
    assert list(roles.values()) == ["title", "header", "data", "data", "data", "total", "note"]


@pytest.mark.parametrize("role", Role)
@pytest.mark.parametrize("line", range(1, 8))
def test_click_sets_the_role_or_is_refused_and_the_code_agrees(write_file, line, role):
    path = write_file(SHOP)
    card = open_card(path)
    card.handle_action(f"role:{line}:{role}", {})
    if (line, role) in {(1, Role.DATA), (6, Role.HEADER), (7, Role.HEADER)}:
        assert "Nicht übernommen" in card.render_html()
        assert len(reglab.open_table(path)) == 3
        return
    while 'data-action="answer:0"' in card.render_html() and line not in get_roles(card):
        card.handle_action("answer:0", {})
    assert get_roles(card)[line] == get_roles(open_card(path))[line] == role
    if 'data-action="answer:0"' not in card.render_html():
        assert reglab.open_table(path).equals(run_code(card))


def test_answer_applies_to_the_same_content_only(write_file, capsys):
    text = f"{PRICES}Schnitt;35;29\n"
    path = write_file(text)
    click(open_card(path), "Nein, Daten")
    assert list(reglab.open_table(write_file(text, "Kopie.csv"))["Preis"]) == [65, 18, 8, 29]
    assert "keep=[6]" in capsys.readouterr().out
    write_file(text.replace("29", "27"))
    with pytest.raises(InvalidValueError, match="Zeile 6"):
        reglab.open_table(path)


def test_reset_brings_the_question_back(write_file):
    path = write_file("x;y\n1.200;3\n2.500;4\n")
    click(card := open_card(path), "Tausender")
    assert list(reglab.open_table(path)["x"]) == [1200, 2500]
    click(card, "Wahl zurücksetzen")
    with pytest.raises(InvalidValueError, match="Tausender"):
        reglab.open_table(path)


def test_click_overrides_the_code_until_the_code_changes(write_file):
    path = write_file("x;y\n1;5\n2;3\n4;9\n8;1\n")
    open_card(path, skip=[2]).handle_action("role:3:note", {})
    assert list(reglab.open_table(path, skip=[2])["x"]) == [4, 8]
    assert list(reglab.open_table(path, skip=[5])["x"]) == [1, 2, 4]


def test_outdated_card_reloads_and_applies_nothing(write_file):
    path = write_file("x;y\n1;5\n2;3\n4;9\n8;1\n")
    first, second = open_card(path), open_card(path)
    first.handle_action("role:2:note", {})
    second.handle_action("role:3:note", {})
    assert list(reglab.open_table(path)["x"]) == [2, 4, 8]
    assert get_roles(second)[2] == "note"


@pytest.mark.parametrize(("label", "slope"), [("Er heißt null", 0.586), ("Der Wert fehlt", 0.715)])
def test_dash_is_asked_about_before_a_fit(write_file, label, slope):
    values = ["-"] * 5 + [2, 1, 3, 2, 4, 4, 6, 5, 7, 8]
    path = write_file("x;y\n" + "".join(f"{x};{y}\n" for x, y in enumerate(values, 1)))
    click(open_card(path), label)
    table = reglab.open_table(path).dropna()
    assert np.polyfit(table["x"], table["y"], 1)[0] == pytest.approx(slope, abs=5e-4)


def test_sheet_change_discards_the_line_choices(tmp_path):
    book = openpyxl.Workbook()
    for sheet, name in (book.active, "a"), (book.create_sheet("Zwei"), "b"):
        for row in [name, "y"], [1, 2.5], [2, 9], [7, 4]:
            sheet.append(row)
    book.save(path := tmp_path / "t.xlsx")
    card = open_card(path)
    assert "1\t2.5" in card.render_html()
    card.handle_action("role:2:note", {})
    assert len(reglab.open_table(path, sheet="Zwei")) == 3
    click(card, "Zwei")
    assert list(reglab.open_table(path)["b"]) == [1, 2, 7]


def test_large_file_previews_its_edges_and_a_requested_line(write_file):
    card = open_card(write_file("x;y\n" + "".join(f"{i};{i * i % 97}\n" for i in range(5000))))
    assert list(get_roles(card)) == [1, 2, 3, 4, 5000, 5001]
    card.handle_action("show", {"line": "2500"})
    assert get_roles(card)[2500] == "data"
    card.handle_action("show", {"line": "viele"})
    assert "von 1 bis 5001" in card.render_html()


def test_markup_in_the_file_stays_text(write_file):
    markup = "<img src=x onerror=alert(1)>"
    card = open_card(write_file(f"{markup}\n{markup};y\n1.200;3\n2.500;4\n", "a&b.csv"))
    pages = [card.render_html(), card.render_static_html()]
    click(card, "Tausender")
    for html in [*pages, card.render_html(), card.render_static_html()]:
        assert escape(markup) in html and "<img" not in html


def test_summary_shows_the_edited_table(write_file):
    table = reglab.open_table(write_file(SHOP))
    table["Stunden"] = table["Minuten"] / 60
    assert "Stunden" in reglab.overview(table).render_html()
