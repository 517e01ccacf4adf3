"""Measures what the Python package adds to the games: time, memory and the wait after Ctrl-C.

Usage: python benches/python.py BINARY, with the package installed and BINARY a release build of
the command. It needs Linux.
"""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from typing import Any

import zombie_sweep as zs

PAIRS = 5
CALLS = 500
SWEEPS: dict[str, dict[str, Any]] = {
    "win curve": {"x": 20, "y": 300, "z": "0-52:2", "t": 10_000, "runs": 500},
    "short games": {"x": 32, "y": 32, "z": 96, "t": 100, "runs": 200_000},
    "many points": {"x": "1-100", "y": 0, "z": "101-300", "t": 100, "runs": 2},
}
MEMORY = """
import re, pandas, zombie_sweep as zs
peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
before = peak()
assert len(zs.run(x=2, y=0, z="290-299", t=100, runs=100_000).runs) == 1_000_000
print(before, peak())
"""


def seconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def against_the_command(binary: str, keys: dict[str, Any], has_folder: bool) -> str:
    """The time to the summary, and in memory the runs too, over the command's time to a folder."""
    flags = [
        f"-{key}{value}" if len(key) == 1 else f"--{key}={value}" for key, value in keys.items()
    ]

    def ratio() -> float:
        with tempfile.TemporaryDirectory() as scratch:

            def sweep() -> object:
                results = zs.run(
                    **keys, output=f"{scratch}/ours" if has_folder else None, quiet=True
                )
                return results.summary, has_folder or results.runs

            command = [binary, "run", "-q", "-o", f"{scratch}/theirs", *flags]
            return seconds(sweep) / seconds(lambda: subprocess.run(command, check=True))

    ratios = sorted(ratio() for _ in range(PAIRS))
    return f"{statistics.median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"


def one_point(use: Callable[[zs.Results], object]) -> str:
    """Its one game is decided at the start."""
    times = (seconds(lambda: use(zs.run(x=0, y=1, z=1, t=1, runs=1))) for _ in range(CALLS))
    return f"{1000 * statistics.median(times):.2f} ms"


def memory() -> str:
    peaks = subprocess.check_output([sys.executable, "-c", MEMORY]).split()
    before, after = (int(kibibytes) * 1024 / 1e6 for kibibytes in peaks)
    return f"{after - before:.0f} MB, and {after:.0f} MB with Python and pandas"


def wait_after_interrupt() -> str:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
        started = time.perf_counter()
        try:
            zs.run(x=20, y=300, z=20, t=10_000, runs=10**9, output=folder, quiet=True)
        except KeyboardInterrupt:
            pass
        return f"{time.perf_counter() - started - 1:.2f} s"


def main(binary: str) -> None:
    print("one point:", one_point(lambda results: results))
    print("one point, with its summary:", one_point(lambda results: results.summary))
    for name, keys in SWEEPS.items():
        print(f"{name}, in memory:", against_the_command(binary, keys, has_folder=False))
        print(f"{name}, to a folder:", against_the_command(binary, keys, has_folder=True))
    print("peak for a million runs:", memory())
    print("from Ctrl-C to KeyboardInterrupt:", wait_after_interrupt())


if __name__ == "__main__":
    main(*sys.argv[1:])
