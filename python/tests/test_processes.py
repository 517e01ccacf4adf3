"""Interrupts, threads, forks, the progress bar and the command."""

import contextlib
import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
import zombie_sweep as zs

TOWN = {"zombies": 20, "victims": 300, "turns": 10_000}
# Hours of work, in points that each end soon.
LONG = {"zombies": "1-40", "victims": "1-300", "hunters": "0-50", "turns": 10_000, "runs": 2000}


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextlib.contextmanager
def interrupted(condition):
    """Presses the stop button from another thread, which can only run if the GIL is free."""

    def press():
        try:
            wait_for(condition)
        finally:
            os.kill(os.getpid(), signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, press).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        yield raised
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    "call",
    [
        lambda: zs.run(**LONG | {"hunters": 1}, summary_only=True, seeds=None, margin=0.001),
        lambda: zs.play(1, 1, 0, 10**9, bite_chance=0),
        lambda: zs.threshold(**TOWN | {"turns": 10**9}, bite_chance=0, vary="z", target=0.5),
    ],
)
def test_the_stop_button_ends_a_call(call):
    with interrupted(lambda: True):
        call()


@pytest.mark.filterwarnings("ignore::zombie_sweep.SweepWarning")
def test_an_interrupted_folder_can_be_looked_at_and_resumes():
    # The reference engine is slow enough to be caught part of the way, and the others finish soon.
    keys = TOWN | {"hunters": range(26, 66), "runs": 400}
    summary = Path("town/unfinished/summary.csv.part")

    def has_a_point():
        return summary.exists() and summary.read_text().count("\n") > 1

    with interrupted(has_a_point) as raised:
        zs.run(**keys, output="town", engine="reference", threads=1)
    assert 'zs.run("town")' in str(raised.value)
    with pytest.raises(zs.PlanError, match="partial=True"):
        zs.load("town")
    with pytest.warns(zs.SweepWarning, match="partial"):
        partial = zs.load("town", partial=True)
    points, runs = len(partial.summary), partial.runs
    assert 0 < points < 40
    assert "Partial results" in partial._repr_html_()

    whole = zs.run("town")
    pd.testing.assert_frame_equal(whole.runs, zs.run(**keys).runs)
    pd.testing.assert_frame_equal(partial.summary, whole.summary[:points])
    pd.testing.assert_frame_equal(runs, whole.runs[: 400 * points])


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_gives_back_results_games_and_errors(method):
    keys = TOWN | {"hunters": [10, 30], "runs": 20}
    here, _ = zs.run(**keys), zs.play(1, 1, 1, 1)
    context = multiprocessing.get_context(method)
    with context.Pool(2, maxtasksperchild=1) as pool:
        there = pool.apply_async(zs.run, kwds=keys).get(60)
        games = [pool.apply_async(zs.play, (1, 1, 1, 1)) for _ in range(3)]
        assert len({game.get(60).row["seed"] for game in games}) == 3
        with pytest.raises(zs.PlanError, match="missing"):
            pool.apply_async(zs.run).get(60)
    pd.testing.assert_frame_equal(there.runs, here.runs)
    assert repr(there) == repr(here)


def test_threads_can_sweep_side_by_side():
    with ThreadPoolExecutor(4) as pool:
        parts = pool.map(lambda z: zs.run(**TOWN, hunters=z, runs=50).runs, range(20, 24))
    whole = zs.run(**TOWN, hunters=range(20, 24), runs=50).runs
    pd.testing.assert_frame_equal(pd.concat(parts, ignore_index=True), whole)


def test_a_terminal_gets_a_bar():
    ours, theirs = pty.openpty()
    script = f"import zombie_sweep as zs; zs.run(**{LONG}, summary_only=True)"
    with subprocess.Popen([sys.executable, "-c", script], stderr=theirs) as child:
        os.close(theirs)
        shown = os.read(ours, 1000)
        child.kill()
    assert shown.startswith(b"[")
    assert b" of 1,224,000,000 games" in shown


def test_the_command_has_its_version_and_exit_codes(program, command):
    assert command("--version") == f"zombie-sweep {zs.__version__}\n"
    refused = subprocess.run([program, "run", "-x", "1"], capture_output=True, check=False)
    assert refused.returncode == 2
    assert b"--victims" in refused.stderr


def test_the_command_starts_without_pandas():
    script = "import sys, zombie_sweep.__main__; print({'pandas', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_command_saves_its_work_when_it_is_interrupted(program):
    line = [program, "run", "-o", "town", *(f"--{key}={value}" for key, value in LONG.items())]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as child:
        try:
            wait_for(Path("town/unfinished/checkpoint.json").exists)
        finally:
            child.send_signal(signal.SIGINT)
        said = child.stderr.read()
    assert child.returncode == 130
    assert "zombie-sweep run town" in said
    assert "Traceback" not in said
