"""What the public functions take: shown to `help` and the Tab key, and checked with advice.

Editors that do not run the code find the keys in `_keys.py`.
"""

import difflib
import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from . import _native
from ._errors import CallError

Function = TypeVar("Function", bound=Callable[..., object])

# What each key does, with the names that it chooses among.
_CHOICES = dict(_native.parameters())
KEY_HELP = {
    key: f"{line}: {', '.join(_CHOICES[key])}." if _CHOICES.get(key) else f"{line}."
    for key, line in dict(_native.keys()).items()
}
# In a config this is no key, but a section for each name.
KEY_HELP["scenarios"] = "Named cases, each with a dict of its own keys. The first is the baseline."


def with_keys(typed_dict: type) -> Callable[[Function], Function]:
    """Names the keys of this `TypedDict` in place of the function's `**keys`, and checks calls."""

    def decorate(function: Function) -> Function:
        *own, _ = inspect.signature(function).parameters.values()
        taken = {parameter.name for parameter in own}
        keys = [key for key in KEY_HELP if key in typed_dict.__annotations__ and key not in taken]
        added = [
            inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None) for key in keys
        ]
        function.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        lines = "".join(f"\n    {key}: {KEY_HELP[key]}" for key in keys)
        function.__doc__ = f"{inspect.getdoc(function)}\n\nKeys:{lines}"
        return _checked(function, takes_keys=True)

    return decorate


def checked(function: Function) -> Function:
    """Refuses a mistyped keyword or a spare argument with advice, where Python gives none."""
    return _checked(function, takes_keys=False)


def _checked(function: Function, *, takes_keys: bool) -> Function:
    parameters = inspect.signature(function).parameters
    positional = [name for name, it in parameters.items() if it.kind is it.POSITIONAL_OR_KEYWORD]
    keywords = [name for name in parameters if name != "self"]

    @functools.wraps(function)
    def call(*arguments: Any, **given: Any) -> Any:
        if len(arguments) > len(positional):
            raise _too_many(function.__name__, positional, keywords)
        for keyword in given:
            is_alias = takes_keys and _native.key_named(keyword) in parameters
            if keyword not in parameters and not is_alias:
                raise _unknown(function.__name__, keyword, keywords)
        return function(*arguments, **given)

    return cast(Function, call)


def _too_many(function: str, positional: list[str], keywords: list[str]) -> CallError:
    taken = [name for name in positional if name != "self"]
    others = [name for name in keywords if name not in taken]
    listed = ", ".join(f"`{name}`" for name in taken) or "nothing"
    message = f"`{function}` takes only {listed} by position"
    if "zombies" in others:
        message += "\nhelp: give all else by keyword, as in `zombies=20, victims=300`"
    elif others:
        message += f"\nhelp: give all else by keyword, as in `{others[0]}=...`"
    return CallError(message)


def _unknown(function: str, keyword: str, keywords: list[str]) -> CallError:
    message = f"`{function}` has no keyword `{keyword}`"
    if function == "play" and _native.key_named(keyword):
        message = f"`{keyword}` is for a sweep, and not for one game"
    nearest = difflib.get_close_matches(keyword.lower(), keywords, n=1)
    if nearest:
        return CallError(f"{message}\nhelp: did you mean `{nearest[0]}`?")
    return CallError(f"{message}\nhelp: `help` of `{function}` lists its keywords")
