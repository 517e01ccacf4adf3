"""The keywords, for editors and type checkers. Written by python/write_keys.py: do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from pandas import DataFrame

    from ._values import Path, Values


class GameKeys(TypedDict, total=False):
    rules: Values
    """The rule set: statement, one-try, pursuit, original."""
    map_size: Values
    """Cells along a side of the map."""
    generator: Values
    """Where the random numbers come from: xoshiro256, pcg64."""
    edges: Values
    """Whether the map has walls, or wraps round as a torus: walls, wrap."""
    obstacles: Values
    """Cells that nobody can enter, placed at random in each game."""
    outbreak: Values
    """Where the zombies start: scattered, centre."""
    kill_limit: Values
    """The most zombies that a hunter aims at in one attack."""
    kill_chance: Values
    """The chance that a zombie dies when a hunter aims at it."""
    bite_chance: Values
    """The chance that a zombie's bite turns a human."""
    peak: Values
    """Also count each game's peak of zombies, and its turn."""


class Keys(GameKeys, total=False):
    zombies: Values
    """Zombies at the start."""
    victims: Values
    """Victims at the start."""
    hunters: Values
    """Hunters at the start."""
    turns: Values
    """The turn limit."""
    title: Values
    """A title for the results."""
    runs: Values
    """Play seeds 1 to N at every point (1000 unless given), or with a margin at most N."""
    seeds: Values
    """Play these seeds instead, as in 501-1000; a single seed is 7-7."""
    margin: Values
    """Stop a point once every outcome's share is known to within this, as in 0.01."""
    overfull: Values
    """Whether a point that does not fit on its map is an `error` (the default), or one to
    `skip`."""
    population: Values
    """Keep only the points whose zombies + victims + hunters is in this set."""
    sample: Values
    """Play a Latin hypercube of N combinations instead of them all."""
    sample_seed: Values
    """Choose which combinations the sample draws."""
    points: DataFrame | Path | None
    """Take the points from a table, one a row: CSV, TSV or a workbook."""
    summary_only: Values
    """Write no runs.csv."""
    by_row: Values
    """Also write by-row.csv: the summaries in the table's own order."""
    round: Values
    """Round a table's fractions to the nearest values that can be played."""
    x: Values
    """Short for `zombies`."""
    y: Values
    """Short for `victims`."""
    z: Values
    """Short for `hunters`."""
    t: Values
    """Short for `turns`."""
