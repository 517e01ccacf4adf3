"""A sweep's results: its tables, and how it shows itself."""

from __future__ import annotations

import html
import json
import textwrap
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._frames import frame
from ._game import Game
from ._values import optional_text, text
from ._watch import Watch

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from ._native import _Columns

ROWS_SHOWN = 30


class Results:
    """What `run`, `load` and `merge` give. Each table is made when it is first used, and kept.

    >>> results = zs.run(zombies=20, victims=300, hunters=[10, 40], turns=10_000, runs=50)
    >>> len(results.summary), len(results.runs)
    (2, 100)
    """

    __module__ = "zombie_sweep"

    def __init__(
        self,
        dataset: _native.Dataset,
        watch: Watch,
        runs: _Columns | None = None,
        labels: pd.Index[Any] | None = None,
    ) -> None:
        self._dataset = dataset
        self._notes = watch.notes
        self._runs = runs
        self._labels = labels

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

    def compare(self, by: str, baseline: str | float | None = None) -> pd.DataFrame:
        """Each point's differences from the point that has the `baseline` value of `by` instead.

        Unless it is given, the baseline is the first value in `summary`, which is sorted. There is
        a row for each metric.

        >>> town = {"zombies": 20, "victims": 300, "turns": 10_000, "runs": 100}
        >>> differences = zs.run(**town, hunters=[0, 50]).compare(by="hunters")
        >>> differences.query("metric == 'humans_win'").difference.item()
        1.0
        """
        return frame(
            self._dataset.compare(
                text("by", by), optional_text("baseline", baseline), Watch(threads=1)
            )
        )

    def play(self, index: int) -> Game:
        """Replays the row of `runs` that has this label in its index.

        >>> results = zs.run(zombies=20, victims=300, hunters=26, turns=10_000, runs=50)
        >>> results.play(results.runs.turns_played.idxmax()).row["outcome"]
        'humans_win'
        """
        row = self.runs.loc[index].to_dict()
        keys = {name: row[name] for name, _ in _native.parameters() if name in row}
        return Game(keys | {"peak": "peak_turn" in row}, row["seed"])

    def plot(self, metric: str | None = None, *, ax: Axes | Sequence[Axes] | None = None) -> Any:
        """Draws the picture that fits the sweep, and returns its Axes, or an array of several.

        That is a win curve, a phase map, a time course, a scatter plot or one point's
        distributions. `metric` picks an outcome or a counter, such as "victims_left". `ax` gives
        the axes to draw on.

        >>> results = zs.run(zombies=20, victims=300, hunters="0-52:4", turns=10_000, runs=50)
        >>> ax = results.plot()
        >>> ax.figure.savefig("win-curve.pdf")
        """
        try:
            from ._plots import plot
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                f"plot() needs matplotlib: {error}", name=error.name
            ) from None
        return plot(self._outline, self._fresh_summary(), lambda: self.runs, metric, ax)

    @cached_property
    def _outline(self) -> dict[str, Any]:
        return dict(json.loads(self._dataset.outline(Watch(threads=1))))

    def _fresh_summary(self) -> pd.DataFrame:
        """Pictures need a copy of their own, since the user may edit `summary`."""
        return frame(self._dataset.summary(Watch(threads=1)))

    def _paragraphs(self) -> list[str]:
        outline, picture = self._outline, self._outline["picture"]
        facts = " · ".join(filter(None, [outline["size"], picture["conditions"]]))
        notes = [f"Note: {note}" for note in self._notes]
        return list(filter(None, [outline["partial"], picture["finding"], facts, *notes]))

    def _table(self) -> pd.DataFrame:
        columns: list[str] = self._outline["columns"]
        decimals = {name: 1 if name.endswith("_mean") else 3 for name in columns}
        exact = dict(_native.parameters())
        table = self._fresh_summary()[columns]
        return table.round({name: n for name, n in decimals.items() if name not in exact})

    def __repr__(self) -> str:
        paragraphs = filter(None, [self._outline["title"], *self._paragraphs()])
        lines = "\n".join(textwrap.fill(paragraph, 100) for paragraph in paragraphs)
        printable = "".join(c if c.isprintable() or c == "\n" else " " for c in lines)
        # A terminal has no room for the means.
        table = self._table().filter(regex="(?<!_mean)$").to_string(max_rows=ROWS_SHOWN)
        return f"{printable}\n\n{table}"

    def _repr_html_(self) -> str:
        title = self._outline["title"]
        heading = f"<h4>{html.escape(title)}</h4>" if title else ""
        body = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in self._paragraphs())
        table = self._table().to_html(max_rows=ROWS_SHOWN, border=0)
        # These classes keep a notebook from reading a title's dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{heading}{body}{table}</div>'
