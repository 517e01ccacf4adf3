"""A DataFrame as the CSV text that the library reads, with a line for each of its rows."""

from __future__ import annotations

import csv
import io
import os
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from . import _native
from ._floats import without_noise
from ._native import PlanError
from ._values import plain

if TYPE_CHECKING:
    import pandas as pd

# In a file, these words mark a row that adds up the others.
TOTALS = {"total", "totals", "subtotal", "grand total", "sum", "somme", "totaux"}
PARAMETERS = frozenset(name for name, _ in _native.parameters())


def is_in_memory(table: object) -> bool:
    """Whether it is a table itself, and not the path of one."""
    return not isinstance(table, str | os.PathLike | None)


def own_index(table: object) -> pd.Index[Any] | None:
    """The row labels of a table in memory, unless they only count its rows from 0."""
    if not is_in_memory(table):
        return None
    import pandas as pd

    if not isinstance(table, pd.DataFrame) or table.index.equals(pd.RangeIndex(len(table))):
        return None
    # pandas cannot sort or group by a name that is both a column's and an index's.
    names = [None if _parameter_named(name) else name for name in table.index.names]
    return table.index.set_names(names)


def as_csv(keyword: str, table: object, label: str | None = None) -> str:
    """`label` names the column that holds the scenarios, if one does."""
    import pandas as pd

    if not isinstance(table, pd.DataFrame):
        raise PlanError(
            f"`{keyword}` is a pandas DataFrame or a path, not this {type(table).__name__}\n"
            "help: name its columns, as in `pd.DataFrame(design, columns=names)`"
        )
    columns = _index_columns(keyword, table, label)
    columns += [(str(name), column) for name, column in table.items()]
    cells = [
        _labels(name, column) if name == label else _cells(name, column) for name, column in columns
    ]
    lines = io.StringIO()
    writer = csv.writer(lines, lineterminator="\n")
    writer.writerow(name for name, _ in columns)
    writer.writerows(zip(*cells, strict=True))
    return lines.getvalue()


def _index_columns(keyword: str, table: pd.DataFrame, label: str | None) -> list[tuple[str, Any]]:
    """The levels of the index that hold a parameter or the labels, and are no column as well."""
    columns = []
    for level, name in enumerate(table.index.names):
        if name is None or not (name == label or _parameter_named(name)):
            continue
        values = table.index.get_level_values(level)
        if name not in table.columns:
            columns.append((str(name), values))
        elif not (values == table[[name]].iloc[:, 0].to_numpy()).all():
            raise PlanError(
                f"`{keyword}` has `{name}` as its index and as a column, with other values\n"
                "help: to keep the column, use `frame.reset_index(drop=True)`"
            )
    return columns


def _labels(name: str, column: Any) -> list[str]:
    labels = []
    for row, (value, is_missing) in enumerate(zip(column, column.isna(), strict=True), 1):
        label = "" if is_missing else str(value)
        if not label.strip():
            raise PlanError(
                f"row {row} of the DataFrame has no `{name}`\n"
                "help: fill it in; `pd.read_csv` needs `keep_default_na=False` for a name such as NA"
            )
        if label.lstrip().startswith("#"):
            raise PlanError(f"row {row} of the DataFrame: a scenario's name cannot start with `#`")
        labels.append(label)
    return labels


def _cells(name: str, column: Any) -> list[Any]:
    parameter = _parameter_named(name)
    # An empty `map` is the open square, and `scenario` is read only as a label.
    may_be_empty = parameter in (None, "map", "scenario")
    missing = "" if may_be_empty else "NaN"

    def cell(value: object) -> object:
        if isinstance(value, float):
            return without_noise(value)
        if isinstance(value, os.PathLike):
            value = os.fsdecode(value)
        if not isinstance(value, str):
            return value
        if not _would_hide_its_row(value):
            return os.path.expanduser(value) if parameter == "map" else value
        if parameter in (None, "scenario") or (parameter == "map" and not value.strip()):
            return ""
        # In quotes, the library refuses it as a value, and names its line.
        return repr(value)

    if _is_plain_numbers(column):
        return list(column.tolist())
    values = zip(column.to_numpy(), column.isna(), strict=True)
    return [missing if is_missing else cell(plain(value)) for value, is_missing in values]


def _is_plain_numbers(column: Any) -> bool:
    """Whether no cell needs a look of its own, as is usual in a large design."""
    if column.hasnans or column.dtype.kind not in "iuf":
        return False
    values = column.to_numpy()
    if column.dtype.kind != "f":
        return True
    import numpy as np

    with np.errstate(over="ignore"):
        return not np.array_equal(values, values.astype(np.float32))


@lru_cache(maxsize=1024)
def _would_hide_its_row(text: str) -> bool:
    """Whether a file with this cell could have a blank line, a comment, a header or totals."""
    word = text.strip()
    return (
        not word
        or len(word.splitlines()) > 1
        or word.startswith(("#", "```"))
        or word.rstrip(": ").lower() in TOTALS
        or _parameter_named(word) is not None
    )


def _parameter_named(name: object) -> str | None:
    key = _native.key_named(str(name))
    return key if key in PARAMETERS else None
