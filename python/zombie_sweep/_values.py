"""Python's values as the text that a config would hold. The library alone gives it a meaning."""

from __future__ import annotations

import numbers
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any, SupportsFloat, TypeAlias

from . import _native
from ._native import PlanError

if TYPE_CHECKING:
    import pandas as pd

Path: TypeAlias = str | os.PathLike[str]
Values: TypeAlias = "str | SupportsFloat | Iterable[str | SupportsFloat | range] | None"


def text(keyword: str, value: object) -> str:
    """One value as it is, and several between brackets, where a comma can only separate them."""
    value = _plain(value)
    if _is_several(value) and not (isinstance(value, range) and value):
        return f"[{', '.join(texts(keyword, value))}]"
    return _one(keyword, value)


def optional_text(keyword: str, value: object) -> str | None:
    return None if value is None else text(keyword, value)


def texts(keyword: str, value: Any) -> list[str]:
    """The text of each item, or of the value itself."""
    value = _plain(value)
    return [_one(keyword, _plain(item)) for item in (value if _is_several(value) else [value])]


def _is_several(value: object) -> bool:
    # A mapping or a DataFrame would give its keys.
    is_table = isinstance(value, Mapping) or getattr(value, "ndim", 1) > 1
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and not is_table


def _plain(value: Any) -> Any:
    """Python's own type for a NumPy scalar."""
    if getattr(value, "ndim", None) != 0:
        return value
    # Widening a float32 would turn 0.1 into 0.10000000149.
    return float(str(value)) if value.dtype.kind == "f" else value.item()


def _one(keyword: str, value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case str() | os.PathLike():
            return str(os.fspath(value))
        case numbers.Integral() | Decimal():
            return str(value)
        case numbers.Real():
            # The digits past these are the noise of arithmetic, as in 0.1 * 3.
            return f"{float(value):.15g}"
        case range() if value:
            first, last = sorted([value[0], value[-1]])
            return f"{first}-{last}:{abs(value.step)}"
    raise PlanError(
        f"`{keyword}` cannot take this {type(value).__name__}\n"
        "help: give a number or a string, or a flat list, range or array of them"
    )


def by_key(keywords: Mapping[str, object]) -> dict[str, object]:
    """The keywords that are given, each under its key's main name."""
    given: dict[str, object] = {}
    for keyword, value in keywords.items():
        key = _native.key_named(keyword) or keyword
        if value is not None and key in given:
            raise PlanError(f"`{key}` is given twice, the second time as `{keyword}`")
        # A mistyped keyword is refused even where its value is None.
        if value is not None or not _native.key_named(key):
            given[key] = "" if value is None else value
    return given


def config(path: Path | None, keys: Mapping[str, object]) -> _native.Config:
    if not isinstance(path, str | os.PathLike | None):
        raise PlanError(
            f"the first argument is the path of a config or a folder, not this {type(path).__name__}\n"
            "help: give all else by keyword, as in `zombies=20` or `points=frame`"
        )
    keys, table = dict(keys), None
    if is_table(keys.get("points")):
        table = _csv(keys.pop("points"))
    return _native.Config(path, [(key, text(key, value)) for key, value in keys.items()], table)


def is_table(points: object) -> bool:
    """Whether `points` is a table in memory, and not the path of one."""
    return not isinstance(points, str | os.PathLike | None)


def own_index(points: object) -> pd.Index[Any] | None:
    """The row labels of a table in memory, unless they only count its rows from 0."""
    if not is_table(points):
        return None
    import pandas as pd

    if not isinstance(points, pd.DataFrame) or points.index.equals(pd.RangeIndex(len(points))):
        return None
    # pandas cannot sort or group by a name that is both a column's and an index's.
    return points.index.set_names([None if _is_key(it) else it for it in points.index.names])


def _csv(points: object) -> str:
    import pandas as pd

    if not isinstance(points, pd.DataFrame):
        raise PlanError(
            f"`points` is a pandas DataFrame or a path, not this {type(points).__name__}\n"
            "help: name its columns, as in `pd.DataFrame(design, columns=names)`"
        )
    is_indexed = any(map(_is_key, points.index.names))
    return _only_parameters(points.reset_index() if is_indexed else points).to_csv(
        index=False, na_rep="NaN"
    )


def _only_parameters(frame: pd.DataFrame) -> pd.DataFrame:
    """Empties the other columns, in which a label such as "total" or "#3" would hide its row."""
    frame = frame.copy()
    frame[[name for name in frame.columns if not _is_key(name)]] = ""
    return frame


def _is_key(name: object) -> bool:
    return _native.key_named(str(name)) in dict(_native.parameters())
