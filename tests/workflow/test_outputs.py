"""`predict_table` and `save_report`."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from bs4 import BeautifulSoup
from python_calamine import CalamineWorkbook

import reglab

FEATURES = ["Flossenlänge (mm)", "Art"]
TARGET = "Masse (g)"
NUMBER_COLUMNS = ["Vorhersage", "Untergrenze (95 %)", "Obergrenze (95 %)"]


@pytest.fixture(scope="module")
def penguins():
    return reglab.load("penguins").dropna(subset=[*FEATURES, TARGET])


@pytest.fixture(scope="module")
def tuned(penguins):
    return reglab.tune(penguins[FEATURES], penguins[TARGET], [1], independent=True)


def read_report(tuned, directory):
    saved = tuned.save_report(directory / "bericht.html")
    return BeautifulSoup(saved.path.read_bytes(), "html.parser")


def test_the_table_keeps_its_rows_index_and_columns(tuned, penguins):
    table = penguins.iloc[::-40].set_axis(list("aabcdefgh"))
    original = table.copy()
    result = tuned.predict_table(table)
    pd.testing.assert_frame_equal(table, original)
    pd.testing.assert_frame_equal(result[table.columns], original)
    assert list(result.columns[-5:]) == [*NUMBER_COLUMNS, "Extrapolation", "Hinweis"]
    peer = smf.ols(f"Q('{TARGET}') ~ Q('{FEATURES[0]}') + Art", penguins).fit()
    expected = peer.get_prediction(table.reset_index()).summary_frame()
    assert result["Vorhersage"].to_numpy() == pytest.approx(expected["mean"])
    bounds = expected[["obs_ci_lower", "obs_ci_upper"]].to_numpy()
    assert result[NUMBER_COLUMNS[1:]].to_numpy() == pytest.approx(bounds, abs=80)  # of ± 740 g


def test_an_unusable_row_gets_no_number_and_a_reason(tuned):
    lengths = [190, None, 190, "lang", 400]
    species = ["adeliepinguin ", "Adeliepinguin", "Kaiser", None, "Adeliepinguin"]
    result = tuned.predict_table(pd.DataFrame({FEATURES[0]: lengths, "Art": species}))
    assert result[NUMBER_COLUMNS].notna().sum(axis=1).tolist() == [3, 0, 0, 0, 3]
    assert result["Extrapolation"].tolist() == [False, False, False, False, True]
    assert result["Hinweis"].tolist()[:4] == [
        "",
        "Keine Vorhersage: In „Flossenlänge (mm)“ fehlt der Wert.",
        "Keine Vorhersage: „Kaiser“ in „Art“ kam im Training nicht vor.",
        "Keine Vorhersage: „lang“ in „Flossenlänge (mm)“ ist keine Zahl. In „Art“ fehlt der Wert.",
    ]
    assert "Flossenlänge (mm)" in result["Hinweis"][4]


def test_a_column_of_the_user_is_never_overwritten(tuned, penguins):
    table = penguins[:3].assign(Vorhersage="meine")
    result = tuned.predict_table(tuned.predict_table(table))
    assert result["Vorhersage"].tolist() == ["meine"] * 3
    assert result["Vorhersage (2)"].tolist() == result["Vorhersage (3)"].tolist()


def test_an_empty_table_stays_empty_and_other_input_is_refused(tuned, penguins):
    assert tuned.predict_table(penguins[:0]).shape == (0, penguins.shape[1] + 5)
    with pytest.raises(ValueError, match="fehlen diese Spalten: „Art“"):
        tuned.predict_table(penguins.drop(columns="Art"))
    with pytest.raises(TypeError, match="DataFrame"):
        tuned.predict_table("neu.csv")


def test_predictions_reach_the_workbook(tuned, tmp_path):
    table = pd.DataFrame(
        {"Ring": ["007", "1-2"], FEATURES[0]: [190, np.nan], "Art": "Adeliepinguin"}
    )
    result = tuned.predict_table(table)
    with CalamineWorkbook.from_path(reglab.write_table(result, tmp_path / "a").path) as workbook:
        _, first, second = workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert first[:4] == ["007", 190, "Adeliepinguin", pytest.approx(result["Vorhersage"][0])]
    assert second == ["1-2", "", "Adeliepinguin", "", "", "", False, result["Hinweis"][1]]


def test_the_report_has_effects_and_figures_and_admits_a_missing_score(tuned, tmp_path):
    page = read_report(tuned, tmp_path)
    assert "noch nicht an Testdaten geprüft" in page.text
    assert "Adeliepinguin (151, Referenz)" in page.text
    assert "+40,71" in page.text
    assert "+266,8" in page.text
    assert [image["src"][:22] for image in page.select("[src]")] == ["data:image/png;base64,"] * 4


def test_the_report_shows_the_score_and_keeps_text_as_text(penguins, tmp_path):
    name, level = '"><script>alert(1)</script> $x$', "<a href=x>$\\y$</a>"
    table = penguins.replace({"Adeliepinguin": level}).rename(
        columns={"Art": name, TARGET: "</title>"}
    )
    X, X_test, y, y_test = reglab.split(table[[FEATURES[0], name]], table["</title>"])
    tuned = reglab.tune(X, y, [1], independent=True)
    tuned.score(X_test, y_test)
    page = read_report(tuned, tmp_path)
    rmse = np.sqrt(np.mean((y_test - tuned.predict(X_test).value) ** 2))
    assert f"{rmse:.1f}".replace(".", ",").removesuffix(",0") in page.text
    assert "noch nicht" not in page.text
    assert {name, "</title>"} <= {cell.text for cell in page.select("td")}
    assert level in page.text
    assert not page.select("script, a, link")


def test_both_reports_say_how_the_file_was_read_and_which_rows_are_left_out(tmp_path):
    rows = [f"{x};{'defekt' if x == 7 else 2 * x + x % 3}" for x in range(1, 21)]
    (tmp_path / "messung.csv").write_text("\n".join(["x;y", *rows]), encoding="utf-8")
    table = reglab.open_table(tmp_path / "messung.csv", skip=[4], missing="defekt")
    X, _, y, _ = reglab.split(*reglab.examples(table, "y"))
    model_text = read_report(reglab.tune(X, y), tmp_path).text
    assert "18 von 19 Zeilen verwendet" in model_text and "Lücke in „y“: 1 Zeile" in model_text
    for text in (model_text, read_report(reglab.plot_fit(table["x"], table["y"]), tmp_path).text):
        assert "Quelle: messung.csv" in text and 'skip=[4], missing="defekt"' in text
        assert "Mit skip= weggelassen: Zeile 4." in text


def test_the_report_does_not_replace_a_page_of_the_user(tuned, tmp_path):
    (tmp_path / "bericht.html").write_text("Mein Text")
    with pytest.raises(ValueError, match="gibt es schon"):
        tuned.save_report(tmp_path / "bericht.html")
    assert (tmp_path / "bericht.html").read_text() == "Mein Text"


def test_a_printed_report_fits_the_page_and_breaks_no_number(page, penguins, tmp_path):
    X = penguins[FEATURES].rename(columns={"Art": "Art" * 40})
    saved = reglab.tune(X, penguins[TARGET], [1], independent=True).save_report(tmp_path / "a")
    page.set_viewport_size({"width": 640, "height": 900})  # A4 without its margins
    page.emulate_media(media="print")
    page.goto(saved.path.as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 640
    line_count = page.get_by_role("cell", name="+266,8").evaluate("""cell => {
        const range = document.createRange();
        range.selectNodeContents(cell);
        return range.getClientRects().length;
    }""")
    assert line_count == 1
