"""Plays a sweep, into memory or into a folder."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple, overload

from . import _native
from ._config import by_key, make_config
from ._keys import Keys
from ._native import PlanError
from ._results import Results
from ._signatures import with_keys
from ._tables import is_in_memory, own_index
from ._values import Path, optional_path, optional_text, switch
from ._watch import Watch

if TYPE_CHECKING:
    from typing_extensions import Unpack

    class RunKeywords(Keys, total=False):
        output: Path | None
        overwrite: bool
        extend: bool
        no_report: bool
        threads: int | None
        engine: str | None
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
    """The keywords that are about a results folder."""

    output: str | None
    overwrite: bool
    no_report: bool
    extend: bool
    shard: str | None

    @classmethod
    def of(
        cls,
        output: object,
        overwrite: object,
        no_report: object,
        extend: object = None,
        shard: object = None,
    ) -> Destination:
        return cls(
            optional_path("output", output),
            switch("overwrite", overwrite),
            switch("no_report", no_report),
            switch("extend", extend),
            optional_text("shard", shard),
        )

    def check_needs_no_folder(self) -> None:
        for keyword in ("overwrite", "extend", "shard"):
            if getattr(self, keyword):
                raise PlanError(
                    f"`{keyword}` is for a folder, and there is none\nhelp: give `output`"
                )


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
    engine: str | None = "auto",
    quiet: bool = False,
    **keys: Unpack[Keys],
) -> Results | Estimate | None:
    """Plays a sweep, and returns its `Results`.

    A key takes a number, a name, a list, a range, an array, or a string such as "3%-8%:0.5%".

    >>> results = zs.run(zombies=20, victims=300, hunters=range(0, 53, 4), turns=10_000, runs=50)
    >>> len(results.summary)
    14

    `map` takes paths, or {"name": picture} with a string of lines or a 2-D array of characters.
    `scenarios` gives each scenario's name and its own keys. The first is the baseline.

    >>> cases = {"today": {}, "barricades": {"obstacles": "10%"}}
    >>> results = zs.run(zombies=20, victims=300, hunters=20, turns=100, runs=50, scenarios=cases)
    >>> results.summary.obstacles.tolist()
    [0, 40]

    Args:
        config: A TOML config, whose keys the keywords override, or a results folder to go on with.
        output: A folder to write the results to. The same call resumes there after an interruption.
        overwrite: Replace the folder's results, which stay until the new ones are complete.
        extend: Add to the folder's results, playing only the games that they lack.
        shard: Play one part, such as "3/16" or "slurm", and return None. See `merge`.
        no_report: Write no report.html.
        dry_run: Play only a few games, and return an `Estimate`.
        threads: How many to work on. Unless given, what the environment allows, or every core.
        engine: "auto", "portable" or "reference". All give the same rows.
        quiet: Show no progress bar.
    """
    given, watch = by_key(keys), Watch(threads, engine, quiet)
    to = Destination.of(output, overwrite, no_report, extend, shard)
    has_folder = output is not None or make_config(config, {}).is_from_folder()
    # The command must be able to go on with a folder that was made from the same file.
    if "points" in given and (is_in_memory(given["points"]) or not has_folder):
        given.setdefault("by_row", True)
    plan = make_config(config, given)
    if switch("dry_run", dry_run):
        counts, seconds = _native.estimate(plan, to, watch)
        return Estimate(seconds=seconds, **counts)
    labels = own_index(given.get("points"))
    if has_folder:
        stored = _native.run(plan, to, watch)
        return None if stored is None else Results(stored, watch, labels=labels)
    to.check_needs_no_folder()
    dataset, runs = _native.collect(plan, watch)
    return Results(dataset, watch, runs, labels)
