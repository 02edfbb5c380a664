"""A file's question and the roles of its lines in JupyterLab, by mouse and by keyboard."""

from playwright.sync_api import expect

from support.jupyterlab import run_all_cells

PRICE_LIST = """Preise $ <b>netto</b> $

Leistung;Minuten;Preis
Färben;90;65
Föhnen;20;18
Waschen;10;8
Schnitt;35;29
Quelle: Aushang
"""


def test_question_is_answered_by_click_and_a_role_changed_by_keyboard(
    page, run_cells, notebook_directory
):
    (notebook_directory / "preise.csv").write_text(PRICE_LIST, encoding="utf-8")
    run_cells(
        'table = reglab.open_table("preise.csv")\nreglab.overview(table)',
        'print("Summe der Preise:", table["Preis"].sum())',
    )
    card, outputs = page.locator(".reglab-card"), page.locator(".jp-OutputArea")
    expect(card).to_contain_text("Zeile 7 („Schnitt“)", timeout=60_000)
    expect(card).to_contain_text("Preise $ <b>netto</b> $")
    card.get_by_role("button", name="Nein, Daten").click()
    expect(card).to_contain_text('reglab.read_table("preise.csv", keep=[7])')
    run_all_cells(page)
    expect(outputs.filter(has_text="Summe der Preise: 120")).to_have_count(1)

    roles = card.get_by_role("group", name="Rolle von Zeile 4")
    roles.get_by_role("button", name="Summe").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(roles.get_by_role("button", name="Notiz", pressed=True)).to_be_focused()
    expect(card).to_contain_text("keep=[7], skip=[4]")
    card.get_by_label("Weitere Zeile").fill("99")
    page.keyboard.press("Enter")
    expect(card).to_contain_text("Zeilennummer von 1 bis 8")
    run_all_cells(page)
    expect(outputs.filter(has_text="Summe der Preise: 55")).to_have_count(1)
    assert card.locator("mjx-container").count() == 0
