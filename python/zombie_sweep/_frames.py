"""The library's columns as DataFrames.

pandas is imported only once a frame is made, so that the command starts without it.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

    from ._native import _Columns

# pandas warns of a frame that is in more pieces than this, and joining them takes a copy.
MOST_PIECES = 50


def frame(columns: _Columns) -> pd.DataFrame:
    import pandas as pd

    arrays = {
        name: pd.Categorical.from_codes(cells, dtype=_categories(*names)) if names else cells
        for name, cells, names in columns
    }
    rows = pd.RangeIndex(len(columns[0][1]))
    return pd.DataFrame(arrays, rows, copy=len(arrays) > MOST_PIECES)


@cache
def _categories(*names: str) -> pd.CategoricalDtype:
    import pandas as pd

    return pd.CategoricalDtype(list(names))
