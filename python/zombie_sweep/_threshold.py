"""Searches for where a goal crosses a target."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple, overload

from . import _native
from ._config import make_config
from ._frames import answer
from ._keys import Keys
from ._signatures import with_keys
from ._sweeps import Destination
from ._values import Path, Values, optional_text, shares, switch
from ._watch import Watch

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

    class ThresholdKeywords(Keys, total=False):
        vary: str | None
        target: Values
        goal: str | None
        max_runs: int | None
        within: float | None
        output: Path | None
        overwrite: bool
        no_report: bool
        threads: int | None
        engine: str | None
        quiet: bool


class SearchEstimate(NamedTuple):
    """What `threshold(dry_run=True)` gives.

    The likely games and the time are None if even a few of the games take too long to try.
    """

    answers: int
    most_games: int
    games: int | None
    seconds: float | None


class Question(NamedTuple):
    """The keywords of a search. What is left out comes from the config's [threshold] table."""

    vary: str | None
    targets: list[str]
    goal: str | None
    max_runs: str | None
    within: str | None


@overload
def threshold(
    config: Path | None = None,
    *,
    dry_run: Literal[False] = False,
    **keys: Unpack[ThresholdKeywords],
) -> pd.DataFrame: ...
@overload
def threshold(
    config: Path | None = None, *, dry_run: Literal[True], **keys: Unpack[ThresholdKeywords]
) -> SearchEstimate: ...
@with_keys(Keys)
def threshold(
    config: Path | None = None,
    *,
    vary: str | None = None,
    target: Values = None,
    goal: str | None = None,
    max_runs: int | None = None,
    within: float | None = None,
    dry_run: bool = False,
    output: Path | None = None,
    overwrite: bool = False,
    no_report: bool = False,
    threads: int | None = None,
    engine: str | None = "auto",
    quiet: bool = False,
    **keys: Unpack[Keys],
) -> pd.DataFrame | SearchEstimate:
    """Finds where a goal crosses each target, and returns the rows of thresholds.csv.

    The frame's `attrs["finding"]` has the answer in words.

    >>> found = zs.threshold(zombies=20, victims=300, turns=10_000, vary="hunters", target=0.95)
    >>> found[["target", "threshold", "status"]]
       target  threshold    status
    0    0.95         26  resolved

    Args:
        config: A TOML config, whose [threshold] table gives whichever of the next five are left
            out, or the folder of a search to go on with.
        vary: The parameter to vary. Its own keyword, if it is given, lists the candidates.
        target: The levels that the goal is to reach, such as [0.5, 0.95].
        goal: "humans_win" (unless given), "zombies_win" or "victims_saved".
        max_runs: The most games to play for one threshold.
        within: Stop an answer once `high - low` is this or less.
        dry_run: Play only a few games, and return a `SearchEstimate`.

    The other arguments are those of `run`, but a search chooses its own `runs` and `seeds`.
    """
    question = Question(
        optional_text("vary", vary),
        shares("target", target),
        optional_text("goal", goal),
        optional_text("max_runs", max_runs),
        optional_text("within", within),
    )
    to = Destination.of(output, overwrite, no_report)
    plan, watch = make_config(config, keys), Watch(threads, engine, quiet)
    if switch("dry_run", dry_run):
        return SearchEstimate(*_native.estimate_search(plan, question, to, watch))
    if output is None and not plan.is_from_folder():
        to.check_needs_no_folder()
    found = answer(*_native.threshold(plan, question, to, watch))
    watch.warn_of_notes()
    return found
