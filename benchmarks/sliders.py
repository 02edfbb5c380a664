"""A slider and a dragged point beside the peers and the baseline, in JupyterLab and Chromium.

    uv run --group dev --group benchmarks python benchmarks/sliders.py [SCREEN_DENSITY …]

The slider is λ in Abbildung 15; the point is one of the playground's.
Latency runs from an input event's time stamp to the end of the animation frame that shows the
complete new picture. A drag moves one step for each mouse event, back and forth, as fast as the
browser takes the events.
"""

import itertools
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median

from baseline import CURRENT, Installation, install_baseline
from playwright.sync_api import Browser, Locator, Page

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.chromium import launch_chromium
from support.course_files import write_notebook
from support.jupyterlab import KERNEL, open_notebook, run_all_cells, start_jupyterlab, stop_kernel

PEER_SETUP_CELL = """
import numpy as np, ipywidgets as widgets, reglab
from reglab.interactive.controls import LAMBDAS
x, y = reglab.load("stern").to_numpy(float).T
grid = np.linspace(0, 11, 400)
degree = widgets.SelectionSlider(options=range(1, 10), value=9, description="Grad")
lam = widgets.SelectionSlider(options=LAMBDAS, value=0.2, description="λ")
"""

# At its best: reglab's solver, no animation, and only the curve and the text that λ changes.
BQPLOT = """
import bqplot as bq
scales = {"x": bq.LinearScale(min=0, max=11), "y": bq.LinearScale(min=-10, max=130)}
lines = [bq.Lines(x=grid, y=grid, scales=scales, colors=[c]) for c in ("orange", "green", "blue")]
labels = [bq.Label(x=[5], y=[h], text=[""], scales=scales) for h in (40, 25, 10)]
def show(i, strength):
    model = reglab.fit(x, y, degree.value, strength)
    lines[i].y = model.predict(grid)
    r2, size = reglab.r2(y, model.predict(x)), model.theta[1:] @ model.theta[1:]
    labels[i].text = [f"λ = {strength}: R² = {r2:.6f}, Σθ² = {size:.5g}"]
for i, strength in enumerate((0, 0.1, 0.2)):
    show(i, strength)
lam.observe(lambda change: show(2, change.new), "value")
axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
marks = [*lines, bq.Scatter(x=x, y=y, scales=scales), *labels]
layout = {"width": "900px", "height": "440px"}
widgets.VBox([bq.Figure(marks=marks, axes=axes, layout=layout), degree, lam])
"""

INTERACT = """
import warnings, matplotlib.pyplot as plt
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
warnings.simplefilter("ignore")
@widgets.interact(degree=degree, lam=lam)
def draw(degree, lam):
    _, ax = plt.subplots(figsize=(9, 4.4))
    ax.plot(x, y, "o")
    for strength in (0, 0.1, lam):
        model = make_pipeline(PolynomialFeatures(degree, include_bias=False), Ridge(strength))
        model.fit(x[:, None], y)
        size = model[-1].coef_ @ model[-1].coef_
        label = f"λ = {strength}: R² = {model.score(x[:, None], y):.6f}, Σθ² = {size:.5g}"
        ax.plot(grid, model.predict(grid[:, None]), label=label)
    ax.set(xlim=(0, 11), ylim=(-10, 130), xlabel="x", ylabel="y")
    ax.legend(loc="lower center")
    plt.show()
"""

# The playground's work: fit, residuals, R² and leave-one-out, for each move of a point.
BQPLOT_POINTS = """
import bqplot as bq
from reglab.course.figures.playground_scene import DEFAULT_POINTS as START
scales = {"x": bq.LinearScale(min=-1.7, max=11.7), "y": bq.LinearScale(min=0, max=10)}
px, py = np.transpose(START)
dots = bq.Scatter(x=px, y=py, scales=scales, enable_move=True, update_on_move=True)
line, residuals = bq.Lines(x=grid, y=grid, scales=scales), bq.Lines(scales=scales)
label = bq.Label(x=[5], y=[1], text=[""], scales=scales)
def show(change=None):
    x, y = dots.x, dots.y
    model, validation = reglab.fit(x, y), reglab.cross_validate(x, y, len(x))
    line.y = model.predict(grid)
    with residuals.hold_sync():
        residuals.x, residuals.y = np.c_[x, x], np.c_[y, model.predict(x)]
    label.text = [f"R² = {reglab.r2(y, model.predict(x)):.6f}, MSE = {validation.mse:.6g}"]
show()
dots.observe(show, "y")
axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
layout = {"width": "900px", "height": "480px"}
bq.Figure(marks=[line, residuals, dots, label], axes=axes, layout=layout)
"""

REGLAB_PARTS = "[all('.reglab-stage')[0]?.dataset.position]"
# Each contender's cell, and the parts of its picture; it is complete when all have changed.
CONTENDERS = {
    "reglab": ("reglab.figure(15)", REGLAB_PARTS),
    "bqplot": (
        BQPLOT,
        "[all('path.line')[2]?.getAttribute('d'), all('text.label')[2]?.textContent]",
    ),
    "interact": (INTERACT, "[all('.widget-output img').find(img => img.complete)?.src]"),
    "reglab, point": ("reglab.playground()", REGLAB_PARTS),
    "bqplot, point": (
        BQPLOT_POINTS,
        "[all('path.line')[0]?.getAttribute('d'), all('text.label')[0]?.textContent]",
    ),
}
REGLAB_CONTENDERS = ["reglab", "reglab, point"]
VIEWPORT = {"width": 1400, "height": 1000}

PROBE = """
    const all = (selector) => [...document.querySelectorAll(selector)];
    window.parts = () => PARTS;
    window.painted = [];
    for (const type of ["keydown", "pointermove"]) {
        addEventListener(type, (event) => (window.pressed = event.timeStamp), true);
    }
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => { painted.push(performance.now()); window.onPainted?.(); };
    let last = [];
    (function poll() {
        const now = parts();
        if (now.every((part, i) => part && part !== last[i])) {
            last = now;
            afterPaint.port2.postMessage(0);
        }
        requestAnimationFrame(poll);
    })();
"""
CLEAR_FRAME_CACHE = (
    "{ const page = globalThis[Symbol.for('reglab')]; page.frames.clear(); page.letters = 0 }"
)
WARM_UP_MS = 4000


def measure_median_latency(
    page: Page, actions: list[Callable[[], None]], setup_script: str = ""
) -> float:
    times, rng = [], random.Random(0)
    for action in actions:
        page.wait_for_timeout(rng.uniform(200, 300))
        page.evaluate(
            f"{setup_script}; void (window.next = new Promise(done => window.onPainted = done))"
        )
        action()
        times.append(page.evaluate("next.then(() => painted.at(-1) - pressed)"))
    return median(times)


def measure_frame_rate(
    page: Page, positions: list[tuple[float, float]], seconds: float = 3
) -> float:
    """Return the frames per second while the pressed mouse cycles through `positions`."""
    start = page.evaluate("performance.now()")
    end = time.perf_counter() + seconds
    for position in itertools.takewhile(
        lambda _: time.perf_counter() < end, itertools.cycle(positions)
    ):
        page.mouse.move(*position)
    count = "t => painted.filter(time => time > t).length / (performance.now() - t) * 1000"
    return page.evaluate(count, start)


def measure_slider_latency(page: Page, slider: Locator, setup_script: str = "") -> float:
    """`slider` is an <input>, or the track of an ipywidgets slider."""
    slider.or_(slider.locator(".noUi-handle")).last.focus()
    keys = (["ArrowRight"] * 10 + ["ArrowLeft"] * 10) * 2
    return measure_median_latency(
        page, [partial(page.keyboard.press, key) for key in keys], setup_script
    )


def measure_slider_frame_rate(page: Page, slider: Locator) -> float:
    track = slider.bounding_box()
    steps = [*range(17, 37), *range(37, 0, -1), *range(17)]
    inset = 0 if slider.locator(".noUi-handle").count() else 8  # half a native thumb
    left, width = track["x"] + inset, track["width"] - 2 * inset
    positions = [(left + width * step / 37, track["y"] + track["height"] / 2) for step in steps]
    page.mouse.move(*positions[0])
    page.mouse.down()
    result = measure_frame_rate(page, positions)
    page.mouse.up()
    return result


def measure_point_drag(page: Page, point: Locator) -> dict[str, float]:
    """Measure latency and frame rate. Python renders every move, since none can be prefetched."""
    box = point.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    positions = [(x, y - 6 - 4 * step) for step in [*range(20), *range(20, 0, -1)]]
    page.mouse.move(x, y)
    page.mouse.down()
    result = {
        "ms": measure_median_latency(
            page, [partial(page.mouse.move, *position) for position in positions]
        )
    }
    result["rate"] = measure_frame_rate(page, positions)
    page.mouse.up()
    return result


def measure_max_cell_latency(page: Page, slider: Locator) -> float:
    """The longest round trip of an empty cell while frames are being prefetched."""
    page.evaluate(CLEAR_FRAME_CACHE)
    slider.press("Home")
    return page.evaluate(f"""async () => {{
        const times = [];
        for (let i = 0; i < 20; i++) {{
            await new Promise(done => setTimeout(done, 20));
            const start = performance.now();
            await {KERNEL}.requestExecute({{code: "pass"}}).done;
            times.push(performance.now() - start);
        }}
        return Math.max(...times);
    }}""")


def measure_contender(page: Page, name: str) -> dict[str, float]:
    run_all_cells(page)
    page.evaluate(f"() => {{ {PROBE.replace('PARTS', CONTENDERS[name][1])} }}")
    page.wait_for_function("painted.length", timeout=60_000)
    is_point = name.endswith("point")
    control = page.locator(".reglab-point circle, .dot" if is_point else "[type=range], .noUi-base")
    control = control.nth(2 if is_point else 1)
    control.scroll_into_view_if_needed()
    page.wait_for_timeout(WARM_UP_MS)
    if is_point:
        result = measure_point_drag(page, control)
    else:
        result = {"ms": measure_slider_latency(page, control)}
        page.wait_for_timeout(WARM_UP_MS)
        result["rate"] = measure_slider_frame_rate(page, control)
    if name == "reglab":
        control.fill("17")
        result["missing"] = measure_slider_latency(page, control, setup_script=CLEAR_FRAME_CACHE)
        result["cell"] = measure_max_cell_latency(page, control)
    stop_kernel(page)
    return result


def format_speedup(result: dict[str, float], baseline: dict[str, float]) -> str:
    """Return the factors by which `result` beats `baseline` in latency and in frame rate."""
    return f"{baseline['ms'] / result['ms']:.1f}×, {result['rate'] / baseline['rate']:.1f}×"


def measure_contenders(
    browser: Browser, installation: Installation, names: Iterable[str], density: int = 1
) -> dict[str, dict[str, float]]:
    """Measure the `CONTENDERS` with these `names` in the JupyterLab of `installation`."""
    results = {}
    with (
        tempfile.TemporaryDirectory() as directory,
        start_jupyterlab(directory, installation.python) as make_notebook_url,
    ):
        for index, name in enumerate(names):
            setup_cell = "import reglab" if name in REGLAB_CONTENDERS else PEER_SETUP_CELL
            write_notebook(Path(directory) / f"{index}.ipynb", setup_cell, CONTENDERS[name][0])
            with browser.new_page(viewport=VIEWPORT, device_scale_factor=density) as page:
                open_notebook(page, make_notebook_url(f"{index}.ipynb"))
                results[name] = measure_contender(page, name)
    return results


def print_results(title: str, results: dict[str, dict[str, float]]) -> None:
    """Print `results`, each beside reglab's for the same control."""
    print(f"\n| {title} | Input to paint | Pictures/s | reglab's lead |\n|---|---|---|---|")
    for name, result in results.items():
        reglab_result = results["reglab, point" if name.endswith("point") else "reglab"]
        lead = "" if result is reglab_result else format_speedup(reglab_result, result)
        print(f"| {name} | {result['ms']:.0f} ms | {result['rate']:.0f} | {lead} |")
    for name, result in results.items():
        if "missing" in result:
            print(
                f"{name}: a frame that was not prefetched takes {result['missing']:.0f} ms, and an "
                f"empty cell up to {result['cell']:.0f} ms during prefetching"
            )


def relabel_results(
    results: dict[str, dict[str, float]], label: str
) -> dict[str, dict[str, float]]:
    return {name.replace("reglab", label): result for name, result in results.items()}


if __name__ == "__main__":
    with install_baseline() as baseline, launch_chromium() as chromium:
        for screen_density in map(int, sys.argv[1:] or [1]):
            current = measure_contenders(chromium, CURRENT, CONTENDERS, screen_density)
            previous = measure_contenders(chromium, baseline, REGLAB_CONTENDERS, screen_density)
            all_results = current | relabel_results(previous, baseline.label)
            print_results(f"Screen density {screen_density}×", all_results)
