"""A figure on an otherwise empty page, whose frames this process renders without a server."""

import itertools

from support.prerequisites import REPOSITORY_ROOT

FIGURE_FRONTEND_DIRECTORY = REPOSITORY_ROOT / "lib/reglab/frontend/figure"
PAGE_HTML = """<!doctype html><html lang="de"><meta charset="utf-8"><title>reglab</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="picture.css">
<body style="margin:0;font-family:sans-serif;background:light-dark(#fff,#111)"><main></main>"""
MOUNT_SCRIPT = """async ([description, key]) => {
    const {mountFigure} = await import("./picture.js");
    const el = document.querySelector("main").appendChild(document.createElement("div"));
    const isPrefetch = (request) => request.positions.length > 1;
    const ask = (request) => (isPrefetch(request) ? Promise.reject() : answer(key, request));
    el.figure = mountFigure(el, description, {ask, moved() {}, silence: "Warte"});
}"""


def open_figure_page(page):
    """Return a function that mounts a `FrameRenderer` on `page`, with prefetching disabled."""
    renderers, keys = {}, itertools.count()

    def serve_file(route):
        name = route.request.url.rpartition("/")[2]
        if name:
            route.fulfill(path=FIGURE_FRONTEND_DIRECTORY / name)
        else:
            route.fulfill(body=PAGE_HTML, content_type="text/html")

    page.route("http://127.0.0.1:8888/**", serve_file)  # never reaches a socket
    page.expose_function("answer", lambda key, request: renderers[key].handle_request(request))
    page.goto("http://127.0.0.1:8888/")

    def mount_figure(renderer, replace=True):
        renderers[key := next(keys)] = renderer
        if replace:
            page.evaluate("""for (const el of document.querySelectorAll(".reglab-figure")) {
                el.figure.unmount(); el.remove() }""")
        page.evaluate(MOUNT_SCRIPT, [renderer.create_description(), key])
        return page.locator(".reglab-figure").last

    return mount_figure
