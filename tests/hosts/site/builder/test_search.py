"""What goes into the search index."""

import pytest
from bs4 import BeautifulSoup

from reglab.hosts.site.builder.search import extract_records, format_formula

PAGE = """<article><p class="site-note">Hinweis</p>
<section id="a"><h1>Kapitel<a class="headerlink">¶</a></h1><p>Einleitung</p>
<section id="b"><h2>A &lt;b&gt; "B"</h2><p>Text</p><details>Auflösung</details>
<div class="highlight">x = 1</div>
<div class="cell_output">Ausgabe</div></section></section></article>"""


def test_each_section_is_a_record_of_its_own_visible_text():
    records = [BeautifulSoup(html, "html.parser") for html in extract_records("1 #.html", PAGE)]
    assert [list(record.body.stripped_strings) for record in records] == [
        ["Kapitel", "Einleitung"],
        ['A <b> "B"', "Text"],
    ]
    fields = [meta["content"] for meta in records[1].select("meta")]
    assert fields == ['A <b> "B"', "x = 1", "Kapitel", "1%20%23.html#b"]


@pytest.mark.parametrize(
    ("mathml", "expected"),
    [
        ("<msub><mi>θ</mi><mn>0</mn></msub><mo>+</mo><msup><mi>R</mi><mn>2</mn></msup>", "θ₀+R²"),
        ("<mfrac><mn>1</mn><mn>2</mn></mfrac>", None),
        ("<msup><mi>x</mi><mi>d</mi></msup>", None),
    ],
)
def test_a_formula_becomes_text_only_if_it_keeps_its_meaning(mathml, expected):
    assert format_formula(BeautifulSoup(f"<math>{mathml}</math>", "html.parser").math) == expected
