"""Browser fixtures, and the markers that separate integration tests from the quick suite."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from support.chromium import EXTERNAL_URL, launch_chromium
from support.jupyterlab import ANYWIDGET_TIMEOUT_MESSAGE
from support.releases import extract_release
from support.selenium_browsers import launch_firefox, launch_webkit
from support.waiting import TIMEOUT_SECONDS

MARKERS_BY_FIXTURE = {"browser": "browser", "selenium_driver": "browser", "site": "node"}
INTEGRATION_MARKERS = ("browser", "node", "install")
INTEGRATION_TIMEOUT_SECONDS = 1200  # includes the fixtures, and one of them builds the website

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


@pytest.hookimpl(tryfirst=True)  # before `-m` selects by marker
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture_name in MARKERS_BY_FIXTURE.keys() & getattr(item, "fixturenames", ()):
            item.add_marker(MARKERS_BY_FIXTURE[fixture_name])
        if any(map(item.get_closest_marker, INTEGRATION_MARKERS)):
            item.add_marker("integration")
            item.add_marker(pytest.mark.timeout(INTEGRATION_TIMEOUT_SECONDS))


# Not session-scoped: Playwright occupies the event loop, which nbval and nbclient need.
@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, request):
    """A Chromium page. A script error or an external request fails the test.

    Indirect parameters are passed to `Browser.new_context`.
    """
    options = {"viewport": {"width": 1400, "height": 1000}} | getattr(request, "param", {})
    context = browser.new_context(**options)
    context.set_default_timeout(TIMEOUT_SECONDS * 1000)
    errors = []

    def block_request(route):
        errors.append(route.request.url)
        route.abort()

    context.route(EXTERNAL_URL, block_request)
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error.stack))
    yield page
    context.close()
    # A busy machine exceeds this timeout. test_slow_browser.py checks that widgets work after it.
    assert [error for error in errors if ANYWIDGET_TIMEOUT_MESSAGE not in error] == []


@pytest.fixture(params=[launch_firefox, launch_webkit], ids=["firefox", "webkit"])
def selenium_driver(request):
    """Runs the test once in Firefox and once in WebKit."""
    with request.param() as driver:
        driver.set_window_size(1400, 1050)
        yield driver


@pytest.fixture
def isolated_jupyter_runtime(tmp_path, monkeypatch):
    """Hides the user's Jupyter servers, which `reglab update` would otherwise query."""
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / ".home/jupyter_runtime_dir"))


@pytest.fixture(scope="session")
def run_released_command(tmp_path_factory):
    """Runs the command line interface of commit e5b8d58."""
    environment = extract_release("e5b8d58", tmp_path_factory.mktemp("release"))

    def run_command(*arguments):
        command = [sys.executable, "-m", "reglab", *map(str, arguments)]
        subprocess.run(command, env=environment, check=True, capture_output=True)

    return run_command
