"""Every rule set, map, assumption and reading in Numba, compiled anew for each combination.

It takes requests as numba_model.py does. It is tuned by hand, and its games stay in one function,
since splitting it could slow it.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numba import njit, uint64
from numba_model import EMPTY, HUNTER, VICTIM, WALL, ZOMBIE, below, mix, serve
from numpy.typing import NDArray
from protocol import Workload

# The 4 neighbours come first, and d ^ 1 is the opposite of d.
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)]
# The two steps of each walk in `original`.
FIRST = np.array([0, 1, 2, 3, 0, 1, 0, 1], np.int64)
SECOND = np.array([-1, -1, -1, -1, 2, 3, 3, 2], np.int64)


@njit(inline="always")
def hits(s: int, chance: float) -> tuple[int, bool]:
    if chance >= 1.0:
        return s, True
    s += uint64(0x9E3779B97F4A7C15)
    return s, (mix(s) >> uint64(32)) < uint64(chance * 2.0**32)


@cache
def model(world: Workload) -> Callable[[int, int, int, int, int, int], NDArray[np.int32]]:
    """Returns batch(x, y, z, t, runs, seed), which gives a row of counters for each run."""
    rules, W, edges, outbreak = world.rules, world.map_size, world.edges, world.outbreak
    obstacles, limit = world.obstacles, world.kill_limit
    kill, bite = world.kill_chance, world.bite_chance
    S, N, WRAP, CENTRE = W + 2, W * W, edges == "wrap", outbreak == "centre"
    ONE_TRY, PURSUIT, ORIGINAL = rules == "one-try", rules == "pursuit", rules == "original"

    def cell(c: int, r: int) -> int:
        return (r + 1) * S + c + 1

    CELLS = np.array([cell(c, r) for r in range(W) for c in range(W)], np.uint32)
    FAR = np.array(
        [(2 * c + 1 - W) ** 2 + (2 * r + 1 - W) ** 2 for r in range(W) for c in range(W)]
    )
    if CENTRE:
        CELLS, FAR = CELLS[np.argsort(FAR)], np.sort(FAR)
    SCAN, BY_KIND = world.move_order == "scan", len(world.move_order) == 3
    KINDS = tuple(" zvh".index(letter) for letter in world.move_order) if BY_KIND else (0,)
    OWN_MOVE, AIMS, SIDES = world.panic == "own-move", world.aim != "random", world.aim == "sides"
    BITES, CHAIN = world.bite_limit, world.new_zombies == "bite"
    READING_ORDER, DRAWN = np.sort(CELLS), bool(world.map)
    lines = world.map_file().read_text().split() if DRAWN else []

    def marked(wanted: str) -> list[int]:
        rows = enumerate(lines)
        return [cell(c, r) for r, line in rows for c, mark in enumerate(line) if mark == wanted]

    # The cells of a drawn map, mark by mark, and where each mark's cells begin.
    POOL = np.array([p for mark in ".zvhZVH" for p in marked(mark)] + [0], np.uint32)
    EDGE = np.cumsum([0] + [len(marked(mark)) for mark in ".zvhZVH"])
    NB = np.array([dy * S + dx for dx, dy in STEPS], np.int64)
    ROUND = np.zeros((S * S if WRAP else 1, 8), np.uint32)
    for r in range(W * WRAP):
        for c in range(W):
            ROUND[cell(c, r)] = [cell((c + dx) % W, (r + dy) % W) for dx, dy in STEPS]

    @njit(inline="always")
    def nb(p: int, d: int) -> int:
        return uint64(ROUND[uint64(p), uint64(d)]) if WRAP else uint64(np.int64(p) + NB[uint64(d)])

    @njit(inline="always")
    def spread(far: NDArray[np.int32], diagonal: bool) -> None:
        """Two sweeps of a chamfer transform, twice where the edges wrap."""
        for _ in range(1 + WRAP):
            for r in range(1, W + 1):
                for p in range(r * S + 1, r * S + W + 1):
                    v = min(far[nb(p, 1)], far[nb(p, 3)])
                    if diagonal:
                        v = min(v, far[nb(p, 5)], far[nb(p, 6)])
                    far[uint64(p)] = min(far[uint64(p)], v + 1)
            for r in range(W, 0, -1):
                for p in range(r * S + W, r * S, -1):
                    v = min(far[nb(p, 0)], far[nb(p, 2)])
                    if diagonal:
                        v = min(v, far[nb(p, 4)], far[nb(p, 7)])
                    far[uint64(p)] = min(far[uint64(p)], v + 1)

    @njit(inline="always")
    def step(g: NDArray[np.uint8], p: int, d: int) -> int:
        q = nb(p, d)
        if g[q] == WALL:
            q = nb(p, d ^ 1)
        if g[q] != EMPTY:
            return uint64(p)
        g[q] = g[p]
        g[p] = EMPTY
        return q

    @njit
    def batch(x: int, y: int, z: int, t: int, runs: int, seed: int) -> NDArray[np.int32]:
        if min(x, y, z, t) < 0 or x + y + z + obstacles > N:
            raise ValueError("the people do not fit")
        out = np.zeros((runs, 13), np.int32)
        blank = np.full(S * S, WALL, np.uint8)
        blank[CELLS] = EMPTY
        if DRAWN:
            blank[CELLS] = WALL + 1
            blank[POOL[:-1]] = EMPTY
        pool = POOL.copy()
        starts = np.zeros(3, np.int64)
        g = blank.copy()
        buf = np.empty(9, np.uint32)
        pos = np.empty(2 * N + 1, np.uint32)
        order = np.empty(N + 1, np.uint32)
        place = np.empty(S * S, np.uint32)
        to_zombie = np.empty(S * S, np.int32)
        to_human = np.empty(S * S, np.int32)
        key = mix(mix(uint64(seed)) + uint64((x << 40) | (y << 20) | z))
        for r in range(runs):
            s = mix(key + uint64(r))
            for i in range(S * S):
                g[i] = blank[i]
            n = x + y + z
            if DRAWN:
                k = used = 0
                for kind, count in ((ZOMBIE, x), (VICTIM, y), (HUNTER, z), (WALL + 1, obstacles)):
                    zoned = kind < WALL and EDGE[kind] < EDGE[kind + 1]
                    first, end = (EDGE[kind], EDGE[kind + 1]) if zoned else (used, EDGE[1])
                    if kind < WALL:
                        for i in range(EDGE[kind + 3], EDGE[kind + 4]):
                            g[pool[i]] = kind
                            pos[k] = pool[i]
                            k += 1
                            count -= 1
                    for i in range(first, first + count):
                        s, j = below(s, end - i)
                        other = i + np.int64(j)
                        pool[i], pool[other] = pool[other], pool[i]
                        g[pool[i]] = kind
                        pos[k] = pool[i]
                        k += 1
                    if not zoned:
                        used += count
            for i in range(0 if DRAWN else N):
                pos[i] = CELLS[i]
            for i in range(0 if DRAWN else n + obstacles):
                end = np.searchsorted(FAR, FAR[i], side="right") if CENTRE and i < x else N
                s, j = below(s, end - i)
                other = i + np.int64(j)
                pos[i], pos[other] = pos[other], pos[i]
                g[pos[i]] = (
                    ZOMBIE if i < x else VICTIM if i < x + y else HUNTER if i < n else WALL + 1
                )
            if ORIGINAL:
                for i in range(n):
                    s, j = below(s, n - i)
                    other = i + np.int64(j)
                    pos[i], pos[other] = pos[other], pos[i]
                    place[pos[i]] = i
            nz, nv, nh, peak = x, y, z, x
            single = double = killed = turn = peak_turn = 0
            while turn < t and nz > 0 and nv + nh > 0:
                turn += 1
                if ORIGINAL:  # a removed entry is 0, a wall, until the turn ends
                    for kind in (HUNTER, VICTIM, ZOMBIE):
                        i, skip = -1, 0
                        while i + 1 < n:
                            i += 1
                            p = uint64(pos[uint64(i)])
                            if skip and p:
                                skip -= 1
                                continue
                            if g[p] != kind:
                                continue
                            if kind == VICTIM:
                                go = False
                                for d in range(4):
                                    go |= g[nb(p, d)] == ZOMBIE
                                if not go:
                                    continue
                            s, j = below(s, 8 if kind == HUNTER else 4)
                            p = step(g, p, FIRST[j])
                            if j >= 4:
                                p = step(g, p, SECOND[j])
                            pos[uint64(i)] = p
                            place[p] = i
                            if kind == VICTIM:
                                continue
                            f = 0
                            for d in range(4):
                                q = nb(p, d)
                                buf[uint64(f)] = place[q]
                                f += g[q] == ZOMBIE if kind == HUNTER else (g[q] & 6) == 2
                            for a in range(1, f):
                                while a and buf[a - 1] > buf[a]:
                                    buf[a - 1], buf[a] = buf[a], buf[a - 1]
                                    a -= 1
                            dead = 0
                            for a in range(min(f, limit) if kind == HUNTER else f):
                                s, hit = hits(s, kill if kind == HUNTER else bite)
                                if not hit:
                                    continue
                                k = buf[a]
                                q = uint64(pos[k])
                                pos[k] = 0
                                skip += k < i
                                if kind == HUNTER:
                                    g[q] = EMPTY
                                    dead += 1
                                else:
                                    nv -= g[q] == VICTIM
                                    nh -= g[q] == HUNTER
                                    nz += 1
                                    g[q] = ZOMBIE
                                    pos[n] = q
                                    place[q] = n
                                    n += 1
                            nz -= dead
                            killed += dead
                            single += dead == 1
                            double += dead == 2
                    k = 0
                    for i in range(n):
                        p = uint64(pos[i])
                        pos[uint64(k)] = p
                        place[p] = k
                        k += p != 0
                    n = k
                else:
                    if PURSUIT:
                        for i in range(S * S):
                            to_zombie[i] = 0 if g[i] == ZOMBIE else 9999
                            to_human[i] = 0 if (g[i] & 6) == 2 else 9999
                        spread(to_zombie, True)
                        spread(to_human, False)
                    if SCAN:  # 1. move, from the end of `order`
                        k = 0
                        for i in range(N - 1, -1, -1):
                            p = READING_ORDER[i]
                            pos[uint64(k)] = p
                            k += (g[p] & 3 != 0) & (g[p] < WALL)
                    m = 0
                    for group in range(len(KINDS) - 1, -1, -1):
                        starts[group] = m
                        for i in range(n):
                            p = uint64(pos[i])
                            go = not BY_KIND or g[p] == KINDS[group]
                            if not OWN_MOVE and go and g[p] == VICTIM:
                                go = False
                                for d in range(8):
                                    go |= g[nb(p, d)] == ZOMBIE
                            order[uint64(m)] = i
                            m += go
                    group = 0
                    while m > 0:
                        if SCAN:
                            j = uint64(m - 1)
                        elif BY_KIND:
                            while m == starts[group]:
                                group += 1
                            s, j = below(s, m - starts[group])
                            j += uint64(starts[group])
                        else:
                            s, j = below(s, m)
                        m -= 1
                        a = order[j]
                        order[j] = order[uint64(m)]
                        p = uint64(pos[a])
                        kind = g[p]
                        f = 0
                        if OWN_MOVE and kind == VICTIM:
                            go = False
                            for d in range(8):
                                go |= g[nb(p, d)] == ZOMBIE
                            if not go:
                                continue
                        if ONE_TRY:
                            s, j = below(s, 4 if kind == ZOMBIE else 8)
                            q = nb(p, j)
                            buf[0] = q
                            f += g[q] == EMPTY
                        else:
                            for d in range(8):
                                q = nb(p, d)
                                buf[uint64(f)] = q
                                f += (g[q] == EMPTY) & ((d < 4) | (kind != ZOMBIE))
                        if PURSUIT and kind != VICTIM:
                            best, k = 99999, 0
                            for i in range(f):
                                q = uint64(buf[i])
                                v = to_human[q] if kind == ZOMBIE else to_zombie[q]
                                if v < best:
                                    best, k = v, 0
                                buf[uint64(k)] = q
                                k += v == best
                            f = k
                        if f:
                            j = uint64(0)
                            if not ONE_TRY:
                                s, j = below(s, f)
                            g[p] = EMPTY
                            g[buf[j]] = kind
                            pos[a] = buf[j]
                    for i in range(n):  # 2. hunt
                        order[uint64(m)] = pos[i]
                        m += g[pos[i]] == HUNTER
                    while m > 0:
                        s, j = below(s, m)
                        m -= 1
                        p = uint64(order[j])
                        order[j] = order[uint64(m)]
                        f = 0
                        second = 0  # How many at the start of `buf` are second choices.
                        for d in range(8):
                            q = nb(p, d ^ 4 if SIDES else d)
                            buf[uint64(f)] = q
                            f += g[q] == ZOMBIE
                            if AIMS and d == 3:
                                second = f
                        if f:
                            dead = 0
                            for _ in range(min(limit, f)):
                                if f == second:
                                    second = 0
                                s, j = below(s, f - second)
                                j += uint64(second)
                                f -= 1
                                s, hit = hits(s, kill)
                                if hit:
                                    g[buf[j]] = EMPTY
                                    dead += 1
                                buf[j] = buf[uint64(f)]
                            nz -= dead
                            killed += dead
                            single += dead == 1
                            double += dead == 2
                    k = 0  # 3. bite, and drop the dead
                    for i in range(n):
                        p = uint64(pos[i])
                        kind = g[p]
                        hit = False
                        pos[uint64(k)] = p
                        k += kind != EMPTY
                        if CHAIN:
                            continue
                        if BITES < 4:
                            for d in range(4):
                                hit |= (g[nb(p, d)] & 6) == 2
                            order[uint64(m)] = p
                            m += hit & (kind == ZOMBIE)
                        else:
                            for d in range(4):
                                hit |= g[nb(p, d)] == ZOMBIE
                            order[uint64(m)] = p
                            m += hit & (kind >= VICTIM)
                    n = k
                    if CHAIN or BITES < 4:
                        for i in range(N if CHAIN else m):
                            if CHAIN:
                                p = uint64(READING_ORDER[i])
                                if g[p] != ZOMBIE:
                                    continue
                            else:
                                s, j = below(s, m)
                                m -= 1
                                p = uint64(order[j])
                                order[j] = order[uint64(m)]
                            f = 0
                            for d in range(4):
                                q = nb(p, d)
                                buf[uint64(f)] = q
                                f += (g[q] & 6) == 2
                            for _ in range(min(BITES, f)):
                                s, j = below(s, f)
                                f -= 1
                                q = uint64(buf[j])
                                buf[j] = buf[uint64(f)]
                                s, hit = hits(s, bite)
                                if hit:
                                    nv -= g[q] == VICTIM
                                    nh -= g[q] == HUNTER
                                    nz += 1
                                    g[q] = ZOMBIE
                    elif bite < 1.0:
                        k = 0
                        for i in range(m):
                            p = uint64(order[i])
                            spared = 1.0
                            for d in range(4):
                                spared *= 1.0 - bite * (g[nb(p, d)] == ZOMBIE)
                            s, hit = hits(s, 1.0 - spared)
                            order[uint64(k)] = p
                            k += hit
                        m = k
                    for i in range(m):
                        if g[order[i]] == VICTIM:
                            nv -= 1
                        else:
                            nh -= 1
                        g[order[i]] = ZOMBIE
                        nz += 1
                if nz > peak:
                    peak, peak_turn = nz, turn
            o = out[r]
            o[0] = single
            o[1] = double
            o[2] = killed
            o[3] = y - nv
            o[4] = z - nh
            o[5] = nz
            o[6] = nv
            o[7] = nh
            o[8] = turn
            o[9] = nz == 0
            o[10] = nz > 0 and nv + nh == 0
            o[11] = peak
            o[12] = peak_turn
        return out

    return batch


def play(workload: Workload, runs: int) -> NDArray[np.int32]:
    batch = model(workload._replace(x=0, y=0, z=0, t=0, generator=""))
    return batch(*workload.xyzt(), runs, 1)


if __name__ == "__main__":
    serve(play)
