"""The keywords, for editors and type checkers. Written by python/write_keys.py: do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from pandas import DataFrame

    from ._values import Maps, Path, Scenarios, Values


class GameKeys(TypedDict, total=False):
    scenario: Values
    """The scenario: one of the named cases of a config or a table."""
    rules: Values
    """The rule set: statement, one-try, pursuit, original."""
    map: Maps
    """A picture of the town, with its walls, people and starting zones."""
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
    move_order: Values
    """Who moves first: anybody, in reading order, or kind by kind: random, scan, zvh, zhv, vzh,
    vhz, hzv, hvz."""
    panic: Values
    """When a victim looks for zombies to flee from: turn-start, own-move."""
    aim: Values
    """Whom a hunter aims at first, when more zombies are near than it can kill: random, sides,
    corners."""
    bite_limit: Values
    """The most humans that one zombie bites in a turn."""
    new_zombies: Values
    """Whether somebody who is bitten can bite in the same turn: wait, bite."""
    peak: Values
    """Also count each game's peak of zombies, and its turn."""
    round: Values
    """Round fractions, in a table or in a parameter's values, to the nearest that can be played."""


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
    """Play this many seeds at every point (1000 unless given), or with a margin at most so many."""
    seeds: Values
    """Play these seeds instead, as in 501-1000; a single seed is 7-7."""
    margin: Values
    """Stop a point once every outcome's share is known to within this, as in 0.01."""
    first_seed: Values
    """Count the seeds from this one and not from 1, for fresh games; `random` draws one."""
    overfull: Values
    """Whether a point that cannot be played is an `error` (the default), or one to `skip`."""
    population: Values
    """Keep only the points whose zombies + victims + hunters is in this set."""
    sample: Values
    """Play a Latin hypercube of N combinations instead of them all."""
    sample_seed: Values
    """Choose which combinations the sample draws."""
    points: DataFrame | Path | None
    """Take the points from a table, one a row: CSV, TSV or a workbook."""
    label: Values
    """Take each row's scenario from this column of the table."""
    metric: Values
    """The outcome or counter that the results lead with: humans_win unless given."""
    summary_only: Values
    """Write no runs.csv."""
    by_row: Values
    """Also write by-row.csv: the summaries in the table's own order."""
    scenarios: Scenarios
    """Named cases, each with a dict of its own keys. The first is the baseline."""
    x: Values
    """Short for `zombies`."""
    y: Values
    """Short for `victims`."""
    z: Values
    """Short for `hunters`."""
    t: Values
    """Short for `turns`."""
