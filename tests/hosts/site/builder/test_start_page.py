from nbformat.v4 import new_markdown_cell, new_notebook

from reglab.hosts.site.builder.start_page import insert_instructions, insert_opening_figure


def create_start_page_sources(first_cell_source):
    notebook = new_notebook(cells=[new_markdown_cell(first_cell_source), new_markdown_cell("Ende")])
    insert_opening_figure(notebook)
    insert_instructions(notebook, ["01_grundlagen"])
    return [cell.source.strip() for cell in notebook.cells]


def test_the_comment_becomes_a_figure_above_the_contents():
    source = "# Kurs\n\n<!-- website: reglab.figure(15, lam=1) -->\n\nInhalt"
    title, figure, contents, toctree, instructions, end = create_start_page_sources(source)
    assert (title, contents, end) == ("# Kurs", "Inhalt", "Ende")
    assert figure.endswith("\nreglab.figure(15, lam=1)")
    assert "01_grundlagen" in toctree and instructions.startswith("## So arbeiten Sie hier")


def test_without_the_comment_the_first_cell_stays_whole():
    source = "# Kurs\n\n<!-- reglab.figure(15) -->\n\nInhalt"
    title, _, _, end = create_start_page_sources(source)
    assert (title, end) == (source, "Ende")
