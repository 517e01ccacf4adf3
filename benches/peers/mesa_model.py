"""The `statement` rules in Mesa 3.5, with its own grid, agent sets and batch runner.

Usage: mesa_model.py x y z t runs
"""

import time
from collections.abc import Collection
from functools import cache

import mesa
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid
from protocol import COUNTERS, Workload, print_results


class Person(CellAgent):
    def __init__(self, model: "Town", cell: Cell) -> None:
        super().__init__(model)
        self.cell = cell

    def reach(self) -> Collection[Cell]:
        cells: Collection[Cell] = self.cell.neighborhood
        return cells

    def wants_to_move(self) -> bool:
        return True

    def zombies_near(self) -> list["Zombie"]:
        return [agent for agent in self.cell.neighborhood.agents if isinstance(agent, Zombie)]

    def move(self) -> None:
        if free := [cell for cell in self.reach() if cell.is_empty]:
            self.cell = self.random.choice(free)


class Zombie(Person):
    def reach(self) -> Collection[Cell]:
        cells: Collection[Cell] = self.model.orthogonal(self.cell)
        return cells


class Victim(Person):
    def wants_to_move(self) -> bool:
        return bool(self.zombies_near())


class Hunter(Person):
    def hunt(self) -> None:
        if near := self.zombies_near():
            dead = self.random.sample(near, min(2, len(near)))
            for zombie in dead:
                zombie.remove()
            if len(dead) == 1:
                self.model.single_kills += 1
            else:
                self.model.double_kills += 1


class Town(mesa.Model):
    def __init__(self, x: int, y: int, z: int, t: int, rng: int | None = None) -> None:
        super().__init__(rng=rng)
        self.turn_limit = t
        self.grid = OrthogonalMooreGrid((20, 20), torus=False, capacity=1, random=self.random)
        self.orthogonal = cache(
            lambda cell: [near for step, near in cell.connections.items() if 0 in step]
        )
        cells = self.random.sample(self.grid.all_cells.cells, x + y + z)
        for kind, cell in zip([Zombie] * x + [Victim] * y + [Hunter] * z, cells, strict=True):
            kind(self, cell)
        self.single_kills = self.double_kills = self.turns_played = 0
        self.victims_bitten = self.hunters_bitten = 0
        self.datacollector = mesa.DataCollector({counter: counter for counter in COUNTERS})
        self.check_end()

    def all_of(self, kind: type[Person]) -> Collection[Person]:
        people: Collection[Person] = self.agents_by_type.get(kind, ())
        return people

    zombies_left = property(lambda town: len(town.all_of(Zombie)))
    victims_left = property(lambda town: len(town.all_of(Victim)))
    hunters_left = property(lambda town: len(town.all_of(Hunter)))
    zombies_killed = property(lambda town: town.single_kills + 2 * town.double_kills)

    def check_end(self) -> None:
        undecided = self.zombies_left > 0 and self.victims_left + self.hunters_left > 0
        self.running = undecided and self.turns_played < self.turn_limit
        if not self.running:
            self.datacollector.collect(self)

    def step(self) -> None:
        self.turns_played += 1
        self.agents.select(lambda person: person.wants_to_move()).shuffle_do("move")
        if self.hunters_left:
            self.agents_by_type[Hunter].shuffle_do("hunt")
        # A dict keeps the order, and so the run, reproducible.
        bitten = dict.fromkeys(
            person
            for zombie in self.all_of(Zombie)
            for cell in zombie.reach()
            for person in cell.agents
            if not isinstance(person, Zombie)
        )
        for person in bitten:
            if isinstance(person, Victim):
                self.victims_bitten += 1
            else:
                self.hunters_bitten += 1
            cell = person.cell
            person.remove()
            Zombie(self, cell)
        self.check_end()


if __name__ == "__main__":
    workload, runs = Workload.from_arguments()
    started = time.process_time()
    results = mesa.batch_run(
        Town,
        dict(zip("xyzt", workload.xyzt(), strict=True)),
        rng=list(range(runs)),
        max_steps=workload.t,
        number_processes=1,
        display_progress=False,
    )
    seconds = time.process_time() - started
    print_results(seconds, [[result[counter] for counter in COUNTERS] for result in results])
