"""The games that are timed, in groups."""

from protocol import Workload

TOWN = Workload(20, 300, 20, 100)
SKIRMISH = Workload(32, 32, 96, 100)


def with_each_reading(game: Workload) -> list[Workload]:
    """Each reading alone, and then two mixtures."""
    return [
        game._replace(move_order="scan"),
        game._replace(move_order="zvh"),
        game._replace(panic="own-move"),
        game._replace(aim="sides"),
        game._replace(bite_limit=1),
        game._replace(new_zombies="bite"),
        game._replace(move_order="vhz", panic="own-move", aim="corners", bite_limit=1),
        game._replace(rules="one-try", move_order="scan", panic="own-move", new_zombies="bite"),
    ]


GROUPS = {
    "default": [
        SKIRMISH,
        TOWN,
        Workload(200, 50, 50, 100),
        Workload(5, 20, 5, 1000),
        Workload(20, 300, 20, 10_000),
    ],
    "maps": [
        Workload(5, 75, 6, 100, map_size=10),
        Workload(22, 330, 22, 100, map_size=21),
        Workload(80, 1200, 90, 100, map_size=40),
        Workload(3000, 49_000, 3500, 30, map_size=256),
    ],
    "few": [
        Workload(60, 0, 2, 10_000),
        Workload(3, 0, 1, 10_000),
        Workload(10, 50, 10, 1000, map_size=100),
    ],
    "sparse": [
        Workload(30, 100, 30, 500, map_size=128),
        Workload(100, 400, 100, 200, map_size=128),
        Workload(50, 500, 50, 300, map_size=256),
        Workload(20, 60, 20, 300, rules="one-try", map_size=64),
        Workload(40, 120, 20, 400, rules="one-try", map_size=100),
    ],
    "tiny": [
        Workload(1, 4, 1, 100, map_size=3),
        Workload(2, 6, 2, 100, rules="one-try", map_size=4),
        Workload(2, 10, 2, 100, map_size=5),
        Workload(3, 20, 3, 100, map_size=6),
    ],
    "pursuit": [
        Workload(20, 300, 40, 100, rules="pursuit"),
        Workload(10, 100, 10, 100, rules="pursuit", map_size=60),
    ],
    "original": [
        SKIRMISH._replace(rules="original"),
        TOWN._replace(rules="original"),
    ],
    "assumptions": [
        TOWN._replace(generator="pcg64"),
        TOWN._replace(edges="wrap"),
        TOWN._replace(obstacles=40),
        TOWN._replace(outbreak="centre"),
        TOWN._replace(kill_limit=3),
        TOWN._replace(kill_chance=0.8),
        TOWN._replace(bite_chance=0.5),
        Workload(20, 300, 20, 100, "statement", 20, "pcg64", "wrap", 40, "centre", 3, 0.8, 0.5),
    ],
    "readings": with_each_reading(TOWN) + with_each_reading(SKIRMISH),
    "drawn": [
        Workload(60, 100, 8, 100, map="keep"),
        Workload(6, 12, 5, 100, map="street", map_size=14),
    ],
}
