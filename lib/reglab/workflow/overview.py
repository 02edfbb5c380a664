"""`overview`: shows how a table was read, and what its columns hold."""

import pandas as pd

from reglab.workflow.column_summary import summarize_table
from reglab.workflow.dataset import get_source
from reglab.workflow.opened_file import RECENT_FILES
from reglab.workflow.reading_card import ReadingCard, attempt_reading
from reglab.workflow.report import Report


def overview(table: pd.DataFrame) -> ReadingCard | Report:
    """Return a summary of the columns of `table`, for display.

    For a file from `open_table`, it is a card that also previews the file's lines with their
    roles. A click there changes how the next `open_table` reads the same content.
    """
    summary = summarize_table(table, get_source(table))  # also rejects anything but a table
    key = table.attrs.get("opened_file", "")
    if (file := RECENT_FILES.get(key)) is None:
        return summary
    attempt = attempt_reading(file.content, file.arguments)
    if file.key == key:  # no click since `table` was read, so show it with the user's edits
        attempt = attempt._replace(table=table)
    return ReadingCard(get_source(table), file, attempt)
