from io import BytesIO

import pytest
from pypdf import PdfReader

from reglab.course.practice.catalogue import CATALOGUE, KINDS, POOLS
from reglab.export.pdf import PdfRenderer
from reglab.export.sheet_config import SheetConfig
from reglab.export.typesetting import convert_to_typst


def test_every_task_renders_and_every_character_has_a_glyph():
    tasks = [CATALOGUE.create_task(kind, seed) for kind in KINDS for seed in range(4)]
    tasks += [question for pool in POOLS.values() for question in pool.questions]
    renderer = PdfRenderer(SheetConfig(seed=1))
    for is_answer_key in (False, True):  # with PDF/A, a missing glyph is an error
        pages = PdfReader(BytesIO(renderer.render_sheet(tasks, is_answer_key=is_answer_key))).pages
        assert f"Aufgabe {len(tasks)}:" in pages[-2].extract_text() + pages[-1].extract_text()


@pytest.mark.parametrize(
    ("tex", "typst"),
    [
        ("(-2)^2", "( − 2 )^2"),
        ("1{,}5", 'num("1,5")'),
        (r"\dfrac{a, b}{1/2}", "display(frac(a \\, b, 1 \\/ 2))"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "1, 2; 3, 4"),
    ],
)
def test_formulas_convert_to_typst(tex, typst):
    assert typst in convert_to_typst(f"${tex}$")
