"""Draws heat maps: a row of panels for each point, and a column for each measure."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import PercentFormatter

from .._heat import Measure
from .._native import PlanError
from .figures import given_axes, new_axes, one_or_array, set_title, tick_whole_numbers

WALL_COLOUR = "#5b6270"
PANEL_INCHES = (3.8, 2.6)
TITLE_WIDTH = 32
# Past this many points, all the measures would be too many panels to read.
MOST_POINTS_IN_FULL = 6
POINTS_ACROSS = 4
MEASURES_ACROSS = 3


def plot(
    labels: list[str],
    known: list[Measure],
    caption: str,
    names: list[str] | None,
    given: Axes | Sequence[Axes] | None,
) -> Any:
    if names is None:
        measures = known if len(labels) <= MOST_POINTS_IN_FULL else known[:1]
    else:
        measures = [_named(name, known) for name in names or [""]]
    count = len(labels) * len(measures)

    if given is not None:
        axes = given_axes(given)
    elif len(labels) == 1:
        axes = new_axes(count, MEASURES_ACROSS, PANEL_INCHES, None, caption)
    else:
        across = len(measures) if len(measures) > 1 else POINTS_ACROSS
        axes = new_axes(count, across, PANEL_INCHES, None, caption)
    if len(axes) < count:
        raise PlanError(
            f"`ax` needs {count} axes, one for each point and measure\n"
            f'help: to draw fewer, name a measure, as in `plot("{known[0].name}", ax=ax)`'
        )

    panels = itertools.product(enumerate(labels), measures)
    for ax, ((point, label), measure) in zip(axes, panels, strict=False):
        _draw(ax, measure.grids[point], measure)
        set_title(ax, label, TITLE_WIDTH)
    return one_or_array(axes)


def _named(name: str, known: list[Measure]) -> Measure:
    for measure in known:
        if name in (measure.name, measure.column):
            return measure
    raise PlanError(f"measure={name!r}: choose among {', '.join(it.name for it in known)}")


def _draw(ax: Axes, values: Any, measure: Measure) -> None:
    colours = LinearSegmentedColormap.from_list(measure.name, ["white", measure.colour])
    edge = len(values) + 0.5
    image = ax.imshow(
        values,
        cmap=colours.with_extremes(bad=WALL_COLOUR),
        vmin=0,
        vmax=measure.largest or 1,
        # Rows and columns count from 1 at the top left, whatever the user's own settings.
        origin="upper",
        extent=(0.5, edge, edge, 0.5),
        interpolation="nearest",
    )
    ticks = PercentFormatter(1) if measure.column.endswith("_share") else None
    ax.figure.colorbar(image, ax=ax, label=f"{measure.title}\n({measure.unit})", format=ticks)
    ax.set(xlabel="Column", ylabel="Row")
    ax.grid(False)
    tick_whole_numbers(ax.xaxis)
    tick_whole_numbers(ax.yaxis)
