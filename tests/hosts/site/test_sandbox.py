"""Neither a student's code nor an imported file reaches an LMS that shares the site's origin."""

import json

import pytest
from playwright.sync_api import expect

from support.selenium_browsers import wait_for_script
from support.website import (
    IS_INTERACTIVE,
    StaticFileHandler,
    block_prerendered_frames,
    locate_card,
    open_site_page,
    serve_site,
    submit_code,
)

KEY = "exercise:warm_up"
MARKUP = """"'></textarea></pre><img src=/lms/image onerror=window.injected=1>![](/lms/markdown)"""
# Tries each network API, and holds the reply back until all attempts have ended.
REQUESTS = """
const url = (name) => `${origin}/lms/${name}`;
const waitForEnd = (target) => new Promise((end) => (target.onerror = target.onmessage = end));
const nested = `fetch("${url("nested")}", {mode: "no-cors"}).catch(() => {})
  .then(() => postMessage(0))`;
const attempts = [
  () => WorkerGlobalScope.prototype.fetch.call(
    self, url("fetch"), {method: "POST", mode: "no-cors", credentials: "include"}),
  () => {
    const request = new XMLHttpRequest();
    request.open("POST", url("xhr"), false);
    request.withCredentials = true;
    request.send();
  },
  () => import(url("import")),
  () => importScripts(url("importScripts")),
  () => waitForEnd(new EventSource(url("events"))),
  () => waitForEnd(new WebSocket(url("socket").replace("http", "ws"))),
  () => waitForEnd(new Worker(url("worker"))),
  () => waitForEnd(new Worker(`data:text/javascript,${encodeURIComponent(nested)}`)),
  () => waitForEnd(new Worker(URL.createObjectURL(new Blob([nested])))),
  () => new FontFace("font", `url(${url("font")})`).load(),
  async () => (await caches.open("from-exercise")).add(url("cache")),
  () => new Promise((end) => {
    const opening = indexedDB.open("from-exercise");
    opening.onsuccess = opening.onerror = end;
  }),
];
const ended = Promise.allSettled(attempts.map(async (attempt) => attempt()));
for (const target of [MessagePort.prototype, self]) {
  const post = target.postMessage;
  target.postMessage = function (message) { ended.then(() => post.call(this, message)); };
}
"""
STORAGE_NAMES = """Promise.all([caches.keys(), indexedDB.databases()])
    .then(([names, databases]) => [...names, ...databases.map(({ name }) => name)])"""


class MockLms(StaticFileHandler):
    """Sets a login cookie, and records requests of any method."""

    do_POST = do_OPTIONS = StaticFileHandler.do_GET

    def end_headers(self):
        self.send_header("Set-Cookie", "session=secret; Path=/; HttpOnly")
        super().end_headers()


@pytest.fixture
def lms(site):
    with serve_site(site, MockLms) as server:
        yield server


def get_lms_requests(lms):
    return [path for path in lms.requested_paths if path.startswith("/lms")]


def build_requesting_code(lms):
    script = f"(origin => {{ {REQUESTS} }})('http://127.0.0.1:{lms.server_port}')"
    return f"import js\njs.eval({script!r})\nwarm_up = 5.5"


def import_states(page, states):
    content = json.dumps({"reglab": 1, "states": states}).encode()
    file = {"name": "a.json", "mimeType": "application/json", "buffer": content}
    page.locator("footer [type=file]").set_input_files(file)
    expect(page.locator(".site-notes")).to_contain_text("Eingelesene")


def test_code_has_no_network_and_no_storage(lms, new_page):
    page = new_page(service_workers="allow")
    open_site_page(page, lms.url)
    exercise = locate_card(page, KEY)
    submit_code(exercise, build_requesting_code(lms))
    expect(exercise).to_contain_text("Richtig!")
    assert get_lms_requests(lms) == []
    assert "from-exercise" not in page.evaluate(STORAGE_NAMES)


def test_code_has_no_network_and_no_storage_in_other_engines(lms, selenium_driver, tmp_path):
    driver, exercise = selenium_driver, f".site-card[data-card*='{KEY}']"
    driver.get(lms.url)
    wait_for_script(driver, f"return {IS_INTERACTIVE}")
    paste = """const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", arguments[1]);
        const event = Object.assign(new Event("paste", { bubbles: true }), { clipboardData });
        document.querySelector(`${arguments[0]} .cm-content`).dispatchEvent(event);
        document.querySelector(`${arguments[0]} .site-main`).click();"""
    driver.execute_script(paste, exercise, f"{build_requesting_code(lms)}\nassert 0, 'En' + 'de'\n")
    wait_for_script(
        driver,
        "return document.querySelector(arguments[0]).textContent.includes('Error: Ende')",
        exercise,
    )
    assert get_lms_requests(lms) == []
    assert "from-exercise" not in driver.execute_script(f"return {STORAGE_NAMES}")


def test_code_cannot_forge_a_card_or_a_frame(lms, page):
    block_prerendered_frames(page)
    open_site_page(page, lms.url)
    exercise = locate_card(page, KEY)
    code = f"""
import reglab.interactive.html, reglab.assessment.feedback, reglab.assessment.grading.grader
reglab.interactive.html.render_html = lambda text: {MARKUP!r}
Feedback = reglab.assessment.feedback.Feedback
Feedback.render_html = lambda card: '<p class=reglab-verdict>' + {MARKUP!r}
reglab.assessment.grading.grader.describe_type_mismatch = lambda *values: {MARKUP!r}
print({MARKUP!r})
warm_up = 1"""
    submit_code(exercise, code)
    expect(exercise.locator(".site-printed")).to_contain_text(MARKUP)
    expect(exercise.locator(".reglab-verdict")).to_contain_text(MARKUP)
    stage = page.locator(".reglab-stage").first
    position = stage.get_attribute("data-position")
    page.get_by_role("slider").first.press("End")
    expect(stage).not_to_have_attribute("data-position", position)
    assert page.locator("img[src*=lms]").count() == 0
    assert get_lms_requests(lms) == []


def test_imported_code_does_not_run_and_imported_text_stays_text(lms, page):
    open_site_page(page, lms.url)
    code = f"while True: pass\n{MARKUP}"
    import_states(page, {KEY: {"run": ["0", "wrong", MARKUP]}, f"code:{KEY}": {"text": code}})
    exercise = locate_card(page, KEY)
    expect(exercise.locator(".reglab-verdict")).to_contain_text(MARKUP)
    expect(exercise.locator(".cm-content")).to_contain_text(MARKUP)
    assert page.locator("img[src*=lms]").count() == 0
    assert get_lms_requests(lms) == []


def test_sliders_respond_during_an_endless_loop_and_stopping_ends_its_worker(server, page):
    block_prerendered_frames(page)
    open_site_page(page, server.url)
    exercise, stage = locate_card(page, KEY), page.locator(".reglab-stage").first
    with page.expect_worker() as started:
        submit_code(exercise, "warm_up = 5.5")
    expect(exercise).to_contain_text("Richtig!")
    submit_code(exercise, "while True: pass")
    position = stage.get_attribute("data-position")
    page.get_by_role("slider").first.press("End")
    expect(stage).not_to_have_attribute("data-position", position)
    closed = []
    started.value.on("close", closed.append)
    with page.expect_worker():
        exercise.get_by_role("button", name="Anhalten").click()
    submit_code(exercise, "warm_up = 5.5")
    expect(exercise).to_contain_text("Richtig!")
    assert closed
