"""One visit is enough, and a new version comes whole or not at all."""

import shutil
from collections import Counter

from playwright.sync_api import expect

from reglab.hosts.site.builder.offline import write_service_worker
from support.chromium import OFFLINE_FLAGS, find_chromium, launch_chromium
from support.website import locate_card, open_site_page, serve_site, submit_code

IS_CACHED = "document.documentElement.dataset.offline && navigator.serviceWorker.controller"
TRY_UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    if (installing) await new Promise((resolve) => (installing.onstatechange = resolve));
    return installing?.state ?? "redundant";
}"""


def test_offline_and_a_new_version(site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "mein Kurs")
    # With a profile on disk, as a reader has it: the cache of a private window takes no large file.
    with serve_site(copy) as server, launch_chromium() as browser:
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=find_chromium(), args=OFFLINE_FLAGS
        )
        context.set_default_timeout(90_000)
        page = context.pages[0]
        open_site_page(page, server.url)
        submit_code(locate_card(page, "exercise:warm_up"), "warm_up = 5.5")
        expect(locate_card(page, "exercise:warm_up")).to_contain_text("Richtig!")
        page.wait_for_function(IS_CACHED)

        server.failing_paths.add("/")
        open_site_page(page, server.url + "07_klassifikation.html?highlight=x")
        stage = page.locator(".reglab-stage").first
        start = stage.get_attribute("data-position")
        page.get_by_role("slider").first.press("ArrowRight")
        expect(stage).not_to_have_attribute("data-position", start)
        page.goto(server.url + "search.html?q=Ridge")
        expect(page.locator("ul.search a").first).to_be_visible()
        server.failing_paths.clear()

        old = {name: (copy / name).read_bytes() for name in ("index.html", "website.html")}
        new = {name: html.replace(b"</h1>", b" NEU</h1>") for name, html in old.items()}
        for name, html in new.items():
            (copy / name).write_bytes(html)
        write_service_worker(copy)
        (copy / "website.html").write_bytes(old["website.html"])  # the upload is not finished
        open_site_page(page, server.url)
        assert page.evaluate(TRY_UPDATE) == "redundant"
        expect(page.locator("h1")).not_to_contain_text("NEU")

        (copy / "website.html").write_bytes(new["website.html"])
        second = context.new_page()
        second.goto(server.url + "website.html")
        second.get_by_role("button", name="Jetzt laden").click()
        for tab in (page, second):
            expect(tab.locator("h1")).to_contain_text("NEU")
        expect(locate_card(page, "exercise:warm_up")).to_contain_text("Richtig!")
        assert len(page.evaluate("caches.keys()")) == 1
        context.close()
    runtime_downloads = Counter(
        path for path in server.served_paths if "/live-" in path and path.endswith(".bin")
    )
    assert len(runtime_downloads) == 5 and set(runtime_downloads.values()) == {1}
