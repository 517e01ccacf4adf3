"""One game: its row, its history and its replay."""

from __future__ import annotations

import html
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _native
from ._frames import frame
from ._keys import GameKeys, Keys
from ._native import PlanError
from ._signatures import with_keys
from ._values import Path, Values, by_key, config, optional_text, text
from ._watch import Watch

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack


class Game:
    """A game from `play`. In a notebook it shows itself as an animation."""

    __module__ = "zombie_sweep"

    row: dict[str, Any]
    """Its row of runs.csv, by column."""

    def __init__(self, keys: Mapping[str, object], seed: object) -> None:
        self._keys = {key: text(key, value) for key, value in by_key(keys).items()}
        self._game = _native.Game(
            config(None, self._keys), optional_text("seed", seed), Watch(threads=1)
        )
        self.row = dict(self._game.row())

    @cached_property
    def history(self) -> pd.DataFrame:
        """The counters at the start and after each turn, indexed by `turn`.

        >>> int(zs.play(20, 300, 0, 100, seed=1).history.victims_left[0])
        300
        """
        return frame(self._game.history(Watch(threads=1))).rename_axis("turn")

    def save(self, path: Path) -> None:
        """Writes a page that replays the game offline. It replaces only an earlier replay.

        >>> zs.play(20, 300, 26, 1000, seed=7).save("game.html")
        """
        self._game.save(path, Watch(threads=1))

    def __reduce__(self) -> tuple[object, ...]:
        return Game, (self._keys, self.row["seed"])

    def __repr__(self) -> str:
        return f"<{self._game.verdict()}>"

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and keys apart from the notebook's.
        return (
            '<iframe title="Replay of the game" sandbox="allow-scripts" '
            'style="width: 100%; height: 760px; border: 0" '
            f'srcdoc="{html.escape(self._game.page(Watch(threads=1)))}"></iframe>'
        )


@with_keys(GameKeys)
def play(
    zombies: Values = None,
    victims: Values = None,
    hunters: Values = None,
    turns: Values = None,
    *,
    seed: SupportsIndex | None = None,
    **keys: Unpack[GameKeys],
) -> Game:
    """Plays one game. With no `seed` it gets a random one, which is in its row.

    >>> game = zs.play(20, 300, 0, 100, seed=1)
    >>> game.row["outcome"], game.row["turns_played"]
    ('zombies_win', 8)
    """
    first = {"zombies": zombies, "victims": victims, "hunters": hunters, "turns": turns}
    for key in by_key(keys).keys() & Keys.__annotations__.keys() - GameKeys.__annotations__.keys():
        if key not in first:
            raise PlanError(f"`{key}` is for a sweep, and not for one game")
    return Game(first | dict(keys), seed)
