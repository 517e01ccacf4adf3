"""Monte-Carlo parameter sweeps of the zombie-hunt game, as pandas DataFrames.

>>> import zombie_sweep as zs
>>> results = zs.run(zombies=20, victims=300, hunters=[0, 50], turns=10_000, runs=100)
>>> results.summary[["hunters", "humans_win_share"]]
   hunters  humans_win_share
0        0               0.0
1       50               1.0
"""

from ._bench import bench
from ._export import export
from ._fit import fit
from ._folders import Status, Verified, load, merge, report, show, verify
from ._game import Game, play
from ._heat import Heat, heat
from ._native import VERSION, PlanError
from ._results import Results
from ._sweeps import Estimate, run
from ._threshold import SearchEstimate, threshold
from ._warnings import SweepWarning

__version__ = VERSION

__all__ = [
    "Estimate",
    "Game",
    "Heat",
    "PlanError",
    "Results",
    "SearchEstimate",
    "Status",
    "SweepWarning",
    "Verified",
    "bench",
    "export",
    "fit",
    "heat",
    "load",
    "merge",
    "play",
    "report",
    "run",
    "show",
    "threshold",
    "verify",
]
