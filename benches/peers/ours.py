"""Builds zombie-sweep, and measures whole runs of it."""

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BINARY = ROOT / "target/release/zombie-sweep"


class Usage(NamedTuple):
    wall_seconds: float
    cpu_seconds: float


def build(package: Path = ROOT, *flags: str) -> None:
    command = ["cargo", "build", "--release", "--quiet", "--target-dir", "target", *flags]
    subprocess.run(command, cwd=package, check=True)


def measure(command: list[str | Path], read: Callable[[IO[bytes]], object] | None = None) -> Usage:
    """Runs a command from its start to its exit, with `read` taking its standard output."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout and process.stderr
        if read:
            read(process.stdout)
        messages = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} failed:\n{messages.decode()}")
    return Usage(time.perf_counter() - started, usage.ru_utime + usage.ru_stime)


def sweep(folder: str | Path, *flags: str | Path, binary: Path = BINARY) -> list[str | Path]:
    """The command for a sweep into a new folder, with no report."""
    return [binary, "run", "-q", "--no-report", "-o", folder, *flags]


def print_table(rows: list[list[str]]) -> None:
    for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]:
        print(f"| {' | '.join(row)} |")
