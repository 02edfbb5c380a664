"""Small files in one line of a test: " / " separates their lines."""

import pandas as pd
import pytest

from reglab.tables import read_table
from reglab.tables.questions import ReadingQuestion


def read_text(text, **options):
    return read_table(text.replace(" / ", "\n").encode(), **options)


def capture_question(text, **options):
    """Return the question that reading `text` must raise."""
    with pytest.raises(ReadingQuestion) as caught:
        read_text(text, **options)
    return caught.value


def get_columns(table):
    return {name: [None if pd.isna(v) else v for v in cells] for name, cells in table.items()}


def get_notes(table):
    return " ".join(table.attrs["reading"])
