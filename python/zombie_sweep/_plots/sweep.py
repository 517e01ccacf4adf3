"""Lays out the picture that the library chose for a sweep."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from .._native import PlanError
from . import panels
from .figures import AS_TEXT, given_axes, new_axes, one_or_array

Panel = Callable[[Axes], None]

HISTOGRAMS = ["turns_played", "victims_left", "zombies_killed"]
PANELS_ACROSS = 2
PANEL_INCHES = (5.2, 3.6)
INCHES_A_COMPARED_ROW = 0.25


def plot(
    outline: dict[str, Any],
    summary: pd.DataFrame,
    runs: Callable[[], pd.DataFrame],
    *,
    has_metric: bool,
    given: Axes | Sequence[Axes] | None,
) -> Any:
    """`has_metric` says whether the user named the metric."""
    picture = outline["picture"]
    comparisons: list[Panel] = [
        partial(panels.comparison, chart=chart) for chart in picture["comparisons"]
    ]
    is_plain = not has_metric and picture["metric"]["name"] == "humans_win"
    own, needs_all = _panels(outline, summary, runs, is_plain)
    # A script that expects the Axes of its curves gets them, though a comparison stands beside them.
    opens_on_comparison = "scenario" in summary

    if given is None:
        axes = _figure(outline, len(comparisons) + len(own))
        for panel, ax in zip(comparisons + own, axes, strict=True):
            panel(ax)
        return one_or_array(axes if opens_on_comparison else axes[len(comparisons) :])

    axes = given_axes(given)
    drawn = comparisons + own if opens_on_comparison else own + comparisons
    before = len(comparisons) if opens_on_comparison else 0
    if needs_all and before < len(axes) < before + len(own):
        raise PlanError(
            f"`ax` needs {before + len(own)} axes, to draw each value of {picture['compared']}"
        )
    for panel, ax in zip(drawn, axes, strict=False):
        panel(ax)
    if outline["partial"]:
        axes[0].set_title(outline["partial"], loc="right", fontsize="small", **AS_TEXT)
    return one_or_array(axes)


def _figure(outline: dict[str, Any], count: int) -> list[Axes]:
    picture = outline["picture"]
    caption = " · ".join(filter(None, [outline["partial"], picture["conditions"]]))
    most_rows = max((len(chart["rows"]) for chart in picture["comparisons"]), default=0)
    width, height = PANEL_INCHES
    size = width, max(height, 1 + INCHES_A_COMPARED_ROW * most_rows)
    return new_axes(count, PANELS_ACROSS, size, outline["title"], caption)


def _panels(
    outline: dict[str, Any],
    summary: pd.DataFrame,
    runs: Callable[[], pd.DataFrame],
    is_plain: bool,
) -> tuple[list[Panel], bool]:
    """Also says whether each is a group, so that fewer of them would hide some of the answer."""
    picture = outline["picture"]
    groups, axes, metric = picture["groups"], picture["axes"], picture["metric"]
    match picture["shape"]:
        case "map":
            draw_map = partial(panels.phase_map, groups=groups, axes=axes, metric=metric)
            return [partial(draw_map, group=group) for group in groups], True
        case "course" if is_plain:
            draw_course = partial(panels.course, axis=axes[0], summary=summary)
            return [partial(draw_course, group=group) for group in groups], True
        case "course" | "curve":
            return [partial(panels.curves, groups=groups, axis=axes[0], metric=metric)], False
        case "scatter":
            scatter = partial(panels.scatter, groups=groups, axes=axes, metric=metric)
            return [partial(scatter, index=index) for index in range(len(axes))], False

    histogram = partial(panels.histograms, groups=groups, summary=summary, runs=runs)
    if metric["is_share"]:
        counters = HISTOGRAMS if is_plain and outline["has_runs"] else []
        outcomes: Panel = partial(panels.outcomes, groups=groups, summary=summary)
        return [outcomes, *(partial(histogram, counter=name) for name in counters)], False
    if outline["has_runs"]:
        return [partial(histogram, counter=metric["name"])], False
    return [partial(panels.means, groups=groups, metric=metric)], False
