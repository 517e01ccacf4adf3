"""Installs the peers, times them beside zombie-sweep, checks that all agree, and prints the table.

Usage: python3 benches/peers/compare.py, with Python 3.12 or later. It takes some minutes.
"""

import csv
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import ours
from protocol import COUNTERS, Workload

HERE = Path(__file__).resolve().parent
PYTHON = HERE / ".venv/bin/python"
KRABMAGA = HERE / "krabmaga/target/release/examples/krabmaga-peer"

WORKLOADS = [
    Workload(32, 32, 96, 100),
    Workload(20, 300, 20, 100),
    Workload(200, 50, 50, 100),
    Workload(5, 20, 5, 1000),
    Workload(20, 300, 20, 10_000),
]
SECONDS_EACH = 1.0
FEWEST_RUNS = 20
# Means further apart than this many standard errors mean that the models differ.
TOLERANCE = 5.0


class Sample(NamedTuple):
    runs: int
    cpu_seconds: float
    spreads: list[tuple[float, float]]


class Contender(NamedTuple):
    name: str
    play: Callable[[Workload, int], Sample]
    repeats: int


def install() -> None:
    subprocess.run([sys.executable, "-m", "venv", HERE / ".venv"], check=True)
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--requirement"]
    if subprocess.run([*pip, HERE / "requirements.txt"], check=False).returncode != 0:
        raise SystemExit("the peers could not be installed; Mesa needs Python 3.12 or later")
    ours.build()
    ours.build(HERE / "krabmaga", "--examples")


def play_peer(command: list[Path], workload: Workload, runs: int) -> Sample:
    arguments = [*map(str, command), *map(str, workload), str(runs)]
    environment = {**os.environ, "KRAB_DIRECT": "1"}
    seconds, *lines = subprocess.check_output(arguments, env=environment, text=True).splitlines()
    spreads = [(float(mean), float(sd)) for mean, sd in map(str.split, lines)]
    return Sample(runs, float(seconds), spreads)


def play_ours(engine: str, workload: Workload, runs: int) -> Sample:
    flags = [*workload.flags(), f"--runs={runs}", f"--engine={engine}", "-j1", "--summary-only"]
    with tempfile.TemporaryDirectory() as folder:
        usage = ours.measure(ours.sweep(folder, *flags))
        [row] = csv.DictReader(Path(folder, "summary.csv").read_text().splitlines())
    spreads = [(float(row[f"{name}_mean"]), float(row[f"{name}_sd"])) for name in COUNTERS]
    return Sample(runs, usage.cpu_seconds, spreads)


CONTENDERS = [
    Contender("Mesa", partial(play_peer, [PYTHON, HERE / "mesa_model.py"]), 1),
    Contender("krABMaga", partial(play_peer, [KRABMAGA]), 3),
    Contender("Numba", partial(play_peer, [PYTHON, HERE / "numba_model.py"]), 9),
    Contender("portable", partial(play_ours, "portable"), 9),
    Contender("zombie-sweep", partial(play_ours, "auto"), 9),
]


def calibrated(contender: Contender, workload: Workload) -> Sample:
    """The first sample that takes long enough to be timed."""
    sample = contender.play(workload, FEWEST_RUNS)
    while sample.cpu_seconds < 0.8 * SECONDS_EACH:
        sample = contender.play(workload, int(sample.runs * SECONDS_EACH / sample.cpu_seconds))
    return sample


def disagreements(sample: Sample, expected: Sample) -> list[str]:
    """The counters whose means differ. One run's worth of slack covers those that hardly vary."""
    differing = []
    for name, (mean, _), (their_mean, sd) in zip(
        COUNTERS, sample.spreads, expected.spreads, strict=True
    ):
        error = sd * math.sqrt(1 / sample.runs + 1 / expected.runs)
        if abs(mean - their_mean) > TOLERANCE * error + 1 / min(sample.runs, expected.runs):
            differing.append(f"{name}: {mean:.4f}, not {their_mean:.4f}")
    return differing


def race(workload: Workload) -> dict[str, float]:
    """Each contender's median runs per CPU-second. Repeats take turns, to share any noise."""
    samples = {each.name: [calibrated(each, workload)] for each in CONTENDERS}
    for repeat in range(1, max(each.repeats for each in CONTENDERS)):
        for each in CONTENDERS:
            if repeat < each.repeats:
                samples[each.name].append(each.play(workload, samples[each.name][0].runs))
    for name, (first, *_) in samples.items():
        if differing := disagreements(first, samples["zombie-sweep"][0]):
            raise SystemExit(f"{name} disagrees at {workload}: {'; '.join(differing)}")
    return {
        name: statistics.median(sample.runs / sample.cpu_seconds for sample in taken)
        for name, taken in samples.items()
    }


def main() -> None:
    install()
    if sys.platform == "linux":
        # Cores can differ in speed, so all contenders get the same one.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    names = [each.name for each in CONTENDERS]
    rows = [["x, y, z, t", *names, "portable ÷ Numba", "zombie-sweep ÷ Numba"]]
    ratios = []
    for workload in WORKLOADS:
        print(f"timing {workload}", file=sys.stderr)
        rates = race(workload)
        ratios.append([rates[name] / rates["Numba"] for name in ("portable", "zombie-sweep")])
        cells = [f"{rates[name]:,.0f}" for name in names]
        rows.append([str(workload), *cells, *(f"{ratio:.2f}" for ratio in ratios[-1])])
    means = [f"{statistics.geometric_mean(column):.2f}" for column in zip(*ratios, strict=True)]
    rows.append(["geometric mean", *[""] * len(names), *means])
    ours.print_table(rows)
    print(f"\nRuns per CPU-second. All means agree within {TOLERANCE:.0f} standard errors.")


if __name__ == "__main__":
    main()
