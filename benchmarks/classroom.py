"""A class on a real JupyterHub on loopback: what a student costs, and that each sees their own.

    uv run --group dev --group benchmarks python benchmarks/classroom.py

Four students log in, run chapter 5 and drag Abbildung 15 at the same time.
Linux only, for PSS: the memory of a process, with shared pages divided among their users.
"""

import os
import random
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Browser, Locator, Page, expect

from reglab.course import figures
from reglab.resources import NOTEBOOKS

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.chromium import launch_chromium
from support.jupyterlab import IS_KERNEL_IDLE, NOTEBOOK_PANEL
from support.live_figure import assert_displays_frame
from support.processes import create_isolated_environment, find_free_port
from support.waiting import wait_until

USER_NAMES = ["student1", "student2", "student3", "student4"]
NOTEBOOK = "05_regularisierung.ipynb"
RIDGE = figures.get_scene(15)
DRAGS_PER_MINUTE = 20
TIMEOUT_SECONDS = 900

# What the course adds to a Hub's configuration. The copy is made by the student's own account.
COURSE_CONFIG = """
c.Spawner.cmd = ["sh", "-c", 'reglab ~/kurs --copy-only; exec jupyterhub-singleuser "$@"', "sh"]
c.Spawner.default_url = "/lab/tree/kurs/00_start.ipynb"
c.Spawner.args = ["--MappingKernelManager.transport_encryption=auto"]
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1"}
"""

# For this trial only: one password for all, and no isolation between the students.
BENCHMARK_CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.Authenticator.allow_all = False
c.Authenticator.allowed_users = {names!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.ip = "127.0.0.1"
c.Spawner.http_timeout = 180
c.Spawner.environment["JUPYTER_CONFIG_DIR"] = lambda s: s.home_dir + "/jupyter_config_dir"
c.Spawner.args += [
    "--allow-root",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
"""

COUNT_BYTES = """
globalThis.received = 0;
new PerformanceObserver(list => list.getEntries().forEach(e => received += e.transferSize))
    .observe({type: "resource"});
globalThis.WebSocket = class extends WebSocket {
    constructor(...options) {
        super(...options);
        this.addEventListener("message", ({data}) => received += data.byteLength ?? data.length);
    }
};
"""


@dataclass
class Student:
    page: Page
    server: psutil.Process
    notebook: Path

    @property
    def figure(self) -> Locator:
        return self.page.locator(".jp-CodeCell").filter(has_text="reglab.figure(15)").first

    def locate_slider(self, name: str) -> Locator:
        return self.figure.locator("[type=range]").nth(list(RIDGE.controls).index(name))

    def get_value(self, name: str) -> float:
        control, text = (
            RIDGE.controls[name],
            self.locate_slider(name).get_attribute("aria-valuetext"),
        )
        return control.values[control.texts.index(text)]

    def find_kernel(self) -> psutil.Process:
        (kernel,) = (p for p in self.server.children() if "ipykernel_launcher" in p.cmdline())
        return kernel


@contextmanager
def start_jupyterhub(directory: Path, password: str) -> Iterator[tuple[psutil.Popen, str]]:
    ports, homes = [find_free_port() for _ in range(3)], str(directory / "{username}")
    config = BENCHMARK_CONFIG.format(
        ports=ports, password=password, names=set(USER_NAMES), homes=homes
    )
    (directory / "jupyterhub_config.py").write_text(COURSE_CONFIG + config, encoding="utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    log = directory / "hub.log"
    with log.open("wb") as file:
        hub = psutil.Popen(
            [sys.executable, "-m", "jupyterhub"],
            cwd=directory,
            env=os.environ | {"PATH": path},
            stdout=file,
            stderr=subprocess.STDOUT,
        )
    try:
        wait_until(lambda: b"JupyterHub is now running" in log.read_bytes())
        yield hub, f"http://127.0.0.1:{ports[0]}"
    except Exception:
        print(log.read_text(errors="replace")[-4000:], file=sys.stderr)
        raise
    finally:
        processes = [hub, *hub.children(recursive=True)]
        hub.terminate()  # it stops the proxy and the students' servers
        for process in psutil.wait_procs(processes, timeout=30)[1]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def log_in(browser: Browser, hub: psutil.Popen, url: str, home: Path, password: str) -> Student:
    create_isolated_environment(home)
    page = browser.new_page(viewport={"width": 1400, "height": 1000}, device_scale_factor=2)
    page.set_default_timeout(180_000)
    page.add_init_script(COUNT_BYTES)
    page.goto(f"{url}/hub/user-redirect/lab/tree/kurs/{NOTEBOOK}")
    page.get_by_label("Username").fill(home.name)
    page.get_by_label("Password").fill(password)
    page.get_by_label("Password").press("Enter")
    page.wait_for_function(IS_KERNEL_IDLE)
    assert page.url.startswith(f"{url}/user/{home.name}/")
    (server,) = (p for p in hub.children() if p.environ().get("JUPYTERHUB_USER") == home.name)
    return Student(page, server, home / "kurs" / NOTEBOOK)


def run_all(students: list[Student]) -> None:
    for student in students:
        student.page.evaluate(
            "void (running = jupyterapp.commands.execute('notebook:run-all-cells'))"
        )
    for student in students:
        assert student.page.evaluate("running"), "a cell failed"


def drag_together(students: list[Student], name: str, targets: list[float]) -> None:
    """Drag the slider `name` on all pages at once, with interleaved mouse moves."""
    paths = []
    for student, target in zip(students, targets, strict=True):
        track = student.locate_slider(name).bounding_box()
        start, y = track["x"] + track["width"] / 2, track["y"] + track["height"] / 2
        student.page.mouse.move(start, y)
        student.page.mouse.down()
        paths.append([(x, y) for x in np.linspace(start, track["x"] + target * track["width"], 6)])
    for points in zip(*paths, strict=True):
        for student, point in zip(students, points, strict=True):
            student.page.mouse.move(*point)
    for student in students:
        student.page.mouse.up()


def use_sliders(students: list[Student]) -> None:
    for student in students:
        student.figure.scroll_into_view_if_needed()
        student.locate_slider("lam").scroll_into_view_if_needed()
    rng, start = random.Random(0), time.monotonic()
    for drag_count in range(1, DRAGS_PER_MINUTE + 1):
        targets = rng.sample(np.linspace(0, 1, 9).tolist(), len(students))
        drag_together(students, "lam" if drag_count % 2 else "degree", targets)
        time.sleep(max(0, start + drag_count * 60 / DRAGS_PER_MINUTE - time.monotonic()))
    chosen = [{name: student.get_value(name) for name in ("degree", "lam")} for student in students]
    assert len({values["degree"] for values in chosen}) == len(students)
    for student, values in zip(students, chosen, strict=True):
        assert_displays_frame(student.figure, RIDGE, **values)


def save_notebooks(students: list[Student]) -> None:
    image_count = (NOTEBOOKS / NOTEBOOK).read_bytes().count(b'"image/png": "')
    for student in students:
        student.page.evaluate(f"{NOTEBOOK_PANEL}.context.save()")
        saved = student.notebook.read_bytes()
        assert saved.count(b'"image/png": "') == image_count
        assert b"widget-view" not in saved


def get_cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:4])  # with the children that have ended


def get_megabytes(process: psutil.Process) -> float:
    return process.memory_full_info().pss / 1e6


def run_phases(phases: dict, students: list[Student], hub: psutil.Popen) -> None:
    shared = [hub, *set(hub.children()) - {student.server for student in students}]
    print("| Per student | CPU s: server | kernel | Hub and proxy | MB to the browser ", end="")
    print("| PSS MB: server | kernel |\n|---|---|---|---|---|---|---|")
    previous_totals = np.zeros((len(students), 4))
    for name, phase in phases.items():
        phase(students)
        rows = [
            [
                *map(get_cpu_seconds, (student.server, student.find_kernel())),
                sum(map(get_cpu_seconds, shared)) / len(students),
                student.page.evaluate("received") / 1e6,
                *map(get_megabytes, (student.server, student.find_kernel())),
            ]
            for student in students
        ]
        totals, memory = np.split(np.array(rows), [4], axis=1)
        cells = [f"{x:.2f}" for x in (totals - previous_totals).mean(axis=0)]
        cells += [f"{x:.0f}" for x in memory.mean(axis=0)]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
        previous_totals = totals
    print(f"\nHub and proxy together: {sum(map(get_megabytes, shared)):.0f} MB")


def get_listening_addresses(hub: psutil.Popen) -> set[str]:
    sockets = [s for p in (hub, *hub.children(recursive=True)) for s in p.net_connections()]
    return {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN}


def main() -> None:
    signal.signal(signal.SIGALRM, signal.default_int_handler)  # ends the run as Ctrl-C would
    signal.alarm(TIMEOUT_SECONDS)
    expect.set_options(timeout=60_000)
    password = secrets.token_hex(16)
    phases = {
        "Log in and open chapter 5": lambda _: None,
        "Run All": run_all,
        f"A minute of sliders ({DRAGS_PER_MINUTE} drags)": use_sliders,
        "Save": save_notebooks,
        "An idle minute": lambda _: time.sleep(60),
    }
    with (
        tempfile.TemporaryDirectory() as tmp,
        start_jupyterhub(Path(tmp), password) as (hub, url),
        launch_chromium() as browser,
    ):
        students = [log_in(browser, hub, url, Path(tmp, name), password) for name in USER_NAMES]
        assert get_listening_addresses(hub) == {"127.0.0.1"}
        run_phases(phases, students, hub)
    print("Each student saw the frame of their own values, and saved static outputs only.")


if __name__ == "__main__":
    main()
