"""Shows the library's keys in a function's signature, for `help` and a notebook's Tab key.

Editors that do not run the code find them in `_keys.py`.
"""

import inspect
from collections.abc import Callable
from typing import TypeVar

from . import _native

Function = TypeVar("Function", bound=Callable[..., object])


def with_keys(typed_dict: type) -> Callable[[Function], Function]:
    """Names the keys of this `TypedDict` in place of the function's `**keys`."""

    def decorate(function: Function) -> Function:
        *own, _ = inspect.signature(function).parameters.values()
        taken = {parameter.name for parameter in own}
        helps = dict(_native.keys())
        keys = [key for key in helps if key in typed_dict.__annotations__ and key not in taken]
        added = [
            inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None) for key in keys
        ]
        function.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        lines = "".join(f"\n    {key}: {helps[key]}." for key in keys)
        function.__doc__ = f"{inspect.getdoc(function)}\n\nKeys:{lines}"
        return function

    return decorate
