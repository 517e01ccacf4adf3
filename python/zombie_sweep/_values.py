"""Python's values as the text that a config would hold. The library alone gives it a meaning."""

from __future__ import annotations

import numbers
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, SupportsFloat, TypeAlias

from ._errors import CallError
from ._floats import without_noise
from ._native import PlanError, key_named

Path: TypeAlias = str | os.PathLike[str]
Values: TypeAlias = "str | SupportsFloat | Iterable[str | SupportsFloat | range] | None"
Picture: TypeAlias = str | Iterable[Iterable[str]]
Maps: TypeAlias = "Path | Iterable[Path | None] | Mapping[str, Picture] | None"
Scenarios: TypeAlias = "Mapping[str, Mapping[str, Any]] | None"
Where: TypeAlias = "Mapping[str, Values] | None"


def text(keyword: str, value: object) -> str:
    """One value as it is, and several between brackets, where a comma can only separate them."""
    value = plain(value)
    if is_several(value) and not (isinstance(value, range) and value):
        return f"[{', '.join(texts(keyword, value))}]"
    return _one(keyword, value)


def optional_text(keyword: str, value: object) -> str | None:
    return None if value is None else text(keyword, value)


def texts(keyword: str, value: Any) -> list[str]:
    """The text of each item, or of the value itself."""
    return [_one(keyword, item) for item in items(value)]


def items(value: Any) -> list[Any]:
    """The items of a list, a range or an array, or else the one value."""
    value = plain(value)
    if not is_several(value):
        return [value]
    # A Series or an Index would hand out its float32 values as wider ones.
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    return [plain(item) for item in value]


def is_several(value: object) -> bool:
    # A mapping or a DataFrame would give its keys.
    is_table = isinstance(value, Mapping) or getattr(value, "ndim", 1) > 1
    is_scalar = isinstance(value, str | bytes) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_scalar and not is_table


def plain(value: Any) -> Any:
    """Python's own type for a NumPy scalar."""
    if getattr(value, "ndim", None) != 0:
        return value
    if getattr(value.dtype, "kind", None) != "f":
        return value.item()
    if value.dtype.itemsize == 4:
        meant = without_noise(float(value), is_float32=True)
        if meant != float(value):
            return meant
    # Its shortest decimal has none of the digits that widening it would add.
    return float(str(value))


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
            return f"{without_noise(float(value)):.15g}"
        case range() if value:
            first, last = sorted([value[0], value[-1]])
            return f"{first}-{last}:{abs(value.step)}"
    raise PlanError(
        f"`{keyword}` cannot take this {type(value).__name__}\n"
        "help: give a number or a string, or a flat list, range or array of them"
    )


def path(keyword: str, value: object) -> str:
    """A path as a shell would pass it on, with `~` as the home folder."""
    if not isinstance(value, str | os.PathLike):
        raise CallError(
            f"`{keyword}` is a path, not this {type(value).__name__}\n"
            "help: give a string or a `pathlib.Path`"
        )
    name = os.fsdecode(value)
    if not name.strip():
        raise PlanError(f'`{keyword}` is empty\nhelp: give a name, or "." for the current folder')
    return os.path.expanduser(name)


def optional_path(keyword: str, value: object) -> str | None:
    return None if value is None else path(keyword, value)


def switch(keyword: str, value: object) -> bool:
    """Refuses what Python would only take for true, such as `overwrite="no"`."""
    value = plain(value)
    if value is None or (isinstance(value, int) and value in (0, 1)):
        return bool(value)
    raise PlanError(f"`{keyword}` is True or False, not {value!r}")


def shares(keyword: str, value: object) -> list[str]:
    """The text of each share in a list, or in a string with commas."""
    if value is None:
        return []
    listed = value.split(",") if isinstance(value, str) else texts(keyword, value)
    if not listed:
        raise PlanError(f"`{keyword}` is empty\nhelp: give one or more, such as 0.5")
    return [share.strip() for share in listed]


def filters(where: object) -> list[tuple[str, str]]:
    """Each parameter of a `where`, with the values that it is to have."""
    if where is None:
        return []
    if not isinstance(where, Mapping):
        raise PlanError(
            f"`where` is a dict, not this {type(where).__name__}\n"
            'help: write it as in `where={"hunters": [10, 20]}`'
        )
    return [(str(name), _wanted(str(name), values)) for name, values in where.items()]


def _wanted(parameter: str, values: object) -> str:
    if key_named(parameter) not in ("scenario", "map"):
        return text(parameter, values)
    # A name may hold a comma, but no line break. The open square has no name.
    return "\n".join("" if name is None else _one(parameter, name) for name in items(values))
