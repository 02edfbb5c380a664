"""Chapter 8 from the upload to the report, in JupyterLab, with statsmodels as the reference."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect

from reglab.formatting import format_number
from support.course_files import NOTEBOOK_PATHS, get_code_cells
from support.jupyterlab import (
    NOTEBOOK_PANEL,
    execute_in_kernel,
    execute_lab_command,
    open_notebook,
    run_all_cells_and_wait_for_scroll,
    start_jupyterlab,
    stop_kernel,
)

ERROR_OUTPUT = '[data-mime-type="application/vnd.jupyter.stderr"]'


class Chapter:
    """The open notebook. A code cell is named by a part of its original source."""

    def __init__(self, page):
        self.page = page

    def _find_index(self, part):
        (index,) = [i for i, cell in enumerate(get_code_cells(8)) if part in cell.source]
        return index

    def locate_output(self, part):
        cell = self.page.locator(".jp-CodeCell").nth(self._find_index(part))
        cell.scroll_into_view_if_needed()
        return cell.locator(".jp-OutputArea")

    def _activate_cell(self, part):
        script = f"""index => {{
            const notebook = {NOTEBOOK_PANEL}.content;
            const cell = notebook.widgets.filter(cell => cell.model.type === "code")[index];
            notebook.deselectAll();
            notebook.activeCellIndex = notebook.widgets.indexOf(cell);
        }}"""
        self.page.evaluate(script, self._find_index(part))

    def edit_cell(self, part, old, new):
        self._activate_cell(part)
        source = get_code_cells(8)[self._find_index(part)].source.replace(old, new)
        model = f"{NOTEBOOK_PANEL}.content.activeCell.model.sharedModel"
        self.page.evaluate(f"source => {model}.setSource(source)", source)

    def run_cell(self, part):
        self._activate_cell(part)
        execute_lab_command(self.page, "notebook:run-cell")

    def run_all(self):
        """Run all cells, up to the first that fails."""
        try:
            run_all_cells_and_wait_for_scroll(self.page)
        except Exception as error:
            if "KernelReplyNotOK" not in str(error):
                raise

    def upload(self, name, table):
        self.run_cell("import reglab")
        self.run_cell("reglab.upload")
        output = self.locate_output("reglab.upload")
        with self.page.expect_file_chooser() as chooser:
            output.get_by_role("button", name="Datei hochladen").click()
        text = table.to_csv(sep=";", decimal=",", date_format="%d.%m.%Y", index=False)
        chooser.value.set_files(
            {"name": name, "mimeType": "text/csv", "buffer": text.encode("cp1252")}
        )
        expect(output).to_contain_text(f"Hochgeladen ist „{name}“")

    def evaluate(self, expression):
        return json.loads(execute_in_kernel(self.page, f"print({expression})"))


@pytest.fixture
def chapter(page, tmp_path):
    settings = (
        tmp_path / ".home/jupyter_config_dir/lab/user-settings/@jupyterlab/notebook-extension"
    )
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    shutil.copy(NOTEBOOK_PATHS[8], tmp_path)
    with start_jupyterlab(tmp_path) as make_notebook_url:
        open_notebook(page, make_notebook_url(NOTEBOOK_PATHS[8].name))
        yield Chapter(page)
        stop_kernel(page)
        page.close()


def make_sales():
    """Daily sales that drift like a random walk, and are higher in an advertising campaign."""
    rng = np.random.default_rng(1)
    drift = 100 + np.cumsum(rng.normal(size=150))
    has_campaign = rng.random(150) < 0.3
    return pd.DataFrame(
        {
            "Datum": pd.date_range("2024-01-01", periods=150),
            "Werbung": np.where(has_campaign, "ja", "nein"),
            "Umsatz (€)": (drift + 5 * has_campaign).round(2),
        }
    )


def test_a_time_series_with_a_category(chapter, tmp_path):
    table = make_sales()
    chapter.upload("Umsatz.csv", table)
    chapter.run_all()
    question = chapter.locate_output("reglab.tune")
    expect(question).to_contain_text("Hängen die Zeilen voneinander ab")
    question.get_by_role("button", name="folgen der Zeit in „Datum“").click()
    expect(question).to_contain_text("Übernommen")

    chapter.edit_cell("reglab.tune", "y_train,", "y_train, degrees=[1],")
    chapter.run_all()
    expect(chapter.page.locator(ERROR_OUTPUT)).to_have_count(0)
    expect(chapter.locate_output("reglab.pick_columns")).to_contain_text('time="Datum"')
    assert not list(tmp_path.glob("*.html")) + list(tmp_path.glob("*.xlsx"))

    X = sm.add_constant(np.c_[np.arange(150), table["Werbung"] == "ja"])
    y = table["Umsatz (€)"].to_numpy()
    # Ridge is least squares with one more row per penalised parameter. The days are standardised.
    penalty_rows = np.sqrt(chapter.evaluate("tuned.lam")) * np.diag([0, X[:120, 1].std(), 1])
    reference = sm.OLS(np.r_[y[:120], 0, 0, 0], np.r_[X[:120], penalty_rows]).fit()
    rmse = format_number(np.sqrt(np.mean((y - reference.predict(X))[120:] ** 2)), digits=4)
    expect(chapter.locate_output("tuned.score")).to_contain_text(rmse)

    chapter.edit_cell("write_files", "False", "True")
    chapter.run_cell("write_files")
    expect(chapter.locate_output("write_files")).to_contain_text("Gespeichert: vorhersagen.xlsx")
    report = (tmp_path / "bericht.html").read_text(encoding="utf-8")
    assert rmse in report and format_number(abs(reference.params[2]), digits=4) in report
    predictions = pd.read_excel(tmp_path / "vorhersagen.xlsx", engine="calamine")
    assert predictions["Vorhersage"].to_numpy() == pytest.approx(reference.predict(X[120:]))

    picker = chapter.locate_output("reglab.pick_columns")
    picker.get_by_role("checkbox", name="Werbung").uncheck()
    expect(picker).to_contain_text('features=["Datum"]')
    chapter.run_cell("tuned.score")
    expect(chapter.locate_output("tuned.score")).to_contain_text("Das Ergebnis wäre veraltet")
