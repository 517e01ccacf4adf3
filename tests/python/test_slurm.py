"""The job script of the docs, on a real single-node Slurm that listens on loopback only."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "docs/slurm-sweep.sh"
CONFIG = 'zombies = 20\nvictims = 300\nhunters = "10-30:10"\nturns = [100, 1000]\nruns = 50\n'


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.3)


def slurm_conf(folder):
    host = socket.gethostname().split(".")[0]
    settings = {
        "ClusterName": "local",
        "SlurmctldHost": f"{host}(127.0.0.1)",
        "SlurmctldPort": 16817,
        "SlurmdPort": 16818,
        "CommunicationParameters": "NoCtldInAddrAny,NoInAddrAny",
        "AuthInfo": f"socket={folder}/munge.sock",
        "SlurmUser": "root",
        "StateSaveLocation": folder,
        "SlurmdSpoolDir": f"{folder}/spool",
        "ProctrackType": "proctrack/linuxproc",
        "TaskPlugin": "task/none",
        "MailProg": "/bin/true",
        "SelectType": "select/cons_tres",
        "SelectTypeParameters": "CR_CPU",
        "SchedulerParameters": "batch_sched_delay=0,sched_interval=2",
        "NodeName": f"{host} NodeAddr=127.0.0.1 CPUs=1",
        "PartitionName": "debug Nodes=ALL Default=YES MaxTime=5 State=UP",
    }
    for daemon in ("Slurmctld", "Slurmd"):
        settings[f"{daemon}PidFile"] = f"{folder}/{daemon.lower()}.pid"
        settings[f"{daemon}LogFile"] = f"{folder}/{daemon.lower()}.log"
    return "".join(f"{key}={value}\n" for key, value in settings.items())


@pytest.fixture
def cluster(binary):
    """The environment of a user of the cluster."""
    if os.geteuid() != 0:
        pytest.skip("Slurm's daemons need root")
    # They bind to whatever the host's name resolves to.
    assert socket.gethostbyname(socket.gethostname()) == "127.0.0.1"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "spool").mkdir()
        (folder / "slurm.conf").write_text(slurm_conf(folder))
        path = f"{binary.parent}{os.pathsep}{os.environ['PATH']}{os.pathsep}/usr/sbin"
        env = {**os.environ, "SLURM_CONF": f"{folder}/slurm.conf", "PATH": path, "CPUS": "1"}
        subprocess.run(["mungekey", "-c", "-k", folder / "munge.key"], env=env, check=True)
        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "log", "seed")]
        munged = ["munged", "-F", "--origin=127.0.0.1", f"--socket={folder}/munge.sock", *files]
        daemons = [subprocess.Popen(munged, env=env)]
        try:
            wait_until((folder / "munge.sock").exists)
            daemons += [subprocess.Popen([name, "-D"], env=env) for name in ("slurmctld", "slurmd")]
            sinfo = ["sinfo", "-h", "-o%t"]
            wait_until(
                lambda: (
                    b"idle"
                    in subprocess.run(sinfo, env=env, capture_output=True, check=False).stdout
                )
            )
            yield env
        finally:
            for daemon in reversed(daemons):
                daemon.send_signal(signal.SIGTERM)
                daemon.wait()


def test_an_array_with_a_failed_task_is_finished_by_submitting_that_task(
    cluster, zombie_sweep, tmp_path
):
    def submit(tasks):
        command = ["bash", SCRIPT, "town.toml", "my results", tasks, "--time=4", "--export=NONE"]
        subprocess.run(command, cwd=tmp_path, env=cluster, check=True)
        wait_until(lambda: not subprocess.check_output(["squeue", "-h"], env=cluster))

    (tmp_path / "town.toml").write_text(CONFIG)
    results = tmp_path / "my results"
    obstacle = results / "shard-2-of-3"
    results.mkdir()
    obstacle.write_text("a file where the second task needs a folder")

    submit("0,2,4")
    assert not (results / "manifest.json").exists()
    obstacle.unlink()
    submit("2")

    zombie_sweep("run", "town.toml", "-o", "expected")
    for name in ("runs.csv", "summary.csv", "effects.csv"):
        assert (results / name).read_bytes() == (tmp_path / "expected" / name).read_bytes()
    logs = "".join(log.read_text() for log in results.glob("slurm-*.log"))
    assert logs.count("on 1 thread") == 4
