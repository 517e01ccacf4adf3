"""The functions that read, check or finish a results folder."""

from __future__ import annotations

import pathlib
from typing import Any, NamedTuple

from . import _native
from ._frames import answer
from ._native import PlanError
from ._results import Results
from ._signatures import checked
from ._values import Path, optional_text, path, switch
from ._watch import Watch


class Status(NamedTuple):
    """What `show` gives: how a folder stands, as in the JSON of that command."""

    state: str
    """One of "complete", "running", "interrupted" and "shards"."""
    kind: str
    """Either "sweep" or "threshold"."""
    shard: int | None
    shards: int | None
    title: str | None
    command: str
    """The shell command that makes these results."""
    next: str | None
    """How to go on, if anything is left to do."""
    points: int
    points_done: int
    games_done: int


class Verified(NamedTuple):
    """What `verify` checked: the files, and how many rows of one of them were played again."""

    files: list[str]
    replayed_file: str
    replayed: int
    rows: int


@checked
def load(folder: Path, *, partial: bool = False, metric: str | None = None) -> Results | Any:
    """Reads a folder: a sweep as `Results`, and a search as the DataFrame that `threshold` gave.

    >>> _ = zs.run(zombies=20, victims=300, hunters=[0, 50], turns=10_000, runs=50, output="town")
    >>> zs.load("town").summary.hunters.tolist()
    [0, 50]

    Args:
        partial: If the work is running or interrupted, read what is finished.
        metric: The outcome or counter for a sweep to lead with, in place of its own.
    """
    place, watch = path("folder", folder), Watch()
    partial, metric = switch("partial", partial), optional_text("metric", metric)
    if not _native.is_search(place, watch):
        return Results(_native.load(place, partial, watch), watch, metric=metric)
    if metric is not None:
        raise PlanError(f"`metric` is for a sweep, and {place} holds a search")
    return answer(*_native.load_search(place, partial, watch))


@checked
def merge(
    folder: Path,
    *,
    overwrite: bool = False,
    no_report: bool = False,
    threads: int | None = None,
    quiet: bool = False,
) -> Results:
    """Joins the shards under a folder into its results.

    >>> for shard in ["1/2", "2/2"]:
    ...     zs.run(zombies=20, victims=300, hunters=0, turns=100, output="parts", shard=shard)
    >>> len(zs.merge("parts").runs)
    1000
    """
    overwrite, no_report = switch("overwrite", overwrite), switch("no_report", no_report)
    watch = Watch(threads, quiet=quiet)
    return Results(_native.merge(path("folder", folder), overwrite, no_report, watch), watch)


@checked
def show(folder: Path) -> Status:
    """Says how far a folder has come, whether it is finished, running or interrupted.

    >>> zs.run(zombies=20, victims=300, hunters=0, turns=100, output="half", shard="1/2")
    >>> zs.show("half").state
    'shards'
    """
    return Status(**_native.show(path("folder", folder), Watch()))


@checked
def verify(
    folder: Path, *, all: bool = False, threads: int | None = None, quiet: bool = False
) -> Verified:
    """Checks that a folder is whole and that its games reproduce, or raises `PlanError`.

    It plays a sample of the games again on the reference engine, or `all` of them.
    """
    watch = Watch(threads, quiet=quiet)
    return Verified(*_native.verify(path("folder", folder), switch("all", all), watch))


@checked
def report(
    folder: Path, *, partial: bool = False, metric: str | None = None, quiet: bool = False
) -> pathlib.Path:
    """Writes a folder's report.html again, and returns its path. The arguments are as in `load`."""
    partial, metric = switch("partial", partial), optional_text("metric", metric)
    return _native.report(path("folder", folder), partial, metric, Watch(quiet=quiet))
