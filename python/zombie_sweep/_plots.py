"""Draws, on matplotlib axes, the picture that the library chose for a sweep."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ._native import PlanError, parameters

WINS = "humans_win"
# The colours of the report, which stay apart for colour-blind readers.
COLOURS = {
    "humans_win": "#0072b2",
    "undecided": "#b4bac2",
    "zombies_win": "#d55e00",
    "zombies_left": "#d55e00",
    "victims_left": "#0072b2",
    "hunters_left": "#e69f00",
}
HISTOGRAMS = ["turns_played", "victims_left", "zombies_killed"]
MOST_BINS = 40
MOST_MARKERS = 40
PANELS_ACROSS = 2


@dataclass
class Group:
    """One curve, map or bar: its rows of the summary, and where they lie along each axis."""

    label: str | None
    rows: pd.DataFrame
    positions: list[list[float]]


@dataclass
class Metric:
    """An outcome, whose share is drawn, or a counter, whose mean is."""

    name: str
    is_share: bool

    @classmethod
    def named(cls, name: str, summary: pd.DataFrame) -> Metric:
        known = [it.removesuffix("_ci_low") for it in summary.columns if it.endswith("_ci_low")]
        name = name.removesuffix("_share").removesuffix("_mean")
        if name not in known:
            raise PlanError(f"metric={name!r}: choose among {', '.join(known)}")
        return cls(name, f"{name}_share" in summary)

    @property
    def title(self) -> str:
        return f"{_words(self.name).capitalize()} ({'share of games' if self.is_share else 'mean'})"

    def of(self, group: Group, statistic: str | None = None) -> Any:
        statistic = statistic or ("share" if self.is_share else "mean")
        return group.rows[f"{self.name}_{statistic}"].to_numpy()

    def up(self, ax: Axes) -> None:
        ax.set_ylabel(self.title)
        if self.is_share:
            ax.set_ylim(-0.02, 1.02)
            ax.yaxis.set_major_formatter(PercentFormatter(1))


Panel = Callable[[Axes], None]


def plot(
    outline: dict[str, Any],
    summary: pd.DataFrame,
    runs: Callable[[], pd.DataFrame],
    name: str | None,
    given: Axes | Sequence[Axes] | None,
) -> Any:
    picture, metric = outline["picture"], Metric.named(name or WINS, summary)
    groups = [Group(g["label"], summary.iloc[g["rows"]], g["positions"]) for g in picture["groups"]]
    along = picture["axes"]
    # Only where each panel is a group would fewer panels hide some of the answer.
    panels: list[Panel]
    needs_all = False
    match picture["shape"]:
        case "map":
            scale = np.concatenate([metric.of(group) for group in groups])
            panels, needs_all = [_map(group, along, metric, scale) for group in groups], True
        case "course" if name is None:
            panels, needs_all = [_course(group, along[0]) for group in groups], True
        case "course" | "curve":
            panels = [_curves(groups, along[0], metric)]
        case "scatter":
            panels = [_scatter(groups, index, axis, metric) for index, axis in enumerate(along)]
        case _ if metric.is_share:
            counters = HISTOGRAMS if name is None and outline["has_runs"] else []
            panels = [_outcomes(groups), *(_histograms(groups, runs, it) for it in counters)]
        case _:
            panels = [_histograms(groups, runs, metric.name)]

    caption = textwrap.fill(
        " · ".join(filter(None, [outline["partial"], picture["conditions"]])), 100
    )
    axes = _new_axes(len(panels), outline["title"], caption) if given is None else np.ravel(given)  # type: ignore[arg-type]
    if needs_all and len(axes) < len(panels):
        raise PlanError(
            f"`ax` needs {len(panels)} axes, one for each value of {picture['compared']}"
        )
    for panel, ax in zip(panels, axes, strict=False):
        panel(ax)
    if given is not None and outline["partial"]:
        axes[0].set_title(outline["partial"], loc="right", fontsize="small")
    return axes[0] if len(axes) == 1 else axes


def _new_axes(count: int, title: str | None, caption: str) -> Any:
    across = min(count, PANELS_ACROSS)
    down = -(-count // across)
    size = None if count == 1 else (4.8 * across, 3.4 * down + 0.6)
    figure = plt.figure(figsize=size, layout="constrained")
    if title:
        figure.suptitle(textwrap.fill(title, 65), parse_math=False, usetex=False)
    figure.supxlabel(caption, fontsize="small", color="0.4", usetex=False)
    return np.array([figure.add_subplot(down, across, index + 1) for index in range(count)])


def _words(name: str) -> str:
    return name.replace("_", " ")


def _label(matplotlib_axis: Any, axis: dict[str, Any], positions: Sequence[float]) -> None:
    matplotlib_axis.set_label_text(axis["title"])
    if axis["names"]:
        ticks = sorted({int(position) for position in positions})
        matplotlib_axis.set_ticks(ticks, [axis["names"][tick] for tick in ticks])
    elif all(position == int(position) for position in positions):
        matplotlib_axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))


def _legend(ax: Axes, groups: list[Group]) -> None:
    if groups[0].label:
        ax.legend()


def _curves(groups: list[Group], axis: dict[str, Any], metric: Metric) -> Panel:
    def draw(ax: Axes) -> None:
        for group in groups:
            x = group.positions[0]
            marker = "." if len(x) <= MOST_MARKERS else None
            (line,) = ax.plot(x, metric.of(group), marker=marker, label=group.label)
            band = metric.of(group, "ci_low"), metric.of(group, "ci_high")
            ax.fill_between(x, *band, color=line.get_color(), alpha=0.2, linewidth=0)
        _label(ax.xaxis, axis, [x for group in groups for x in group.positions[0]])
        metric.up(ax)
        _legend(ax, groups)

    return draw


def _course(group: Group, axis: dict[str, Any]) -> Panel:
    def draw(ax: Axes) -> None:
        x = group.positions[0]
        for name in ("zombies_left", "victims_left", "hunters_left"):
            metric = Metric(name, is_share=False)
            ax.plot(x, metric.of(group), color=COLOURS[name], label=name.removesuffix("_left"))
            band = metric.of(group, "p05"), metric.of(group, "p95")
            ax.fill_between(x, *band, color=COLOURS[name], alpha=0.15, linewidth=0)
        _label(ax.xaxis, axis, x)
        ax.set(xlabel="Turn", ylabel="People (mean, and 90% of games)", title=group.label)
        ax.legend()

    return draw


def _map(group: Group, axes: list[dict[str, Any]], metric: Metric, scale: Any) -> Panel:
    def draw(ax: Axes) -> None:
        x, y = group.positions
        cells = pd.DataFrame({"x": x, "y": y, "value": metric.of(group)})
        grid = cells.pivot_table(index="y", columns="x", values="value")
        low, high = (0, 1) if metric.is_share else (scale.min(), scale.max())
        colours = "RdBu" if metric.name == WINS else None
        mesh = ax.pcolormesh(
            grid.columns, grid.index, grid, shading="nearest", cmap=colours, vmin=low, vmax=high
        )
        # White is an even chance, so a point that was skipped must look different.
        ax.set(facecolor="0.6", title=group.label)
        ticks = PercentFormatter(1) if metric.is_share else None
        ax.figure.colorbar(mesh, ax=ax, label=metric.title, format=ticks)
        _label(ax.xaxis, axes[0], x)
        _label(ax.yaxis, axes[1], y)

    return draw


def _scatter(groups: list[Group], index: int, axis: dict[str, Any], metric: Metric) -> Panel:
    def draw(ax: Axes) -> None:
        for group in groups:
            ax.scatter(group.positions[index], metric.of(group), s=12, alpha=0.6, label=group.label)
        _label(ax.xaxis, axis, [x for group in groups for x in group.positions[index]])
        metric.up(ax)
        _legend(ax, groups)

    return draw


def _outcomes(groups: list[Group]) -> Panel:
    def draw(ax: Axes) -> None:
        shares = groups[0].rows.filter(regex="_share$").columns
        outcomes = [name.removesuffix("_share") for name in shares]
        width = 0.8 / len(groups)
        for index, group in enumerate(groups):
            share, low, high = (
                np.array([Metric(name, True).of(group, statistic)[0] for name in outcomes])
                for statistic in ("share", "ci_low", "ci_high")
            )
            x = np.arange(len(outcomes)) - 0.4 + (index + 0.5) * width
            colours = None if group.label else [COLOURS[name] for name in outcomes]
            errors = np.abs([share - low, high - share])
            ax.bar(x, share, width, yerr=errors, color=colours, label=group.label)
        ax.set_xticks(range(len(outcomes)), map(_words, outcomes))
        ax.set(ylabel="Share of games", ylim=(0, 1.02))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        _legend(ax, groups)

    return draw


def _histograms(groups: list[Group], runs: Callable[[], pd.DataFrame], counter: str) -> Panel:
    def draw(ax: Axes) -> None:
        keys = [name for name, _ in parameters() if name in groups[0].rows]
        table = runs()[[*keys, counter]]
        samples = [table.merge(group.rows[keys])[counter] for group in groups]
        least, most = min(it.min() for it in samples), max(it.max() for it in samples)
        # Every bin holds as many whole numbers as the next.
        step = -(-(most - least + 1) // MOST_BINS)
        bins = (np.arange(least, most + step + 1, step) - 0.5).tolist()
        for group, sample in zip(groups, samples, strict=True):
            style: Any = "step" if group.label else "stepfilled"
            weights = np.full(len(sample), 1 / len(sample))
            ax.hist(sample, bins, weights=weights, histtype=style, label=group.label)
        ax.set(xlabel=_words(counter).capitalize(), ylabel="Share of games")
        ax.xaxis.set_major_locator(
            MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
        )
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        _legend(ax, groups)

    return draw
