"""A figure on a lecturer's table of 100,000 rows, which `conftest.write_lecture` writes."""

import base64
import json

import pandas as pd
from playwright.sync_api import expect
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

import reglab
from reglab.formatting import format_number
from support.website import LECTURE_PAGE, open_site_page, read_figure_data


def test_it_is_live_and_small_and_publishes_only_its_two_columns(site, server, page):
    table = pd.read_csv(site.parent / "eigene" / "gross.csv")
    X = PolynomialFeatures(2).fit_transform(table[["Dosis"]])
    X_train, X_test, y_train, y_test = reglab.split(X, table["Wirkung"])
    expected_score = LinearRegression().fit(X_train, y_train).score(X_test, y_test)

    open_site_page(page, server.url + LECTURE_PAGE)
    figure = page.locator("#abbildung-13-eigene-daten")
    figure.scroll_into_view_if_needed()
    figure.get_by_label("Kurve zeigen").check()
    figure.get_by_label("Grad").press("ArrowRight")  # two changed controls need Python
    expect(figure).to_contain_text("Grad 2")
    expect(figure).to_contain_text(f"Test-R² = {format_number(expected_score, 3)}")

    data = read_figure_data(site, figure)
    spec = base64.b64decode(data["scene"])
    assert len(spec) < 20_000
    assert b"Dosis" in spec and b"Gehalt" not in spec
    assert "Gehalt" not in json.dumps(data) + page.content()
    assert not list(site.rglob("gross.csv"))
    build_log = (site.parent / "build.log").read_text(encoding="utf-8")
    assert "Abbildung 13 Ihre Daten: 600 Zeilen der Spalten „Dosis“ und „Wirkung“" in build_log
