"""Draws with matplotlib, which is imported only when something is plotted."""

try:
    import matplotlib  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"plot() needs matplotlib: {error}", name=error.name) from None
