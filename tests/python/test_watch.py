"""`play --watch` in a real terminal: a tmux server of the test's own."""

import os
import re
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

# This game lasts all of its 3000 turns.
LONG_GAME = "20 300 22 3000 --rules one-try --seed 223"


def eventually(condition: Callable[[], object], explain: Callable[[], str]) -> None:
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)


class Terminal:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder = binary, folder

    def tmux(self, *args: str, check: bool = True) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", f"{self.folder}/tmux", *args]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=check).stdout

    def watch(self, game: str, size: str = "-x 80 -y 24", no_colour: str = "") -> None:
        play = f"echo $$ > pid; exec {shlex.quote(str(self.binary))} play {game} --watch"
        script = (
            f"stty -g > before; NO_COLOR={no_colour} sh -c {shlex.quote(play)}; "
            'code=$?; stty -g > after; echo "exit code $code."; read line'
        )
        where = ["-c", str(self.folder), *size.split()]
        self.tmux("new-session", "-d", *where, "sh", "-c", script)

    def screen(self, *flags: str) -> str:
        return self.tmux("capture-pane", "-p", "-J", *flags)

    def wait_for(self, pattern: str) -> None:
        eventually(lambda: re.search(pattern, self.screen()), self.screen)

    def turn(self) -> int:
        return int(re.findall(r"Turn (\d+)", self.screen())[0])

    def pid(self) -> int:
        return int((self.folder / "pid").read_text())

    def modes(self) -> str:
        return self.tmux("display", "-p", "#{alternate_on} #{cursor_flag}").strip()

    def assert_restored(self, exit_code: int) -> None:
        self.wait_for(rf"exit code {exit_code}\.")
        assert self.modes() == "0 1"
        before, after = (self.folder / name for name in ("before", "after"))
        assert after.read_text() == before.read_text() != ""


@pytest.fixture
def terminal(binary: Path) -> Iterator[Terminal]:
    # Not tmp_path, which can be too long for the name of a socket.
    with tempfile.TemporaryDirectory() as folder:
        terminal = Terminal(binary, Path(folder))
        yield terminal
        terminal.tmux("kill-server", check=False)


@pytest.mark.parametrize(("key", "exit_code"), [("q", 0), ("Escape", 0), ("C-c", 130)])
def test_the_terminal_is_restored_after_a_key(terminal: Terminal, key: str, exit_code: int) -> None:
    terminal.watch(LONG_GAME)
    terminal.wait_for("Playing")
    assert terminal.modes() == "1 0"
    terminal.tmux("send-keys", key)
    terminal.assert_restored(exit_code)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_the_terminal_is_restored_after_a_signal(terminal: Terminal, name: str) -> None:
    terminal.watch(LONG_GAME)
    terminal.wait_for("Playing")
    os.kill(terminal.pid(), signal.Signals[name])
    terminal.assert_restored(128 + signal.Signals[name])


def test_closing_the_terminal_ends_the_program(terminal: Terminal) -> None:
    terminal.watch("1 1 1 0")
    terminal.wait_for("Undecided")
    command = ["ps", "-o", "stat=", "-p", str(terminal.pid())]

    def state() -> str:
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout

    assert state().strip()
    terminal.tmux("kill-server")
    eventually(lambda: state().strip()[:1] in ("", "Z"), state)


def test_keys_pause_step_and_change_speed(
    terminal: Terminal, zombie_sweep: Callable[..., str]
) -> None:
    terminal.watch(LONG_GAME)
    terminal.wait_for("Playing at 10 turns/s")
    terminal.tmux("send-keys", "Space", "+", "+", "-")
    terminal.wait_for("Paused at 20 turns/s")
    turn = terminal.turn() + 2
    terminal.tmux("send-keys", "n", "Right")
    terminal.wait_for(f"Turn {turn} of")
    terminal.tmux("send-keys", "q")
    terminal.assert_restored(0)
    row = zombie_sweep("play", *LONG_GAME.replace("3000", str(turn)).split())
    assert " ".join(row.split()) in " ".join(terminal.screen().split())


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_the_last_turn_stays_in_view_and_reads_without_colour(
    terminal: Terminal, zombie_sweep: Callable[..., str], no_colour: str
) -> None:
    game = "20 300 20 3 --seed 7"
    terminal.watch(game, no_colour=no_colour)
    terminal.wait_for("Undecided after 3 turns")
    rows = re.findall("│(.{40})│", terminal.screen())
    last_frame = zombie_sweep("play", *game.split(), "--watch").split("\n\n")[3]
    assert [row[::2].replace(">", ".") for row in rows] == last_frame.splitlines()[2:]
    assert ("\x1b[" in terminal.screen("-e")) == (not no_colour)


def test_obstacles_and_edges_that_wrap_are_drawn(
    terminal: Terminal, zombie_sweep: Callable[..., str]
) -> None:
    game = "20 100 20 0 --seed 7 --obstacles 30 --edges wrap"
    terminal.watch(game)
    terminal.wait_for("Undecided")
    rows = [row[::2] for row in re.findall("╎(.{40})╎", terminal.screen())]
    assert rows == zombie_sweep("play", *game.split(), "--watch").splitlines()[2:22]
    assert "".join(rows).count("#") == 30


def test_a_small_terminal_is_refused(terminal: Terminal) -> None:
    terminal.watch(LONG_GAME, size="-x 60 -y 20")
    terminal.assert_restored(2)
    assert re.search("too small at 60×20.*needs 79×23", terminal.screen())


def test_the_game_waits_while_the_terminal_is_too_small(terminal: Terminal) -> None:
    terminal.watch(LONG_GAME)
    terminal.wait_for("Playing")
    terminal.tmux("resize-window", "-x", "40", "-y", "10")
    terminal.wait_for("too small")
    terminal.tmux("resize-window", "-x", "79", "-y", "23")
    terminal.wait_for("(?s)┌.*Playing.*q quit")
