"""TeX to MathML for cards, the lecture view, the website and the PDF sheets.

The converter is Temml, in tex_converter.js. CPython runs it in QuickJS. In Pyodide, the script
that starts Python registers it as the module `tex_converter`.
"""

import json
import re
import sys
import threading
from collections.abc import Callable
from functools import lru_cache
from html import unescape

from reglab.markup.templates import Html, render_html
from reglab.resources import BUNDLE_DIRECTORY

_ERROR_MESSAGE = re.compile(r"Die Formel [^<\n]* lässt sich nicht setzen: [^<\n]*")
# Chromium draws no <menclose>, and a saved notebook shows its cards without temml.css.
_INLINE_STYLES = {
    'notation="top" class="tml-overline"': (
        'notation="none" style="padding:.1em 0 0;border-top:.065em solid"'
    ),
    'notation="bottom" class="tml-underline"': (
        'notation="none" style="padding:0 0 .1em;border-bottom:.065em solid"'
    ),
}

_per_thread = threading.local()  # a QuickJS context crashes if a second thread uses it

type _Preamble = tuple[tuple[str, bool], ...]


class TexConverter:
    """Converts the formulas of one document in order. A macro holds for all later formulas."""

    def __init__(self) -> None:
        self._preamble: _Preamble = ()

    def convert(self, tex: str, display: bool = False) -> Html:
        """Return MathML, or for invalid `tex` a visible error that `find_tex_errors` finds."""
        result = json.loads(_call_temml(tex, display, self._preamble))
        if "error" in result:
            return _render_error(tex, result["error"])
        if result["hasDefinitions"]:
            self._preamble += ((tex, display),)
        mathml = result["mathml"]
        for attributes, replacement in _INLINE_STYLES.items():
            mathml = mathml.replace(attributes, replacement)
        return Html(mathml)


def find_tex_errors(html: str) -> list[str]:
    """Return the message of each distinct formula in `html` that could not be converted."""
    messages = _ERROR_MESSAGE.findall(re.sub("</?code>", "", html))
    return list(dict.fromkeys(map(unescape, messages)))


def _render_error(tex: str, message: str) -> Html:
    cause = re.split(r" at (?:position \d+|end of input):", message)[0].strip()
    formula = " ".join(tex.split())
    return render_html(
        t'<span class="reglab-tex-error" style="padding:0 .2em;border:2px solid #d1242f">'
        t"Die Formel <code>{formula}</code> lässt sich nicht setzen: {cause}</span>"
    )


@lru_cache(maxsize=4096)
def _call_temml(tex: str, display: bool, preamble: _Preamble) -> str:
    if not hasattr(_per_thread, "convert"):
        _per_thread.convert = _load_temml()
    request = {"tex": tex, "displayMode": display, "preamble": preamble}
    return _per_thread.convert(json.dumps(request))


def _load_temml() -> Callable[[str], str]:
    if sys.platform == "emscripten":
        from tex_converter import convertTex

        return convertTex
    import quickjs

    context = quickjs.Context()
    context.eval((BUNDLE_DIRECTORY / "tex_converter.js").read_text(encoding="utf-8"))
    return context.get("convertTex")
