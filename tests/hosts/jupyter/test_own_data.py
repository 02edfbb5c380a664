"""Chapter 8 on an uploaded file, in JupyterLab."""

import base64
import json

import nbformat
from playwright.sync_api import expect

from support.course_files import get_code_cells, write_notebook
from support.jupyterlab import (
    NOTEBOOK_PANEL,
    execute_in_kernel,
    execute_lab_command,
    open_notebook,
    run_all_cells,
    run_all_cells_and_wait_for_scroll,
    start_jupyterlab,
    stop_kernel,
)
from support.waiting import wait_until

MARKUP_COLUMN = "Preis $ <b>netto</b> $"
NOTEBOOK = "Übung 1/08_eigene_daten.ipynb"


def make_german_csv():
    """40 flats whose price is 100 + 20 · area. The remarks make it longer than one message."""
    rows = [f"Fläche;{MARKUP_COLUMN};Nummer;Bemerkung"]
    for i in range(40):
        price = f"{710 + 60 * i:,}".replace(",", ".") + ",00" if i != 9 else ""
        rows.append(f"{30 + 3 * i},5;{price};{i * i % 41};geheim{i:02}{'x' * 30_000}")
    return "\r\n".join(rows).encode("cp1252")


def test_upload_pick_run_on_and_save(page, notebook_directory, make_notebook_url):
    def locate_output(call):
        (index,) = [i for i, stored in enumerate(get_code_cells(8)) if call in stored.source]
        cell = page.locator(".jp-CodeCell").nth(index)
        cell.scroll_into_view_if_needed()
        return cell.locator(".jp-OutputArea")

    # With this setting, JupyterLab saves whatever is widget state into the notebook.
    settings = notebook_directory / ".home/jupyter_config_dir/lab/user-settings"
    for plugin, values in {
        "@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True},
        "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    }.items():
        path = settings / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    open_notebook(page, make_notebook_url(NOTEBOOK))
    run_all_cells_and_wait_for_scroll(page)

    with page.expect_file_chooser() as chooser:
        locate_output("reglab.upload").get_by_role("button", name="Datei hochladen").click()
    chooser.value.set_files(
        {"name": "Miete.csv", "mimeType": "text/csv", "buffer": make_german_csv()}
    )
    expect(locate_output("reglab.upload")).to_contain_text("Hochgeladen ist „Miete.csv“")
    run_all_cells_and_wait_for_scroll(page)
    expect(locate_output("reglab.open_table")).to_contain_text("In Gebrauch: Miete.csv")
    expect(
        locate_output("reglab.overview").get_by_role("cell", name=MARKUP_COLUMN, exact=True)
    ).to_be_visible()

    picker = locate_output("reglab.pick_columns")
    expect(picker.get_by_role("checkbox", name=MARKUP_COLUMN, exact=True)).to_be_checked()
    picker.get_by_role("combobox", name="Zielvariable").select_option(label=MARKUP_COLUMN)
    expect(picker).to_contain_text(f'target="{MARKUP_COLUMN}", features=["Fläche"])')
    picker.get_by_role("checkbox", name="Nummer").check()
    expect(picker).to_contain_text('["Fläche", "Nummer"]')
    run_all_cells_and_wait_for_scroll(page)
    expect(
        locate_output("reglab.pick_columns").get_by_role("checkbox", name="Nummer")
    ).to_be_checked()
    expect(locate_output("reglab.examples")).to_contain_text(f"Lücke in „{MARKUP_COLUMN}“: 1 Zeile")
    expect(locate_output("tuned.score")).to_contain_text(
        f"Miete.csv: „{MARKUP_COLUMN}“ aus „Fläche“, „Nummer“"
    )
    price = "print(round(tuned.forecast({'Fläche': 50, 'Nummer': 3}).value, 2))"
    assert execute_in_kernel(page, price) == "1100.0"
    expect(locate_output("tuned.plot_forecast").locator("svg").first).to_be_visible()
    for call in ("reglab.overview", "reglab.pick_columns", "tuned.score"):
        assert locate_output(call).locator("mjx-container").count() == 0
    assert page.locator('[data-mime-type="application/vnd.jupyter.error"]').count() == 0

    execute_lab_command(page, "docmanager:save")
    wait_until(lambda: "Miete.csv" in (notebook_directory / NOTEBOOK).read_text(encoding="utf-8"))
    saved = nbformat.read(notebook_directory / NOTEBOOK, as_version=4)
    (widgets,) = saved.metadata["widgets"].values()
    buffers = [b["data"] for state in widgets["state"].values() for b in state.get("buffers", [])]
    text = json.dumps(saved).encode() + b"".join(map(base64.b64decode, buffers))
    assert b"geheim02" in text and b"geheim03" not in text  # the preview ends after three rows
    stop_kernel(page)


def upload_file(page, path, size):
    """Choose a file of `size` bytes, and return the locator of the status line."""
    with path.open("wb") as file:
        file.truncate(size)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Datei hochladen").click()
    chooser.value.set_files(path)
    return page.locator(".reglab-card").get_by_role("status")


def test_a_file_past_jupyters_message_limit_arrives_and_one_past_ours_is_refused(
    page, run_cells, tmp_path
):
    run_cells("reglab.upload()")
    expect(upload_file(page, tmp_path / "gross.csv", 20 * 10**6)).to_contain_text("Hochgeladen ist")
    expect(upload_file(page, tmp_path / "riesig.csv", 201 * 10**6)).to_contain_text("zu groß")
    size = "from reglab.workflow.uploaded_file import UPLOADED_FILE as f; print(len(f.content))"
    assert execute_in_kernel(page, size) == "20000000"


def test_a_connection_that_breaks_under_the_file_is_reported(page, tmp_path):
    config = tmp_path / ".home/jupyter_config_dir/jupyter_server_config.json"
    config.parent.mkdir(parents=True)
    server_settings = {"tornado_settings": {"websocket_max_message_size": 100_000}}
    config.write_text(json.dumps({"ServerApp": server_settings}))
    write_notebook(tmp_path / "eng.ipynb", "import reglab", "reglab.upload()")
    with start_jupyterlab(tmp_path) as make_notebook_url:
        open_notebook(page, make_notebook_url("eng.ipynb"))
        run_all_cells(page)
        # The browser says so, or the kernel does if the last message gets through.
        expect(upload_file(page, tmp_path / "gross.csv", 300_000)).to_contain_text("ihren Pfad")
        page.close()


def test_after_a_restart_the_controls_claim_nothing_and_say_what_to_do(page, run_cells, tmp_path):
    run_cells("reglab.upload()", "reglab.pick_columns(reglab.load('auto'))")
    button, picker = (page.locator(".reglab-card").nth(i) for i in (0, 1))
    picker.get_by_role("button", name="Keine").click()
    expect(picker).to_contain_text('target="Reichweite (mpg)", features=[])')
    expect(upload_file(page, tmp_path / "alt.csv", 10).first).to_contain_text("„alt.csv“, bis")
    button.get_by_role("button", name="Zurück zu Auto MPG").click()
    expect(button).to_contain_text("keine Datei hochgeladen")
    expect(upload_file(page, tmp_path / "alt.csv", 10).first).to_contain_text("„alt.csv“, bis")

    page.evaluate(f"{NOTEBOOK_PANEL}.sessionContext.restartKernel()")
    expect(button).to_contain_text("Run All Cells, dann")
    expect(button).not_to_contain_text("alt.csv")
    expect(button.get_by_role("button")).to_have_count(0)
    picker.get_by_role("checkbox", name="Zylinder").check()
    expect(picker.locator(".reglab-note")).to_contain_text("Run All Cells")

    run_all_cells(page)
    expect(button).to_contain_text("keine Datei hochgeladen")
    stop_kernel(page)
    expect(upload_file(page, tmp_path / "neu.csv", 10).first).to_contain_text("Run All Cells")
    expect(button).not_to_contain_text("neu.csv")
