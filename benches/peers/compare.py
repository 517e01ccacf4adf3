"""Installs the peers, times them beside zombie-sweep, checks that all agree, and prints the table.

Usage: python3 benches/peers/compare.py [--help]. It prints the Markdown of docs/performance.md.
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
OURS = "zombie-sweep"
KRABMAGA = HERE / "krabmaga/target/release/examples/krabmaga-peer"

FEWEST_RUNS = 20
# Means further apart than this many standard errors mean that the models differ.
TOLERANCE = 5.0

Rows = list[list[str]]


class Sample(NamedTuple):
    runs: int
    cpu_seconds: float
    spreads: list[tuple[float, float]]


class Contender(NamedTuple):
    name: str
    play: Callable[[Workload, int], Sample]
    can_play: Callable[[Workload], bool] = lambda _: True
    # Slow peers are far behind, so a few samples of them are enough.
    most_repeats: int = sys.maxsize


def install_python_peers() -> Path:
    """Returns a Python that has them."""
    python = HERE / ".venv/bin/python"
    subprocess.run([sys.executable, "-m", "venv", HERE / ".venv"], check=True)
    pip: list[str | Path] = [python, "-m", "pip", "install", "--quiet", "--requirement"]
    subprocess.run([*pip, HERE / "requirements.txt"], check=True)
    return python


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
def numba_process(python: Path, module: str) -> subprocess.Popen[str]:
    command = [python, HERE / f"{module}.py"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def play_numba(python: Path, workload: Workload, runs: int) -> Sample:
    # The default game has a model of its own.
    peer = numba_process(python, "numba_model" if is_default(workload) else "numba_general")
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


def contenders(options: argparse.Namespace) -> list[Contender]:
    """The peers that were asked for, and then zombie-sweep. What is missing is installed."""
    binary = options.binary or ours.BINARY
    if not options.binary:
        ours.build()
    if "krABMaga" in options.peers:
        ours.build(HERE / "krabmaga", "--examples")
    python = options.python or install_python_peers()
    peers = [
        Contender("Mesa", partial(play_peer, [python, HERE / "mesa_model.py"]), is_default, 1),
        Contender("krABMaga", partial(play_peer, [KRABMAGA]), is_default, 3),
        Contender("Numba", partial(play_numba, python)),
        Contender("portable", partial(play_ours, binary, "portable")),
    ]
    chosen = [peer for peer in peers if peer.name in options.peers]
    if options.baseline:
        version = subprocess.check_output([options.baseline, "--version"], text=True).split()[-1]
        play = partial(play_ours, options.baseline, "auto")
        chosen.append(Contender(version, play, partial(is_known_to, options.baseline)))
    return [*chosen, Contender(OURS, partial(play_ours, binary, "auto"))]


def is_default(workload: Workload) -> bool:
    return not workload.departures()


def is_known_to(binary: Path, workload: Workload) -> bool:
    """Whether another version has all of the workload's flags."""
    words = subprocess.check_output([binary, "run", "--help"], text=True).split()
    return all(f"--{key.replace('_', '-')}" in words for key in workload.departures())


def calibrated(contender: Contender, workload: Workload, seconds: float) -> Sample:
    """The first sample that takes long enough to be timed."""
    sample = contender.play(workload, FEWEST_RUNS)
    while sample.cpu_seconds < 0.8 * seconds:
        sample = contender.play(workload, int(sample.runs * seconds / sample.cpu_seconds))
    return sample


def disagreements(sample: Sample, expected: Sample) -> list[str]:
    """The counters whose means differ. One run's worth of slack covers those that hardly vary."""
    differing = []
    for name, (mean, sd), (their_mean, their_sd) in zip(
        COUNTERS, sample.spreads, expected.spreads, strict=True
    ):
        # A rare event may show in one sample alone, and the other's spread is then 0.
        error = max(sd, their_sd) * math.sqrt(1 / sample.runs + 1 / expected.runs)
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
        if differing := disagreements(first, samples[OURS][0]):
            raise SystemExit(f"{name} disagrees at {workload}: {'; '.join(differing)}")
    return {name: [it.runs / it.cpu_seconds for it in taken] for name, taken in samples.items()}


def group_rows(group: str, everyone: list[Contender], seconds: float, repeats: int) -> Rows:
    """For each workload, our runs per CPU-second and the median of how many times each peer's that
    is. A last row has the geometric means."""
    ratios: dict[str, list[float]] = {peer.name: [] for peer in everyone if peer.name != OURS}
    rows: Rows = []
    for workload in GROUPS[group]:
        print(f"timing {workload}", file=sys.stderr)
        rates = race([it for it in everyone if it.can_play(workload)], workload, seconds, repeats)
        departures = ", ".join(f"`{key}` {value}" for key, value in workload.departures().items())
        row = ["" if rows else f"`{group}`", ", ".join(map(str, workload.xyzt())), departures]
        to_three_digits = float(f"{statistics.median(rates[OURS]):.3g}")
        row.append(f"{to_three_digits:,.0f}")
        for name, found in ratios.items():
            if name in rates:
                pairs = zip(rates[OURS], rates[name], strict=False)
                found.append(statistics.median(own / theirs for own, theirs in pairs))
            row.append(f"{found[-1]:,.2f}" if name in rates else "")
        rows.append(row)
    means = [f"**{statistics.geometric_mean(it):,.2f}**" if it else "" for it in ratios.values()]
    return [*rows, ["", "**Geometric mean**", "", "", *means]]


def main() -> None:
    # Mesa needs Python 3.12.
    names = ["Numba", "portable", "krABMaga", *(["Mesa"] if sys.version_info >= (3, 12) else [])]
    parser = argparse.ArgumentParser(description="Times zombie-sweep beside other tools.")
    parser.add_argument("--groups", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--peers", nargs="*", choices=names, default=["Numba"])
    parser.add_argument("--binary", type=Path, help="the zombie-sweep to time, if it is built")
    parser.add_argument("--baseline", type=Path, help="another zombie-sweep to time as a peer")
    parser.add_argument("--python", type=Path, help="a Python that has the peers installed")
    parser.add_argument("--seconds", type=float, default=0.25, help="the length of a sample")
    parser.add_argument("--repeats", type=int, default=3, help="the number of samples")
    options = parser.parse_args()

    everyone = contenders(options)
    if sys.platform == "linux":
        # Cores can differ in speed, so all contenders get the same one.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    heading = ["Group", "x, y, z, t", "With", "Runs a CPU-second"]
    rows = [heading + [f"Times {peer.name}" for peer in everyone if peer.name != OURS]]
    for group in options.groups:
        rows += group_rows(group, everyone, options.seconds, options.repeats)
    ours.print_table(rows)
    print(f"All means agree within {TOLERANCE:.0f} standard errors.", file=sys.stderr)


if __name__ == "__main__":
    main()
