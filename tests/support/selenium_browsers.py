"""Firefox and WebKit, driven by Selenium. Tests get them from the fixture `selenium_driver`."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from support.prerequisites import require_program


@contextmanager
def launch_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require_program("firefox-esr", "firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(require_program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def launch_webkit():
    """WebKitGTK has no headless mode, so it runs on a virtual X display."""
    driver_path = require_program("WebKitWebDriver")
    command = [require_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as x_server:
        try:
            environment = os.environ | {"DISPLAY": f":{x_server.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver_path, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            x_server.terminate()


def wait_for_script(driver, script, *arguments, timeout_seconds=90):
    """Return the first truthy value that `script` returns."""
    wait = WebDriverWait(driver, timeout_seconds, poll_frequency=0.1)
    return wait.until(lambda _: driver.execute_script(script, *arguments), script)
