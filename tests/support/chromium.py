"""The system's Chromium, driven by Playwright."""

import re
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from support.prerequisites import require_program

OFFLINE_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_chromium():
    return require_program("chromium", "chromium-browser", "chrome")


@contextmanager
def launch_chromium():
    """Yield a headless Playwright `Browser`."""
    executable_path = find_chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable_path, args=OFFLINE_FLAGS)
        yield browser
        browser.close()


# As a route, a pattern is matched outside Python, so local requests pass while a test polls a file.
EXTERNAL_URL = re.compile(r"^https?://(?!127\.0\.0\.1:)")


def is_external_url(url):
    """Return whether `url` is an HTTP URL of a host other than 127.0.0.1."""
    return bool(EXTERNAL_URL.match(url))
