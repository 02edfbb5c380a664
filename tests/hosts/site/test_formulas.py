"""Formulas on the website's pages, and in the cards that its Python computes."""

import json
import re

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from reglab.hosts.site.browser.page_names import START_NOTEBOOK_STEM
from reglab.hosts.site.builder.book import write_pages
from reglab.hosts.site.builder.runtime import run_in_pyodide
from reglab.hosts.site.builder.toolchain import ensure_wheels
from reglab.markup.markdown import render_markdown
from reglab.resources import PACKAGE
from support.formulas import EXPECTED_DERIVATION, MACRO_CELLS, MEASURE_DERIVATION, list_card_texts
from support.website import locate_card, open_site_page


@pytest.mark.node
def test_pyodide_converts_every_formula_of_a_card_as_cpython_does(tmp_path):
    texts = list_card_texts()
    script = tmp_path / "render_texts.py"
    script.write_text("""
import json, sys
sys.dont_write_bytecode = True
from reglab.markup.markdown import render_markdown
def main(texts_json):
    return json.dumps([render_markdown(text) for text in json.loads(texts_json)])
""")
    output = run_in_pyodide(script, json.dumps(texts), [PACKAGE.parent, ensure_wheels()])
    assert json.loads(output) == [render_markdown(text) for text in texts]


def test_a_page_keeps_macros_and_the_build_names_invalid_formulas(page, site, tmp_path):
    texts = ["# Kurs", *MACRO_CELLS, r"## Fehler" "\n\n" r"$\unbekannt$"]
    notebook = new_notebook(cells=[new_markdown_cell(text) for text in texts])
    (source := tmp_path / "source").mkdir()
    warnings = write_pages({START_NOTEBOOK_STEM: notebook}, source, tmp_path / "site", "live")
    assert r"In „index“: Die Formel \unbekannt lässt sich nicht setzen" in warnings
    assert warnings.count("Die Formel") == 1
    html = (tmp_path / "site" / "index.html").read_text(encoding="utf-8")
    page.set_content(re.sub(r"(?s)<script.*?</script>", "", html))  # formulas need none
    page.add_style_tag(path=next(site.glob("live-*/site.css")))
    assert page.locator("section#herleitung").evaluate(MEASURE_DERIVATION) == EXPECTED_DERIVATION


def test_the_worker_converts_the_formulas_of_a_hint(page, server):
    open_site_page(page, server.url + "index.html")
    card = locate_card(page, "exercise:warm_up")
    card.locator("[data-action=hint]").click()
    expect(card.locator("math mi")).to_have_text("x")
