"""Monte-Carlo parameter sweeps of the zombie-hunt game, as pandas DataFrames.

>>> import zombie_sweep as zs
>>> results = zs.run(zombies=20, victims=300, hunters=[0, 50], turns=10_000, runs=100)
>>> results.summary[["hunters", "humans_win_share"]]
   hunters  humans_win_share
0        0               0.0
1       50               1.0
"""

from ._game import Game, play
from ._native import VERSION, PlanError
from ._results import Results
from ._sweeps import Estimate, load, merge, run, threshold
from ._watch import SweepWarning

__version__ = VERSION

__all__ = [
    "Estimate",
    "Game",
    "PlanError",
    "Results",
    "SweepWarning",
    "load",
    "merge",
    "play",
    "run",
    "threshold",
]
