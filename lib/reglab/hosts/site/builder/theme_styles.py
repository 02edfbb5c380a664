"""Shrinks the stylesheets of Sphinx and MyST-NB, which block each page's first paint."""

import re
from pathlib import Path

from reglab.hosts.site.builder.bundle import run_esbuild

# MyST-NB has two rules for each of the 256 terminal colours: most of its stylesheet.
_TERMINAL_COLOR_RULE = re.compile(r"div\.highlight \.-Color\[class\*=(-(?:BG)?C\d+)\] \{[^}]*\}")
_TERMINAL_COLOR_CLASSES = re.compile(r'class="[^"]*-Color[^"]*"')


def minify_theme_styles(site_directory: Path) -> None:
    """Minify the stylesheets in "_static", without the terminal colours that no page uses."""
    pages = "".join(path.read_text(encoding="utf-8") for path in site_directory.glob("*.html"))
    used_classes = "".join(_TERMINAL_COLOR_CLASSES.findall(pages))
    for path in (site_directory / "_static").glob("*.css"):
        styles = _TERMINAL_COLOR_RULE.sub(
            lambda rule: rule[0] if rule[1] in used_classes else "",
            path.read_text(encoding="utf-8"),
        )
        path.write_text(run_esbuild("--loader=css", "--minify", input=styles), encoding="utf-8")
