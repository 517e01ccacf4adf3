"""How much more memory a container or a cluster's job allows this process, on Linux."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple


class Version(NamedTuple):
    """Where one version of control groups keeps its figures."""

    mount: str
    limit_file: str
    # The lines of memory.stat that count what the kernel cannot take back, as it can a file's cache.
    held: tuple[str, ...]


VERSION_1 = Version("sys/fs/cgroup/memory", "memory.limit_in_bytes", ("total_rss", "total_shmem"))
VERSION_2 = Version("sys/fs/cgroup", "memory.max", ("anon", "shmem"))


def allowed_bytes(root: Path = Path("/")) -> int | None:
    """The least that any control group above this process has left, or None if none has a limit.

    A group's limit is shared by all the groups under it, so it is set against that group's own use.
    """
    left = [_left_in(folder, version) for folder, version in _groups(root)]
    return min((room for room in left if room is not None), default=None)


def _groups(root: Path) -> Iterator[tuple[Path, Version]]:
    for line in _lines(root / "proc/self/cgroup"):
        _, controllers, own = line.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        version = VERSION_1 if controllers else VERSION_2
        group = PurePosixPath(own.lstrip("/"))
        for level in [group, *group.parents]:
            yield root / version.mount / level, version


def _left_in(group: Path, version: Version) -> int | None:
    limit = "".join(_lines(group / version.limit_file))
    if not limit.isdigit():
        return None
    figures = [line.split() for line in _lines(group / "memory.stat")]
    held = sum(int(amount) for name, amount in figures if name in version.held)
    return max(int(limit) - held, 0)


def _lines(file: Path) -> list[str]:
    """A file that may not be read has no lines, and nor has one that this system lacks."""
    try:
        return file.read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return []
