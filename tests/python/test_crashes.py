"""Kills and failures at every system call that changes a results folder, and a really full disk."""

import itertools
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

OLD = shlex.split("run -q -x 5 -y 20 -z 1-3 -t 50 --runs 5")
NEW = shlex.split("run -q -x 5 -y 20 -z 1-4 -t 50 --runs 9 --no-report")
FAULTS = ("signal=KILL", "error=EIO")
CALLS = ("/^rename", "/^unlink", "/^rmdir", "/^mkdir", "fsync", "fdatasync", "write")


def csv_files(folder: Path) -> dict[str, bytes]:
    """The tables of a folder, and its copies of maps."""
    paths = [*folder.glob("*.csv"), *folder.glob("maps/*")]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


@pytest.mark.parametrize(
    ("flags", "fault", "has_maps"),
    [
        *itertools.product([[], ["--overwrite"], ["--extend"]], FAULTS, [False]),
        (["--overwrite"], "signal=KILL", True),
    ],
)
def test_the_same_command_carries_on_after_a_fault_at_any_call(
    binary, zombie_sweep, tmp_path, flags, fault, has_maps
):
    old_sweep, new_sweep = OLD, NEW
    if has_maps:
        for name, walls in [("lane", "#....."), ("yard", ".#...."), ("gate", "..#...")]:
            (tmp_path / f"{name}.txt").write_text(f"{walls}\n" + "......\n" * 5)
        old_sweep = [*OLD, "--map", tmp_path / "lane.txt", "--map", tmp_path / "yard.txt"]
        new_sweep = [*NEW, "--map", tmp_path / "yard.txt", "--map", tmp_path / "gate.txt"]
    zombie_sweep(*old_sweep, "-o", "old")
    zombie_sweep(*new_sweep, "-o", "new")
    old, new, out = csv_files(tmp_path / "old"), csv_files(tmp_path / "new"), tmp_path / "out"
    faults = 0
    for call in CALLS:
        for when in itertools.count(1):
            shutil.rmtree(out, ignore_errors=True)
            if flags:
                shutil.copytree(tmp_path / "old", out)
            trace = tmp_path / "trace"
            strace = ["strace", "-fo", trace, f"-einject={call}:{fault}:when={when}"]
            subprocess.run(
                [*strace, binary, *new_sweep, "-o", out, *flags], capture_output=True, check=False
            )
            if "INJECTED" not in trace.read_text() and "SIGKILL" not in trace.read_text():
                break
            faults += 1

            found = csv_files(out)
            assert found.items() <= old.items() or found.items() <= new.items(), (call, when)
            if (out / "manifest.json").exists():
                assert found in (old, new), (call, when)
            elif flags:
                assert (out / "unfinished/manifest.json.part").exists(), (call, when)

            zombie_sweep(*new_sweep, "-o", out, *flags)
            assert csv_files(out) == new, (call, when)
            assert sorted(os.listdir(out)) == sorted(os.listdir(tmp_path / "new")), (call, when)
    assert faults > 30


def test_a_full_disk_is_exit_code_1_and_more_room_finishes_the_sweep(
    binary, zombie_sweep, tmp_path
):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=300k", "tmpfs", disk]
    if os.geteuid() != 0 or subprocess.run(mount, check=False).returncode != 0:
        pytest.skip("mounting a small disk needs root")
    try:
        sweep = shlex.split("run -x 5 -y 20 -z 1-9 -t 50 --runs 2000")
        failed = subprocess.run(
            [binary, *sweep, "-o", disk / "out"], capture_output=True, check=False, text=True
        )
        assert failed.returncode == 1 and "No space left" in failed.stderr
        assert [path.name for path in (disk / "out").iterdir()] == ["unfinished"]

        subprocess.run(["mount", "-o", "remount,size=20m", disk], check=True)
        zombie_sweep(*sweep, "-o", disk / "out")
        zombie_sweep(*sweep, "-o", "expected")
        assert csv_files(disk / "out") == csv_files(tmp_path / "expected")
    finally:
        subprocess.run(["umount", disk], check=True)
