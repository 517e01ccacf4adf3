"""The library's columns as DataFrames.

pandas is imported only once a frame is made, so that the command starts without it.
"""

from __future__ import annotations

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    import pandas as pd

    from ._native import _Columns

# pandas warns of a frame that is in more pieces than this, and joining them takes a copy.
MOST_PIECES = 50


def frame(columns: _Columns) -> pd.DataFrame:
    import pandas as pd

    arrays: dict[str, Any] = {
        name: pd.Categorical.from_codes(cells, dtype=_categories(*names))
        if names is not None
        else cells
        for name, cells, names in columns
    }
    rows = pd.RangeIndex(len(columns[0][1]))
    if len(arrays) <= MOST_PIECES:
        return pd.DataFrame(arrays, rows, copy=False)
    return pd.DataFrame(arrays, rows) if pd.__version__.startswith("2.") else _joined(arrays, rows)


def answer(columns: _Columns, finding: str) -> pd.DataFrame:
    """A command's table, which carries what that command says for people."""
    table = frame(columns)
    table.attrs["finding"] = finding
    return table


def _joined(arrays: dict[str, Any], rows: pd.RangeIndex) -> pd.DataFrame:
    """pandas 3 takes columns as matrices. Singly, a hundred cost more than a one-point sweep."""
    import numpy as np

    cells, blocks = list(arrays.values()), []
    kinds = np.array([column.dtype.kind for column in cells])
    for kind in "if":
        places = np.flatnonzero(kinds == kind)
        blocks.append((np.array([cells[place] for place in places]), places))
    blocks += [(cells[place], np.array([place])) for place in np.flatnonzero(kinds == "O")]
    join = import_module("pandas.api.internals").create_dataframe_from_blocks
    return cast("pd.DataFrame", join(blocks, rows, _header(*arrays).copy()))


@lru_cache
def _header(*names: str) -> pd.Index[str]:
    import pandas as pd

    return pd.Index(names)


@lru_cache
def _categories(*names: str) -> pd.CategoricalDtype:
    import pandas as pd

    return pd.CategoricalDtype(list(names))
