"""What Python hears while the library works: warnings, notes and progress."""

from __future__ import annotations

import html
import multiprocessing
import os
import sys
import time
import traceback
import warnings
from typing import Any

from ._values import optional_text

BAR_CELLS = 24
SECONDS_BETWEEN_BARS = 0.2


class SweepWarning(UserWarning):
    """Something limits the results, or a choice was made in reading a table."""

    __module__ = "zombie_sweep"


class Watch:
    """How one call is to work. The native module reads it, and calls its methods."""

    def __init__(self, threads: object = None, engine: str = "auto", quiet: bool = False) -> None:
        self.threads = optional_text("threads", threads)
        self.engine = engine
        self.notes: list[str] = []
        self._quiet = quiet
        self._shown_at = 0.0
        self._output: Any = None
        self._width = 0

    def note(self, text: str) -> None:
        self.notes.append(text)

    def warn(self, text: str) -> None:
        """Points at the user's line: the nearest that is neither ours nor `cached_property`'s."""
        inside = (os.path.dirname(__file__) + os.sep, sys.modules["functools"].__file__ or "?")
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe()))
        level = next((n for n, file in enumerate(files, 1) if not file.startswith(inside)), 1)
        warnings.warn(text, SweepWarning, stacklevel=level)

    def show_bar(self, share: float, caption: str) -> None:
        # The bars of a pool's workers would write over each other.
        is_due = time.monotonic() - self._shown_at >= SECONDS_BETWEEN_BARS
        if self._quiet or multiprocessing.parent_process() or not is_due:
            return
        self._shown_at = time.monotonic()
        if _is_in_notebook():
            self._display(f'<progress value="{share:.3f}"></progress> {html.escape(caption)}')
        elif sys.stderr and sys.stderr.isatty():
            self._print(f"[{'#' * round(share * BAR_CELLS):{BAR_CELLS}}] {caption}")

    def hide_bar(self) -> None:
        if self._output:
            self._display("")
        elif self._width:
            self._print("")

    def _display(self, markup: str) -> None:
        display = sys.modules["IPython.display"]
        bundle = {"text/html": markup, "text/plain": ""}
        if self._output:
            self._output.update(bundle, raw=True)
        else:
            self._output = display.display(bundle, raw=True, display_id=True)

    def _print(self, line: str) -> None:
        # A line that wraps could not be written over.
        line = line[: (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1]
        print(line.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(line)


def _is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
