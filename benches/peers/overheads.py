"""Measures what the `run` command adds to the games: threads, files, memory and start-up.

Usage: python3 benches/peers/overheads.py. It needs GNU time, two cores and 2 GB of disk.
"""

import statistics
import tempfile
import time
from pathlib import Path
from typing import IO

import ours

REPEATS = 7
SHORT = "-x32 -y32 -z96 -t100"
CROWDED = "-x20 -y300 -z20"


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


def main() -> None:
    ours.build()
    one_point, series = f"{SHORT} --runs=400000", f"{CROWDED} --runs=15000 -j1 --summary-only"
    grid = "-y0-99 -z10-109 -t100 --runs=1"
    courses = "-y1-100 -z1-10 -t1-100 --runs=2"
    start_up = statistics.median(usage(f"{SHORT} --runs=1").wall_seconds for _ in range(21))
    measured = {
        "Two threads against one, one point": speed_up(one_point),
        "The same, 100,000 one-run points": speed_up(f"-x20-29 {grid}"),
        "The same, `tipping-point`": speed_up(str(ours.ROOT / "configs/tipping-point.toml")),
        "With `runs.csv` against without, CPU time": ratio(
            f"{one_point} -j1", f"{one_point} -j1 --summary-only", "cpu_seconds"
        ),
        "100 turn limits against one, CPU time": ratio(
            f"{series} -t1-100", f"{series} -t100", "cpu_seconds"
        ),
        "Peak memory, 10^6 and 10^7 runs": peak_memory(
            f"{SHORT} --runs=1000000", f"{SHORT} --runs=10000000"
        ),
        "The same, 10^5 and 10^6 points": peak_memory(f"-x1-10 {grid}", f"-x1-100 {grid}"),
        "The same, with 100 turn limits": peak_memory(f"-x20 {courses}", f"-x20-29 {courses}"),
        "The same, 2×10^5 and 2×10^6 runs to a slow reader": peak_memory(
            f"{SHORT} --runs=200000 --stdout=runs", f"{SHORT} --runs=2000000 --stdout=runs"
        ),
        "A one-run sweep, start to finish": f"{1000 * start_up:.0f} ms",
    }
    ours.print_table([["What", "Measured"], *map(list, measured.items())])


if __name__ == "__main__":
    main()
