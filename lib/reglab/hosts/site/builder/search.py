"""Builds the Pagefind index. Each section is a record, so that hits are ranked by section."""

import shutil
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag

from reglab.hosts.site.builder.toolchain import ensure_node_modules, run_node
from reglab.markup.templates import Html, render_html

# Outputs and notices are not course text, and a preview must not reveal a collapsed solution.
EXCLUDED_SELECTOR = ".cell_output, .headerlink, .site-note, [hidden], details, script, style"
BOLD_WEIGHT = "5"  # a term is bold where it is defined; other text has weight 1
MAX_FRAGMENT_FILES = 4  # the service worker downloads each one
UNUSED_FILE_PATTERNS = ["pagefind-*.js", "pagefind-*.css", "wasm.unknown.pagefind"]
FORMULA_PLACEHOLDER = "[Formel]"
_SCRIPT_CHARACTERS = {
    "msub": dict(zip("0123456789ijkmnp", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₘₙₚ", strict=True)),
    "msup": dict(zip("0123456789−n⊤∗*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿᵀ**", strict=True)),
}


def write_search_index(site_directory: Path) -> None:
    """Index the HTML pages in `site_directory`, into its subdirectory "pagefind"."""
    output_directory = site_directory / "pagefind"
    shutil.rmtree(output_directory, ignore_errors=True)
    records = [
        record
        for page in sorted(site_directory.glob("*.html"))
        for record in extract_records(page.name, page.read_text(encoding="utf-8"))
    ]
    with TemporaryDirectory() as record_directory:
        for index, record in enumerate(records):
            Path(record_directory, f"{index}.html").write_text(record, encoding="utf-8")
        run_node(
            ensure_node_modules() / "pagefind" / "lib" / "runner" / "bin.cjs",
            "--site=.",
            f"--output-path={output_directory.resolve()}",
            f"--max-fragments={MAX_FRAGMENT_FILES}",
            cwd=record_directory,  # Pagefind reads a config file from its working directory
        )
    for pattern in UNUSED_FILE_PATTERNS:
        for path in output_directory.glob(pattern):
            path.unlink()


def extract_records(page_name: str, html: str) -> Iterator[str]:
    """Yield an HTML document for each section of the page, without its subsections."""
    page = BeautifulSoup(html, "html.parser")
    for element in page.select(EXCLUDED_SELECTOR):
        element.extract()
    for formula in page.select("math"):
        formula.replace_with(format_formula(formula) or FORMULA_PLACEHOLDER)
    for term in page.select("strong"):
        term["data-pagefind-weight"] = BOLD_WEIGHT
    headings = page.select("article section[id] > :is(h1, h2, h3, h4, h5, h6):first-of-type")
    sections = [(heading, heading.parent.extract()) for heading in headings if heading.parent]
    for heading, section in sections:
        code = " ".join(block.extract().get_text() for block in section.select(".highlight"))
        # Pagefind searches metadata, but not filters. Neither appears in the preview.
        fields = [
            ("meta", "title", heading.get_text()),
            ("meta", "code", code),
            ("filter", "chapter", headings[0].get_text()),
            ("filter", "href", f"{quote(page_name)}#{quote(str(section['id']))}"),
        ]
        head = [
            t'<meta data-pagefind-{kind}="{name}[content]" content="{value}">'
            for kind, name, value in fields
        ]
        body = Html(section)
        yield render_html(t'<html lang="de"><head>{head}</head><body>{body}</body></html>')


def format_formula(element: Tag) -> str | None:
    """Return MathML as plain text, or None if that would change its meaning, as for a fraction."""
    if element.name in ("mi", "mn", "mo", "mtext", "mspace"):
        return unicodedata.normalize("NFKC", element.get_text())
    children = [format_formula(child) for child in element.find_all(recursive=False)]
    parts = [part for part in children if part is not None]
    if len(parts) < len(children):
        return None
    if element.name in ("math", "mrow", "mstyle", "mpadded"):
        return "".join(parts)
    if characters := _SCRIPT_CHARACTERS.get(element.name):
        base, script = parts
        if set(script) <= characters.keys():
            return base + "".join(characters[character] for character in script)
    return None
