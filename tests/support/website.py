"""Serving a built site and reading its pages, for the tests and the benchmark."""

import functools
import gzip
import json
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

LECTURE_PAGE = quote("10 Übung #1.html")  # of the lecturer's notebook in the test site
PHONE_OPTIONS = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
IS_INTERACTIVE = """document.documentElement.dataset.python === "ready"
    && !document.querySelector(".site-figure > img, fieldset.reglab-card, .site-editor > pre")"""
RECORD_URLS_AT_PYTHON_START = """window.loadedBeforePython ??= new Promise((resolve) => {
    // The browser also fetches lazy images from further down, beyond the first screen.
    const showsImage = () => [...document.querySelectorAll("article img, .site-figure")]
        .some((element) => element.getBoundingClientRect().top < innerHeight);
    const getUrls = () => performance.getEntriesByType("resource")
        .filter(({ initiatorType }) => initiatorType !== "img" || showsImage())
        .map(({ name }) => name);
    new MutationObserver(() => resolve([location.href, ...getUrls()]))
        .observe(document, { attributeFilter: ["data-python"], subtree: true });
})"""


class StaticFileHandler(SimpleHTTPRequestHandler):
    """A minimal web host: no compression and no special headers."""

    def do_GET(self):
        self.server.requested_paths.append(self.path)
        if any(part in self.path for part in self.server.failing_paths):
            self.send_error(503)
        else:
            super().do_GET()

    def send_response(self, code, message=None):
        if code == 200:
            self.server.served_paths.append(self.path)
        super().send_response(code, message)

    def log_message(self, *_):
        pass


@contextmanager
def serve_site(site, handler=StaticFileHandler):
    """Serve the directory `site` at /<its name>/, and yield the server.

    The server has `url`, and logs `requested_paths` and `served_paths` (status 200). A request
    gets status 503 if its path contains one of the strings in `failing_paths`.
    """
    create_handler = functools.partial(handler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), create_handler) as server:
        server.requested_paths, server.served_paths, server.failing_paths = [], [], set()
        server.handle_error = lambda *_: None  # the browser navigated away during a response
        server.url = f"http://127.0.0.1:{server.server_port}/{quote(site.name)}/"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def open_site_page(page, url):
    page.goto(url)
    wait_until_interactive(page)


def wait_until_interactive(page):
    page.wait_for_function(IS_INTERACTIVE)


def measure_first_screen(page, site, site_url, page_name):
    """Open a page. Return the size of each file that it loads before Python, by relative path."""
    page.add_init_script(RECORD_URLS_AT_PYTHON_START)
    page.goto(site_url + page_name)
    names = [
        url.removeprefix(site_url).partition("?")[0] for url in page.evaluate("loadedBeforePython")
    ]
    (font,) = site.glob("live-*/math.woff2")  # counted even if it is still loading
    return {
        name: (site / name).stat().st_size for name in [*names, font.relative_to(site).as_posix()]
    }


def read_figure_data(site, figure):
    return json.loads(gzip.decompress((site / figure.get_attribute("data-figure")).read_bytes()))


def read_prerendered_frames(site, figure_data, narrow):
    """Return the prerendered frames of one layout, by position as JSON."""
    paths = (site / "figures" / file["url"] for file in figure_data["prerendered"][narrow])
    replies = (json.loads(gzip.decompress(path.read_bytes())) for path in paths)
    return {json.dumps(frame["position"]): frame for reply in replies for frame in reply["frames"]}


def block_prerendered_frames(page):
    """Make the figures of `page` ask Pyodide for every frame but the first."""
    page.route("**/frames/*.bin", lambda route: route.abort())


def locate_card(page, key):
    return page.locator(f""".site-card[data-card*='"key": "{key}']""").first


def enter_code(exercise, code):
    exercise.locator(".cm-content").press("ControlOrMeta+a")
    exercise.page.keyboard.insert_text(code)


def submit_code(exercise, code):
    enter_code(exercise, code)
    exercise.get_by_role("button", name="Zelle ausführen").click()
