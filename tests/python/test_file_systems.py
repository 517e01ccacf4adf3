"""File systems without locks or sync, and Ctrl-C at a real terminal."""

import os
import pty
import shlex
import signal
import subprocess
import time

import pytest

SWEEP = shlex.split("run -x 5 -y 20 -z 4,5 -t 10 --runs 5")
ENDLESS = "run -x 20 -y 300 -z 20 -t 100 --runs 1000000000000 --summary-only"
LACKS = [
    ("flock:error=ENOSYS", "cannot be locked"),
    ("flock:error=ENOLCK", "cannot be locked"),
    ("flock:error=EOPNOTSUPP", "cannot be locked"),
    ("fsync,fdatasync:error=EOPNOTSUPP", "cannot be synced"),
    ("fsync,fdatasync:error=EINVAL", "cannot be synced"),
]


@pytest.mark.parametrize(("fault", "warning"), LACKS)
def test_what_a_file_system_lacks_costs_a_warning(binary, zombie_sweep, tmp_path, fault, warning):
    def lacking(*arguments):
        strace = ["strace", "-fo", os.devnull, f"-einject={fault}", binary, *arguments]
        return subprocess.run(strace, cwd=tmp_path, capture_output=True, check=True, text=True)

    assert lacking(*SWEEP, "-o", "out").stderr.count(warning) == 1
    lacking("export", "out", "--to", "xlsx", "-o", "book.xlsx")
    lacking("play", "1", "1", "1", "1", "--html", "game.html")
    zombie_sweep(*SWEEP, "-o", "expected")
    assert sorted(os.listdir(tmp_path / "out")) == sorted(os.listdir(tmp_path / "expected"))
    assert (tmp_path / "out/runs.csv").read_text() == (tmp_path / "expected/runs.csv").read_text()


def test_ctrl_c_at_a_terminal_ends_a_shell_loop(binary, tmp_path):
    script = f"cd '{tmp_path}'; for n in 1 2; do '{binary}' {ENDLESS} -o $n; done"
    child, terminal = pty.fork()
    if child == 0:
        # Tests that run in the background inherit these as ignored, unlike a user's shell.
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
        os.execvp("bash", ["bash", "-c", script])
    shown = b""
    while b"games" not in shown:
        shown += os.read(terminal, 4096)
    deadline = time.monotonic() + 30
    os.write(terminal, b"\x03")
    try:
        while not (tmp_path / "2").exists() and time.monotonic() < deadline:
            shown += os.read(terminal, 4096)
    except OSError:
        pass  # The shell has ended, and with it the terminal.
    os.close(terminal)
    os.waitpid(child, 0)
    assert not (tmp_path / "2").exists()
    assert b"zombie-sweep run 1" in shown


@pytest.mark.parametrize("error", ["EACCES", "EBUSY"])
@pytest.mark.parametrize("call", ["/^rename", "/^unlink"])
def test_a_step_that_is_refused_for_a_moment_is_tried_again(
    binary, zombie_sweep, tmp_path, call, error
):
    zombie_sweep(*SWEEP, "-o", "expected")
    zombie_sweep(*SWEEP, "-o", "out", "--summary-only")
    # Every other call is refused, and so each step is at its first try.
    strace = ["strace", "-fo", "trace", f"-einject={call}:error={error}:when=1+2"]
    sweep = [binary, *SWEEP, "-o", "out", "--overwrite"]
    subprocess.run([*strace, *sweep], cwd=tmp_path, capture_output=True, check=True)
    assert (tmp_path / "trace").read_text().count("INJECTED") > 5
    assert sorted(os.listdir(tmp_path / "out")) == sorted(os.listdir(tmp_path / "expected"))
    assert (tmp_path / "out/runs.csv").read_text() == (tmp_path / "expected/runs.csv").read_text()
