"""Each kind of panel in the picture of a sweep. A function draws one on the axes that it is given."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from .._tables import PARAMETERS
from .figures import AS_TEXT, add_legend, set_names, set_title, tick_whole_numbers
from .picture import Axis, Comparison, Group, Metric, numbers

# The colours of the report, which stay apart for colour-blind readers.
COLOURS = {
    "humans_win": "#0072b2",
    "undecided": "#b4bac2",
    "zombies_win": "#d55e00",
    "zombies_left": "#d55e00",
    "victims_left": "#0072b2",
    "hunters_left": "#e69f00",
}
SKIPPED_COLOUR = "0.6"
NOTE_WIDTH = 55
MOST_BINS = 40
MOST_MARKERS = 40


def comparison(ax: Axes, *, chart: Comparison) -> None:
    """A dot and its interval for each row, the first at the top. An open end has an arrow."""
    rows, colour = chart["rows"], COLOURS["humans_win"]
    places = np.arange(len(rows))
    value, low, high = (numbers(rows, field) for field in ("value", "low", "high"))
    ax.axvline(chart["reference"], color="0.5", linewidth=1)
    ax.scatter(value, places, color=colour, zorder=3)
    ax.scatter(np.concatenate([low, high]), np.tile(places, 2), color=colour, marker="|")

    left, right = ax.get_xlim()
    for end, edge, arrow in [(low, left, "<"), (high, right, ">")]:
        is_open = np.isnan(end) & ~np.isnan(value)
        end[is_open] = edge
        ax.scatter(end[is_open], places[is_open], color=colour, marker=arrow, clip_on=False)
    ax.hlines(places, low, high, color=colour)

    ax.set(xlim=(left, right), ylim=(len(rows) - 0.5, -0.5))
    set_names(ax.yaxis, places.tolist(), [row["label"] for row in rows])
    label = f"{chart['axis_title']}\n{textwrap.fill(chart['note'], NOTE_WIDTH)}"
    ax.set_xlabel(label, fontsize="small", **AS_TEXT)
    ax.grid(axis="y", color="0.92")
    ax.set_axisbelow(True)
    set_title(ax, chart["title"])


def curves(ax: Axes, *, groups: list[Group], axis: Axis, metric: Metric) -> None:
    entries: list[tuple[Any, str | None]] = []
    for group in groups:
        across, values = group["positions"][0], group["values"]
        marker = "." if len(across) <= MOST_MARKERS else None
        (line,) = ax.plot(across, numbers(values, "value"), marker=marker, label=group["label"])
        band = numbers(values, "low"), numbers(values, "high")
        ax.fill_between(across, *band, color=line.get_color(), alpha=0.2, linewidth=0)
        entries.append((line, group["label"]))
    if any(group["crossing"] for group in groups):
        entries.append((_crossings(ax, groups), "Passes 50%"))
    _label_axis(ax.xaxis, axis, [place for group in groups for place in group["positions"][0]])
    _label_metric(ax, metric)
    add_legend(ax, entries)


def _crossings(ax: Axes, groups: list[Group]) -> Any:
    """Marks where each curve passes one half, with its interval, and returns the marks."""
    places = []
    for group in groups:
        if crossing := group["crossing"]:
            # An open end runs to the end of the curve.
            across = group["positions"][0]
            low = min(across) if crossing["low"] is None else crossing["low"]
            high = max(across) if crossing["high"] is None else crossing["high"]
            ax.hlines(0.5, low, high, color="black", linewidth=2, zorder=3)
            places.append(crossing["value"])
    halves = [0.5] * len(places)
    return ax.scatter(np.array(places), halves, color="black", marker="|", s=80, zorder=3)


def course(ax: Axes, *, group: Group, axis: Axis, summary: pd.DataFrame) -> None:
    turns, rows = group["positions"][0], summary.iloc[group["rows"]]
    for name in ("zombies_left", "victims_left", "hunters_left"):
        ax.plot(turns, rows[f"{name}_mean"], color=COLOURS[name], label=name.removesuffix("_left"))
        band = rows[f"{name}_p05"], rows[f"{name}_p95"]
        ax.fill_between(turns, *band, color=COLOURS[name], alpha=0.15, linewidth=0)
    _label_axis(ax.xaxis, axis, turns)
    ax.set(xlabel="Turn", ylabel="People (mean, and 90% of games)")
    set_title(ax, group["label"])
    ax.legend()


def phase_map(
    ax: Axes, *, group: Group, groups: list[Group], axes: list[Axis], metric: Metric
) -> None:
    """One group's map, on the scale of colours that all the groups share."""
    across, up = group["positions"]
    skipped_across, skipped_up = group["skipped"]
    columns, rows = np.unique(across + skipped_across), np.unique(up + skipped_up)
    grid = np.full((len(rows), len(columns)), np.nan)
    grid[rows.searchsorted(up), columns.searchsorted(across)] = numbers(group["values"], "value")

    scale = np.concatenate([numbers(each["values"], "value") for each in groups])
    least, most = (0, 1) if metric["is_share"] else (np.nanmin(scale), np.nanmax(scale))
    colours = {"humans_win": "RdBu", "zombies_win": "RdBu_r"}.get(metric["name"])
    mesh = ax.pcolormesh(
        columns, rows, grid, shading="nearest", cmap=colours, vmin=least, vmax=most
    )
    ticks = PercentFormatter(1) if metric["is_share"] else None
    ax.figure.colorbar(mesh, ax=ax, label=metric["title"], format=ticks)

    entries: list[tuple[Any, str | None]] = []
    if group["boundary"]:
        entries.append((_boundary(ax, group, columns, rows), "Passes 50%"))
    # White is an even chance, so a point that was not played must look different.
    ax.set_facecolor(SKIPPED_COLOUR)
    if np.isnan(grid).any():
        reason = "Skipped: no room" if skipped_across else "Not played"
        entries.append((Patch(color=SKIPPED_COLOUR), reason))
    _label_axis(ax.xaxis, axes[0], across)
    _label_axis(ax.yaxis, axes[1], up)
    set_title(ax, group["label"])
    add_legend(ax, entries, loc="upper right" if skipped_across else "best")


def _boundary(ax: Axes, group: Group, columns: Any, rows: Any) -> Any:
    """Draws where a map's columns pass one half, with a gap at each that does not."""
    line = pd.DataFrame(group["boundary"], dtype=float).drop_duplicates("at").set_index("at")
    # An open end runs to the edge of the map.
    line = line.fillna({"low": rows[0], "high": rows[-1]})
    line = line.reindex(line.index.union(pd.Index(columns)))
    ax.fill_between(line.index, line["low"], line["high"], color="black", alpha=0.2, linewidth=0)
    return ax.plot(line.index, line["value"], color="black", linewidth=1.2, marker=".", ms=3)[0]


def scatter(ax: Axes, *, groups: list[Group], axes: list[Axis], index: int, metric: Metric) -> None:
    entries = []
    for group in groups:
        across, values = group["positions"][index], numbers(group["values"], "value")
        dots = ax.scatter(across, values, s=12, alpha=0.6, label=group["label"])
        entries.append((dots, group["label"]))
    places = [place for group in groups for place in group["positions"][index]]
    _label_axis(ax.xaxis, axes[index], places)
    _label_metric(ax, metric)
    add_legend(ax, entries)


def outcomes(ax: Axes, *, groups: list[Group], summary: pd.DataFrame) -> None:
    names = [name.removesuffix("_share") for name in summary.filter(regex="_share$").columns]
    width, entries = 0.8 / len(groups), []
    for index, group in enumerate(groups):
        row = summary.iloc[group["rows"][0]]
        share, low, high = (
            np.array([row[f"{name}_{statistic}"] for name in names], dtype=float)
            for statistic in ("share", "ci_low", "ci_high")
        )
        across = np.arange(len(names)) - 0.4 + (index + 0.5) * width
        colours = None if group["label"] else [COLOURS[name] for name in names]
        errors = np.abs([share - low, high - share])
        bars = ax.bar(across, share, width, yerr=errors, color=colours, label=group["label"])
        entries.append((bars, group["label"]))
    ax.set_xticks(range(len(names)), [name.replace("_", " ") for name in names])
    ax.set(ylabel="Share of games", ylim=(0, 1.02))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    add_legend(ax, entries)


def means(ax: Axes, *, groups: list[Group], metric: Metric) -> None:
    """A bar for each group, where no runs were kept to make a histogram of."""
    estimates = [group["values"][0] for group in groups]
    value, low, high = (numbers(estimates, field) for field in ("value", "low", "high"))
    places = list(range(len(groups)))
    ax.barh(places, value, xerr=np.abs([value - low, high - value]), color=COLOURS["humans_win"])
    set_names(ax.yaxis, places, [group["label"] or "" for group in groups])
    ax.invert_yaxis()
    ax.set_xlabel(metric["title"])


def histograms(
    ax: Axes,
    *,
    groups: list[Group],
    summary: pd.DataFrame,
    runs: Callable[[], pd.DataFrame],
    counter: str,
) -> None:
    keys = [name for name in summary.columns if name in PARAMETERS]
    table = runs()[[*keys, counter]]
    samples = [table.merge(summary.iloc[group["rows"]][keys])[counter] for group in groups]
    least, most = min(it.min() for it in samples), max(it.max() for it in samples)
    # Every bin holds as many whole numbers as the next.
    step = -(-(most - least + 1) // MOST_BINS)
    bins = (np.arange(least, most + step + 1, step) - 0.5).tolist()
    entries = []
    for group, sample in zip(groups, samples, strict=True):
        style: Any = "step" if group["label"] else "stepfilled"
        weights = np.full(len(sample), 1 / len(sample))
        ax.hist(sample, bins, weights=weights, histtype=style, label=group["label"])
        entries.append((ax.patches[-1], group["label"]))
    ax.set(xlabel=counter.replace("_", " ").capitalize(), ylabel="Share of games")
    tick_whole_numbers(ax.xaxis)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    add_legend(ax, entries)


def _label_axis(matplotlib_axis: Any, axis: Axis, positions: Sequence[float]) -> None:
    matplotlib_axis.set_label_text(axis["title"])
    if axis["names"]:
        places = sorted({int(position) for position in positions})
        set_names(matplotlib_axis, places, [axis["names"][place] for place in places])
    elif all(position == int(position) for position in positions):
        tick_whole_numbers(matplotlib_axis)


def _label_metric(ax: Axes, metric: Metric) -> None:
    ax.set_ylabel(metric["title"])
    if metric["is_share"]:
        ax.set_ylim(-0.02, 1.02)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
