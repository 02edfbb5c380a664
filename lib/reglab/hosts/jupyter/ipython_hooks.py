"""The hooks that `import reglab` installs in a running IPython shell."""

import re
import sys
from functools import partial
from typing import Any

from reglab.assessment.card import Card
from reglab.assessment.grading.syntax_advice import install_input_transformer
from reglab.errors import InvalidValueError
from reglab.workflow.cell_history import CELL_HISTORY, CellHistory


def install_hooks(shell: Any) -> None:
    """Make `shell` display cards as widgets, explain decimal commas and record its cells."""
    shell.display_formatter.mimebundle_formatter.for_type(Card, _format_card)
    # A cell that contains 0,05 is a syntax error, so this cannot wait for the first `check`.
    install_input_transformer(shell)
    shell.events.register("post_run_cell", display_error_card)
    record_cell_history(shell, CELL_HISTORY)
    shell.events.register("post_run_cell", partial(offer_dependence_answers, shell))


def record_cell_history(shell: Any, history: CellHistory) -> None:
    """Report each cell that `shell` executes, and each file that it opens, to `history`."""

    def start_cell(info: Any) -> None:
        history.start_cell(info.cell_id, info.transformed_cell or "")

    def finish_cell(result: Any) -> None:
        if result is not None:  # None after an interrupt outside the cell's code
            info = result.info
            history.finish_cell(info.cell_id, info.transformed_cell or "", not result.success)

    history.namespace = shell.user_global_ns
    history.start_cell(None, "")  # the cell that imports reglab is already running
    shell.events.register("pre_run_cell", start_cell)
    shell.events.register("post_run_cell", finish_cell)
    sys.addaudithook(history.record_audit_event)


def offer_dependence_answers(shell: Any, result: Any) -> None:
    """Show buttons below `tune`'s question, if the failed cell passes it a picker's answer."""
    if result is None or not isinstance(result.error_in_exec, InvalidValueError):
        return
    if match := re.search(r"independent\s*=\s*(\w+)\.independent\b", result.info.raw_cell):
        # Imported on first use, so that `import reglab` does not load pandas.
        from IPython.display import display

        from reglab.workflow.dependence import DependentRowsError
        from reglab.workflow.picking import DependenceQuestion, Picks

        picks, error = shell.user_ns.get(match[1]), result.error_in_exec
        if isinstance(picks, Picks) and isinstance(error, DependentRowsError):
            display(DependenceQuestion(picks, error))


def display_error_card(result: Any) -> None:
    """Display the `card` of the error that ended the cell, in which a click can resolve it."""
    if result is not None and isinstance(card := getattr(result.error_in_exec, "card", None), Card):
        from IPython.display import display  # not at the top, as scripts need no IPython

        display(card)


def _format_card(card: Card) -> tuple[dict[str, Any], dict[str, Any]]:
    # Imported on first use, so that `import reglab` does not load ipywidgets.
    from reglab.hosts.jupyter.card_widget import CardWidget
    from reglab.hosts.jupyter.kernel_store import get_kernel_store

    return CardWidget(card, get_kernel_store())._repr_mimebundle_()
