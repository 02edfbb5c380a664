"""A real JupyterLab server, and the control of its frontend from a Playwright page."""

import secrets
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from support.processes import create_isolated_environment, find_free_port, is_listening
from support.waiting import wait_until

ANYWIDGET_TIMEOUT_MESSAGE = "[anywidget] Failed to initialize model."

# JavaScript expressions
NOTEBOOK_PANEL = (
    "[...window.jupyterapp?.shell.widgets('main') ?? []].find(widget => widget.sessionContext)"
)
KERNEL = f"{NOTEBOOK_PANEL}.sessionContext.session.kernel"
IS_KERNEL_IDLE = f"{NOTEBOOK_PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"


@contextmanager
def start_jupyterlab(directory, python=sys.executable):
    """Serve `directory`. Yield a function from a notebook's path to its URL in a new workspace."""
    port, token = find_free_port(), secrets.token_hex(16)
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        "--expose-app-in-browser",
        f"--IdentityProvider.token={token}",
        f"--notebook-dir={directory}",
        "--log-level=ERROR",
        "--LabApp.log_level=ERROR",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]

    def make_notebook_url(path):
        workspace = f"w{secrets.token_hex(4)}"
        return f"http://127.0.0.1:{port}/lab/workspaces/{workspace}/tree/{path}?token={token}"

    environment = create_isolated_environment(Path(directory) / ".home")
    server = subprocess.Popen([python, "-m", "jupyterlab", *options], env=environment)
    try:
        wait_until(lambda: is_listening(port))
        yield make_notebook_url
    finally:
        server.terminate()
        server.wait(30)


def open_notebook(page, url):
    page.goto(url)
    page.wait_for_function(IS_KERNEL_IDLE, timeout=120_000)


def execute_lab_command(page, command_id):
    page.evaluate("async id => { await jupyterapp.commands.execute(id) }", command_id)


def run_all_cells(page):
    execute_lab_command(page, "notebook:run-all-cells")


def run_all_cells_and_wait_for_scroll(page):
    """Run a long notebook, and wait until JupyterLab has stopped scrolling to its last cell.

    While `_scrollToItem` is set, any resized output scrolls back there, and a click can miss.
    """
    run_all_cells(page)
    page.wait_for_function(f"{NOTEBOOK_PANEL}.content._scrollToItem === null")


def execute_in_kernel(page, code):
    """Run `code` in the notebook's kernel, outside any cell, and return what it prints."""
    script = f"""async code => {{
        const future = {KERNEL}.requestExecute({{code}});
        let text = "";
        future.onIOPub = ({{content}}) => {{ text += content.text ?? content.evalue ?? "" }};
        await future.done;
        return text;
    }}"""
    return page.evaluate(script, code).strip()


@contextmanager
def block_kernel(page):
    """Keep the kernel busy for the duration of the block, then interrupt it."""
    script = f"""code => new Promise(resolve => {{
        const future = {KERNEL}.requestExecute({{code, stop_on_error: false}});
        future.onIOPub = ({{content}}) => content.text && resolve();
    }})"""
    page.evaluate(script, "print('busy', flush=True); __import__('threading').Event().wait()")
    yield
    page.evaluate(f"{KERNEL}.interrupt()")


def restart_kernel(page):
    page.evaluate(f"async () => {{ await {NOTEBOOK_PANEL}.sessionContext.restartKernel() }}")


def stop_kernel(page):
    page.evaluate(f"{NOTEBOOK_PANEL}.sessionContext.shutdown()")


def follow_link(link, heading):
    """Click `link` once. `heading` must be in view when the target notebook is fully laid out."""
    link.click()
    expect(heading).to_be_in_viewport(timeout=60_000)
    link.page.wait_for_function("""() => {
        const panel = jupyterapp.shell.currentWidget;
        return panel.sessionContext.session?.kernel?.status === "idle"
            && panel.content.widgets.every(cell => !cell.isPlaceholder())
            && document.fonts.status === "loaded";
    }""")
    expect(heading).to_be_in_viewport()
