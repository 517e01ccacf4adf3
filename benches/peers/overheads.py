"""Measures what the `run` command adds to the games: threads, files, memory and start-up, and
how the time of a turn grows with the map and the people.

Usage: python3 benches/peers/overheads.py [--help]. It needs GNU time, two cores and 2 GB of disk.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path
from typing import IO

import ours

REPEATS = 5
SHORT = "-x32 -y32 -z96 -t100"
CROWDED = "-x20 -y300 -z20"
GRID = "-y0-99 -z10-109 -t100 --runs=1"
LARGEST = "--map-size=256 -x3000 -y49000 -z3500 -t30"
# Next to nobody dies or is bitten, so that every game has the same people for all its turns. With
# no chance at all, the turns would not be played.
ENDLESS = "--kill-chance=0 --bite-chance=0.000001 -j1 --summary-only"


def usage(flags: str) -> ours.Usage:
    with tempfile.TemporaryDirectory() as folder:
        return ours.measure(ours.sweep(folder, *flags.split()))


def ratio(first: str, second: str, field: str) -> str:
    """The median ratio of a kind of time, over pairs of runs."""
    pairs = ((usage(first), usage(second)) for _ in range(REPEATS))
    return f"{statistics.median(getattr(a, field) / getattr(b, field) for a, b in pairs):.2f}×"


def speed_up(flags: str) -> str:
    return ratio(f"{flags} -j1", f"{flags} -j2", "wall_seconds")


def read_slowly(pipe: IO[bytes]) -> None:
    while pipe.read(1 << 16):
        time.sleep(0.002)


def peak_memory(*sweeps: str) -> str:
    """GNU time measures it, since a child of Python starts from Python's own peak."""
    peaks = []
    for flags in sweeps:
        with tempfile.TemporaryDirectory() as scratch:
            peak, folder = Path(scratch, "peak"), Path(scratch, "results")
            output = [] if "--stdout" in flags else ["-o", str(folder)]
            sweep = [str(ours.BINARY), "run", "-q", "-j2", *output, *flags.split()]
            ours.measure(["time", "-f%M", "-o", peak, *sweep], read_slowly)
            peaks.append(f"{int(peak.read_text()) / 1000:.0f} MB")
    return ", ".join(peaks)


def times() -> dict[str, str]:
    one_point, series = f"{SHORT} --runs=150000", f"{CROWDED} --runs=6000 -j1 --summary-only"
    start_up = statistics.median(usage(f"{SHORT} --runs=1").wall_seconds for _ in range(21))
    return {
        "Two threads against one, one point": speed_up(one_point),
        "The same, 100,000 one-run points": speed_up(f"-x20-29 {GRID}"),
        "The same, 256×256": speed_up(f"{LARGEST} --runs=80"),
        "With `runs.csv` against without, CPU time": ratio(
            f"{one_point} -j1", f"{one_point} -j1 --summary-only", "cpu_seconds"
        ),
        "100 turn limits against one, CPU time": ratio(
            f"{series} -t1-100", f"{series} -t100", "cpu_seconds"
        ),
        "`pcg64` against the default generator, CPU time": ratio(
            f"{series} -t100 --generator=pcg64", f"{series} -t100", "cpu_seconds"
        ),
        "A one-run sweep, start to finish": f"{1000 * start_up:.0f} ms",
    }


def scaling() -> dict[str, str]:
    def town(side: int, each: int, runs: int, turns: int = 1000) -> str:
        return f"--map-size={side} -x{each} -y{each} -z{each} -t{turns} --runs={runs} {ENDLESS}"

    return {
        "30 people: CPU time on ten times the cells, side 253 against 80": ratio(
            town(253, 10, 800), town(80, 10, 800), "cpu_seconds"
        ),
        "300 people against 30, side 253": ratio(
            town(253, 100, 200), town(253, 10, 200), "cpu_seconds"
        ),
        "Ten times the cells and people, on a map three quarters full": ratio(
            town(253, 16_000, 24, 40), town(80, 1600, 24, 40), "cpu_seconds"
        ),
    }


def memory() -> dict[str, str]:
    courses = "-y1-100 -z1-10 -t1-100 --runs=2"
    return {
        "Peak memory, 10^6 and 10^7 runs": peak_memory(
            f"{SHORT} --runs=1000000", f"{SHORT} --runs=10000000"
        ),
        "The same, 10^5 and 10^6 points": peak_memory(f"-x1-10 {GRID}", f"-x1-100 {GRID}"),
        "The same, with 100 turn limits": peak_memory(f"-x20 {courses}", f"-x20-29 {courses}"),
        "The same, 2×10^5 and 2×10^6 runs to a slow reader": peak_memory(
            f"{SHORT} --runs=200000 --stdout=runs", f"{SHORT} --runs=2000000 --stdout=runs"
        ),
        "The same, 50 and 500 runs on 256×256": peak_memory(
            f"{LARGEST} --runs=50", f"{LARGEST} --runs=500"
        ),
        "The same, under `pursuit` on a torus": peak_memory(
            *(f"{LARGEST} --rules=pursuit --edges=wrap --runs={runs}" for runs in (50, 500))
        ),
    }


def main() -> None:
    parts = {part.__name__: part for part in (times, scaling, memory)}
    parser = argparse.ArgumentParser(description="Measures what `run` adds to the games.")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    chosen = parser.parse_args().parts
    ours.build()
    rows = [list(row) for name in chosen for row in parts[name]().items()]
    ours.print_table([["What", "Measured"], *rows])


if __name__ == "__main__":
    main()
