"""The game, written from docs/model.md and docs/random-stream.md, gives the program's rows."""

import csv
import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest

Cell = tuple[int, int]  # (y, x), so that sorting gives reading order

RULES = ["statement", "one-try", "pursuit", "original"]
EIGHT = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
FOUR = [(dy, dx) for dy, dx in EIGHT if not (dy and dx)]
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


def words(rules: str, size: int, x: int, y: int, z: int, seed: int) -> Iterator[int]:
    key = mix(RULES.index(rules) << 60 | size << 51 | x << 34 | y << 17 | z)
    a = mix(key ^ mix(seed))
    b = mix(key ^ a)
    c = mix(key ^ b)
    d = mix(key ^ c)
    while True:
        yield (rotl((a + d) % 2**64, 23) + a) % 2**64
        a, b, c, d = a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17) % 2**64, rotl(b ^ d, 45)


def pick(draw: int, choices: int) -> int:
    return draw * choices >> 32


@dataclass(eq=False)
class Person:
    """An entry of the original rules' list."""

    kind: str
    cell: Cell


class Game:
    def __init__(self, rules: str, size: int, x: int, y: int, z: int, seed: int):
        self.rules, self.size = rules, size
        self.words = words(rules, size, x, y, z, seed)
        self.counts: Counter[str] = Counter()
        cells = [divmod(index, size) for index in range(size * size)]
        placed = [cell for cell, _ in self.deal(cells, x + y + z)]
        self.map = dict(zip(placed, "Z" * x + "V" * y + "H" * z, strict=True))
        if rules == "original":
            self.list = [Person(self.map[c], c) for c, _ in self.shuffle(placed)]

    def draws(self) -> list[int]:
        word = next(self.words)
        return [word % 2**32, word >> 32]

    def deal(self, items: list[Cell], count: int) -> list[tuple[Cell, int]]:
        draws = [draw for _ in range((count + 1) // 2) for draw in self.draws()]
        dealt = []
        for draw in draws[:count]:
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

    def zombies(self, cell: Cell, directions: list[Cell]) -> list[Cell]:
        return [c for c in around(cell, directions) if self.map.get(c) == "Z"]

    def kill(self, cells: list[Cell]) -> None:
        if cells:
            self.counts["single_kills" if len(cells) == 1 else "double_kills"] += 1
        for cell in cells:
            self.counts["zombies_killed"] += 1
            del self.map[cell]

    def bite(self, cell: Cell) -> None:
        self.counts[{"V": "victims_bitten", "H": "hunters_bitten"}[self.map[cell]]] += 1
        self.map[cell] = "Z"

    def phased_turn(self) -> None:
        marks = {"H": self.cells_of("Z"), "Z": self.cells_of("VH")}
        panicking = [cell for cell in self.cells_of("V") if self.zombies(cell, EIGHT)]
        for cell, rest in self.shuffle(self.cells_of("ZH") + panicking):
            kind = self.map[cell]
            options = around(cell, FOUR if kind == "Z" else EIGHT)
            if self.rules != "one-try":
                options = list(filter(self.is_free, options))
            if self.rules == "pursuit" and kind != "V":
                options = nearest(options, marks[kind], sum if kind == "Z" else max)
            if options and self.is_free(to := options[pick(rest, len(options))]):
                self.map[to] = self.map.pop(cell)

        attackers = [cell for cell in self.cells_of("H") if self.zombies(cell, EIGHT)]
        for cell, _ in self.shuffle(attackers):
            prey = self.zombies(cell, EIGHT)
            if len(prey) > 2:
                prey = [prey.pop(pick(draw, len(prey))) for draw in self.draws()]
            self.kill(prey)

        for cell in [c for c in self.cells_of("VH") if self.zombies(c, FOUR)]:
            self.bite(cell)

    def walk(self, person: Person, choices: int) -> None:
        for dy, dx in WALKS[pick(self.draws()[0], choices)]:
            ahead, behind = around(person.cell, [(dy, dx), (-dy, -dx)])
            if self.is_free(to := ahead if self.on_map(ahead) else behind):
                self.map[to] = self.map.pop(person.cell)
                person.cell = to

    def adjacent(self, person: Person, kinds: str) -> list[Person]:
        cells = around(person.cell, FOUR)
        return [p for p in self.list if p.cell in cells and p.kind in kinds]

    def original_turn(self) -> None:
        # Python's loops keep an index that removals do not adjust, just as the rules ask.
        for hunter in (p for p in self.list if p.kind == "H"):
            self.walk(hunter, 8)
            prey = self.adjacent(hunter, "Z")[:2]
            self.kill([zombie.cell for zombie in prey])
            for zombie in prey:
                self.list.remove(zombie)
        for victim in self.list:
            if victim.kind == "V" and self.zombies(victim.cell, FOUR):
                self.walk(victim, 4)
        for zombie in (p for p in self.list if p.kind == "Z"):
            self.walk(zombie, 4)
            for human in self.adjacent(zombie, "VH"):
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
        for name in ("zombies_left", "victims_left", "hunters_left"):
            self.counts[name] = len(self.cells_of(name[0].upper()))


def around(cell: Cell, directions: list[Cell]) -> list[Cell]:
    return [(cell[0] + dy, cell[1] + dx) for dy, dx in directions]


def nearest(cells: list[Cell], marks: list[Cell], norm: Callable[[list[int]], int]) -> list[Cell]:
    gaps = [min(norm([abs(y - v), abs(x - u)]) for v, u in marks) for y, x in cells]
    return [cell for cell, gap in zip(cells, gaps, strict=True) if gap == min(gaps)]


def assert_reproduced(row: dict[str, str | int]) -> None:
    rules, *numbers = list(row.values())[:7]
    size, x, y, z, turns, seed = map(int, numbers)
    game = Game(str(rules), size, x, y, z, seed)
    game.play(turns)
    assert game.outcome() == row["outcome"], row
    counters = {name: int(row[name]) for name in list(row)[8:]}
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


def test_the_docs_reproduce_the_pinned_rows() -> None:
    text = (Path(__file__).parents[1] / "data/pinned-runs.csv").read_text()
    # On the largest map, this file's searches through all the people would take hours.
    rows = [row for row in csv.DictReader(text.splitlines()) if row["map_size"] != "256"]
    assert len(rows) == 84
    for row in rows:
        assert_reproduced(dict(row))
