"""The zip as a SCORM 1.2 package, in the runtime scorm-again."""

import json
import random
import re
import zipfile
from html import unescape
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from support.lms import serve_package
from support.website import locate_card, open_site_page, submit_code, wait_until_interactive

KEY = "exercise:warm_up"
SOLUTION = "warm_up = 5.5"
BROWSER_STORAGE = """async () => [
    ...Object.keys(localStorage), ...Object.keys(sessionStorage),
    ...(await indexedDB.databases()).map(({ name }) => name),
].filter((name) => name.includes("reglab") && !name.startsWith("reglab-view-"))"""


@pytest.fixture(scope="module")
def package_directory(site, tmp_path_factory):
    directory = tmp_path_factory.mktemp("lms") / "package"
    with zipfile.ZipFile(f"{site}.zip") as archive:
        archive.extractall(directory)
    return directory


@pytest.fixture
def lms(package_directory):
    with serve_package(package_directory) as lms:
        yield lms


def solve_warm_up(frame):
    wait_until_interactive(frame)
    submit_code(locate_card(frame, KEY), SOLUTION)
    expect(locate_card(frame, KEY)).to_contain_text("Richtig!")


def import_states(frame, states):
    content = json.dumps({"reglab": 1, "states": states}).encode()
    file = {"name": "a.json", "mimeType": "application/json", "buffer": content}
    frame.locator("footer [type=file]").set_input_files(file)


def export_states(frame):
    with frame.page.expect_download() as download:
        frame.locator("footer").get_by_role("button", name="als Datei sichern").click()
    return json.loads(download.value.path().read_bytes())["states"]


def open_chapter(frame, page_name):
    with frame.expect_navigation():
        frame.locator(f".sidebar-tree a[href='{page_name}']").click()


def list_task_keys(package_directory):
    html = "".join(path.read_text(encoding="utf-8") for path in package_directory.glob("*.html"))
    cards = [json.loads(unescape(text)) for text in re.findall('data-card="([^"]*)"', html)]
    keys = {card["key"] or "" for card in cards if card.get("mode") != "notebook"}
    return sorted(key for key in keys if key.startswith(("exercise:", "quiz:")))


def test_the_manifest_declares_one_sco_and_every_file(package_directory):
    manifest = ElementTree.parse(package_directory / "imsmanifest.xml")
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    (resource,) = manifest.findall(".//{*}resource")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    item = manifest.find(".//{*}item")
    assert (item.get("identifier"), item.get("identifierref")) == ("course", "site")
    assert "Regression" in item.findtext("{*}title")
    files = filter(lambda path: path.is_file(), package_directory.rglob("*"))
    expected = {path.relative_to(package_directory).as_posix() for path in files}
    assert {unquote(file.get("href")) for file in resource} == expected - {"imsmanifest.xml"}


def test_answers_follow_the_student_and_not_the_browser(lms, package_directory, page, new_page):
    frame = lms.launch(page, "anna")
    solve_warm_up(frame)
    lms.wait_for_states("anna", lambda states: states.get(KEY, {}).get("done"))
    score = lms.records["anna"]["core"]["score"]
    expected_score = 100 / len(list_task_keys(package_directory))
    assert float(score["raw"]) == pytest.approx(expected_score, abs=0.05)
    assert score["max"] == "100"

    open_chapter(frame, "09_pruefung.html")
    wait_until_interactive(frame)
    exam = locate_card(frame, "exam:")
    exam.get_by_role("button", name="Klausur beginnen").click()
    field_selector = "input:not([type]), textarea"
    exam.locator(field_selector).first.fill("17/23")
    page.goto("about:blank")  # before Python has received the text
    lms.wait_for_states("anna", lambda states: "17/23" in json.dumps(states))

    frame = lms.launch(page, "ben")
    expect(locate_card(frame, KEY)).to_contain_text("warm_up = ...")
    assert export_states(frame) == {}
    assert page.evaluate(BROWSER_STORAGE) == []

    frame = lms.launch(new_page(), "anna")
    expect(locate_card(frame, "exam:").locator(field_selector).first).to_have_value("17/23")
    assert export_states(frame)[f"code:{KEY}"]["text"] == SOLUTION


def test_the_unzipped_package_works_alone_and_its_answers_stay_out_of_the_lms(lms, page):
    open_site_page(page, lms.package_url + "index.html")
    solve_warm_up(page)
    page.goto(lms.package_url + "lizenzen.txt")
    page.evaluate("""sessionStorage["reglab-draft-1 exam:any"] = '{"a": "fremd"}'""")
    frame = lms.launch(page, "ben")
    assert export_states(frame) == {}
    import_states(frame, {"quiz:own": {"picked": 1}})
    expect(frame.locator(".site-notes")).to_contain_text("Eingelesene Einträge: 1")
    page.goto("about:blank")
    lms.wait_for_states("ben", lambda states: states == {"quiz:own": {"picked": 1}})
    open_site_page(page, lms.package_url + "index.html")
    expect(locate_card(page, KEY)).to_contain_text(SOLUTION)


@pytest.mark.parametrize(
    ("max_length", "truncates"), [(4096, False), (4096, True), (64_000, False)]
)
def test_progress_survives_the_limit_and_the_rest_is_reported(
    lms, package_directory, page, max_length, truncates
):
    lms.max_length, lms.truncates = max_length, truncates
    generator = random.Random(1)
    task_keys = list_task_keys(package_directory)
    states = {key: {"done": True, "hints": 1} for key in task_keys}
    states |= {f"code:{key}": {"text": generator.randbytes(900).hex()} for key in task_keys}
    states["code:newest"] = {"text": "θ = 1  # größer 🙂"}
    lms.records["anna"] = {"core": {"lesson_location": "website.html"}}  # starts no Python
    frame = lms.launch(page, "anna")
    import_states(frame, states)
    expect(frame.locator(".site-notes")).to_contain_text("nicht genug Platz")
    stored = lms.get_states("anna")
    assert [key for key in task_keys if not stored[key]["done"]] == []
    assert stored["code:newest"] == states["code:newest"]
    assert max_length - 1500 < len(lms.records["anna"]["suspend_data"]) <= max_length
    assert float(lms.records["anna"]["core"]["score"]["raw"]) == 100
    assert lms.records["anna"]["core"]["lesson_status"] == "incomplete"
    assert export_states(frame).keys() == states.keys()

    frame = lms.launch(page, "anna")
    expect(frame.locator(".site-notes")).to_contain_text("passten nicht alle")


def test_a_failed_commit_is_reported_and_repeated(lms, page):
    frame = lms.launch(page, "anna")
    lms.rejects_commits = True
    solve_warm_up(frame)
    expect(frame.locator(".site-notes")).to_contain_text("nicht gespeichert")
    open_chapter(frame, "website.html")
    expect(frame.locator(".site-notes")).to_contain_text("nicht gespeichert")
    with page.expect_event("dialog") as dialog:
        page.close(run_before_unload=True)
    assert dialog.value.type == "beforeunload"
    dialog.value.dismiss()
    assert export_states(frame)[KEY]["done"]
    lms.rejects_commits = False
    lms.wait_for_states("anna", lambda states: states.get(KEY, {}).get("done"))
    expect(frame.locator(".site-notes")).not_to_contain_text("nicht gespeichert")


def test_two_tabs_keep_each_others_answers_and_erase_together(lms, page):
    first = lms.launch(page, "anna")
    second = lms.launch(page.context.new_page(), "anna")
    solve_warm_up(first)
    expect(locate_card(second, KEY)).to_contain_text(SOLUTION)
    import_states(second, {"quiz:own": {"picked": 1}})
    lms.wait_for_states("anna", lambda states: {KEY, "quiz:own"} <= states.keys())
    page.once("dialog", lambda dialog: dialog.accept())
    first.get_by_role("button", name="Antworten löschen").click()
    expect(locate_card(second, KEY)).to_contain_text("warm_up = ...")
    lms.wait_for_states("anna", lambda states: states == {})


def test_a_link_opened_in_a_new_tab_stores_nothing_and_says_so(lms, page):
    lms.records["anna"] = {"core": {"lesson_location": "website.html"}}
    frame = lms.launch(page, "anna")
    with page.context.expect_page() as opened:
        frame.locator(".sidebar-brand").click(modifiers=["ControlOrMeta"])
    tab = opened.value
    tab.bring_to_front()
    expect(tab.locator(".site-notes")).to_contain_text("keine Verbindung zur Lernplattform")
    solve_warm_up(tab)
    assert tab.evaluate(BROWSER_STORAGE) == []


def test_a_copied_figure_link_has_no_session_and_says_so(lms, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    frame = lms.launch(page, "anna")
    frame.get_by_role("button", name="Link kopieren").first.click()
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(page.locator(".site-notes")).to_contain_text("keine Verbindung zur Lernplattform")


def test_a_record_of_a_newer_version_is_not_replaced(lms, page):
    lms.records["anna"] = {"suspend_data": "reglab2:future"}
    frame = lms.launch(page, "anna")
    solve_warm_up(frame)
    expect(frame.locator(".site-notes")).to_contain_text("neueren Fassung")
    assert page.evaluate("API.cmi.suspend_data") == "reglab2:future"
