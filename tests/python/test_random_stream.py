"""The game, written from docs/model.md and docs/random-stream.md, gives the program's rows."""

import csv
import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import pytest

Cell = tuple[int, int]  # (y, x), so that sorting gives reading order
Row = dict[str, str]

DEFAULTS = {
    "generator": "xoshiro256",
    "edges": "walls",
    "obstacles": "0",
    "outbreak": "scattered",
    "kill_limit": "2",
    "kill_chance": "1",
    "bite_chance": "1",
    "move_order": "random",
    "panic": "turn-start",
    "aim": "random",
    "bite_limit": "4",
    "new_zombies": "wait",
}
NAMES = {
    "move_order": ["random", "scan", "zvh", "zhv", "vzh", "vhz", "hzv", "hvz"],
    "aim": ["random", "sides", "corners"],
}
MAPS = Path(__file__).parents[1] / "data/maps"
RULES = ["statement", "one-try", "pursuit", "original"]
EIGHT = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
FOUR = [(dy, dx) for dy, dx in EIGHT if not (dy and dx)]
CORNERS = [(dy, dx) for dy, dx in EIGHT if dy and dx]
UP, LEFT, RIGHT, DOWN = FOUR
WALKS = [[RIGHT], [LEFT], [DOWN], [UP]]
WALKS += [[RIGHT, DOWN], [LEFT, UP], [RIGHT, UP], [LEFT, DOWN]]


def mix(v: int) -> int:
    v = (v + 0x9E3779B97F4A7C15) % 2**64
    v = (v ^ v >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    v = (v ^ v >> 27) * 0x94D049BB133111EB % 2**64
    return v ^ v >> 31


def rotl(v: int, bits: int) -> int:
    return (v << bits | v >> 64 - bits) % 2**64


def picture(row: Row) -> str:
    """The characters of a drawn map's square, in reading order. The open square has none."""
    if not row.get("map"):
        return ""
    size, lines = int(row["map_size"]), (MAPS / f"{row['map']}.txt").read_text().split()
    return "".join(line.ljust(size, "#") for line in lines).ljust(size**2, "#")


def words(row: Row) -> Iterator[int]:
    size, x, y, z = (int(row[name]) for name in ("map_size", "zombies", "victims", "hunters"))
    identity = RULES.index(row["rules"]) << 60 | size << 51 | x << 34 | y << 17 | z
    for number, (name, default) in enumerate(DEFAULTS.items(), start=6):
        if code(name, row[name]) != code(name, default):
            identity ^= mix(number << 32 | code(name, row[name]))
    fingerprint = 0
    for character in picture(row):
        fingerprint = mix(fingerprint ^ ord(character))
    key = mix(identity ^ fingerprint)
    a = mix(key ^ mix(int(row["seed"])))
    b = mix(key ^ a)
    c = mix(key ^ b)
    d = mix(key ^ c)
    return (pcg64 if row["generator"] == "pcg64" else xoshiro256)(a, b, c, d)


def code(name: str, value: str) -> int:
    if name.endswith("_chance"):
        return int(Fraction(value) * 10**6)
    if name in NAMES:
        return NAMES[name].index(value)
    return int(value) if value.isdigit() else int(value != DEFAULTS[name])


def xoshiro256(a: int, b: int, c: int, d: int) -> Iterator[int]:
    while True:
        yield (rotl((a + d) % 2**64, 23) + a) % 2**64
        a, b, c, d = a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17) % 2**64, rotl(b ^ d, 45)


def pcg64(a: int, b: int, c: int, d: int) -> Iterator[int]:
    multiplier, increment = 0x2360ED051FC65DA44385DF649FCCF645, d << 64 | c | 1
    state = ((b << 64 | a) + increment) * multiplier + increment
    while True:
        state = (state * multiplier + increment) % 2**128
        yield rotl(state >> 64 ^ state % 2**64, 64 - (state >> 122))


def succeeds(draw: int, chance: Fraction) -> bool:
    return Fraction(draw, 2**32) < chance


def pick(draw: int, choices: int) -> int:
    return draw * choices >> 32


@dataclass(eq=False)
class Person:
    """An entry of the original rules' list."""

    kind: str
    cell: Cell


class Game:
    def __init__(self, row: Row):
        self.rules, self.size = row["rules"], int(row["map_size"])
        self.wraps, self.kill_limit = row["edges"] == "wrap", int(row["kill_limit"])
        self.kill_chance = Fraction(row["kill_chance"])
        self.bite_chance = Fraction(row["bite_chance"])
        self.move_order, self.panic, self.aim = row["move_order"], row["panic"], row["aim"]
        self.bite_limit, self.new_zombies = int(row["bite_limit"]), row["new_zombies"]
        self.words = words(row)
        self.counts = Counter(peak_zombies=int(row["zombies"]))
        self.map: dict[Cell, str] = {}
        self.place(row)
        if self.rules == "original":
            self.list = [Person(self.map[c], c) for c, _ in self.shuffle(self.cells_of("ZVH"))]

    def place(self, row: Row) -> None:
        x, y, z, blocked = (int(row[n]) for n in ("zombies", "victims", "hunters", "obstacles"))
        cells = [divmod(index, self.size) for index in range(self.size**2)]
        if picture(row):
            self.place_on_drawing(dict(zip(cells, picture(row), strict=True)), [x, y, z], blocked)
            return
        if row["outbreak"] == "centre" and x:
            distance = {cell: sum((2 * c + 1 - self.size) ** 2 for c in cell) for cell in cells}
            radius = sorted(distance.values())[x - 1]
            inside = [cell for cell in cells if distance[cell] < radius]
            ring = [cell for cell in cells if distance[cell] == radius]
            on_ring = [cell for cell, _ in self.deal(ring, x - len(inside))]
            self.map, x = dict.fromkeys(inside + on_ring, "Z"), 0
        tiles = "Z" * x + "V" * y + "H" * z + "#" * blocked
        self.scatter(tiles, [cell for cell in cells if cell not in self.map])

    def place_on_drawing(self, marks: dict[Cell, str], totals: list[int], blocked: int) -> None:
        self.map = {cell: mark for cell, mark in marks.items() if mark in "ZVH#"}
        without_zone = ""
        for kind, total in zip("ZVH", totals, strict=True):
            rest = kind * (total - len(self.cells_of(kind)))
            if zone := [cell for cell, mark in marks.items() if mark == kind.lower()]:
                self.scatter(rest, zone)
            else:
                without_zone += rest
        open_cells = [cell for cell, mark in marks.items() if mark == "."]
        self.scatter(without_zone + "#" * blocked, open_cells)

    def scatter(self, tiles: str, cells: list[Cell]) -> None:
        dealt = self.deal(cells, len(tiles))
        self.map.update(zip((cell for cell, _ in dealt), tiles, strict=True))

    def draws(self, count: int = 1) -> list[int]:
        taken = [next(self.words) for _ in range((count + 1) // 2)]
        return [draw for word in taken for draw in (word % 2**32, word >> 32)][:count]

    def is_lucky(self, chance: Fraction) -> bool:
        return chance == 1 or succeeds(self.draws()[0], chance)

    def deal(self, items: list[Cell], count: int) -> list[tuple[Cell, int]]:
        dealt = []
        for draw in self.draws(count):
            choice, rest = divmod(draw * len(items), 2**32)
            dealt.append((items[choice], rest))
            items[choice] = items[-1]
            items.pop()
        return dealt

    def shuffle(self, cells: list[Cell]) -> list[tuple[Cell, int]]:
        return self.deal(sorted(cells), len(cells))

    def cells_of(self, kinds: str) -> list[Cell]:
        return [cell for cell, kind in self.map.items() if kind in kinds]

    def on_map(self, cell: Cell) -> bool:
        return min(cell) >= 0 and max(cell) < self.size

    def is_free(self, cell: Cell) -> bool:
        return self.on_map(cell) and cell not in self.map

    def around(self, cell: Cell, directions: list[Cell]) -> list[Cell]:
        cells = [(cell[0] + dy, cell[1] + dx) for dy, dx in directions]
        return [(y % self.size, x % self.size) for y, x in cells] if self.wraps else cells

    def nearest(
        self, cells: list[Cell], marks: list[Cell], norm: Callable[[list[int]], int]
    ) -> list[Cell]:
        def gap(a: int, b: int) -> int:
            return min(abs(a - b), self.size - abs(a - b)) if self.wraps else abs(a - b)

        gaps = [min(norm([gap(y, v), gap(x, u)]) for v, u in marks) for y, x in cells]
        return [cell for cell, far in zip(cells, gaps, strict=True) if far == min(gaps)]

    def zombies(self, cell: Cell, directions: list[Cell]) -> list[Cell]:
        return [c for c in self.around(cell, directions) if self.map.get(c) == "Z"]

    def kill(self, cells: list[Cell]) -> None:
        if len(cells) in (1, 2):
            self.counts["single_kills" if len(cells) == 1 else "double_kills"] += 1
        for cell in cells:
            self.counts["zombies_killed"] += 1
            del self.map[cell]

    def bite(self, cell: Cell) -> None:
        self.counts[{"V": "victims_bitten", "H": "hunters_bitten"}[self.map[cell]]] += 1
        self.map[cell] = "Z"

    def strike(
        self, targets: list[Cell], limit: int, chance: Fraction, first: list[Cell]
    ) -> list[Cell]:
        if len(targets) <= limit and chance == 1:
            return targets
        hit = []
        for draw in self.draws(min(len(targets), limit)):
            options = [cell for cell in targets if cell in first] or targets
            choice, rest = divmod(draw * len(options), 2**32)
            if succeeds(rest, chance):
                hit.append(options[choice])
            targets.remove(options[choice])
        return hit

    def may_panic(self, victim: Cell) -> bool:
        if self.panic == "turn-start":
            return bool(self.zombies(victim, EIGHT))
        near = filter(self.on_map, self.around(victim, EIGHT))
        return any(self.zombies(cell, FOUR) for cell in near)

    def line_up(self) -> list[tuple[Cell, int]]:
        movers = self.cells_of("ZH") + list(filter(self.may_panic, self.cells_of("V")))
        if self.move_order == "random":
            return self.shuffle(movers)
        if self.move_order == "scan":
            return list(zip(sorted(movers), self.draws(len(movers)), strict=True))
        kinds = [[c for c in movers if self.map[c] == kind] for kind in self.move_order.upper()]
        return [mover for kind in kinds for mover in self.shuffle(kind)]

    def phased_turn(self) -> None:
        self.move_phase()
        self.hunt_phase()
        self.bite_phase()

    def move_phase(self) -> None:
        marks = {"H": self.cells_of("Z"), "Z": self.cells_of("VH")}
        for cell, rest in self.line_up():
            kind = self.map[cell]
            if kind == "V" and self.panic == "own-move" and not self.zombies(cell, EIGHT):
                continue
            options = self.around(cell, FOUR if kind == "Z" else EIGHT)
            if self.rules != "one-try":
                options = list(filter(self.is_free, options))
            if self.rules == "pursuit" and kind != "V":
                options = self.nearest(options, marks[kind], sum if kind == "Z" else max)
            if options and self.is_free(to := options[pick(rest, len(options))]):
                self.map[to] = self.map.pop(cell)

    def hunt_phase(self) -> None:
        attackers = [cell for cell in self.cells_of("H") if self.zombies(cell, EIGHT)]
        for cell, _ in self.shuffle(attackers):
            first = self.around(
                cell, {"random": EIGHT, "sides": FOUR, "corners": CORNERS}[self.aim]
            )
            prey = self.zombies(cell, EIGHT)
            self.kill(self.strike(prey, self.kill_limit, self.kill_chance, first))

    def humans(self, cell: Cell) -> list[Cell]:
        return [c for c in self.around(cell, FOUR) if self.map.get(c) in ("V", "H")]

    def bite_from(self, zombie: Cell) -> None:
        for human in self.strike(self.humans(zombie), self.bite_limit, self.bite_chance, []):
            self.bite(human)

    def bite_phase(self) -> None:
        if self.new_zombies == "bite":
            for cell in sorted(self.map):
                if self.map[cell] == "Z":
                    self.bite_from(cell)
        elif self.bite_limit < 4:
            for cell, _ in self.shuffle(list(filter(self.humans, self.cells_of("Z")))):
                self.bite_from(cell)
        else:
            bites = {cell: len(self.zombies(cell, FOUR)) for cell in sorted(self.cells_of("VH"))}
            for cell, count in bites.items():
                if count and self.is_lucky(1 - (1 - self.bite_chance) ** count):
                    self.bite(cell)

    def walk(self, person: Person, choices: int) -> None:
        for dy, dx in WALKS[pick(self.draws()[0], choices)]:
            ahead, behind = self.around(person.cell, [(dy, dx), (-dy, -dx)])
            if self.is_free(to := ahead if self.on_map(ahead) else behind):
                self.map[to] = self.map.pop(person.cell)
                person.cell = to

    def adjacent(self, person: Person, kinds: str) -> list[Person]:
        cells = self.around(person.cell, FOUR)
        return [p for p in self.list if p.cell in cells and p.kind in kinds]

    def original_turn(self) -> None:
        # Python's loops keep an index that removals do not adjust, just as the rules ask.
        for hunter in (p for p in self.list if p.kind == "H"):
            self.walk(hunter, 8)
            aimed_at = self.adjacent(hunter, "Z")[: self.kill_limit]
            prey = [zombie for zombie in aimed_at if self.is_lucky(self.kill_chance)]
            self.kill([zombie.cell for zombie in prey])
            for zombie in prey:
                self.list.remove(zombie)
        for victim in self.list:
            if victim.kind == "V" and self.zombies(victim.cell, FOUR):
                self.walk(victim, 4)
        for zombie in (p for p in self.list if p.kind == "Z"):
            self.walk(zombie, 4)
            for human in self.adjacent(zombie, "VH"):
                if self.is_lucky(self.bite_chance):
                    self.bite(human.cell)
                    self.list.remove(human)
                    self.list.append(Person("Z", human.cell))

    def outcome(self) -> str:
        if not self.cells_of("Z"):
            return "humans_win"
        return "undecided" if self.cells_of("VH") else "zombies_win"

    def play(self, turns: int) -> None:
        while self.outcome() == "undecided" and self.counts["turns_played"] < turns:
            (self.original_turn if self.rules == "original" else self.phased_turn)()
            self.counts["turns_played"] += 1
            if (zombies := len(self.cells_of("Z"))) > self.counts["peak_zombies"]:
                self.counts["peak_zombies"] = zombies
                self.counts["peak_turn"] = self.counts["turns_played"]
        for name in ("zombies_left", "victims_left", "hunters_left"):
            self.counts[name] = len(self.cells_of(name[0].upper()))


def assert_reproduced(cells: dict[str, str | float]) -> None:
    row = DEFAULTS | {name: str(cell) for name, cell in cells.items()}
    game = Game(row)
    game.play(int(row["turns"]))
    assert game.outcome() == row["outcome"], row
    names = list(cells)
    counters = {name: int(row[name]) for name in names[names.index("outcome") + 1 :]}
    assert {name: game.counts[name] for name in counters} == counters, row


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("size", "x", "y", "z", "turns"),
    [
        (3, 3, 2, 1, 1),
        (4, 9, 4, 3, 9),
        (9, 11, 40, 4, 60),
        (20, 150, 60, 41, 8),
        (31, 7, 90, 9, 25),
    ],
)
def test_the_docs_reproduce_what_is_played(
    zombie_sweep: Callable[..., str],
    rules: str,
    size: int,
    x: int,
    y: int,
    z: int,
    turns: int,
) -> None:
    for seed in (2, 3, 4, 2**32, 123_456_789_012_345):
        flags = ["--rules", rules, "--map-size", size, "--seed", seed, "--json"]
        assert_reproduced(json.loads(zombie_sweep("play", x, y, z, turns, *flags)))


def assert_sweep_reproduced(zombie_sweep: Callable[..., str], flags: str, count: int) -> None:
    maps = {name: str(MAPS / f"{name}.txt") for name in ("keep", "street")}
    words = [maps.get(word, word) for word in flags.split()]
    rows = list(csv.DictReader(zombie_sweep("run", *words, "--stdout", "runs").splitlines()))
    assert len(rows) == count
    for row in rows:
        assert_reproduced(dict(row))


def test_the_docs_reproduce_every_combination_of_readings(zombie_sweep: Callable[..., str]) -> None:
    flags = f"--move-order {','.join(NAMES['move_order'])} --panic turn-start,own-move "
    flags += "--aim random,sides,corners --bite-limit 1,2,4 --new-zombies wait,bite "
    assert_sweep_reproduced(
        zombie_sweep, flags + "-x 12 -y 20 -z 6 -t 5 --map-size 7 --runs 1", 288
    )


def test_the_docs_reproduce_readings_among_assumptions(zombie_sweep: Callable[..., str]) -> None:
    flags = "--rules one-try,pursuit --edges walls,wrap --obstacles 6 --kill-chance 0.7 "
    flags += "--bite-chance 0.6 --move-order scan,vhz --panic own-move --aim corners "
    flags += "--bite-limit 2 --new-zombies wait,bite -x 6 -y 25 -z 6 -t 12 --map-size 9 --runs 3"
    assert_sweep_reproduced(zombie_sweep, flags, 48)


@pytest.mark.parametrize("flags", ["--map keep -x 50 -y 60 -z 8", "--map street -x 6 -y 12 -z 5"])
def test_the_docs_reproduce_drawn_maps(zombie_sweep: Callable[..., str], flags: str) -> None:
    flags += f" --rules {','.join(RULES)} --edges walls,wrap --obstacles 3 -t 10 --runs 1"
    assert_sweep_reproduced(zombie_sweep, flags, 8)


@pytest.mark.parametrize(("file", "count"), [("pinned-runs", 84), ("pinned-assumptions", 160)])
def test_the_docs_reproduce_the_pinned_rows(file: str, count: int) -> None:
    text = (Path(__file__).parents[1] / f"data/{file}.csv").read_text()
    # On the largest map, this file's searches through all the people would take hours.
    rows = [row for row in csv.DictReader(text.splitlines()) if row["map_size"] != "256"]
    assert len(rows) == count
    for row in rows:
        assert_reproduced(dict(row))
