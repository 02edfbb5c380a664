"""Writes a page for each live figure, for the iframes of other sites.

Its path is einbetten/PAGE/ID.html, from the chapter's page name and the figure's element ID. The
path holds no hash, so it is the same in every build. `frontend/site/figure-page.js` runs the page.
"""

import re
from pathlib import Path
from urllib.parse import quote

from bs4 import BeautifulSoup, SoupStrainer, Tag

from reglab.markup.templates import Html, render_html

FIGURE_PAGE_DIRECTORY = "einbetten"
_FIGURE_ID = re.compile(r"^abbildung-[\w-]+$")


def write_figure_pages(page_path: Path, asset_directory_name: str) -> None:
    """Write the pages of the figures on the site's page `page_path`, below the same directory."""
    page = BeautifulSoup(
        page_path.read_text(encoding="utf-8"),
        "html.parser",
        parse_only=SoupStrainer(attrs={"data-figure": True}),
    )
    output_directory = page_path.parent / FIGURE_PAGE_DIRECTORY / page_path.stem
    for figure in page.find_all(id=_FIGURE_ID, recursive=False):
        html = _render_figure_page(figure, quote(page_path.name), asset_directory_name)
        output_directory.mkdir(parents=True, exist_ok=True)
        (output_directory / f"{figure['id']}.html").write_text(html, encoding="utf-8")


def _render_figure_page(figure: Tag, chapter_url: str, asset_directory_name: str) -> Html:
    title = figure.img["alt"] if figure.img else figure["id"]
    # The base makes the figure's URLs resolve as they do in its chapter.
    return render_html(t"""<!doctype html>
<html lang="de">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="same-origin">
<meta name="robots" content="noindex">
<base href="../../">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{asset_directory_name}/figure-page.css">
</head>
<body>
<main>{Html(figure)}</main>
<footer>
<p class="figure-page-fallback">Das ist ein Standbild der Anfangseinstellung, denn in diesem Rahmen
ließen sich die Regler nicht laden. Im Kurs können Sie die Abbildung bedienen.</p>
<button type="button" hidden>Vollbild</button>
<a href="{chapter_url}#{figure["id"]}" target="_blank">Im Kurs öffnen</a>
</footer>
<div class="site-notes" role="status"></div>
<script>
  // The link also works if the module does not load. Its query marks a page of a SCORM package.
  const link = document.querySelector("footer a");
  link.search = location.search;
  if (location.hash) link.hash += "/" + location.hash.slice(1);
  document.body.dataset.script = "started";
  import("./{asset_directory_name}/figure-page.js")
    .catch(() => delete document.body.dataset.script);
</script>
</body>
</html>
""")
