"""Installs the peers, times them beside zombie-sweep, checks that all agree, and prints the table.

Usage: python3 benches/peers/compare.py [--help]. The whole table takes some minutes.
"""

import argparse
import csv
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import ours
from protocol import COUNTERS, Workload
from workloads import GROUPS

HERE = Path(__file__).resolve().parent
PYTHON = HERE / ".venv/bin/python"
KRABMAGA = HERE / "krabmaga/target/release/examples/krabmaga-peer"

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
    # Slow peers are far behind, so a few samples of them are enough.
    most_repeats: int = sys.maxsize


def install(peers: list[str]) -> None:
    subprocess.run([sys.executable, "-m", "venv", HERE / ".venv"], check=True)
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--requirement"]
    subprocess.run([*pip, HERE / "requirements.txt"], check=True)
    ours.build()
    if "krABMaga" in peers:
        ours.build(HERE / "krabmaga", "--examples")


def read_sample(runs: int, output: Iterable[str]) -> Sample:
    seconds, *lines = islice(output, 1 + len(COUNTERS))
    spreads = [(float(mean), float(sd)) for mean, sd in map(str.split, lines)]
    return Sample(runs, float(seconds), spreads)


def play_peer(command: list[Path], workload: Workload, runs: int) -> Sample:
    arguments = [*map(str, command), *map(str, workload.xyzt()), str(runs)]
    environment = {**os.environ, "KRAB_DIRECT": "1"}
    output = subprocess.check_output(arguments, env=environment, text=True)
    return read_sample(runs, output.splitlines())


@cache
def general_numba() -> subprocess.Popen[str]:
    command = [PYTHON, HERE / "numba_general.py"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def play_general_numba(workload: Workload, runs: int) -> Sample:
    peer = general_numba()
    assert peer.stdin and peer.stdout
    print(json.dumps([*workload, runs]), file=peer.stdin, flush=True)
    return read_sample(runs, peer.stdout)


def play_ours(binary: Path, engine: str, workload: Workload, runs: int) -> Sample:
    flags = [*workload.flags(), f"--runs={runs}", f"--engine={engine}", "-j1", "--summary-only"]
    with tempfile.TemporaryDirectory() as folder:
        usage = ours.measure(ours.sweep(folder, *flags, binary=binary))
        [row] = csv.DictReader(Path(folder, "summary.csv").read_text().splitlines())
    spreads = [(float(row[f"{name}_mean"]), float(row[f"{name}_sd"])) for name in COUNTERS]
    return Sample(runs, usage.cpu_seconds, spreads)


OURS = Contender("zombie-sweep", partial(play_ours, ours.BINARY, "auto"))
PORTABLE = Contender("portable", partial(play_ours, ours.BINARY, "portable"))
# The peers that play only the default rules, map and assumptions, and those that play any.
DEFAULT_PEERS = [
    Contender("Mesa", partial(play_peer, [PYTHON, HERE / "mesa_model.py"]), 1),
    Contender("krABMaga", partial(play_peer, [KRABMAGA]), 3),
    Contender("Numba", partial(play_peer, [PYTHON, HERE / "numba_model.py"])),
    PORTABLE,
]
GENERAL_PEERS = [Contender("Numba", play_general_numba), PORTABLE]


def calibrated(contender: Contender, workload: Workload, seconds: float) -> Sample:
    """The first sample that takes long enough to be timed."""
    sample = contender.play(workload, FEWEST_RUNS)
    while sample.cpu_seconds < 0.8 * seconds:
        sample = contender.play(workload, int(sample.runs * seconds / sample.cpu_seconds))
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


def race(
    contenders: list[Contender], workload: Workload, seconds: float, repeats: int
) -> dict[str, list[float]]:
    """Each contender's runs per CPU-second in each repeat. They take turns, to share any noise."""
    samples = {each.name: [calibrated(each, workload, seconds)] for each in contenders}
    for repeat in range(1, repeats):
        for each in contenders:
            if repeat < each.most_repeats:
                samples[each.name].append(each.play(workload, samples[each.name][0].runs))
    for name, (first, *_) in samples.items():
        if differing := disagreements(first, samples[OURS.name][0]):
            raise SystemExit(f"{name} disagrees at {workload}: {'; '.join(differing)}")
    return {name: [it.runs / it.cpu_seconds for it in taken] for name, taken in samples.items()}


def print_group(group: str, peers: list[Contender], seconds: float, repeats: int) -> None:
    """Prints our runs per CPU-second, and the median of how many times each peer's that is."""
    rows = [[f"{group}: x, y, z, t", OURS.name, *(f"÷ {peer.name}" for peer in peers)]]
    ratios = []
    for workload in GROUPS[group]:
        print(f"timing {workload}", file=sys.stderr)
        rates = race([*peers, OURS], workload, seconds, repeats)
        pairs = (zip(rates[OURS.name], rates[peer.name], strict=False) for peer in peers)
        ratios.append([statistics.median(a / b for a, b in each) for each in pairs])
        rate = f"{statistics.median(rates[OURS.name]):,.0f}"
        rows.append([str(workload), rate, *(f"{ratio:,.2f}" for ratio in ratios[-1])])
    means = [f"{statistics.geometric_mean(column):,.2f}" for column in zip(*ratios, strict=True)]
    ours.print_table([*rows, ["geometric mean", "", *means]])
    print(flush=True)


def main() -> None:
    # Mesa needs Python 3.12.
    names = [it.name for it in DEFAULT_PEERS if it.name != "Mesa" or sys.version_info >= (3, 12)]
    parser = argparse.ArgumentParser(description="Times zombie-sweep beside other tools.")
    parser.add_argument("--groups", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--peers", nargs="+", choices=names, default=names)
    parser.add_argument("--baseline", type=Path, help="another zombie-sweep to time as a peer")
    parser.add_argument("--seconds", type=float, default=1.0, help="the length of a sample")
    parser.add_argument("--repeats", type=int, default=5, help="the number of samples")
    options = parser.parse_args()

    install(options.peers)
    if sys.platform == "linux":
        # Cores can differ in speed, so all contenders get the same one.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for group in options.groups:
        able = DEFAULT_PEERS if group == "default" else GENERAL_PEERS
        peers = [peer for peer in able if peer.name in options.peers]
        if options.baseline:
            peers.append(Contender("baseline", partial(play_ours, options.baseline, "auto")))
        print_group(group, peers, options.seconds, options.repeats)
    print(f"Runs per CPU-second. All means agree within {TOLERANCE:.0f} standard errors.")


if __name__ == "__main__":
    main()
