"""The games that are timed, in groups."""

from protocol import Workload

TOWN = Workload(20, 300, 20, 100)

GROUPS = {
    "default": [
        Workload(32, 32, 96, 100),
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
    "pursuit": [
        Workload(20, 300, 40, 100, rules="pursuit"),
        Workload(10, 100, 10, 100, rules="pursuit", map_size=60),
    ],
    "original": [
        Workload(32, 32, 96, 100, rules="original"),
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
}
