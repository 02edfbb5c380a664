"""Self-marking of a written exam answer in JupyterLab."""

from playwright.sync_api import expect

from reglab.course.practice.catalogue import CATALOGUE


def test_a_written_answer_without_a_tick_scores_zero(page, run_cells):
    task = next(task for task in CATALOGUE.compose_exam(2) if task.rubric)
    run_cells("reglab.exam(2)")
    card = page.locator(".reglab-card")
    for label in ("Klausur beginnen", "Abgabe", "Klausur abgeben"):
        card.get_by_role("button", name=label, exact=True).click()
    row = card.get_by_role("row").filter(has_text=task.title)
    expect(row).to_contain_text(f"? / {task.points}")
    card.get_by_role("button", name="bewerten").first.click()
    expect(card).to_contain_text(f"Das sind 0 von {task.points} Punkten.")
    card.get_by_role("button", name="Auswertung", exact=True).click()
    expect(row).to_contain_text(f"0 / {task.points}")
    expect(
        card.get_by_role("link", name=CATALOGUE.outline.format_section_heading(task.sections[0]))
    ).to_be_visible()
