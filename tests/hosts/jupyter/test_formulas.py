"""Formulas in the cards that a Jupyter kernel computes."""

from playwright.sync_api import expect

from support.formulas import EXPECTED_DERIVATION, MEASURE_DERIVATION

HINT = r"""$\DeclareMathOperator*{\argmax}{arg\,max}$

$$\begin{aligned} J(\theta) &= 1 \\ a &= 2 + 3 \end{aligned}$$

$$\boxed{\arg\min_\theta J = \operatorname*{arg\,min}_{w} J = \argmax_v (-J)}$$

| Betrag | Mittel |
|---|---|
| $\vert x\vert$ | $\overline{xy}$ |"""


def test_a_hint_shows_a_derivation(page, run_cells):
    run_cells(f"reglab.check(reglab.Exercise('a = 1', hints=[{HINT!r}]), 2)")
    card = page.locator(".reglab-card")
    card.locator("[data-action=hint]").click()
    expect(card.locator("mtable")).to_be_visible()
    assert card.evaluate(MEASURE_DERIVATION) == EXPECTED_DERIVATION
