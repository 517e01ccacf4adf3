"""Refusals that are also the exception which Python itself raises in their place."""

from ._native import PlanError


class CallError(PlanError, TypeError):
    """A call has arguments that its function does not take."""


class RowError(PlanError, KeyError):
    """A table has no row with this label."""

    def __str__(self) -> str:
        # A KeyError would print its message in quotes, on one line.
        return str(self.args[0])
