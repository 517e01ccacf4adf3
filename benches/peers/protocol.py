"""What every peer takes and prints.

It takes `x y z t runs`. It prints the CPU seconds of the games alone, then a line with the mean
and the standard deviation of each of COUNTERS.
"""

import statistics
import sys
from collections.abc import Sequence
from typing import NamedTuple

COUNTERS = (
    "single_kills",
    "double_kills",
    "zombies_killed",
    "victims_bitten",
    "hunters_bitten",
    "zombies_left",
    "victims_left",
    "hunters_left",
    "turns_played",
)


class Workload(NamedTuple):
    x: int
    y: int
    z: int
    t: int

    @staticmethod
    def from_arguments() -> tuple["Workload", int]:
        x, y, z, t, runs = map(int, sys.argv[1:])
        return Workload(x, y, z, t), runs

    def flags(self) -> list[str]:
        """The same, for `zombie-sweep run`."""
        return [f"-{letter}{value}" for letter, value in zip("xyzt", self, strict=True)]

    def __str__(self) -> str:
        return ", ".join(map(str, self))


def print_results(cpu_seconds: float, rows: Sequence[Sequence[int]]) -> None:
    print(cpu_seconds)
    for values in zip(*rows, strict=True):
        print(statistics.fmean(values), statistics.stdev(values))
