"""The `statement` rules in Numba, tuned by hand: a padded flat grid, and one stream a run.

Compiling takes longer than a sample, so the Numba peers stay running. Each line of their input asks
for one sample, as JSON: the fields of a Workload in a list, then the number of runs.

This is the yardstick. It stays one function, since splitting it could slow it.
"""

import json
import sys
import time
from collections.abc import Callable

import numpy as np
from numba import njit, uint64
from numpy.typing import NDArray
from protocol import COUNTERS, Workload

SIDE, STRIDE = 20, 22
EMPTY, ZOMBIE, VICTIM, HUNTER, WALL = 0, 1, 2, 3, 4
# The 4 neighbours come first.
AROUND = np.array(
    [-STRIDE, -1, 1, STRIDE, -STRIDE - 1, -STRIDE + 1, STRIDE - 1, STRIDE + 1], np.int64
)
CELLS = np.array(
    [(row + 1) * STRIDE + column + 1 for row in range(SIDE) for column in range(SIDE)], np.uint16
)


@njit(inline="always")
def mix(value: int) -> int:
    value = (value ^ (value >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> uint64(27))) * uint64(0x94D049BB133111EB)
    value ^= value >> uint64(31)
    return value


@njit(inline="always")
def below(state: int, bound: int) -> tuple[int, int]:
    """The next state of SplitMix64, and a draw whose bias is under 400 / 2**32."""
    state += uint64(0x9E3779B97F4A7C15)
    return state, ((mix(state) >> uint64(32)) * uint64(bound)) >> uint64(32)


@njit(cache=True)
def play(x: int, y: int, z: int, t: int, runs: int) -> NDArray[np.int32]:
    """One row of counters for each run. Unsigned indices spare Numba a test for negative ones."""
    if min(x, y, z, t) < 0 or x + y + z > SIDE * SIDE:
        raise ValueError("need non-negative inputs and x + y + z <= 400")
    rows = np.zeros((runs, 9), np.int32)
    grid = np.empty(STRIDE * STRIDE, np.uint8)
    found = np.empty(9, np.uint16)
    places = np.empty(400, np.uint16)
    order = np.empty(401, np.uint16)
    key = mix(mix(uint64(1)) + uint64((x << 20) | (y << 10) | z))
    for run in range(runs):
        state = mix(key + uint64(run))
        grid[:] = WALL
        for i in range(400):
            places[i] = CELLS[i]
            grid[CELLS[i]] = EMPTY
        people = x + y + z
        for i in range(people):
            state, j = below(state, 400 - i)
            other = i + np.int64(j)
            places[i], places[other] = places[other], places[i]
            grid[places[i]] = ZOMBIE if i < x else VICTIM if i < x + y else HUNTER

        zombies, victims, hunters = x, y, z
        single = double = victims_bitten = hunters_bitten = turn = 0
        while turn < t and zombies > 0 and victims + hunters > 0:
            turn += 1

            # Move.
            waiting = 0
            for i in range(people):
                cell = places[i]
                moves = True
                if grid[cell] == VICTIM:
                    moves = False
                    for d in range(8):
                        moves |= grid[uint64(cell + AROUND[d])] == ZOMBIE
                order[uint64(waiting)] = i
                waiting += moves
            while waiting > 0:
                state, j = below(state, waiting)
                waiting -= 1
                mover = order[j]
                order[j] = order[uint64(waiting)]
                cell = places[mover]
                kind = grid[cell]
                count = 0
                for d in range(4):
                    near = uint64(cell + AROUND[d])
                    found[uint64(count)] = near
                    count += grid[near] == EMPTY
                for d in range(4, 8):
                    near = uint64(cell + AROUND[d])
                    found[uint64(count)] = near
                    count += (grid[near] == EMPTY) & (kind != ZOMBIE)
                if count:
                    state, j = below(state, count)
                    grid[cell] = EMPTY
                    grid[found[j]] = kind
                    places[mover] = found[j]

            # Hunt.
            for i in range(people):
                order[uint64(waiting)] = places[i]
                waiting += grid[places[i]] == HUNTER
            while waiting > 0:
                state, j = below(state, waiting)
                waiting -= 1
                cell = order[j]
                order[j] = order[uint64(waiting)]
                count = 0
                for d in range(8):
                    near = uint64(cell + AROUND[d])
                    found[uint64(count)] = near
                    count += grid[near] == ZOMBIE
                if count:
                    kills = min(2, count)
                    zombies -= kills
                    single += kills == 1
                    double += kills == 2
                    for _ in range(kills):
                        state, j = below(state, count)
                        count -= 1
                        grid[found[j]] = EMPTY
                        found[j] = found[uint64(count)]

            # Bite, and drop the dead.
            alive = 0
            for i in range(people):
                cell = places[i]
                kind = grid[cell]
                bitten = False
                places[uint64(alive)] = cell
                alive += kind != EMPTY
                for d in range(4):
                    bitten |= grid[uint64(cell + AROUND[d])] == ZOMBIE
                order[uint64(waiting)] = cell
                waiting += bitten & (kind >= VICTIM)
            people = alive
            for i in range(waiting):
                if grid[order[i]] == VICTIM:
                    victims -= 1
                    victims_bitten += 1
                else:
                    hunters -= 1
                    hunters_bitten += 1
                grid[order[i]] = ZOMBIE
                zombies += 1

        row = rows[run]
        row[0], row[1], row[2] = single, double, single + 2 * double
        row[3], row[4] = victims_bitten, hunters_bitten
        row[5], row[6], row[7], row[8] = zombies, victims, hunters, turn
    return rows


def serve(play_runs: Callable[[Workload, int], NDArray[np.integer]]) -> None:
    """Answers each request with what every peer prints."""
    for line in sys.stdin:
        *fields, runs = json.loads(line)
        workload = Workload(*fields)
        play_runs(workload, 0)  # Compiling is not timed.
        started = time.process_time()
        rows = play_runs(workload, runs)
        print(time.process_time() - started)
        for values in rows.T[: len(COUNTERS)]:
            print(values.mean(), values.std(ddof=1), flush=True)


if __name__ == "__main__":
    serve(lambda workload, runs: play(*workload.xyzt(), runs))
