"""Warnings that point at the user's line, and that a loop does not repeat."""

import os
import re
import sys
import traceback
import warnings
from types import FrameType


class SweepWarning(UserWarning):
    """Something limits the results, or a choice was made in reading a table."""

    __module__ = "zombie_sweep"


class Shown:
    """The kinds of warning that have been shown under the present filters.

    Python's own record is no help. It goes by the whole text, in which the figures change from call
    to call, and it is wiped whenever pandas silences a warning of its own.
    """

    def __init__(self) -> None:
        self._filters: object = None
        self._kinds: set[tuple[object, ...]] = set()

    def is_repeat(self, text: str, caller: FrameType) -> bool:
        # `catch_warnings` puts a new list of filters in place, and expects a fresh start.
        if self._filters is not warnings.filters:
            self._filters, self._kinds = warnings.filters, set()
        file = caller.f_code.co_filename
        # These actions show a warning only once: for each line, for each file, or in all.
        places = {"default": (file, caller.f_lineno), "module": (file,), "once": ()}
        action = _action_for(text, caller)
        if action not in places:
            return False
        kind = (_without_figures(text), *places[action])
        is_known = kind in self._kinds
        self._kinds.add(kind)
        return is_known


SHOWN = Shown()


def warn(text: str) -> None:
    """Points at the nearest line that is neither ours nor `cached_property`'s."""
    inside = (os.path.dirname(__file__) + os.sep, sys.modules["functools"].__file__ or "?")
    frames = [frame for frame, _ in traceback.walk_stack(sys._getframe())]
    outside = [frame for frame in frames if not frame.f_code.co_filename.startswith(inside)]
    caller = outside[0] if outside else frames[0]
    if not SHOWN.is_repeat(text, caller):
        warnings.warn(text, SweepWarning, stacklevel=frames.index(caller) + 1)


def _action_for(text: str, caller: FrameType) -> str:
    """What the first filter that matches says to do."""
    module = caller.f_globals.get("__name__", "")
    for action, message, category, modules, line in warnings.filters:
        if (
            issubclass(SweepWarning, category)
            and (message is None or re.match(message, text))
            and (modules is None or re.match(modules, module))
            and line in (0, caller.f_lineno)
        ):
            return action
    return "default"


def _without_figures(text: str) -> str:
    # The advice follows from the first line, and a parenthesis only names an example.
    statement = re.sub(r" \(.*\)", "", text.partition("\n")[0])
    return re.sub(r"[<>]?\b\d[\d,.]*%?", "#", statement)
