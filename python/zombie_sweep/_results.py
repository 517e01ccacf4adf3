"""A sweep's results: its tables, and how it shows itself."""

from __future__ import annotations

import json
import os
import tempfile
import textwrap
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _html, _native
from ._errors import RowError
from ._export import export_options
from ._frames import answer, frame
from ._game import Game, game_of_row
from ._heat import Heat
from ._native import PlanError
from ._signatures import checked
from ._tables import PARAMETERS
from ._values import Path, Values, Where, filters, optional_text, plain, shares, text
from ._watch import Watch

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from ._native import _Columns

ROWS_SHOWN = 30


class View(NamedTuple):
    """What a picture is to show. The library chooses whatever is left out."""

    metric: str | None = None
    by: str | None = None
    along: str | None = None
    filters: Sequence[tuple[str, str]] = ()


class Results:
    """What `run`, `load` and `merge` give. Each table is made when it is first used, and kept.

    >>> results = zs.run(zombies=20, victims=300, hunters=[10, 40], turns=10_000, runs=50)
    >>> len(results.summary), len(results.runs)
    (2, 100)
    """

    __module__ = "zombie_sweep"

    warnings: list[str]
    """All that the call warned of, though Python shows only the first of each kind."""

    def __init__(
        self,
        dataset: _native.Dataset,
        watch: Watch,
        runs: _Columns | None = None,
        labels: pd.Index[Any] | None = None,
        metric: str | None = None,
    ) -> None:
        self._dataset = dataset
        self._notes = watch.notes
        self._runs = runs
        self._labels = labels
        self._metric = metric
        self.warnings = watch.warnings

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each point, with the columns of summary.csv."""
        return self._fresh_summary()

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each game and turn limit, with the columns of runs.csv."""
        runs = frame(self._runs or self._dataset.runs(Watch(threads=1)))
        self._runs = None
        return runs

    @cached_property
    def effects(self) -> pd.DataFrame:
        """Each metric's shares of variance, as in effects.csv. Only a full grid has any rows."""
        return frame(self._dataset.effects(Watch(threads=1)))

    @cached_property
    def by_row(self) -> pd.DataFrame:
        """The summary in the order of `points`, repeats included, as in by-row.csv.

        A frame of points that has an index of its own passes it on, so that the two align.

        >>> design = pd.DataFrame({"hunters": [39.6, 0.2, 40.0]})
        >>> results = zs.run(points=design, round=True, zombies=20, victims=300, turns=10_000)
        >>> results.by_row.hunters.tolist()
        [40, 0, 40]
        """
        by_row = frame(self._dataset.by_row(Watch(threads=1)))
        if self._labels is not None:
            by_row.index = self._labels.take(by_row["row"].to_numpy() - 1)
        return by_row

    @property
    def finding(self) -> str:
        """What the sweep found, in a few sentences."""
        return str(self._outline["picture"]["finding"])

    @checked
    def compare(
        self, by: str, baseline: str | float | None = None, *, metric: str | None = None
    ) -> pd.DataFrame:
        """Each point's differences from the point that has the `baseline` value of `by` instead.

        Unless it is given, the baseline is the first value in `summary`. There is a row for each
        metric. The frame's `attrs["finding"]` words the differences, leading with `metric`.

        >>> town = {"zombies": 20, "victims": 300, "turns": 10_000, "runs": 100}
        >>> differences = zs.run(**town, hunters=[0, 50]).compare(by="hunters")
        >>> differences.query("metric == 'humans_win'").difference.item()
        1.0
        """
        compared = self._dataset.compare(
            text("by", by),
            optional_text("baseline", baseline),
            optional_text("metric", metric) or self._metric,
            Watch(threads=1),
        )
        return answer(*compared)

    @checked
    def crossings(
        self, along: str, target: Values = None, *, goal: str | None = None
    ) -> pd.DataFrame:
        """Where each curve along a parameter passes each target, with a 95% interval.

        The target is 0.5 unless given, and the goal is as in `threshold`. The frame's
        `attrs["finding"]` has the answers in words.

        >>> results = zs.run(zombies=20, victims=300, hunters="12-28:4", turns=10_000, runs=200)
        >>> results.crossings(along="hunters", target=[0.5, 0.9]).crossing.round().tolist()
        [19.0, 25.0]
        """
        crossed = self._dataset.crossings(
            text("along", along),
            shares("target", target),
            optional_text("goal", goal),
            Watch(threads=1),
        )
        return answer(*crossed)

    @checked
    def play(self, index: int) -> Game:
        """Replays the row of `runs` that has this label in its index.

        >>> results = zs.run(zombies=20, victims=300, hunters=26, turns=10_000, runs=50)
        >>> results.play(results.runs.turns_played.idxmax()).row["outcome"]
        'humans_win'
        """
        runs, label = self.runs, plain(index)
        if isinstance(label, bool) or not isinstance(label, int | float) or label not in runs.index:
            raise RowError(
                f"`runs` has no row {label!r}\n"
                f"help: give one label of its index, from {runs.index.min()} to {runs.index.max()}"
            )
        # The open square's `map` is NaN in a frame, and None in a game's row.
        cells = runs.loc[index].dropna().to_dict()
        row = {name: cells.get(name) for name in runs.columns}
        drawn = row.get("map")
        return game_of_row(row, self._dataset.picture(drawn) if drawn else None)

    @checked
    def heat(self, *, where: Where = None, threads: int | None = None, quiet: bool = False) -> Heat:
        """Plays the games again to see where things happen, as `heat` does. `where` picks points.

        >>> results = zs.run(zombies=20, victims=300, hunters=[10, 40], turns=100, runs=20)
        >>> len(results.heat(where={"hunters": 40}).cells)
        400
        """
        watch = Watch(threads, quiet=quiet)
        return Heat(_native.Heat(self._dataset.config(), filters(where), None, False, watch), watch)

    @checked
    def export(
        self,
        output: Path,
        *,
        to: str | None = None,
        delimiter: str | None = None,
        decimal: str | None = None,
        overwrite: bool = False,
        quiet: bool = False,
    ) -> None:
        """Writes a workbook, or CSV files for another locale. The arguments are those of `export`.

        An export is made from a folder, so results that have none are played again.

        >>> zs.run(zombies=20, victims=300, hunters=[0, 50], turns=100, runs=20).export("few.xlsx")
        """
        options = export_options(output, to, delimiter, decimal, overwrite)
        watch, folder = Watch(quiet=quiet), self._dataset.folder()
        if folder is None:
            with tempfile.TemporaryDirectory() as scratch:
                folder = os.path.join(scratch, "results")
                self._dataset.play_into(folder, watch)
                _native.export(folder, options, False, watch)
            return
        is_partial = self._outline["partial"] is not None
        if not is_partial:
            stored = frame(_native.load(folder, False, watch).summary(watch))
            if not stored.equals(self._fresh_summary()):
                raise PlanError(f"{folder} has changed since it was read\nhelp: load it again")
        _native.export(folder, options, is_partial, watch)

    @checked
    def plot(
        self,
        metric: str | None = None,
        *,
        along: str | None = None,
        by: str | None = None,
        where: Where = None,
        ax: Axes | Sequence[Axes] | None = None,
    ) -> Any:
        """Draws the picture that the report opens on, and returns its Axes, or an array of several.

        That is a comparison of scenarios, a curve, a phase map, a time course, a scatter plot or
        one point's distributions.

        >>> results = zs.run(zombies=20, victims=300, hunters="0-52:4", turns=10_000, runs=50)
        >>> ax = results.plot()
        >>> ax.figure.savefig("win-curve.pdf")

        Args:
            metric: An outcome or a counter, such as "victims_left". Unless given, the sweep's own.
            along: The parameter that runs across the picture.
            by: The parameter that has a curve, or a map, for each of its values.
            where: Draw only these points, as in {"zombies": [10, 20]}.
            ax: The axes to draw on.
        """
        from ._plots.sweep import plot

        view = View(
            optional_text("metric", metric) or self._metric,
            optional_text("by", by),
            optional_text("along", along),
            filters(where),
        )
        outline, has_metric = self._outline_of(view), view.metric is not None
        summary = self._fresh_summary()
        return plot(outline, summary, lambda: self.runs, has_metric=has_metric, given=ax)

    @cached_property
    def _outline(self) -> dict[str, Any]:
        return self._outline_of(View(self._metric))

    def _outline_of(self, view: View) -> dict[str, Any]:
        return dict(json.loads(self._dataset.outline(view, Watch(threads=1))))

    def _fresh_summary(self) -> pd.DataFrame:
        """Pictures need a copy of their own, since the user may edit `summary`."""
        return frame(self._dataset.summary(Watch(threads=1)))

    def _sections(self) -> list[str | pd.DataFrame]:
        """The paragraphs and tables that a notebook or a terminal shows."""
        import pandas as pd

        outline, picture = self._outline, self._outline["picture"]
        sections: list[str | pd.DataFrame] = [outline["partial"], picture["finding"]]
        if table := picture["table"]:
            sections += [table["caption"], pd.DataFrame(table["rows"], columns=table["header"])]
        sections.append(" · ".join(filter(None, [outline["size"], picture["conditions"]])))
        sections += [f"Note: {note}" for note in self._notes]
        sections += [f"Warning: {warning.splitlines()[0]}" for warning in self.warnings]
        return [it for it in sections if isinstance(it, pd.DataFrame) or it]

    def _main_columns(self) -> pd.DataFrame:
        columns: list[str] = self._outline["columns"]
        figures = [name for name in columns if name not in PARAMETERS]
        decimals = {name: 1 if name.endswith("_mean") else 3 for name in figures}
        return self._fresh_summary()[columns].round(decimals)

    def __repr__(self) -> str:
        parts = [_wrapped(self._outline["title"])] if self._outline["title"] else []
        for section in self._sections():
            if isinstance(section, str):
                parts.append(_wrapped(section))
            else:
                parts.append(f"{section.to_string(index=False)}\n")
        # A terminal has room for no mean but the one that the results lead with.
        table, leading = self._main_columns(), f"{self._outline['picture']['metric']['name']}_mean"
        shown = [name for name in table if name == leading or not str(name).endswith("_mean")]
        return "\n".join([*parts, "", table[shown].to_string(max_rows=ROWS_SHOWN)])

    def _repr_html_(self) -> str:
        parts = [_html.heading(self._outline["title"])]
        for section in self._sections():
            if isinstance(section, str):
                parts.append(_html.paragraph(section))
            else:
                parts.append(section.to_html(index=False, border=0))
        parts.append(self._main_columns().to_html(max_rows=ROWS_SHOWN, border=0))
        return _html.as_text("".join(parts))


def _wrapped(paragraph: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in paragraph)
    return textwrap.fill(printable, 100)
