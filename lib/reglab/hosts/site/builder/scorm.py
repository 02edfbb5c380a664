"""The files that turn a built site into a SCORM 1.2 package."""

import json
from html.parser import HTMLParser
from pathlib import Path
from typing import override
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from reglab.hosts.site.builder.publish import list_files
from reglab.markup.templates import Html, render_html

LAUNCHER = "scorm-launcher.html"
MANIFEST = "imsmanifest.xml"
SCORED_KEY_PREFIXES = ("exercise:", "quiz:")
# Moodle attaches students' data to these identifiers, so they must be the same in every build.
ITEM_IDENTIFIER, ORGANIZATION_IDENTIFIER, RESOURCE_IDENTIFIER = "course", "reglab", "site"


def create_package_files(site_directory: Path) -> dict[str, str]:
    """Return the text of the launcher and of the manifest for `site_directory`, by file name."""
    pages = {path.name: _PageParser(path) for path in sorted(site_directory.glob("*.html"))}
    title = pages["index.html"].title
    task_keys = sorted({key for page in pages.values() for key in page.task_keys})
    (script,) = site_directory.glob("live-*/scorm-launcher.js")
    script_url = script.relative_to(site_directory).as_posix()
    return {
        LAUNCHER: _render_launcher(title, task_keys, [quote(name) for name in pages], script_url),
        MANIFEST: _create_manifest(title, [LAUNCHER, *list_files(site_directory)]),
    }


def _render_launcher(
    title: str, task_keys: list[str], page_urls: list[str], script_url: str
) -> Html:
    """Return the page that holds one SCORM session around an iframe with the site."""
    content_security_policy = Html("default-src 'self' data: blob: 'unsafe-inline'")
    return render_html(t"""<!doctype html>
<html lang="de">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{content_security_policy}">
<title>{title}</title>
<style>
  html, body, iframe {{ display: block; width: 100%; height: 100%; margin: 0; border: 0; }}
</style>
</head>
<body>
<noscript>Dieser Kurs braucht JavaScript.</noscript>
<iframe title="{title}" allowfullscreen data-task-keys="{json.dumps(task_keys)}"
  data-pages="{json.dumps(page_urls)}"></iframe>
<script type="module" src="{script_url}"></script>
</body>
</html>
""")


class _PageParser(HTMLParser):
    """Collects a page's title and the keys of the tasks that can be solved in the browser."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.title = ""
        self.task_keys: list[str] = []
        self._is_in_title = False
        self.feed(path.read_text(encoding="utf-8"))

    @override
    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_in_title = tag == "title" and not self.title
        card = json.loads(dict(attrs).get("data-card") or "{}")
        key = card.get("key") or ""
        if key.startswith(SCORED_KEY_PREFIXES) and card.get("mode") != "notebook":
            self.task_keys.append(key)

    @override
    def handle_data(self, data: str) -> None:
        if self._is_in_title:
            self.title, self._is_in_title = data.strip(), False


def _create_manifest(title: str, file_names: list[str]) -> str:
    namespaces = {
        "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
        "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
    }
    manifest = Element("manifest", namespaces, identifier="reglab-package", version="1")
    metadata = SubElement(manifest, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    organizations = SubElement(manifest, "organizations", default=ORGANIZATION_IDENTIFIER)
    organization = SubElement(organizations, "organization", identifier=ORGANIZATION_IDENTIFIER)
    SubElement(organization, "title").text = title
    item = SubElement(
        organization, "item", identifier=ITEM_IDENTIFIER, identifierref=RESOURCE_IDENTIFIER
    )
    SubElement(item, "title").text = title
    resource = SubElement(
        SubElement(manifest, "resources"),
        "resource",
        {"adlcp:scormtype": "sco"},
        identifier=RESOURCE_IDENTIFIER,
        type="webcontent",
        href=LAUNCHER,
    )
    for name in file_names:
        SubElement(resource, "file", href=quote(name))
    indent(manifest)
    return tostring(manifest, encoding="utf-8", xml_declaration=True).decode()
