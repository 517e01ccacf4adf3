"""What Python hears while the library works: warnings, notes and progress."""

from __future__ import annotations

import contextlib
import time

from ._bars import Bar, fitting_bar
from ._memory import allowed_bytes
from ._values import optional_text, switch
from ._warnings import warn

SECONDS_BETWEEN_BARS = 0.2
# What a stream raises that is missing, closed, or only stands in for a file.
STREAM_ERRORS = (AttributeError, OSError, ValueError)


class Watch:
    """How one call is to work. The native module reads it, and calls its methods."""

    def __init__(self, threads: object = None, engine: object = None, quiet: object = None) -> None:
        self.threads = optional_text("threads", threads)
        self.engine = optional_text("engine", engine)
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._bar = Bar() if switch("quiet", quiet) else None
        self._shown_at = 0.0

    def note(self, text: str) -> None:
        self.notes.append(text)

    def warn(self, text: str) -> None:
        self.warnings.append(text)
        warn(text)

    def warn_of_notes(self) -> None:
        """`Results` show their notes, but a DataFrame has no place for them."""
        for note in self.notes:
            self.warn(note)

    def allowed_bytes(self) -> int | None:
        return allowed_bytes()

    def show_bar(self, share: float, caption: str) -> None:
        if time.monotonic() - self._shown_at < SECONDS_BETWEEN_BARS:
            return
        self._shown_at = time.monotonic()
        # An exception here would cancel the work, and no bar is worth that.
        with contextlib.suppress(*STREAM_ERRORS):
            self._bar = self._bar or fitting_bar()
            self._bar.show(share, caption)

    def hide_bar(self) -> None:
        with contextlib.suppress(*STREAM_ERRORS):
            if self._bar:
                self._bar.hide()
