"""Interrupts, threads, forks, the progress bar and the command."""

import _thread
import contextlib
import io
import multiprocessing
import os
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
from zombie_sweep._memory import allowed_bytes

TOWN = {"zombies": 20, "victims": 300, "turns": 10_000}
# Hours of work, in points that each end soon.
LONG = {"zombies": "1-40", "victims": "1-300", "hunters": "0-50", "turns": 10_000, "runs": 2000}
# Two people on the largest map, who will hardly ever end their game.
ENDLESS = {"zombies": 1, "victims": 1, "map_size": 256, "bite_chance": 1e-6, "turns": 10**9}
START_METHODS = [it for it in ("fork", "spawn") if it in multiprocessing.get_all_start_methods()]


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
            _thread.interrupt_main()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, press).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        yield raised
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    "call",
    [
        lambda: zs.run(**LONG | {"hunters": 1}, summary_only=True, seeds=None, margin=0.001),
        lambda: zs.play(**ENDLESS, hunters=0, seed=1),
        lambda: zs.threshold(**ENDLESS, kill_chance=1e-6, hunters="0-3", vary="z", target=0.5),
        lambda: zs.heat(**ENDLESS, hunters=0),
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
        return summary.exists() and summary.read_bytes().count(b"\n") > 1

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
@pytest.mark.parametrize("method", START_METHODS)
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
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")
    ours, theirs = pty.openpty()
    script = f"import zombie_sweep as zs; zs.run(**{LONG}, summary_only=True)"
    with subprocess.Popen([sys.executable, "-c", script], stderr=theirs) as child:
        os.close(theirs)
        shown = os.read(ours, 1000)
        child.kill()
    assert shown.startswith(b"[")
    assert b" of 1,224,000,000 games" in shown


def test_a_window_that_only_calls_itself_a_terminal_gets_no_bar_and_cancels_nothing(monkeypatch):
    class Window(io.StringIO):
        """Like IDLE's, it has no file number."""

        is_asked = False

        def isatty(self):
            self.is_asked = True
            return True

    window = Window()
    monkeypatch.setattr(sys, "stderr", window)
    with interrupted(lambda: window.is_asked):
        zs.run(**LONG, summary_only=True)
    assert window.getvalue() == ""


def test_the_command_has_its_version_and_exit_codes(program, command):
    assert command("--version") == f"zombie-sweep {zs.__version__}\n"
    refused = subprocess.run([program, "run", "-x", "1"], capture_output=True, check=False)
    assert refused.returncode == 2
    assert b"--victims" in refused.stderr


def test_the_command_starts_without_pandas():
    script = "import sys, zombie_sweep.__main__; print({'pandas', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process alone")
def test_the_command_saves_its_work_when_it_is_interrupted(program):
    line = [program, "run", "-o", "town", *(f"--{key}={value}" for key, value in LONG.items())]
    with subprocess.Popen(line, stderr=subprocess.PIPE, encoding="utf-8") as child:
        try:
            wait_for(Path("town/unfinished/checkpoint.json").exists)
        finally:
            child.send_signal(signal.SIGINT)
        said = child.stderr.read()
    assert child.returncode == 130
    assert "zombie-sweep run town" in said
    assert "Traceback" not in said


@pytest.mark.parametrize(
    ("listing", "mount", "limit_file", "held", "unlimited"),
    [
        ("0::/job/task", "", "memory.max", "anon", "max"),
        ("5:cpu:/\n4:memory:/job/task", "memory", "memory.limit_in_bytes", "total_rss", 2**63),
    ],
)
def test_each_control_group_s_limit_is_set_against_its_own_use(
    listing, mount, limit_file, held, unlimited
):
    def write(path, text):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(f"{text}\n", encoding="utf-8")

    def allowed_with(job, task):
        for group, (limit, used) in [("job", job), ("job/task", task)]:
            write(Path("sys/fs/cgroup", mount, group, limit_file), limit)
            write(Path("sys/fs/cgroup", mount, group, "memory.stat"), f"{held} {used}\nfile 70")
        return allowed_bytes(Path())

    assert allowed_bytes(Path()) is None
    write("proc/self/cgroup", listing)
    # The job's other tasks hold most of what it may have.
    assert allowed_with(job=(1000, 900), task=(unlimited, 50)) == 100
    assert allowed_with(job=(1000, 900), task=(500, 50)) == 100
    assert allowed_with(job=(1000, 300), task=(500, 50)) == 450
