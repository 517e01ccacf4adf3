"""The functions that play or read a whole sweep or search."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple, overload

from . import _native
from ._frames import frame
from ._keys import Keys
from ._native import PlanError
from ._results import Results
from ._signatures import with_keys
from ._values import Path, Values, by_key, is_table, optional_text, own_index, text, texts
from ._values import config as make_config
from ._watch import Watch

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

    class RunKeywords(Keys, total=False):
        output: Path | None
        overwrite: bool
        extend: bool
        no_report: bool
        threads: int | None
        engine: str
        quiet: bool


class Estimate(NamedTuple):
    """What `run(dry_run=True)` gives. Under a margin, the runs and games are upper bounds.

    The time and the size are None if even a few of the games take too long to try.
    """

    points: int
    runs: int
    games: int
    seconds: float | None
    csv_bytes: int | None


class Destination(NamedTuple):
    output: Path | None
    overwrite: bool
    no_report: bool
    extend: bool = False
    shard: str | None = None

    def check_needs_no_folder(self) -> None:
        for keyword in ("overwrite", "extend", "shard"):
            if getattr(self, keyword):
                raise PlanError(
                    f"`{keyword}` is for a folder, and there is none\nhelp: give `output`"
                )


class Search(NamedTuple):
    vary: str
    targets: list[str]
    goal: str
    max_runs: str | None


@overload
def run(
    config: Path | None = None,
    *,
    shard: None = None,
    dry_run: Literal[False] = False,
    **keys: Unpack[RunKeywords],
) -> Results: ...
@overload
def run(
    config: Path | None = None,
    *,
    shard: str,
    dry_run: Literal[False] = False,
    **keys: Unpack[RunKeywords],
) -> Results | None: ...
@overload
def run(
    config: Path | None = None,
    *,
    shard: str | None = None,
    dry_run: Literal[True],
    **keys: Unpack[RunKeywords],
) -> Estimate: ...
@with_keys(Keys)
def run(
    config: Path | None = None,
    *,
    output: Path | None = None,
    overwrite: bool = False,
    extend: bool = False,
    shard: str | None = None,
    no_report: bool = False,
    dry_run: bool = False,
    threads: int | None = None,
    engine: str = "auto",
    quiet: bool = False,
    **keys: Unpack[Keys],
) -> Results | Estimate | None:
    """Plays a sweep, and returns its `Results`.

    A key takes a number, a name, a list, a range, an array, or a string such as "3%-8%:0.5%".

    >>> results = zs.run(zombies=20, victims=300, hunters=range(0, 53, 4), turns=10_000, runs=50)
    >>> len(results.summary)
    14

    Args:
        config: A TOML config, whose keys the keywords override, or a results folder to go on with.
        output: A folder to write the results to. The same call resumes there after an interruption.
        overwrite: Replace the folder's results, which stay until the new ones are complete.
        extend: Add to the folder's results, playing only the games that they lack.
        shard: Play one part, such as "3/16" or "slurm", and return None. See `merge`.
        no_report: Write no report.html.
        dry_run: Play only a few games, and return an `Estimate`.
        threads: How many to work on. Unless given, every core, or those of the Slurm job.
        engine: "auto", "portable" or "reference". All give the same rows.
        quiet: Show no progress bar.
    """
    given, watch = by_key(keys), Watch(threads, engine, quiet)
    to = Destination(
        output, bool(overwrite), bool(no_report), bool(extend), optional_text("shard", shard)
    )
    has_folder = output is not None or make_config(config, {}).is_from_folder()
    # The command must be able to go on with a folder that was made from the same file.
    if "points" in given and (is_table(given["points"]) or not has_folder):
        given.setdefault("by_row", True)
    plan = make_config(config, given)
    if dry_run:
        counts, seconds = _native.estimate(plan, to, watch)
        return Estimate(seconds=seconds, **counts)
    labels = own_index(given.get("points"))
    if has_folder:
        stored = _native.run(plan, to, watch)
        return None if stored is None else Results(stored, watch, labels=labels)
    to.check_needs_no_folder()
    dataset, runs = _native.collect(plan, watch)
    return Results(dataset, watch, runs, labels)


def load(folder: Path, *, partial: bool = False) -> Results:
    """Reads a results folder. With `partial`, an unfinished sweep gives its finished points.

    >>> _ = zs.run(zombies=20, victims=300, hunters=[0, 50], turns=10_000, runs=50, output="town")
    >>> zs.load("town").summary.hunters.tolist()
    [0, 50]
    """
    watch = Watch()
    return Results(_native.load(folder, bool(partial), watch), watch)


def merge(
    folder: Path, *, overwrite: bool = False, no_report: bool = False, quiet: bool = False
) -> Results:
    """Joins the shards under a folder into its results.

    >>> for shard in ["1/2", "2/2"]:
    ...     zs.run(zombies=20, victims=300, hunters=0, turns=100, output="parts", shard=shard)
    >>> len(zs.merge("parts").runs)
    1000
    """
    watch = Watch(quiet=quiet)
    return Results(_native.merge(folder, bool(overwrite), bool(no_report), watch), watch)


@with_keys(Keys)
def threshold(
    config: Path | None = None,
    *,
    vary: str,
    target: Values,
    goal: str = "humans_win",
    max_runs: int | None = None,
    output: Path | None = None,
    overwrite: bool = False,
    no_report: bool = False,
    threads: int | None = None,
    engine: str = "auto",
    quiet: bool = False,
    **keys: Unpack[Keys],
) -> pd.DataFrame:
    """Finds where a goal crosses each target, and returns the rows of thresholds.csv.

    >>> found = zs.threshold(zombies=20, victims=300, turns=10_000, vary="hunters", target=0.95)
    >>> found[["target", "threshold", "status"]]
       target  threshold    status
    0    0.95         26  resolved

    Args:
        vary: The parameter to vary. Its own keyword, if it is given, lists the candidates.
        target: The levels that the goal is to reach, such as [0.5, 0.95].
        goal: "humans_win", "zombies_win" or "victims_saved".
        max_runs: The most games to play for one threshold.

    The other arguments are those of `run`, but a search chooses its own `runs` and `seeds`.
    """
    targets = target.split(",") if isinstance(target, str) else texts("target", target)
    search = Search(
        text("vary", vary),
        [one.strip() for one in targets],
        text("goal", goal),
        optional_text("max_runs", max_runs),
    )
    to = Destination(output, bool(overwrite), bool(no_report))
    if output is None:
        to.check_needs_no_folder()
    plan, watch = make_config(config, by_key(keys)), Watch(threads, engine, quiet)
    found = frame(_native.threshold(plan, search, to, watch))
    # `Results` show their notes, but a frame has no place for them.
    for note in watch.notes:
        watch.warn(note)
    return found
