"""Where on the map zombies die, humans are bitten, and who is left."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _html, _native, _values
from ._config import make_config
from ._frames import frame
from ._keys import Keys
from ._native import PlanError
from ._signatures import checked, with_keys
from ._values import Path, Where, filters, optional_path, switch, texts
from ._watch import Watch

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from matplotlib.axes import Axes
    from numpy.typing import NDArray
    from typing_extensions import Unpack

PAGE_HEIGHT = 640


class Measure(NamedTuple):
    """One of the five things that are counted on each cell."""

    column: str
    title: str
    unit: str
    colour: str
    # The top of the scale that all points share.
    largest: float
    # For each point, its values by row and column.
    grids: list[NDArray[np.float64]]

    @property
    def name(self) -> str:
        return self.column.removesuffix("_mean").removesuffix("_share")


class Heat:
    """What `heat` gives. A notebook shows it as a page of maps."""

    __module__ = "zombie_sweep"

    def __init__(self, heat: _native.Heat, watch: Watch) -> None:
        self._heat = heat
        self._labels = self._heat.labels()
        self._conditions = self._heat.conditions()
        self._overview = self._heat.overview()
        watch.warn_of_notes()

    @cached_property
    def cells(self) -> pd.DataFrame:
        """A row for each cell of each point, as in the command's CSV file.

        Rows and columns count from 1 at the top left. The values of a drawn wall are NaN.
        """
        return frame(self._heat.cells(Watch(threads=1)))

    @checked
    def plot(
        self, measure: str | Sequence[str] | None = None, *, ax: Axes | Sequence[Axes] | None = None
    ) -> Any:
        """Draws each point's maps, first row at the top, and returns the Axes or an array of them.

        >>> ax = zs.heat(zombies=20, victims=300, hunters=20, turns=100, runs=20).plot("victims")

        Args:
            measure: One or more of "zombies_killed", "humans_bitten", "zombies", "victims" and
                "hunters". Unless given it is all five, or the first if there are over six points.
            ax: The axes to draw on: one for each point and measure.
        """
        from ._plots.heat import plot

        names = None if measure is None else texts("measure", measure)
        return plot(self._labels, self._measures, self._conditions, names, ax)

    @checked
    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes an .html page of the maps, or the `cells` as a .csv file."""
        file = _values.path("path", path)
        if not hasattr(self, "_heat"):
            raise PlanError("a heat that was pickled cannot be saved\nhelp: use `cells.to_csv`")
        self._heat.save(file, switch("overwrite", overwrite), Watch(threads=1))

    @cached_property
    def _measures(self) -> list[Measure]:
        points = range(len(self._labels))
        return [
            Measure(*about, grids=[self._heat.values(point, about[0]) for point in points])
            for about in self._heat.measures()
        ]

    @cached_property
    def _page(self) -> str:
        return self._heat.page()

    def __getstate__(self) -> dict[str, object]:
        """A pickle holds what the library has made of the counts, and not the counts themselves."""
        kept = ["cells", "_labels", "_conditions", "_overview", "_measures", "_page"]
        return {name: getattr(self, name) for name in kept}

    def __repr__(self) -> str:
        return self._overview

    def _repr_html_(self) -> str:
        page = _html.inline_page("Where things happen", self._page, PAGE_HEIGHT)
        return _html.as_text(_html.paragraph(self._conditions) + page)


@with_keys(Keys)
def heat(
    config: Path | None = None,
    *,
    where: Where = None,
    output: Path | None = None,
    overwrite: bool = False,
    threads: int | None = None,
    engine: str | None = "auto",
    quiet: bool = False,
    **keys: Unpack[Keys],
) -> Heat:
    """Plays the games of up to 64 points, and counts on each cell what happened there.

    >>> street = {"street": "zz..#.\\nzz...V\\nzz..#H"}
    >>> cells = zs.heat(map=street, zombies=2, turns=100, runs=50).cells
    >>> cells.query("row == 1 and column == 5").zombies_killed_mean.item()
    nan

    Args:
        config: A TOML config, whose keys the keywords override, or a results folder.
        where: Play only these points, as in {"hunters": [10, 20]}.
        output: An .html or .csv file to write as well, as `Heat.save` does.
        overwrite: Replace that file, whatever it holds.
    """
    plan, watch = make_config(config, keys), Watch(threads, engine, quiet)
    file, overwrite = optional_path("output", output), switch("overwrite", overwrite)
    return Heat(_native.Heat(plan, filters(where), file, overwrite, watch), watch)
