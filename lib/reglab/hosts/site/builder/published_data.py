"""Tells the lecturer which data of their own the site's figures contain."""

from collections.abc import Mapping

from nbformat import NotebookNode

from reglab.hosts.site.builder.kernel_extension import FIGURE_MIME_TYPE


def report_published_data(notebooks: Mapping[str, NotebookNode]) -> None:
    """Print one line for each figure with `data=` in the executed `notebooks`, keyed by stem."""
    for stem, notebook in notebooks.items():
        for cell in notebook.cells:
            for output in cell.get("outputs", []):
                figure = output.get("data", {}).get(FIGURE_MIME_TYPE, {})
                if description := figure.get("published_data"):
                    print(f"In „{stem}“ veröffentlicht {description}.")
