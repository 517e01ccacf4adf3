"""Figures, titles and legends, in which a user's words stay as they were written."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .._native import PlanError

# Without these, matplotlib reads a name such as `$x$` as mathematics.
AS_TEXT: dict[str, Any] = {"parse_math": False, "usetex": False}
NAME_WIDTH = 30
TITLE_WIDTH = 45
LETTERS_AN_INCH = 14


def new_axes(
    count: int, across: int, panel: tuple[float, float], title: str | None, caption: str
) -> list[Axes]:
    """A figure of `count` panels. `panel` is the size of one, in inches, if there are several."""
    across = min(count, across)
    down = -(-count // across)
    size = None if count == 1 else (panel[0] * across, panel[1] * down + 0.6)
    figure = plt.figure(figsize=size, layout="constrained")
    letters = int(figure.get_figwidth() * LETTERS_AN_INCH)
    if title:
        figure.suptitle(textwrap.fill(title, letters * 3 // 4), **AS_TEXT)
    figure.supxlabel(textwrap.fill(caption, letters), fontsize="small", color="0.4", **AS_TEXT)
    return [figure.add_subplot(down, across, index + 1) for index in range(count)]


def given_axes(given: Any) -> list[Axes]:
    axes = list(np.ravel(given))
    if not axes or not all(isinstance(ax, Axes) for ax in axes):
        raise PlanError("`ax` is a matplotlib Axes, or several")
    return axes


def one_or_array(axes: Sequence[Axes]) -> Any:
    return axes[0] if len(axes) == 1 else np.array(axes)


def set_title(ax: Axes, title: str | None, width: int = TITLE_WIDTH) -> None:
    ax.set_title(textwrap.fill(title or "", width), fontsize="medium", **AS_TEXT)


def set_names(axis: Any, places: Sequence[float], names: Sequence[str]) -> None:
    axis.set_ticks(places, [textwrap.fill(name, NAME_WIDTH) for name in names], **AS_TEXT)


def tick_whole_numbers(axis: Any) -> None:
    axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))


def add_legend(ax: Axes, entries: Sequence[tuple[Any, str | None]], **options: Any) -> None:
    """A key to those of the artists that have a name."""
    named = [(artist, name) for artist, name in entries if name]
    if not named:
        return
    # The names are put in afterwards, since matplotlib leaves out one that starts with `_`.
    artists = [artist for artist, _ in named]
    legend = ax.legend(artists, [" "] * len(named), fontsize="small", **options)
    for text, (_, name) in zip(legend.get_texts(), named, strict=True):
        text.set(text=textwrap.fill(name, NAME_WIDTH), **AS_TEXT)
