"""Asks which rules could have produced a table of games."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._config import make_config
from ._frames import answer
from ._keys import Keys
from ._signatures import with_keys
from ._tables import as_csv, is_in_memory
from ._values import Path, optional_path, path, switch
from ._watch import Watch

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack


@with_keys(Keys)
def fit(
    observed: pd.DataFrame | Path,
    config: Path | None = None,
    *,
    output: Path | None = None,
    overwrite: bool = False,
    threads: int | None = None,
    engine: str | None = "auto",
    quiet: bool = False,
    **keys: Unpack[Keys],
) -> pd.DataFrame:
    """Tests candidate rules against observed games, and returns a row for each, the nearest first.

    The frame's `attrs["finding"]` says which values remain, or what differs if nothing fits.

    >>> games = zs.run(zombies=20, victims=300, hunters=20, turns=10, runs=100, aim="sides").runs
    >>> candidates = zs.fit(games.drop(columns="aim"), aim=["random", "sides", "corners"])
    >>> candidates.query("verdict == 'consistent'").aim.tolist()
    ['sides']

    Args:
        observed: A row for each game: its point's columns, and any of `outcome` and the counters.
        config: A TOML config, whose keys the keywords override.
        output: A CSV file to write the rows to.
        overwrite: Replace that file, whatever it holds.

    A key with one value gives what the table lacks. Keys with several make the candidates. If no
    key has several, the candidates are the rule sets with every combination of the readings.
    """
    plan, watch = make_config(config, keys), Watch(threads, engine, quiet)
    table = as_csv("observed", observed).encode() if is_in_memory(observed) else None
    source = path("observed", observed) if table is None else table
    file, overwrite = optional_path("output", output), switch("overwrite", overwrite)
    found = answer(*_native.fit(plan, source, file, overwrite, watch))
    watch.warn_of_notes()
    return found
