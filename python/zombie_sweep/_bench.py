"""Measures the speed of sweeps on this machine."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, NamedTuple

from . import _native
from ._config import make_config
from ._keys import GameKeys
from ._signatures import with_keys
from ._values import Path, Values, optional_path, optional_text, switch, texts
from ._watch import Watch

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack


class BenchOptions(NamedTuple):
    threads: list[str]
    engines: list[str]
    repeat: str | None
    seconds: str | None
    label: str | None
    baseline: str | None
    output: str | None
    is_csv: bool
    overwrite: bool


@with_keys(GameKeys)
def bench(
    config: Path | None = None,
    *,
    zombies: Values = None,
    victims: Values = None,
    hunters: Values = None,
    turns: Values = None,
    threads: Values = None,
    engine: Values = None,
    repeat: int | None = None,
    seconds: float | None = None,
    label: str | None = None,
    baseline: Path | None = None,
    output: Path | None = None,
    overwrite: bool = False,
    quiet: bool = False,
    **keys: Unpack[GameKeys],
) -> pd.DataFrame:
    """Times the given points, or else the standard ones, and returns the rows of `bench --json`.

    Args:
        threads: The numbers of threads to time. Unless given, one and every core.
        engine: The engines to time.
        repeat: How often each point is timed.
        seconds: About how long each of those takes.
        label: Text to keep with each row.
        baseline: A saved result to compare with, which gives the column `baseline_ratio`.
        output: Where to save the result: as a table if the name ends in .csv, and else as JSON.
        overwrite: Replace that file even if it is not a saved result.
    """
    import pandas as pd

    file = optional_path("output", output)
    options = BenchOptions(
        threads=[] if threads is None else texts("threads", threads),
        engines=[] if engine is None else texts("engine", engine),
        repeat=optional_text("repeat", repeat),
        seconds=optional_text("seconds", seconds),
        label=optional_text("label", label),
        baseline=optional_path("baseline", baseline),
        output=file,
        is_csv=file is not None and file.lower().endswith(".csv"),
        overwrite=switch("overwrite", overwrite),
    )
    people = {"zombies": zombies, "victims": victims, "hunters": hunters, "turns": turns}
    measured = _native.bench(make_config(config, people | dict(keys)), options, Watch(quiet=quiet))
    return pd.DataFrame(json.loads(measured))
