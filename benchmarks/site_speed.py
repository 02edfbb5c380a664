"""The website's downloads, start and sliders, beside the baseline's and bqplot in JupyterLab.

    uv run --group dev python benchmarks/site_build.py DIRECTORY
    uv run --group dev --group benchmarks python benchmarks/site_speed.py DIRECTORY

The server neither compresses nor sends special headers. Latency and rate are taken as in
sliders.py. The slow device is a browser that is paused for three quarters of the time, since
Chromium's own throttle spares the worker in which Python runs.
"""

import contextlib
import re
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil
import sliders
from baseline import BASELINE_COMMIT, CURRENT
from playwright.sync_api import Browser

from reglab.hosts.site.builder.publish import SERVICE_WORKER_NAME
from support.chromium import launch_chromium
from support.website import StaticFileHandler, measure_first_screen, open_site_page, serve_site

CHAPTER = "05_regularisierung.html"
PAGE_OPTIONS = {"viewport": sliders.VIEWPORT, "service_workers": "block"}
CACHED_FILE = re.compile(r'"(.+)": "sha256-')
BYTES_PER_SECOND = 20e6 / 8

# Moves the first slider as soon as there is one, and gives the time of the picture that follows.
TIME_FIRST_FRAME = """window.answered = new Promise((resolve) => {
    let start;
    (function poll() {
        const figure = document.querySelector(".site-figure");
        const position = figure?.querySelector(".reglab-stage")?.dataset.position;
        if (start && position !== start) return resolve(performance.now());
        if (position && !start) {
            start = position;
            const slider = figure.querySelector("[type=range]");
            slider.value = slider.value === slider.max ? 0 : slider.max;
            slider.dispatchEvent(new Event("input", { bubbles: true }));
        }
        requestAnimationFrame(poll);
    })();
})"""
FIRST_PAINT_TIME = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
# From each of 12 jumps of all controls to the end of the browser frame that shows it.
TIME_JUMPS = """async (figure) => {
    figure.scrollIntoView({ behavior: "instant" });
    const [stage, times] = [figure.querySelector(".reglab-stage"), []];
    const inputs = [...figure.querySelectorAll("[data-control]")];
    const position = JSON.parse(stage.dataset.position);
    for (let turn = 0, seed = 1; turn < 12; turn++) {
        for (const input of inputs) {
            const steps = input.options?.length ?? Number(input.max || 1) + 1;
            position[input.dataset.control] = (seed = (seed * 48271) % 2147483647) % steps;
        }
        const start = performance.now();
        location.hash = `${figure.id}/${JSON.stringify(position).slice(1, -1)}`;
        do await new Promise(requestAnimationFrame);
        while (stage.dataset.position !== JSON.stringify(position));
        await new Promise((resolve) => setTimeout(resolve));
        times.push(performance.now() - start);
    }
    return times;
}"""


class ThrottledHandler(StaticFileHandler):
    bandwidth_lock = threading.Lock()  # all connections share it

    def copyfile(self, source, target) -> None:
        time.sleep(0.03)  # a round trip
        while chunk := source.read(25_000):
            with self.bandwidth_lock:
                time.sleep(len(chunk) / BYTES_PER_SECOND)
            target.write(chunk)


@contextlib.contextmanager
def throttle_browser() -> Iterator[None]:
    done = threading.Event()

    def suspend_periodically() -> None:
        while not done.is_set():
            descendants = psutil.Process().children(recursive=True)
            with contextlib.suppress(psutil.NoSuchProcess):
                browser = [process for process in descendants if "chrom" in process.name()]
            for _ in range(10):
                for step, seconds in (("suspend", 0.03), ("resume", 0.01)):
                    for process in browser:
                        with contextlib.suppress(psutil.NoSuchProcess):
                            getattr(process, step)()
                    time.sleep(seconds)

    (thread := threading.Thread(target=suspend_periodically)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def report_download_sizes(site: Path, browser: Browser) -> None:
    with serve_site(site) as server, browser.new_page(**PAGE_OPTIONS) as page:
        for path in sorted(site.glob("[0-9i]*.html")):
            sizes = measure_first_screen(page, site, server.url, path.name)
            print(f"{path.name} before Python: {sum(sizes.values()) / 1e3:.0f} kB")
    service_worker = (site / SERVICE_WORKER_NAME).read_text(encoding="utf-8")
    file_groups = {
        "Python": [*site.glob("live-*/*.bin"), *site.glob("live-*/worker.js")],
        "Prerendered frames": list(site.glob("frames/*")),
        "Kept for offline use": [site / name for name in CACHED_FILE.findall(service_worker)],
    }
    for name, files in file_groups.items():
        print(f"{name}: {sum(path.stat().st_size for path in files) / 1e6:.1f} MB")


def report_first_visit(site: Path, browser: Browser, slow: bool) -> None:
    times = []
    with serve_site(site, ThrottledHandler if slow else StaticFileHandler) as server:
        for _ in range(1 if slow else 3):
            with browser.new_page(**PAGE_OPTIONS) as page:
                page.add_init_script(TIME_FIRST_FRAME)
                with throttle_browser() if slow else contextlib.nullcontext():
                    page.goto(server.url + CHAPTER, wait_until="commit")
                    times.append((page.evaluate("answered"), page.evaluate(FIRST_PAINT_TIME)))
    slider, text = (median(column) / 1000 for column in zip(*times, strict=True))
    label = "20 Mbit/s and a CPU slowed fourfold" if slow else "Loopback"
    print(f"{label}: text after {text:.1f} s, the first slider answers after {slider:.1f} s")


def measure_controls(site: Path, browser: Browser) -> dict[str, dict[str, float]]:
    """Return the results for the slider and the point, named as in `sliders.CONTENDERS`."""
    results = {}
    for name, chapter in {"15": CHAPTER, "spielwiese": "01_grundlagen.html"}.items():
        with serve_site(site) as server, browser.new_page(**PAGE_OPTIONS) as page:
            open_site_page(page, f"{server.url}{chapter}#abbildung-{name}")
            parts = f"[all('#abbildung-{name} .reglab-stage')[0].dataset.position]"
            page.evaluate(f"() => {{ {sliders.PROBE.replace('PARTS', parts)} }}")
            page.wait_for_timeout(sliders.WARM_UP_MS)
            figure = page.locator(f"#abbildung-{name}")
            if name == "15":
                slider = figure.get_by_label("λ", exact=True)
                results["reglab"] = {"ms": sliders.measure_slider_latency(page, slider)}
                results["reglab"]["rate"] = sliders.measure_slider_frame_rate(page, slider)
            else:
                point = figure.locator(".reglab-point circle").nth(2)
                results["reglab, point"] = sliders.measure_point_drag(page, point)
    return results


def report_figure_latencies(site: Path, browser: Browser) -> None:
    times = {}
    with serve_site(site) as server, browser.new_page(**PAGE_OPTIONS) as page:
        for path in sorted(site.glob("[0-9]*.html")):
            open_site_page(page, server.url + path.name)
            for figure in page.locator(".site-figure").all():
                times[figure.get_attribute("id")] = figure.evaluate(TIME_JUMPS)
    print(f"A jump in the median of {len(times)} figures: ", end="")
    print(f"{median(map(median, times.values())):.0f} ms. The longest single jumps:")
    for name in sorted(times, key=lambda name: -max(times[name]))[:3]:
        print(f"{name}: {max(times[name]):.0f} ms; its median is {median(times[name]):.0f} ms")


if __name__ == "__main__":
    sites = [Path(sys.argv[1], label).resolve() for label in (CURRENT.label, BASELINE_COMMIT)]
    with launch_chromium() as chromium:
        report_download_sizes(sites[0], chromium)
        control_results = sliders.measure_contenders(chromium, CURRENT, ["bqplot", "bqplot, point"])
        for site_directory in sites:
            site_results = measure_controls(site_directory, chromium)
            control_results |= sliders.relabel_results(site_results, site_directory.name)
        sliders.print_results("Website; bqplot in JupyterLab", control_results)
        for site_directory in sites:
            print(f"\n{site_directory.name}")
            report_first_visit(site_directory, chromium, slow=False)
            report_first_visit(site_directory, chromium, slow=True)
            report_figure_latencies(site_directory, chromium)
