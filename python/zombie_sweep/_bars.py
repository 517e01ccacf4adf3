"""A progress bar for each place that Python may be running in."""

from __future__ import annotations

import html
import multiprocessing
import os
import sys
from typing import Any

CELLS = 24


class Bar:
    """Shows nothing, which is right wherever a bar could not be drawn over."""

    def show(self, share: float, caption: str) -> None:
        pass

    def hide(self) -> None:
        pass


def fitting_bar() -> Bar:
    # The bars of a pool's workers would write over each other.
    if multiprocessing.parent_process():
        return Bar()
    ipython = sys.modules.get("IPython")
    if ipython is not None and hasattr(ipython.get_ipython(), "kernel"):
        return WidgetBar() if "ipywidgets" in sys.modules else NotebookBar()
    # IDLE's window calls itself a terminal, but has no file number and cannot write over a line.
    return TerminalBar() if sys.stderr.isatty() and os.isatty(sys.stderr.fileno()) else Bar()


class TerminalBar(Bar):
    def __init__(self) -> None:
        self._width = 0

    def show(self, share: float, caption: str) -> None:
        self._print(f"[{'#' * round(share * CELLS):{CELLS}}] {caption}")

    def hide(self) -> None:
        if self._width:
            self._print("")

    def _print(self, line: str) -> None:
        # A line that wraps could not be written over.
        line = line[: (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1]
        print(line.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(line)


class NotebookBar(Bar):
    def __init__(self) -> None:
        self._output: Any = None

    def show(self, share: float, caption: str) -> None:
        self._display(_markup(share, caption))

    def hide(self) -> None:
        if self._output:
            self._display("")

    def _display(self, markup: str) -> None:
        bundle = {"text/html": markup, "text/plain": ""}
        if self._output:
            self._output.update(bundle, raw=True)
        else:
            self._output = _display(bundle, raw=True)


class WidgetBar(Bar):
    """Under `interact`, an output cannot be updated once it is shown, but a widget can."""

    def __init__(self) -> None:
        self._widget: Any = None
        self._output: Any = None

    def show(self, share: float, caption: str) -> None:
        if self._widget:
            self._widget.value = _markup(share, caption)
        else:
            self._widget = sys.modules["ipywidgets"].HTML(_markup(share, caption))
            self._output = _display(self._widget)

    def hide(self) -> None:
        if self._widget:
            self._widget.value = ""
            self._widget.close()
            self._widget = None
            # A saved notebook would otherwise keep a reference to the closed widget.
            self._output.update({"text/html": "", "text/plain": ""}, raw=True)


def _markup(share: float, caption: str) -> str:
    return f'<progress value="{share:.3f}"></progress> {html.escape(caption)}'


def _display(shown: object, *, raw: bool = False) -> Any:
    """Returns a handle that can update the output."""
    return sys.modules["IPython.display"].display(shown, raw=raw, display_id=True)
