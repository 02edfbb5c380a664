"""A resource keeps one offline cache when its address changes, and leaves other courses' alone."""

import pytest

from reglab.hosts.site.builder.offline import write_service_worker
from support.website import serve_site

INSTALL = """async () => {
    await navigator.serviceWorker.register("sw.js");
    const { active } = await navigator.serviceWorker.ready;
    if (active.state !== "activated") await new Promise((done) => (active.onstatechange = done));
}"""


@pytest.fixture
def host(tmp_path):
    with serve_site(tmp_path) as server:
        yield server


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow")


@pytest.fixture
def install_site(host, page, tmp_path):
    def install_site(path, text):
        """Publish and visit a one-page site, and return the number of caches on the host."""
        (tmp_path / path).mkdir(parents=True)
        (tmp_path / path / "index.html").write_text(text)
        write_service_worker(tmp_path / path)
        page.goto(f"{host.url}{path}/")
        page.evaluate(INSTALL)
        return len(page.evaluate("caches.keys()"))

    return install_site


@pytest.mark.parametrize("module", ["mod_resource", "mod_scorm"])
def test_a_revision_replaces_its_predecessor_only(host, page, install_site, module):
    def get_path(context_id, revision):
        return f"pluginfile.php/{context_id}/{module}/content/{revision}"

    assert install_site(get_path(7, 1), "first") == 1
    assert install_site(get_path(7, 2), "first") == 1
    assert install_site(get_path(7, 3), "second") == 1
    assert install_site(get_path(8, 1), "second") == 1
    assert install_site(get_path(7, 4), "third") == 2
    host.failing_paths.add("/")
    for path, expected in [(get_path(8, 1), "second"), (get_path(7, 4), "third")]:
        page.goto(f"{host.url}{path}/")
        assert page.inner_text("body") == expected


def test_a_moved_directory_shares_the_cache(install_site):
    assert install_site("old", "course") == 1
    assert install_site("new", "course") == 1


def test_a_released_cache_of_the_same_resource_is_deleted(host, page, install_site):
    page.goto(host.url)
    replaced, unrelated = (
        f"reglab {host.url}pluginfile.php/{context_id}/mod_resource/content/1/ 0123abcd"
        for context_id in (7, 8)
    )
    page.evaluate("(names) => Promise.all(names.map((n) => caches.open(n)))", [replaced, unrelated])
    install_site("pluginfile.php/7/mod_resource/content/2", "course")
    names = page.evaluate("caches.keys()")
    assert replaced not in names
    assert unrelated in names
