"""One game: its row, its history, its positions and its replay."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _html, _native, _values
from ._config import make_config
from ._frames import frame
from ._keys import GameKeys
from ._native import PlanError
from ._signatures import checked, with_keys
from ._tables import PARAMETERS
from ._values import Path, Values, optional_text, switch
from ._watch import Watch

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray
    from typing_extensions import Unpack

# The replay's page fits its map and its counters into this many pixels.
REPLAY_HEIGHT = 790


class Game:
    """A game from `play`. In a notebook it shows itself as an animation."""

    __module__ = "zombie_sweep"

    row: dict[str, Any]
    """Its row of runs.csv, by column."""

    def __init__(self, keys: Mapping[str, object], seed: object, config: object = None) -> None:
        plan = make_config(config, keys)
        self._game = _native.Game(plan, optional_text("seed", seed), Watch(threads=1))
        self.row = dict(self._game.row())

    @cached_property
    def history(self) -> pd.DataFrame:
        """The counters at the start and after each turn, indexed by `turn`.

        >>> int(zs.play(20, 300, 0, 100, seed=1).history.victims_left[0])
        300
        """
        return frame(self._game.history(Watch(threads=1))).rename_axis("turn")

    @cached_property
    def frames(self) -> NDArray[np.str_]:
        """The map at the start and after each turn, as an array of turns, rows and columns.

        A cell is "Z", "V" or "H" for a person, "#" for a wall or an obstacle, and "." if it is
        free. The first row is the top one. So a frame can be given back as a `map`.

        >>> game = zs.play(map={"lane": "Z.#V"}, turns=3, seed=1)
        >>> game.frames.shape, "".join(game.frames[1, 0])
        ((4, 4, 4), '.Z#V')
        """
        side, letters = self._game.frames(Watch(threads=1))
        return letters.view("U1").reshape(-1, side, side)

    @cached_property
    def positions(self) -> pd.DataFrame:
        """The `turn`, `row`, `column` and `kind` of each person at each turn, and of the obstacles.

        Rows and columns count from 1 at the top left, and obstacles are listed only at turn 0.
        """
        return frame(self._game.positions(Watch(threads=1)))

    @checked
    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes an .html page that replays the game offline, or its `positions` as a .csv file.

        A page replaces only an earlier replay. Positions replace any file with `overwrite`.

        >>> zs.play(20, 300, 26, 1000, seed=7).save("game.html")
        """
        file = _values.path("path", path)
        ending = os.path.splitext(file)[1].lower()
        if ending == ".csv":
            self._game.save_positions(file, switch("overwrite", overwrite), Watch(threads=1))
        elif ending in ("", ".htm", ".html"):
            self._game.save(file, Watch(threads=1))
        else:
            raise PlanError(
                f"a game cannot be saved as {ending}\n"
                "help: end the name in .html for its replay, or in .csv for its positions\n"
                "help: to make an animation of your own, draw `game.frames`"
            )

    def __reduce__(self) -> tuple[object, ...]:
        return game_of_row, (self.row, self._game.picture())

    def __repr__(self) -> str:
        return f"<{self._game.verdict()}>"

    def _repr_html_(self) -> str:
        # A notebook that is not trusted leaves the frame out, and still shows the verdict.
        page = self._game.page(Watch(threads=1))
        replay = _html.inline_page("Replay of the game", page, REPLAY_HEIGHT)
        return _html.as_text(_html.paragraph(self._game.verdict()) + replay)


def game_of_row(row: Mapping[str, Any], picture: str | None) -> Game:
    """Plays a row of runs.csv again. `picture` is its drawn map, if it has one."""
    keys = {name: value for name, value in row.items() if name in PARAMETERS}
    keys["map"] = {row["map"]: picture} if picture else None
    # A scenario only names the values that the row holds.
    keys["scenario"] = None
    game = Game(keys | {"peak": "peak_turn" in row}, row["seed"])
    game.row = {name: game.row.get(name, value) for name, value in row.items()}
    return game


@with_keys(GameKeys)
def play(
    zombies: Values = None,
    victims: Values = None,
    hunters: Values = None,
    turns: Values = None,
    *,
    seed: SupportsIndex | None = None,
    config: Path | None = None,
    **keys: Unpack[GameKeys],
) -> Game:
    """Plays one game. With no `seed` it gets a random one, which is in its row.

    >>> game = zs.play(20, 300, 0, 100, seed=1)
    >>> game.row["outcome"], game.row["turns_played"]
    ('zombies_win', 8)

    `config` is a TOML config, which the other arguments narrow down to one point.
    """
    first = {"zombies": zombies, "victims": victims, "hunters": hunters, "turns": turns}
    return Game(first | dict(keys), seed, config)
