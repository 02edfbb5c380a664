"""The course's datasets. Their sources and credits are in data/README.md."""

import csv
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from reglab.errors import InvalidValueError
from reglab.resources import DATA

if TYPE_CHECKING:
    import pandas as pd


def load(name: str) -> pd.DataFrame:
    """Return a new DataFrame of the dataset `name`, with the target in its last column.

    Raises `InvalidValueError`, which lists the valid names, if there is no such dataset.
    """
    import pandas as pd  # not available in the browser

    return pd.read_csv(_get_dataset_path(name))


def load_columns(name: str) -> dict[str, np.ndarray]:
    """Like `load`, but without pandas: return each column by name, shape (row_count,)."""
    header, *rows = csv.reader(_get_dataset_path(name).read_text(encoding="utf-8").splitlines())
    return dict(zip(header, map(_parse_column, np.array(rows).T), strict=True))


def _parse_column(cells: np.ndarray) -> np.ndarray:
    """Return floats with NaN for missing values, or `cells` unchanged if any is not a number."""
    try:
        return np.where(cells == "", "nan", cells).astype(float)
    except ValueError:
        return cells


def _get_dataset_path(name: str) -> Path:
    names = sorted(path.stem for path in DATA.glob("*.csv"))
    if not isinstance(name, str) or name not in names:
        raise InvalidValueError(
            f"Den Datensatz „{name}“ gibt es nicht. Zur Wahl: {', '.join(names)}."
        )
    return DATA / f"{name}.csv"
