"""What every peer takes and prints.

Mesa and krABMaga take `x y z t runs` as arguments. Every peer prints the CPU seconds of
the games alone, then a line with the mean and the standard deviation of each of COUNTERS.
"""

import statistics
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

MAPS = Path(__file__).resolve().parents[2] / "tests/data/maps"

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
    rules: str = "statement"
    map_size: int = 20
    generator: str = "xoshiro256"
    edges: str = "walls"
    obstacles: int = 0
    outbreak: str = "scattered"
    kill_limit: int = 2
    kill_chance: float = 1.0
    bite_chance: float = 1.0
    move_order: str = "random"
    panic: str = "turn-start"
    aim: str = "random"
    bite_limit: int = 4
    new_zombies: str = "wait"
    # The name of a drawn map, whose side must be given too.
    map: str = ""

    @staticmethod
    def from_arguments() -> tuple["Workload", int]:
        x, y, z, t, runs = map(int, sys.argv[1:])
        return Workload(x, y, z, t), runs

    def xyzt(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.z, self.t

    def map_file(self) -> Path:
        return MAPS / f"{self.map}.txt"

    def departures(self) -> dict[str, object]:
        """The parameters that are off their defaults."""
        values = self._asdict()
        return {key: values[key] for key, it in self._field_defaults.items() if values[key] != it}

    def flags(self) -> list[str]:
        """The same, for `zombie-sweep run`."""
        short = [f"-{letter}{value}" for letter, value in zip("xyzt", self.xyzt(), strict=True)]
        named = self.departures() | ({"map": self.map_file()} if self.map else {})
        return short + [f"--{key.replace('_', '-')}={value}" for key, value in named.items()]

    def __str__(self) -> str:
        departures = (f"{key} {value}" for key, value in self.departures().items())
        return ", ".join([*map(str, self.xyzt()), *departures])


def print_results(cpu_seconds: float, rows: Sequence[Sequence[int]]) -> None:
    print(cpu_seconds)
    for values in zip(*rows, strict=True):
        print(statistics.fmean(values), statistics.stdev(values), flush=True)
